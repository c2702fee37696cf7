"""Decides when a namespace is due a step of clean-up."""

import time
from collections.abc import Iterable
from itertools import islice
from random import SystemRandom

from ..storage import remote
from ..storage.interface import Snapshot
from .keys import first_part, text_range
from .txn import namespaces_in

_WRITES_BETWEEN_STEPS = 256
_SECONDS_BETWEEN_STEPS = 60.0
_SECONDS_BETWEEN_LEGS = 4.0
_NAMESPACES_PER_LEG = 32
# Each visit takes several round trips there.
_REMOTE_NAMESPACES_PER_LEG = 6

_chance = SystemRandom()


class Patrol:
    """Goes round the namespaces a few at a time, so that it costs the same however many exist."""

    def __init__(self) -> None:
        self._after = ""
        self._has_begun = False

    @property
    def is_under_way(self) -> bool:
        return bool(self._after)

    def next_leg(self, snapshot: Snapshot) -> list[str]:
        after, self._after = self._after, ""
        size = _REMOTE_NAMESPACES_PER_LEG if remote.current.snapshot else _NAMESPACES_PER_LEG
        leg = list(islice(namespaces_in(snapshot, after), size))
        is_full = len(leg) == size
        if is_full and not self._has_begun:
            # Or short-lived processes would never get past the first leg.
            first = _any_namespace(snapshot)
            leg = [first, *islice(namespaces_in(snapshot, first), size - 1)]
        self._after, self._has_begun = leg[-1] if is_full else "", True
        return leg


def _any_namespace(snapshot: Snapshot) -> str:
    """A random one, found by cutting the range of names in two until one is left."""
    start, end = text_range(b"", "")
    while True:
        first, last = (next(snapshot.scan(start, end, reverse))[0] for reverse in (False, True))
        if (name := first_part(first)) == first_part(last):
            return str(name)
        shared = next(index for index, byte in enumerate(first) if byte != last[index])
        cut = first[:shared] + bytes([_chance.randint(first[shared] + 1, last[shared])])
        start, end = _chance.choice([(start, cut), (cut, end)])


class UpkeepSchedule:
    """Used under the writer's lock."""

    def __init__(self) -> None:
        self._writes_since_step: dict[str, int] = {}
        self._due: set[str] = set()
        self._next_round = time.monotonic() + _SECONDS_BETWEEN_STEPS
        self._next_tidy = 0.0
        # Whether storage is tidied in this round. That must not wait for a long patrol to end.
        self.round_tidies = False

    def note_write(self, namespace: str, left_garbage: bool) -> bool:
        """Returns whether that makes a step due."""
        # A first write is due at once, or a store used by short-lived processes would never be.
        if not self._writes_since_step:
            self._next_round = min(self._next_round, time.monotonic())
        writes = self._writes_since_step.get(namespace, _WRITES_BETWEEN_STEPS) + 1
        if is_due := left_garbage or writes > _WRITES_BETWEEN_STEPS:
            self._due.add(namespace)
            writes = 0
        self._writes_since_step[namespace] = writes
        return is_due

    def seconds_until_due(self) -> float:
        return 0.0 if self._due else max(0.0, self._next_round - time.monotonic())

    def start_round_if_due(self) -> bool:
        """Now and then other namespaces are due, as things also expire while nothing is written."""
        if (now := time.monotonic()) < self._next_round:
            return False
        self._next_round = now + _SECONDS_BETWEEN_STEPS
        self.round_tidies = now >= self._next_tidy
        if self.round_tidies:
            self._next_tidy = self._next_round
        return True

    def make_due(self, namespaces: Iterable[str], more_follow: bool) -> None:
        self._due.update(namespaces)
        if more_follow:
            self._next_round = min(self._next_round, time.monotonic() + _SECONDS_BETWEEN_LEGS)

    def take_due(self) -> str | None:
        return self._due.pop() if self._due else None
