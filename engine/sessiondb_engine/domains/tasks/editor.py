"""The one way in which task state is edited. An edit reads and writes only the rows it concerns."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.keys import end_of, unpack
from sessiondb_engine.core.leases import Leases
from sessiondb_engine.core.protobufs import clone, short_name
from sessiondb_engine.core.read_ahead import map_ahead
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import from_text
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import require_id, require_revision
from sessiondb_engine.errors import NotFound, quote
from sessiondb_proto.stored.v1.records_pb2 import PlanListing, SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import TaskHead, TaskReadiness, TaskRow
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_TASKS_SAVED, Event
from sessiondb_proto.v1.leases_pb2 import LEASE_KIND_TASK

from ..sessions.records import load_session, store_session
from . import history, rows
from .derived import is_active
from .normalise import normalise_tasks
from .rows import HEADS, READINESS, ROWS, WHOLE, index_key

# Up to this size, the state itself goes in the event.
_SMALL_EVENT_BYTES = 512


class TaskEditor:
    def __init__(self, txn: WriteTxn, record: SessionRecord) -> None:
        self.record = record
        self.claims = Leases(txn, record, LEASE_KIND_TASK)
        self._txn = txn
        self._number = number = record.number
        self._changed: dict[tuple[int, int], TaskRow] = {}
        self._before: pb.SessionTasks | None = None
        txn.prefetch([HEADS.key(number), ROWS.key(number, 0, 0)])
        self._head = txn.load(HEADS, HEADS.key(number)) or self._split_whole()
        self._size_before = self._head.size_bytes
        self._outline_row = txn.load(ROWS, ROWS.key(number, 0, 0))
        # The plan and the contract, to be changed in place.
        self.outline = clone(self._outline_row.outline) if self._outline_row else pb.SessionTasks()
        # The revision, the summary and the next ids.
        self.counts = self._head.counts

    def find(self, task_id: str, field: str = "task_id") -> TaskRow:
        return self._find(rows.BY_TASK_ID, "task", require_id(task_id, field))

    def find_evidence(self, evidence_id: str) -> TaskRow:
        return self._find(rows.BY_EVIDENCE_ID, "evidence", require_id(evidence_id, "evidence_id"))

    def rows(self, *position: int) -> Iterator[TaskRow]:
        return rows.load_rows(self._txn, self._number, *position)

    def first_ready(self) -> TaskRow | None:
        """The first pending task whose dependencies are completed."""
        for entry, _ in self._txn.scan(index_key(self._number, rows.READY)):
            return self._txn.follow(ROWS, ROWS.key(self._number, unpack(entry)[-1], 0))
        return None

    def dependents(self, task_id: str) -> Iterator[int]:
        """The positions of the tasks that depend on this one."""
        entries = self._txn.scan(index_key(self._number, rows.BY_DEPENDENCY, task_id))
        return (int(unpack(entry)[-1]) for entry, _ in entries)

    def blockers(self, task: pb.Task) -> list[str]:
        needed = map_ahead(
            self._txn, lambda each: self.find(each, "depends_on").task, task.depends_on
        )
        return [each.id for each in needed if each.status != pb.TASK_STATUS_COMPLETED]

    def in_full(self, row: TaskRow) -> pb.Task:
        """A task with its evidence and what blocks it."""
        task = clone(row.task)
        task.evidence.extend(each.evidence for each in self.rows(row.position) if each.slot)
        task.blocked_by.extend(self.blockers(task))
        return task

    def state(self) -> pb.SessionTasks:
        return rows.assemble(self.counts, self.rows())

    def add_task(self, task: pb.Task) -> TaskRow:
        self._note_before()
        task.id = require_id(self.counts.next_task_id, "next_task_id")
        self.counts.next_task_id = str(int(task.id) + 1)
        self._head.last_position += 1
        row = TaskRow(position=self._head.last_position, task=task)
        self.put(None, row)
        return row

    def add_evidence(self, task: TaskRow, evidence: pb.TaskEvidence) -> None:
        self._note_before()
        evidence.id = require_id(self.counts.next_evidence_id, "next_evidence_id")
        self.counts.next_evidence_id = f"ev_{int(evidence.id.removeprefix('ev_')) + 1}"
        prefix = ROWS.key(self._number, task.position)
        last_key, _ = next(self._txn.scan(prefix, end_of(prefix), reverse=True))
        slot = int(unpack(last_key)[-1]) + 1
        self.put(None, TaskRow(position=task.position, slot=slot, evidence=evidence))

    def put(self, old: TaskRow | None, new: TaskRow | None) -> None:
        """Adds, changes or removes a row, and all that follows from it."""
        if old == new:
            return
        self._note_before()
        self._write(old, new)
        row = new or old
        if row and row.HasField("task"):
            self._follow(
                row.position, old.task if old else pb.Task(), new.task if new else pb.Task()
            )

    def replace(self, value: pb.SessionTasks) -> None:
        """With a state that is normalised and derived. Claims are for the caller to end."""
        self._note_before()
        self._write_all(value, self._head)
        # The whole state has been held to the limit already, and its rows add a few bytes each.
        self._size_before = self._head.size_bytes
        self._outline_row = rows.outline_row(value)
        self.outline = clone(self._outline_row.outline) if self._outline_row else pb.SessionTasks()

    def commit(self, even_unchanged: bool = False) -> None:
        """Stores the outline, and publishes all that has changed as one save."""
        txn, head = self._txn, self._head
        if rows.outline_row(self.outline) != self._outline_row:
            normalise_tasks(self.outline)
            self.put(self._outline_row, rows.outline_row(self.outline))
        if not (self._changed or even_unchanged):
            return
        self._note_before()
        if head.size_bytes > self._size_before:
            require_tasks_size(head.size_bytes)
        previous, self.counts.revision = self.counts.revision, txn.next_revision
        is_small = head.size_bytes <= _SMALL_EVENT_BYTES
        if not is_small:
            history.append(txn, self.record, head, previous, self._changed.values())
        txn.save(HEADS, HEADS.key(self._number), head)
        list_plan(txn, self.record, self.outline)
        after = self.state() if is_small or self._before is not None else None
        stored = after if is_small else pb.SessionTasks(revision=self.counts.revision)
        event = Event(kind=EVENT_KIND_TASKS_SAVED, session_id=self.record.session.id, tasks=stored)
        txn.publish(event, self._before, after)
        if after is not None and not is_small:
            event.tasks.CopyFrom(after)  # For the hooks, which have yet to run.

    def _find(self, index: int, noun: str, wanted: str) -> TaskRow:
        key = self._txn.get(index_key(self._number, index, wanted))
        if key is None:
            raise NotFound(
                f"{noun.upper()}_NOT_FOUND",
                f"The session has no {noun} {quote(wanted)}. Call get_tasks for the ids.",
                **{f"{noun}_id": wanted},
            )
        return self._txn.follow(ROWS, key)

    def _note_before(self) -> None:
        """Only a hook or a rule makes an edit read the whole state."""
        if self._before is None and self._txn.is_hooked(EVENT_KIND_TASKS_SAVED):
            self._before = self.state()

    def _split_whole(self) -> TaskHead:
        txn, value = self._txn, rows.load_tasks(self._txn, self.record)
        self._head = head = TaskHead(counts=rows.counts_of(value))
        if value.revision:
            txn.remove(WHOLE, WHOLE.key(self._number), value)
            self._write_all(value, head)
            self._changed.clear()
            txn.save(HEADS, HEADS.key(self._number), head)
        return head

    def _write_all(self, value: pb.SessionTasks, head: TaskHead) -> None:
        txn, revision = self._txn, head.counts.revision
        wanted = {(row.position, row.slot): row for row in rows.split(value)}
        # First the removals, since an id may move from one row to another.
        for old in self.rows():
            if wanted.get((old.position, old.slot)) == old:
                del wanted[old.position, old.slot]
            else:
                self._write(old, None)
        for row in wanted.values():
            self._write(None, row)
        unmet = rows.unmet_dependencies(value, range(1, len(value.tasks) + 1))
        for key, readiness in txn.records(READINESS, READINESS.key(self._number)):
            if unmet.get(readiness.position) == readiness.unmet:
                del unmet[readiness.position]
            else:
                txn.remove(READINESS, key, readiness)
        for position, count in unmet.items():
            readiness = TaskReadiness(position=position, unmet=count)
            txn.insert(READINESS, READINESS.key(self._number, position), readiness)
        head.last_position = len(value.tasks)
        head.counts.CopyFrom(rows.counts_of(value))
        head.counts.revision = revision

    def _write(self, old: TaskRow | None, new: TaskRow | None) -> None:
        row = new or old
        assert row is not None
        key = ROWS.key(self._number, row.position, row.slot)
        if new is None:
            self._txn.remove(ROWS, key, row)
        elif old is None:
            self._txn.insert(ROWS, key, new)
        else:
            self._txn.save(ROWS, key, new)
        self._head.size_bytes += rows.size_of(new) - rows.size_of(old)
        self._changed[row.position, row.slot] = new or TaskRow(position=row.position, slot=row.slot)

    def _follow(self, position: int, old: pb.Task, new: pb.Task) -> None:
        """Brings the summary, the claim and what is ready into line with a task's change."""
        txn, summary = self._txn, self.counts.summary
        for task, change in ((old, -1), (new, 1)):
            for name in ("total", short_name(pb.TaskStatus, task.status)) if task.id else ():
                setattr(summary, name, getattr(summary, name) + change)
        if old.holder and not new.holder:
            self.claims.revoke(txn, old.id)

        key = READINESS.key(self._number, position)
        if new.status == pb.TASK_STATUS_PENDING:
            txn.save(
                READINESS, key, TaskReadiness(position=position, unmet=len(self.blockers(new)))
            )
        elif old.status == pb.TASK_STATUS_PENDING:
            txn.remove(READINESS, key, txn.follow(READINESS, key))

        completed = pb.TASK_STATUS_COMPLETED
        if old.id and (change := (old.status == completed) - (new.status == completed)):
            keys = [READINESS.key(self._number, each) for each in self.dependents(old.id)]
            txn.prefetch(keys)
            for key in keys:
                if readiness := txn.load(READINESS, key):
                    readiness.unmet += change
                    txn.save(READINESS, key, readiness)


