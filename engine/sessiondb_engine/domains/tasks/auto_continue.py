"""Unprompted turns after a plan is completed, and their daily limit."""

from sessiondb_engine.core.layout import Part
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.times import CLOCK_SKEW_NS, NS_PER_SECOND
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.errors import FailedPrecondition
from sessiondb_proto.stored.v1.records_pb2 import AutoContinueTurns
from sessiondb_proto.v1 import task_pb2
from sessiondb_proto.v1.session_pb2 import Session
from sessiondb_proto.v1.tasks_pb2 import ClaimAutoContinueRequest, ClaimAutoContinueResponse

from ..sessions.records import load_session
from .derived import auto_continue_limit
from .editor import TaskEditor
from .plans import require_plan

# Apart from the task state, so that a new plan does not start the count again.
TURNS = Table(Part.AUTO_CONTINUE, AutoContinueTurns)

_WINDOW_NS = 24 * 3600 * NS_PER_SECOND


@operation
def claim_auto_continue(
    txn: WriteTxn, request: ClaimAutoContinueRequest
) -> ClaimAutoContinueResponse:
    record = load_session(txn, request.session_id)
    editor = TaskEditor(txn, record)
    plan = require_plan(editor.outline)
    if obstacle := _obstacle(plan, record.session):
        raise FailedPrecondition("AUTO_CONTINUE_NOT_ALLOWED", f"{obstacle} Wait for the user.")

    key = TURNS.key(record.number)
    earlier = txn.load(TURNS, key) or AutoContinueTurns()
    times = [at for at in earlier.times_ns if -_WINDOW_NS <= at - txn.now_ns <= CLOCK_SKEW_NS]
    limit = auto_continue_limit(plan)
    is_granted = len(times) < limit
    if is_granted:
        times.append(txn.now_ns)
        txn.save(TURNS, key, AutoContinueTurns(times_ns=times))
    plan.auto_continue_enabled = is_granted
    editor.commit(even_unchanged=True)  # So that hooks see the claim.
    return ClaimAutoContinueResponse(granted=is_granted, used=len(times), limit=limit)


def _obstacle(plan: task_pb2.Plan, session: Session) -> str | None:
    if plan.status != task_pb2.PLAN_STATUS_COMPLETED:
        return "Only a completed plan can be continued."
    if not plan.auto_continue_enabled:
        return "The plan's auto_continue_enabled is off."
    if not session.automation_consent.auto_resume:
        return "The session's automation_consent does not allow auto_resume."
    return None
