"""Copies a whole store to another place, on either back end, and verifies the copy."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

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


class _Target:
    """The right to write the target, until another copy takes it."""

    def __init__(self, storage: Storage, place: Place) -> None:
        """Takes a store that is new or empty, or what an earlier copy left unfinished."""
        self.storage, self._place = storage, place
        self._header = new_header(unfinished_copy=True)
        storage.write(self._take)

    def write(self, work: Callable[[Snapshot], Changes]) -> None:
        def if_still_held(snapshot: Snapshot) -> Changes:
            if snapshot.get(STORE_HEADER_KEY) != self._header[STORE_HEADER_KEY]:
                raise FailedPrecondition(
                    "COPY_SUPERSEDED",
                    f"Another copy to {self._place} has begun, so this one stopped. Let that one "
                    "finish, or copy again. The source was not changed.",
                )
            return work(snapshot)

        self.storage.write(if_still_held)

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
        destination = _Target(copy, target)
        sent = original.read(lambda snapshot: _send(snapshot, destination, progress))
        total = sent.size_bytes
        arrived = copy.read(lambda rows: _tally(rows, lambda n: progress("Verifying", n, total)))
        if not arrived.matches(sent):
            raise DataLoss(
                "COPY_DIFFERS",
                f"The copy at {target} differs from what was sent. Stop whatever else writes "
                "there, then copy again. The source was not changed.",
            )
        destination.write(lambda _: new_header())
        now = original.read(lambda rows: _tally(rows, lambda n: progress("Comparing", n, total)))
    return Copied(sent.rows, sent.size_bytes, source_changed=not now.matches(sent))


def _send(snapshot: Snapshot, copy: _Target, progress: Progress) -> _Tally:
    def first_rows_deleted(rows: Snapshot) -> Changes:
        return {key: None for key, _ in islice(_rows(rows), _ROWS_PER_COMMIT)}

    while copy.storage.read(lambda rows: next(_rows(rows), None)):
        copy.write(first_rows_deleted)
    sent = _Tally()
    for part in _in_parts(_rows(snapshot)):
        _write(copy, part)
        sent.add(part)
        progress("Copying", sent.size_bytes, None)
    return sent


def _write(copy: _Target, changes: Changes) -> None:
    copy.write(lambda _: changes)


def _tally(snapshot: Snapshot, on_bytes: Callable[[int], None]) -> _Tally:
    tally = _Tally()
    for part in _in_parts(_rows(snapshot)):
        tally.add(part)
        on_bytes(tally.size_bytes)
    return tally


def _rows(snapshot: Snapshot) -> Iterator[Row]:
    return (row for row in snapshot.scan(b"\x00", b"\xff") if row[0] != STORE_HEADER_KEY)


def _in_parts(rows: Iterable[Row]) -> Iterator[dict[bytes, bytes]]:
    part: dict[bytes, bytes] = {}
    size_bytes = 0
    for key, value in rows:
        part[key] = value
        size_bytes += len(value)
        if len(part) == _ROWS_PER_COMMIT or size_bytes >= _BYTES_PER_COMMIT:
            yield part
            part, size_bytes = {}, 0
    if part:
        yield part
