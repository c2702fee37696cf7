"""What a namespace, or one session with its subagents, has spent and saved."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any, Literal

import sessiondb
from sessiondb.types import Cost, Savings, Spend, ToolProfile, ToolSavings, Usage
from sessiondb_engine.limits import MAX_PAGE_SIZE

from ...presentation.spend import family_spend, spend_label, with_subagents
from .. import charts
from ..query import Query
from .sessions import titles

Grouping = Literal["day", "model", "phase", "session"]

_RANKED: tuple[Grouping, ...] = ("model", "phase", "session")
_ROWS = 12
_SPANS = ("30", "90", "365")
_MEASURES = {"cost": "cost_nano_usd", "tokens": "total_tokens"}


@dataclass(frozen=True)
class Share:
    name: str
    usage: Usage
    amount: int


def page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    return report(db, query, None)


def report(db: sessiondb.Client, query: Query, whole: Cost | None) -> dict[str, Any]:
    session_id = whole.session_id if whole else None
    total = whole.with_subagents if whole else next(db.list_spend("phase").pages()).total
    # Bars of money would hide the calls that have no price.
    is_priced = total.cost_nano_usd and not total.unpriced_calls
    measure = query.choice("measure", sorted(_MEASURES, reverse=not is_priced))
    span = query.choice("days", _SPANS)

    def shares(by: Grouping, limit: int | None = None) -> list[Share]:
        rows: Iterable[Spend]
        if session_id:
            rows = family_spend(db, session_id, by)
        else:
            rows = islice(db.list_spend(by, page_size=MAX_PAGE_SIZE), limit)
        return [
            Share(spend_label(row, by), row.usage, getattr(row.usage, _MEASURES[measure]))
            for row in rows
        ]

    ranked = {
        by: sorted(shares(by, MAX_PAGE_SIZE), key=lambda share: -share.amount) for by in _RANKED
    }
    models = [share.name for share in ranked["model"]]
    palette = charts.colours(models)
    days, chart = shares("day"), None
    if days:
        last = date.fromisoformat(days[-1].name)
        first = date.fromordinal(max(1, last.toordinal() - int(span) + 1))
        days = [share for share in days if share.name >= first.isoformat()]
        amounts = [
            (date.fromisoformat(row.day), row.model, getattr(row.usage, _MEASURES[measure]))
            for member in (with_subagents(db, session_id) if session_id else [None])
            for row in db.list_spend(
                "day_and_model", session_id=member, first_day=first.isoformat()
            )
        ]
        # The colours are few, so they go first to the models that the chart shows.
        drawn = {model for _, model, amount in amounts if amount}
        palette = charts.colours(sorted(models, key=lambda model: model not in drawn))
        chart = charts.day_chart(amounts, first, last, palette)

    if session_id:
        ledgers = [db.get_savings(session_id)]
    else:
        ledgers = list(db.list_savings(page_size=MAX_PAGE_SIZE))
    named = [share.name for share in ranked["session"][:_ROWS]]
    named += (ledger.session_id for ledger in ledgers[:_ROWS])
    return {
        "total": total,
        "measure": measure,
        "measured_total": getattr(total, _MEASURES[measure]),
        "span": span,
        "spans": _SPANS,
        "days": days,
        "chart": chart,
        "palette": palette,
        "ranked": ranked,
        "row_limit": _ROWS,
        "tools": _tools(db, session_id),
        "ledgers": ledgers,
        "original": sum(ledger.total_original_tokens for ledger in ledgers),
        "delivered": sum(ledger.total_delivered_tokens for ledger in ledgers),
        "tool_savings": _tool_savings(ledgers),
        "names": titles(db, named),
    }


def _tools(db: sessiondb.Client, session_id: str | None) -> list[dict[str, Any]]:
    profiles = db.list_tool_profiles(session_id=session_id, page_size=MAX_PAGE_SIZE)
    tools = _by_tool(profiles, "calls", "errors", "total_tokens")
    return sorted(tools, key=lambda tool: (-tool["total_tokens"], -tool["calls"]))


def _tool_savings(ledgers: list[Savings]) -> list[dict[str, Any]]:
    rows = (tool for ledger in ledgers for tool in ledger.by_tool)
    tools = _by_tool(rows, "original_tokens", "delivered_tokens")
    return sorted(tools, key=lambda tool: tool["delivered_tokens"] - tool["original_tokens"])


def _by_tool(rows: Iterable[ToolProfile | ToolSavings], *fields: str) -> list[dict[str, Any]]:
    sums: defaultdict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(fields, 0))
    for row in rows:
        for field in fields:
            sums[row.tool_name][field] += getattr(row, field)
    return [{"name": name, **amounts} for name, amounts in sums.items()]
