"""The gRPC transport. It uses a blocking channel, which any thread and any event loop can share."""

import os
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn

import grpc
from google.protobuf.message import Message

from sessiondb_engine.errors import Error, FailedPrecondition
from sessiondb_engine.methods import METHODS, NAMESPACE_METADATA, TOKEN_METADATA, Method

from . import loops
from .base import Transport, client_closed
from .retries import Attempts, is_servers_fault

# A server that has never answered is likelier to be a wrong address than a restart.
_FIRST_CONTACT_SECONDS = 5.0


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
    ) -> None:
        """`channels` has a channel for each server's target."""
        super().__init__(namespace, timeout_seconds)
        self._servers = [_Server(channel, _stubs(channel)) for channel in channels.values()]
        # Every call goes here until one fails.
        self._server = self._servers[0]
        self._target = " or ".join(channels)
        self._metadata: tuple[tuple[str, str], ...] = ((NAMESPACE_METADATA, namespace),)
        if token is not None:
            self._metadata += ((TOKEN_METADATA, f"Bearer {token.strip()}"),)
        self._has_answered = False

    def call(self, request: Message) -> Message:
        attempts = self._begin(request)
        while True:
            server = self._server
            try:
                response: Message = self._send(server.stubs[attempts.method], attempts)
            except grpc.RpcError as failure:
                time.sleep(self._pause_after(attempts, server, failure))
            else:
                self._has_answered = True
                return response

    async def call_async(self, request: Message) -> Message:
        future = self.submit(request)
        await loops.wait_for(future)
        return future.result()

    def submit(self, request: Message) -> Future[Message]:
        outcome: Future[Message] = Future()
        self._try_in_background(self._begin(request), outcome)
        return outcome

    def add_hook(self, kinds: object, function: object) -> NoReturn:
        raise FailedPrecondition(
            "HOOKS_NEED_THE_STORE",
            "A transactional hook runs in the process that holds the store. Give it to the server "
            "with `sessiondb serve --hooks MODULE`, or use a callback here.",
        )

    def close(self) -> None:
        self._closed = True
        if self._pid == os.getpid():
            for server in self._servers:
                server.channel.close()

    def _begin(self, request: Message) -> Attempts:
        timeout = self.timeout_seconds
        patience = timeout if self._has_answered else min(timeout, _FIRST_CONTACT_SECONDS)
        return Attempts(self._admit(request), request, self._target, timeout, patience)

    def _send(self, invoke: Any, attempts: Attempts) -> Any:
        try:
            return invoke(attempts.request, attempts.seconds_left(), self._metadata)
        except ValueError:
            if self._closed:
                raise client_closed() from None
            raise

    def _pause_after(self, attempts: Attempts, server: _Server, failure: object) -> float:
        if self._closed:
            raise client_closed() from None
        # Of the calls that fail together, only the first moves on.
        if self._server is server and is_servers_fault(failure):
            self._server = self._servers[(self._servers.index(server) + 1) % len(self._servers)]
        return attempts.pause_after(failure)

    def _try_in_background(self, attempts: Attempts, outcome: Future[Message]) -> None:
        def settle(rpc: Any) -> None:
            with suppress(InvalidStateError):  # The caller may have cancelled.
                if outcome.done():
                    return
                if not rpc.cancelled() and rpc.code() is grpc.StatusCode.OK:
                    self._has_answered = True
                    outcome.set_result(rpc.result())
                    return
                try:
                    pause = self._pause_after(attempts, server, rpc)
                except Error as error:
                    outcome.set_exception(error)
                else:
                    retry = threading.Timer(pause, self._try_in_background, (attempts, outcome))
                    retry.daemon = True
                    retry.start()

        if outcome.done():
            return
        server = self._server
        try:
            rpc = self._send(server.stubs[attempts.method].future, attempts)
        except Error as error:
            with suppress(InvalidStateError):
                outcome.set_exception(error)
            return
        outcome.add_done_callback(lambda _: outcome.cancelled() and rpc.cancel())
        rpc.add_done_callback(settle)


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
