"""What every call passes through, however it came: admit, authenticate, authorise, run, record."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from urllib.parse import unquote

import grpc
from google.protobuf.message import Message

from sessiondb_common import loops
from sessiondb_engine import errors, limits
from sessiondb_engine.core.executor import as_error
from sessiondb_engine.core.futures import result_of
from sessiondb_engine.domains.live.redaction import redact
from sessiondb_engine.engine import Engine
from sessiondb_engine.methods import Method
from sessiondb_proto.v1.errors_pb2 import ErrorDetail
from sessiondb_proto.v1.store_pb2 import BatchRequest
from sessiondb_proto.v1.tokens_pb2 import Token

from .admission import Admission
from .audit import token_changes
from .authentication import Authenticator, revoked_meanwhile, secret_in
from .batches import ScreenedBatch
from .grants import Grant

# Given a method's name, a status code's name and, unless the call was a watch, its seconds.
Observer = Callable[[str, str, float | None], None]

STATUS_CODES = {code.value[0]: code for code in grpc.StatusCode}
_REFUSED_CODES = {"UNAUTHENTICATED", "PERMISSION_DENIED"}

logger = logging.getLogger("sessiondb")


@dataclass(slots=True)
class Call:
    """What is known of a call so far."""

    method: Method
    size_bytes: int
    peer: Callable[[], str]
    started: float = field(default_factory=time.perf_counter)
    is_watch: bool = False
    is_admitted: bool = False
    namespace: str = ""
    secret: str | None = field(default=None, repr=False)
    token_id: str = ""
    code: str = "CANCELLED"
    reason: str = ""

    def fail(self, exception: Exception) -> ErrorDetail:
        """Notes how the call ended. Returns what to tell the caller."""
        detail = errors.to_detail(as_error(exception))
        self.code, self.reason = STATUS_CODES[detail.code].name, detail.reason
        return detail


class Calls:
    """Used on the event loop alone. Whoever calls `begin` must call `end`."""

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

    async def begin(
        self, call: Call, body: bytes, namespace: str, authorization: str | None
    ) -> tuple[Grant, Message]:
        """Every request passes here. Returns the caller's grant, and the request as it may run."""
        method = call.method
        if authorization is None:
            grant = self._authenticator.grant_without_token()
        else:
            call.secret = secret_in(authorization)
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

    async def run(self, call: Call, grant: Grant, request: Message) -> Message:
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
            await self._authenticator.grant_for(secret)  # It says so if the token has expired.
            raise revoked_meanwhile()
        # A write that has committed is always answered, or what it took would be lost.
        if not method.writes:
            await self._authenticator.grant_for(secret)

    async def _after_token_changes(self, call: Call, changes: list[tuple[str, Token]]) -> None:
        for what, token in changes:
            logger.info(what, extra={"facts": {"token_id": token.id, "by": call.token_id}})
        await self._authenticator.end_revoked_waits()

    def end(self, call: Call) -> None:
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
                "peer": unquote(call.peer()),
                "code": call.code,
                "reason": call.reason,
                "seconds": round(seconds, 6),
            }
            logger.log(level, "Refused a call" if is_refused else "Call", extra={"facts": facts})
