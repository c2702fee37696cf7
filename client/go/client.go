package sessiondb

import (
	"context"
	"crypto/tls"
	"errors"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
)

const (
	defaultTimeout = 30 * time.Second
	// A server that takes longer to accept a connection is passed over.
	connectTimeout = 3 * time.Second
)

var (
	validNamespace = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)
	validToken     = regexp.MustCompile(`^[!-~]*$`)
)

// Client calls one namespace of a store. It is safe for concurrent use, and never changes the
// requests that it is given.
type Client struct {
	*connection
	namespace string
	fence     []string // The ids of the leases that its writes are made under.
	isView    bool     // It was made of another client, which owns the connection.
}

// connection is shared by a client and those that [Client.Under] and [Client.WithNamespace] make of it.
type connection struct {
	target      string
	token       string
	tokenFunc   func(context.Context) (string, error)
	multiplexes bool
	timeout     time.Duration
	servers     []*server

	current     atomic.Int32 // The server that the next call goes to.
	hasAnswered atomic.Bool
	closed      atomic.Bool
}

// An Option changes how [Connect] connects.
type Option func(*settings)

type settings struct {
	namespace string
	token     string
	tokenFunc func(context.Context) (string, error)
	dial      []grpc.DialOption
	tls       *tls.Config
	timeout   time.Duration
}

// WithNamespace chooses the namespace. By default it is "default".
func WithNamespace(name string) Option { return func(s *settings) { s.namespace = name } }

// WithToken sends a token with every call. Beyond loopback it needs a grpcs:// target.
func WithToken(token string) Option {
	return func(s *settings) { s.token, s.tokenFunc = strings.TrimSpace(token), nil }
}

// WithTokenFunc is for a token that changes. The function is called before each try of each call,
// with the call's context and perhaps from several goroutines, so it should keep what it fetches.
// If it fails, so does the call, with [ErrUnauthenticated] and the reason TOKEN_UNAVAILABLE.
func WithTokenFunc(token func(context.Context) (string, error)) Option {
	return func(s *settings) { s.token, s.tokenFunc = "", token }
}

// WithInterceptors runs these around each try of each call, the first outermost. As with
// [WithDialOptions], each call is then an RPC of its own.
func WithInterceptors(interceptors ...grpc.UnaryClientInterceptor) Option {
	return WithDialOptions(grpc.WithChainUnaryInterceptor(interceptors...))
}

// WithDialOptions gives gRPC these options after the client's own. Any of them may watch calls, as
// OpenTelemetry's stats handler does, so each call is then an RPC of its own, which is slower.
func WithDialOptions(options ...grpc.DialOption) Option {
	return func(s *settings) { s.dial = append(s.dial, options...) }
}

// WithTLS gives a grpcs:// target its CA and client certificate. By default the system's CAs
// are trusted.
func WithTLS(config *tls.Config) Option { return func(s *settings) { s.tls = config } }

// WithTimeout bounds each call with its retries, beyond the wait that its request asks for.
// By default it is 30 seconds. A lengthy RPC, such as Compact, is bounded only by its context.
func WithTimeout(timeout time.Duration) Option { return func(s *settings) { s.timeout = timeout } }

// Connect returns a client of unix:PATH, grpc://HOST:PORT or grpcs://HOST:PORT. Given several
// servers of one store, as in grpc://a:1,b:2, it keeps to one and moves on when that one fails.
// The connection is made by the first call.
func Connect(target string, options ...Option) (*Client, error) {
	chosen := settings{namespace: "default", timeout: defaultTimeout}
	for _, option := range options {
		option(&chosen)
	}
	addresses, secure, err := parseTarget(target)
	if err != nil {
		return nil, err
	}
	if err := chosen.check(addresses, secure); err != nil {
		return nil, err
	}

	c := &Client{namespace: chosen.namespace, connection: &connection{
		target: target, timeout: chosen.timeout,
		token: chosen.token, tokenFunc: chosen.tokenFunc,
		multiplexes: len(chosen.dial) == 0,
	}}
	transport := insecure.NewCredentials()
	if secure {
		transport = credentials.NewTLS(chosen.tls)
	}
	for _, address := range addresses {
		channel, err := openChannel(address, transport, chosen.dial)
		if err != nil {
			c.Close()
			return nil, newError(codes.InvalidArgument, "INVALID_TARGET", "Cannot use %s: %v.", target, err)
		}
		c.servers = append(c.servers, &server{ClientConn: channel})
	}
	return c, nil
}

// WithNamespace returns a client of another namespace, on the same connection. It costs nothing to
// make, and needs no closing.
func (c *Client) WithNamespace(name string) *Client { return c.view(name, c.fence) }

func (c *Client) view(namespace string, fence []string) *Client {
	return &Client{connection: c.connection, namespace: namespace, fence: fence, isView: true}
}

// Close ends the calls in progress and releases the connections.
// On a client from [Client.Under] or [Client.WithNamespace] it does nothing.
func (c *Client) Close() error {
	if c.isView || c.closed.Swap(true) {
		return nil
	}
	var failures []error
	for _, server := range c.servers {
		failures = append(failures, server.Close())
	}
	return errors.Join(failures...)
}

func (s settings) check(addresses []address, secure bool) error {
	if err := checkNamespace(s.namespace); err != nil {
		return err
	}
	switch {
	case !validToken.MatchString(s.token):
		return newError(codes.InvalidArgument, "INVALID_FIELD",
			"The token holds a character that no token has. Copy it again.")
	case s.timeout <= 0:
		return newError(codes.InvalidArgument, "INVALID_FIELD", "The timeout is %v. Give more than 0.", s.timeout)
	case s.tls != nil && !secure:
		return newError(codes.InvalidArgument, "INVALID_TARGET",
			"WithTLS was given, but the target does not use TLS. Begin it with grpcs://.")
	}
	for _, address := range addresses {
		if (s.token != "" || s.tokenFunc != nil) && !secure && !address.isLocal {
			return newError(codes.InvalidArgument, "TOKEN_NEEDS_TLS",
				"The token would cross the network unencrypted. Begin the target with grpcs://.")
		}
	}
	return nil
}

func checkNamespace(name string) error {
	if !validNamespace.MatchString(name) {
		return newError(codes.InvalidArgument, "INVALID_NAMESPACE",
			"%.80q cannot be a namespace. Use 1 to 64 ASCII letters, digits, '_', '.' or '-'.", name)
	}
	return nil
}

func openChannel(address address, transport credentials.TransportCredentials, more []grpc.DialOption) (*grpc.ClientConn, error) {
	reconnect := backoff.DefaultConfig
	reconnect.BaseDelay, reconnect.MaxDelay = 100*time.Millisecond, longestPause
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: connectTimeout}),
		// A host that loses power closes no connection. This notices it well within a call's deadline.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second}),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxAnswerBytes)),
	}
	if address.isLocal {
		options = append(options, grpc.WithNoProxy())
	}
	return grpc.NewClient(address.forGRPC, append(options, more...)...)
}
