"""The rows of the data file, each of which is checked with its key when it is read.

A stored value ends in two CRC-32s: one of the key, then one of the key and all before it. A damaged
key could hide a row, so a read that finds nothing, and each end of a scan, also checks the keys of
the rows on either side.
"""

import secrets
import struct
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from zlib import crc32

import lmdb

from sessiondb_engine.errors import Error

from ..damage import DAMAGED, report_damage, row_damaged
from ..interface import Row

# No row of the engine's begins with this byte, and the tails of long keys are longer.
POSITION_KEY = b"\xff"
CHECKSUM_BYTES = 8

_POSITION = struct.Struct("<QQ")
# The CRC-32 of any bytes that are followed by their own CRC-32.
_RESIDUE = 0x2144DF1C
_PAST_ALL_KEYS = b"\xff" * 512


class Position(NamedTuple):
    """Which records of the journal follow the data file."""

    generation: int
    # Of the last commit that the data file holds.
    sequence: int


def position_row(sequence: int) -> tuple[Position, Row]:
    """The generation is random, so that no earlier or foreign record can pass for one of it."""
    position = Position(secrets.randbits(64), sequence)
    return position, (POSITION_KEY, _POSITION.pack(*position))


def parse_position(value: bytes) -> Position:
    return Position(*_POSITION.unpack(value))


def with_checksums(key: bytes, value: bytes) -> bytes:
    of_key = crc32(key)
    trailer = of_key.to_bytes(4, "little")
    return b"".join((value, trailer, crc32(trailer, crc32(value, of_key)).to_bytes(4, "little")))


def is_sound(key: bytes, stored: bytes | memoryview) -> bool:
    return crc32(stored, crc32(key)) == _RESIDUE


def _has_sound_key(key: bytes, stored: memoryview) -> bool:
    of_key = stored[-CHECKSUM_BYTES:-4]
    return of_key == crc32(key).to_bytes(4, "little") or _is_trailer_damaged(key, stored)


def _is_trailer_damaged(key: bytes, stored: memoryview) -> bool:
    """Whether the last checksum vouches for the key, although the key's own does not."""
    return with_checksums(key, bytes(stored[:-CHECKSUM_BYTES]))[-4:] == stored[-4:]


class Rows:
    """A transaction as a snapshot of the keys that LMDB can hold."""

    __slots__ = ("_explain", "_txn")

    def __init__(
        self, txn: "lmdb.Transaction[memoryview]", explain: Callable[[lmdb.Error], Error]
    ) -> None:
        self._txn = txn
        self._explain = explain

    def get(self, key: bytes) -> bytes | None:
        try:
            stored = self._txn.get(key)
        except lmdb.Error as error:
            raise self._explain(error) from error
        if stored is None:
            for _ in self.scan(key, key + b"\0"):
                raise row_damaged()
            return None
        if crc32(stored, crc32(key)) != _RESIDUE:
            raise row_damaged()
        return stored[:-CHECKSUM_BYTES].tobytes()

    def prefetch(self, keys: Iterable[bytes]) -> None:
        """The map is as quick as any cache."""

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        try:
            cursor = self._txn.cursor()
            # Begin on the row just outside the range. Without one, a cursor begins at the far end.
            if reverse:
                has_neighbour = cursor.set_range(end)
            else:
                has_neighbour = cursor.prev() if cursor.set_range(start) else cursor.last()
            last = _PAST_ALL_KEYS if reverse else b""
            if has_neighbour and (cursor.key().tobytes() >= (end if reverse else start)) != reverse:
                report_damage(cursor.key().tobytes())  # A damaged branch page misled the search.
            for stored_key, stored in cursor.iterprev() if reverse else cursor.iternext():
                key = stored_key.tobytes()
                is_in_order = key < last if reverse else key > last
                if is_in_order and start <= key < end and crc32(stored, crc32(key)) == _RESIDUE:
                    yield key, stored[:-CHECKSUM_BYTES].tobytes()
                elif not (is_in_order and _has_sound_key(key, stored)):
                    report_damage(key)
                    continue
                elif start <= key < end:
                    report_damage()
                    yield key, DAMAGED
                elif key < start if reverse else key >= end:
                    return
                last = key
        except lmdb.Error as error:
            raise self._explain(error) from error


class Format1Rows(Rows):
    """The rows of format 1, which have no checksums."""

    __slots__ = ()

    def get(self, key: bytes) -> bytes | None:
        return next((value for _, value in self.scan(key, key + b"\0")), None)

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        try:
            cursor = self._txn.cursor()
            if reverse:
                is_placed = cursor.prev() if cursor.set_range(end) else cursor.last()
            else:
                is_placed = cursor.set_range(start)
            if is_placed:
                for stored_key, stored in cursor.iterprev() if reverse else cursor.iternext():
                    if not start <= (key := stored_key.tobytes()) < end:
                        return
                    yield key, stored.tobytes()
        except lmdb.Error as error:
            raise self._explain(error) from error
