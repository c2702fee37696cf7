"""Reads one thread from the values of its session."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from langgraph.checkpoint.base import writes_sort_key

from sessiondb import Client, DataLoss, FailedPrecondition, NotFound
from sessiondb._formats.names import stored_name
from sessiondb.types import Value

from . import _chunks, _rows
from ._rows import CHECKPOINT_KEY_PARTS, CHECKPOINTS, Checkpoint, Entry, Row, Write

LABELS = {"source": "langgraph"}
FULL_PAGE = 1_000

# Enough for most checkpoints with their writes.
_SMALL_PAGE = 8


class Tail(NamedTuple):
    """The end of the transcript, at one revision."""

    # That of its last message. None if it has no messages.
    fingerprint: str | None
    revision: int


class Status(NamedTuple):
    """Its revision moves whenever rows may be removed, so a write that checks it is safe."""

    thread_id: str
    revision: int
    was_pruned: bool
    is_leased: bool
    shown_id: str = ""
    shown_revision: int = 0
    # Known only to whoever wrote the checkpoint that is shown.
    tail: Tail | None = None


class Removed(Exception):
    """What was being read has since been pruned or deleted."""


class Thread:
    def __init__(self, db: Client, thread_id: object, owner: str | None = None) -> None:
        self.db = db
        # Whom a write gives the session to.
        self.owner = owner
        self.id = str(thread_id)
        self.session_id = stored_name(self.id)

    def status(self) -> Status | None:
        return _status(self.db, self.session_id)

    def describe(self, was_pruned: bool) -> bytes:
        return json.dumps({"id": self.id, "was_pruned": was_pruned}).encode()

    def find(self, namespace: str, checkpoint_id: str | None) -> Entry | None:
        """By default the latest."""
        parts = [namespace, checkpoint_id] if checkpoint_id else [namespace]
        entries = self._entries(parts, _SMALL_PAGE)
        return next((entry for entry in entries if not entry.checkpoint.is_remnant), None)

    def lineage(self, namespace: str, checkpoint_id: str) -> Iterator[Entry]:
        """The checkpoint, then its ancestors for as long as they are there."""
        seen = set()
        # A parent is nearly always the next row down, so one scan usually serves for them all.
        scan: Iterator[Entry] = iter(())
        while checkpoint_id and checkpoint_id not in seen:
            entry = next(scan, None)
            if entry is None or entry.checkpoint.id != checkpoint_id:
                before = [namespace, checkpoint_id + "\0"]
                scan = self._entries([namespace], 8 * _SMALL_PAGE, before)
                entry = next(scan, None)
            if entry is None or entry.checkpoint.id != checkpoint_id:
                return
            yield entry
            seen.add(checkpoint_id)
            checkpoint_id = entry.checkpoint.parent_id

    def namespaces(self) -> Iterator[str]:
        before: list[str] = []
        while value := next(self._values([], 1, before, keys_only=True), None):
            before = [value.key[len(CHECKPOINTS)]]
            yield before[0]

    def checkpoint_ids(self, namespace: str, before_id: str | None) -> Iterator[str]:
        """Newest first."""
        before = [namespace, before_id] if before_id else []
        values = self._values([namespace], 4 * _SMALL_PAGE, before, keys_only=True)
        return (value.key[-1] for value in values if len(value.key) == CHECKPOINT_KEY_PARTS)

    def rows(self) -> Iterator[Row]:
        return map(_rows.decode, self._values([], FULL_PAGE))

    def read(self, rows: Sequence[Row]) -> list[bytes]:
        """What the serializer wrote for each. Raises Removed."""
        chunks = self._chunks_of(rows)
        with suppress(KeyError):
            return [_chunks.join(row.outline, chunks) for row in rows]
        for row in rows:
            stored = self.get([row.key[-1]], row.key[:-1])
            if [value.data for value in stored.values()] != [row.encode()]:
                raise Removed
        chunks = self._chunks_of(rows)  # They may have been removed and then put back.
        with suppress(KeyError):
            return [_chunks.join(row.outline, chunks) for row in rows]
        raise self.damaged()

    def chunks(self, names: Sequence[str]) -> dict[str, bytes]:
        return {value.key[-1]: value.data for value in self.named(names, _rows.CHUNKS)}

    def inner_chunks(self, names: Sequence[str]) -> dict[str, bytes]:
        return self.chunks([name for name in names if not _chunks.is_leaf(name)])

    def get(
        self, names: Sequence[str], prefix: Sequence[str], keys_only: bool = False
    ) -> dict[str, Value]:
        return {value.key[-1]: value for value in self.named(names, prefix, keys_only)}

    def named(
        self, names: Sequence[str], prefix: Sequence[str], keys_only: bool = False
    ) -> Iterator[Value]:
        with suppress(NotFound):
            for start in range(0, len(names), FULL_PAGE):
                yield from self.db.list_named_values(
                    names[start : start + FULL_PAGE],
                    prefix=prefix,
                    keys_only=keys_only,
                    session_id=self.session_id,
                )

    def damaged(self) -> DataLoss:
        return DataLoss(
            "CHECKPOINT_DAMAGED",
            f"Part of a checkpoint of thread {self.id!r} is missing: something else has deleted "
            "values of its session. Restore it from a backup, or delete the thread.",
            session_id=self.session_id,
        )

    def history_pruned(self, checkpoint_id: str) -> FailedPrecondition:
        return FailedPrecondition(
            "CHECKPOINT_PRUNED",
            f"Checkpoint {checkpoint_id!r} of thread {self.id!r} has been pruned, and a delta "
            "channel cannot be rebuilt without it. Run again from the thread's latest checkpoint.",
            session_id=self.session_id,
            checkpoint_id=checkpoint_id,
        )

    def _chunks_of(self, rows: Iterable[Row]) -> dict[str, bytes]:
        chunks: dict[str, bytes] = {}

        def fetch(names: list[str]) -> dict[str, bytes]:
            found = self.chunks(names)
            chunks.update(found)
            return found

        _chunks.descend((row.outline for row in rows), fetch)
        return chunks

    def _entries(
        self, parts: Sequence[str], page_size: int, before: Sequence[str] = ()
    ) -> Iterator[Entry]:
        writes: list[Write] = []
        for row in map(_rows.decode, self._values(parts, page_size, before)):
            if isinstance(row, Checkpoint):
                own = [write for write in writes if write.checkpoint_id == row.id]
                own.sort(key=lambda w: writes_sort_key(w.task_path, w.task_id, w.position))
                yield Entry(row, own)
                writes = []
            else:
                writes.append(row)

    def _values(
        self,
        parts: Sequence[str],
        page_size: int,
        before: Sequence[str] = (),
        keys_only: bool = False,
    ) -> Iterator[Value]:
        with suppress(NotFound):
            yield from self.db.list_values(
                prefix=[*CHECKPOINTS, *parts],
                before=[*CHECKPOINTS, *before] if before else None,
                reverse=True,
                keys_only=keys_only,
                session_id=self.session_id,
                page_size=page_size,
            )


def all_threads(db: Client) -> Iterator[Thread]:
    for session_id in _session_ids(db):
        if status := _status(db, session_id):
            yield Thread(db, status.thread_id)


def _session_ids(db: Client) -> list[str]:
    """A session that is written during a listing moves to the front, so look there again."""
    found: dict[str, None] = {}
    since_ns = None
    while True:
        known = len(found)
        times_ns = []
        for session in db.list_sessions(labels=LABELS, include_hidden=True, page_size=FULL_PAGE):
            if since_ns is not None and session.updated_at.ToNanoseconds() < since_ns:
                break
            found[session.id] = None
            times_ns.append(session.updated_at.ToNanoseconds())
        if len(found) == known or len(times_ns) < FULL_PAGE:
            return list(found)
        since_ns = times_ns[0]


def _status(db: Client, session_id: str) -> Status | None:
    names = [_rows.THREAD, _rows.LEASE, _rows.SHOWN]
    try:
        values = db.list_named_values(names, prefix=[_rows.ROOT], session_id=session_id)
    except NotFound:
        return None
    found = {value.key[-1]: value for value in values}
    if _rows.THREAD not in found:
        return None
    description = json.loads(found[_rows.THREAD].data)
    shown = found.get(_rows.SHOWN, Value())
    return Status(
        thread_id=description["id"],
        revision=found[_rows.THREAD].revision,
        was_pruned=description["was_pruned"],
        is_leased=_rows.LEASE in found,
        shown_id=shown.data.decode(),
        shown_revision=shown.revision,
    )
