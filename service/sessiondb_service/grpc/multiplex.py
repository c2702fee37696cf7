"""Serves many calls on one stream. multiplex.proto gives the protocol."""

import asyncio
import math
from collections import deque
from typing import Any, NamedTuple

import grpc
from google.protobuf.message import DecodeError

from sessiondb_engine import errors, limits
from sessiondb_engine.core.executor import as_error
from sessiondb_engine.methods import METHODS, Method
from sessiondb_proto.v1 import multiplex_pb2 as pb
from sessiondb_proto.v1.errors_pb2 import ErrorDetail

from .calls import Call, Calls
from .handlers import namespace_and_authorization, send
from .statuses import abort

MAX_MULTIPLEX_REQUEST_BYTES = 4 * limits.MIB
MAX_UNREAD_BYTES = 64 * limits.MIB
# While more than this is unread, no call is started.
_UNREAD_BYTES_TO_PAUSE = 4 * limits.MIB
# What an answer takes in memory beside its encoding.
_ANSWER_OVERHEAD_BYTES = 512
_RESPONSE_BYTES = 1 * limits.MIB
# After starting so many calls, a stream lets them and the rest of the server run.
_CALLS_PER_TURN = 128
# Under the 60 seconds after which common proxies cut a quiet stream.
_LIFETIME_SECONDS = 50.0
_UNARY_BY_PATH = {method.path: method for method in METHODS if not method.streams}


class Multiplexer:
    """Used on the event loop alone."""

    SERVICE_NAME = pb.DESCRIPTOR.services_by_name["MultiplexService"].full_name

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        self._streams: set[_Stream] = set()
        self._is_stopping = False

    def for_grpc(self) -> Any:
        handler: Any = grpc.stream_stream_rpc_method_handler(self._serve)
        return grpc.method_handlers_generic_handler(self.SERVICE_NAME, {"Multiplex": handler})

    def stop(self) -> None:
        """Each stream ends once its calls are answered. An open one would last the whole drain."""
        self._is_stopping = True
        for stream in self._streams:
            stream.stop()

    async def _serve(self, _: object, context: Any) -> None:
        self._streams.add(stream := _Stream(self._calls, context))
        if self._is_stopping:
            stream.stop()
        try:
            await stream.run()
        finally:
            self._streams.remove(stream)
        if stream.fault is not None:
            await abort(context, stream.fault)


class _Running(NamedTuple):
    task: asyncio.Task[None]
    deadline: float


