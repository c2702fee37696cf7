"""The gRPC transport. It uses a blocking channel, which any thread and any event loop can share."""

import os
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, NoReturn

import grpc
from google.protobuf.message import Message

from sessiondb_engine.errors import Error, FailedPrecondition
from sessiondb_engine.methods import METHODS, NAMESPACE_METADATA, TOKEN_METADATA, Method

from . import loops
from .attempts import Attempts
from .base import Transport, abandon, client_closed
from .couriers import Couriers, Parcel, may_share
from .retries import is_servers_fault, pause_after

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
        # Apart, since a read would wait for the write lock in a batch with a write.
        senders = self._send_once, self._send_alone, self._try_in_background
        self._reads, self._writes = Couriers(*senders), Couriers(*senders)

    def call(self, request: Message) -> Message:
        attempts = self._begin(request)
        if not may_share(attempts.method, request):
            return self._call_here(attempts)
        couriers = self._couriers_for(attempts.method)
        if couriers.claim():
            try:
                return self._call_here(attempts)
            finally:
                couriers.release()
        couriers.post(parcel := Parcel(attempts, Future()))
        try:
            return parcel.outcome.result()
        except BaseException:  # Such as Ctrl-C.
            abandon(parcel.outcome)
            raise

    async def call_async(self, request: Message) -> Message:
        future = self.submit(request)
        await loops.wait_for(future)
        return future.result()

    def submit(self, request: Message) -> Future[Message]:
        parcel = Parcel(self._begin(request), Future())
        if may_share(parcel.attempts.method, request):
            self._couriers_for(parcel.attempts.method).post(parcel)
        else:
            self._try_in_background(parcel)
        return parcel.outcome

    def add_hook(self, kinds: object, function: object) -> NoReturn:
        raise FailedPrecondition(
            "HOOKS_NEED_THE_STORE",
            "A transactional hook runs in the process that holds the store. Give it to the server "
            "with `sessiondb serve --hooks MODULE`, or use a callback here.",
        )

    def close(self) -> None:
        self._closed = True
        if self._pid == os.getpid():
            self._reads.close()
            self._writes.close()
            for server in self._servers:
                server.channel.close()

    def _couriers_for(self, method: Method) -> Couriers:
        return self._writes if method.writes else self._reads

    def _begin(self, request: Message) -> Attempts:
        timeout = self.timeout_seconds
        patience = timeout if self._has_answered else min(timeout, _FIRST_CONTACT_SECONDS)
        return Attempts(self._admit(request), request, timeout, patience)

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

    def _send_once(self, method: Method, request: Message, seconds: float | None) -> Message | None:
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

    def _send_alone(self, parcel: Parcel) -> None:
        server = self._server
        try:
            parcel.settle(self._try_here(server, parcel.attempts))
        except grpc.RpcError as failure:
            self._retry_later(parcel, server, failure)

    def _try_in_background(self, parcel: Parcel) -> None:
        attempts, outcome = parcel

        def settle(rpc: Any) -> None:
            if not rpc.cancelled() and rpc.code() is grpc.StatusCode.OK:
                self._has_answered = True
                parcel.settle(rpc.result())
            elif not outcome.done():
                self._retry_later(parcel, server, rpc)

        if outcome.done():
            return
        server = self._server
        start = server.stubs[attempts.method].future
        try:
            rpc = self._send(start, attempts)
        except Error as error:
            parcel.settle(error)
            return
        outcome.add_done_callback(lambda _: outcome.cancelled() and rpc.cancel())
        rpc.add_done_callback(settle)

    def _retry_later(self, parcel: Parcel, server: _Server, failure: object) -> None:
        try:
            pause = self._pause_after(parcel.attempts, server, failure)
        except Error as error:
            parcel.settle(error)
        else:
            retry = threading.Timer(pause, self._try_in_background, (parcel,))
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
        return pause_after(failure, attempts, self._target)

    def _move_on_from(self, server: _Server, failure: object) -> None:
        # Of the calls that fail together, only the first moves on.
        if self._server is server and is_servers_fault(failure):
            self._server = self._servers[(self._servers.index(server) + 1) % len(self._servers)]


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
