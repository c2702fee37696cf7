package sessiondb

import (
	"context"
	"runtime"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"sessiondb.invalid/sessiondb/pb"
)

const (
	multiplexPath = "/sessiondb.v1.MultiplexService/Multiplex"
	// A larger request would delay those behind it. Requests are also gathered up to this size.
	sharedBytes     = 1 << 20
	callsPerMessage = 1000
	// Between streams that carry nothing, as on an older server. The pause doubles each time.
	firstStreamPause, longestStreamPause = 100 * time.Millisecond, time.Minute
)

// server is the connection to one server, and the stream on it that takes new calls.
type server struct {
	*grpc.ClientConn

	mu       sync.Mutex
	stream   *multiplexer
	openedAt time.Time
	pause    time.Duration
}

// share puts a call on the stream. If none is open, it returns nil, and may open one for later calls.
func (s *server) share(call *pb.MultiplexCall, deadline time.Time) *sharedCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stream != nil {
		shared, isClosing := s.stream.start(call, deadline)
		if shared != nil {
			s.pause = 0
		}
		if !isClosing {
			return shared
		}
	}
	if time.Since(s.openedAt) >= s.pause {
		s.openedAt, s.pause = time.Now(), min(max(2*s.pause, firstStreamPause), longestStreamPause)
		s.stream = &multiplexer{pending: map[uint32]*sharedCall{}, news: make(chan struct{}, 1)}
		go s.stream.run(withMetadata(context.Background(), call.Namespace, call.Token), s.ClientConn)
	}
	return nil
}

// multiplexer carries many calls on one stream. multiplex.proto gives the protocol.
type multiplexer struct {
	news chan struct{} // Wakes the sender.

	mu                   sync.Mutex
	hasOpened, isClosing bool
	lastNumber           uint32
	pending              map[uint32]*sharedCall
	unsent, cancels      []uint32
}

type sharedCall struct {
	stream   *multiplexer
	call     *pb.MultiplexCall
	deadline time.Time                // Zero for none.
	answer   chan *pb.MultiplexAnswer // Closed if the stream ends first.
}

func (m *multiplexer) start(call *pb.MultiplexCall, deadline time.Time) (shared *sharedCall, isClosing bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.isClosing || !m.hasOpened {
		return nil, m.isClosing
	}
	m.lastNumber++
	call.Number = m.lastNumber
	shared = &sharedCall{m, call, deadline, make(chan *pb.MultiplexAnswer, 1)}
	m.pending[call.Number] = shared
	m.unsent = append(m.unsent, call.Number)
	m.wake()
	return shared, false
}

// await returns what a unary call would: the response, or a status with the server's own error.
func (c *sharedCall) await(ctx context.Context) ([]byte, *pb.ErrorDetail, error) {
	select {
	case answer, ok := <-c.answer:
		switch detail := answer.GetError(); {
		case !ok:
			return nil, nil, status.Error(codes.Unavailable, "the connection was lost")
		case detail == nil:
			return answer.GetResponse(), nil, nil
		case detail.Reason == "DEADLINE_EXCEEDED": // The server's timer beat ours.
			return nil, nil, status.Error(codes.DeadlineExceeded, detail.Message)
		default:
			return nil, detail, status.Error(codes.Code(detail.Code), detail.Message)
		}
	case <-ctx.Done():
		m := c.stream
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.pending, c.call.Number)
		m.cancels = append(m.cancels, c.call.Number)
		m.wake()
		return nil, nil, status.FromContextError(ctx.Err()).Err()
	}
}

func (m *multiplexer) wake() {
	select {
	case m.news <- struct{}{}:
	default:
	}
}

// run lasts as long as the stream. Whatever ends that, the unary calls that follow will name it.
func (m *multiplexer) run(ctx context.Context, connection *grpc.ClientConn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer m.end()
	stream, err := connection.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, multiplexPath)
	if err != nil {
		return
	}
	go m.send(stream)
	for {
		var response pb.MultiplexResponse
		if stream.RecvMsg(&response) != nil {
			return
		}
		m.deliver(&response)
	}
}

func (m *multiplexer) deliver(response *pb.MultiplexResponse) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.hasOpened = true
	for _, answer := range response.Answers {
		if shared := m.pending[answer.Number]; shared != nil {
			delete(m.pending, answer.Number)
			shared.answer <- answer
		}
	}
	if m.isClosing = m.isClosing || response.Closing; m.isClosing {
		m.wake()
	}
}

func (m *multiplexer) end() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.isClosing = true
	for _, shared := range m.pending {
		close(shared.answer)
	}
	clear(m.pending)
	m.wake()
}

func (m *multiplexer) send(stream grpc.ClientStream) {
	for range m.news {
		// Callers that were answered together are about to call again, and a message costs the
		// server more than a call in one.
		runtime.Gosched()
		request, isLast := m.take()
		if len(request.Calls)+len(request.Cancels) > 0 && stream.SendMsg(request) != nil {
			return
		}
		if isLast {
			stream.CloseSend()
			return
		}
	}
}

// take returns what is ready to be sent, and whether nothing will follow it.
func (m *multiplexer) take() (request *pb.MultiplexRequest, isLast bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	request = &pb.MultiplexRequest{Cancels: m.cancels}
	m.cancels = nil
	for size := 0; len(m.unsent) > 0; m.unsent = m.unsent[1:] {
		if size >= sharedBytes || len(request.Calls) == callsPerMessage {
			m.wake()
			break
		}
		if shared := m.pending[m.unsent[0]]; shared != nil {
			if !shared.deadline.IsZero() { // To the server, 0 would mean never.
				shared.call.TimeoutSeconds = max(time.Until(shared.deadline), time.Nanosecond).Seconds()
			}
			request.Calls = append(request.Calls, shared.call)
			size += len(shared.call.Request) + len(shared.call.Token)
		}
	}
	return request, m.isClosing && len(m.pending) == 0
}
