"""A snapshot of rows that lie across a network, where what counts is the number of round trips."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from ..limits import MIB
from .interface import Row

_FIRST_STEP_ROWS = 128
_MAX_STEP_ROWS = 8192
_MAX_KEPT_BYTES = 32 * MIB
# About what Python needs to keep a key and a value, apart from the value's bytes.
_BYTES_PER_ROW = 250


class Range(NamedTuple):
    start: bytes
    end: bytes
    reverse: bool


class Step(NamedTuple):
    """The first rows of a range."""

    rows: list[Row]
    is_last: bool


Fetched = tuple[dict[bytes, bytes | None], dict[Range, Step]]


class Source(Protocol):
    def fetch(self, keys: Sequence[bytes], ranges: Sequence[Range], rows_each: int) -> Fetched:
        """One round trip. It may leave out what is large, unless that is all that is asked for."""

    def fetch_skipping(self, start: bytes, end: bytes, offset: int) -> dict[Range, Step]:
        """See `RemoteSnapshot.prefetch_skipping`."""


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
        self._kept_bytes = 0
        self._wanted_keys: set[bytes] = set()
        self._wanted_ranges: set[Range] = set()
        # These must be fetched alone.
        self._large: set[bytes | Range] = set()

    def get(self, key: bytes) -> bytes | None:
        if key not in self._values:
            self._fetch([key], [])
        return self._values[key]

    def prefetch(self, keys: Iterable[bytes]) -> None:
        if missing := {key for key in keys if key not in self._values and key not in self._large}:
            self._fetch([*missing], [])

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        step_rows = _FIRST_STEP_ROWS
        while start < end:
            rest = Range(start, end, reverse)
            if rest not in self._steps:
                self._fetch([], [rest], step_rows)
            rows, is_last = self._steps[rest]
            yield from rows
            if is_last:
                return
            start, end = (start, rows[-1][0]) if reverse else (rows[-1][0] + b"\x00", end)
            step_rows = min(8 * step_rows, _MAX_STEP_ROWS)

    def prefetch_skipping(self, start: bytes, end: bytes, offset: int) -> None:
        """A hint for scans that each take one row, and then skip all keys that are the same as
        its own up to the first NUL past `offset`, by going on from those bytes and 0xFE."""
        if not self.is_in_trial and Range(start, end, False) not in self._steps:
            self._make_room(_MAX_KEPT_BYTES)
            self._keep({}, self._source.fetch_skipping(start, end, offset))

    def fetch_for(self, trial: Callable[[], None], max_trials: int) -> None:
        """Runs `trial` and fetches all that it missed, again and again until it misses nothing."""
        self._make_room(_MAX_KEPT_BYTES // 2)
        for _ in range(max_trials):
            self._wanted_keys, self._wanted_ranges = set(), set()
            self.is_in_trial = True
            try:
                trial()
            finally:
                self.is_in_trial = False
            keys, ranges = self._wanted_keys - self._large, self._wanted_ranges - self._large
            if not (keys or ranges) or self._kept_bytes > _MAX_KEPT_BYTES:
                return
            self._fetch([*keys], [*ranges])

    def _fetch(
        self, keys: list[bytes], ranges: list[Range], rows_each: int = _FIRST_STEP_ROWS
    ) -> None:
        if self.is_in_trial:
            self._wanted_keys.update(keys)
            self._wanted_ranges.update(ranges)
            raise NotFetched
        self._make_room(_MAX_KEPT_BYTES)
        values, steps = self._source.fetch(keys, ranges, rows_each)
        self._keep(values, steps)
        if len(values) + len(steps) < len(keys) + len(ranges):
            self._large.update({*keys} - values.keys(), {*ranges} - steps.keys())

    def _keep(self, values: dict[bytes, bytes | None], steps: dict[Range, Step]) -> None:
        self.round_trips += 1
        for step in steps.values():
            values.update(step.rows)
        self._values |= values
        self._steps |= steps
        self._kept_bytes += _BYTES_PER_ROW * (len(values) + len(steps))
        self._kept_bytes += sum(map(len, filter(None, values.values())))

    def _make_room(self, max_bytes: int) -> None:
        if self._kept_bytes > max_bytes:
            self._values, self._steps, self._large, self._kept_bytes = {}, {}, set(), 0


class _Current(threading.local):
    # What this thread's transaction reads, under whatever buffers. None in a folder.
    snapshot: RemoteSnapshot | None = None


current = _Current()
