package sessiondb_test

import (
	"context"
	"crypto/tls"
	"errors"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

func TestBadSettingsAreRefusedBeforeAnyCall(t *testing.T) {
	for _, target := range []string{
		"", "./state", "unix:", "localhost:1", "grpc://localhost", "grpc://localhost:65536",
		"grpc://localhost:1,", "grpc://me:secret@localhost:1", "unix:/" + strings.Repeat("x", 100),
	} {
		_, err := sessiondb.Connect(target)
		if strings.Contains(expectError(t, err, sessiondb.ErrInvalidArgument, "INVALID_TARGET").Message, "secret") {
			t.Error("the password was echoed")
		}
	}
	for reason, option := range map[string]sessiondb.Option{
		"INVALID_NAMESPACE": sessiondb.WithNamespace("a b"),
		"INVALID_FIELD":     sessiondb.WithToken("a\nb"),
		"INVALID_TARGET":    sessiondb.WithTLS(&tls.Config{}),
	} {
		_, err := sessiondb.Connect(shared.target, option)
		expectError(t, err, sessiondb.ErrInvalidArgument, reason)
	}
}

// Connect opens no connection, so these hosts are never contacted.
func TestATokenNeedsTLSBeyondLoopback(t *testing.T) {
	token := sessiondb.WithToken("secret")
	for _, target := range []string{"grpc://db.invalid:1", "grpc://localhost:1,127.0.0.1.invalid:1"} {
		_, err := sessiondb.Connect(target, token)
		expectError(t, err, sessiondb.ErrInvalidArgument, "TOKEN_NEEDS_TLS")
	}
	for _, target := range []string{"grpcs://db.invalid:1", "grpc://localhost:1,127.0.0.2:1,[::1]:1"} {
		connect(t, target, token)
	}
}

func TestNamespacesAreApartWhateverTheContextSays(t *testing.T) {
	withSession(t, shared.target)
	other := must(sessiondb.Connect(shared.target))
	defer other.Close()
	ctx := metadata.AppendToOutgoingContext(t.Context(), "sessiondb-namespace", namespaces[t])

	_, err := other.GetSession(ctx, &pb.GetSessionRequest{SessionId: "s1"})

	expectError(t, err, sessiondb.ErrNotFound, "SESSION_NOT_FOUND")
}

func TestAnErrorHasItsKindReasonAndFacts(t *testing.T) {
	db := withSession(t, shared.target)
	revision := must(db.AppendMessages(t.Context(), say("one"))).Revision
	stale := say("two")
	stale.ExpectedRevision = proto.Int64(revision + 1)

	_, err := db.AppendMessages(t.Context(), stale)

	failure := expectError(t, err, sessiondb.ErrConflict, "STALE_REVISION")
	if failure.Facts["current_revision"] != revision || status.Code(err) != codes.Aborted || errors.Is(err, sessiondb.ErrNotFound) {
		t.Fatalf("got %#v", failure)
	}
}

func TestEachCallIsAWriteOfItsOwnUnlessItRepeatsARequestID(t *testing.T) {
	db := withSession(t, shared.target)
	reused, named := say("reused"), say("named")
	named.RequestId = "r1"

	for _, request := range []*pb.AppendMessagesRequest{reused, reused, named, named} {
		must(db.AppendMessages(t.Context(), request))
	}

	expect(t, transcript(t, db), "reused", "reused", "named")
}

func TestANilRequestIsAnEmptyOne(t *testing.T) {
	db := connect(t, shared.target)
	created := must(db.CreateSession(t.Context(), nil))
	expect(t, []string{must(db.ListSessions(t.Context(), nil).Collect())[0].Id}, created.Id)
}

func TestLargeMessagesPassAndBadOnesAreRefused(t *testing.T) {
	db := withSession(t, shared.target)
	large := strings.Repeat("x", 5<<20) // Over gRPC's default of 4 MiB.
	must(db.AppendMessages(t.Context(), say(large)))

	_, err := db.AppendMessages(t.Context(), say(strings.Repeat("x", 64<<20)))
	expectError(t, err, sessiondb.ErrLimitExceeded, "TOO_LARGE")
	_, err = db.AppendMessages(t.Context(), say("\xff"))
	expectError(t, err, sessiondb.ErrInvalidArgument, "INVALID_FIELD")
	expect(t, transcript(t, db), large)
}

func TestAListingPagesByItself(t *testing.T) {
	db := withSession(t, shared.target)
	must(db.AppendMessages(t.Context(), say("a", "b", "c", "d", "e")))
	listing := db.ListMessages(t.Context(), &pb.ListMessagesRequest{SessionId: "s1", PageSize: 2})

	var sizes []int
	for page, err := range listing.Pages() {
		sizes = append(sizes, len(must(page, err).Messages))
	}
	var texts []string
	for message, err := range listing.All() {
		if texts = append(texts, must(message, err).Content); len(texts) == 3 {
			break
		}
	}
	_, err := db.ListMessages(t.Context(), &pb.ListMessagesRequest{SessionId: "none"}).Collect()

	expect(t, sizes, 2, 2, 1)
	expect(t, texts, "a", "b", "c")
	expectError(t, err, sessiondb.ErrNotFound, "SESSION_NOT_FOUND")
}

func TestABatchIsAllOrNoneUnlessIndependent(t *testing.T) {
	db := withSession(t, shared.target)
	batch := db.Batch()
	appended := batch.AppendMessages(say("one"))
	missing := batch.GetSession(&pb.GetSessionRequest{SessionId: "none"})

	failure := expectError(t, batch.Commit(t.Context()), sessiondb.ErrNotFound, "SESSION_NOT_FOUND")
	expect(t, []any{failure.Facts["batch_index"]}, any(int64(1)))
	expect(t, transcript(t, db))
	_, err := appended.Get()
	expectError(t, err, sessiondb.ErrFailedPrecondition, "BATCH_NOT_COMMITTED")

	batch.Independent = true
	expect(t, []error{batch.Commit(t.Context()), batch.Commit(t.Context())}, nil, nil)
	expect(t, transcript(t, db), "one")
	expect(t, []int{len(must(appended.Get()).Receipts)}, 1)
	_, err = missing.Get()
	expectError(t, err, sessiondb.ErrNotFound, "SESSION_NOT_FOUND")
}

func TestAWaitOutlastsTheTimeoutButNotItsContextOrTheClient(t *testing.T) {
	withSession(t, shared.target)
	db := connect(t, shared.target, sessiondb.WithTimeout(time.Second))
	take := func(ctx context.Context, seconds float64) error {
		_, err := db.TakePendingCriticFeedback(ctx, &pb.TakePendingCriticFeedbackRequest{SessionId: "s1", WaitSeconds: seconds})
		return err
	}
	expect(t, []error{take(t.Context(), 1.1)}, nil)

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	failure := expectError(t, take(ctx, 60), sessiondb.ErrDeadlineExceeded, "DEADLINE_EXCEEDED")
	if !errors.Is(failure, context.DeadlineExceeded) || failure.Facts["request_id"] == nil {
		t.Fatalf("got %#v", failure)
	}

	time.AfterFunc(50*time.Millisecond, func() { db.Close() })
	expectError(t, take(t.Context(), 60), sessiondb.ErrFailedPrecondition, "CLIENT_CLOSED")
}

func TestAWatchResumesFromItsCursorInTheMiddleOfAPage(t *testing.T) {
	db := withSession(t, shared.target)
	for _, text := range []string{"a", "b", "c"} {
		must(db.AppendMessages(t.Context(), say(text)))
	}
	first := must(db.Watch(t.Context(), &pb.WatchRequest{Kinds: appends, Start: &pb.WatchRequest_FromOldest{FromOldest: true}}))
	expect(t, nextSeqs(first, 1), 1)

	second := must(db.Watch(t.Context(), &pb.WatchRequest{Kinds: appends, Start: &pb.WatchRequest_Cursor{Cursor: first.Cursor()}}))

	expect(t, nextSeqs(second, 2), 2, 3)
	expect(t, nextSeqs(first, 2), 2, 3)
}

func TestAStreamGivesASnapshotThenChangesUntilCancelled(t *testing.T) {
	db := withSession(t, shared.target)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stream := must(db.WatchLiveStates(ctx, nil))
	must(db.UpdateLiveState(ctx, &pb.UpdateLiveStateRequest{SessionId: "s1", Source: "go"}))

	var sizes []int
	for page, err := range stream.All() {
		if err != nil {
			expectError(t, err, context.Canceled, "CANCELLED")
		} else if sizes = append(sizes, len(page.States)); !page.Snapshot {
			cancel()
		}
	}

	expect(t, sizes, 0, 1)
}

var appends = []pb.EventKind{pb.EventKind_EVENT_KIND_MESSAGES_APPENDED}

func nextSeqs(watch *sessiondb.Watch, count int) (seqs []int64) {
	for event, err := range watch.All() {
		if seqs = append(seqs, must(event, err).FirstSeq); len(seqs) == count {
			break
		}
	}
	return seqs
}
