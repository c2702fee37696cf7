"""The rows of the data file, each of which is checked with its key when it is read.

A stored value ends in two CRC-32s: one of the key, then one of the key and all before it. A damaged
key could hide a row, so a read that finds nothing, and each end of a scan, also checks the keys of
the rows on either side.
"""

import secrets
import struct
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import lmdb
from zlib_ng.zlib_ng import crc32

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
    return Position(*_POSITION.unpack_from(value))


def with_checksums(key: bytes, value: bytes) -> bytes:
    of_key = crc32(key)
    trailer = of_key.to_bytes(4, "little")
    return b"".join((value, trailer, crc32(trailer, crc32(value, of_key)).to_bytes(4, "little")))


def is_sound(key: bytes, stored: bytes) -> bool:
    return crc32(stored, crc32(key)) == _RESIDUE


def _has_sound_key(key: bytes, stored: bytes) -> bool:
    """If the key's own checksum is what is damaged, the other can still vouch for it."""
    return (
        stored[-CHECKSUM_BYTES:-4] == crc32(key).to_bytes(4, "little")
        or stored[-4:] == with_checksums(key, stored[:-CHECKSUM_BYTES])[-4:]
    )


class Rows:
    """A transaction as a snapshot of the keys that LMDB can hold."""

    __slots__ = ("_explain", "_txn")

    def __init__(
        self, txn: "lmdb.Transaction[bytes]", explain: Callable[[lmdb.Error], Error]
    ) -> None:
        self._txn = txn
        self._explain = explain

    def get(self, key: bytes) -> bytes | None:
        try:
            stored = self._txn.get(key)
            if stored is None:
                self._require_absent(key)
                return None
        except lmdb.Error as error:
            raise self._explain(error) from error
        if crc32(stored, crc32(key)) != _RESIDUE:
            raise row_damaged()
        return stored[:-CHECKSUM_BYTES]

    def prefetch(self, keys: Iterable[bytes]) -> None:
        """The map is as quick as any cache."""

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        try:
            # Begin on the row just outside the range. With none, a cursor begins at the far end.
            cursor = self._txn.cursor()
            if reverse:
                is_misled = cursor.set_range(end) and cursor.key() < end
            else:
                has_neighbour = cursor.prev() if cursor.set_range(start) else cursor.last()
                is_misled = has_neighbour and cursor.key() >= start
            if is_misled:  # By a damaged branch page.
                report_damage(cursor.key())
            low, high = b"", _PAST_ALL_KEYS
            for key, stored in cursor.iterprev() if reverse else cursor.iternext():
                if (
                    low < key < high
                    and start <= key < end
                    and crc32(stored, crc32(key)) == _RESIDUE
                ):
                    yield key, stored[:-CHECKSUM_BYTES]
                elif not (low < key < high and _has_sound_key(key, stored)):
                    report_damage(key)
                    continue
                elif start <= key < end:
                    report_damage()
                    yield key, DAMAGED
                elif key < start if reverse else key >= end:
                    return
                if reverse:
                    high = key
                else:
                    low = key
        except lmdb.Error as error:
            raise self._explain(error) from error

    def _require_absent(self, key: bytes) -> None:
        cursor = self._txn.cursor()
        has_next = cursor.set_range(key)
        if has_next and not (_has_sound_key(*(row := cursor.item())) and row[0] > key):
            raise row_damaged()
        has_previous = cursor.prev() if has_next else cursor.last()
        if has_previous and not (_has_sound_key(*(row := cursor.item())) and row[0] < key):
            raise row_damaged()


class Format1Rows(Rows):
    """The rows of format 1, which have no checksums."""

    __slots__ = ()

    def get(self, key: bytes) -> bytes | None:
        try:
            return self._txn.get(key)
        except lmdb.Error as error:
            raise self._explain(error) from error

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        try:
            cursor = self._txn.cursor()
            if reverse:
                is_placed = cursor.prev() if cursor.set_range(end) else cursor.last()
            else:
                is_placed = cursor.set_range(start)
            if is_placed:
                for key, stored in cursor.iterprev() if reverse else cursor.iternext():
                    if not start <= key < end:
                        return
                    yield key, stored
        except lmdb.Error as error:
            raise self._explain(error) from error
