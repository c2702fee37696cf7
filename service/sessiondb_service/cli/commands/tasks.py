"""`sessiondb tasks`."""

from itertools import islice

import click

import sessiondb
from sessiondb import to_json
from sessiondb.types import SessionWithPlanTasks

from ...presentation.plans import progress
from ...presentation.safe_text import safe_line
from ...presentation.wording import local_time
from ...presentation.work import Work, marks
from ..completing import complete_session
from ..output.json_output import json_option, print_json
from ..output.plan import print_plan
from ..output.tables import print_table
from ..output.terminal import note, say
from ..session_lookup import find_session
from ..settings import Settings

_DEFAULT_TABLE_ROWS = 50
_HEADINGS = ("SESSION", "UPDATED", "STATUS", "DONE", "PROOF", "GOAL")


@click.command()
@click.argument("name", metavar="[SESSION]", required=False, shell_complete=complete_session)
@click.option("--finished", is_flag=True, help="Also list completed and aborted plans.")
@click.option("--hidden", is_flag=True, help="Also list the plans of hidden sessions.")
@click.option(
    "--limit",
    "-n",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"List at most this many. By default {_DEFAULT_TABLE_ROWS}, or all with --json.",
)
@json_option
@click.pass_obj
def tasks(
    settings: Settings,
    name: str | None,
    finished: bool,
    hidden: bool,
    limit: int | None,
    as_json: bool,
) -> None:
    """Show a session's plan and tasks, or list the active plans.

    For a session it also shows who holds what, and the steps that are running, unknown or awaiting
    approval.

    SESSION is an id, or enough of its beginning to tell it from the others.
    """
    if name is not None and (finished or hidden or limit):
        raise click.UsageError("--finished, --hidden and --limit are for the list. Drop SESSION.")
    with settings.reading() as db:
        if name is not None:
            _show(db, name, as_json)
            return
        plans = iter(db.list_sessions_with_plans(include_hidden=hidden, active_only=not finished))
        if as_json:
            print_json({"plans": islice(plans, limit)})
        elif rows := [_row(db, each) for each in islice(plans, limit or _DEFAULT_TABLE_ROWS)]:
            print_table(_HEADINGS, rows, {"DONE"})
            if next(plans, None) is not None:
                note(f"These are the latest {len(rows):,}. Raise --limit to see more.")
        else:
            say(_why_empty(db, finished, hidden))


def _show(db: sessiondb.Client, name: str, as_json: bool) -> None:
    session = find_session(db, name)
    state = db.get_tasks(session.id)
    work = Work(db, session.id)
    if as_json:
        steps = iter(db.list_steps(session.id, open_only=True))
        print_json(
            {"session": session, "tasks": state, "leases": iter(work.leases), "steps": steps}
        )
    elif (
        state.tasks
        or state.HasField("plan")
        or state.HasField("contract")
        or work.leases
        or work.steps
    ):
        print_plan(session, state, work)
    else:
        say(
            f"Session {safe_line(session.id)} has no plan and no tasks. "
            "`sessiondb tasks` lists the sessions that have a plan."
        )


def _row(db: sessiondb.Client, plan: SessionWithPlanTasks) -> tuple[str, ...]:
    state = to_json(plan.tasks)
    done, due = progress(plan.tasks.summary)
    notes = (
        plan.session.hidden and "hidden",
        plan.session.HasField("archived_at") and "archived",
        plan.stale_completed and "nothing left to do",
        *marks(db, plan),
    )
    return (
        plan.session.id,
        local_time(plan.updated_at),
        state["plan"]["status"],
        f"{done}/{due}",
        "-" if state["proof_status"] == "not_required" else state["proof_status"],
        "".join(f"[{mark}] " for mark in notes if mark) + plan.tasks.plan.goal.strip(),
    )


def _why_empty(db: sessiondb.Client, finished: bool, hidden: bool) -> str:
    def has_any(finished: bool, hidden: bool) -> bool:
        return any(
            db.list_sessions_with_plans(
                include_hidden=hidden, active_only=not finished, page_size=1
            )
        )

    if not has_any(finished=True, hidden=True):
        return "No session has a plan. An agent makes one with set_plan or save_tasks."
    if has_any(finished=True, hidden=hidden):
        return "No plan is active. Add --finished to see the completed and aborted ones."
    options = "--hidden" if has_any(finished, hidden=True) else "--hidden --finished"
    return f"Only hidden sessions have plans. Add {options} to see them."
