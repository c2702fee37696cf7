"""Turns each RPC of the schema into a call on the engine: admit, authenticate, authorise, run."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message

from sessiondb_common import loops
from sessiondb_engine import errors, limits
from sessiondb_engine.core.executor import as_error
from sessiondb_engine.core.futures import result_of
from sessiondb_engine.core.protobufs import replaced
from sessiondb_engine.domains.live.redaction import redact
from sessiondb_engine.engine import Engine
from sessiondb_engine.methods import (
    DEFAULT_NAMESPACE,
    ERROR_METADATA,
    METHODS,
    NAMESPACE_METADATA,
    TOKEN_METADATA,
    Method,
)
from sessiondb_proto.v1.feed_pb2 import ReadEventsRequest, WatchRequest
from sessiondb_proto.v1.live_pb2 import ReadLiveChangesRequest, WatchLiveStatesRequest
from sessiondb_proto.v1.store_pb2 import BatchRequest
from sessiondb_proto.v1.tokens_pb2 import Token

from .admission import Admission
from .audit import token_changes
from .authentication import Authenticator, revoked_meanwhile, secret_in
from .batches import ScreenedBatch
from .grants import Grant

# Given a method's name, a status code's name and, unless the call was a watch, its seconds.
Observer = Callable[[str, str, float | None], None]

# How often a quiet stream sends its cursor.
_HEARTBEAT_SECONDS = 10.0
_STATUS_CODES = {code.value[0]: code for code in grpc.StatusCode}
# A stream repeats a read. Its request has the leading fields of the read's, under the same numbers.
_STREAMED_READS: dict[type[Message], type[ReadEventsRequest | ReadLiveChangesRequest]] = {
    WatchRequest: ReadEventsRequest,
    WatchLiveStatesRequest: ReadLiveChangesRequest,
}
_REFUSED_CODES = {"UNAUTHENTICATED", "PERMISSION_DENIED"}

logger = logging.getLogger("sessiondb")


@dataclass(slots=True)
class _Call:
    """What is known of a call so far."""

    method: Method
    size_bytes: int
    started: float
    is_watch: bool = False
    is_admitted: bool = False
    namespace: str = ""
    secret: str | None = field(default=None, repr=False)
    token_id: str = ""
    code: str = "CANCELLED"
    reason: str = ""


_Answer = Callable[[_Call, bytes, Any], Awaitable[bytes | None]]


class Handlers:
    def __init__(
        self,
        engine: Engine,
        authenticator: Authenticator,
        admission: Admission,
        observe: Observer | None,
    ) -> None:
        self._engine = engine
        self._authenticator = authenticator
        self._admission = admission
        self._observe = observe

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
            call = _Call(method, len(body), time.perf_counter())
            try:
                return await answer(call, body, context)
            except Exception as exception:
                detail = errors.to_detail(as_error(exception))
                call.code, call.reason = _STATUS_CODES[detail.code].name, detail.reason
            finally:
                # gRPC leaves this frame in a reference cycle after an abort or a cancellation.
                del body
                self._end(call, context)
            trailers = ((ERROR_METADATA, detail.SerializeToString()),)
            await context.abort(_STATUS_CODES[detail.code], detail.message, trailers)
            raise AssertionError("abort always raises")

        return handle

    async def _unary(self, call: _Call, body: bytes, context: Any) -> bytes:
        grant, request = await self._begin(call, body, context)
        response = await self._run(call, grant, request)
        call.code = "OK"
        return response.SerializeToString()

    async def _stream(self, call: _Call, body: bytes, context: Any) -> None:
        grant, watch = await self._begin(call, body, context)
        watch.DiscardUnknownFields()
        request = _STREAMED_READS[type(watch)].FromString(watch.SerializeToString())
        while True:
            page: Any = await self._run(call, grant, request)
            # Written, not yielded, so that the call ends as soon as the caller goes.
            if not await _send(context, page):
                return
            request = replaced(request, cursor=page.cursor, wait_seconds=_HEARTBEAT_SECONDS)

    async def _begin(self, call: _Call, body: bytes, context: Any) -> tuple[Grant, Message]:
        """Every request passes here. Returns the caller's grant, and the request as it may run."""
        method = call.method
        metadata = dict(context.invocation_metadata() or ())
        if (header := metadata.get(TOKEN_METADATA)) is None:
            grant = self._authenticator.grant_without_token()
        else:
            call.secret = secret_in(header)
        namespace = metadata.get(NAMESPACE_METADATA, DEFAULT_NAMESPACE)
        limits.require_namespace(namespace)
        call.namespace = namespace
        limits.require_request_size(call.size_bytes)
        request = method.parse_request(body)

        call.is_watch = method.streams or bool(method.wait_seconds(request))
        self._admission.enter(call.is_watch, call.size_bytes)
        call.is_admitted = True
        if call.secret is not None:
            grant = await self._authenticator.grant_for(call.secret)
            call.token_id = grant.token.id
        if not grant.allows_anything:
            request = grant.authorise(namespace, method, request)
        return grant, request

    async def _run(self, call: _Call, grant: Grant, request: Message) -> Message:
        """Every answer passes here, so nothing gets round the policy."""
        batch = None
        if type(request) is BatchRequest and not grant.allows_anything:
            batch = ScreenedBatch(grant, call.namespace, request)
            request = batch.allowed

        future = self._engine.submit(call.namespace, request)
        if call.secret is None or not (call.is_watch or call.method.lengthy):
            await loops.wait_for(future)
        else:
            await self._await_while_valid(call.secret, call.method, future)
        response = result_of(future)

        if changes := token_changes(request, response):
            await self._after_token_changes(call, changes)
        if batch is not None:
            response = batch.complete(response)
        return response if grant.policy is None else redact(response, grant.policy)

    async def _await_while_valid(
        self, secret: str, method: Method, future: Future[Message]
    ) -> None:
        with self._authenticator.guarding(secret, future):
            await loops.wait_for(future)
        if future.cancelled():
            raise revoked_meanwhile()
        # A write that has committed is always answered, or what it took would be lost.
        if not method.writes:
            await self._authenticator.grant_for(secret)

    async def _after_token_changes(self, call: _Call, changes: list[tuple[str, Token]]) -> None:
        for what, token in changes:
            logger.info(what, extra={"facts": {"token_id": token.id, "by": call.token_id}})
        await self._authenticator.end_revoked_waits()

    def _end(self, call: _Call, context: Any) -> None:
        if call.is_admitted:
            self._admission.leave(call.is_watch, call.size_bytes)
        seconds = time.perf_counter() - call.started
        if self._observe is not None:
            self._observe(call.method.name, call.code, None if call.is_watch else seconds)
        is_refused = call.code in _REFUSED_CODES
        if logger.isEnabledFor(level := logging.INFO if is_refused else logging.DEBUG):
            facts = {
                "method": call.method.name,
                "namespace": call.namespace,
                "token_id": call.token_id,
                "peer": unquote(context.peer()),
                "code": call.code,
                "reason": call.reason,
                "seconds": round(seconds, 6),
            }
            logger.log(level, "Refused a call" if is_refused else "Call", extra={"facts": facts})


async def _send(context: Any, page: Message) -> bool:
    """Returns whether the caller is still there."""
    try:
        await context.write(page.SerializeToString())
    except (grpc.aio.BaseError, asyncio.InvalidStateError):
        return False
    return True
