"""Decides when a namespace is due a step of clean-up. Used by the writer thread alone."""

import logging
import time

from ..errors import Error
from ..storage.interface import Storage
from .txn import namespaces_in

_WRITES_BETWEEN_STEPS = 256
_SECONDS_BETWEEN_STEPS = 60.0

logger = logging.getLogger("sessiondb")


class UpkeepSchedule:
    def __init__(self, storage: Storage | None = None) -> None:
        """Without the storage to look in, it knows only the namespaces that it sees written."""
        self._storage = storage
        self._writes_since_step: dict[str, int] = {}
        self._due: set[str] = set()
        self._next_round = time.monotonic() + _SECONDS_BETWEEN_STEPS

    def note_write(self, namespace: str, left_garbage: bool) -> None:
        # A first write is due at once, or a store used by short-lived processes would never be.
        if not self._writes_since_step:
            self._next_round = min(self._next_round, time.monotonic())
        writes = self._writes_since_step.get(namespace, _WRITES_BETWEEN_STEPS) + 1
        if left_garbage or writes > _WRITES_BETWEEN_STEPS:
            self._due.add(namespace)
            writes = 0
        self._writes_since_step[namespace] = writes

    def seconds_until_due(self) -> float:
        return 0.0 if self._due else max(0.0, self._next_round - time.monotonic())

    def start_round_if_due(self) -> bool:
        """Now and then every namespace is due, as things also expire while nothing is written."""
        if time.monotonic() < self._next_round:
            return False
        self._next_round = time.monotonic() + _SECONDS_BETWEEN_STEPS
        self._due.update(self._namespaces())
        return True

    def take_due(self) -> str | None:
        return self._due.pop() if self._due else None

    def _namespaces(self) -> list[str]:
        if self._storage is not None:
            try:
                return self._storage.read(lambda snapshot: list(namespaces_in(snapshot)))
            except (Error, ValueError) as error:  # A garbled key must not end the writer.
                logger.warning("Clean-up failed: %s", error)
        return list(self._writes_since_step)
