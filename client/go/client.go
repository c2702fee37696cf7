package sessiondb

import (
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
	fence []string // The ids of the leases that its writes are made under.
}

// connection is shared by a client and those that [Client.Under] makes of it.
type connection struct {
	target   string
	metadata []string
	timeout  time.Duration
	servers  []*grpc.ClientConn

	current     atomic.Int32 // The server that the next call goes to.
	hasAnswered atomic.Bool
	closed      atomic.Bool
}

// An Option changes how [Connect] connects.
type Option func(*settings)

type settings struct {
	namespace string
	token     string
	tls       *tls.Config
	timeout   time.Duration
}

// WithNamespace chooses the namespace. By default it is "default".
func WithNamespace(name string) Option { return func(s *settings) { s.namespace = name } }

// WithToken sends a token with every call. Beyond loopback it needs a grpcs:// target.
func WithToken(token string) Option {
	return func(s *settings) { s.token = strings.TrimSpace(token) }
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

	c := &Client{connection: &connection{target: target, timeout: chosen.timeout}}
	c.metadata = []string{"sessiondb-namespace", chosen.namespace}
	if chosen.token != "" {
		c.metadata = append(c.metadata, "authorization", "Bearer "+chosen.token)
	}
	transport := insecure.NewCredentials()
	if secure {
		transport = credentials.NewTLS(chosen.tls)
	}
	for _, address := range addresses {
		server, err := openChannel(address, transport)
		if err != nil {
			c.Close()
			return nil, newError(codes.InvalidArgument, "INVALID_TARGET", "Cannot use %s: %v.", target, err)
		}
		c.servers = append(c.servers, server)
	}
	return c, nil
}

// Close ends the calls in progress and releases the connections.
// On a client from [Client.Under] it does nothing.
func (c *Client) Close() error {
	if len(c.fence) > 0 || c.closed.Swap(true) {
		return nil
	}
	var failures []error
	for _, server := range c.servers {
		failures = append(failures, server.Close())
	}
	return errors.Join(failures...)
}

func (s settings) check(addresses []address, secure bool) error {
	switch {
	case !validNamespace.MatchString(s.namespace):
		return newError(codes.InvalidArgument, "INVALID_NAMESPACE",
			"%.80q cannot be a namespace. Use 1 to 64 ASCII letters, digits, '_', '.' or '-'.", s.namespace)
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
		if s.token != "" && !secure && !address.isLocal {
			return newError(codes.InvalidArgument, "TOKEN_NEEDS_TLS",
				"The token would cross the network unencrypted. Begin the target with grpcs://.")
		}
	}
	return nil
}

func openChannel(address address, transport credentials.TransportCredentials) (*grpc.ClientConn, error) {
	reconnect := backoff.DefaultConfig
	reconnect.BaseDelay, reconnect.MaxDelay = 100*time.Millisecond, longestPause
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: connectTimeout}),
		// A host that loses power closes no connection. This notices it well within a call's deadline.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second}),
		grpc.WithDefaultCallOptions(grpc.ForceCodec(encoded{}), grpc.MaxCallRecvMsgSize(maxAnswerBytes)),
	}
	if address.isLocal {
		options = append(options, grpc.WithNoProxy())
	}
	return grpc.NewClient(address.forGRPC, options...)
}
