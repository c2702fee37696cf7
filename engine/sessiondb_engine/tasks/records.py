"""The one way in which task state is read and written."""

from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.task_pb2 import SessionTasks

from .. import limits
from ..core.layout import Part
from ..core.tables import Table
from ..core.txn import ReadTxn, WriteTxn
from .derived import derive
from .normalise import normalise_tasks

TASKS = Table(Part.TASKS, SessionTasks)


def load_tasks(txn: ReadTxn, record: SessionRecord) -> SessionTasks:
    value = txn.load(TASKS, TASKS.key(record.number))
    if value is None:
        value = SessionTasks()
        derive(value, earlier=value)
    return value


def store_tasks(
    txn: WriteTxn, record: SessionRecord, old: SessionTasks, new: SessionTasks, marks: SessionTasks
) -> SessionTasks:
    """Normalises `new` in place and stores it. Its next ids are no lower than those of `marks`."""
    limits.require_within(
        new.ByteSize(),
        limits.MAX_TASKS_BYTES,
        "The session's task state",
        "bytes",
        "Keep large output in files or values, and name it in the evidence.",
    )
    normalise_tasks(new)
    derive(new, earlier=marks)
    new.revision = txn.next_revision
    txn.save(TASKS, TASKS.key(record.number), new)
    event = feed_pb2.Event(
        kind=feed_pb2.EVENT_KIND_TASKS_SAVED, session_id=record.session.id, tasks=new
    )
    txn.publish(event, old, new)
    return new


def copy_tasks(txn: WriteTxn, source: SessionRecord, target: SessionRecord) -> None:
    value = load_tasks(txn, source)
    if not is_empty(value):
        store_tasks(txn, target, load_tasks(txn, target), value, marks=value)


def is_empty(value: SessionTasks) -> bool:
    return not (value.tasks or value.HasField("plan") or value.HasField("contract"))
