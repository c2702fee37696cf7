package sessiondb_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

func acquire(t *testing.T, db *sessiondb.Client, ttlSeconds float64) *pb.Lease {
	return must(db.AcquireLease(t.Context(), &pb.AcquireLeaseRequest{Name: "driver", TtlSeconds: &ttlSeconds, WaitSeconds: 60}))
}

func claim(t *testing.T, db *sessiondb.Client) *pb.TaskClaim {
	must(db.AddTask(t.Context(), &pb.AddTaskRequest{SessionId: "s1", Title: "Work"}))
	return must(db.ClaimTask(t.Context(), &pb.ClaimTaskRequest{SessionId: "s1"}))
}

func TestAWriteUnderALostLeaseIsRefused(t *testing.T) {
	db, ctx := withSession(t, shared.target), t.Context()
	first := db.Under(acquire(t, db, 0.01))
	request := say("held")
	must(first.AppendMessages(ctx, request))
	expect(t, request.Fence)
	first.Close()
	acquire(t, db, 30)

	_, err := first.AppendMessages(ctx, say("late"))
	expectError(t, err, sessiondb.ErrConflict, "LEASE_LOST")
	batch := first.Batch()
	batch.AppendMessages(say("late"))
	expectError(t, batch.Commit(ctx), sessiondb.ErrConflict, "LEASE_LOST")
	_, err = db.Under(nil).AppendMessages(ctx, say("none"))
	expectError(t, err, sessiondb.ErrInvalidArgument, "INVALID_FIELD")
	expect(t, transcript(t, first), "held")
}

func TestHoldRenewsHearsOfAStopAndReleases(t *testing.T) {
	db := withSession(t, shared.target)
	lease := acquire(t, db, 60)
	// Its first renewal is due soon, and has most of a lifetime to be answered in.
	aged := proto.CloneOf(lease)
	aged.ExpiresAt = timestamppb.New(time.Now().Add(40100 * time.Millisecond))

	err := db.Hold(t.Context(), aged, func(ctx context.Context, held *sessiondb.Client) error {
		for must(db.CheckLease(ctx, &pb.CheckLeaseRequest{Lease: lease})).ExpiresAt.AsTime().Equal(lease.ExpiresAt.AsTime()) {
			time.Sleep(10 * time.Millisecond)
		}
		must(db.RequestStop(t.Context(), &pb.RequestStopRequest{Name: proto.String("driver"), Reason: "Enough"}))
		<-ctx.Done()
		must(held.AppendMessages(context.WithoutCancel(ctx), say("tidied")))
		return context.Cause(ctx)
	})

	if !errors.Is(err, sessiondb.ErrStopRequested) || !strings.HasSuffix(err.Error(), "Enough") {
		t.Fatal(err)
	}
	expect(t, must(db.ListLeases(t.Context(), &pb.ListLeasesRequest{}).Collect()))
}

func TestHoldTellsOfALossButNotOfItsOwnFinish(t *testing.T) {
	db := withSession(t, shared.target)
	err := db.Hold(t.Context(), claim(t, db).Lease, func(ctx context.Context, _ *sessiondb.Client) error {
		must(db.ClearTasks(t.Context(), &pb.ClearTasksRequest{SessionId: "s1"}))
		<-ctx.Done()
		expectError(t, context.Cause(ctx), sessiondb.ErrConflict, "LEASE_LOST")
		return ctx.Err()
	})
	expectError(t, err, sessiondb.ErrConflict, "LEASE_LOST")

	err = db.Hold(t.Context(), claim(t, db).Lease, func(ctx context.Context, held *sessiondb.Client) error {
		_, err := held.UpdateTask(ctx, &pb.UpdateTaskRequest{SessionId: "s1", TaskId: "1", Status: pb.TaskStatus_TASK_STATUS_COMPLETED.Enum()})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestHoldGivesUpALeaseThatItCannotRenew(t *testing.T) {
	server := ownSidecar(t, "127.0.0.1:0")
	db := connect(t, server.target, sessiondb.WithTimeout(time.Second))

	err := db.Hold(t.Context(), acquire(t, db, 0.2), func(ctx context.Context, _ *sessiondb.Client) error {
		server.kill()
		<-ctx.Done()
		return nil
	})

	expectError(t, err, sessiondb.ErrConflict, "LEASE_LOST")
}

func TestRunOnceRunsOnceAndCommitsWithItsMessage(t *testing.T) {
	db, runs := withSession(t, shared.target), 0
	request := &pb.BeginStepRequest{SessionId: "s1", StepId: "call_1", RequestId: "same"}
	pay := func(context.Context) (string, error) { runs++; return "paid", nil }
	tell := func(batch *sessiondb.Batch, result string) { batch.AppendMessages(say(result)) }

	for range 2 {
		expect(t, []string{must(db.RunOnce(t.Context(), request, pay, tell))}, "paid")
	}

	expect(t, []int{runs}, 1)
	expect(t, transcript(t, db), "paid")
}

func TestRunOnceLeavesAFailedToolUnknownAndKeepsAResultWhoseWritesFail(t *testing.T) {
	db, ctx, broken := withSession(t, shared.target), t.Context(), errors.New("timed out")
	request := &pb.BeginStepRequest{SessionId: "s1", StepId: "call_1"}
	fail := func(context.Context) (string, error) { return "", broken }

	_, err := db.RunOnce(ctx, request, fail, nil)
	expect(t, []error{err}, broken)
	_, err = db.RunOnce(ctx, request, fail, nil)
	expectError(t, err, sessiondb.ErrFailedPrecondition, "STEP_UNKNOWN")

	request.StepId = "call_2"
	_, err = db.RunOnce(ctx, request, func(context.Context) (string, error) { return "paid", nil },
		func(batch *sessiondb.Batch, _ string) {
			batch.AddTask(&pb.AddTaskRequest{SessionId: "none", Title: "t"})
		})
	expectError(t, err, sessiondb.ErrNotFound, "SESSION_NOT_FOUND")
	expect(t, []string{must(db.RunOnce(ctx, request, fail, nil))}, "paid")
}
