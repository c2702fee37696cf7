"""The journal's file: a header that says how far it is durable, then one record to a commit.

docs/storage.md specifies it, and `commits.py` says when each part is read and written.
"""

import os
import struct
from contextlib import closing, suppress
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from zlib_ng.zlib_ng import crc32

from sessiondb_engine.errors import DataLoss

from ..interface import Changes
from . import failures, files

JOURNAL_BYTES = 256 * 1024
FIRST_RECORD = 4096

_SECTOR_BYTES = 512
_CHECKSUM = struct.Struct("<I")
_HEADER = struct.Struct("<QQQB?2x")
_COPY_BYTES = _HEADER.size + _CHECKSUM.size
_HOLDER = struct.Struct("<I")
_HOLDER_OFFSET = 2 * _COPY_BYTES
# Generation, sequence number, and the length of the changes that follow.
_RECORD = struct.Struct("<QQI")
# The lengths of a key and of its value.
_CHANGE = struct.Struct("<Ii")
_DELETED = -1


class Checkpoint(IntEnum):
    NONE = 0
    RUNNING = 1
    FAILED = 2


class Header(NamedTuple):
    generation: int = 0
    # Of the last commit that is known to be durable.
    sequence: int = 0
    # The data file's ctime as we left it. If it differs, something else has touched the file.
    data_changed_ns: int = 0
    checkpoint: int = Checkpoint.NONE
    # The last checkpoint found no room on the disk for the reserve.
    lacks_reserve: bool = False


class Record(NamedTuple):
    changes: dict[bytes, bytes | None]
    stored: bytes


def create(path: Path, header: Header) -> None:
    """Writes every block, so that a commit's sync has no change of the file's layout to record."""
    files.create(path, _encode_header(header).ljust(JOURNAL_BYTES, b"\0"))
    files.sync(path)


def encode_record(generation: int, sequence: int, changes: Changes, offset: int) -> bytes | None:
    """None if it would not fit at that offset."""
    room = JOURNAL_BYTES - offset - _RECORD.size - _CHECKSUM.size
    if sum(map(len, filter(None, changes.values()))) > room:  # Before any large value is copied.
        return None
    pack = _CHANGE.pack
    body = b"".join(
        [
            pack(len(key), _DELETED) + key
            if value is None
            else pack(len(key), len(value)) + key + value
            for key, value in changes.items()
        ]
    )
    if len(body) > room:
        return None
    return _with_checksum(_RECORD.pack(generation, sequence, len(body)) + body)


def offset_after(offset: int, record: bytes) -> int:
    """Each record begins a sector, so writing one never rewrites a sector of another."""
    return offset + len(record) + -len(record) % _SECTOR_BYTES


def last_sequence(store: Path) -> int | None:
    """None if the folder has no journal with a sound header."""
    with suppress(DataLoss), closing(Journal(store, read_only=True)) as journal:
        return journal.header().sequence
    return None


