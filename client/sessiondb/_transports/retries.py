"""What a failed gRPC call means: whether to try again, and otherwise which error to raise."""

import copy
import math
from typing import Any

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
_CONNECTION_LOST = {
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.INTERNAL,
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.UNKNOWN,
}


def pause_after(failure: Any, attempts: Attempts, target: str, has_answered: bool) -> float:
    """The seconds to wait before the next try. Raises the call's error if there is none."""
    if (error := sent_by_server(failure)) is not None:
        if isinstance(error, errors.Unavailable):
            return attempts.pause_or_raise(error)
        raise copy.copy(error) from None  # Or it would be in a cycle with this frame.
    if failure.code() not in _CONNECTION_LOST:
        raise _translate(failure, attempts, target) from None
    advice = advice_on(failure, target)
    error = errors.Unavailable("SERVER_UNREACHABLE", f"Cannot reach a server at {target}. {advice}")
    return attempts.pause_or_raise(error, math.inf if has_answered else _FIRST_CONTACT_SECONDS)


def _translate(failure: Any, attempts: Attempts, target: str) -> errors.Error:
    code, name = failure.code(), attempts.method.name
    if code is grpc.StatusCode.DEADLINE_EXCEEDED:
        late = f"{target} did not answer {name} in {attempts.timeout_seconds:g} s."
        return attempts.in_doubt(errors.DeadlineExceeded("DEADLINE_EXCEEDED", late))
    if code is grpc.StatusCode.UNIMPLEMENTED:
        return errors.FailedPrecondition(
            "UNKNOWN_METHOD",
            f"The server at {target} has no {name}. Check that it is sessiondb, and no older "
            "than this client.",
        )
    said = errors.quote(failure.details() or "")
    return errors.for_code(code.value[0])(code.name, f"{target} answered {said}.")


def is_servers_fault(failure: Any) -> bool:
    """Whether another server might have done better."""
    if (error := sent_by_server(failure)) is not None:
        return isinstance(error, errors.Unavailable)
    return failure.code() in _CONNECTION_LOST or failure.code() is grpc.StatusCode.DEADLINE_EXCEEDED


def sent_by_server(failure: Any) -> errors.Error | None:
    for key, value in failure.trailing_metadata() or ():
        if key == ERROR_METADATA:
            try:
                return errors.from_detail(ErrorDetail.FromString(value))
            except DecodeError:
                break
    return None
