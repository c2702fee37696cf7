"""The gRPC transport. It uses a blocking channel, which any thread and any event loop can share."""

import os
import threading
import time
import weakref
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn

import grpc
from google.protobuf.message import Message

from sessiondb_common import loops
from sessiondb_engine.core.futures import result_of
from sessiondb_engine.errors import Error, FailedPrecondition
from sessiondb_engine.methods import METHODS, NAMESPACE_METADATA, TOKEN_METADATA, Method

from .attempts import Attempts
from .base import Transport, abandon, client_closed
from .batcher import Batcher, PendingCall, may_share
from .retries import is_servers_fault, pause_after, sent_by_server


@dataclass(frozen=True, eq=False)
class _Server:
    channel: grpc.Channel
    stubs: dict[Method, Any]


class GrpcTransport(Transport):
    def __init__(
        self,
        channels: Mapping[str, grpc.Channel],
        namespace: str,
        timeout_seconds: float,
        token: str | None = None,
        read_only: bool = False,
    ) -> None:
        """`channels` has a channel for each server's target."""
        super().__init__(namespace, timeout_seconds, read_only)
        self._servers = [_Server(channel, _stubs(channel)) for channel in channels.values()]
        # Every call goes here until one fails.
        self._server = self._servers[0]
        self._target = " or ".join(channels)
        self._metadata: tuple[tuple[str, str], ...] = ((NAMESPACE_METADATA, namespace),)
        if token is not None:
            self._metadata += ((TOKEN_METADATA, f"Bearer {token.strip()}"),)
        self._has_answered = False
        # Apart, since a read would wait for the write lock in a batch with a write.
        self._reads, self._writes = Batcher(weakref.proxy(self)), Batcher(weakref.proxy(self))
        self._release = partial(_close_all, self._reads, self._writes, *channels.values())
        self._unreleased = self._when_dropped(self._release)

    def call(self, request: Message) -> Message:
        attempts = self._begin(request)
        if not may_share(attempts.method, request):
            return self._call_here(attempts)
        batcher = self._batcher_for(attempts.method)
        if batcher.try_acquire():
            try:
                return self._call_here(attempts)
            finally:
                batcher.release()
        batcher.enqueue(call := PendingCall(attempts, Future()))
        try:
            return result_of(call.outcome)
        except BaseException:  # Such as Ctrl-C.
            abandon(call.outcome)
            raise

    async def call_async(self, request: Message) -> Message:
        future = self.submit(request)
        await loops.wait_for(future)
        return result_of(future)

    def submit(self, request: Message) -> Future[Message]:
        call = PendingCall(self._begin(request), Future())
        if may_share(call.attempts.method, request):
            self._batcher_for(call.attempts.method).enqueue(call)
        else:
            self.send_in_background(call)
        return call.outcome

    def add_hook(self, hook: object) -> NoReturn:
        raise FailedPrecondition(
            "HOOKS_NEED_THE_STORE",
            "A transactional hook runs in the process that holds the store. Give it to the server "
            "with `sessiondb serve --hooks MODULE`, or use a callback here.",
        )

    def close(self) -> None:
        self._closed = True
        if self._pid == os.getpid() and self._unreleased.detach():
            self._release()

    def _batcher_for(self, method: Method) -> Batcher:
        return self._writes if method.writes else self._reads

    def _begin(self, request: Message) -> Attempts:
        return Attempts(self._admit(request), request, self.timeout_seconds)

    def _call_here(self, attempts: Attempts) -> Message:
        while True:
            server = self._server
            try:
                return self._try_here(server, attempts)
            except grpc.RpcError as failure:
                time.sleep(self._pause_after(attempts, server, failure))

    def _try_here(self, server: _Server, attempts: Attempts) -> Message:
        stub = server.stubs[attempts.method]
        response: Message = self._send(stub, attempts)
        self._has_answered = True
        return response

    def send_once(self, method: Method, request: Message, seconds: float | None) -> Message | None:
        server = self._server
        try:
            response: Message = server.stubs[method](request, seconds, self._metadata)
        except grpc.RpcError as failure:
            self._move_on_from(server, failure)
            return None
        except ValueError:  # The channel has closed, as each call will find out for itself.
            return None
        self._has_answered = True
        return response

    def send_alone(self, call: PendingCall) -> None:
        server = self._server
        try:
            call.settle(self._try_here(server, call.attempts))
        except grpc.RpcError as failure:
            self._retry_later(call, server, failure)

    def send_in_background(self, call: PendingCall) -> None:
        attempts, outcome = call

        def settle(rpc: Any) -> None:
            if not rpc.cancelled() and rpc.code() is grpc.StatusCode.OK:
                self._has_answered = True
                call.settle(rpc.result())
            elif not outcome.done():
                self._retry_later(call, server, rpc)

        if outcome.done():
            return
        server = self._server
        start = server.stubs[attempts.method].future
        try:
            rpc = self._send(start, attempts)
        except Error as error:
            call.settle(error)
            return
        outcome.add_done_callback(partial(_pass_on_cancellation, [rpc]))
        rpc.add_done_callback(settle)

    def _retry_later(self, call: PendingCall, server: _Server, failure: object) -> None:
        try:
            pause = self._pause_after(call.attempts, server, failure)
        except Error as error:
            call.settle(error)
        else:
            retry = threading.Timer(pause, self.send_in_background, (call,))
            retry.daemon = True
            retry.start()

    def _send(self, invoke: Any, attempts: Attempts) -> Any:
        try:
            return invoke(attempts.request, attempts.seconds_left(), self._metadata)
        except ValueError:
            if self._closed:  # An earlier try may have arrived.
                raise attempts.in_doubt(client_closed()) from None
            raise

    def _pause_after(self, attempts: Attempts, server: _Server, failure: object) -> float:
        if self._closed:
            raise attempts.in_doubt(client_closed()) from None
        self._move_on_from(server, failure)
        if sent_by_server(failure) is not None:
            self._has_answered = True
        return pause_after(failure, attempts, self._target, self._has_answered)

    def _move_on_from(self, server: _Server, failure: object) -> None:
        # Of the calls that fail together, only the first moves on.
        if self._server is server and is_servers_fault(failure):
            self._server = self._servers[(self._servers.index(server) + 1) % len(self._servers)]


def _pass_on_cancellation(rpcs: list[Any], outcome: Future[Message]) -> None:
    rpc = rpcs.pop()  # A future keeps its callbacks, and the call refers back to the future.
    if outcome.cancelled():
        rpc.cancel()


def _close_all(*parts: Batcher | grpc.Channel) -> None:
    for part in parts:
        part.close()


def _stubs(channel: grpc.Channel) -> dict[Method, Any]:
    return {
        method: channel.unary_unary(
            method.path,
            request_serializer=method.request_type.SerializeToString,
            response_deserializer=method.response_type.FromString,
        )
        for method in METHODS
        if not method.streams
    }
