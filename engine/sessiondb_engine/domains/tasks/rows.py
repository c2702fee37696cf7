"""How task state is laid out, so that an edit writes only what it changes.

The outline (the plan and the contract), each task and each piece of evidence is a row, and a head
keeps their counts. A state of modest size that was saved whole, and any state of format 1, is
instead one record, until its first edit.
"""

from collections.abc import Iterable, Iterator

from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Part, number_in, numbered
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import TaskHead, TaskReadiness, TaskRow
from sessiondb_proto.v1.task_pb2 import TASK_STATUS_PENDING, SessionTasks

from .derived import derive, describe

# The indexes under Part.TASK_INDEX.
BY_TASK_ID, BY_EVIDENCE_ID, BY_DEPENDENCY, READY = 1, 2, 3, 4


def index_key(number: int, index: int, *parts: str | int) -> bytes:
    return numbered(number, Part.TASK_INDEX) + pack(index, *parts)


def _index_row(key: bytes, row: TaskRow) -> set[bytes]:
    number = number_in(key)
    if row.slot:
        return {index_key(number, BY_EVIDENCE_ID, row.evidence.id)}
    if not row.position:
        return set()
    edges = (index_key(number, BY_DEPENDENCY, each, row.position) for each in row.task.depends_on)
    return {index_key(number, BY_TASK_ID, row.task.id), *edges}


def _index_readiness(key: bytes, readiness: TaskReadiness) -> list[bytes]:
    return [] if readiness.unmet else [index_key(number_in(key), READY, readiness.position)]


WHOLE = Table(Part.TASKS, SessionTasks)
HEADS = Table(Part.TASK_HEAD, TaskHead)
# Keyed by position and slot.
ROWS = Table(Part.TASK_ROW, TaskRow, _index_row)
# Keyed by position.
READINESS = Table(Part.TASK_READINESS, TaskReadiness, _index_readiness)


def load_tasks(txn: ReadTxn, record: SessionRecord) -> SessionTasks:
    number = record.number
    txn.prefetch([WHOLE.key(number), HEADS.key(number)])
    if whole := txn.load(WHOLE, WHOLE.key(number)):
        return whole
    if head := txn.load(HEADS, HEADS.key(number)):
        return assemble(head.counts, load_rows(txn, number))
    value = SessionTasks()
    derive(value, marks=value)
    return value


def load_outline(txn: ReadTxn, record: SessionRecord) -> SessionTasks:
    """The plan and the contract. Anything else in it is not to be relied on."""
    row = txn.load(ROWS, ROWS.key(record.number, 0, 0))
    return row.outline if row else txn.load(WHOLE, WHOLE.key(record.number)) or SessionTasks()


def load_rows(txn: ReadTxn, number: int, *position: int) -> Iterator[TaskRow]:
    """Every row in order, or those of the task at one position."""
    return (row for _, row in txn.records(ROWS, ROWS.key(number, *position)))


def assemble(counts: SessionTasks, rows: Iterable[TaskRow]) -> SessionTasks:
    value = SessionTasks()
    tasks = value.tasks
    for row in rows:
        if row.slot:
            tasks[-1].evidence.append(row.evidence)
        elif row.position:
            tasks.append(row.task)
        else:
            value.MergeFrom(row.outline)
    value.MergeFrom(counts)
    describe(value)
    return value


def split(value: SessionTasks) -> Iterator[TaskRow]:
    if outline := outline_row(value):
        yield outline
    for position, task in enumerate(value.tasks, 1):
        row = TaskRow(position=position, task=task)
        row.task.ClearField("evidence")
        row.task.ClearField("blocked_by")
        yield row
        for slot, evidence in enumerate(task.evidence, 1):
            yield TaskRow(position=position, slot=slot, evidence=evidence)


def outline_row(value: SessionTasks) -> TaskRow | None:
    parts = {name: getattr(value, name) for name in ("plan", "contract") if value.HasField(name)}
    return TaskRow(outline=SessionTasks(**parts)) if parts else None


def counts_of(value: SessionTasks) -> SessionTasks:
    return SessionTasks(
        revision=value.revision,
        summary=value.summary,
        next_task_id=value.next_task_id,
        next_evidence_id=value.next_evidence_id,
    )


def unmet_dependencies(value: SessionTasks, positions: Iterable[int]) -> dict[int, int]:
    """How many each pending task has, by its position."""
    return {
        position: len(task.blocked_by)
        for position, task in zip(positions, value.tasks, strict=True)
        if task.status == TASK_STATUS_PENDING
    }


def size_of(row: TaskRow | None) -> int:
    piece = row and row.WhichOneof("piece")
    return getattr(row, piece).ByteSize() if piece else 0
