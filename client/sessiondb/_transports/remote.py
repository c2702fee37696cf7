"""The gRPC transport. It uses a blocking channel, which any thread and any event loop can share."""

import os
import threading
import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any, NoReturn

import grpc
from google.protobuf.message import Message

from sessiondb_engine import limits
from sessiondb_engine.errors import Error, FailedPrecondition
from sessiondb_engine.methods import METHODS, NAMESPACE_METADATA

from . import loops
from .addresses import Address
from .base import Transport, client_closed
from .retries import Attempts

# A server that has never answered is likelier to be a wrong address than a restart.
_FIRST_CONTACT_SECONDS = 5.0


def open_channel(address: Address) -> grpc.Channel:
    options = {
        "grpc.max_send_message_length": limits.MAX_GRPC_MESSAGE_BYTES,
        "grpc.max_receive_message_length": limits.MAX_GRPC_MESSAGE_BYTES,
        "grpc.initial_reconnect_backoff_ms": 100,
        "grpc.max_reconnect_backoff_ms": 500,
        # Or a new client would inherit the backoff of an older one.
        "grpc.use_local_subchannel_pool": 1,
        # Proxy variables capture even loopback.
        "grpc.enable_http_proxy": int(not address.is_local),
        "grpc.enable_retries": 0,
    }
    return grpc.insecure_channel(address.for_grpc, list(options.items()))


class GrpcTransport(Transport):
    def __init__(
        self, channel: grpc.Channel, target: str, namespace: str, timeout_seconds: float
    ) -> None:
        super().__init__(namespace, timeout_seconds)
        self._channel = channel
        self._target = target
        self._metadata = ((NAMESPACE_METADATA, namespace),)
        self._has_answered = False
        self._stubs: dict[object, Any] = {
            method: channel.unary_unary(
                method.path,
                request_serializer=method.request_type.SerializeToString,
                response_deserializer=method.response_type.FromString,
            )
            for method in METHODS
            if not method.streams
        }

    def call(self, request: Message) -> Message:
        attempts = self._begin(request)
        while True:
            try:
                response: Message = self._send(self._stubs[attempts.method], attempts)
            except grpc.RpcError as failure:
                time.sleep(self._pause_after(attempts, failure))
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
            self._channel.close()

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

    def _pause_after(self, attempts: Attempts, failure: object) -> float:
        if self._closed:
            raise client_closed() from None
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
                    pause = self._pause_after(attempts, rpc)
                except Error as error:
                    outcome.set_exception(error)
                else:
                    retry = threading.Timer(pause, self._try_in_background, (attempts, outcome))
                    retry.daemon = True
                    retry.start()

        if outcome.done():
            return
        try:
            rpc = self._send(self._stubs[attempts.method].future, attempts)
        except Error as error:
            with suppress(InvalidStateError):
                outcome.set_exception(error)
            return
        outcome.add_done_callback(lambda _: outcome.cancelled() and rpc.cancel())
        rpc.add_done_callback(settle)
