package sessiondb

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
)

const (
	// How long a sidecar may take to start, and to stop before it is killed.
	sidecarPatience = time.Minute
	logBytesKept    = 4000
)

// SidecarOptions says how [StartSidecar] starts a server. Each field may be left out.
type SidecarOptions struct {
	// Path is the store's folder, or a PostgreSQL URL. By default a new store, which Stop removes.
	Path string
	// Command is the program and its first arguments. By default the sessiondb on PATH.
	Command []string
	// Args are more arguments for `sessiondb serve`, such as --hooks and its module.
	Args []string
	// Env holds variables, as NAME=VALUE, to add to this process's own. Of those, the ones that
	// begin with SESSIONDB_ are not passed on, since they are meant for another store.
	Env []string
}

// Sidecar is a server that this process has started.
type Sidecar struct {
	// Target is what to give [Connect].
	Target string
	// Path is where the store is.
	Path string

	folder  string
	process *exec.Cmd
	input   io.Closer // The server stops when this closes, which the system does if we die.
	ended   chan struct{}
	// These may be read once it has ended.
	log     logTail
	failure error
}

// StartSidecar starts a server on a socket that only this user can reach, and returns once it is
// serving. The context bounds only the start. The server ends with this process, even one that is
// killed.
func StartSidecar(ctx context.Context, options SidecarOptions) (*Sidecar, error) {
	folder, err := os.MkdirTemp("", "sessiondb-")
	if err != nil {
		return nil, causedBy(err, codes.FailedPrecondition, "SIDECAR_FAILED",
			"Cannot make a folder for the sidecar's socket (%v). Check TMPDIR.", err)
	}
	s := &Sidecar{Path: cmp.Or(options.Path, filepath.Join(folder, "store")), folder: folder, ended: make(chan struct{})}
	serving, err := s.start(options)
	if err != nil {
		os.RemoveAll(folder)
		return nil, causedBy(err, codes.FailedPrecondition, "SIDECAR_NOT_FOUND",
			"Cannot run the sidecar (%v). Install the Python package, or give its path as Command.", err)
	}

	ctx, cancel := context.WithTimeout(ctx, sidecarPatience)
	defer cancel()
	select {
	case s.Target = <-serving:
		return s, nil
	case <-s.ended:
		err = causedBy(s.failure, codes.FailedPrecondition, "SIDECAR_FAILED", "The sidecar ended before it served. %s", s.log)
	case <-ctx.Done():
		s.kill()
		code := codes.DeadlineExceeded
		if ctx.Err() == context.Canceled {
			code = codes.Canceled
		}
		err = causedBy(ctx.Err(), code, "SIDECAR_FAILED", "The sidecar had not begun to serve (%v). %s", ctx.Err(), s.log)
	}
	os.RemoveAll(folder)
	return nil, err
}

// Stop lets the calls in progress finish, and returns when the server has ended. It returns an
// error if the server had failed or had to be killed. It may be called again.
func (s *Sidecar) Stop() error {
	s.input.Close()
	select {
	case <-s.ended:
	case <-time.After(sidecarPatience):
		s.kill()
	}
	err := os.RemoveAll(s.folder)
	if s.failure != nil {
		return causedBy(s.failure, codes.FailedPrecondition, "SIDECAR_FAILED", "The sidecar ended with %v. %s", s.failure, s.log)
	}
	if err != nil {
		return causedBy(err, codes.FailedPrecondition, "SIDECAR_FAILED", "The sidecar's folder is left (%v). Remove it.", err)
	}
	return nil
}

// start returns a channel that gets the target once the server announces it.
func (s *Sidecar) start(options SidecarOptions) (serving <-chan string, err error) {
	command := options.Command
	if len(command) == 0 {
		command = []string{"sessiondb"}
	}
	serve := []string{"serve", "--listen", "unix:" + filepath.Join(s.folder, "s.sock"), "--exit-with-stdin"}
	s.process = exec.Command(command[0], slices.Concat(command[1:], serve, options.Args)...)
	inherited := slices.DeleteFunc(os.Environ(), func(each string) bool { return strings.HasPrefix(each, "SESSIONDB_") })
	// An argument would show a database's password to every user of the machine.
	s.process.Env = slices.Concat(inherited, options.Env, []string{"SESSIONDB_DB=" + s.Path})
	output, outputWriter := io.Pipe()
	s.process.Stdout, s.process.Stderr = outputWriter, &s.log
	s.process.WaitDelay = time.Second // A hook's own child may keep those two open.
	detach(s.process)
	if s.input, err = s.process.StdinPipe(); err != nil {
		return nil, err
	}
	if err := s.process.Start(); err != nil {
		return nil, err
	}
	go func() {
		if err := s.process.Wait(); err != exec.ErrWaitDelay {
			s.failure = err
		}
		outputWriter.Close()
		close(s.ended)
	}()

	targets := make(chan string, 1)
	go func() {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if target, ok := strings.CutPrefix(lines.Text(), "Serving on "); ok {
				targets <- target
				break
			}
		}
		io.Copy(io.Discard, output)
	}()
	return targets, nil
}

func (s *Sidecar) kill() {
	killGroup(s.process)
	<-s.ended
}

// logTail keeps the end of what is written to it.
type logTail []byte

func (l *logTail) Write(more []byte) (int, error) {
	*l = append(*l, more...)
	*l = (*l)[max(0, len(*l)-logBytesKept):]
	return len(more), nil
}

func (l logTail) String() string {
	if said := strings.TrimSpace(strings.ToValidUTF8(string(l), "")); said != "" {
		return "It said: " + said
	}
	return "It said nothing."
}
