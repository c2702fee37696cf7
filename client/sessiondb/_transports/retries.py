"""What a failed gRPC call means: whether to try again, and otherwise which error to raise."""

import copy
import math
from contextlib import suppress
from typing import Any, NamedTuple

import grpc
from google.protobuf.message import DecodeError

from sessiondb_common.channels import advice_on
from sessiondb_engine import errors
from sessiondb_engine.methods import ERROR_METADATA
from sessiondb_proto.v1.errors_pb2 import ErrorDetail

from .attempts import Attempts

# A server that has never answered is likelier to be a wrong address than a restart.
_FIRST_CONTACT_SECONDS = 5.0
# What a dying server or a broken connection looks like when no sessiondb error comes with it.
_LOST_CODES = {
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.INTERNAL,
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.UNKNOWN,
}


class Failure(NamedTuple):
    """How a try failed: with an error that a sessiondb server sent, or else with gRPC's own."""

    sent: errors.Error | None
    code: grpc.StatusCode = grpc.StatusCode.UNKNOWN
    details: str = ""

    @property
    def is_servers_fault(self) -> bool:
        """Whether another server might have done better."""
        if self.sent is not None:
            return isinstance(self.sent, errors.Unavailable) and not self.may_be_the_streams
        return self.code in _LOST_CODES or self.code is grpc.StatusCode.DEADLINE_EXCEEDED

    @property
    def may_be_the_streams(self) -> bool:
        """Whether the call should be repeated alone. It may have broken its stream, as at a proxy's
        limit, or its answer may have found no room there."""
        return self.sent is None or self.sent.reason == "ANSWERS_UNREAD"


CONNECTION_LOST = Failure(None, grpc.StatusCode.UNAVAILABLE)
TOO_LATE = Failure(None, grpc.StatusCode.DEADLINE_EXCEEDED)


def pause_after(failure: Failure, attempts: Attempts, target: str, has_answered: bool) -> float:
    """The seconds to wait before the next try. Raises the call's error if there is none."""
    if (error := failure.sent) is not None:
        if isinstance(error, errors.Unavailable):
            return attempts.pause_or_raise(error)
        raise copy.copy(error) from None  # Or it would be in a cycle with this frame.
    if failure.code not in _LOST_CODES:
        raise _translate(failure, attempts, target) from None
    advice = advice_on(failure.details, target)
    error = errors.Unavailable("SERVER_UNREACHABLE", f"Cannot reach a server at {target}. {advice}")
    return attempts.pause_or_raise(error, math.inf if has_answered else _FIRST_CONTACT_SECONDS)


def _translate(failure: Failure, attempts: Attempts, target: str) -> errors.Error:
    code, name = failure.code, attempts.method.name
    if code is grpc.StatusCode.DEADLINE_EXCEEDED:
        late = f"{target} did not answer {name} in {attempts.timeout_seconds:g} s."
        return attempts.too_late(errors.DeadlineExceeded("DEADLINE_EXCEEDED", late))
    if code is grpc.StatusCode.UNIMPLEMENTED:
        return errors.FailedPrecondition(
            "UNKNOWN_METHOD",
            f"The server at {target} has no {name}. Check that it is sessiondb, and no older "
            "than this client.",
        )
    said = errors.quote(failure.details)
    return errors.for_code(code.value[0])(code.name, f"{target} answered {said}.")


def failure_of(rpc: Any) -> Failure:
    """Of a unary call."""
    for key, value in rpc.trailing_metadata() or ():
        if key == ERROR_METADATA:
            with suppress(DecodeError):
                return Failure(errors.from_detail(ErrorDetail.FromString(value)))
    return Failure(None, rpc.code(), rpc.details() or "")
