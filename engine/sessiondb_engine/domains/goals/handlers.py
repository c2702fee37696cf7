"""Setting a goal, and judging it."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.text import clip, trim
from sessiondb_engine.core.times import require_time, set_time, stamp
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import known_or
from sessiondb_engine.errors import FailedPrecondition, quote
from sessiondb_proto.v1 import goals_pb2 as pb
from sessiondb_proto.v1 import session_pb2
from sessiondb_proto.v1.session_pb2 import Session, SessionGoal

from ..sessions.records import MAIN, editing, load_for_edit, load_session

_MAX_DESCRIPTION_BYTES = 2000
_DEFAULT_MAX_AUTO_CONTINUES = 3
_HIGHEST_MAX_AUTO_CONTINUES = 20


def assign_goal(session: Session, given: SessionGoal, now_ns: int) -> None:
    """Normalises it. One with a blank description clears the goal."""
    session.ClearField("goal")
    description = clip(trim(given.description), _MAX_DESCRIPTION_BYTES)
    if not description:
        return
    goal, asked = session.goal, given.max_auto_continues
    goal.description = description
    goal.max_auto_continues = (
        min(asked, _HIGHEST_MAX_AUTO_CONTINUES) if asked > 0 else _DEFAULT_MAX_AUTO_CONTINUES
    )
    goal.auto_continue_count = max(0, given.auto_continue_count)
    goal.status = known_or(session_pb2.GoalStatus, given.status, session_pb2.GOAL_STATUS_ACTIVE)
    stamp(goal.created_at, given, "created_at", now_ns)
    if given.HasField("last_judged_at"):
        set_time(goal.last_judged_at, require_time(given.last_judged_at, "last_judged_at"))


@operation
def set_goal(txn: WriteTxn, request: pb.SetGoalRequest) -> Session:
    with editing(txn, load_for_edit(txn, request)) as session:
        if session.kind not in ("", MAIN) and not session.HasField("goal"):
            raise FailedPrecondition(
                "SESSION_KIND_UNSUPPORTED",
                f"session: kind does not support goals: {quote(session.id)} is a "
                f"{quote(session.kind)}. Set the goal on the main session or an ordinary chat.",
                kind=session.kind,
            )
        assign_goal(session, request.goal, txn.now_ns)
    return session


@operation
def clear_goal(txn: WriteTxn, request: pb.ClearGoalRequest) -> Session:
    with editing(txn, load_for_edit(txn, request)) as session:
        session.ClearField("goal")
    return session


@operation
def record_goal_verdict(
    txn: WriteTxn, request: pb.RecordGoalVerdictRequest
) -> pb.RecordGoalVerdictResponse:
    with editing(txn, load_session(txn, request.session_id)) as session:
        goal = session.goal
        if goal.status == session_pb2.GOAL_STATUS_ACTIVE:
            set_time(goal.last_judged_at, txn.now_ns)
            if request.satisfied:
                goal.status = session_pb2.GOAL_STATUS_SATISFIED
            elif goal.auto_continue_count >= goal.max_auto_continues:
                goal.status = session_pb2.GOAL_STATUS_EXHAUSTED
            else:
                goal.auto_continue_count += 1
    return pb.RecordGoalVerdictResponse(
        should_continue=goal.status == session_pb2.GOAL_STATUS_ACTIVE,
        goal=goal if session.HasField("goal") else None,
    )
