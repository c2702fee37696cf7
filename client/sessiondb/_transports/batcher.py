"""Sends concurrent calls together, since a gRPC call costs far more than a request inside one.

A call never waits for company. It waits only while two calls are in flight, and then leaves with
all the others that waited, in a `Batch` that applies each on its own.
"""

import threading
from collections import deque
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import NamedTuple, Protocol, cast

from google.protobuf.message import Message

from sessiondb_engine import errors, limits
from sessiondb_engine.methods import BY_REQUEST_TYPE, Method
from sessiondb_proto.v1.store_pb2 import BatchRequest, BatchResponse, BatchResult

from .attempts import Attempts

# With two, the server has the next batch to hand when it has committed one.
_CALLS_IN_FLIGHT = 2
_MAX_SHARED_REQUEST_BYTES = 64 * limits.KIB
_MAX_BATCH_REQUESTS = 128
_BATCH = BY_REQUEST_TYPE[BatchRequest]


class PendingCall(NamedTuple):
    attempts: Attempts
    outcome: Future[Message]

    def settle(self, result: Message | BaseException) -> None:
        with suppress(InvalidStateError):  # The caller may have cancelled.
            if isinstance(result, Message):
                self.outcome.set_result(result)
            else:
                self.outcome.set_exception(result)


class Sender(Protocol):
    def send_once(self, method: Method, request: Message, seconds: float | None) -> Message | None:
        """Makes one blocking try, with a deadline. None stands for any failure of the call."""

    def send_alone(self, call: PendingCall) -> None:
        """Settles a call, retries included. It blocks for the first try."""

    def send_in_background(self, call: PendingCall) -> None:
        """Likewise, but it does not block."""


def may_share(method: Method, request: Message) -> bool:
    is_quick = not (method.lengthy or method.wait_seconds(request))
    return is_quick and method is not _BATCH and request.ByteSize() <= _MAX_SHARED_REQUEST_BYTES


class Batcher:
    def __init__(self, sender: Sender) -> None:
        """The threads hold on to `sender`. Pass a weak proxy, so that it can still be dropped."""
        self._sender = sender
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)
        self._waiting: deque[PendingCall] = deque()
        self._in_flight = 0
        self._threads: list[threading.Thread] = []
        self._closed = False

    def try_acquire(self) -> bool:
        """Whether the caller may carry its own call, which spares it a thread. Then `release`."""
        with self._lock:
            is_free = self._in_flight < _CALLS_IN_FLIGHT and not self._waiting
            self._in_flight += is_free
            return is_free

    def release(self) -> None:
        with self._lock:
            self._in_flight -= 1
            if self._waiting:
                self._changed.notify()

    def enqueue(self, call: PendingCall) -> None:
        with self._lock:
            if not self._closed:
                self._waiting.append(call)
                if not self._threads:
                    self._start_threads()
                if len(self._waiting) == 1:
                    self._changed.notify()
                return
        self._sender.send_in_background(call)

    def close(self) -> None:
        """What is still waiting goes on its way, to be told that the client has closed."""
        with self._lock:
            self._closed = True
            left, self._waiting = self._waiting, deque()
            self._changed.notify_all()
        for call in left:
            if not call.outcome.cancelled():
                self._sender.send_in_background(call)

    def _start_threads(self) -> None:
        for _ in range(_CALLS_IN_FLIGHT):
            thread = threading.Thread(target=self._run, name="sessiondb-batcher", daemon=True)
            thread.start()
            self._threads.append(thread)

    def _run(self) -> None:
        while self._send_next():
            pass

    def _send_next(self) -> bool:
        """Returns False once closed. Nothing of a call is kept while the next is awaited."""
        if (taken := self._take()) is None:
            return False
        calls = [call for call in taken if not call.outcome.cancelled()]
        try:
            if len(calls) > 1:
                self._send_together(calls)
            elif calls:
                self._sender.send_alone(calls[0])
        except Exception as exception:  # Or their callers would wait for ever.
            for call in calls:
                call.settle(exception)
        finally:
            self.release()
        return True

    def _take(self) -> list[PendingCall] | None:
        with self._lock:
            while not (self._waiting and self._in_flight < _CALLS_IN_FLIGHT):
                if self._closed:
                    return None
                self._changed.wait()
            self._in_flight += 1
            count = min(len(self._waiting), _MAX_BATCH_REQUESTS)
            taken = [self._waiting.popleft() for _ in range(count)]
            if self._waiting:
                self._changed.notify()
            return taken

    def _send_together(self, calls: list[PendingCall]) -> None:
        batch = BatchRequest(independent=True)
        for call in calls:
            batch.requests.add().Pack(call.attempts.request)
        # The oldest has the least time left.
        response = self._sender.send_once(_BATCH, batch, calls[0].attempts.seconds_left())
        if response is None:
            # A write has a request id, so it can find out for itself what became of it.
            for call in calls:
                self._sender.send_in_background(call)
            return
        for call, result in zip(calls, cast(BatchResponse, response).results, strict=True):
            call.settle(_outcome_of(call.attempts.method, result))


def _outcome_of(method: Method, result: BatchResult) -> Message | errors.Error:
    if result.HasField("error"):
        return errors.from_detail(result.error)
    return method.response_type.FromString(result.response.value)
