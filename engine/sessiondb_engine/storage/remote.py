"""A snapshot of rows that lie across a network, where what counts is the number of round trips."""

import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from ..limits import MAX_STALL_SECONDS, MIB
from .interface import Row
from .long_keys import MAX_KEY_BYTES

T = TypeVar("T")

# A walk that may be long fetches for this many rows at first, and then for ever more.
FIRST_STEP = 128
LONGEST_STEP = 8192
_MAX_KEPT_BYTES = 32 * MIB
# About what Python needs to keep a key and a value, apart from the value's bytes.
_BYTES_PER_ROW = 250
# A trial that computes for longer than this for each round trip that it saves is the last.
_SECONDS_PER_SAVED_TRIP = 0.02
# Work on rows that are all here must not look to the database like a writer that has frozen.
_QUIET_SECONDS = MAX_STALL_SECONDS / 5


def longer_step(rows: int) -> int:
    return min(8 * rows, LONGEST_STEP)


class Range(NamedTuple):
    start: bytes
    end: bytes
    reverse: bool


class Step(NamedTuple):
    """The first rows of a range."""

    rows: list[Row]
    is_last: bool


Fetched = tuple[dict[bytes, bytes | None], dict[Range, Step]]


@dataclass(slots=True)
class _Values:
    values: list[bytes]
    times_followed: int = 0


class Source(Protocol):
    def fetch(self, keys: Sequence[bytes], ranges: Sequence[Range], rows_each: int) -> Fetched:
        """One round trip. It may leave out what is large, unless that is all that is asked for."""

    def fetch_skipping(self, first: Range, offset: int, count: int) -> dict[Range, Step]:
        """See `RemoteSnapshot.prefetch_skipping`."""

    def show_life(self) -> None:
        """A round trip that does nothing."""


class NotFetched(BaseException):
    """Ends a trial. Not an Exception, so that no handler takes it for a fault to report."""


