"""Serves each RPC of the schema as a gRPC call of its own."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import grpc
from google.protobuf.message import Message

from sessiondb_engine.core.protobufs import replaced
from sessiondb_engine.methods import (
    DEFAULT_NAMESPACE,
    METHODS,
    NAMESPACE_METADATA,
    TOKEN_METADATA,
    Method,
)
from sessiondb_proto.v1.backups_pb2 import BackupRequest
from sessiondb_proto.v1.feed_pb2 import ReadEventsRequest, WatchRequest
from sessiondb_proto.v1.live_pb2 import ReadLiveChangesRequest, WatchLiveStatesRequest

from .backups import BackupSender
from .calls import Call, Calls
from .grants import Grant
from .statuses import abort

# How often a quiet stream sends its cursor.
_HEARTBEAT_SECONDS = 10.0
# A stream repeats a read. Its request has the leading fields of the read's, under the same numbers.
_STREAMED_READS: dict[type[Message], type[ReadEventsRequest | ReadLiveChangesRequest]] = {
    WatchRequest: ReadEventsRequest,
    WatchLiveStatesRequest: ReadLiveChangesRequest,
}

_Answer = Callable[[Call, bytes, Any], Awaitable[bytes | None]]


class Handlers:
    def __init__(self, calls: Calls, backups: BackupSender) -> None:
        self._calls = calls
        self._backups = backups

    def for_grpc(self) -> list[Any]:
        services: dict[str, dict[str, Any]] = {}
        for method in METHODS:
            # Bytes pass through, so that a request that does not parse gets our own error.
            handler: Any = (
                grpc.unary_stream_rpc_method_handler(self._handler(method, self._stream))
                if method.streams
                else grpc.unary_unary_rpc_method_handler(self._handler(method, self._unary))
            )
            services.setdefault(method.service, {})[method.name] = handler
        return [grpc.method_handlers_generic_handler(*service) for service in services.items()]

    def _handler(self, method: Method, answer: _Answer) -> Any:
        async def handle(body: bytes, context: Any) -> bytes | None:
            call = Call(method, len(body), context.peer)
            try:
                return await answer(call, body, context)
            except Exception as exception:
                detail = call.fail(exception)
            finally:
                # gRPC leaves this frame in a reference cycle after an abort or a cancellation.
                del body
                self._calls.end(call)
            return await abort(context, detail)

        return handle

    async def _unary(self, call: Call, body: bytes, context: Any) -> bytes:
        grant, request = await self._begin(call, body, context)
        response = await self._calls.run(call, grant, request)
        call.code = "OK"
        return response.SerializeToString()

    async def _stream(self, call: Call, body: bytes, context: Any) -> None:
        grant, watch = await self._begin(call, body, context)
        if isinstance(watch, BackupRequest):
            await self._backups.answer(call, grant, partial(send, context))
            return
        watch.DiscardUnknownFields()
        request = _STREAMED_READS[type(watch)].FromString(watch.SerializeToString())
        while True:
            page: Any = await self._calls.run(call, grant, request)
            # Written, not yielded, so that the call ends as soon as the caller goes.
            if not await send(context, page):
                return
            request = replaced(request, cursor=page.cursor, wait_seconds=_HEARTBEAT_SECONDS)

    async def _begin(self, call: Call, body: bytes, context: Any) -> tuple[Grant, Message]:
        return await self._calls.begin(call, body, *namespace_and_authorization(context))


def namespace_and_authorization(context: Any) -> tuple[str, str | None]:
    metadata = dict(context.invocation_metadata() or ())
    return metadata.get(NAMESPACE_METADATA, DEFAULT_NAMESPACE), metadata.get(TOKEN_METADATA)


async def send(context: Any, message: Message) -> bool:
    """Returns whether the caller is still there."""
    try:
        await context.write(message.SerializeToString())
    except (grpc.aio.BaseError, asyncio.InvalidStateError):
        return False
    return True
