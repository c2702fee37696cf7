package sessiondb

import (
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

const (
	maxRequestBytes = 64 << 20
	// Above the server's own limit, so that the caller gets its error and not gRPC's.
	maxAnswerBytes = maxRequestBytes + 1<<20
)

// lenientCodec keeps the error of an answer that cannot be decoded, which gRPC would report as it
// does a broken connection. For the same reason, a request has passed encode before it comes here.
type lenientCodec struct{ failure *Error }

func (*lenientCodec) Name() string { return "proto" }
func (*lenientCodec) Marshal(request any) ([]byte, error) {
	return proto.Marshal(request.(proto.Message))
}
func (c *lenientCodec) Unmarshal(body []byte, into any) error {
	c.failure = decodeInto(into.(proto.Message), body)
	return nil
}

func encode(request proto.Message) ([]byte, error) {
	body, err := proto.Marshal(request)
	if err != nil {
		return nil, newError(codes.InvalidArgument, "INVALID_FIELD",
			"The request cannot be encoded (%v). Pass text through strings.ToValidUTF8.", err)
	}
	if len(body) > maxRequestBytes {
		err := newError(codes.ResourceExhausted, "TOO_LARGE",
			"The request has %d bytes, and the limit is %d. Send it in parts.", len(body), maxRequestBytes)
		err.Facts["amount"], err.Facts["limit"] = int64(len(body)), int64(maxRequestBytes)
		return nil, err
	}
	return body, nil
}

func decode[M proto.Message](body []byte) (M, error) {
	var none M
	message := none.ProtoReflect().New().Interface()
	if err := decodeInto(message, body); err != nil {
		return none, err
	}
	return message.(M), nil
}

func decodeInto(message proto.Message, body []byte) *Error {
	if proto.Unmarshal(body, message) != nil {
		return newError(codes.Internal, "MALFORMED_RESPONSE",
			"The answer is not a %s. Check that the server is sessiondb.", proto.MessageName(message))
	}
	return nil
}

// with returns a shallow copy of a request in which one field has another value.
func with(request proto.Message, field protoreflect.Name, value any) proto.Message {
	changed := request.ProtoReflect().New()
	request.ProtoReflect().Range(func(each protoreflect.FieldDescriptor, held protoreflect.Value) bool {
		changed.Set(each, held)
		return true
	})
	changed.SetUnknown(request.ProtoReflect().GetUnknown())
	changed.Set(changed.Descriptor().Fields().ByName(field), protoreflect.ValueOf(value))
	return changed.Interface()
}

// fenced returns a shallow copy of a write that also names these leases.
func fenced(request proto.Message, leaseIDs []string) proto.Message {
	message := request.ProtoReflect()
	fence := message.NewField(message.Descriptor().Fields().ByName("fence")).List()
	for _, id := range slices.Concat(request.(interface{ GetFence() []string }).GetFence(), leaseIDs) {
		fence.Append(protoreflect.ValueOfString(id))
	}
	return with(request, "fence", fence)
}
