package sessiondb

import (
	"errors"
	"fmt"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"sessiondb.invalid/sessiondb/pb"
)

// The kinds of [Error], for [errors.Is].
var (
	ErrInvalidArgument    = errors.New("the request is wrong, whatever the store holds")
	ErrDeadlineExceeded   = errors.New("no answer came in time")
	ErrNotFound           = errors.New("something that the request names does not exist")
	ErrAlreadyExists      = errors.New("the id or name is in use")
	ErrPermissionDenied   = errors.New("this caller may not make the request")
	ErrLimitExceeded      = errors.New("the request passes a limit, or the disk is full")
	ErrFailedPrecondition = errors.New("the store or the record does not allow the request now")
	ErrConflict           = errors.New("another writer came first")
	ErrOutOfRange         = errors.New("the feed no longer reaches back to the cursor")
	ErrInternal           = errors.New("a fault in sessiondb itself")
	ErrUnavailable        = errors.New("the server or the store cannot be reached at present")
	ErrDataLoss           = errors.New("the store's files are damaged")
	ErrUnauthenticated    = errors.New("the token is missing, unknown or revoked")
)

var kinds = map[codes.Code]error{
	codes.InvalidArgument:    ErrInvalidArgument,
	codes.DeadlineExceeded:   ErrDeadlineExceeded,
	codes.NotFound:           ErrNotFound,
	codes.AlreadyExists:      ErrAlreadyExists,
	codes.PermissionDenied:   ErrPermissionDenied,
	codes.ResourceExhausted:  ErrLimitExceeded,
	codes.FailedPrecondition: ErrFailedPrecondition,
	codes.Aborted:            ErrConflict,
	codes.OutOfRange:         ErrOutOfRange,
	codes.Internal:           ErrInternal,
	codes.Unavailable:        ErrUnavailable,
	codes.DataLoss:           ErrDataLoss,
	codes.Unauthenticated:    ErrUnauthenticated,
}

// Error says why a call failed.
type Error struct {
	Code codes.Code
	// Reason is a stable name for the cause, such as SESSION_NOT_FOUND.
	Reason string
	// Message says what happened and what to do next.
	Message string
	// Facts holds the values that the message mentions, each a string or an int64.
	Facts map[string]any

	cause error
}

func (e *Error) Error() string { return "sessiondb: " + e.Message }

// Is reports whether the error is of a kind, such as [ErrNotFound].
func (e *Error) Is(kind error) bool { return kind == kinds[e.Code] }

// Unwrap returns [context.Canceled] or [context.DeadlineExceeded] if the call was cut short, or
// the error of an interceptor or a token function that stopped it.
func (e *Error) Unwrap() error { return e.cause }

// GRPCStatus lets [status.Code] read the error.
func (e *Error) GRPCStatus() *status.Status { return status.New(e.Code, e.Message) }

func newError(code codes.Code, reason, format string, values ...any) *Error {
	message := fmt.Sprintf(format, values...)
	return &Error{Code: code, Reason: reason, Message: message, Facts: map[string]any{}}
}

func causedBy(cause error, code codes.Code, reason, format string, values ...any) *Error {
	err := newError(code, reason, format, values...)
	err.cause = cause
	return err
}

func fromDetail(detail *pb.ErrorDetail) *Error {
	err := newError(codes.Code(detail.Code), detail.Reason, "%s", detail.Message)
	for name, fact := range detail.Facts {
		if number, ok := fact.GetValue().(*pb.ErrorFact_Number); ok {
			err.Facts[name] = number.Number
		} else {
			err.Facts[name] = fact.GetText()
		}
	}
	return err
}
