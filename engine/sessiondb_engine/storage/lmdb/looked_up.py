"""Remembers the small rows that writes look up in LMDB, or fail to find there.

Each write asks for the same few, and to prove a row absent takes a walk to its neighbours. They
cannot change before the next checkpoint, which begins a new generation.
"""

from collections.abc import Iterable, Iterator

from ..interface import Row, Snapshot

_MOST_ROWS = 4096
_SMALL_ROW_BYTES = 1024


class LookedUp:
    """Used under the writers' lock."""

    _stored: Snapshot

    def __init__(self) -> None:
        self._generation = 0
        self._rows: dict[bytes, bytes | None] = {}

    def over(self, stored: Snapshot, generation: int) -> Snapshot:
        if generation != self._generation or len(self._rows) > _MOST_ROWS:
            self._generation, self._rows = generation, {}
        self._stored = stored
        return self

    def get(self, key: bytes) -> bytes | None:
        if key in self._rows:
            return self._rows[key]
        value = self._stored.get(key)
        if len(key) + len(value or b"") <= _SMALL_ROW_BYTES and len(self._rows) <= _MOST_ROWS:
            self._rows[key] = value
        return value

    def prefetch(self, keys: Iterable[bytes]) -> None:
        """The map is as quick as any cache."""

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        return self._stored.scan(start, end, reverse)
