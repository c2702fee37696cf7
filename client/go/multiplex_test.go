package sessiondb_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

// openStream returns once the client's calls go on a stream. Until it has opened they are unary.
func openStream(t *testing.T, db *sessiondb.Client) {
	t.Helper()
	for started := time.Now(); db.CallsOnStream() == 0; time.Sleep(time.Millisecond) {
		if db.GetStats(t.Context(), nil); time.Since(started) > time.Minute {
			t.Fatal("no stream opened")
		}
	}
}

func TestCallsOfManyNamespacesShareAStreamAndEachHasItsOwnOutcome(t *testing.T) {
	db := connect(t, shared.target)
	openStream(t, db)
	before := db.CallsOnStream()
	reasons, texts := make([]string, 20), make([]string, 20)

	var group sync.WaitGroup
	for n := range 20 {
		group.Go(func() {
			own := db.WithNamespace(fmt.Sprint(namespaces[t], "-", n))
			defer own.Close()
			_, err := own.AppendMessages(t.Context(), say("early"))
			if failure := new(sessiondb.Error); errors.As(err, &failure) {
				reasons[n] = failure.Reason
			}
			must(own.CreateSession(t.Context(), &pb.CreateSessionRequest{SessionId: "s1"}))
			must(own.AppendMessages(t.Context(), say(fmt.Sprint(n), strings.Repeat("x", 300_000))))
			texts[n] = transcript(t, own)[0]
		})
	}
	group.Wait()

	for n := range 20 {
		expect(t, []string{reasons[n], texts[n]}, "SESSION_NOT_FOUND", fmt.Sprint(n))
	}
	expect(t, []uint32{db.CallsOnStream() - before}, 80)
	expect(t, []int64{must(db.GetStats(t.Context(), nil)).Sessions}, 0)
	for _, name := range []string{"", "naïve"} {
		_, err := db.WithNamespace(name).GetStats(t.Context(), nil)
		expectError(t, err, sessiondb.ErrInvalidArgument, "INVALID_NAMESPACE")
	}
}

func TestACancelledWaitHoldsUpNothingAndTakesNothing(t *testing.T) {
	db := withSession(t, shared.target)
	must(db.SetCritic(t.Context(), &pb.SetCriticRequest{SessionId: "s1", Critic: &pb.SessionCritic{Enabled: true}}))
	before := db.CallsOnStream()
	ctx, cancel := context.WithCancel(t.Context())
	outcome := make(chan error)
	go func() {
		_, err := db.TakePendingCriticFeedback(ctx, &pb.TakePendingCriticFeedbackRequest{SessionId: "s1", WaitSeconds: 600})
		outcome <- err
	}()
	for db.CallsOnStream() == before {
		time.Sleep(time.Millisecond)
	}
	must(db.GetStats(t.Context(), nil))

	cancel()

	expectError(t, <-outcome, context.Canceled, "CANCELLED")
	must(db.GetStats(t.Context(), nil))
	must(db.PushCriticFeedback(t.Context(), &pb.PushCriticFeedbackRequest{SessionId: "s1", Feedback: "kept"}))
	taken := must(db.TakePendingCriticFeedback(t.Context(), &pb.TakePendingCriticFeedbackRequest{SessionId: "s1"}))
	expect(t, []string{taken.Feedback}, "kept")
}

// standIn answers any unary call with empty stats, and gives streams to the handler.
func standIn(t *testing.T, multiplex func(grpc.ServerStream) error) (target string, unary chan metadata.MD) {
	unary = make(chan metadata.MD, 100_000)
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		if method, _ := grpc.MethodFromServerStream(stream); strings.HasSuffix(method, "/Multiplex") {
			return multiplex(stream)
		}
		sent, _ := metadata.FromIncomingContext(stream.Context())
		unary <- sent
		return stream.SendMsg(&pb.Stats{})
	}))
	socket := filepath.Join(folder, fmt.Sprint("stand-in-", len(namespaces)))
	go server.Serve(must(net.Listen("unix", socket)))
	t.Cleanup(server.Stop)
	return "unix:" + socket, unary
}

func TestCallsAreUnaryWhereTheStreamIsRefusedOrHeldBack(t *testing.T) {
	for name, multiplex := range map[string]func(grpc.ServerStream) error{
		"refused":   func(grpc.ServerStream) error { return status.Error(codes.PermissionDenied, "no") },
		"held back": func(stream grpc.ServerStream) error { <-stream.Context().Done(); return nil },
	} {
		t.Run(name, func(t *testing.T) {
			var streams atomic.Int32
			target, unary := standIn(t, func(stream grpc.ServerStream) error { streams.Add(1); return multiplex(stream) })
			db := connect(t, target)

			for range 100 {
				must(db.GetStats(t.Context(), nil))
			}

			if len(unary) != 100 || streams.Load() > 12 {
				t.Fatalf("%d unary calls and %d streams", len(unary), streams.Load())
			}
		})
	}
}

func TestAStreamThatIsAskedToCloseIsEndedAndReplaced(t *testing.T) {
	ended := make(chan struct{}, 100_000)
	target, _ := standIn(t, func(stream grpc.ServerStream) error {
		stream.SendMsg(&pb.MultiplexResponse{})
		for request := new(pb.MultiplexRequest); stream.RecvMsg(request) == nil; {
			stream.SendMsg(&pb.MultiplexResponse{Closing: true})
			stream.SendMsg(&pb.MultiplexResponse{Answers: []*pb.MultiplexAnswer{{Number: request.Calls[0].Number}}})
		}
		ended <- struct{}{}
		return nil
	})
	db := connect(t, target)

	for len(ended) < 3 {
		must(db.GetStats(t.Context(), nil))
	}
}

func TestAnAnswerThatFoundNoRoomOnTheStreamIsFetchedAlone(t *testing.T) {
	full := &pb.MultiplexAnswer_Error{Error: &pb.ErrorDetail{Code: int32(codes.Unavailable), Reason: "ANSWERS_UNREAD"}}
	target, _ := standIn(t, func(stream grpc.ServerStream) error {
		stream.SendMsg(&pb.MultiplexResponse{})
		for request := new(pb.MultiplexRequest); stream.RecvMsg(request) == nil; {
			stream.SendMsg(&pb.MultiplexResponse{Answers: []*pb.MultiplexAnswer{{Number: request.Calls[0].Number, Outcome: full}}})
		}
		return nil
	})
	db := connect(t, target)
	openStream(t, db)

	must(db.GetStats(t.Context(), nil))

	expect(t, []uint32{db.CallsOnStream()}, 2)
}

func TestACallWithMetadataOfItsOwnKeepsIt(t *testing.T) {
	target, unary := standIn(t, func(stream grpc.ServerStream) error {
		stream.SendMsg(&pb.MultiplexResponse{})
		for request := new(pb.MultiplexRequest); stream.RecvMsg(request) == nil; {
			stream.SendMsg(&pb.MultiplexResponse{Answers: []*pb.MultiplexAnswer{{Number: request.Calls[0].Number}}})
		}
		return nil
	})
	db := connect(t, target)
	openStream(t, db)

	must(db.GetStats(metadata.AppendToOutgoingContext(t.Context(), "route", "blue"), nil))

	var last metadata.MD
	for len(unary) > 0 {
		last = <-unary
	}
	expect(t, last.Get("route"), "blue")
}
