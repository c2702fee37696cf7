"""Sends many calls on one stream. multiplex.proto gives the protocol."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple

import grpc
from google.protobuf.message import DecodeError

from sessiondb_engine import errors, limits
from sessiondb_proto.v1.multiplex_pb2 import MultiplexAnswer, MultiplexRequest, MultiplexResponse

from .retries import CONNECTION_LOST, TOO_LATE, Failure

PATH = "/sessiondb.v1.MultiplexService/Multiplex"
# A larger request would delay those behind it. Requests are also gathered up to this size.
SHARED_BYTES = 1 * limits.MIB
_CALLS_PER_MESSAGE = 1_000
# Enough to fill a commit, and few enough that one client's burst does not overload a server.
_WRITES_AT_ONCE = 256


class Try(NamedTuple):
    """One try of a call. `end` is called at most once, with the encoded response or a failure."""

    path: str
    request: bytes
    # By `time.monotonic`, or infinite.
    deadline: float
    end: Callable[[bytes | Failure | BaseException], None]
    # These queue for the store's writer anyway, so they may as well queue here.
    is_quick_write: bool


class Stream:
    """Opens in the background, and takes calls once the server has spoken."""

    def __init__(self, channel: grpc.Channel, metadata: tuple[tuple[str, str], ...]) -> None:
        """The metadata gives every call its namespace and its token."""
        self._lock = threading.RLock()  # A signal handler may close the client.
        self._pending: dict[int, Try] = {}
        self._last_number = 0
        # The number of a call to send, its negative to cancel it, or 0 for the end.
        self._unsent: SimpleQueue[int] = SimpleQueue()
        # The quick writes that have been let through, and those that wait for one of them to end.
        self._writes: set[int] = set()
        self._held_writes: deque[int] = deque()
        # One timer serves every deadline, as a timer for each would cost more than most calls.
        self._alarm: threading.Timer | None = None
        self._alarm_at = math.inf
        self.has_opened = self.is_closing = self.has_ended = self.is_sending = False
        self._rpc: Any = None
        self._receiver = threading.Thread(
            target=self._run, args=(channel, metadata), name="sessiondb-receiver", daemon=True
        )
        self._receiver.start()

    def start(self, call: Try) -> Callable[[], object] | None:
        """Returns a function that cancels the call, or None if the stream does not take it."""
        with self._lock:
            if self.is_closing or not self.has_opened:
                return None
            self._last_number = number = self._last_number + 1
            self._pending[number] = call
            if call.deadline < self._alarm_at:
                self._set_alarm(call.deadline)
            if not call.is_quick_write:
                self._unsent.put(number)
            elif len(self._writes) < _WRITES_AT_ONCE:
                self._send_write(number)
            else:
                self._held_writes.append(number)
        return partial(self._cancel, number)

    def close(self) -> None:
        """The calls under way end as if the connection had been lost."""
        with self._lock:
            self.is_closing = self.has_ended = True
            left, self._pending = self._pending, {}
            rpc, self._rpc = self._rpc, None
            self._set_alarm(math.inf)
        self._unsent.put(0)
        if rpc is not None:
            rpc.cancel()
        for call in left.values():
            call.end(CONNECTION_LOST)

    def join(self, seconds: float) -> None:
        """After `close`. A fork must find no thread inside gRPC."""
        if self._receiver is not threading.current_thread():
            self._receiver.join(seconds)

    def _cancel(self, number: int) -> Try | None:
        with self._lock:
            if call := self._pending.pop(number, None):
                self._unsent.put(-number)
                self._writes.discard(number)
                self._go_on()
        return call

    def _send_write(self, number: int) -> None:
        self._writes.add(number)
        self._unsent.put(number)

    def _go_on(self) -> None:
        """After calls have ended."""
        while self._held_writes and len(self._writes) < _WRITES_AT_ONCE:
            if (number := self._held_writes.popleft()) in self._pending:
                self._send_write(number)
        if self.is_closing and not self._pending:
            self._unsent.put(0)

    def _requests(self) -> Iterator[bytes]:
        """A call never waits for company, but all that are ready leave together."""
        number = None
        while number != 0:
            request, size_bytes = MultiplexRequest(), 0
            for _ in range(_CALLS_PER_MESSAGE):
                if not (number := self._unsent.get()):
                    break
                size_bytes += self._add(request, number)
                if size_bytes >= SHARED_BYTES or self._unsent.empty():
                    break
            if request.calls or request.cancels:
                self.is_sending = True
                yield request.SerializeToString()
                self.is_sending = False

    def _add(self, request: MultiplexRequest, number: int) -> int:
        if number < 0:
            request.cancels.append(-number)
        elif (call := self._pending.get(number)) and (left := call.deadline - time.monotonic()) > 0:
            request.calls.add(
                number=number,
                method=call.path,
                request=call.request,
                timeout_seconds=0 if left == math.inf else left,
            )
            return len(call.request)
        return 0

    def _run(self, channel: Any, metadata: tuple[tuple[str, str], ...]) -> None:
        """The RPC starts on this thread, where no signal can interrupt that."""
        try:
            with suppress(ValueError):  # The channel has closed.
                self._receive(channel.stream_stream(PATH)(self._requests(), None, metadata))
        finally:
            self.close()

    def _receive(self, rpc: Any) -> None:
        self._rpc = rpc
        # Whatever ended the stream, the unary calls that follow will meet it and name it.
        with suppress(grpc.RpcError, DecodeError):
            for body in rpc:
                self._take_in(MultiplexResponse.FromString(body))
                del body  # The next may be long in coming.
        # A failed RPC is its own exception. Left in a cycle, it might be collected in a forked
        # child, and wait there for a lock that a thread of the parent held.
        rpc.__traceback__ = None

    def _take_in(self, response: MultiplexResponse) -> None:
        with self._lock:
            self.has_opened = True
            self.is_closing |= response.closing
            answered = []
            for answer in response.answers:
                self._writes.discard(number := answer.number)
                answered.append((self._pending.pop(number, None), answer))
            self._go_on()
        for call, answer in answered:
            if call is not None:
                call.end(_outcome_of(answer))

    def _set_alarm(self, deadline: float) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, math.inf
        if deadline < math.inf:
            self._alarm = threading.Timer(deadline - time.monotonic(), self._expire)
            self._alarm.name, self._alarm.daemon = "sessiondb-deadlines", True
            self._alarm.start()
            self._alarm_at = deadline

    def _expire(self) -> None:
        now = time.monotonic()
        with self._lock:
            late = [number for number, call in self._pending.items() if call.deadline <= now]
            later = (call.deadline for call in self._pending.values() if call.deadline > now)
            self._set_alarm(min(later, default=math.inf))
        for number in late:
            if call := self._cancel(number):
                call.end(TOO_LATE)


def _outcome_of(answer: MultiplexAnswer) -> bytes | Failure:
    if not answer.HasField("error"):
        return answer.response
    if answer.error.reason == "DEADLINE_EXCEEDED":  # The server's timer beat ours.
        return TOO_LATE
    return Failure(errors.from_detail(answer.error))
