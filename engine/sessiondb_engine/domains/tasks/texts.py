"""Task state in words: a reminder for the model, and an account for the archive."""

from collections.abc import Iterable, Iterator

from sessiondb_engine.core.protobufs import short_name
from sessiondb_engine.core.text import trim
from sessiondb_proto.v1 import task_pb2 as pb

INJECTION_HEADER = "## Active Plan (preserved across compression)"
_OPEN = (pb.TASK_STATUS_PENDING, pb.TASK_STATUS_IN_PROGRESS, pb.TASK_STATUS_FAILED)
_MARKS = {
    pb.TASK_STATUS_PENDING: "[ ]",
    pb.TASK_STATUS_IN_PROGRESS: "[>]",
    pb.TASK_STATUS_COMPLETED: "[x]",
    pb.TASK_STATUS_CANCELLED: "[~]",
    pb.TASK_STATUS_FAILED: "[!]",
}


def injection(value: pb.SessionTasks) -> str:
    is_due = value.plan_active or any(task.status in _OPEN for task in value.tasks)
    return _text(_injection_lines(value)) if is_due else ""


def archive(value: pb.SessionTasks) -> str:
    return _text(_archive_lines(value)) if value.HasField("plan") or value.tasks else ""


def _injection_lines(value: pb.SessionTasks) -> Iterator[str]:
    yield from (INJECTION_HEADER, "")
    if value.plan_active:
        yield f"**Plan:** {trim(value.plan.goal)}"
        yield from _if_any("**Constraints:** {}", trim(value.plan.constraints))
        yield ""
    if value.HasField("contract"):
        contract = value.contract
        yield from _if_any("**Contract Goal:** {}", contract.goal)
        yield from _if_any("**Contract Scope:** {}", contract.scope)
        yield from _list("**Done Criteria:**", "- {}", contract.done_criteria)
        yield from _list("**Verification Commands:**", "- `{}`", contract.verification_commands)
        yield from _list("**Expected Artifacts:**", "- {}", contract.artifacts)
        yield ""
    for task in value.tasks:
        if task.status in _OPEN:
            yield f"- {_MARKS[task.status]} {task.id}: {task.title}{_standing(task)}"
            yield from _list("  Evidence:", "  - {}", map(_evidence_in_full, task.evidence))


def _standing(task: pb.Task) -> str:
    notes = [
        *["failed"] * (task.status == pb.TASK_STATUS_FAILED),
        *_if_any("held by {}", task.holder),
        *_if_any("blocked by {}", ", ".join(task.blocked_by)),
    ]
    return f" ({'; '.join(notes)})" if notes else ""


def _evidence_in_full(evidence: pb.TaskEvidence) -> str:
    parts = [
        evidence.title or evidence.type_label,
        *_if_any("status={}", evidence.status),
        evidence.summary,
        *_if_any("`{}`", evidence.command),
        evidence.url,
        evidence.path,
    ]
    return " — ".join(filter(None, parts))


def _archive_lines(value: pb.SessionTasks) -> Iterator[str]:
    plan, contract, counts = value.plan, value.contract, value.summary
    if value.HasField("plan"):
        yield "".join([f"Plan: {trim(plan.goal)}", *_if_any(" (created: {})", plan.created_at)])
    if value.HasField("contract"):
        yield f"Contract: {contract.goal} ({short_name(pb.ContractStatus, contract.status)})"
        yield from _if_any("Scope: {}", contract.scope)
        yield from _list("Done criteria:", "  - {}", contract.done_criteria)
        yield from _list("Verification:", "  - {}", contract.verification_commands)
    yield (
        f"Tasks: {counts.total} total, {counts.completed} completed, "
        f"{counts.cancelled} cancelled, {counts.pending} pending"
        + (f", {counts.failed} failed" if counts.failed else "")
    )
    for task in value.tasks:
        yield f"  {_MARKS[task.status]} {task.id}: {task.title}"
        for evidence in task.evidence:
            detail = evidence.summary or evidence.url or evidence.path or evidence.command
            name = evidence.title or evidence.type_label
            yield "".join([f"    evidence: {name}", *_if_any(" — {}", detail)])


def _if_any(template: str, text: str) -> list[str]:
    return [template.format(text)] if text else []


def _list(heading: str, template: str, items: Iterable[str]) -> list[str]:
    lines = [template.format(item) for item in items]
    return [heading, *lines] if lines else []


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
