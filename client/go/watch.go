package sessiondb

import (
	"context"
	"iter"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"sessiondb.invalid/sessiondb/pb"
)

// A wait is cut into calls of this length, so that a dead connection is noticed.
const pollSeconds = 30.0

type streamed interface {
	proto.Message
	GetCursor() string
}

// Stream follows a streaming RPC, through restarts and from one server to the next. It asks for
// one page at a time, so a slow reader costs nothing and there is nothing to close.
// It is for one goroutine.
type Stream[Page streamed] struct {
	read     func(cursor string) (Page, error)
	first    Page
	hasFirst bool
	cursor   string
}

// Cursor is where to resume to get exactly the pages that have not been yielded.
func (s *Stream[Page]) Cursor() string { return s.cursor }

// All yields pages until the context ends or a call fails, and then yields that error.
// Ranging again goes on where the last iteration stopped.
func (s *Stream[Page]) All() iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		for {
			page, err := s.next()
			if err != nil {
				yield(page, err)
				return
			}
			if hasNews(page) && !yield(page, nil) {
				return
			}
		}
	}
}

func (s *Stream[Page]) next() (page Page, err error) {
	if s.hasFirst {
		page, s.first, s.hasFirst = s.first, page, false
	} else if page, err = s.read(s.cursor); err != nil {
		return page, err
	}
	s.cursor = page.GetCursor()
	return page, nil
}

func hasNews(page proto.Message) (found bool) {
	page.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, _ protoreflect.Value) bool {
		found = field.Name() != "cursor"
		return !found
	})
	return found
}

// follow repeats the waiting read behind a stream, whose request has the stream's fields under
// the same numbers.
func follow[Page streamed](ctx context.Context, c *Client, rpc rpc, watch, read proto.Message) (*Stream[Page], error) {
	body, err := encode(watch)
	if err == nil {
		err = proto.Unmarshal(body, read)
	}
	if err != nil {
		return nil, err
	}
	first, err := call[Page](ctx, c, rpc, read)
	if err != nil {
		return nil, err
	}
	waiting := with(read, "wait_seconds", pollSeconds)
	next := func(cursor string) (Page, error) {
		return call[Page](ctx, c, rpc, with(waiting, "cursor", cursor))
	}
	start := read.(streamed).GetCursor()
	return &Stream[Page]{read: next, first: first, hasFirst: true, cursor: start}, nil
}

// Watch follows the feed event by event, in the way of a [Stream].
type Watch struct {
	pages  *Stream[*pb.EventPage]
	events []*pb.Event
	cursor string
}

// Watch follows the feed in commit order, with no gap or repeat, for as long as ctx lasts.
// The starting point is fixed when it returns, so no later write is missed.
// It fails with OUT_OF_RANGE if events after the cursor have been trimmed.
func (c *Client) Watch(ctx context.Context, request *pb.WatchRequest) (*Watch, error) {
	pages, err := follow[*pb.EventPage](ctx, c, rpcReadEvents, request, &pb.ReadEventsRequest{})
	if err != nil {
		return nil, err
	}
	watch := &Watch{pages: pages}
	return watch, watch.takePage()
}

// Cursor is where to resume to get exactly the events that have not been yielded.
func (w *Watch) Cursor() string {
	if len(w.events) == 0 {
		return w.pages.cursor
	}
	return w.cursor
}

// All yields events until the context ends or a call fails, and then yields that error.
// Ranging again goes on where the last iteration stopped.
func (w *Watch) All() iter.Seq2[*pb.Event, error] {
	return func(yield func(*pb.Event, error) bool) {
		for {
			for len(w.events) == 0 {
				if err := w.takePage(); err != nil {
					yield(nil, err)
					return
				}
			}
			event := w.events[0]
			w.events, w.cursor = w.events[1:], event.Cursor
			if !yield(event, nil) {
				return
			}
		}
	}
}

func (w *Watch) takePage() error {
	page, err := w.pages.next()
	if err == nil {
		w.events, w.cursor = page.Events, page.StartCursor
	}
	return err
}
