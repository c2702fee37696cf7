// Package outsiders tries the client with other people's libraries. It is a module of its own, so
// that the client does not depend on them. Keep go.mod to versions that need no newer gRPC than the
// client's, or all of it is compiled a second time.
package outsiders

import (
	"testing"

	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"google.golang.org/grpc"

	"sessiondb.invalid/sessiondb"
)

func TestOpenTelemetryGivesEachCallASpanUnderItsCallers(t *testing.T) {
	sidecar, err := sessiondb.StartSidecar(t.Context(), sessiondb.SidecarOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer sidecar.Stop()
	spans := tracetest.NewSpanRecorder()
	provider := trace.NewTracerProvider(trace.WithSpanProcessor(spans))
	handler := otelgrpc.NewClientHandler(otelgrpc.WithTracerProvider(provider))
	db, err := sessiondb.Connect(sidecar.Target, sessiondb.WithDialOptions(grpc.WithStatsHandler(handler)))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()

	ctx, turn := provider.Tracer("agent").Start(t.Context(), "turn")
	for range 20 {
		if _, err := db.CreateSession(ctx, nil); err != nil {
			t.Fatal(err)
		}
	}

	if len(spans.Ended()) != 20 {
		t.Fatalf("got %d spans", len(spans.Ended()))
	}
	for _, span := range spans.Ended() {
		if span.Name() != "sessiondb.v1.SessionService/CreateSession" || span.Parent().SpanID() != turn.SpanContext().SpanID() {
			t.Fatalf("got %s under %v", span.Name(), span.Parent().SpanID())
		}
	}
}
