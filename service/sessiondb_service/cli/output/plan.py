"""A session's plan, contract, tasks and evidence, laid out for reading."""

import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import click

from sessiondb import to_json
from sessiondb.types import Session, SessionTasks
from sessiondb_engine.core.times import from_text

from ...presentation.plans import PROOF_WORDS, count_tasks, verdict
from ...presentation.safe_text import safe, safe_line
from ...presentation.wording import counted, local_time
from ...presentation.work import OpenStep, Work
from .terminal import bold, cell_width, dim, say, terminal_width

_MAX_PROSE_WIDTH = 100
_MIN_PROSE_WIDTH = 30
# The room that the longest name takes among the plan's facts, and among the contract's.
_PLAN_MARGIN = len("auto-continue  ")
_CONTRACT_MARGIN = len("  artifacts  ")
_MARKS = {
    "pending": "[ ]",
    "in_progress": "[>]",
    "completed": "[x]",
    "cancelled": "[~]",
    "failed": "[!]",
}
_COLOURS = {
    **dict.fromkeys(("completed", "passed", "approved"), "green"),
    **dict.fromkeys(("in_progress", "executing", "running"), "cyan"),
    **dict.fromkeys(("paused", "review", "stale", "awaiting_approval"), "yellow"),
    **dict.fromkeys(("aborted", "blocked", "failed", "unknown"), "red"),
}


def print_plan(session: Session, tasks: SessionTasks, work: Work) -> None:
    state = to_json(tasks)
    plan = state.get("plan")
    say(bold(safe_line(tasks.plan.goal.strip() or session.title) or "(untitled)"))
    title = session.title and f"  {dim(safe_line(session.title))}"
    _print_facts(
        "",
        {
            "session": [safe_line(session.id) + title],
            "plan": [_plan_status(plan) if plan else "none"],
            "constraints": _prose(tasks.plan.constraints, _PLAN_MARGIN),
            "tasks": [count_tasks(tasks.summary)],
            "proof": [_coloured(PROOF_WORDS[state["proof_status"]], state["proof_status"])],
            "auto-continue": [f"up to {counted(tasks.auto_continue_limit, 'turn')} in 24 hours"]
            if tasks.plan.auto_continue_enabled
            else [],
        },
    )
    if contract := state.get("contract"):
        _print_contract(contract, tasks.plan.goal.strip())
    if tasks.tasks:
        say("\n" + bold("Tasks"))
        id_width = max(cell_width(safe_line(task.id)) for task in tasks.tasks)
        for task, as_json in zip(tasks.tasks, state["tasks"], strict=True):
            _print_task(as_json, work.standing(task), id_width)
    if work.steps:
        say("\n" + bold("Open steps"))
        for step in work.steps:
            _print_step(step)
        if work.has_more_steps:
            say(dim("  There are more. Add --json to see them all."))
    if work.other_leases:
        say("\n" + bold("Leases"))
        for subject, holding in work.other_leases:
            say(f"  {subject}  {holding}")


def _plan_status(plan: dict[str, Any]) -> str:
    status = _coloured(plan["status"], plan["status"])
    since = from_text(plan["updated_at"].strip()) or from_text(plan["created_at"].strip())
    return f"{status} since {local_time(since)}" if since else status


def _print_contract(contract: dict[str, Any], plan_goal: str) -> None:
    say(f"\n{bold('Contract')}  {_coloured(contract['status'], contract['status'])}")
    goal = "" if contract["goal"] == plan_goal else contract["goal"]
    criteria = (_prose(each, _CONTRACT_MARGIN + 2) for each in contract["done_criteria"])
    _print_facts(
        "  ",
        {
            "goal": _prose(goal, _CONTRACT_MARGIN),
            "scope": _prose(contract["scope"], _CONTRACT_MARGIN),
            "done when": [line for each in criteria for line in _hanging("- ", each)],
            "verify": [line for each in contract["verification_commands"] for line in _shell(each)],
            "artifacts": [safe_line(path) for path in contract["artifacts"]],
        },
    )


def _print_task(task: dict[str, Any], standing: str, id_width: int) -> None:
    status, name = task["status"], safe_line(task["id"])
    lead = f"  {_coloured(_MARKS[status], status)} {' ' * (id_width - cell_width(name))}{name}  "
    margin = cell_width(click.unstyle(lead))
    style = {"in_progress": bold, "cancelled": dim}.get(status, str)
    lines = [style(line) for line in _prose(task["title"], margin) or ["(untitled)"]]
    lines += map(dim, _prose(task["description"], margin))
    lines += _prose(standing, margin)
    lines += _hanging(dim("result  "), _prose(task["result"], margin + len("result  ")))
    if task["run_id"]:
        lines.append(dim(f"run {safe_line(task['run_id'])}"))
    for evidence in task["evidence"]:
        label = f"{safe_line(evidence['id'])}  "
        lines += _hanging(dim(label), _evidence(evidence, margin + cell_width(label)))
    say("\n".join(_hanging(lead, lines)))


def _print_step(step: OpenStep) -> None:
    status, margin = _coloured(step.status.replace("_", " "), step.status), len("    ")
    say(f"  {safe_line(step.id)}  {status}  {dim(step.standing)}")
    call = _prose(f"{step.name} {step.arguments}", margin)
    for line in (*call, *map(dim, _prose(step.advice, margin))):
        say(" " * margin + line)


def _evidence(evidence: dict[str, Any], margin: int) -> list[str]:
    state = evidence["proof_state"]
    rationale = "" if evidence["rationale"] in evidence["summary"] else evidence["rationale"]
    return [
        verdict(evidence, _coloured(state, state)),
        *_prose(evidence["title"], margin),
        *_shell(evidence["command"]),
        *map(dim, _prose(evidence["summary"], margin) + _prose(rationale, margin)),
        *(dim(safe_line(evidence[name])) for name in ("url", "path") if evidence[name]),
    ]


def _print_facts(indent: str, facts: Mapping[str, list[str]]) -> None:
    width = max(map(len, facts))
    for name, lines in facts.items():
        for line in _hanging(f"{indent}{dim(name.ljust(width))}  ", lines):
            say(line)


def _hanging(lead: str, lines: Iterable[str]) -> list[str]:
    blank = " " * cell_width(click.unstyle(lead))
    return [((blank if number else lead) + line).rstrip() for number, line in enumerate(lines)]


def _prose(text: str, margin: int) -> list[str]:
    """Stored text as lines. On a terminal they are wrapped to fit beside the margin."""
    lines = safe(text).strip().splitlines()
    if (columns := terminal_width()) is None:
        return lines
    width = max(min(columns, _MAX_PROSE_WIDTH) - margin, _MIN_PROSE_WIDTH)
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    return [piece for line in lines for piece in wrapper.wrap(line) or [""]]


def _shell(command: str) -> list[str]:
    """Never wrapped, so that it can be copied."""
    return _hanging(dim("$ "), safe(command).splitlines())


def _coloured(text: str, status: str) -> str:
    return click.style(text, fg=_COLOURS[status]) if status in _COLOURS else text
