"""Adds rows to a thread.

A chunk is written after those below it and before any row that needs it, and is removed in the
opposite order. So wherever a chunk is stored, everything below it is too.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from sessiondb import FailedPrecondition, NotFound

from .._shared.owners import claim, needs_owner
from . import _chunks, _rows
from ._commits import Step, busy, commit, put, retrying
from ._rows import Checkpoint, Row, Write
from ._thread import LABELS, Status, Thread

_JAVASCRIPT = "langgraph-js"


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
    remembered: Status | None = None,
) -> Status:
    """In one commit, unless there is too much for one. Then each row is whole or absent.

    With a `remembered` status, the first try reads nothing. The commit checks all that it assumes.
    Returns the status on which the write was planned.
    """

    def steps(new: Sequence[Row], status: Status) -> list[Step]:
        names = sorted(_chunks.descend((row.outline for row in new), lambda _: {}))
        return [
            *(_put_chunk(thread, name, chunks[name]) for name in names),
            *_row_steps(thread, new),
            *plan_more(status),
        ]

    return retrying(
        lambda: _write(thread, lambda status: steps(_without_taken(thread, rows), status)),
        first=partial(_write, thread, partial(steps, rows), remembered) if remembered else None,
    )


def copy_rows(source: Thread, target: Thread) -> list[Row]:
    """Returns them, oldest first. Their chunks pass through a batch at a time."""

    def steps(rows: Sequence[Row], before: Status) -> Iterator[Step]:
        names = sorted(_chunks.descend((row.outline for row in rows), source.inner_chunks))
        copied = 0
        for value in source.named(names, _rows.CHUNKS):
            copied += 1
            yield _put_chunk(target, value.key[-1], value.data)
        after = source.status()
        if after is None or after.revision != before.revision:
            raise busy(source.session_id)
        if copied < len(names):
            raise source.damaged()
        yield from _row_steps(target, rows)

    def attempt() -> list[Row]:
        before = source.status()
        rows = list(source.rows())[::-1]
        if before is None or not rows:
            return []
        if before.is_leased:
            raise busy(source.session_id)
        target.owner = source.db.get_session(source.session_id).owner or None
        _write(target, lambda _: steps(_without_taken(target, rows), before))
        return rows

    return retrying(attempt)


def _write(
    thread: Thread, plan: Callable[[Status], Iterable[Step]], remembered: Status | None = None
) -> Status:
    status = remembered or thread.status() or _create(thread)
    # After the status, so that the commit fails if the session that was claimed is replaced.
    claim(thread.db, thread.session_id, thread.owner)
    if status.is_leased:
        raise busy(thread.session_id)
    unpruned = Step(
        lambda batch: batch.get_value(
            [_rows.ROOT, _rows.THREAD],
            session_id=thread.session_id,
            expected_revision=status.revision,
        )
    )
    commit(thread.db, plan(status), unpruned)
    return status


def _create(thread: Thread) -> Status:
    db, session_id = thread.db, thread.session_id
    with db.batch() as batch:
        try:
            session = db.get_session(session_id)
        except NotFound:
            batch.create_session(session_id=session_id, owner=thread.owner, labels=LABELS)
        else:
            if session.labels.get("source") == _JAVASCRIPT:
                raise FailedPrecondition(
                    "THREAD_OF_OTHER_LANGUAGE",
                    f"Thread {thread.id!r} belongs to LangGraph.js, whose checkpoints LangGraph "
                    "for Python cannot continue. Nothing was written. Use another thread id.",
                    session_id=session_id,
                )
            batch.update_session(
                session_id,
                owner=thread.owner if needs_owner(session, thread.owner) else session.owner,
                labels={**session.labels, **LABELS},
                expected_revision=session.revision,
            )
        created = batch.put_value(
            [_rows.ROOT, _rows.THREAD],
            thread.describe(was_pruned=False),
            format="json",
            session_id=session_id,
            expected_revision=0,
        )
    revision = created.result().revision
    return Status(thread.id, revision, was_pruned=False, is_leased=False)


def _put_chunk(thread: Thread, name: str, data: bytes) -> Step:
    return put([*_rows.CHUNKS, name], data, deduplicate=True, session_id=thread.session_id)


def _row_steps(thread: Thread, rows: Sequence[Row]) -> Iterable[Step]:
    session_id = thread.session_id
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


def _without_taken(thread: Thread, rows: Sequence[Row]) -> list[Row]:
    positions: dict[tuple[str, ...], list[str]] = {}
    for row in filter(_first_wins, rows):
        positions.setdefault(row.key[:-1], []).append(row.key[-1])
    taken = {
        (*task, name)
        for task, names in positions.items()
        for name in thread.get(names, task, keys_only=True)
    }
    return [row for row in rows if row.key not in taken]
