"""A table is a kind of record, its place in the key space, and its indexes."""

import threading
from collections.abc import Callable, Collection, Iterable
from typing import Any, Generic

import zstandard
from google.protobuf.message import DecodeError

from ..errors import DataLoss
from .keys import KeyPart, pack, unpack
from .layout import Part, Space, numbered
from .protobufs import M, frame_page

# A pure function from a record's key and value to the keys of its index entries.
Index = Callable[[bytes, M], Collection[bytes]]

_REMEMBERED_RECORDS = 512
_COMPRESS_FROM_BYTES = 1024
# No protobuf message starts with a zero byte, so small records need no prefix.
_COMPRESSED = b"\x00"

_tables: dict[tuple[bool, int], "Table[Any]"] = {}


class Table(Generic[M]):
    def __init__(
        self, place: Space | Part, record_type: type[M], index: Index[M] | None = None
    ) -> None:
        self.record_type = record_type
        self.index = index
        self._part = place if isinstance(place, Part) else None
        self._tag = pack(place)
        # For each key, what was last saved there and its index entries.
        self._last_saved: dict[bytes, tuple[bytes, Collection[bytes]]] = {}
        if _tables.setdefault((self._part is not None, place), self) is not self:
            raise AssertionError(f"two tables share {place!r}")

    def key(self, *parts: KeyPart) -> bytes:
        """A record's key, or a prefix of one. In a numbered table the first part is the number."""
        if self._part is None:
            return self._tag + pack(*parts)
        prefix = numbered(int(parts[0]), self._part)
        return prefix + pack(*parts[1:]) if len(parts) > 1 else prefix

    def decode(self, stored: bytes) -> M:
        try:
            return self.record_type.FromString(expand(stored))
        except DecodeError:
            raise unreadable() from None

    def entries(self, key: bytes, record: M) -> Collection[bytes]:
        return self.index(key, record) if self.index else ()

    def stored_entries(self, key: bytes, stored: bytes) -> Collection[bytes]:
        saved, entries = self._last_saved.get(key, (None, ()))
        return entries if saved == stored else self.entries(key, self.decode(stored))

    def remember(self, key: bytes, stored: bytes, entries: Collection[bytes]) -> None:
        """Spares the next save of a busy record, such as a session's, half of its work."""
        if len(self._last_saved) >= _REMEMBERED_RECORDS:
            self._last_saved.clear()
        if len(stored) < _COMPRESS_FROM_BYTES:
            self._last_saved[key] = stored, entries


def decode_page(page_type: type[M], rows: Iterable[bytes], max_bytes: int) -> M:
    """A message whose first field lists these stored records, or as many as fit."""
    try:
        return page_type.FromString(frame_page(map(expand, rows), max_bytes))
    except DecodeError:
        raise unreadable() from None


def table_of(key: bytes) -> Table[Any] | None:
    parts = unpack(key)
    is_numbered = len(parts) > 2 and parts[0] == Space.NUMBERED
    tag = parts[2 if is_numbered else 0]
    return _tables.get((is_numbered, tag)) if isinstance(tag, int) else None


class _Zstd(threading.local):
    """zstd contexts are slow to make and cannot be shared between threads."""

    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=3, write_checksum=True).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_zstd = _Zstd()


def compress(serialized: bytes) -> bytes:
    if len(serialized) < _COMPRESS_FROM_BYTES:
        return serialized
    return min(serialized, _COMPRESSED + _zstd.compress(serialized), key=len)


def expand(stored: bytes) -> bytes:
    if not stored or stored[0]:
        return stored
    try:
        return _zstd.decompress(stored[1:])
    except (zstandard.ZstdError, MemoryError):
        raise unreadable() from None


def unreadable() -> DataLoss:
    return DataLoss(
        "RECORD_DAMAGED",
        "A stored record is missing or cannot be read. Run `sessiondb check` to find it.",
    )
