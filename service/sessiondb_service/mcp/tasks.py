"""The tools for tasks. Their docstrings are written for the model."""

import os
from contextlib import suppress
from itertools import islice
from typing import Annotated, Literal

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

import sessiondb
from sessiondb.types import Lease, PlanStatus, SessionWithPlanTasks, Task, TaskStatus
from sessiondb_engine.core.protobufs import short_name

from .access import Access
from .answers import Answer, Record, shortened

_OPEN = (TaskStatus.TASK_STATUS_PENDING, TaskStatus.TASK_STATUS_IN_PROGRESS)
_LINE_CHARACTERS = 200
_NO_PLANS = "No session has an active plan. To see tasks that have no plan, give their session_id."

_SessionId = Annotated[str, Field(description="The session whose tasks these are.")]
# Ids look like numbers, and models send them as such.
_TaskId = Annotated[str, Field(coerce_numbers_to_str=True)]


class TaskTools:
    def __init__(self, access: Access) -> None:
        self._access = access
        # The model never sees a lease, so it can complete only what it has claimed.
        self._claims: dict[tuple[str, str], Lease] = {}

    def list_tasks(
        self,
        session_id: Annotated[
            str, Field(description="Leave it out to list the sessions that have an active plan.")
        ] = "",
        offset: Annotated[int, Field(ge=0, le=10**9, description="How many lines to skip.")] = 0,
    ) -> str:
        """List a session's plan and tasks, the open ones first, with who holds each and what blocks
        it. Without a session_id, list the sessions that have an active plan."""
        access = self._access
        if session_id:
            state = access.db.get_tasks(access.session(session_id).id)
            plan = {
                "goal": shortened(state.plan.goal, _LINE_CHARACTERS),
                "plan_status": short_name(PlanStatus, state.plan.status),
            }
            tasks = sorted(state.tasks, key=lambda task: task.status not in _OPEN)
            records = iter([*[plan] * state.HasField("plan"), *map(_describe_task, tasks)])
        else:
            plans = access.db.list_sessions_with_plans(include_hidden=True, active_only=True)
            records = (_describe_plan(each) for each in plans if access.admits(each.session))
        answer = Answer(access.max_tokens)
        if not answer.add_all(islice(records, offset, None)):
            return answer.text(f"For more, call again with offset={offset + max(1, len(answer))}.")
        if answer:
            return answer.text()
        return "There are none." if session_id or offset else _NO_PLANS

    def claim_task(
        self,
        session_id: _SessionId,
        task_id: Annotated[_TaskId, Field(description="By default the first that is ready.")] = "",
        minutes: Annotated[
            int, Field(ge=1, le=1_440, description="How long until another agent may take it over.")
        ] = 30,
    ) -> str:
        """Take a task that is ready, so that no other agent works on it, and get its description.
        Call complete_task when you have done it, or cannot."""
        access = self._access
        session_id = access.session(session_id).id
        claim = access.db.claim_task(
            session_id, task_id=task_id, holder=f"mcp-{os.getpid()}", ttl_seconds=minutes * 60
        )
        if not claim.task.id:
            return (
                f"No such task is ready. {claim.summary.pending:,} are pending and "
                f"{claim.summary.in_progress:,} in progress. list_tasks shows what blocks them, "
                "and whether the plan is executing."
            )
        self._claims[session_id, claim.task.id] = claim.lease
        answer, task = Answer(access.max_tokens), claim.task
        answer.add_text({"task_id": task.id}, f"{task.title}\n{task.description}".strip(), 10**9)
        return answer.text(f"It is yours for {minutes:,} minutes. Call complete_task afterwards.")

    def complete_task(
        self,
        session_id: _SessionId,
        task_id: Annotated[_TaskId, Field(description="A task that you have claimed.")],
        result: Annotated[str, Field(description="What came of it, for the other agents.")] = "",
        status: Annotated[
            Literal["completed", "failed", "pending"],
            Field(description="failed gives the task up. pending hands it back for another try."),
        ] = "completed",
    ) -> str:
        """Finish a task that you claimed. It fails if another agent has taken the task over."""
        claimed = self._access.session(session_id).id, task_id.strip()
        if claimed not in self._claims:
            raise ToolError("You have not claimed this task. Call claim_task first.")
        db = self._access.db.under(self._claims[claimed])
        task = db.update_task(*claimed, status=status, result=result)
        del self._claims[claimed]
        if short_name(TaskStatus, task.status) != status:
            return "That was its last attempt, so the task has failed."
        return f"The task is now {status}."

    def release_claims(self) -> None:
        """Lets others take over at once what the agent has left unfinished."""
        for lease in self._claims.values():
            with suppress(sessiondb.Error):  # It will expire.
                self._access.db.release_lease(lease)


def _describe_task(task: Task) -> Record:
    return {
        "task_id": task.id,
        "title": shortened(task.title, _LINE_CHARACTERS),
        "status": short_name(TaskStatus, task.status),
        "holder": shortened(task.holder, _LINE_CHARACTERS),
        "blocked_by": shortened(", ".join(task.blocked_by), _LINE_CHARACTERS),
        "result": shortened(task.result, _LINE_CHARACTERS),
    }


def _describe_plan(listed: SessionWithPlanTasks) -> Record:
    return {
        "session_id": listed.session.id,
        "goal": shortened(listed.tasks.plan.goal, _LINE_CHARACTERS),
        "plan_status": short_name(PlanStatus, listed.tasks.plan.status),
        "open_tasks": sum(task.status in _OPEN for task in listed.tasks.tasks),
    }
