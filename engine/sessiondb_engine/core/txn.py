"""What a handler sees: one namespace at one moment. Keys here leave the namespace out."""

import os
import random
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import Any

from sessiondb_proto.v1.feed_pb2 import Event

from ..storage.interface import Row, Snapshot
from .buffer import WriteBuffer
from .hooks import Change, Hooks
from .keys import KeyPart, end_of, pack, text_range
from .layout import Counter, Space
from .protobufs import M
from .skipping import distinct_parts
from .tables import Table, compress, unreadable
from .times import set_time

EVENTS = Table(Space.EVENT, Event)

_COUNTER_KEYS = {counter: pack(Space.COUNTER, counter) for counter in Counter}
_RULED_KINDS_KEY = _COUNTER_KEYS[Counter.RULED_KINDS]
# Our own generator, since a program may seed the shared one.
_stamps = random.Random()
os.register_at_fork(after_in_child=_stamps.seed)


def namespaces_in(snapshot: Snapshot, after: str = "") -> Iterator[str]:
    start, end = text_range(b"", "")
    if after:
        start = end_of(pack(after))
    return map(str, distinct_parts(snapshot, b"", start, end))


class ReadTxn:
    def __init__(self, snapshot: Snapshot, namespace: str, now_ns: int) -> None:
        self.snapshot = snapshot
        self.namespace = namespace
        self.now_ns = now_ns
        self._prefix = pack(namespace)

    def get(self, key: bytes) -> bytes | None:
        return self.snapshot.get(self._prefix + key)

    def prefetch(self, keys: Iterable[bytes]) -> None:
        """Lets a remote back end fetch these rows together."""
        self.snapshot.prefetch(self._prefix + key for key in keys)

    def scan(self, start: bytes, end: bytes | None = None, reverse: bool = False) -> Iterator[Row]:
        """The rows from `start` up to `end`. With no end, those that have `start` as a prefix."""
        skip = len(self._prefix)
        rows = self.scan_raw(start, end_of(start) if end is None else end, reverse)
        return ((key[skip:], value) for key, value in rows)

    def scan_raw(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        """A quicker `scan` for those who want only values: its keys still have the namespace."""
        return self.snapshot.scan(self._prefix + start, self._prefix + end, reverse)

    def distinct(
        self, prefix: bytes, start: bytes = b"", end: bytes = b"", reverse: bool = False
    ) -> Iterator[KeyPart]:
        """Each value of the part that follows `prefix`. `start` and `end` bound what follows it."""
        prefix = self._prefix + prefix
        last = prefix + end if end else end_of(prefix)
        return distinct_parts(self.snapshot, prefix, prefix + start, last, reverse)

    def load(self, table: Table[M], key: bytes) -> M | None:
        stored = self.get(key)
        return None if stored is None else table.decode(stored)

    def follow(self, table: Table[M], key: bytes) -> M:
        """The record that an index entry points to."""
        record = self.load(table, key)
        if record is None:
            raise unreadable()
        return record

    def records(
        self, table: Table[M], start: bytes, end: bytes | None = None, reverse: bool = False
    ) -> Iterator[tuple[bytes, M]]:
        return ((key, table.decode(value)) for key, value in self.scan(start, end, reverse))

    def counter(self, counter: Counter) -> int:
        return int.from_bytes(self.get(_COUNTER_KEYS[counter]) or b"", signed=True)


class WriteTxn(ReadTxn):
    """Records change only through `insert`, `save` and `remove`, which keep the indexes true."""

    def __init__(self, buffer: WriteBuffer, namespace: str, now_ns: int, hooks: Hooks) -> None:
        super().__init__(buffer, namespace, now_ns)
        self.buffer = buffer
        self.hooks = hooks
        # Changes that hooks have yet to see.
        self.unhooked: list[Change] = []
        self.hook_depth = 0
        # Set by a handler that has left clean-up to be done.
        self.left_garbage = False
        # Set by a handler that no rule may refuse. It lasts until that request's hooks have run.
        self.skips_rules = False
        # The ids of the leases that the request, and any batch around it, is made under.
        self.fence: tuple[str, ...] = ()
        # While totals are held back, each with the function that stores it. See `sums.py`.
        self.sums: dict[Hashable, tuple[Any, Callable[[Any], None]]] | None = None

    def insert(self, table: Table[M], key: bytes, new: M) -> None:
        """Like `save`, for a key that is known to be unused. It spares a read."""
        self._replace(key, compress(new.SerializeToString()), (), table.entries(key, new))

    def save(self, table: Table[M], key: bytes, new: M) -> None:
        old = self.get(key) if table.index else None
        if old is None:
            self.insert(table, key, new)
            return
        stored, entries = compress(new.SerializeToString()), table.entries(key, new)
        self._replace(key, stored, table.stored_entries(key, old), entries)
        table.remember(key, stored, entries)

    def remove(self, table: Table[M], key: bytes, old: M) -> None:
        self._replace(key, None, table.entries(key, old), ())

    def increment(self, counter: Counter, amount: int = 1) -> int:
        value = self.counter(counter) + amount
        self.buffer.set(self._prefix + _COUNTER_KEYS[counter], value.to_bytes(8, signed=True))
        return value

    @property
    def next_revision(self) -> int:
        """The revision that the next `publish` will take."""
        return self.counter(Counter.REVISION) + 1

    def publish(self, event: Event, old: Any = None, new: Any = None) -> int:
        """Puts a change on the feed and before the hooks. Returns its revision."""
        revision = self.increment(Counter.REVISION)
        set_time(event.timestamp, self.now_ns)
        # A stored event's `cursor` is a random stamp, by which a cursor knows its own history.
        event.cursor = _stamps.randbytes(4).hex()
        self.insert(EVENTS, EVENTS.key(revision), event)
        event.ClearField("cursor")
        if self.is_hooked(event.kind):
            self.unhooked.append(Change.describe(self.namespace, event, revision, old, new))
        return revision

    def is_hooked(self, kind: int) -> bool:
        """Whether a hook or a rule will be shown changes of this kind."""
        return self.is_ruled(kind) or bool(self.hooks.matching(self.namespace, kind))

    def has_hooks_or_rules(self) -> bool:
        return self.hooks.are_registered() or any(self.get(_RULED_KINDS_KEY) or b"")

    def is_ruled(self, kind: int) -> bool:
        guarded = self.buffer.get(self._prefix + _RULED_KINDS_KEY)
        return bool(guarded and int.from_bytes(guarded) >> kind & 1 and not self.skips_rules)

    def _replace(
        self, key: bytes, stored: bytes | None, before: Collection[bytes], after: Collection[bytes]
    ) -> None:
        """Writes a record, and the difference between its old and its new index entries."""
        prefix, write = self._prefix, self.buffer.set
        write(prefix + key, stored)
        for entry in before:
            if entry not in after:
                write(prefix + entry, None)
        for entry in after:
            if entry not in before:
                write(prefix + entry, key)