class _Stream:
    def __init__(self, calls: Calls, context: Any) -> None:
        self._calls = calls
        self._context = context
        self._namespace, self._authorization = namespace_and_authorization(context)
        self._loop = asyncio.get_running_loop()
        self._running: dict[int, _Running] = {}
        # One timer serves every deadline, as a timer for each would cost more than most calls.
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = math.inf
        self._answers: deque[tuple[pb.MultiplexAnswer, int]] = deque()
        self._unread_bytes = 0
        self._has_news, self._has_room = asyncio.Event(), asyncio.Event()
        self._is_closing = self._ends_when_idle = False
        # How the client broke the protocol, if it did.
        self.fault: ErrorDetail | None = None

    async def run(self) -> None:
        reading = asyncio.create_task(self._read())
        ageing = self._loop.call_later(_LIFETIME_SECONDS, self._ask_to_close)
        try:
            await self._write()
        finally:
            reading.cancel()
            ageing.cancel()
            if self._alarm is not None:
                self._alarm.cancel()
            self._cancel_all()
            self._answers.clear()

    def stop(self) -> None:
        self._ends_when_idle = True
        self._ask_to_close()

    def _ask_to_close(self) -> None:
        self._is_closing = True
        self._has_news.set()

    async def _read(self) -> None:
        try:
            while await self._read_one():
                pass
        except Exception as exception:
            self.fault = errors.to_detail(as_error(exception))
            self._cancel_all()
        self._ends_when_idle = True
        self._has_news.set()

    async def _read_one(self) -> bool:
        """Returns False at the end. Nothing of a request is kept while the next is awaited."""
        try:
            body = await self._context.read()
        except (grpc.aio.BaseError, asyncio.InvalidStateError):  # The client has gone.
            return False
        if body is grpc.aio.EOF:
            return False
        request = _parse(body)
        for count, call in enumerate(request.calls, 1):
            while self._unread_bytes > _UNREAD_BYTES_TO_PAUSE:
                self._has_room.clear()
                await self._has_room.wait()
            self._start(call)
            if not count % _CALLS_PER_TURN:
                await asyncio.sleep(0)
        for number in request.cancels:
            self._cancel(number)
        return True

    def _start(self, call: pb.MultiplexCall) -> None:
        number, seconds = call.number, call.timeout_seconds
        if number in self._running:
            raise errors.InvalidArgument(
                "CALL_NUMBER_IN_USE", f"Call {number} is still running. Give each its own number."
            )
        if (method := _UNARY_BY_PATH.get(call.method)) is None:
            self._fail(number, _unknown_method(call.method))
        elif not seconds >= 0:
            problem = f"timeout_seconds is {seconds}. Give 0 or more."
            self._fail(
                number, errors.InvalidArgument("INVALID_FIELD", problem, field="timeout_seconds")
            )
        else:
            authorization = f"Bearer {call.token}" if call.token else self._authorization
            namespace = call.namespace or self._namespace
            running = self._run(number, method, call.request, namespace, authorization)
            deadline = self._loop.time() + seconds if seconds else math.inf
            self._running[number] = _Running(self._loop.create_task(running), deadline)
            self._set_alarm(deadline)

    async def _run(
        self, number: int, method: Method, body: bytes, namespace: str, authorization: str | None
    ) -> None:
        call = Call(method, len(body), self._context.peer)
        try:
            grant, request = await self._calls.begin(call, body, namespace, authorization)
            result = await self._calls.run(call, grant, request)
            if self._unread_bytes > MAX_UNREAD_BYTES:
                raise _too_much_unread()
            response, call.code = result.SerializeToString(), "OK"
            self._answer(pb.MultiplexAnswer(number=number, response=response), len(response))
        except Exception as exception:
            detail = call.fail(exception)
            self._answer(pb.MultiplexAnswer(number=number, error=detail), detail.ByteSize())
        finally:
            self._calls.end(call)
        del self._running[number]

    def _cancel(self, number: int) -> None:
        if running := self._running.pop(number, None):
            running.task.cancel()
            self._has_news.set()

    def _cancel_all(self) -> None:
        for number in list(self._running):
            self._cancel(number)

    def _set_alarm(self, deadline: float) -> None:
        if deadline < self._alarm_at:
            if self._alarm is not None:
                self._alarm.cancel()
            self._alarm, self._alarm_at = self._loop.call_at(deadline, self._expire), deadline

    def _expire(self) -> None:
        self._alarm_at, now = math.inf, self._loop.time()
        for number in [number for number, each in self._running.items() if each.deadline <= now]:
            self._cancel(number)
            self._fail(number, _too_late())
        self._set_alarm(min((each.deadline for each in self._running.values()), default=math.inf))

    def _fail(self, number: int, error: errors.Error) -> None:
        detail = errors.to_detail(error)
        self._answer(pb.MultiplexAnswer(number=number, error=detail), detail.ByteSize())

    def _answer(self, answer: pb.MultiplexAnswer, size_bytes: int) -> None:
        size_bytes += _ANSWER_OVERHEAD_BYTES
        self._answers.append((answer, size_bytes))
        self._unread_bytes += size_bytes
        self._has_news.set()

    async def _write(self) -> None:
        """The first response, which has no answers, tells the client that the stream is open."""
        said_closing = None
        while True:
            if self._answers or said_closing != self._is_closing:
                said_closing = self._is_closing
                if not await self._write_one():
                    return
            elif self._ends_when_idle and not self._running:
                return
            else:
                self._has_news.clear()
                await self._has_news.wait()

    async def _write_one(self) -> bool:
        """Sends the answers that are ready. Returns whether the client is still there."""
        response, total = pb.MultiplexResponse(closing=self._is_closing), 0
        while self._answers and not (total and total + self._answers[0][1] > _RESPONSE_BYTES):
            answer, size_bytes = self._answers.popleft()
            response.answers.append(answer)
            total += size_bytes
        is_there = await send(self._context, response)
        self._unread_bytes -= total
        self._has_room.set()
        return is_there


def _parse(body: bytes) -> pb.MultiplexRequest:
    advice = "Send fewer calls at a time, and a large one as a unary call."
    limits.require_within(len(body), MAX_MULTIPLEX_REQUEST_BYTES, "The request", "bytes", advice)
    try:
        return pb.MultiplexRequest.FromString(body)
    except DecodeError:
        raise errors.InvalidArgument(
            "MALFORMED_REQUEST",
            "The bytes are not a MultiplexRequest. Check how they were encoded.",
        ) from None


def _unknown_method(path: str) -> errors.Error:
    return errors.FailedPrecondition(
        "UNKNOWN_METHOD",
        f"The server has no unary RPC {errors.quote(path)}. Check the path, and that the server "
        "is no older than this client.",
    )


def _too_late() -> errors.Error:
    return errors.DeadlineExceeded(
        "DEADLINE_EXCEEDED", "The call's time ran out. A write may still be applied."
    )


def _too_much_unread() -> errors.Error:
    return errors.Unavailable(
        "ANSWERS_UNREAD",
        "The call ran, but its answer was dropped, as the client has left too many unread on this "
        "stream. Read them, then repeat the call, and a write with the same request_id.",
        limit=MAX_UNREAD_BYTES,
    )
