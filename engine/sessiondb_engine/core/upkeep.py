"""Decides when a namespace is due a step of clean-up. Used under the writer's lock."""

import time
from collections.abc import Iterable

_WRITES_BETWEEN_STEPS = 256
_SECONDS_BETWEEN_STEPS = 60.0


class UpkeepSchedule:
    def __init__(self) -> None:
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
        return True

    def make_due(self, namespaces: Iterable[str]) -> None:
        self._due.update(namespaces)

    def take_due(self) -> str | None:
        return self._due.pop() if self._due else None
