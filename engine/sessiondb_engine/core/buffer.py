"""Writes held in memory over a snapshot, until their group commits."""

from bisect import insort
from collections.abc import Iterable, Iterator

from ..storage.interface import Row, Snapshot
from ..storage.merging import keys_between, merge

# Up to this many are quicker to insert one by one than to sort with all the others.
_FEW_KEYS = 64


class WriteBuffer:
    """Reads see the buffered writes. `rollback` undoes them back to a `mark`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.changes: dict[bytes, bytes | None] = {}
        self.size_bytes = 0
        self._snapshot = snapshot
        # A group reads the same few rows again and again, and each storage call is dear.
        self._fetched: dict[bytes, bytes | None] = {}
        # The key, whether it was buffered before, and with what value.
        self._undo: list[tuple[bytes, bool, bytes | None]] = []
        self._sorted_keys: list[bytes] = []
        self._sorted_up_to = 0

    def get(self, key: bytes) -> bytes | None:
        if key in self.changes:
            return self.changes[key]
        if key not in self._fetched:
            self._fetched[key] = self._snapshot.get(key)
        return self._fetched[key]

    def prefetch(self, keys: Iterable[bytes]) -> None:
        self._snapshot.prefetch(key for key in keys if key not in self.changes)

    def set(self, key: bytes, value: bytes | None) -> None:
        changes = self.changes
        self._undo.append((key, key in changes, changes.get(key)))
        changes[key] = value
        if value:
            self.size_bytes += len(value)

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        """Writes made while the scan is under way do not show in it."""
        inside = keys_between(self._keys_in_order(), start, end)
        stored = self._snapshot.scan(start, end, reverse)
        if not inside:
            return stored
        return merge(stored, {key: self.changes[key] for key in inside}, inside, reverse)

    def mark(self) -> int:
        return len(self._undo)

    def values_at(self, mark: int) -> dict[bytes, bytes | None]:
        """What each row that has been written since `mark` held then."""
        first = {key: (was_buffered, old) for key, was_buffered, old in self._undo[mark:][::-1]}
        fetched = self._fetched
        unread = [key for key, (was_buffered, _) in first.items() if not was_buffered]
        unread = [key for key in unread if key not in fetched]
        self._snapshot.prefetch(unread)
        fetched.update((key, self._snapshot.get(key)) for key in unread)
        return {key: old if was else fetched[key] for key, (was, old) in first.items()}

    def rollback(self, mark: int) -> None:
        while len(self._undo) > mark:
            key, was_buffered, previous = self._undo.pop()
            if was_buffered:
                self.changes[key] = previous
            else:
                self.changes.pop(key, None)  # Ctrl-C may have come before it was set.
        if self._sorted_up_to > mark:
            self._sorted_keys, self._sorted_up_to = [], 0

    def _keys_in_order(self) -> list[bytes]:
        """Sorted only when a scan asks, since most writes never scan."""
        recent = self._undo[self._sorted_up_to :]
        self._sorted_up_to = len(self._undo)
        added = [key for key, was_buffered, _ in recent if not was_buffered]
        if len(added) <= _FEW_KEYS:
            for key in added:
                insort(self._sorted_keys, key)
        else:
            self._sorted_keys += added
            self._sorted_keys.sort()
        return self._sorted_keys
