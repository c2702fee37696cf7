"""A plan's life, and its contract."""

from collections.abc import Collection
from typing import Any

from sessiondb_engine.core.leases import Leases
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import short_name
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import to_text
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import invalid, require_text
from sessiondb_engine.errors import FailedPrecondition
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1 import tasks_pb2 as rpc
from sessiondb_proto.v1.leases_pb2 import LEASE_KIND_TASK
from sessiondb_proto.v1.task_pb2 import SessionTasks

from ..leases.changes import ask_to_stop
from ..sessions.records import load_session
from . import texts
from .derived import FINISHED_PLAN, is_all_done
from .editor import TaskEditor, editing_tasks
from .records import is_empty, load_for_edit, store_tasks

_UNFINISHED = (
    pb.PLAN_STATUS_DRAFTING,
    pb.PLAN_STATUS_PROPOSED,
    pb.PLAN_STATUS_EXECUTING,
    pb.PLAN_STATUS_PAUSED,
)


@operation
def set_plan(txn: WriteTxn, request: rpc.SetPlanRequest) -> rpc.ReplacedTasks:
    now = to_text(txn.now_ns)
    plan = pb.Plan(
        goal=require_text(request.goal, "goal"),
        constraints=trim(request.constraints),
        status=pb.PLAN_STATUS_DRAFTING,
        auto_continue_enabled=request.auto_continue_enabled,
        auto_continue_max_iterations=request.auto_continue_max_iterations,
        created_at=now,
        updated_at=now,
    )
    new = SessionTasks(plan=plan)
    _draft_contract(new, request.contract, now)
    return _replace(txn, request, new)


@operation
def clear_tasks(txn: WriteTxn, request: rpc.ClearTasksRequest) -> rpc.ReplacedTasks:
    return _replace(txn, request, SessionTasks())


@operation
def propose_plan(txn: WriteTxn, request: rpc.ProposePlanRequest) -> SessionTasks:
    return _move(txn, request, [pb.PLAN_STATUS_DRAFTING], pb.PLAN_STATUS_PROPOSED)


@operation
def approve_plan(txn: WriteTxn, request: rpc.ApprovePlanRequest) -> SessionTasks:
    return _move(txn, request, [pb.PLAN_STATUS_PROPOSED], pb.PLAN_STATUS_EXECUTING)


@operation
def pause_plan(txn: WriteTxn, request: rpc.PausePlanRequest) -> SessionTasks:
    return _move(txn, request, [pb.PLAN_STATUS_EXECUTING], pb.PLAN_STATUS_PAUSED)


@operation
def resume_plan(txn: WriteTxn, request: rpc.ResumePlanRequest) -> SessionTasks:
    return _move(txn, request, [pb.PLAN_STATUS_PAUSED], pb.PLAN_STATUS_EXECUTING)


@operation
def abort_plan(txn: WriteTxn, request: rpc.AbortPlanRequest) -> SessionTasks:
    value = _move(txn, request, _UNFINISHED, pb.PLAN_STATUS_ABORTED)
    claims = Leases(txn, load_session(txn, request.session_id), LEASE_KIND_TASK)
    ask_to_stop(txn, [lease for _, lease in claims.scan()], "The plan was aborted.")
    return value


@operation
def set_contract(txn: WriteTxn, request: rpc.SetContractRequest) -> SessionTasks:
    if not request.HasField("contract"):
        raise invalid("contract", "is missing. Give one, even if it is empty.")
    with editing_tasks(txn, request) as editor:
        _draft_contract(editor.outline, request.contract, to_text(txn.now_ns))
    return editor.state()


@operation
def approve_contract(txn: WriteTxn, request: rpc.ApproveContractRequest) -> SessionTasks:
    now = to_text(txn.now_ns)
    with editing_tasks(txn, request) as editor:
        value = editor.outline
        if not value.HasField("contract"):
            require_plan(value)
            _draft_contract(value, pb.TaskContract(), now)
        value.contract.status, value.contract.updated_at = pb.CONTRACT_STATUS_APPROVED, now
    return editor.state()


def follow_tasks(editor: TaskEditor, now_ns: int) -> None:
    """Moves the plan on after an edit of its tasks, if they now call for it."""
    plan, summary = editor.outline.plan, editor.counts.summary
    if not editor.outline.HasField("plan") or plan.status in FINISHED_PLAN:
        return
    if is_all_done(summary):
        plan.status, plan.updated_at = pb.PLAN_STATUS_COMPLETED, to_text(now_ns)
    elif plan.status == pb.PLAN_STATUS_PROPOSED and summary.in_progress:
        plan.status, plan.updated_at = pb.PLAN_STATUS_EXECUTING, to_text(now_ns)


def require_plan(value: SessionTasks) -> pb.Plan:
    if not value.HasField("plan"):
        raise FailedPrecondition("NO_PLAN", "The session has no plan. Call set_plan first.")
    return value.plan


def _replace(txn: WriteTxn, request: Any, new: SessionTasks) -> rpc.ReplacedTasks:
    record, old = load_for_edit(txn, request)
    has_given_no_id = (old.next_task_id, old.next_evidence_id) == ("1", "ev_1")
    if is_empty(old) and is_empty(new) and has_given_no_id:
        return rpc.ReplacedTasks(tasks=old)
    store_tasks(txn, record, old, new, restart_ids=True)
    return rpc.ReplacedTasks(tasks=new, archive_summary=texts.archive(old))


def _move(
    txn: WriteTxn, request: Any, sources: Collection[int], target: pb.PlanStatus
) -> SessionTasks:
    now = to_text(txn.now_ns)
    with editing_tasks(txn, request) as editor:
        plan, contract = require_plan(editor.outline), editor.outline.contract
        if plan.status not in sources:
            status = short_name(pb.PlanStatus, plan.status)
            allowed = " or ".join(short_name(pb.PlanStatus, source) for source in sources)
            raise FailedPrecondition(
                "PLAN_MOVE_FORBIDDEN",
                f"The plan is {status}, and this move needs one that is {allowed}. "
                "Read the tasks again to see what can be done.",
                status=status,
            )
        plan.status, plan.updated_at = target, now
        if target == pb.PLAN_STATUS_EXECUTING and contract.status == pb.CONTRACT_STATUS_DRAFT:
            contract.status, contract.updated_at = pb.CONTRACT_STATUS_APPROVED, now
    return editor.state()


def _draft_contract(value: SessionTasks, given: pb.TaskContract, now: str) -> None:
    contract = value.contract
    contract.CopyFrom(given)
    contract.goal = trim(given.goal) or value.plan.goal
    contract.scope = trim(given.scope) or value.plan.constraints
    contract.status = pb.CONTRACT_STATUS_DRAFT
    contract.created_at = contract.updated_at = now
