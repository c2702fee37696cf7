"""Finds the grant for a call's token. No answer is kept, so a revocation needs no announcing."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import cast

from google.protobuf.message import Message

from sessiondb_common import loops
from sessiondb_engine.core.futures import result_of
from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import Error, Unauthenticated
from sessiondb_engine.methods import DEFAULT_NAMESPACE
from sessiondb_proto.v1.tokens_pb2 import Token, VerifyTokenRequest

from .grants import Grant
from .options import ServerOptions

# Nothing signals an expiry or another process's revocation, so open waits' tokens are read again.
_PATROL_SECONDS = 0.1
# With very many tokens the patrol slows, to keep to about this share of the time.
_PATROL_SHARE = 0.1


class Authenticator:
    """Used on the event loop alone."""

    def __init__(self, engine: Engine, options: ServerOptions) -> None:
        self._engine = engine
        self._policy = options.redact
        self._tokenless = None if options.require_token else Grant.without_token(options.redact)
        self._unstarted: dict[str, asyncio.Task[Grant | Error]] = {}
        self._waits: dict[str, set[Future[Message]]] = {}
        self._patrol: asyncio.Task[None] | None = None

    def grant_without_token(self) -> Grant:
        if self._tokenless is None:
            raise Unauthenticated(
                "TOKEN_REQUIRED",
                "This server wants a token. Give one as token=…, in SESSIONDB_TOKEN, or as the "
                "metadata `authorization: Bearer TOKEN`.",
            )
        return self._tokenless

    async def grant_for(self, secret: str) -> Grant:
        outcome = await self._outcome_for(secret)
        if isinstance(outcome, Error):
            raise type(outcome)(outcome.reason, outcome.message, **outcome.facts)
        return outcome

    @contextmanager
    def guarding(self, secret: str, wait: Future[Message]) -> Iterator[None]:
        """Cancels the wait if its token is revoked or expires."""
        waits = self._waits.setdefault(secret, set())
        waits.add(wait)
        if self._patrol is None:
            self._patrol = asyncio.create_task(self._keep_patrolling())
        try:
            yield
        finally:
            waits.remove(wait)
            if not waits:
                del self._waits[secret]

    async def end_revoked_waits(self) -> None:
        for secret in list(self._waits):
            if isinstance(await self._outcome_for(secret), Unauthenticated):
                for wait in self._waits.get(secret, ()):
                    wait.cancel()

    def close(self) -> None:
        if self._patrol is not None:
            self._patrol.cancel()

    async def _outcome_for(self, secret: str) -> Grant | Error:
        if not self._engine.is_remote:
            return await self._verify(secret)
        # Calls share a look-up only until it starts, so none gets an answer older than itself.
        lookup = self._unstarted.get(secret)
        if lookup is None:
            lookup = self._unstarted[secret] = asyncio.create_task(self._look_up(secret))
        return await asyncio.shield(lookup)

    async def _look_up(self, secret: str) -> Grant | Error:
        del self._unstarted[secret]
        return await self._verify(secret)

    async def _verify(self, secret: str) -> Grant | Error:
        request = VerifyTokenRequest(secret=secret)
        try:
            if self._engine.is_remote:
                await loops.wait_for(future := self._engine.submit(DEFAULT_NAMESPACE, request))
                token = result_of(future)
            else:  # One row, which costs less than a thread would.
                token = self._engine.read(DEFAULT_NAMESPACE, request)
            return Grant.of(cast(Token, token), self._policy)
        except Error as error:
            return error

    async def _keep_patrolling(self) -> None:
        try:
            pause = _PATROL_SECONDS
            while self._waits:
                await asyncio.sleep(pause)
                started = time.thread_time()
                await self.end_revoked_waits()
                pause = min(
                    1.0, max(_PATROL_SECONDS, (time.thread_time() - started) / _PATROL_SHARE)
                )
        finally:
            self._patrol = None


def secret_in(header: str) -> str:
    scheme, _, secret = header.partition(" ")
    if scheme.lower() != "bearer" or not secret.isascii():
        raise Unauthenticated(
            "TOKEN_INVALID", "The metadata `authorization` must have the form `Bearer TOKEN`."
        )
    return secret.strip()


def revoked_meanwhile() -> Unauthenticated:
    return Unauthenticated(
        "TOKEN_INVALID", "The token was revoked during the wait. Ask an admin for a new one."
    )
