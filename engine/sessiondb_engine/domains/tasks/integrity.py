"""What the checker verifies of task state."""

from collections.abc import Iterator

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.leases import Leases
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import TaskHead
from sessiondb_proto.v1.leases_pb2 import LEASE_KIND_TASK
from sessiondb_proto.v1.task_pb2 import SessionTasks

from ..sessions.records import SESSIONS
from . import rows
from .derived import derive
from .editor import listing_in, listing_of


@checks(SESSIONS)
def _check_tasks(txn: ReadTxn, key: bytes, record: SessionRecord) -> Iterator[str]:
    number, value = record.number, rows.load_tasks(txn, record)
    if listing_of(value.plan) != listing_in(record):
        yield "is listed with another plan than it has"
    claims = {lease.name: lease.holder for _, lease in Leases(txn, record, LEASE_KIND_TASK).scan()}
    if claims != {task.id: task.holder for task in value.tasks if task.holder}:
        yield "has tasks whose holders are not those of its leases"
    known = {task.id for task in value.tasks}
    if not all(known.issuperset(task.depends_on) for task in value.tasks):
        yield "has a task that depends on one that is missing"
    head = txn.load(rows.HEADS, rows.HEADS.key(number))
    if head is None:
        if any(txn.scan(rows.ROWS.key(number))):
            yield "has task rows, and no head for them"
    elif txn.get(rows.WHOLE.key(number)) is not None:
        yield "has its tasks both whole and in rows"
    else:
        yield from _check_rows(txn, number, head, value)


def _check_rows(txn: ReadTxn, number: int, head: TaskHead, value: SessionTasks) -> Iterator[str]:
    stored = list(rows.load_rows(txn, number))
    positions = [row.position for row in stored if row.HasField("task")]
    expected = clone(value)
    derive(expected, marks=value)
    if (
        expected != value
        or head.size_bytes != sum(map(rows.size_of, stored))
        or head.last_position < max(positions, default=0)
    ):
        yield "has task counts that its task rows do not give"
    readiness = txn.records(rows.READINESS, rows.READINESS.key(number))
    unmet = {each.position: each.unmet for _, each in readiness}
    if unmet != rows.unmet_dependencies(value, positions):
        yield "counts other tasks as ready than are"
