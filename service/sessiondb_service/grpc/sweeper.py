"""Sweeps the live states of every namespace, each as often as its settings say."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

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
    thread.start()
    try:
        yield
    finally:
        sweeper.stopped.set()
        thread.join()


class _Sweeper:
    def __init__(self, engine: Engine) -> None:
        self.stopped = threading.Event()
        self._engine = engine
        self._swept_at: dict[str, float] = {}

    def run(self) -> None:
        pause = 0.0
        while not self.stopped.wait(pause):
            next_round = time.monotonic() + _LONGEST_PAUSE_SECONDS
            try:
                for namespace in self._engine.namespaces():
                    next_round = min(next_round, self._visit(namespace))
            except Error as error:
                logger.warning("The sweep of live states failed: %s", error)
            pause = max(_SHORTEST_PAUSE_SECONDS, next_round - time.monotonic())

    def _visit(self, namespace: str) -> float:
        """Returns when the namespace is next due. Its failure must not hold up the others."""
        try:
            settings = self._engine.read(namespace, settings_pb2.GetSettingsRequest())
            interval = cast(settings_pb2.Settings, settings).sweep_interval_seconds
            if time.monotonic() >= self._swept_at.get(namespace, -math.inf) + interval:
                self._swept_at[namespace] = time.monotonic()
                self._sweep(namespace)
        except Error as error:
            logger.warning("The sweep of namespace %r failed: %s", namespace, error)
            return math.inf
        return self._swept_at[namespace] + interval

    def _sweep(self, namespace: str) -> None:
        request = pb.SweepLiveStatesRequest()
        # Tried on a snapshot first, so that an idle server never takes the write lock.
        trial = cast(pb.SweepLiveStatesResponse, self._engine.dry_run(namespace, request))
        more = bool(trial.stale_count or trial.removed_count)
        while more and not self.stopped.is_set():
            response = self._engine.submit(namespace, request).result()
            more = cast(pb.SweepLiveStatesResponse, response).more
