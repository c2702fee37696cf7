"""Steps that come from elsewhere: an export, or the session that a fork is made from."""

from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.times import require_time
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import (
    invalid,
    require_id,
    require_known,
    require_not_negative,
    require_short,
)
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import StepRecord
from sessiondb_proto.v1 import steps_pb2 as pb

from .calls import is_of_unanswered, recent_calls
from .records import STEPS, as_of_now, load_step, store_step


def adopt_step(txn: WriteTxn, record: SessionRecord, given: pb.Step, where: str) -> None:
    """No lease comes along, so a step that was running is unknown here."""
    step = clone(given)
    step.id = require_id(given.id, f"{where}.id")
    require_known(step, "status", f"{where}.status")
    require_not_negative(step.attempts, f"{where}.attempts")
    require_short(step.holder, f"{where}.holder")
    require_time(step.created_at, f"{where}.created_at")
    require_time(step.updated_at, f"{where}.updated_at")
    if load_step(txn, record, step.id).step.revision:
        raise invalid(f"{where}.id", "is in use. Leave out the steps that the session has.")
    step.ClearField("lease")
    step.ClearField("should_run")
    if step.status in (pb.STEP_STATUS_UNSPECIFIED, pb.STEP_STATUS_RUNNING):
        step.status = pb.STEP_STATUS_UNKNOWN
    store_step(txn, record, None, StepRecord(step=step))


def inherit_steps(txn: WriteTxn, fork: SessionRecord, source: SessionRecord) -> None:
    """Gives a fork the steps of the calls that it inherits unanswered, lest it run them again."""
    if next(txn.scan(STEPS.key(source.number)), None) is None:
        return
    for call_id, calls in recent_calls(txn, fork).items():
        stored = txn.load(STEPS, STEPS.key(source.number, call_id)) if calls.unanswered else None
        if stored and is_of_unanswered(stored.step, calls):
            step = as_of_now(txn, stored).step
            if step.approved and step.status == pb.STEP_STATUS_NOT_BEGUN:  # It was for one run.
                step.approved, step.status = False, pb.STEP_STATUS_AWAITING_APPROVAL
            adopt_step(txn, fork, step, "step")
