"""A connection that stops waiting for a database that has frozen.

The host of a frozen database, or a proxy before it, still acknowledges packets, so neither TCP's
timeouts nor PostgreSQL's own would end the wait.
"""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")

_PROBE_SECONDS = 1.0
SUSPECT_AFTER_SECONDS = 5.0
# Past the statement timeout, which a database that is well would have reported.
GIVE_UP_AFTER_SECONDS = 70.0


class _NoAnswer(psycopg.OperationalError):
    pass


class Connection(psycopg.Connection[tuple[Any, ...]]):
    # Called now and then while a statement is slow. Returns whether the database has frozen.
    probe: Callable[[], bool] = staticmethod(lambda: False)

    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        try:
            return super().wait(self._while_answered(gen), *args, **options)
        except _NoAnswer:
            self.pgconn.finish()  # Unlike `close`, this leaves it `broken`.
            raise

    def _while_answered(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes its steps several times a second, whether or not the socket is ready."""
        began_at = probed_at = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted
                now = time.monotonic()
                # `ready` is no sign of life: early psycopg 3.2 reports it when nothing came.
                if now - probed_at > _PROBE_SECONDS:
                    is_frozen, waited = self.probe(), now - began_at
                    if waited > (SUSPECT_AFTER_SECONDS if is_frozen else GIVE_UP_AFTER_SECONDS):
                        raise _NoAnswer(f"no answer in {waited:.0f} s")
                    probed_at = time.monotonic()
                wanted = steps.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result
