package sessiondb_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

var (
	folder     string   // Short enough for sockets.
	shared     *sidecar // Every sidecar serves the one store. Each test has its own namespace.
	namespaces = map[testing.TB]string{}
)

func TestMain(m *testing.M) {
	if store := os.Getenv("PARENT_OF"); store != "" {
		runAsParent(store)
		return
	}
	folder = must(os.MkdirTemp("", "sessiondb"))
	defer os.RemoveAll(folder)
	shared = startSidecar("127.0.0.1:0")
	defer shared.kill()
	m.Run()
}

type sidecar struct {
	target  string
	process *exec.Cmd
}

func startSidecar(listen string) *sidecar {
	process := exec.Command("sessiondb", "--db", filepath.Join(folder, "store"), "serve", "--listen", listen, "--exit-with-stdin")
	var log strings.Builder
	process.Stderr = &log
	must(process.StdinPipe()) // A test that panics runs no clean-up.
	output := must(process.StdoutPipe())
	if err := process.Start(); err != nil {
		panic(fmt.Errorf("these tests need the sessiondb command: %w", err))
	}
	banner, _ := bufio.NewReader(output).ReadString('\n')
	target, ok := strings.CutPrefix(strings.TrimSpace(banner), "Serving on ")
	started := &sidecar{target, process}
	if !ok {
		started.kill()
		panic("the server did not start: " + log.String())
	}
	return started
}

func ownSidecar(t testing.TB, listen string) *sidecar {
	started := startSidecar(listen)
	t.Cleanup(started.kill)
	return started
}

func (s *sidecar) kill() {
	s.process.Process.Kill()
	s.process.Wait()
}

// relay passes connections on to a socket, and loses the answers while it is muted.
type relay struct {
	target string
	muted  atomic.Bool
}

func startRelay(t *testing.T, socket string) *relay {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	r := &relay{target: "grpc://" + listener.Addr().String()}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go r.carry(client, socket)
		}
	}()
	return r
}

func (r *relay) carry(client net.Conn, socket string) {
	defer client.Close()
	server, err := net.Dial("unix", socket)
	if err != nil {
		return
	}
	defer server.Close()
	go io.Copy(server, client)
	buffer := make([]byte, 1<<16)
	for size, err := server.Read(buffer); err == nil; size, err = server.Read(buffer) {
		if !r.muted.Load() {
			client.Write(buffer[:size])
		}
	}
}

func connect(t testing.TB, target string, options ...sessiondb.Option) *sessiondb.Client {
	if namespaces[t] == "" {
		namespaces[t] = fmt.Sprint("test-", len(namespaces))
	}
	db := must(sessiondb.Connect(target, append(options, sessiondb.WithNamespace(namespaces[t]))...))
	t.Cleanup(func() { db.Close() })
	return db
}

// withSession returns a client whose namespace holds the session "s1", and whose stream is open.
func withSession(t *testing.T, target string) *sessiondb.Client {
	db := connect(t, target)
	must(db.CreateSession(t.Context(), &pb.CreateSessionRequest{SessionId: "s1"}))
	openStream(t, db)
	return db
}

func say(texts ...string) *pb.AppendMessagesRequest {
	request := &pb.AppendMessagesRequest{SessionId: "s1"}
	for _, text := range texts {
		request.Messages = append(request.Messages, &pb.Message{Role: "user", Content: text})
	}
	return request
}

func transcript(t *testing.T, db *sessiondb.Client) (texts []string) {
	for _, message := range must(db.ListMessages(t.Context(), &pb.ListMessagesRequest{SessionId: "s1"}).Collect()) {
		texts = append(texts, message.Content)
	}
	return texts
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got %.200v, want %.200v", got, want)
	}
}

func expectError(t *testing.T, err, kind error, reason string) *sessiondb.Error {
	t.Helper()
	var failure *sessiondb.Error
	if !errors.Is(err, kind) || !errors.As(err, &failure) || failure.Reason != reason {
		t.Fatalf("got %#v, want %s (%v)", err, reason, kind)
	}
	return failure
}
