"""The tries that make up one gRPC call: its deadline, its request id and its error."""

import math
import random
import time
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from sessiondb_engine import errors
from sessiondb_engine.core.ids import uuid7
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.methods import ERROR_METADATA, Method
from sessiondb_proto.v1.errors_pb2 import ErrorDetail

_FIRST_PAUSE_SECONDS = 0.02
_LONGEST_PAUSE_SECONDS = 0.5
# What a dying server or a broken connection looks like when no sessiondb error comes with it.
_CONNECTION_LOST = {
    grpc.StatusCode.CANCELLED,
    grpc.StatusCode.INTERNAL,
    grpc.StatusCode.UNAVAILABLE,
    grpc.StatusCode.UNKNOWN,
}


class Attempts:
    def __init__(
        self,
        method: Method,
        request: Any,
        target: str,
        timeout_seconds: float,
        patience_seconds: float,
    ) -> None:
        """`patience_seconds` is how long to go on trying a server that cannot be reached."""
        self.method = method
        self.request = request
        if method.writes and not self.request.request_id:
            self.request = clone(request)
            self.request.request_id = uuid7(time.time_ns())
        self._target = target
        self._timeout_seconds = timeout_seconds
        self._patience_seconds = patience_seconds
        self._wait_ends = time.monotonic() + method.wait_seconds(request)
        self._give_up_at: float | None = None
        self._pause_seconds = _FIRST_PAUSE_SECONDS

    def seconds_left(self) -> float | None:
        if self.method.lengthy:
            return None
        return max(0.0, self._wait_ends + self._timeout_seconds - time.monotonic())

    def pause_after(self, failure: Any) -> float:
        """The seconds to wait before the next try. Raises the call's error if there is none."""
        error = _sent_by_server(failure)
        if error is not None and not isinstance(error, errors.Unavailable):
            raise error from None
        if error is None and failure.code() not in _CONNECTION_LOST:
            raise self._translate(failure) from None

        now = time.monotonic()
        if self._give_up_at is None:
            left = self.seconds_left()
            self._give_up_at = now + min(self._patience_seconds, math.inf if left is None else left)
        pause = self._pause_seconds * random.uniform(0.5, 1.0)
        # The last try needs time to fail in the same way, and not by its deadline.
        if now + pause + _FIRST_PAUSE_SECONDS >= self._give_up_at:
            raise error or self._in_doubt(
                errors.Unavailable,
                "SERVER_UNREACHABLE",
                f"Cannot reach a server at {self._target}. {advice_on(failure, self._target)}",
            ) from None
        self._pause_seconds = min(2 * self._pause_seconds, _LONGEST_PAUSE_SECONDS)
        if self.method.wait_seconds(self.request):
            self.request = clone(self.request)
            self.request.wait_seconds = max(0.0, self._wait_ends - now - pause)
        return pause

    def _translate(self, failure: Any) -> errors.Error:
        code = failure.code()
        if code is grpc.StatusCode.DEADLINE_EXCEEDED:
            return self._in_doubt(
                errors.DeadlineExceeded,
                "DEADLINE_EXCEEDED",
                f"{self._target} did not answer {self.method.name} in {self._timeout_seconds:g} s.",
            )
        if code is grpc.StatusCode.UNIMPLEMENTED:
            return errors.FailedPrecondition(
                "UNKNOWN_METHOD",
                f"The server at {self._target} has no {self.method.name}. Check that it is "
                "sessiondb, and no older than this client.",
            )
        said = errors.quote(failure.details() or "")
        return errors.for_code(code.value[0])(code.name, f"{self._target} answered {said}.")

    def _in_doubt(self, error_type: type[errors.Error], reason: str, message: str) -> errors.Error:
        if not self.method.writes:
            return error_type(reason, message)
        request_id = self.request.request_id
        return error_type(
            reason,
            f"{message} If the write arrived it may have been applied; repeat it with "
            f"request_id={errors.quote(request_id)} to apply it at most once.",
            request_id=request_id,
        )


def is_servers_fault(failure: Any) -> bool:
    """Whether another server might have done better."""
    if (error := _sent_by_server(failure)) is not None:
        return isinstance(error, errors.Unavailable)
    return failure.code() in _CONNECTION_LOST or failure.code() is grpc.StatusCode.DEADLINE_EXCEEDED


def advice_on(failure: Any, target: str) -> str:
    """What to do about a failed connection. gRPC gives the cause only as text."""
    said = (failure.details() or "").lower()
    if "certificate_verify_failed" in said:
        return "Its certificate has expired or is not trusted. Give its authority as ca (--ca)."
    if "hostname verification" in said or "peer name" in said:
        return "Its certificate is for another host. Connect by a name that the certificate has."
    if target.startswith("unix:") or "connection refused" in said:
        return "Check that `sessiondb serve` is running there."
    if target.startswith("grpcs:"):
        return (
            "Check that `sessiondb serve` is running there with TLS, and whether it wants a "
            "client certificate (client_cert, --client-cert) that it trusts."
        )
    return "Check that `sessiondb serve` is running there. If it has TLS, use grpcs://."


def _sent_by_server(failure: Any) -> errors.Error | None:
    for key, value in failure.trailing_metadata() or ():
        if key == ERROR_METADATA:
            try:
                return errors.from_detail(ErrorDetail.FromString(value))
            except DecodeError:
                break
    return None
