"""Commits and snapshots, over the journal and the data file. docs/storage.md specifies them.

A commit is one record in the journal, and one sync. A snapshot is one of LMDB's, under an overlay
of exactly the records that follow it. A checkpoint moves the records into LMDB and begins a new
generation of the journal. Every method but `read` needs the writers' lock.
"""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import lmdb

from sessiondb_engine.errors import LimitExceeded

from ..interface import Changes, Row, Snapshot
from ..long_keys import LongKeySnapshot
from ..merging import keys_between, merge
from . import failures
from .data_file import DataFile
from .journal import FIRST_RECORD, Checkpoint, Header, Journal, encode_record, offset_after
from .looked_up import LookedUp
from .rows import Position, Rows, position_row

T = TypeVar("T")


class Overlay(NamedTuple):
    """The sum of a generation's first records. It never changes, so threads can share it."""

    generation: int
    sequence: int
    # Where the next record goes.
    end: int
    last_record: bytes
    changes: dict[bytes, bytes | None]
    sorted_keys: list[bytes]

    def plus(self, changes: Changes, sequence: int, end: int, last_record: bytes) -> "Overlay":
        keys = self.sorted_keys.copy()
        for key in changes:
            if key not in self.changes:
                insort(keys, key)
        return Overlay(
            self.generation, sequence, end, last_record, self.changes | dict(changes), keys
        )


class _Unpaired(Exception):
    """The journal does not hold what follows a snapshot. Normally a checkpoint came between."""


