"""The fields of SessionTasks that follow from the others."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from sessiondb_engine.core.text import trim
from sessiondb_proto.v1 import task_pb2 as pb

FINISHED_PLAN = (pb.PLAN_STATUS_COMPLETED, pb.PLAN_STATUS_ABORTED)

_DEFAULT_AUTO_CONTINUE_LIMIT = 5
_HIGHEST_AUTO_CONTINUE_LIMIT = 10
_EVIDENCE_PREFIX = "ev_"
_LEADING_INTEGER = re.compile(r"\s*([+-]?[0-9]+)")


def derive(value: pb.SessionTasks, marks: pb.SessionTasks) -> None:
    """The next ids are no lower than those of `marks`."""
    value.summary.CopyFrom(summarise(value))
    value.next_task_id = _next_id("", (task.id for task in value.tasks), marks.next_task_id)
    evidence_ids = (evidence.id for evidence in all_evidence(value))
    value.next_evidence_id = _next_id(_EVIDENCE_PREFIX, evidence_ids, marks.next_evidence_id)
    describe(value)


def describe(value: pb.SessionTasks) -> None:
    """Derives all but the summary and the next ids."""
    value.plan_active = is_active(value.plan)
    if waiting := [task for task in value.tasks if task.depends_on]:
        completed = {task.id for task in value.tasks if task.status == pb.TASK_STATUS_COMPLETED}
        for task in waiting:
            task.blocked_by[:] = [each for each in task.depends_on if each not in completed]
    value.auto_continue_limit = auto_continue_limit(value.plan)
    value.proof_status = _proof_status(value)
    urgency = {pb.TASK_STATUS_IN_PROGRESS: 0, pb.TASK_STATUS_PENDING: 1}
    target = min(value.tasks, key=lambda task: urgency.get(task.status, 2), default=pb.Task())
    value.verification_task_id = target.id


def is_active(plan: pb.Plan) -> bool:
    return bool(trim(plan.goal)) and plan.status not in FINISHED_PLAN


def auto_continue_limit(plan: pb.Plan) -> int:
    asked = plan.auto_continue_max_iterations
    return min(asked, _HIGHEST_AUTO_CONTINUE_LIMIT) if asked > 0 else _DEFAULT_AUTO_CONTINUE_LIMIT


def summarise(value: pb.SessionTasks) -> pb.TaskSummary:
    statuses = Counter(task.status for task in value.tasks)
    return pb.TaskSummary(
        total=len(value.tasks),
        pending=statuses[pb.TASK_STATUS_PENDING],
        in_progress=statuses[pb.TASK_STATUS_IN_PROGRESS],
        completed=statuses[pb.TASK_STATUS_COMPLETED],
        cancelled=statuses[pb.TASK_STATUS_CANCELLED],
        failed=statuses[pb.TASK_STATUS_FAILED],
    )


def is_all_done(summary: pb.TaskSummary) -> bool:
    return 0 < summary.total == summary.completed + summary.cancelled


def all_evidence(value: pb.SessionTasks) -> Iterator[pb.TaskEvidence]:
    return (evidence for task in value.tasks for evidence in task.evidence)


def _proof_status(value: pb.SessionTasks) -> pb.ProofStatus:
    policy = value.contract.proof_policy
    if not policy.required:
        return pb.PROOF_STATUS_NOT_REQUIRED
    independent = sorted(
        (e for e in all_evidence(value) if e.proof_origin == pb.PROOF_ORIGIN_INDEPENDENT_VERIFIER),
        key=lambda evidence: _number_in(_EVIDENCE_PREFIX, evidence.id),
    )
    newest = {evidence.command: evidence for evidence in independent}
    deciding = [newest.get(command) for command in value.contract.verification_commands]
    deciding = deciding or [independent[-1] if independent else None]
    if all(evidence and evidence.proof_state == pb.PROOF_STATE_PASSED for evidence in deciding):
        return pb.PROOF_STATUS_PASSED
    is_blocked = policy.failure_state == pb.PROOF_FAILURE_STATE_BLOCKED
    return pb.PROOF_STATUS_BLOCKED if is_blocked else pb.PROOF_STATUS_REVIEW


def _next_id(prefix: str, ids: Iterable[str], lowest: str) -> str:
    highest = max((_number_in(prefix, each) for each in ids), default=0)
    return f"{prefix}{max(1, highest + 1, _number_in(prefix, lowest))}"


def _number_in(prefix: str, text: str) -> int:
    match = _LEADING_INTEGER.match(text, len(prefix)) if text.startswith(prefix) else None
    return int(match[1]) if match else 0
