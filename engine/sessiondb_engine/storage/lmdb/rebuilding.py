"""Builds a new data file beside a store's own and swaps it in, while it has the store alone."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeVar

from .. import long_keys
from ..interface import Row, Snapshot
from . import failures, files, folder, journal
from .data_file import DataFile, require_sound
from .journal import Header, Journal
from .rows import Position, position_row, with_checksums

T = TypeVar("T")

_BYTES_PER_COMMIT = 16 * 2**20


class Rebuild:
    def __init__(self, store: Path, access: folder.Access, data: DataFile) -> None:
        self.access = access
        self.position = Position(0, 0)
        self._store = store
        self._data = data

    def fill(self, rows: Iterable[Row]) -> None:
        """Writes rows, given in order, into a file that is as small as they allow."""
        # Later than the old journal, which therefore adds nothing to the new file.
        self.position, row = position_row((journal.last_sequence(self._store) or 0) + 1)
        # The tails of long keys come in no order, so they are sorted in a file of their own.
        sorting = self._store / folder.STAGING / "tails"
        sorting.mkdir()
        with closing(DataFile(sorting, has_locks=False)) as tails:
            self._append(chain(_keep_tails(rows, tails), [row]))
            tails.transact(lambda txn: self._append(tails.rows(txn).scan(b"\xff", b"\xff" * 512)))
        shutil.rmtree(sorting)

    def read(self, work: Callable[[Snapshot], T]) -> T:
        return self._data.read(work)

    def _append(self, rows: Iterable[Row]) -> None:
        """Rows that follow all others fill each page."""

        for chunk in in_chunks(rows):
            if put_rows(self._data, chunk, append=True) != len(chunk):
                raise failures.damaged(self._store, "the rows to be copied are out of order")


@contextmanager
def rebuilding(
    store: Path, openers_wait: bool = False, discards: bool = False
) -> Iterator[Rebuild]:
    """If the body succeeds, what it has filled in takes the place of the store's rows in one step.

    Meanwhile other openers are refused, unless they are to wait. A rebuild that discards the old
    rows can do without a sound marker.
    """
    staging = store / folder.STAGING
    with failures.explained(store), closing(folder.take_turn(store)) as turn:
        access = folder.lock_store(store, alone=True, accept_damage=discards)
        if not openers_wait:
            turn.close()
        try:
            folder.require_room(store)
            if access.version:
                folder.require_lock_file(store, access)
            staging.mkdir(mode=0o700)
            with closing(DataFile(staging, has_locks=False)) as data:
                yield (rebuild := Rebuild(store, access, data))
            require_sound(staging)
            with closing(turn if openers_wait else folder.take_turn(store)):
                _install(store, access.version, rebuild.position)
                access.lock.close()
        finally:
            if access.lock.descriptor >= 0:  # Or the staging folder could be another's by now.
                shutil.rmtree(staging, ignore_errors=True)
                if not (access.version or (store / files.DATA_FILE).exists()):
                    (store / folder.UNFINISHED_MARKER).unlink(missing_ok=True)
                access.lock.close()


def all_rows(snapshot: Snapshot) -> Iterator[Row]:
    return snapshot.scan(b"\x00", b"\xff")


def _install(store: Path, version: int, position: Position) -> None:
    """After a crash at any step, the store opens with all its old rows or with all the new."""
    staging = store / folder.STAGING
    # Made first, so that the steps below need no more room on the disk.
    journal.create(staging / files.JOURNAL_FILE, Header())
    if version == 1:
        # Once the marker keeps the old release out, a blank journal stands for format 1 data.
        journal.create(staging / "blank", Header())
        _move_in(staging / "blank", store / files.JOURNAL_FILE)
        files.sync(store)
    if version:
        folder.write_marker(store / files.MARKER)
    files.give_to_owner(store / (files.MARKER if version else folder.UNFINISHED_MARKER), store)
    _move_in(staging / files.DATA_FILE, store / files.DATA_FILE)
    try:
        files.sync(store)
        with closing(Journal(staging, read_only=False)) as new:
            new.publish(Header(*position, (store / files.DATA_FILE).stat().st_ctime_ns))
        # The old journal can hold deleted text.
        _move_in(staging / files.JOURNAL_FILE, store / files.JOURNAL_FILE)
        shutil.rmtree(staging)
        if version:
            files.sync(store)
        else:
            folder.finish_store(store)
    except OSError as error:  # It is too late to say that nothing was written.
        raise failures.io_error(store, error) from None


def _move_in(file: Path, destination: Path) -> None:
    files.give_to_owner(file, destination.parent)
    files.sync(file)
    file.rename(destination)


def _keep_tails(rows: Iterable[Row], tails: DataFile) -> Iterator[Row]:
    """Yields the short rows, and once each the marker of the long ones, whose tails it stores."""
    last_marker = b""
    for chunk in in_chunks(rows):
        kept: list[Row] = []
        for key, value in chunk:
            if len(key) < long_keys.MAX_KEY_BYTES:
                yield key, value
                continue
            marker = key[: long_keys.MAX_KEY_BYTES]
            parts, _ = long_keys.shorten({key: value})
            kept += [(place, held or b"") for place, held in parts.items() if place != marker]
            if marker != last_marker:
                yield (last_marker := marker), b""
        if kept:
            put_rows(tails, kept, append=False)


def put_rows(data: DataFile, rows: list[Row], append: bool) -> int:
    stored = [(key, with_checksums(key, value)) for key, value in rows]
    return data.transact(lambda txn: txn.cursor().putmulti(stored, append=append)[1], write=True)


def in_chunks(rows: Iterable[Row]) -> Iterator[list[Row]]:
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
