"""Whole data files, for a rebuild that has the store to itself."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

import lmdb

from .. import long_keys
from ..interface import Changes, Row, Snapshot
from . import folder
from .lmdb_storage import LmdbStorage

_BYTES_PER_COMMIT = 16 * 2**20


class PrivateStorage(LmdbStorage):
    """A data file that the caller knows nobody else to have open."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, {})

    def _open(self, first_rows: Changes) -> None:
        self._env = self._open_environment()

    def append(self, rows: Iterable[Row]) -> None:
        """Adds rows that LMDB can hold and that follow all others. That fills each page."""
        for chunk in _chunks(rows):
            self._append_chunk(chunk)

    def _append_chunk(self, chunk: list[Row]) -> None:
        def put(txn: "lmdb.Transaction[bytes]") -> None:
            _, added = txn.cursor().putmulti(chunk, append=True)
            if added != len(chunk):
                raise folder.damaged(self._path.parent, "the rows to be copied are out of order")

        self._transact(put, write=True)

    def _put_chunk(self, chunk: list[Row]) -> None:
        self._transact(lambda txn: txn.cursor().putmulti(chunk), write=True)

    def fill(self, rows: Iterable[Row]) -> None:
        """Writes rows, given in order, into an empty file that is as small as they allow."""
        # The tails of long keys come in no order, so they are sorted in a file of their own.
        sorting = self._path / "tails"
        sorting.mkdir()
        with closing(PrivateStorage(sorting)) as tails:
            self.append(chain(tails._keep_tails(rows), tails._stored_rows()))
        shutil.rmtree(sorting)

    def _stored_rows(self) -> Iterator[Row]:
        with self._env.begin() as txn:
            yield from txn.cursor().iternext()

    def _keep_tails(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Yields the short rows, and once each the marker of the long ones, which stay here."""
        last_marker = b""
        for chunk in _chunks(rows):
            tails: list[Row] = []
            for key, value in chunk:
                if len(key) < long_keys.MAX_KEY_BYTES:
                    yield key, value
                    continue
                marker = key[: long_keys.MAX_KEY_BYTES]
                parts, _ = long_keys.shorten({key: value})
                tails += [(place, held or b"") for place, held in parts.items() if place != marker]
                if marker != last_marker:
                    yield (last_marker := marker), b""
            if tails:
                self._put_chunk(tails)


def all_rows(snapshot: Snapshot) -> Iterator[Row]:
    return snapshot.scan(b"\x00", b"\xff")


@contextmanager
def verified(path: Path) -> Iterator[PrivateStorage]:
    """Opens a data file after walking its pages without LMDB, which damage could mislead."""
    folder.require_data(path)
    folder.require_sound(path)
    with closing(PrivateStorage(path)) as storage:
        yield storage


def _chunks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    size_bytes = 0
    for row in rows:
        chunk.append(row)
        size_bytes += len(row[0]) + len(row[1])
        if size_bytes >= _BYTES_PER_COMMIT:
            yield chunk
            chunk, size_bytes = [], 0
    if chunk:
        yield chunk
