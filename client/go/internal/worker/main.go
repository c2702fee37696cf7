// The Go worker of the torture's part "workers". torture/worker.py says what a worker does.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"time"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

const session = "plan"

var expected = []string{"LEASE_LOST", "STEP_RUNNING", "STEP_UNKNOWN", "CANCELLED", "DEADLINE_EXCEEDED", "SERVER_UNREACHABLE", "STORE_CLOSED"}

type worker struct {
	name, effects string
	ttlSeconds    float64
	toolTime      time.Duration
}

func main() {
	db, err := sessiondb.Connect(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	ttlSeconds, _ := strconv.ParseFloat(os.Args[4], 64)
	toolTime, _ := time.ParseDuration(os.Args[5] + "s")
	w := worker{os.Args[2], os.Args[3], ttlSeconds, toolTime}
	w.note("started")
	for {
		for _, round := range []func(context.Context, *sessiondb.Client) error{w.deliver, w.work} {
			var failure *sessiondb.Error
			if err := round(context.Background(), db); err != nil {
				if !errors.As(err, &failure) || !slices.Contains(expected, failure.Reason) {
					log.Fatal(err)
				}
				w.note("refused " + failure.Reason)
			}
		}
	}
}

func (w worker) deliver(ctx context.Context, db *sessiondb.Client) error {
	entry, err := db.TakePendingCriticFeedback(ctx, &pb.TakePendingCriticFeedbackRequest{SessionId: session, TtlSeconds: &w.ttlSeconds})
	if err != nil || entry.Feedback == "" {
		return err
	}
	time.Sleep(w.toolTime / 4)
	batch := db.Batch()
	batch.AppendMessages(say(entry.Feedback))
	batch.AcknowledgeCriticFeedback(&pb.AcknowledgeCriticFeedbackRequest{SessionId: session, Lease: entry.Lease})
	return batch.Commit(ctx)
}

func (w worker) work(ctx context.Context, db *sessiondb.Client) error {
	claim, err := db.ClaimTask(ctx, &pb.ClaimTaskRequest{SessionId: session, Holder: w.name, TtlSeconds: &w.ttlSeconds, WaitSeconds: w.ttlSeconds})
	if err != nil || claim.GetTask().GetId() == "" {
		return err
	}
	id := claim.Task.Id
	stamp := fmt.Sprint(id, " ", claim.Task.Attempts, " ", w.name)
	return db.Hold(ctx, claim.Lease, func(ctx context.Context, db *sessiondb.Client) error {
		// A worker that ignores the news of its loss is the one that fencing is for.
		ctx = context.WithoutCancel(ctx)
		if _, err := db.AppendMessages(ctx, say("began "+stamp)); err != nil {
			return err
		}
		step := &pb.BeginStepRequest{SessionId: session, StepId: id, Holder: w.name, TtlSeconds: &w.ttlSeconds, WaitSeconds: w.ttlSeconds}
		if _, err := db.RunOnce(ctx, step, func(context.Context) (string, error) {
			time.Sleep(w.toolTime / 2)
			w.note("effect " + id)
			time.Sleep(w.toolTime / 2)
			return "made " + id, nil
		}, nil); err != nil {
			return err
		}
		batch := db.Batch()
		batch.UpdateTask(&pb.UpdateTaskRequest{SessionId: session, TaskId: id, Status: pb.TaskStatus_TASK_STATUS_COMPLETED.Enum()})
		batch.AppendMessages(say("completed " + stamp))
		batch.PushCriticFeedback(&pb.PushCriticFeedbackRequest{SessionId: session, Feedback: "feedback " + id})
		return batch.Commit(ctx)
	})
}

func (w worker) note(line string) {
	file, err := os.OpenFile(w.effects, os.O_APPEND|os.O_WRONLY, 0)
	if err == nil {
		defer file.Close()
		_, err = file.WriteString(line + "\n")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func say(text string) *pb.AppendMessagesRequest {
	return &pb.AppendMessagesRequest{SessionId: session, Messages: []*pb.Message{{Role: "user", Content: text}}}
}
