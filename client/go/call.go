package sessiondb

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"
	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"sessiondb.invalid/sessiondb/pb"
)

const (
	firstPause   = 20 * time.Millisecond
	longestPause = 500 * time.Millisecond
	// A server that has never answered is likelier to be a wrong address than a restart.
	firstContactPatience = 5 * time.Second
	// The server refuses a longer wait.
	longestWait = time.Hour
)

type rpc struct {
	service, name   string
	writes, lengthy bool
}

// attempts are the tries that make up one call.
type attempts struct {
	client    *Client
	rpc       rpc
	request   proto.Message
	requestID string
}

func call[Response proto.Message](ctx context.Context, c *Client, rpc rpc, request proto.Message) (Response, error) {
	tries := attempts{client: c, rpc: rpc, request: request}
	if rpc.writes {
		tries.requestID = request.(interface{ GetRequestId() string }).GetRequestId()
		if tries.requestID == "" {
			tries.requestID = newRequestID()
			tries.request = with(request, "request_id", tries.requestID)
		}
		if len(c.fence) > 0 {
			tries.request = fenced(tries.request, c.fence)
		}
	}
	answer, err := tries.run(ctx)
	if err != nil {
		var none Response
		return none, err
	}
	return decode[Response](answer)
}

func (a *attempts) run(ctx context.Context) ([]byte, error) {
	wait := waitOf(a.request)
	waitEnds := time.Now().Add(wait)
	if !a.rpc.lengthy {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, waitEnds.Add(a.client.timeout))
		defer cancel()
	}
	ctx = a.client.withMetadata(ctx)

	var giveUpAt time.Time
	for try, ceiling := 1, firstPause; ; try++ {
		body, err := encode(a.request)
		if err != nil {
			return nil, err
		}
		answer, failure := a.send(ctx, body)
		if failure == nil {
			return answer, nil
		}
		if failure.Code != codes.Unavailable {
			return nil, failure
		}
		if giveUpAt.IsZero() {
			giveUpAt = a.client.endOfPatience(ctx)
		}
		var pause time.Duration
		if try >= len(a.client.servers) { // Each server gets its first try at once.
			pause = ceiling/2 + rand.N(ceiling/2)
			ceiling = min(2*ceiling, longestPause)
			// The last try needs time to fail in the same way, and not by its deadline.
			if time.Until(giveUpAt) <= pause+firstPause {
				return nil, failure
			}
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, a.translate(status.FromContextError(ctx.Err()))
		}
		if wait > 0 {
			a.request = with(a.request, "wait_seconds", max(0, time.Until(waitEnds).Seconds()))
		}
	}
}

func (a *attempts) send(ctx context.Context, body []byte) ([]byte, *Error) {
	c := a.client
	index := c.current.Load()
	var answer []byte
	var trailer metadata.MD
	err := c.servers[index].Invoke(ctx, "/"+a.rpc.service+"/"+a.rpc.name, body, &answer, grpc.Trailer(&trailer))
	if err == nil {
		c.hasAnswered.Store(true)
		return answer, nil
	}
	if c.closed.Load() {
		return nil, a.inDoubt(codes.FailedPrecondition, "CLIENT_CLOSED", "The client is closed. Connect again.")
	}
	failure := sentByServer(trailer)
	if failure == nil {
		if ctx.Err() != nil {
			err = status.FromContextError(ctx.Err()).Err()
		} else if connectionLost(status.Code(err)) {
			err = status.Error(codes.Unavailable, status.Convert(err).Message())
		}
		failure = a.translate(status.Convert(err))
	}
	if failure.Code == codes.Unavailable || failure.Code == codes.DeadlineExceeded {
		// Calls that fail together move on by one server, not by one each.
		c.current.CompareAndSwap(index, (index+1)%int32(len(c.servers)))
	}
	return nil, failure
}

func (a *attempts) translate(failure *status.Status) *Error {
	target := a.client.target
	switch failure.Code() {
	case codes.Canceled:
		err := a.inDoubt(codes.Canceled, "CANCELLED", "%s was cancelled.", a.rpc.name)
		err.cause = context.Canceled
		return err
	case codes.DeadlineExceeded:
		err := a.inDoubt(codes.DeadlineExceeded, "DEADLINE_EXCEEDED", "%s did not answer %s in time.", target, a.rpc.name)
		err.cause = context.DeadlineExceeded
		return err
	case codes.Unavailable:
		return a.inDoubt(codes.Unavailable, "SERVER_UNREACHABLE",
			"Cannot reach a server at %s (%s). %s", target, failure.Message(), adviceOn(target))
	case codes.Unimplemented:
		return newError(codes.FailedPrecondition, "UNKNOWN_METHOD",
			"The server at %s has no %s. Check that it is sessiondb, and no older than this client.", target, a.rpc.name)
	}
	return newError(failure.Code(), code.Code(failure.Code()).String(), "%s answered %.200q.", target, failure.Message())
}

func (a *attempts) inDoubt(code codes.Code, reason, format string, values ...any) *Error {
	err := newError(code, reason, format, values...)
	if a.rpc.writes {
		err.Facts["request_id"] = a.requestID
		err.Message += fmt.Sprintf(" If the write arrived it may have been applied; "+
			"repeat it with the request id %q to apply it at most once.", a.requestID)
	}
	return err
}

// withMetadata replaces the context's outgoing metadata for our keys: a token or namespace that
// the caller meant for another service must not count here.
func (c *Client) withMetadata(ctx context.Context) context.Context {
	outgoing, _ := metadata.FromOutgoingContext(ctx)
	outgoing.Delete("authorization")
	outgoing.Delete("sessiondb-namespace")
	return metadata.NewOutgoingContext(ctx, metadata.Join(outgoing, metadata.Pairs(c.metadata...)))
}

func (c *Client) endOfPatience(ctx context.Context) time.Time {
	patience := c.timeout
	if !c.hasAnswered.Load() {
		patience = min(patience, firstContactPatience)
	}
	if deadline, ok := ctx.Deadline(); ok {
		patience = min(patience, time.Until(deadline))
	}
	return time.Now().Add(patience)
}

// Ids that rise with time are neighbours in the store, which makes commits cheaper.
func newRequestID() string { return uuid.Must(uuid.NewV7()).String() }

func waitOf(request proto.Message) time.Duration {
	if waiting, ok := request.(interface{ GetWaitSeconds() float64 }); ok {
		if seconds := waiting.GetWaitSeconds(); 0 < seconds && seconds <= longestWait.Seconds() {
			return time.Duration(seconds * float64(time.Second))
		}
	}
	return 0
}

// connectionLost reports whether a status with no sessiondb error beside it looks like a dying
// server or a broken connection.
func connectionLost(code codes.Code) bool {
	return code == codes.Canceled || code == codes.Internal || code == codes.Unavailable || code == codes.Unknown
}

func sentByServer(trailer metadata.MD) *Error {
	for _, value := range trailer.Get("sessiondb-error-bin") {
		if detail, err := decode[*pb.ErrorDetail]([]byte(value)); err == nil {
			return fromDetail(detail)
		}
	}
	return nil
}
