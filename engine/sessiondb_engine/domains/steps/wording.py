"""What a model is told about a tool call that has a step and no result in the transcript."""

from typing import NamedTuple

from sessiondb_engine.core.text import trim
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import steps_pb2 as pb

from .calls import is_of_unanswered, recent_calls
from .records import STEPS, as_of_now

_SENTENCES = {
    pb.STEP_STATUS_NOT_BEGUN: "This call has not begun. It is cleared to run.",
    pb.STEP_STATUS_RUNNING: "This call is still running, and has no result yet. Do not repeat it.",
    pb.STEP_STATUS_UNKNOWN: "This call began, but its outcome is unknown: it may have taken "
    "effect. Find out whether it did before you repeat it.",
    pb.STEP_STATUS_AWAITING_APPROVAL: "This call is awaiting approval, and has not run. "
    "Do not repeat it.",
    pb.STEP_STATUS_DENIED: "This call was denied, and has not run.",
}
_SAFE_TO_REPEAT = "This call began, but its outcome is unknown. It is safe to repeat."


class StandIn(NamedTuple):
    status: pb.StepStatus
    text: str
    is_error: bool


def stand_in_result(txn: ReadTxn, record: SessionRecord, call_id: str) -> StandIn | None:
    """None if the call has no step."""
    stored = txn.load(STEPS, STEPS.key(record.number, trim(call_id)))
    if stored is None:
        return None
    step = as_of_now(txn, stored).step
    if not is_of_unanswered(step, recent_calls(txn, record)[step.id]):
        return None
    if step.status == pb.STEP_STATUS_DONE:
        return StandIn(
            step.status, step.result or "This call is done. It gave no output.", step.is_error
        )
    if step.status == pb.STEP_STATUS_UNKNOWN and step.idempotent:
        return StandIn(step.status, _SAFE_TO_REPEAT, False)
    is_denied = step.status == pb.STEP_STATUS_DENIED
    reason = f" The reason: {step.result}" if is_denied and step.result else ""
    return StandIn(step.status, _SENTENCES[step.status] + reason, is_denied)
