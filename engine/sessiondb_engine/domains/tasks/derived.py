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
    value.plan_active = bool(trim(value.plan.goal)) and value.plan.status not in FINISHED_PLAN
    asked = value.plan.auto_continue_max_iterations
    value.auto_continue_limit = (
        min(asked, _HIGHEST_AUTO_CONTINUE_LIMIT) if asked > 0 else _DEFAULT_AUTO_CONTINUE_LIMIT
    )
    value.proof_status = _proof_status(value)
    urgency = {pb.TASK_STATUS_IN_PROGRESS: 0, pb.TASK_STATUS_PENDING: 1}
    target = min(value.tasks, key=lambda task: urgency.get(task.status, 2), default=pb.Task())
    value.verification_task_id = target.id


def summarise(value: pb.SessionTasks) -> pb.TaskSummary:
    statuses = Counter(task.status for task in value.tasks)
    return pb.TaskSummary(
        total=len(value.tasks),
        pending=statuses[pb.TASK_STATUS_PENDING],
        in_progress=statuses[pb.TASK_STATUS_IN_PROGRESS],
        completed=statuses[pb.TASK_STATUS_COMPLETED],
        cancelled=statuses[pb.TASK_STATUS_CANCELLED],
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
