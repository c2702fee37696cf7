"""One key-value space: a session's, an owner's or the namespace's.

A value is found as it is stored: the data of a deduplicated one is an outline. `whole` fills it in.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.keys import end_of, pack, text_range
from sessiondb_engine.core.layout import Part, Space, number_in
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import for_each, map_ahead
from sessiondb_engine.core.tables import Table, table_of, unreadable
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, require_id
from sessiondb_engine.errors import NotFound, quote
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.values_pb2 import Value

from ..sessions.records import load_session
from . import chunks


def _by_expiry(key: bytes, value: Value) -> list[bytes]:
    if not value.HasField("expires_at"):
        return []
    return [pack(Space.VALUE_BY_EXPIRY, to_ns(value.expires_at), value.revision)]


SESSION_VALUES = Table(Part.VALUE, Value, _by_expiry)
# Keyed by owner first. The namespace's own values have the empty owner.
SHARED_VALUES = Table(Space.VALUE, Value, _by_expiry)


class ValueSpace:
    def __init__(self, txn: ReadTxn, request: Any) -> None:
        """The space that a request's `session_id` and `owner` choose."""
        self._txn = txn
        self._session_id = self._owner = ""
        if request.HasField("session_id"):
            if request.HasField("owner"):
                raise invalid("session_id", "and owner each choose a space. Give only one.")
            record = load_session(txn, request.session_id)
            self._session_id = record.session.id
            self._table, self._prefix = SESSION_VALUES, SESSION_VALUES.key(record.number)
        else:
            if request.HasField("owner"):
                self._owner = require_id(request.owner, "owner")
            self._table, self._prefix = SHARED_VALUES, SHARED_VALUES.key(self._owner)

    def locate(self, parts: Sequence[str], field: str) -> bytes:
        limits.require_within(len(parts), limits.MAX_KEY_PARTS, field, "parts", "Use fewer.")
        size = sum(len(part.encode()) for part in parts)
        limits.require_within(size, limits.MAX_KEY_BYTES, field, "bytes", "Use a shorter one.")
        return self._prefix + pack(*parts)

    def range(self, prefix: Sequence[str], starts_with: str) -> tuple[bytes, bytes]:
        start = self.locate(prefix, "prefix")
        return text_range(start, starts_with) if starts_with else (start, end_of(start))

    def find(self, key: Sequence[str]) -> Value | None:
        if not key:
            raise invalid("key", "has no parts. Give at least one.")
        return self.if_alive(self._txn.load(self._table, self.locate(key, "key")))

    def find_each(self, prefix: Sequence[str], names: Sequence[str]) -> Iterator[Value | None]:
        self.locate([*prefix, max(names, key=lambda name: len(name.encode()), default="")], "key")
        start = self.locate(prefix, "prefix")
        self._txn.prefetch(start + pack(name) for name in names)
        return (self.if_alive(self._txn.load(self._table, start + pack(name))) for name in names)

    def load(self, key: Sequence[str]) -> Value:
        value = self.find(key)
        if value is None:
            raise NotFound(
                "VALUE_NOT_FOUND",
                f"{describe(key)} is absent or has expired. Check the key, and whether it belongs "
                "to a session or an owner.",
            )
        return value

    def scan(
        self, start: bytes, end: bytes, reverse: bool = False
    ) -> Iterator[tuple[bytes, Value]]:
        """Expired values too."""
        return self._txn.records(self._table, start, end, reverse)

    def if_alive(self, value: Value | None) -> Value | None:
        if value and value.HasField("expires_at") and to_ns(value.expires_at) <= self._txn.now_ns:
            return None
        return value

    def whole(self, stored: Value) -> Value:
        if not stored.deduplicated:
            return stored
        value = clone(stored)
        value.data = self._data(stored)
        return value

    def fill_in(self, values: Iterable[Value]) -> None:
        """Makes each whole, in place."""
        outlined = [value for value in values if value.deduplicated]
        for value, data in zip(outlined, map_ahead(self._txn, self._data, outlined), strict=True):
            value.data = data

    def put(self, txn: WriteTxn, old: Value | None, new: Value) -> None:
        """`old` is as it was found, and `new` is whole."""
        key, event = self.locate(new.key, "key"), self._event(feed_pb2.EVENT_KIND_VALUE_PUT, new)
        replaced = old or txn.load(self._table, key)  # It may only have expired.
        if old and txn.is_hooked(event.kind):
            old = self.whole(old)
        new.revision = txn.next_revision
        txn.save(self._table, key, self._outlined(txn, new) if new.deduplicated else new)
        if replaced:
            _release(txn, key, replaced)
        txn.publish(event, old, new)

    def delete(self, txn: WriteTxn, old: Value) -> None:
        event = self._event(feed_pb2.EVENT_KIND_VALUE_DELETED, old)
        shown = self.whole(old) if txn.is_hooked(event.kind) else old
        _remove(txn, self._table, self.locate(old.key, "key"), old)
        txn.publish(event, shown)

    def _data(self, stored: Value) -> bytes:
        return chunks.load(self._txn, number_in(self._prefix), stored.data)

    def _outlined(self, txn: WriteTxn, value: Value) -> Value:
        if not self._session_id:
            raise invalid("deduplicate", "is only for a session's values. Give a session_id.")
        stored = clone(value)
        stored.data = chunks.store(txn, number_in(self._prefix), value.data)
        return stored

    def _event(self, kind: feed_pb2.EventKind, value: Value) -> feed_pb2.Event:
        return feed_pb2.Event(
            kind=kind, session_id=self._session_id, owner=self._owner, key=value.key
        )


def bytes_when_whole(stored: Value) -> int:
    if not stored.deduplicated:
        return stored.ByteSize()
    return stored.ByteSize() - len(stored.data) + chunks.read_outline(stored.data).size_bytes


def describe(key: Sequence[str]) -> str:
    return f"The value at {quote(' / '.join(key))}"


def drop_expired(txn: WriteTxn, max_rows: int) -> bool:
    """Returns whether more may remain."""
    start = pack(Space.VALUE_BY_EXPIRY)
    expired = list(islice(txn.scan(start, start + pack(txn.now_ns + 1)), max_rows))

    def drop(key: bytes) -> None:
        table = table_of(key)
        if table is None:
            raise unreadable()
        _remove(txn, table, key, txn.follow(table, key))

    for_each(txn, [key for _, key in expired], drop)
    return len(expired) == max_rows


def _remove(txn: WriteTxn, table: Table[Value], key: bytes, stored: Value) -> None:
    txn.remove(table, key, stored)
    _release(txn, key, stored)


def _release(txn: WriteTxn, key: bytes, stored: Value) -> None:
    if stored.deduplicated:
        chunks.release(txn, number_in(key), stored.data)
