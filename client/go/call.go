package sessiondb

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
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
	// A server that was unreachable this near to the deadline is the cause of missing it.
	nearDeadline = time.Second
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
	response  proto.Message
	requestID string

	hasBeenSent, goesAlone bool
}

func call[Response proto.Message](ctx context.Context, c *Client, rpc rpc, request proto.Message) (Response, error) {
	var none Response
	if err := checkNamespace(c.namespace); err != nil {
		return none, err
	}
	// A stream has no metadata for each call, and a proxy may be waiting for the caller's.
	outgoing, _ := metadata.FromOutgoingContext(ctx)
	tries := attempts{
		client: c, rpc: rpc, request: request, response: none.ProtoReflect().New().Interface(),
		goesAlone: !c.multiplexes || len(outgoing) > 0,
	}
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
	if err := tries.run(ctx); err != nil {
		return none, err
	}
	return tries.response.(Response), nil
}

func (a *attempts) run(ctx context.Context) error {
	wait := waitOf(a.request)
	waitEnds := time.Now().Add(wait)
	if !a.rpc.lengthy {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, waitEnds.Add(a.client.timeout))
		defer cancel()
	}

	var giveUpAt time.Time
	var lastFailure *Error
	tooLate := func(failure *Error) *Error {
		if failure.Code == codes.DeadlineExceeded && lastFailure != nil {
			return lastFailure
		}
		return failure
	}
	for try, ceiling := 1, firstPause; ; try++ {
		body, err := encode(a.request)
		if err != nil {
			return err
		}
		failure := a.send(ctx, body)
		if failure == nil {
			return nil
		}
		if failure.Code != codes.Unavailable {
			return tooLate(failure)
		}
		deadline, hasDeadline := ctx.Deadline()
		if failure.Reason == "SERVER_UNREACHABLE" && hasDeadline && time.Until(deadline) < nearDeadline {
			lastFailure = failure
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
				return failure
			}
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return tooLate(a.translate(status.FromContextError(ctx.Err())))
		}
		if wait > 0 {
			a.request = with(a.request, "wait_seconds", max(0, time.Until(waitEnds).Seconds()))
		}
	}
}

func (a *attempts) send(ctx context.Context, body []byte) *Error {
	c := a.client
	token, failure := a.token(ctx)
	if failure != nil {
		return failure
	}
	index := c.current.Load()
	failure, err := a.exchange(ctx, c.servers[index], body, token)
	if err == nil {
		c.hasAnswered.Store(true)
		return failure
	}
	a.hasBeenSent = true
	if c.closed.Load() {
		return a.inDoubt(codes.FailedPrecondition, "CLIENT_CLOSED", "The client is closed. Connect again.")
	}
	if failure == nil {
		failure = a.explain(ctx, err)
		// If it was this call that broke a stream, as at a proxy's limit, it must break no other.
		a.goesAlone = true
	} else if failure.Reason == "ANSWERS_UNREAD" { // The stream was full, and the server is well.
		a.goesAlone = true
		return failure
	}
	if failure.Code == codes.Unavailable || failure.Code == codes.DeadlineExceeded {
		// Calls that fail together move on by one server, not by one each.
		c.current.CompareAndSwap(index, (index+1)%int32(len(c.servers)))
	}
	return failure
}

// exchange fills in the response, over the stream if one is open. It returns gRPC's error, and
// beside it the server's own or that of an answer which cannot be decoded.
func (a *attempts) exchange(ctx context.Context, server *server, body []byte, token string) (*Error, error) {
	path, namespace := "/"+a.rpc.service+"/"+a.rpc.name, a.client.namespace
	if !a.goesAlone && len(body) <= sharedBytes && ctx.Err() == nil {
		deadline, _ := ctx.Deadline()
		call := &pb.MultiplexCall{Method: path, Request: body, Namespace: namespace, Token: token}
		if shared := server.share(call, deadline); shared != nil {
			answer, detail, err := shared.await(ctx)
			switch {
			case detail != nil:
				return fromDetail(detail), err
			case err != nil:
				return nil, err
			}
			return decodeInto(a.response, answer), nil
		}
	}
	var trailer metadata.MD
	var codec lenientCodec
	ctx = withMetadata(ctx, namespace, token)
	if err := server.Invoke(ctx, path, a.request, a.response, grpc.Trailer(&trailer), grpc.ForceCodec(&codec)); err != nil {
		return sentByServer(trailer), err
	}
	return codec.failure, nil
}

func (a *attempts) token(ctx context.Context) (string, *Error) {
	if a.client.tokenFunc == nil {
		return a.client.token, nil
	}
	token, err := a.client.tokenFunc(ctx)
	if token = strings.TrimSpace(token); err == nil && (token == "" || !validToken.MatchString(token)) {
		err = errors.New("its token is empty, or holds a character that no token has")
	}
	if err == nil {
		return token, nil
	}
	describe := newError
	if a.hasBeenSent {
		describe = a.inDoubt
	}
	failure := describe(codes.Unauthenticated, "TOKEN_UNAVAILABLE", "The token function failed: %v.", err)
	failure.cause = err
	return "", failure
}

// explain is for an error that came with none of the server's own.
func (a *attempts) explain(ctx context.Context, err error) *Error {
	failure, isStatus := status.FromError(err)
	switch {
	case ctx.Err() != nil:
		failure = status.FromContextError(ctx.Err())
	case !isStatus:
		stopped := a.inDoubt(codes.Unknown, "INTERCEPTOR_FAILED", "An interceptor stopped %s: %v.", a.rpc.name, err)
		stopped.cause = err
		return stopped
	case connectionLost(failure.Code()):
		failure = status.New(codes.Unavailable, failure.Message())
	}
	return a.translate(failure)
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
func withMetadata(ctx context.Context, namespace, token string) context.Context {
	given, _ := metadata.FromOutgoingContext(ctx)
	outgoing := metadata.Join(given)
	outgoing.Set("sessiondb-namespace", namespace)
	if outgoing.Delete("authorization"); token != "" {
		outgoing.Set("authorization", "Bearer "+token)
	}
	return metadata.NewOutgoingContext(ctx, outgoing)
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
