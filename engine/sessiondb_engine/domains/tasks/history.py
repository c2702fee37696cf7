"""Gives tasks_saved the state as it was saved, without storing a large state again for each edit.

Such an event holds only its revision. The history holds the rows that each save changed, and every
row again once those changes outweigh the state. Like the feed, it outlives a deleted session.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from google.protobuf.message import Message

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import end_of, unpack
from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import for_each
from sessiondb_engine.core.request_ids import ABRIDGERS, Abridger
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import EVENTS, ReadTxn, WriteTxn
from sessiondb_engine.storage.interface import Row
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import TaskHead, TaskHistoryEntry, TaskRow
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_TASKS_SAVED, Event
from sessiondb_proto.v1.task_pb2 import SessionTasks, Task
from sessiondb_proto.v1.tasks_pb2 import RemoveTaskRequest, TaskClaim

from ..sessions.records import find_session
from .rows import HEADS, assemble, load_rows

# Keyed by the session's id and the revision.
HISTORY = Table(Space.TASK_HISTORY, TaskHistoryEntry)

_ABRIDGE_FROM_BYTES = 8 * 1024


def append(
    txn: WriteTxn, record: SessionRecord, head: TaskHead, previous: int, changed: Iterable[TaskRow]
) -> None:
    """Records the save that led from the `previous` revision to that of `head`, and updates it."""
    session_id, revision = record.session.id, head.counts.revision
    entry = TaskHistoryEntry(base=head.history_base, rows=changed, counts=head.counts)
    head.history_bytes += entry.ByteSize()
    if head.history_bytes > head.size_bytes or not txn.get(HISTORY.key(session_id, previous)):
        head.history_base, head.history_bytes = revision, 0
        rows = load_rows(txn, record.number)
        entry = TaskHistoryEntry(base=revision, rows=rows, counts=head.counts)
    txn.insert(HISTORY, HISTORY.key(session_id, revision), entry)


class Replay:
    """Rebuilds saved states. Asked in the feed's order, it reads each entry once."""

    def __init__(self, txn: ReadTxn) -> None:
        self._txn = txn
        # For each session, the revision that was rebuilt last, its rows, and the later entries.
        self._reached: dict[str, tuple[int, dict[tuple[int, int], TaskRow], Iterator[Row]]] = {}

    def fill_in(self, event: Event) -> None:
        """Makes a stored event whole, unless it has been erased."""
        if _is_abridged(event):
            event.tasks.MergeFrom(self.state_at(event.session_id, event.tasks.revision))

    def look_at(self, event: Event) -> None:
        """Reads what `fill_in` would begin with."""
        key = _is_abridged(event) and HISTORY.key(event.session_id, event.tasks.revision)
        if key and (last := self._txn.load(HISTORY, key)):
            next(self._entries_from(event.session_id, last.base), None)

    def state_at(self, session_id: str, revision: int) -> SessionTasks:
        last = self._txn.load(HISTORY, last_key := HISTORY.key(session_id, revision))
        if last is None:
            return SessionTasks()
        reached, rows, later = self._reached.get(session_id, (0, {}, iter(())))
        if not last.base <= reached <= revision:
            reached, rows, later = last.base - 1, {}, self._entries_from(session_id, last.base)
        for key, stored in later if reached < revision else ():
            rows.update(((row.position, row.slot), row) for row in HISTORY.decode(stored).rows)
            if key == last_key:
                break
        self._reached[session_id] = revision, rows, later
        return assemble(
            last.counts, (row for _, row in sorted(rows.items()) if row.HasField("piece"))
        )

    def _entries_from(self, session_id: str, revision: int) -> Iterator[Row]:
        return self._txn.scan(HISTORY.key(session_id, revision), end_of(HISTORY.key(session_id)))


def _is_abridged(event: Event) -> bool:
    return event.kind == EVENT_KIND_TASKS_SAVED and not event.tasks.next_task_id


def trim(txn: WriteTxn, trimmed: Iterable[Event]) -> None:
    """Removes what only these events, which have left the feed, had need of."""
    newest = {e.session_id: e.tasks.revision for e in trimmed if e.kind == EVENT_KIND_TASKS_SAVED}

    def trim_session(session_id: str) -> None:
        revision, end = newest[session_id], end_of(HISTORY.key(session_id))
        for _, kept in txn.records(HISTORY, HISTORY.key(session_id, revision + 1), end):
            end = HISTORY.key(session_id, kept.base)
            break
        for key, _ in txn.scan(HISTORY.key(session_id), end):
            txn.remove(HISTORY, key, TaskHistoryEntry())  # It has no index, so need not be read.

    for_each(txn, newest, trim_session)


def is_of_deleted_session(key: bytes, deleted_at: Mapping[str, int]) -> bool:
    """Whether a row is an entry to erase, given the revisions at which sessions were deleted."""
    if not key.startswith(HISTORY.key()):
        return False
    _, session_id, revision = unpack(key)
    return int(revision) <= deleted_at.get(str(session_id), 0)


def _abridge(txn: ReadTxn, request: Any, response: Any) -> tuple[Message, bytes]:
    """An edit answers with its whole task or the whole state, which the history holds already."""
    record = response.ByteSize() >= _ABRIDGE_FROM_BYTES and find_session(txn, request.session_id)
    head = record and txn.load(HEADS, HEADS.key(record.number))
    if not record or not head or isinstance(request, RemoveTaskRequest):
        return response, b""
    is_whole = isinstance(response, SessionTasks)
    key = HISTORY.key(record.session.id, response.revision if is_whole else head.counts.revision)
    if not txn.get(key):
        return response, b""
    if is_whole:
        return SessionTasks(), key
    brief = clone(response)
    _task_in(brief).ClearField("evidence")
    return brief, key


def _restore(txn: ReadTxn, response: Any, key: bytes) -> None:
    _, session_id, revision = unpack(key)
    saved = Replay(txn).state_at(str(session_id), int(revision))
    if isinstance(response, SessionTasks):
        response.CopyFrom(saved)
    else:
        task = _task_in(response)
        task.evidence.extend(e for each in saved.tasks if each.id == task.id for e in each.evidence)


def _task_in(response: Task | TaskClaim) -> Task:
    return response.task if isinstance(response, TaskClaim) else response


ABRIDGERS.update(dict.fromkeys((SessionTasks, Task, TaskClaim), Abridger(_abridge, _restore)))


@checks(HISTORY)
def _check_entry(txn: ReadTxn, key: bytes, entry: TaskHistoryEntry) -> Iterator[str]:
    _, session_id, revision = unpack(key)
    if not txn.get(HISTORY.key(session_id, entry.base)):
        yield "builds on an entry that is missing"
    is_last = not any(
        txn.scan(HISTORY.key(session_id, int(revision) + 1), end_of(HISTORY.key(session_id)))
    )
    if is_last and not txn.get(EVENTS.key(revision)):
        yield "is needed by no event"
