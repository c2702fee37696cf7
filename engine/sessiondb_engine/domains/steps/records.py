"""Finding and storing steps."""

from collections.abc import Iterator

from sessiondb_engine import limits
from sessiondb_engine.core import leases
from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Part, number_in, numbered
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_id, require_json, require_short
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import StepRecord
from sessiondb_proto.v1 import steps_pb2 as pb
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_STEP_CHANGED, Event

CLOSED = (pb.STEP_STATUS_DONE, pb.STEP_STATUS_DENIED)


def open_steps(number: int) -> bytes:
    """Where a session's steps are listed until they are done or denied."""
    return numbered(number, Part.STEP_INDEX)


def _index(key: bytes, stored: StepRecord) -> list[bytes]:
    step = stored.step
    return [] if step.status in CLOSED else [open_steps(number_in(key)) + pack(step.id)]


STEPS = Table(Part.STEP, StepRecord, _index)


def load_step(txn: ReadTxn, record: SessionRecord, step_id: str) -> StepRecord:
    """With its status as of now. One that was never recorded has revision 0."""
    step_id = require_id(step_id, "step_id")
    stored = txn.load(STEPS, STEPS.key(record.number, step_id))
    if stored is None:
        return StepRecord(step=pb.Step(id=step_id, status=pb.STEP_STATUS_NOT_BEGUN))
    return as_of_now(txn, stored)


def as_of_now(txn: ReadTxn, stored: StepRecord) -> StepRecord:
    if stored.step.status == pb.STEP_STATUS_RUNNING:
        lease = leases.find_held(txn, stored.lease_id)
        if lease is None or not leases.is_live(txn, lease):
            stored.step.status = pb.STEP_STATUS_UNKNOWN
    return stored


def store_step(
    txn: WriteTxn, record: SessionRecord, old: pb.Step | None, new: StepRecord
) -> pb.Step:
    """Returns a copy of the step as it was stored."""
    step = new.step
    require_short(step.name, "name")
    require_short(step.format, "format")
    for field in ("arguments", "result"):
        size = len(getattr(step, field).encode())
        advice = "Keep it in a file or a value, and name that here."
        limits.require_within(size, limits.MAX_STEP_BYTES, field, "bytes", advice)
    if step.format == "json":
        require_json(step.result, "result")
    if step.status != pb.STEP_STATUS_RUNNING:
        new.lease_id = ""
    step.revision = txn.next_revision
    for time in (step.created_at, step.updated_at):
        if not time.ListFields():
            set_time(time, txn.now_ns)
    txn.save(STEPS, STEPS.key(record.number, step.id), new)
    event = Event(kind=EVENT_KIND_STEP_CHANGED, session_id=record.session.id, name=step.id)
    txn.publish(event, old if old and old.revision else None, step)
    return clone(step)


def revised(stored: StepRecord) -> StepRecord:
    """A copy to change and store."""
    new = clone(stored)
    new.step.ClearField("updated_at")
    return new


@checks(STEPS)
def _check_step(txn: ReadTxn, key: bytes, stored: StepRecord) -> Iterator[str]:
    if key != STEPS.key(number_in(key), stored.step.id):
        yield "holds a step with another id"
    if (stored.step.status == pb.STEP_STATUS_RUNNING) != bool(stored.lease_id):
        yield "must have a lease if it is running, and only then"
