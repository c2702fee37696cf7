"""The backup format: a line that names it, then every row in order, in one zstd frame.

A row is the lengths of its key and value, then both. After the last comes a row with no key, whose
value is the SHA-256 of all before it. Nothing in it depends on the machine or the back end.
"""

import hashlib
import re
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import zstandard

from ..errors import DataLoss, InvalidArgument
from ..limits import MAX_REQUEST_BYTES
from ..storage.interface import Row
from ..storage.lmdb import folder

_FIRST_LINE = re.compile(rb"sessiondb backup, format (\d{1,9})\n")
_LENGTHS = struct.Struct(">II")
# Far beyond any row, so that a garbled length is not taken for a reason to fill the memory.
_MAX_ROW_BYTES = 4 * MAX_REQUEST_BYTES


def write_rows(file: BinaryIO, rows: Iterable[Row], format_version: int) -> None:
    file.write(b"sessiondb backup, format %d\n" % format_version)
    digest = hashlib.sha256()
    with zstandard.ZstdCompressor().stream_writer(file, closefd=False) as stream:
        for key, value in rows:
            framed = _LENGTHS.pack(len(key), len(value)) + key + value
            digest.update(framed)
            stream.write(framed)
        stream.write(_LENGTHS.pack(0, digest.digest_size) + digest.digest())


def read_rows(path: Path) -> Iterator[Row]:
    """The rows can be trusted only once the iteration has ended without an error."""
    try:
        with path.open("rb") as file:
            first_line = _FIRST_LINE.fullmatch(file.readline(64))
            if first_line is None:
                raise _not_a_backup(path, "it does not begin as one does")
            folder.require_known_format(int(first_line[1]), path)
            yield from _read_frame(file, path)
    except OSError as error:
        raise _not_a_backup(path, str(error.strerror)) from None
    except zstandard.ZstdError:
        raise _damaged(path) from None


def _read_frame(file: BinaryIO, path: Path) -> Iterator[Row]:
    stream = zstandard.ZstdDecompressor().stream_reader(file, closefd=False)

    def take(size: int) -> bytes:
        if size > _MAX_ROW_BYTES or len(data := stream.read(size)) != size:
            raise _damaged(path)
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
    if row != digest.digest():
        raise _damaged(path)


def _not_a_backup(path: Path, cause: str) -> InvalidArgument:
    return InvalidArgument(
        "NOT_A_BACKUP",
        f"Cannot read {path} as a backup: {cause}. Name a file that `sessiondb backup` wrote. "
        "Nothing was changed.",
    )


def _damaged(path: Path) -> DataLoss:
    return DataLoss(
        "BACKUP_DAMAGED",
        f"The backup {path} is cut short or garbled. Use another copy. Nothing was changed.",
    )
