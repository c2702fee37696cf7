"""The tries that make up one call across a network: its deadline and its request id."""

import math
import time
from typing import Any

from sessiondb_engine.core.ids import uuid7
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.errors import Error, quote
from sessiondb_engine.methods import Method

from .._backoff import outage_pause_seconds

# The last try needs time to fail in the same way, and not by its deadline.
_LAST_TRY_SECONDS = 0.02


class Attempts:
    def __init__(
        self, method: Method, request: Any, timeout_seconds: float, patience_seconds: float
    ) -> None:
        """`patience_seconds` is how long to go on trying what cannot be reached."""
        self.method = method
        self.request = request
        if method.writes and not request.request_id:
            self.request = clone(request)
            self.request.request_id = uuid7(time.time_ns())
        self.timeout_seconds = timeout_seconds
        self._patience_seconds = patience_seconds
        self._wait_ends = time.monotonic() + method.wait_seconds(request)
        self._give_up_at: float | None = None
        self._failures = 0

    def seconds_left(self) -> float | None:
        if self.method.lengthy:
            return None
        return max(0.0, self._wait_ends + self.timeout_seconds - time.monotonic())

    def pause_or_raise(self, error: Error) -> float:
        """The seconds to wait before the next try. Raises the error if there is none."""
        now = time.monotonic()
        if self._give_up_at is None:
            left = self.seconds_left()
            self._give_up_at = now + min(self._patience_seconds, math.inf if left is None else left)
        self._failures += 1
        pause = outage_pause_seconds(self._failures)
        if now + pause + _LAST_TRY_SECONDS >= self._give_up_at:
            raise self.in_doubt(error) from None
        if self.method.wait_seconds(self.request):
            self.request = clone(self.request)
            self.request.wait_seconds = max(0.0, self._wait_ends - now - pause)
        return pause

    def in_doubt(self, error: Error) -> Error:
        """For a write, adds how to repeat it safely."""
        if not self.method.writes:
            return error
        request_id = self.request.request_id
        return type(error)(
            error.reason,
            f"{error.message} If the write arrived it may have been applied; repeat it with "
            f"request_id={quote(request_id)} to apply it at most once.",
            **error.facts | {"request_id": request_id},
        )
