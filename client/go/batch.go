package sessiondb

import (
	"cmp"
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"sessiondb.invalid/sessiondb/pb"
)

// Batch collects requests to run in order in one transaction. It is for one goroutine.
type Batch struct {
	// Independent applies each request on its own: one that fails gets its error from
	// [Deferred.Get], and the rest still commit.
	Independent bool
	// RequestID is filled in by Commit if it is empty.
	RequestID string

	client   *Client
	requests []*anypb.Any
	results  []*pb.BatchResult
	invalid  error // Why a request could not be added.
}

// Batch returns an empty batch. Nothing is sent until [Batch.Commit].
func (c *Client) Batch() *Batch { return &Batch{client: c} }

// Commit applies all of the requests or none. If one fails, the error has the fact batch_index.
// After an error that leaves the outcome in doubt, call it again: the batch is applied once.
func (b *Batch) Commit(ctx context.Context) error {
	if b.invalid != nil || len(b.requests) == 0 {
		return b.invalid
	}
	if b.RequestID == "" {
		b.RequestID = newRequestID()
	}
	request := &pb.BatchRequest{Requests: b.requests, Independent: b.Independent, RequestId: b.RequestID}
	response, err := call[*pb.BatchResponse](ctx, b.client, rpcBatch, request)
	if err == nil {
		b.results = response.Results
	}
	return err
}

// Deferred is the response to one request of a [Batch].
type Deferred[Response proto.Message] struct {
	batch *Batch
	index int
}

// Get returns the response, once the batch has been committed.
func (d Deferred[Response]) Get() (Response, error) {
	var none Response
	if d.index >= len(d.batch.results) {
		return none, newError(codes.FailedPrecondition, "BATCH_NOT_COMMITTED",
			"This request has no response yet. Commit its batch first.")
	}
	result := d.batch.results[d.index]
	if detail := result.GetError(); detail != nil {
		return none, fromDetail(detail)
	}
	return decode[Response](result.GetResponse().GetValue())
}

func add[Response proto.Message](b *Batch, request proto.Message) Deferred[Response] {
	body, err := encode(request)
	b.invalid = cmp.Or(b.invalid, err)
	typeURL := "type.googleapis.com/" + string(proto.MessageName(request))
	b.requests = append(b.requests, &anypb.Any{TypeUrl: typeURL, Value: body})
	return Deferred[Response]{b, len(b.requests) - 1}
}
