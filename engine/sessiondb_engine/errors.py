"""The errors that callers catch. They are the same on every transport."""

from typing import Any, ClassVar

from sessiondb_proto.v1.errors_pb2 import ErrorDetail

# gRPC drops trailers of more than a few kilobytes, and the error with them.
_MAX_WIRE_TEXT_BYTES = 1024
_MAX_QUOTED_CHARACTERS = 80


class Error(Exception):
    """The base of every sessiondb error.

    `reason` is a stable name for the cause. The values in `facts` are attributes too.
    """

    code: ClassVar[int] = 2  # The number of the gRPC status code.

    def __init__(self, reason: str, message: str, /, **facts: str | int) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message
        self.facts = facts

    def __str__(self) -> str:
        return self.message

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["facts"][name]
        except KeyError:
            raise AttributeError(f"{type(self).__name__} has no fact {name!r}") from None


class InvalidArgument(Error):
    """The request is wrong, whatever the store holds."""

    code = 3


class DeadlineExceeded(Error):
    """No answer came in time. The message says whether a write may have been applied."""

    code = 4


class NotFound(Error):
    """Something that the request names does not exist."""

    code = 5


class AlreadyExists(Error):
    """The id or name is in use."""

    code = 6


class PermissionDenied(Error):
    """The server does not allow this caller to make the request."""

    code = 7


class LimitExceeded(Error):
    """The request passes a stated limit, or the disk is full."""

    code = 8


class FailedPrecondition(Error):
    """The store or the record is not in a state that allows the request."""

    code = 9


class Conflict(Error):
    """Another writer came first. Read again, then retry."""

    code = 10


class OutOfRange(Error):
    """The feed no longer reaches back to the cursor."""

    code = 11


class Internal(Error):
    """A fault in sessiondb itself."""

    code = 13


class Unavailable(Error):
    """The server or the store cannot be reached at present."""

    code = 14


class DataLoss(Error):
    """The store's files are damaged."""

    code = 15


class Unauthenticated(Error):
    """The server wants a token, or does not know this one."""

    code = 16


_BY_CODE: dict[int, type[Error]] = {each.code: each for each in Error.__subclasses__()}
_BY_CODE[Error.code] = Error
for _error_type in _BY_CODE.values():
    _error_type.__module__ = "sessiondb"  # Tracebacks show the name that users import.


def quote(text: str) -> str:
    """An id or a name, made short and safe for a message."""
    cut = text[:_MAX_QUOTED_CHARACTERS]
    return repr(cut if cut == text else cut + "…")


def for_code(code: int) -> type[Error]:
    return _BY_CODE.get(code, Error)


def to_detail(error: Error) -> ErrorDetail:
    detail = ErrorDetail(code=error.code, reason=error.reason, message=_for_wire(error.message))
    for name, value in error.facts.items():
        if isinstance(value, int) and value.bit_length() < 64:
            detail.facts[name].number = value
        else:
            detail.facts[name].text = _for_wire(str(value))
    return detail


def from_detail(detail: ErrorDetail) -> Error:
    facts: dict[str, str | int] = {
        name: fact.number if fact.HasField("number") else fact.text
        for name, fact in detail.facts.items()
    }
    return for_code(detail.code)(detail.reason, detail.message, **facts)


def _for_wire(text: str) -> str:
    return text.encode(errors="replace")[:_MAX_WIRE_TEXT_BYTES].decode(errors="ignore")
