package sessiondb_test

import (
	"context"
	"crypto/rand"
	"errors"
	"testing"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"sessiondb.invalid/sessiondb"
	"sessiondb.invalid/sessiondb/pb"
)

func TestInterceptorsSeeEveryCallWithItsMessagesAndItsStandardStatus(t *testing.T) {
	var seen []string
	refusal := errors.New("not here")
	db := connect(t, shared.target, sessiondb.WithInterceptors(func(
		ctx context.Context, method string, request, response any,
		connection *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
	) error {
		get, ok := request.(*pb.GetSessionRequest)
		if !ok {
			seen = append(seen, method)
			return refusal
		}
		err := invoke(ctx, method, request, response, connection, options...)
		info := status.Convert(err).Details()[0].(*errdetails.ErrorInfo)
		seen = append(seen, get.SessionId+" "+info.Reason+" "+info.Metadata["session_id"])
		return err
	}))

	for range 20 {
		_, err := db.GetSession(t.Context(), &pb.GetSessionRequest{SessionId: "x"})
		expectError(t, err, sessiondb.ErrNotFound, "SESSION_NOT_FOUND")
		expect(t, seen, "x SESSION_NOT_FOUND x")
		seen = nil
	}
	_, err := db.GetStats(t.Context(), nil)

	expectError(t, err, refusal, "INTERCEPTOR_FAILED")
	expect(t, seen, "/sessiondb.v1.StoreService/GetStats")
}

func TestATokenFunctionIsAskedForEachCall(t *testing.T) {
	admin := connect(t, shared.target)
	create := func(role pb.TokenRole) (secret string) {
		secret = rand.Text() + rand.Text()
		must(admin.CreateToken(t.Context(), &pb.CreateTokenRequest{Name: "t", Secret: secret, Role: role}))
		return secret
	}
	token, problem := create(pb.TokenRole_TOKEN_ROLE_WRITE), error(nil)
	ask := sessiondb.WithTokenFunc(func(context.Context) (string, error) { return token, problem })
	db := connect(t, shared.target, ask)
	openStream(t, db)
	must(db.CreateSession(t.Context(), nil))

	token = create(pb.TokenRole_TOKEN_ROLE_READ)
	_, err := db.CreateSession(t.Context(), nil)
	expectError(t, err, sessiondb.ErrPermissionDenied, "ROLE_DENIED")

	token = ""
	_, err = db.GetStats(t.Context(), nil)
	expectError(t, err, sessiondb.ErrUnauthenticated, "TOKEN_UNAVAILABLE")

	problem = errors.New("the vault is sealed")
	_, err = db.GetStats(t.Context(), nil)
	expectError(t, err, problem, "TOKEN_UNAVAILABLE")

	_, err = sessiondb.Connect("grpc://example.invalid:1", ask)
	expectError(t, err, sessiondb.ErrInvalidArgument, "TOKEN_NEEDS_TLS")
}