class Journal:
    def __init__(self, store: Path, read_only: bool, of_any_size: bool = False) -> None:
        self._store = store
        try:
            flags = os.O_RDONLY if read_only else os.O_RDWR
            self._descriptor = os.open(store / files.JOURNAL_FILE, flags)
        except FileNotFoundError:
            raise failures.damaged(store, "its journal is missing") from None
        self._last_read = b"", Header()
        if os.fstat(self._descriptor).st_size != JOURNAL_BYTES and not of_any_size:
            self.close()
            raise failures.damaged(store, "its journal is cut short or garbled")

    def header(self) -> Header:
        return self._decode_header(self._read_copies())

    def header_for_writer(self) -> Header:
        """Also notes who has the writers' lock, for the error of a process that has to wait."""
        start = self._read_at(_HOLDER_OFFSET + _HOLDER.size, 0)
        if start[_HOLDER_OFFSET:] != (holder := _HOLDER.pack(os.getpid())):
            with suppress(OSError):
                os.pwrite(self._descriptor, holder, _HOLDER_OFFSET)
        return self._decode_header(start[:_HOLDER_OFFSET])

    def publish(self, header: Header) -> None:
        """Other processes see it at once. The disk has it after the next sync, at the latest."""
        stored = _encode_header(header)
        files.write_at(self._descriptor, stored, 0)
        self._last_read = stored, header

    def read(self, offset: int, generation: int, sequence: int) -> Record | None:
        """None unless that very record is there, and whole."""
        head = self._read_at(_RECORD.size, offset)
        if len(head) < _RECORD.size:
            return None
        *place, length = _RECORD.unpack(head)
        end = _RECORD.size + length
        if place != [generation, sequence] or offset + end > JOURNAL_BYTES:
            return None
        stored = self._read_at(end + _CHECKSUM.size, offset)
        if not (stored.startswith(head) and _is_sound(stored)):
            return None
        changes: dict[bytes, bytes | None] = {}
        at = _RECORD.size
        while at < end:
            key_bytes, value_bytes = _CHANGE.unpack_from(stored, at)
            value_at = at + _CHANGE.size + key_bytes
            key, at = stored[at + _CHANGE.size : value_at], value_at + max(value_bytes, 0)
            changes[key] = None if value_bytes == _DELETED else stored[value_at:at]
        return Record(changes, stored)

    def ends_with(self, record: bytes, end: int) -> bool:
        """Whether the record before that offset has this one's checksum."""
        checksum = record[-_CHECKSUM.size :]
        padding = offset_after(0, record) - len(record)
        return self._read_at(len(checksum), end - padding - len(checksum)) == checksum

    def first_sequence(self, generation: int) -> int | None:
        found, sequence, _ = _RECORD.unpack(
            self._read_at(_RECORD.size, FIRST_RECORD).ljust(_RECORD.size)
        )
        return sequence if found == generation else None

    def write(self, offset: int, record: bytes) -> None:
        files.write_at(self._descriptor, record, offset)

    def erase(self, offset: int, generation: int, sequence: int) -> None:
        """Makes sure that the record is not there, on the disk either."""
        if self.read(offset, generation, sequence):
            self.write(offset, bytes(_RECORD.size))
            self.sync()

    def sync(self) -> None:
        files.sync_data(self._descriptor)

    def sync_if_writable(self) -> None:
        """Some file systems that are read-only refuse even to sync."""
        if not os.fstatvfs(self._descriptor).f_flag & os.ST_RDONLY:
            self.sync()

    def holder(self) -> int:
        return int.from_bytes(self._read_at(_HOLDER.size, _HOLDER_OFFSET), "little")

    def close(self) -> None:
        descriptor, self._descriptor = self._descriptor, -1
        if descriptor >= 0:
            os.close(descriptor)

    def _read_at(self, size_bytes: int, offset: int) -> bytes:
        try:
            return os.pread(self._descriptor, size_bytes, offset)
        except OSError as error:
            raise failures.from_system(self._store, error) from None

    def _decode_header(self, stored: bytes) -> Header:
        """It is stored twice, so that one copy is whole if a write of it was torn."""
        known, header = self._last_read
        if stored == known:
            return header
        # Copies that differ were most likely read while they were being written.
        while stored[:_COPY_BYTES] != stored[_COPY_BYTES:] and stored != (
            again := self._read_copies()
        ):
            stored = again
        for copy in (stored[:_COPY_BYTES], stored[_COPY_BYTES:]):
            if len(copy) == _COPY_BYTES and _is_sound(copy):
                self._last_read = stored, (header := Header(*_HEADER.unpack_from(copy)))
                return header
        raise failures.damaged(self._store, "the header of its journal is garbled")

    def _read_copies(self) -> bytes:
        return self._read_at(2 * _COPY_BYTES, 0)


def _encode_header(header: Header) -> bytes:
    return 2 * _with_checksum(_HEADER.pack(*header))


def _with_checksum(data: bytes) -> bytes:
    return data + _CHECKSUM.pack(crc32(data))


def _is_sound(stored: bytes) -> bool:
    return stored == _with_checksum(stored[: -_CHECKSUM.size])
