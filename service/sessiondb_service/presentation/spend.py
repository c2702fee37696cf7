"""Spend as rows, and in dollars."""

from collections.abc import Callable, Iterator

import sessiondb
from sessiondb import types
from sessiondb_common.requests import enum_names
from sessiondb_engine.domains.costs.amounts import add_usage, format_usd

PHASE_NAMES = enum_names(types.Phase.DESCRIPTOR)
GROUPINGS = {name: number for number, name in enum_names(types.SpendGrouping.DESCRIPTOR).items()}


def family_spend(db: sessiondb.Client, session_id: str, by: str) -> list[types.Spend]:
    """What a session and its subagents have spent, summed by the grouping."""
    merged: dict[str, types.Spend] = {}
    for member in with_subagents(db, session_id):
        if by == "session":
            rows = [types.Spend(session_id=member, usage=db.get_cost(member).own)]
        else:
            rows = list(db.list_spend(GROUPINGS[by], session_id=member))
        for row in rows:
            if (first := merged.setdefault(spend_label(row, by), row)) is not row:
                add_usage(first.usage, row.usage)
    return [merged[value] for value in sorted(merged) if merged[value].usage.calls]


def with_subagents(db: sessiondb.Client, session_id: str) -> Iterator[str]:
    waiting = [session_id]
    while waiting:
        yield (member := waiting.pop())
        waiting += (each.id for each in db.list_sessions(spawned_by=member, include_hidden=True))


def grouping_field(by: str) -> str:
    return "session_id" if by == "session" else by


def spend_label(row: types.Spend, by: str) -> str:
    return PHASE_NAMES[row.phase] if by == "phase" else str(getattr(row, grouping_field(by)))


def dollars(usage: types.Usage, write: Callable[[int], str] = format_usd) -> str:
    if not usage.HasField("cost_usd"):
        return "unpriced"
    return write(usage.cost_nano_usd) + "+" * bool(usage.unpriced_calls)
