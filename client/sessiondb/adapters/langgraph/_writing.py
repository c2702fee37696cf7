"""Adds rows to a thread.

A chunk is written after those below it and before any row that needs it, and is removed in the
opposite order. So wherever a chunk is stored, everything below it is too.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from sessiondb import NotFound

from .._shared.owners import claim
from . import _chunks, _rows
from ._commits import Step, busy, commit, put, retrying
from ._rows import Checkpoint, Row, Write
from ._thread import LABELS, Status, Thread


def checkpoint_row(
    namespace: str,
    checkpoint_id: str,
    parent_id: str | None,
    serialized: tuple[str, bytes],
    metadata: Mapping[str, Any],
    serialized_metadata: tuple[str, bytes],
    chunks: dict[str, bytes],
) -> Checkpoint:
    counters = metadata.get("counters_since_delta_snapshot")
    return Checkpoint(
        namespace,
        checkpoint_id,
        parent_id or "",
        serialized[0],
        _chunks.split(bytes(serialized[1]), chunks),
        *serialized_metadata,
        run_id=str(metadata.get("run_id") or ""),
        delta_channels=list(counters) if isinstance(counters, Mapping) else [],
    )


def add_rows(
    thread: Thread,
    rows: Sequence[Row],
    chunks: _chunks.Chunks,
    plan_more: Callable[[Status], Iterable[Step]] = lambda status: (),
) -> None:
    """In one commit, unless there is too much for one. Then each row is whole or absent."""

    def attempt() -> None:
        claim(thread.db, thread.session_id, thread.owner)
        status = thread.status() or _create(thread)
        if status.is_leased:
            raise busy(thread.session_id)
        steps = [*_row_steps(thread, rows, chunks), *plan_more(status)]
        unpruned = Step(
            lambda batch: batch.get_value(
                [_rows.ROOT, _rows.THREAD],
                session_id=thread.session_id,
                expected_revision=status.revision,
            )
        )
        commit(thread.db, steps, unpruned)

    retrying(attempt)


def copy_rows(source: Thread) -> tuple[list[Row], dict[str, bytes]]:
    """Oldest first, with no prune part way through."""

    def attempt() -> tuple[list[Row], dict[str, bytes]]:
        before = source.status()
        if before is None:
            return [], {}
        rows = list(source.rows())[::-1]
        chunks = source.chunks_of(rows)
        after = source.status()
        if before.is_leased or after is None or after.revision != before.revision:
            raise busy(source.session_id)
        return rows, chunks

    return retrying(attempt)


def _create(thread: Thread) -> Status:
    db, session_id = thread.db, thread.session_id
    with db.batch() as batch:
        try:
            session = db.get_session(session_id)
        except NotFound:
            batch.create_session(session_id=session_id, owner=thread.owner, labels=LABELS)
        else:
            labels = {**session.labels, **LABELS}
            batch.update_session(session_id, labels=labels, expected_revision=session.revision)
        created = batch.put_value(
            [_rows.ROOT, _rows.THREAD],
            thread.describe(was_pruned=False),
            format="json",
            session_id=session_id,
            expected_revision=0,
        )
    revision = created.result().revision
    return Status(thread.id, revision, was_pruned=False, is_leased=False, shown_id="")


def _row_steps(thread: Thread, rows: Sequence[Row], chunks: _chunks.Chunks) -> Iterable[Step]:
    session_id = thread.session_id
    taken = _taken_keys(thread, rows)
    rows = [row for row in rows if not (_first_wins(row) and row.key in taken)]
    for name in sorted(_absent_chunks(thread, rows, chunks)):
        yield put([*_rows.CHUNKS, name], chunks[name], session_id=session_id)
    for run_id in {row.run_id for row in rows if isinstance(row, Checkpoint) and row.run_id}:
        yield put([*_rows.RUNS, run_id], b"", session_id=session_id)
    for row in rows:
        yield put(
            row.key,
            row.encode(),
            format="msgpack",
            session_id=session_id,
            expected_revision=0 if _first_wins(row) else None,
        )


def _first_wins(row: Row) -> bool:
    return isinstance(row, Write) and row.position >= 0


def _taken_keys(thread: Thread, rows: Sequence[Row]) -> set[tuple[str, ...]]:
    positions: dict[tuple[str, ...], list[str]] = {}
    for row in filter(_first_wins, rows):
        positions.setdefault(row.key[:-1], []).append(row.key[-1])
    return {
        (*task, name)
        for task, names in positions.items()
        for name in thread.get(names, task, keys_only=True)
    }


def _absent_chunks(thread: Thread, rows: Sequence[Row], chunks: _chunks.Chunks) -> set[str]:
    absent: set[str] = set()

    def look(names: list[str]) -> dict[str, bytes]:
        new = set(names) - thread.chunks(names, keys_only=True).keys()
        absent.update(new)
        return {name: chunks[name] for name in new}

    _chunks.descend((row.outline for row in rows), look)
    return absent
