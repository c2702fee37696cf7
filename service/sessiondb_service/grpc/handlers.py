"""Turns each RPC of the schema into a call on the engine."""

from collections.abc import AsyncIterator
from typing import Any, NoReturn, cast

import grpc
from google.protobuf.message import Message

from sessiondb._transports import loops
from sessiondb_engine import errors, limits
from sessiondb_engine.core.executor import as_error
from sessiondb_engine.engine import Engine
from sessiondb_engine.methods import (
    DEFAULT_NAMESPACE,
    ERROR_METADATA,
    METHODS,
    NAMESPACE_METADATA,
    Method,
)
from sessiondb_proto.v1.feed_pb2 import EventPage, ReadEventsRequest

# How often a quiet Watch sends its cursor.
_HEARTBEAT_SECONDS = 10.0
_STATUS_CODES = {code.value[0]: code for code in grpc.StatusCode}


def service_handlers(engine: Engine) -> list[Any]:
    services: dict[str, dict[str, Any]] = {}
    for method in METHODS:
        # Bytes pass through, so that a request that does not parse gets our own error.
        handler: Any = (
            grpc.unary_stream_rpc_method_handler(_watch(engine, method))
            if method.streams
            else grpc.unary_unary_rpc_method_handler(_unary(engine, method))
        )
        services.setdefault(method.service, {})[method.name] = handler
    return [grpc.method_handlers_generic_handler(*service) for service in services.items()]


def _unary(engine: Engine, method: Method) -> Any:
    async def handle(body: bytes, context: Any) -> bytes:
        try:
            response = await _run(engine, _namespace(context), _parse(method, body))
            return response.SerializeToString()
        except Exception as exception:
            await _fail(context, exception)

    return handle


def _watch(engine: Engine, method: Method) -> Any:
    async def handle(body: bytes, context: Any) -> AsyncIterator[bytes]:
        try:
            namespace = _namespace(context)
            # WatchRequest has the leading fields of ReadEventsRequest, under the same numbers.
            watch = _parse(method, body)
            watch.DiscardUnknownFields()
            request = ReadEventsRequest.FromString(watch.SerializeToString())
            while True:
                page = cast(EventPage, await _run(engine, namespace, request))
                yield page.SerializeToString()
                request.cursor, request.wait_seconds = page.cursor, _HEARTBEAT_SECONDS
        except Exception as exception:
            await _fail(context, exception)

    return handle


async def _run(engine: Engine, namespace: str, request: Message) -> Message:
    future = engine.submit(namespace, request)
    await loops.wait_for(future)
    return future.result()


def _namespace(context: Any) -> str:
    metadata = dict(context.invocation_metadata() or ())
    namespace: str = metadata.get(NAMESPACE_METADATA, DEFAULT_NAMESPACE)
    limits.require_namespace(namespace)
    return namespace


def _parse(method: Method, body: bytes) -> Message:
    limits.require_request_size(len(body))
    return method.parse_request(body)


async def _fail(context: Any, exception: Exception) -> NoReturn:
    detail = errors.to_detail(as_error(exception))
    trailers = ((ERROR_METADATA, detail.SerializeToString()),)
    await context.abort(_STATUS_CODES[detail.code], detail.message, trailers)
    raise AssertionError("abort always raises")
