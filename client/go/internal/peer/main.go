// Plays one part in the tests that Go, TypeScript and Python share: peer PART TARGET.
// The environment gives NAMESPACE, and perhaps TOKEN and the files CA, CERT and KEY.
package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"time"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

const sessionID = "shared"

func main() {
	err := play(context.Background(), os.Args[1], os.Args[2])
	if failure := new(sessiondb.Error); errors.As(err, &failure) {
		fmt.Println("error", failure.Reason, failure.Message)
	} else if err != nil {
		panic(err)
	}
}

func play(ctx context.Context, part, target string) error {
	options := []sessiondb.Option{
		sessiondb.WithNamespace(os.Getenv("NAMESPACE")),
		sessiondb.WithToken(os.Getenv("TOKEN")),
	}
	if os.Getenv("CA") != "" {
		options = append(options, sessiondb.WithTLS(tlsConfig()))
	}
	if os.Getenv("IMPATIENT") != "" {
		options = append(options, sessiondb.WithTimeout(2*time.Second))
	}
	db, err := sessiondb.Connect(target, options...)
	if err != nil {
		return err
	}
	defer db.Close()
	parts := map[string]func(context.Context, *sessiondb.Client) error{"save": save, "review": review, "take": take}
	return parts[part](ctx, db)
}

func save(ctx context.Context, db *sessiondb.Client) error {
	tasks := &pb.SessionTasks{Plan: &pb.Plan{Goal: "naïve 🧪 from go"}}
	if _, err := db.SaveTasks(ctx, &pb.SaveTasksRequest{SessionId: sessionID, Tasks: tasks}); err != nil {
		return err
	}
	fmt.Println("saved")
	return nil
}

func review(ctx context.Context, db *sessiondb.Client) error {
	watch, err := db.Watch(ctx, &pb.WatchRequest{Kinds: []pb.EventKind{pb.EventKind_EVENT_KIND_TASKS_SAVED}})
	if err != nil {
		return err
	}
	fmt.Println("ready")
	for event, err := range watch.All() {
		if err == nil {
			feedback := event.Tasks.Plan.Goal + ", seen by go"
			_, err = db.PushCriticFeedback(ctx, &pb.PushCriticFeedbackRequest{SessionId: event.SessionId, Feedback: feedback})
		}
		return err
	}
	return nil
}

func take(ctx context.Context, db *sessiondb.Client) error {
	taken, err := db.TakePendingCriticFeedback(ctx, &pb.TakePendingCriticFeedbackRequest{SessionId: sessionID, WaitSeconds: 60})
	if err == nil {
		fmt.Println(taken.Feedback + ", taken by go")
	}
	return err
}

func tlsConfig() *tls.Config {
	config := &tls.Config{RootCAs: x509.NewCertPool()}
	config.RootCAs.AppendCertsFromPEM(must(os.ReadFile(os.Getenv("CA"))))
	if os.Getenv("CERT") != "" {
		config.Certificates = []tls.Certificate{must(tls.LoadX509KeyPair(os.Getenv("CERT"), os.Getenv("KEY")))}
	}
	return config
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
