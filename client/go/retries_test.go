package sessiondb_test

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

func TestAWriteWhoseAnswerIsLostInARestartIsAppliedOnce(t *testing.T) {
	socket := filepath.Join(folder, "restart")
	server, relay := ownSidecar(t, "unix:"+socket), startRelay(t, socket)
	db, witness := withSession(t, relay.target), connect(t, shared.target)
	watch := must(witness.Watch(t.Context(), nil))

	relay.muted.Store(true)
	outcome := make(chan error)
	go func() {
		_, err := db.AppendMessages(t.Context(), say("once"))
		outcome <- err
	}()
	nextSeqs(watch, 1)
	server.kill()
	ownSidecar(t, "unix:"+socket)
	relay.muted.Store(false)

	expect(t, []error{<-outcome}, nil)
	expect(t, transcript(t, db), "once")
}

func TestAWatchGoesOnAfterARestartWithNoGapOrRepeat(t *testing.T) {
	target := "unix:" + filepath.Join(folder, "odd %41?#")
	server := ownSidecar(t, target)
	db, writer := withSession(t, target), connect(t, shared.target)
	watch := must(db.Watch(t.Context(), &pb.WatchRequest{Kinds: appends}))
	must(writer.AppendMessages(t.Context(), say("before")))
	expect(t, nextSeqs(watch, 1), 1)

	seqs := make(chan []int64)
	go func() { seqs <- nextSeqs(watch, 2) }()
	server.kill()
	must(writer.AppendMessages(t.Context(), say("while down")))
	ownSidecar(t, target)
	must(writer.AppendMessages(t.Context(), say("after")))

	expect(t, <-seqs, 2, 3)
}

func TestCallsAndWatchesMoveOnFromASilentServerAndADeadOne(t *testing.T) {
	silent := must(net.Listen("tcp", "127.0.0.1:0"))
	defer silent.Close()
	doomed := ownSidecar(t, "127.0.0.1:0")
	servers := strings.ReplaceAll(doomed.target+","+shared.target, "grpc://", "")
	db := withSession(t, "grpc://"+silent.Addr().String()+","+servers)
	watch := must(db.Watch(t.Context(), &pb.WatchRequest{Kinds: appends}))
	must(db.AppendMessages(t.Context(), say("first")))
	seqs := make(chan []int64)
	go func() { seqs <- nextSeqs(watch, 2) }()

	doomed.kill()
	must(db.AppendMessages(t.Context(), say("second")))

	expect(t, transcript(t, db), "first", "second")
	expect(t, <-seqs, 1, 2)
}

func TestWritesApplyOnceThoughTheServerStopsUnderThem(t *testing.T) {
	target := "unix:" + filepath.Join(folder, "draining")
	server := ownSidecar(t, target)
	db := withSession(t, target)

	var group sync.WaitGroup
	for writer := range 8 {
		group.Go(func() {
			for turn := range 30 {
				must(db.AppendMessages(t.Context(), say("hello")))
				if writer == 0 && turn == 3 {
					server.process.Process.Signal(os.Interrupt)
				}
			}
		})
	}
	expect(t, []error{server.process.Wait()}, nil)
	ownSidecar(t, target)
	group.Wait()

	expect(t, []int{len(transcript(t, db))}, 240)
}

func TestALastTryWithLittleTimeDoesNotHideAnUnreachableServer(t *testing.T) {
	tries := 0
	db := connect(t, shared.target, sessiondb.WithTimeout(time.Second), sessiondb.WithInterceptors(func(
		context.Context, string, any, any, *grpc.ClientConn, grpc.UnaryInvoker, ...grpc.CallOption,
	) error {
		if tries++; tries == 1 {
			return status.Error(codes.Unavailable, "refused")
		}
		return status.Error(codes.DeadlineExceeded, "late")
	}))

	_, err := db.GetStats(t.Context(), nil)

	expectError(t, err, sessiondb.ErrUnavailable, "SERVER_UNREACHABLE")
}

func TestAnUnreachableServerIsNamedWithTheRequestID(t *testing.T) {
	target := "unix:" + filepath.Join(folder, "nobody")
	db := connect(t, target, sessiondb.WithTimeout(time.Second))

	_, err := db.AppendMessages(t.Context(), say("lost"))

	failure := expectError(t, err, sessiondb.ErrUnavailable, "SERVER_UNREACHABLE")
	if !strings.Contains(failure.Message, target) || !strings.Contains(failure.Message, failure.Facts["request_id"].(string)) {
		t.Fatalf("got %#v", failure)
	}
}
