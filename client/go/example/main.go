// A short tour of the client. It calls the server that SESSIONDB_DB names.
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

func main() {
	if err := tour(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func tour(ctx context.Context) error {
	target := os.Getenv("SESSIONDB_DB")
	if target == "" {
		return errors.New("set SESSIONDB_DB to the address that `sessiondb serve` prints")
	}
	db, err := sessiondb.Connect(target, sessiondb.WithToken(os.Getenv("SESSIONDB_TOKEN")))
	if err != nil {
		return err
	}
	defer db.Close()

	session, err := db.CreateSession(ctx, &pb.CreateSessionRequest{Title: "Fix the parser"})
	if err != nil {
		return err
	}
	watch, err := db.Watch(ctx, &pb.WatchRequest{
		SessionId: &session.Id,
		Kinds:     []pb.EventKind{pb.EventKind_EVENT_KIND_TASKS_SAVED},
	})
	if err != nil {
		return err
	}

	// The messages and the plan commit together, or not at all.
	batch := db.Batch()
	batch.AppendMessages(&pb.AppendMessagesRequest{SessionId: session.Id, Messages: []*pb.Message{
		{Role: "user", Content: "It fails on empty input"},
		{Role: "assistant", Content: "I will reproduce it first"},
	}})
	batch.SaveTasks(&pb.SaveTasksRequest{SessionId: session.Id, Tasks: &pb.SessionTasks{
		Plan:  &pb.Plan{Goal: "Accept empty input"},
		Tasks: []*pb.Task{{Id: "1", Title: "Reproduce"}},
	}})
	if err := batch.Commit(ctx); err != nil {
		return err
	}

	for event, err := range watch.All() {
		if err != nil {
			return err
		}
		fmt.Println("saved:", event.Tasks.Plan.Goal)
		break
	}
	for message, err := range db.ListMessages(ctx, &pb.ListMessagesRequest{SessionId: session.Id}).All() {
		if err != nil {
			return err
		}
		fmt.Printf("%s: %s\n", message.Role, message.Content)
	}

	neverSaved := int64(0)
	_, err = db.SaveTasks(ctx, &pb.SaveTasksRequest{
		SessionId:        session.Id,
		Tasks:            &pb.SessionTasks{},
		ExpectedRevision: &neverSaved,
	})
	if errors.Is(err, sessiondb.ErrConflict) {
		fmt.Println("a stale write was refused")
		return nil
	}
	return err
}