class Commits:
    def __init__(self, store: Path, data: DataFile, journal: Journal) -> None:
        self._store = store
        self._data = data
        self._journal = journal
        # Only a cache: any thread may replace it, with any overlay of durable records.
        self._overlay = _empty(Position(0, 0))
        self._newest_seen = 0
        self._looked_up = LookedUp()

    def read(self, work: Callable[[Snapshot], T]) -> T:
        return self._read(work, self._published)[1]

    def sequence(self) -> int:
        return self._read(_nothing, self._published)[0].sequence

    def has_records(self) -> bool:
        return self._read(_nothing, self._taken_over)[0].end > FIRST_RECORD

    def write(self, work: Callable[[Snapshot], Changes], use_reserve: bool) -> None:
        if (header := self._journal.header_for_writer()).checkpoint:
            # LMDB may have that commit, though it has not told its readers yet.
            self.checkpoint(use_reserve=True)
            header = self._journal.header()
        overlay, changes = self._run_write(work, header)
        # On a full disk the journal is kept for deletes, since all of it must fit into LMDB.
        may_append = use_reserve or not header.lacks_reserve
        if changes and not (may_append and self._append(header, overlay, changes, use_reserve)):
            self._checkpoint(overlay, changes, use_reserve)

    def write_if_it_fits(self, work: Callable[[Snapshot], Changes]) -> bool:
        """As `write`, but False where that would make a checkpoint.

        An exception at any step leaves no more than a killed writer would.
        """
        header = self._journal.header_for_writer()
        if header.checkpoint or header.lacks_reserve:
            return False
        overlay, changes = self._run_write(work, header)
        return not changes or self._append(header, overlay, changes, use_reserve=False)

    def checkpoint(self, use_reserve: bool) -> None:
        self._checkpoint(self._read(_nothing, self._taken_over)[0], {}, use_reserve)

    def recover(self, read_only: bool) -> None:
        """After a power cut, the disk's header may not cover the last acknowledged record."""
        self._read(_nothing, self._with_synced_tail if read_only else self._taken_over)

    def _run_write(self, work: Callable[[Snapshot], T], header: Header) -> tuple[Overlay, T]:
        return self._read(work, lambda position: self._taken_over(position, header), for_write=True)

    def _read(
        self,
        work: Callable[[Snapshot], T],
        overlay_for: Callable[[Position], Overlay],
        for_write: bool = False,
    ) -> tuple[Overlay, T]:
        def attempt(txn: "lmdb.Transaction[bytes]") -> tuple[Overlay, T]:
            overlay = overlay_for(self._data.position(txn))
            stored: Snapshot = LongKeySnapshot(Rows(txn, self._data.explain))
            if for_write:
                stored = self._looked_up.over(stored, overlay.generation)
            return overlay, work(_Overlaid(stored, overlay) if overlay.changes else stored)

        failed_at = None
        while True:
            try:
                return self._data.transact(attempt)
            except _Unpaired as unpaired:
                if unpaired.args == failed_at:  # No checkpoint came between.
                    raise failures.damaged(self._store, unpaired.args[1]) from None
                failed_at = unpaired.args

    def _published(self, position: Position, header: Header | None = None) -> Overlay:
        """The records after a position, as far as the header says that they are durable."""
        newest_seen, header = self._newest_seen, header or self._journal.header()
        if header.sequence < newest_seen:  # An older copy was written over these very files.
            raise failures.replaced(self._store)
        if header.sequence > newest_seen:
            self._newest_seen = header.sequence
        overlay = self._overlay
        if overlay.generation != position.generation:
            overlay = _empty(position)
        if header.sequence > overlay.sequence:
            if header.generation != position.generation:
                raise _Unpaired(position, "its data file is older than its journal")
            overlay = self._extended(overlay, up_to=header.sequence)
            if overlay.sequence < header.sequence:
                raise _Unpaired(position, "a record in its journal is garbled")
        self._overlay = overlay
        return overlay

    def _taken_over(self, position: Position, header: Header | None = None) -> Overlay:
        """With the records that a writer wrote but did not live to publish."""
        cached = self._overlay
        if cached.generation == position.generation and not self._journal.ends_with(
            cached.last_record, cached.end
        ):
            self._overlay = _empty(position)  # A copy was written over it, and has moved on.
        published = self._published(position, header)
        overlay = self._extended(published, rewrite=True)
        if overlay is not published:
            self._journal.sync()
            self._publish(self._journal.header(), overlay)
        return overlay

    def _with_synced_tail(self, position: Position) -> Overlay:
        """The same for a reader that may not write, and so keeps them to itself."""
        published = self._published(position)
        overlay = self._extended(published)
        if overlay is not published:
            self._journal.sync_if_writable()
            self._overlay = overlay
        return overlay

    def _extended(self, overlay: Overlay, up_to: int = -1, rewrite: bool = False) -> Overlay:
        changes: dict[bytes, bytes | None] = {}
        sequence, end, last = overlay.sequence, overlay.end, overlay.last_record
        while sequence != up_to and (
            record := self._journal.read(end, overlay.generation, sequence + 1)
        ):
            last = record.stored
            if rewrite:  # After a failed sync, the kernel takes the pages for clean.
                self._journal.write(end, last)
            changes.update(record.changes)
            sequence, end = sequence + 1, offset_after(end, last)
        return overlay.plus(changes, sequence, end, last) if changes else overlay

    def _append(
        self, header: Header, overlay: Overlay, changes: Changes, use_reserve: bool
    ) -> bool:
        """False if the journal has no room."""
        sequence = overlay.sequence + 1
        record = encode_record(overlay.generation, sequence, changes, overlay.end)
        if record is None:
            return False
        try:
            self._journal.write(overlay.end, record)
            self._journal.sync()
        except OSError as error:
            self._withdraw(overlay, error)
            if use_reserve and error.errno in failures.NO_ROOM:
                return False
            raise
        end = offset_after(overlay.end, record)
        try:
            self._publish(header, overlay.plus(changes, sequence, end, record))
        except OSError as error:  # The next writer will publish it.
            raise failures.io_error(self._store, error) from None
        return True

    def _withdraw(self, overlay: Overlay, cause: OSError) -> None:
        """So that the next writer does not take over a record whose caller was refused."""
        try:
            self._journal.erase(overlay.end, overlay.generation, overlay.sequence + 1)
        except OSError:
            raise failures.io_error(self._store, cause) from None

    def _publish(self, header: Header, overlay: Overlay) -> None:
        self._journal.publish(Header(overlay.generation, overlay.sequence, *header[2:]))
        self._overlay, self._newest_seen = overlay, overlay.sequence

    def _checkpoint(self, overlay: Overlay, changes: Changes, use_reserve: bool) -> None:
        """Commits the overlay to LMDB, with any changes that the journal had no room for."""
        header = self._journal.header_for_writer()
        was_interrupted = bool(header.checkpoint)
        is_untouched = header.data_changed_ns == self._data.changed_ns() or (
            was_interrupted and header.data_changed_ns != 0
        )

        def publish(checkpoint: int) -> None:
            # 0 has the next opener verify the file.
            changed_ns = self._data.changed_ns() if is_untouched else 0
            self._journal.publish(
                header._replace(checkpoint=checkpoint, data_changed_ns=changed_ns)
            )

        def commit(txn: "lmdb.Transaction[bytes]") -> Position:
            nonlocal header
            found = self._data.position(txn)
            if found.generation == overlay.generation:
                rows, sequence = {**overlay.changes, **changes}, overlay.sequence + bool(changes)
            elif was_interrupted and not changes:  # That checkpoint did commit.
                rows, sequence = {}, found.sequence
            else:
                raise failures.replaced(self._store)
            position, (key, value) = position_row(sequence)
            self._data.apply(txn, {**rows, key: value})
            header = header._replace(lacks_reserve=not self._data.keep_reserve(txn))
            if header.lacks_reserve and not use_reserve:
                raise failures.disk_full(self._store)
            header = header._replace(checkpoint=Checkpoint.FAILED)  # Unless this returns.
            return position

        publish(Checkpoint.RUNNING)
        try:
            try:
                position = self._data.transact(commit, write=True)
            except LimitExceeded:
                if not header.checkpoint:
                    raise
                self._data.release_freed_pages()
                position = self._data.transact(commit, write=True)
            self._data.top_up_reserve()
            header = Header(*position, lacks_reserve=header.lacks_reserve)
        finally:
            with suppress(OSError):  # The next writer then makes one more checkpoint.
                publish(header.checkpoint and Checkpoint.FAILED)
                self._newest_seen = header.sequence


class _Overlaid:
    __slots__ = ("_changes", "_keys", "_stored")

    def __init__(self, stored: Snapshot, overlay: Overlay) -> None:
        self._stored = stored
        self._changes, self._keys = overlay.changes, overlay.sorted_keys

    def get(self, key: bytes) -> bytes | None:
        return self._changes[key] if key in self._changes else self._stored.get(key)

    def prefetch(self, keys: Iterable[bytes]) -> None:
        """The map is as quick as any cache."""

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        stored, inside = (
            self._stored.scan(start, end, reverse),
            keys_between(self._keys, start, end),
        )
        return merge(stored, self._changes, inside, reverse) if inside else stored


def _empty(position: Position) -> Overlay:
    return Overlay(*position, FIRST_RECORD, b"", {}, [])


def _nothing(_: Snapshot) -> None:
    pass
