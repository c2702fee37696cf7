// Sets a rule that refuses to complete a task without passed proof, and shows it at work. It is
// examples/require_proof.py as a rule, so it guards every process that writes to the namespace.
// It calls the server that SESSIONDB_DB names, and needs the admin role there.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

// Each task is not completed, or has passed proof, or was completed already.
const requireProof = `
new.tasks.all(task,
  task.status != TaskStatus.TASK_STATUS_COMPLETED
  || task.evidence.exists(e, e.proof_state == ProofState.PROOF_STATE_PASSED)
  || old.tasks.exists(was, was.id == task.id && was.status == TaskStatus.TASK_STATUS_COMPLETED))`

func main() {
	ctx := context.Background()
	db := must(sessiondb.Connect(os.Getenv("SESSIONDB_DB"), sessiondb.WithToken(os.Getenv("SESSIONDB_TOKEN"))))
	defer db.Close()

	must(db.PutRule(ctx, &pb.PutRuleRequest{
		Name:       "require-proof",
		Kinds:      []pb.EventKind{pb.EventKind_EVENT_KIND_TASKS_SAVED},
		Expression: requireProof,
		Message:    "A task needs passed proof to be completed. Have it verified first.",
	}))

	session := must(db.CreateSession(ctx, &pb.CreateSessionRequest{}))
	task := must(db.AddTask(ctx, &pb.AddTaskRequest{SessionId: session.Id, Title: "Guard the first token"}))
	complete := &pb.UpdateTaskRequest{
		SessionId: session.Id,
		TaskId:    task.Id,
		Status:    pb.TaskStatus_TASK_STATUS_COMPLETED.Enum(),
	}
	var refusal *sessiondb.Error
	if _, err := db.UpdateTask(ctx, complete); errors.As(err, &refusal) {
		fmt.Printf("%s: %s\n", refusal.Reason, refusal.Message)
	}

	// A verifier runs the command itself, then gives its verdict.
	must(db.AddEvidence(ctx, &pb.AddEvidenceRequest{SessionId: session.Id, TaskId: task.Id, Evidence: &pb.TaskEvidence{
		Type:        pb.EvidenceType_EVIDENCE_TYPE_TEST_RESULT,
		Command:     "go test",
		ProofState:  pb.ProofState_PROOF_STATE_PASSED,
		ProofOrigin: pb.ProofOrigin_PROOF_ORIGIN_INDEPENDENT_VERIFIER,
		VerifierId:  "ci",
	}}))
	fmt.Println("completed, with proof:", must(db.UpdateTask(ctx, complete)).Title)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
