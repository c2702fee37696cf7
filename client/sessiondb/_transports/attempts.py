"""The tries that make up one call across a network: its deadline and its request id."""

import copy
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
# On a busy machine it may still meet the deadline. A failure this near to that is then the cause.
_NEAR_DEADLINE_SECONDS = 1.0
# A try that lasted longer was a wait or long work that was going well, and no part of an outage.
_LONGEST_FAILING_TRY_SECONDS = 5.0


class Attempts:
    def __init__(self, method: Method, request: Any, timeout_seconds: float) -> None:
        self.method = method
        self.request = request
        if method.writes and not request.request_id:
            self.request = clone(request)
            self.request.request_id = uuid7(time.time_ns())
        self.timeout_seconds = timeout_seconds
        wait_seconds = method.wait_seconds(request)
        self._wait_ends = time.monotonic() + wait_seconds
        self.is_quick_write = method.writes and not (method.lengthy or wait_seconds)
        self.forget_failures()

    def forget_failures(self) -> None:
        self._failed_at = math.inf
        self._outage_seconds = 0.0
        self._failures = 0
        self._last_failure: Error | None = None

    def seconds_left(self) -> float | None:
        if self.method.lengthy:
            return None
        return max(0.0, self._wait_ends + self.timeout_seconds - time.monotonic())

    def pause_or_raise(self, error: Error, patience_seconds: float = math.inf) -> float:
        """The seconds to wait before the next try. Raises the error if there is none.

        Tries end at the deadline, or once they have failed for the timeout or `patience_seconds`.
        """
        now, left = time.monotonic(), self.seconds_left()
        self._outage_seconds += min(max(0.0, now - self._failed_at), _LONGEST_FAILING_TRY_SECONDS)
        self._failed_at = now
        self._failures += 1
        spare = min(patience_seconds, self.timeout_seconds) - self._outage_seconds
        spare = min(spare, math.inf if left is None else left) - _LAST_TRY_SECONDS
        pause = outage_pause_seconds(self._failures)
        if pause >= spare:
            raise self.in_doubt(error) from None
        if left is not None and left < _NEAR_DEADLINE_SECONDS:
            self._last_failure = copy.copy(error)
        if self.method.wait_seconds(self.request):
            self.request = clone(self.request)
            self.request.wait_seconds = max(0.0, self._wait_ends - now - pause)
        return pause

    def too_late(self, error: Error) -> Error:
        """For a try that met the deadline. If it had little time, the one before it says more."""
        return self.in_doubt(self._last_failure or error)

    def in_doubt(self, error: Error) -> Error:
        """A copy of the error. For a write, it adds how to repeat that safely."""
        if not self.method.writes:
            return copy.copy(error)
        request_id = self.request.request_id
        return type(error)(
            error.reason,
            f"{error.message} If the write arrived it may have been applied; repeat it with "
            f"request_id={quote(request_id)} to apply it at most once.",
            **error.facts | {"request_id": request_id},
        )
