"""Copies a whole store to another place, on either back end, and verifies the copy."""

import hashlib
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice

from sessiondb_proto.stored.v1.records_pb2 import StoreHeader

from ..core.layout import STORE_HEADER_KEY
from ..errors import DataLoss, FailedPrecondition, InvalidArgument
from ..header import new_header
from ..limits import MIB
from ..opening import Place, holds_store, identify, open_storage
from ..storage.interface import Changes, Row, Snapshot, Storage

_ROWS_PER_COMMIT = 5_000
_BYTES_PER_COMMIT = 8 * MIB

# Takes the name of the stage, the bytes done in it, and its total if that is known.
Progress = Callable[[str, int, int | None], None]


@dataclass(frozen=True)
class Copied:
    rows: int
    size_bytes: int
    # The source took writes after the moment that was copied.
    source_changed: bool


class _Tally:
    def __init__(self) -> None:
        self.rows = self.size_bytes = 0
        self._hash = hashlib.sha256()

    def add(self, rows: dict[bytes, bytes]) -> None:
        for key, value in rows.items():
            self._hash.update(len(key).to_bytes(4) + key + len(value).to_bytes(8))
            self._hash.update(value)
            self.size_bytes += len(key) + len(value)
        self.rows += len(rows)

    def matches(self, other: "_Tally") -> bool:
        return self._hash.digest() == other._hash.digest()


def _unshown(stage: str, done: int, total: int | None) -> None:
    pass


class Target:
    """The right to write the target, until another copy takes it."""

    def __init__(self, storage: Storage, place: Place) -> None:
        """Takes a store that is new or empty, or what an earlier copy left unfinished."""
        self._storage, self._place = storage, place
        self._header = new_header(unfinished_copy=True)
        storage.write(self._take)

    def fill(self, rows: Iterable[Row], progress: Progress = _unshown) -> _Tally:
        """The target cannot be opened until it is given a header too."""

        def first_rows_deleted(snapshot: Snapshot) -> Changes:
            return {key: None for key, _ in islice(_rows(snapshot), _ROWS_PER_COMMIT)}

        def put(changes: Changes) -> None:
            self.write(lambda _: changes)

        while self._storage.read(lambda snapshot: next(_rows(snapshot), None)):
            self.write(first_rows_deleted)
        sent = _Tally()
        for part in _in_parts(rows):
            put(part)
            sent.add(part)
            progress("Copying", sent.size_bytes, None)
        return sent

    def verify(self, sent: _Tally, progress: Progress = _unshown) -> None:
        if not self._storage.read(lambda rows: _match(_rows(rows), sent, "Verifying", progress)):
            raise DataLoss(
                "COPY_DIFFERS",
                f"The copy at {self._place} differs from what was sent. Stop whatever else writes "
                "there, then copy again. The source was not changed.",
            )

    def write(self, work: Callable[[Snapshot], Changes]) -> None:
        def if_still_held(snapshot: Snapshot) -> Changes:
            if snapshot.get(STORE_HEADER_KEY) != self._header[STORE_HEADER_KEY]:
                raise FailedPrecondition(
                    "COPY_SUPERSEDED",
                    f"Another copy to {self._place} has begun, so this one stopped. Let that one "
                    "finish, or copy again. The source was not changed.",
                )
            return work(snapshot)

        self._storage.write(if_still_held)

    def _take(self, snapshot: Snapshot) -> Changes:
        header = StoreHeader.FromString(snapshot.get(STORE_HEADER_KEY) or b"")
        if not header.unfinished_copy and next(_rows(snapshot), None):
            raise FailedPrecondition(
                "TARGET_NOT_EMPTY",
                f"The store at {self._place} already holds data. Name a new folder, database or "
                "schema. Nothing was changed.",
            )
        return self._header


def copy_store(source: Place, target: Place, progress: Progress) -> Copied:
    """Copies one moment of the source. The target cannot be opened until it has been verified."""
    if not holds_store(source):
        raise InvalidArgument("NOT_A_STORE", f"There is no store at {source}. Check the source.")
    if identify(source) == identify(target):
        raise InvalidArgument("INVALID_TARGET", f"{source} is the source too. Name a new place.")
    with (
        closing(open_storage(source, read_only=True)) as original,
        closing(open_storage(target, for_copy=True)) as copy,
    ):
        destination = Target(copy, target)
        sent = original.read(lambda rows: destination.fill(_rows(rows), progress))
        destination.verify(sent, progress)
        destination.write(lambda _: new_header())
        is_same = original.read(lambda rows: _match(_rows(rows), sent, "Comparing", progress))
    return Copied(sent.rows, sent.size_bytes, source_changed=not is_same)


def copy_backup(
    read: Callable[[], Generator[Row]], target: Place, progress: Progress, is_live: bool
) -> Copied:
    """Likewise for the rows of a backup. If it `is_live`, a second reading may give newer ones."""
    with closing(read()) as rows:
        first = list(islice(rows, 1))  # A source that refuses must not leave a target behind.
        identify(target)
        with closing(open_storage(target, for_copy=True)) as copy:
            destination = Target(copy, target)
            sent = destination.fill(chain(first, rows), progress)
            destination.verify(sent, progress)
            destination.write(lambda _: new_header())
    has_changed = is_live and not _match(read(), sent, "Comparing", progress)
    return Copied(sent.rows, sent.size_bytes, has_changed)


def _match(rows: Iterable[Row], sent: _Tally, stage: str, progress: Progress) -> bool:
    tally = _Tally()
    for part in _in_parts(rows):
        tally.add(part)
        progress(stage, tally.size_bytes, sent.size_bytes)
    return tally.matches(sent)


def _rows(snapshot: Snapshot) -> Iterator[Row]:
    return (row for row in snapshot.scan(b"\x00", b"\xff") if row[0] != STORE_HEADER_KEY)


def _in_parts(rows: Iterable[Row]) -> Iterator[dict[bytes, bytes]]:
    """Without the header, as each store has its own."""
    part: dict[bytes, bytes] = {}
    size_bytes = 0
    for key, value in rows:
        if key == STORE_HEADER_KEY:
            continue
        part[key] = value
        size_bytes += len(value)
        if len(part) == _ROWS_PER_COMMIT or size_bytes >= _BYTES_PER_COMMIT:
            yield part
            part, size_bytes = {}, 0
    if part:
        yield part
