"""The backup format: a line that names it, then every row in order, in one zstd frame.

A row is the lengths of its key and value, then both. After the last comes a row with no key, whose
value is the SHA-256 of all before it. Nothing in it depends on the machine or the back end.
"""

import hashlib
import io
import re
import struct
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import zstandard

from ..errors import DataLoss, InvalidArgument
from ..limits import MAX_REQUEST_BYTES, MIB
from ..storage.interface import Row
from ..storage.lmdb import folder

PIECE_BYTES = MIB

_FIRST_LINE = re.compile(rb"sessiondb backup, format (\d{1,9})\n")
_LENGTHS = struct.Struct(">II")
# Far beyond any row, so that a garbled length is not taken for a reason to fill the memory.
_MAX_ROW_BYTES = 4 * MAX_REQUEST_BYTES


def encode(rows: Iterable[Row], format_version: int) -> Iterator[bytes]:
    yield b"sessiondb backup, format %d\n" % format_version
    digest, block = hashlib.sha256(), bytearray()
    compressor = zstandard.ZstdCompressor().chunker(chunk_size=PIECE_BYTES)
    for key, value in rows:
        block += _LENGTHS.pack(len(key), len(value)) + key + value
        # In blocks, so that hashing and compressing run without the GIL.
        if len(block) >= PIECE_BYTES:
            digest.update(block)
            yield from compressor.compress(bytes(block))
            block.clear()
    digest.update(block)
    block += _last_row(digest.digest())
    yield from compressor.compress(bytes(block))
    yield from compressor.finish()  # type: ignore[no-untyped-call]


def decode(pieces: Iterable[bytes], where: object) -> Generator[Row]:
    """The rows can be trusted only once the iteration has ended without an error."""
    with _frame(pieces, where) as stream:
        yield from _read_rows(stream, where)


def verify(pieces: Iterable[bytes], where: object) -> None:
    """Hashes whole blocks and parses no row, so it takes little of a busy server's GIL."""
    digest, tail = hashlib.sha256(), b""
    tail_bytes = _LENGTHS.size + digest.digest_size
    with _frame(pieces, where) as stream:
        while block := stream.read(PIECE_BYTES):
            block = tail + block
            digest.update(block[:-tail_bytes])
            tail = block[-tail_bytes:]
    if tail != _last_row(digest.digest()):
        raise _damaged(where)


def _last_row(digest: bytes) -> bytes:
    return _LENGTHS.pack(0, len(digest)) + digest


@contextmanager
def _frame(pieces: Iterable[bytes], where: object) -> Iterator[BinaryIO]:
    file = io.BufferedReader(_Joined(pieces))
    line = file.readline(64)
    if (first_line := _FIRST_LINE.fullmatch(line)) is None:
        raise not_a_backup(where, "it does not begin as one does" if line else "it is empty")
    folder.require_known_format(int(first_line[1]), where)
    try:
        yield zstandard.ZstdDecompressor().stream_reader(file, closefd=False)
    except zstandard.ZstdError:
        raise _damaged(where) from None


class _Joined(io.RawIOBase):
    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = filter(None, pieces)
        self._piece = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._piece.readinto(buffer):
            return count
        self._piece = io.BytesIO(next(self._pieces, b""))
        return self._piece.readinto(buffer)


def _read_rows(stream: BinaryIO, where: object) -> Iterator[Row]:
    def take(size: int) -> bytes:
        if size > _MAX_ROW_BYTES or len(data := stream.read(size)) != size:
            raise _damaged(where)
        return data

    digest = hashlib.sha256()
    while True:
        lengths = take(_LENGTHS.size)
        key_bytes, value_bytes = _LENGTHS.unpack(lengths)
        row = take(key_bytes + value_bytes)
        if not key_bytes:
            break
        digest.update(lengths + row)
        yield row[:key_bytes], row[key_bytes:]
    # What follows may be a later backup that was appended, and the one that is wanted.
    if row != digest.digest() or stream.read(1):
        raise _damaged(where)


def not_a_backup(where: object, cause: str) -> InvalidArgument:
    return InvalidArgument(
        "NOT_A_BACKUP",
        f"Cannot read {where} as a backup: {cause}. Give what `sessiondb backup` wrote. "
        "Nothing was changed.",
    )


def _damaged(where: object) -> DataLoss:
    return DataLoss(
        "BACKUP_DAMAGED",
        f"The backup in {where} is cut short or garbled, or has had more appended. Use another "
        "copy. Nothing was changed.",
    )
