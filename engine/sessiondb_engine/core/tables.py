"""A table is a kind of record, its place in the key space, and its indexes."""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import zstandard
from google.protobuf.message import DecodeError, Message

from ..errors import DataLoss
from .keys import KeyPart, pack, unpack
from .layout import Part, Space, numbered

M = TypeVar("M", bound=Message)

# A pure function from a record's key and value to the keys of its index entries.
Index = Callable[[bytes, M], Sequence[bytes]]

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
        if _tables.setdefault((self._part is not None, place), self) is not self:
            raise AssertionError(f"two tables share {place!r}")

    def key(self, *parts: KeyPart) -> bytes:
        """A record's key, or a prefix of one. In a numbered table the first part is the number."""
        if self._part is None:
            return self._tag + pack(*parts)
        return numbered(int(parts[0]), self._part) + pack(*parts[1:])

    def decode(self, stored: bytes) -> M:
        try:
            return self.record_type.FromString(expand(stored))
        except DecodeError:
            raise unreadable() from None


def merge_into(page: Any, rows: Iterable[bytes], max_bytes: int) -> None:
    """Parses records straight into a repeated field, while they fit. The first always does."""
    room_bytes = max_bytes
    try:
        for stored in rows:
            serialized = expand(stored)
            room_bytes -= len(serialized)
            if room_bytes < 0 and page:
                return
            page.add().MergeFromString(serialized)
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
