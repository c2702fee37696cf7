"""The embedded transport over PostgreSQL, where a call may block and must ride out a restart."""

import asyncio
import time

from google.protobuf.message import Message

from sessiondb_engine.errors import DeadlineExceeded, Error, Unavailable

from .attempts import Attempts
from .base import client_closed
from .local import LocalTransport


class DatabaseTransport(LocalTransport):
    def call(self, request: Message) -> Message:
        attempts = self._begin(request)
        while True:
            try:
                return self._attempt(attempts.method, attempts.request, attempts.seconds_left())
            except (Unavailable, DeadlineExceeded) as error:
                time.sleep(self._pause_after(attempts, error))

    async def call_async(self, request: Message) -> Message:
        attempts = self._begin(request)
        while True:
            try:
                seconds = attempts.seconds_left()
                return await self._attempt_async(attempts.method, attempts.request, seconds)
            except (Unavailable, DeadlineExceeded) as error:
                await asyncio.sleep(self._pause_after(attempts, error))

    def _begin(self, request: Message) -> Attempts:
        return Attempts(self._admit(request), request, self.timeout_seconds)

    def _pause_after(self, attempts: Attempts, error: Error) -> float:
        if self._closed:
            raise attempts.in_doubt(client_closed()) from None
        if isinstance(error, Unavailable):
            return attempts.pause_or_raise(error)
        raise attempts.too_late(
            Unavailable(
                "DATABASE_UNREACHABLE",
                f"The database did not answer {attempts.method.name} in "
                f"{self.timeout_seconds:g} s. Check PostgreSQL, and look for a slow hook.",
            )
        ) from None
