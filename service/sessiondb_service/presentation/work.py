"""Who is working on what in a session, and what is waiting for a person."""

from dataclasses import dataclass
from itertools import islice

import sessiondb
from sessiondb import types
from sessiondb_engine.core.protobufs import short_name

from .safe_text import safe_line
from .wording import local_time

_STEPS_SHOWN = 200
_BLOCKERS_SHOWN = 12
_ARGUMENT_CHARACTERS = 2000
_STEP_ADVICE = {
    "unknown": "Find out whether it took effect, then call resolve_step with done or retry.",
    "awaiting_approval": "Call resolve_step with approve or deny.",
}


@dataclass(frozen=True)
class OpenStep:
    status: str
    id: str
    name: str
    arguments: str
    standing: str
    advice: str


class Work:
    def __init__(self, db: sessiondb.Client, session_id: str) -> None:
        self.leases = list(db.list_leases(session_id=session_id))
        self._claims = {
            each.name: each for each in self.leases if each.kind == types.LEASE_KIND_TASK
        }
        found = list(islice(db.list_steps(session_id, open_only=True), _STEPS_SHOWN + 1))
        self.has_more_steps = len(found) > _STEPS_SHOWN
        self.steps = [_open_step(each) for each in found[:_STEPS_SHOWN]]
        # Each with its standing. The others are shown with their tasks and steps.
        self.other_leases = [
            (_subject(each), _holding(each))
            for each in self.leases
            if each.kind not in (types.LEASE_KIND_TASK, types.LEASE_KIND_STEP)
        ]

    def standing(self, task: types.Task) -> str:
        """Who holds a task or what blocks it, and its attempts. It may be empty."""
        notes = []
        if task.holder:
            lease = self._claims.get(task.id)
            notes.append(_holding(lease) if lease else f"was held by {safe_line(task.holder)}")
        if task.blocked_by and task.status == types.TASK_STATUS_PENDING:
            shown, more = task.blocked_by[:_BLOCKERS_SHOWN], len(task.blocked_by) - _BLOCKERS_SHOWN
            others = f" and {more:,} more" if more > 0 else ""
            notes.append(f"blocked by {safe_line(', '.join(shown))}{others}")
        if task.attempts > 1 or (task.attempts and task.max_attempts):
            limit = f" of {task.max_attempts}" if task.max_attempts else ""
            notes.append(f"attempt {task.attempts}{limit}")
        return "; ".join(notes)


def marks(db: sessiondb.Client, plan: types.SessionWithPlanTasks) -> list[str]:
    """The same in a few words, for a list of plans."""
    tasks = plan.tasks.tasks
    steps = [each.status for each in db.list_steps(plan.session.id, open_only=True)]
    counts = {
        "held": sum(bool(task.holder) for task in tasks),
        "blocked": sum(bool(t.blocked_by) and t.status == types.TASK_STATUS_PENDING for t in tasks),
        "failed": plan.tasks.summary.failed,
        "unknown": steps.count(types.STEP_STATUS_UNKNOWN),
        "to approve": steps.count(types.STEP_STATUS_AWAITING_APPROVAL),
    }
    return [f"{count:,} {word}" for word, count in counts.items() if count]


def _holding(lease: types.Lease) -> str:
    words = f"held by {safe_line(lease.holder)}"
    if lease.expired:
        words += f", expired {local_time(lease.expires_at)}"
    if lease.stop_requested:
        words += ", asked to stop" + (lease.stop_reason and f": {safe_line(lease.stop_reason)}")
    return words


def _subject(lease: types.Lease) -> str:
    is_named = lease.kind == types.LEASE_KIND_NAMED
    return (
        safe_line(lease.name)
        if is_named
        else f"the critic's {short_name(types.LeaseKind, lease.kind)}"
    )


def _open_step(step: types.Step) -> OpenStep:
    status, arguments = short_name(types.StepStatus, step.status), step.arguments
    standing = f"since {local_time(step.updated_at)}"
    if step.status in (types.STEP_STATUS_RUNNING, types.STEP_STATUS_UNKNOWN):
        standing = f"begun by {safe_line(step.holder)}, last changed {local_time(step.updated_at)}"
    if (left_out := len(arguments) - _ARGUMENT_CHARACTERS) > 0:
        # Whoever approves it must know that they have not seen it all.
        arguments = f"{arguments[:_ARGUMENT_CHARACTERS]}… ({left_out:,} more: see get_step)"
    is_safe = step.idempotent and step.status == types.STEP_STATUS_UNKNOWN
    advice = "It is idempotent, so it can run again." if is_safe else _STEP_ADVICE.get(status, "")
    return OpenStep(status, step.id, step.name, arguments, standing, advice)