class RemoteSnapshot:
    """Keeps what it fetches. In a trial it fetches nothing, but notes what it is asked for."""

    def __init__(self, source: Source) -> None:
        self.round_trips = 0
        self.is_in_trial = False
        self._source = source
        self._values: dict[bytes, bytes | None] = {}
        self._steps: dict[Range, Step] = {}
        self._kept_bytes = self._fetched_bytes = 0
        self._quiet_until = time.monotonic() + _QUIET_SECONDS
        self._skips = FIRST_STEP
        # The values of each scanned step, under each of those values. Filled in when it is needed.
        self._neighbours: dict[bytes, _Values] = {}
        self._unlisted: list[list[Row]] = []
        self._misses = 0
        self._wanted_keys: set[bytes] = set()
        self._wanted_ranges: set[Range] = set()
        # These must be fetched alone.
        self._large: set[bytes | Range] = set()

    def get(self, key: bytes) -> bytes | None:
        if time.monotonic() > self._quiet_until:
            self._show_life()
        if key not in self._values:
            self._fetch([key, *self._likely_after(key)], [])
        if key not in self._values:
            self._fetch([key], [])
        return self._values[key]

    def prefetch(self, keys: Iterable[bytes]) -> None:
        if missing := {key for key in keys if key not in self._values and key not in self._large}:
            self._fetch([*missing], [])

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        step_rows = FIRST_STEP
        while start < end:
            rest = Range(start, end, reverse)
            if time.monotonic() > self._quiet_until:
                self._show_life()
            if rest not in self._steps:
                self._fetch([], [rest], step_rows)
            rows, is_last = self._steps[rest]
            yield from rows
            if is_last:
                return
            start, end = (start, rows[-1][0]) if reverse else (rows[-1][0] + b"\x00", end)
            step_rows = longer_step(step_rows)

    def prefetch_skipping(self, first: Range, offset: int) -> None:
        """A hint for the scans of `core/skipping.py`. Each takes one row, and the next begins past
        all keys that have the same packed part at `offset`."""
        if first not in self._steps and not self.is_in_trial:
            self._make_room(_MAX_KEPT_BYTES)
            self._keep({}, self._source.fetch_skipping(first, offset, self._skips))
            self._skips = longer_step(self._skips)

    def until_laden(self, items: Iterable[T]) -> Iterator[T]:
        """Stops early if getting them fetches much, since they may hold on to it."""
        limit = self._fetched_bytes + _MAX_KEPT_BYTES // 4
        for item in items:
            yield item
            if self._fetched_bytes > limit:
                return

    def fetch_for(self, trial: Callable[[], None], max_trials: int) -> None:
        """Runs `trial` and fetches all that it missed, again and again until it misses nothing."""
        if self.is_in_trial:  # The outer one will fetch, and come here again.
            misses = self._misses
            trial()
            if self._misses > misses:
                raise NotFetched
            return
        self._make_room(_MAX_KEPT_BYTES // 2)
        for _ in range(max_trials):
            self._wanted_keys, self._wanted_ranges = set(), set()
            self.is_in_trial, started = True, time.thread_time()
            try:
                trial()
            finally:
                self.is_in_trial = False
            keys, ranges = self._wanted_keys - self._large, self._wanted_ranges - self._large
            if not (keys or ranges) or self._kept_bytes > _MAX_KEPT_BYTES:
                return
            seconds_each = (time.thread_time() - started) / (len(keys) + len(ranges))
            self._fetch([*keys], [*ranges])
            if seconds_each > _SECONDS_PER_SAVED_TRIP:
                return

    def _show_life(self) -> None:
        self._source.show_life()
        self._quiet_until = time.monotonic() + _QUIET_SECONDS

    def _likely_after(self, key: bytes) -> Collection[bytes]:
        """Reads ahead in a walk along an index, once a second entry is followed.

        The value of an entry is its record's key without the namespace, which ends at a NUL.
        """
        while self._unlisted:
            listed = _Values([v for _, v in self._unlisted.pop() if len(v) < MAX_KEY_BYTES])
            self._neighbours.update(dict.fromkeys(listed.values, listed))
        split = key.find(0) + 1
        namespace, followed = key[:split], key[split:]
        if (step := self._neighbours.get(followed)) is None:
            return ()
        step.times_followed += 1
        if step.times_followed != 2:
            return ()
        # Other rows than entries may lie between them. No record begins as a key does.
        keys = {namespace + value for value in step.values if value[:1] == followed[:1]}
        return [each for each in keys if each not in self._values and each != key]

    def _fetch(self, keys: list[bytes], ranges: list[Range], rows_each: int = FIRST_STEP) -> None:
        if self.is_in_trial:
            self._wanted_keys.update(keys)
            self._wanted_ranges.update(ranges)
            self._misses += 1
            raise NotFetched
        self._make_room(_MAX_KEPT_BYTES)
        values, steps = self._source.fetch(keys, ranges, rows_each)
        self._keep(values, steps)
        self._large.update({*keys} - values.keys(), {*ranges} - steps.keys())

    def _keep(self, values: dict[bytes, bytes | None], steps: dict[Range, Step]) -> None:
        self.round_trips += 1
        for step in steps.values():
            values.update(step.rows)
            self._unlisted.append(step.rows)
        self._values |= values
        self._steps |= steps
        size = _BYTES_PER_ROW * (len(values) + len(steps))
        size += sum(map(len, filter(None, values.values())))
        self._kept_bytes += size
        self._fetched_bytes += size
        self._quiet_until = time.monotonic() + _QUIET_SECONDS

    def _make_room(self, max_bytes: int) -> None:
        if self._kept_bytes > max_bytes:
            self._values, self._steps, self._large, self._kept_bytes = {}, {}, set(), 0
            self._neighbours, self._unlisted = {}, []


class _Current(threading.local):
    # What this thread's transaction reads, under whatever buffers. None in a folder.
    snapshot: RemoteSnapshot | None = None


current = _Current()
