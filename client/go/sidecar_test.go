package sessiondb_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

func TestASidecarWithNoPathLeavesNothingBehind(t *testing.T) {
	backupsOfAnother := t.TempDir()
	t.Setenv("SESSIONDB_BACKUP_TO", backupsOfAnother)
	ctx, cancel := context.WithCancel(t.Context())
	sidecar := must(sessiondb.StartSidecar(ctx, sessiondb.SidecarOptions{}))
	cancel()
	withSession(t, sidecar.Target)
	must(os.Stat(sidecar.Path))

	expect(t, []error{sidecar.Stop(), sidecar.Stop()}, nil, nil)

	if _, err := os.Stat(filepath.Dir(sidecar.Path)); !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("got %v", err)
	}
	expect(t, []int{len(must(os.ReadDir(backupsOfAnother)))}, 0)
}

// runAsParent is what this program does when the test below starts it again.
func runAsParent(store string) {
	sidecar := must(sessiondb.StartSidecar(context.Background(), sessiondb.SidecarOptions{Path: store}))
	fmt.Println(sidecar.Target)
	os.Stdin.Read(make([]byte, 1))
}

func TestASidecarEndsWhenItsParentIsKilled(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "PARENT_OF="+filepath.Join(folder, "store"), "TMPDIR="+folder)
	defer must(parent.StdinPipe()).Close()
	output := bufio.NewReader(must(parent.StdoutPipe()))
	expect(t, []error{parent.Start()}, nil)
	target := strings.TrimSpace(must(output.ReadString('\n')))
	withSession(t, target)

	parent.Process.Kill()
	parent.Wait()

	for started := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		connection, err := net.Dial("unix", strings.TrimPrefix(target, "unix:"))
		if err != nil {
			break
		}
		if connection.Close(); time.Since(started) > time.Minute {
			t.Fatal("it is still serving")
		}
	}
	must(connect(t, shared.target).GetSession(t.Context(), &pb.GetSessionRequest{SessionId: "s1"}))
}

func TestASidecarThatDoesNotStartSaysWhy(t *testing.T) {
	_, err := sessiondb.StartSidecar(t.Context(), sessiondb.SidecarOptions{Command: []string{filepath.Join(folder, "none")}})
	expectError(t, err, sessiondb.ErrFailedPrecondition, "SIDECAR_NOT_FOUND")

	_, err = sessiondb.StartSidecar(t.Context(), sessiondb.SidecarOptions{Args: []string{"--no-such-flag"}})
	if failure := expectError(t, err, sessiondb.ErrFailedPrecondition, "SIDECAR_FAILED"); !strings.Contains(failure.Message, "--no-such-flag") {
		t.Fatal(failure)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = sessiondb.StartSidecar(ctx, sessiondb.SidecarOptions{Command: []string{"sh", "-c", "sleep 600; true"}})
	expectError(t, err, context.DeadlineExceeded, "SIDECAR_FAILED")
}
