"""Spend as rows, and in dollars."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import sessiondb
from sessiondb import types
from sessiondb_common.requests import enum_names
from sessiondb_engine.domains.costs.amounts import add_usage, format_usd
from sessiondb_engine.limits import MAX_PAGE_SIZE

PHASE_NAMES = enum_names(types.Phase.DESCRIPTOR)
GROUPINGS = {name: number for number, name in enum_names(types.SpendGrouping.DESCRIPTOR).items()}
# These groupings know no days, so a range of days is read by a finer one and added up.
WITH_DAYS = {"model": "day_and_model", "phase": "call"}


def family_spend(db: sessiondb.Client, session_id: str, by: str, **days: str) -> list[types.Spend]:
    """What a session and its subagents have spent, summed by the grouping."""
    members = with_subagents(db, session_id)
    return summed((row for each in members for row in own_spend(db, each, by, **days)), by)


def own_spend(db: sessiondb.Client, session_id: str, by: str, **days: str) -> list[types.Spend]:
    """Rows of one session, to be `summed` by the grouping."""
    if by == "session":
        by_day = own_spend(db, session_id, "day", **days)
        return [types.Spend(session_id=session_id, usage=row.usage) for row in by_day]
    options: dict[str, Any] = {"session_id": session_id, "page_size": MAX_PAGE_SIZE, **days}
    return list(db.list_spend(GROUPINGS[WITH_DAYS.get(by, by) if days else by], **options))


def summed(rows: Iterable[types.Spend], by: str) -> list[types.Spend]:
    sums: dict[str, types.Spend] = {}
    for row in rows:
        if (first := sums.setdefault(spend_label(row, by), row)) is not row:
            add_usage(first.usage, row.usage)
    return [sums[label] for label in sorted(sums)]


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
