"""Turns each RPC of the schema into a call on the engine."""

from collections.abc import AsyncIterator
from typing import Any, NoReturn

import grpc
from google.protobuf.message import Message

from sessiondb._transports import loops
from sessiondb_engine import errors, limits
from sessiondb_engine.core.executor import as_error
from sessiondb_engine.engine import Engine
from sessiondb_engine.live.redaction import redact, require_allowed
from sessiondb_engine.methods import (
    DEFAULT_NAMESPACE,
    ERROR_METADATA,
    METHODS,
    NAMESPACE_METADATA,
    Method,
)
from sessiondb_proto.v1.feed_pb2 import ReadEventsRequest, WatchRequest
from sessiondb_proto.v1.live_pb2 import ReadLiveChangesRequest, WatchLiveStatesRequest
from sessiondb_proto.v1.live_state_pb2 import RedactionPolicy

# How often a quiet stream sends its cursor.
_HEARTBEAT_SECONDS = 10.0
_STATUS_CODES = {code.value[0]: code for code in grpc.StatusCode}
# A stream repeats a read. Its request has the leading fields of the read's, under the same numbers.
_STREAMED_READS: dict[type[Message], type[ReadEventsRequest | ReadLiveChangesRequest]] = {
    WatchRequest: ReadEventsRequest,
    WatchLiveStatesRequest: ReadLiveChangesRequest,
}


def service_handlers(engine: Engine, policy: RedactionPolicy) -> list[Any]:
    services: dict[str, dict[str, Any]] = {}
    for method in METHODS:
        # Bytes pass through, so that a request that does not parse gets our own error.
        handler: Any = (
            grpc.unary_stream_rpc_method_handler(_stream(engine, method, policy))
            if method.streams
            else grpc.unary_unary_rpc_method_handler(_unary(engine, method, policy))
        )
        services.setdefault(method.service, {})[method.name] = handler
    return [grpc.method_handlers_generic_handler(*service) for service in services.items()]


def _unary(engine: Engine, method: Method, policy: RedactionPolicy) -> Any:
    async def handle(body: bytes, context: Any) -> bytes:
        try:
            response = await _run(engine, _namespace(context), policy, _parse(method, body))
            return response.SerializeToString()
        except Exception as exception:
            await _fail(context, exception)

    return handle


def _stream(engine: Engine, method: Method, policy: RedactionPolicy) -> Any:
    read_type = _STREAMED_READS[method.request_type]

    async def handle(body: bytes, context: Any) -> AsyncIterator[bytes]:
        try:
            namespace = _namespace(context)
            watch = _parse(method, body)
            watch.DiscardUnknownFields()
            request = read_type.FromString(watch.SerializeToString())
            while True:
                page: Any = await _run(engine, namespace, policy, request)
                yield page.SerializeToString()
                request.cursor, request.wait_seconds = page.cursor, _HEARTBEAT_SECONDS
        except Exception as exception:
            await _fail(context, exception)

    return handle


async def _run(
    engine: Engine, namespace: str, policy: RedactionPolicy, request: Message
) -> Message:
    """Every request and every answer passes here, so nothing gets round the policy."""
    require_allowed(request, policy)
    future = engine.submit(namespace, request)
    await loops.wait_for(future)
    return redact(future.result(), policy)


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
