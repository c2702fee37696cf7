"""Sweeps the live states of every namespace, each as often as its settings say.

Only the namespaces that have live states, or were just written, are visited each time. A patrol
finds those that other processes have written, so idle namespaces cost nothing.
"""

import logging
import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.upkeep import Patrol
from sessiondb_engine.domains.live.sweeping import has_live_states
from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import Error
from sessiondb_proto.v1 import live_pb2 as pb
from sessiondb_proto.v1 import settings_pb2

_SHORTEST_PAUSE_SECONDS = 0.05
# A new namespace, or a new interval, is noticed within this time.
_LONGEST_PAUSE_SECONDS = 2.0

logger = logging.getLogger("sessiondb")


@contextmanager
def sweeping(engine: Engine) -> Iterator[None]:
    sweeper = _Sweeper(engine)
    thread = threading.Thread(target=sweeper.run, name="sessiondb-sweeper", daemon=True)
    engine.commit_observers.append(sweeper.note_commit)
    thread.start()
    try:
        yield
    finally:
        sweeper.stopped.set()
        thread.join()
        engine.commit_observers.remove(sweeper.note_commit)


class _Sweeper:
    def __init__(self, engine: Engine) -> None:
        self.stopped = threading.Event()
        self._engine = engine
        self._patrol = Patrol()
        self._written: set[str] = set()
        # The namespaces that may have live states, and when each was last swept.
        self._swept_at: dict[str, float] = {}

    def note_commit(self, seconds: float, namespaces: Sequence[str]) -> None:
        self._written.update(namespaces)

    def run(self) -> None:
        pause = next_leg = 0.0
        while not self.stopped.wait(pause):
            if time.monotonic() >= next_leg:
                next_leg = time.monotonic() + _LONGEST_PAUSE_SECONDS
                self._take_in_patrol()
            while self._written:
                self._swept_at.setdefault(self._written.pop(), -math.inf)
            next_round = min([next_leg, *map(self._visit, list(self._swept_at))])
            pause = max(_SHORTEST_PAUSE_SECONDS, next_round - time.monotonic())

    def _take_in_patrol(self) -> None:
        try:
            self._written.update(self._engine.read_snapshot(self._patrol.next_leg))
        except Error as error:
            logger.warning("The sweep of live states failed: %s", error)

    def _visit(self, namespace: str) -> float:
        """Returns when the namespace is next due. Its failure must not hold up the others."""
        try:
            settings = self._engine.read(namespace, settings_pb2.GetSettingsRequest())
            interval = cast(settings_pb2.Settings, settings).sweep_interval_seconds
            if time.monotonic() >= self._swept_at[namespace] + interval:
                self._swept_at[namespace] = time.monotonic()
                self._sweep(namespace)
                if not self._has_live_states(namespace):
                    del self._swept_at[namespace]
                    return math.inf
        except Error as error:
            logger.warning("The sweep of namespace %r failed: %s", namespace, error)
            return math.inf
        return self._swept_at[namespace] + interval

    def _has_live_states(self, namespace: str) -> bool:
        return self._engine.read_snapshot(lambda rows: has_live_states(ReadTxn(rows, namespace, 0)))

    def _sweep(self, namespace: str) -> None:
        request = pb.SweepLiveStatesRequest()
        # Tried on a snapshot first, so that an idle server never takes the write lock.
        trial = cast(pb.SweepLiveStatesResponse, self._engine.dry_run(namespace, request))
        more = bool(trial.stale_count or trial.removed_count)
        while more and not self.stopped.is_set():
            response = self._engine.submit(namespace, request).result()
            more = cast(pb.SweepLiveStatesResponse, response).more