@contextmanager
def editing_tasks(txn: WriteTxn, request: Any) -> Iterator[TaskEditor]:
    """For a request with a `session_id` and an `expected_revision`. Commits what the body does."""
    editor = TaskEditor(txn, load_session(txn, request.session_id))
    require_tasks_revision(request, editor.record, editor.counts.revision)
    yield editor
    editor.commit()


def require_tasks_revision(request: Any, record: SessionRecord, revision: int) -> None:
    require_revision(request, revision, f"The task state of {quote(record.session.id)}")


def require_tasks_size(size_bytes: int) -> None:
    limits.require_within(
        size_bytes,
        limits.MAX_TASKS_BYTES,
        "The session's task state",
        "bytes",
        "Keep large output in files or values, and name it in the evidence.",
    )


def list_plan(txn: WriteTxn, record: SessionRecord, outline: pb.SessionTasks) -> None:
    """Keeps the session's place in the list of plans true."""
    listing = listing_of(outline.plan)
    if listing != listing_in(record):
        record.ClearField("plan")
        record.MergeFrom(SessionRecord(plan=listing))
        store_session(txn, record)


def listing_of(plan: pb.Plan) -> PlanListing | None:
    if not trim(plan.goal):
        return None
    time = from_text(trim(plan.updated_at)) or from_text(trim(plan.created_at))
    return PlanListing(active=is_active(plan), time=time)


def listing_in(record: SessionRecord) -> PlanListing | None:
    return record.plan if record.HasField("plan") else None
