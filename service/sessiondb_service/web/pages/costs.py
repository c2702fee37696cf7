"""What a namespace, or one session with its subagents, has spent and saved."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any

import sessiondb
from sessiondb.types import Cost, Savings, Spend, ToolProfile, ToolSavings, Usage
from sessiondb_engine.domains.costs.amounts import sum_usage
from sessiondb_engine.limits import MAX_PAGE_SIZE

from ...presentation.spend import own_spend, spend_label, summed, with_subagents
from .. import charts
from ..periods import Period, days_before, read_period
from ..query import Query
from .sessions import titles

_CHART_ROWS = 12
_SPANS = ("30", "90", "365")
_FEWEST_DAYS_CHARTED = 30
_SOURCES_SHOWN = 20
_MEASURES = {"cost": "cost_nano_usd", "tokens": "total_tokens"}


@dataclass(frozen=True)
class Share:
    name: str
    usage: Usage
    amount: int


class _Spending:
    """Of the namespace, of one source, or of one session and its subagents."""

    def __init__(self, db: sessiondb.Client, session_id: str | None, source: str) -> None:
        self._db = db
        self._members = list(with_subagents(db, session_id)) if session_id else []
        labels = {"source": source} if source else {}
        self._options: dict[str, Any] = {"labels": labels, "page_size": MAX_PAGE_SIZE}
        self.is_cut = False

    def rows(self, by: Any, **days: str) -> list[Spend]:
        if not self._members:
            return list(self._db.list_spend(by, **self._options))
        return [row for each in self._members for row in own_spend(self._db, each, by, **days)]

    def by_session(self, period: Period) -> list[Spend]:
        """Among many sessions, each includes its subagents, as in the list of sessions."""
        if self._members:
            return self.rows("session", **period.as_options())
        page = next(self._db.list_spend("session", **self._options, **period.as_options()).pages())
        self.is_cut = bool(page.next_page_token)
        return [
            Spend(session_id=r.top_session_id or r.session_id, usage=r.usage) for r in page.rows
        ]


def page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    latest = db.list_sessions(one_per_label="source", include_hidden=True)
    sources = {session.labels["source"] for session in islice(latest, _SOURCES_SHOWN)}
    source = query.text("source")
    return report(db, query, None, source) | {"sources": sorted({*sources, source} - {""})}


def report(
    db: sessiondb.Client, query: Query, whole: Cost | None, source: str = ""
) -> dict[str, Any]:
    session_id = whole.session_id if whole else None
    spending = _Spending(db, session_id, source)
    ever = spending.rows("day_and_model")
    spent = [date.fromisoformat(row.day) for row in ever]
    period = read_period(query, max(spent, default=date.today()))
    rows = [row for row in ever if row.day in period]
    total = whole.with_subagents if whole and not period else sum_usage(r.usage for r in rows)
    # Bars of money would hide the calls that have no price.
    is_priced = total.cost_nano_usd and not total.unpriced_calls
    measure = query.choice("measure", sorted(_MEASURES, reverse=not is_priced))

    def share(name: str, usage: Usage) -> Share:
        return Share(name, usage, getattr(usage, _MEASURES[measure]))

    def shares(rows: Iterable[Spend], by: str) -> list[Share]:
        # Adding up changes the first row of each sum.
        copies = (Spend.FromString(row.SerializeToString()) for row in rows)
        return [share(spend_label(row, by), row.usage) for row in summed(copies, by)]

    # The store has no totals of phases, tools or savings by day or by source.
    is_narrowed = bool(period or source)
    ranked = {
        "model": _largest_first(shares(rows, "model")),
        "phase": [] if is_narrowed else _largest_first(shares(spending.rows("phase"), "phase")),
        "session": _largest_first(shares(spending.by_session(period), "session")),
    }
    if not (whole or is_narrowed):
        # Exactly the figure of the list of sessions, which counts deleted subagents too.
        for place, each in enumerate(ranked["session"][:_CHART_ROWS]):
            with suppress(sessiondb.NotFound):
                ranked["session"][place] = share(each.name, db.get_cost(each.name).with_subagents)
        ranked["session"] = _largest_first(ranked["session"])

    palette, chart = charts.colours(each.name for each in ranked["model"]), None
    if rows:
        amounts = (
            (date.fromisoformat(row.day), row.model, getattr(row.usage, _MEASURES[measure]))
            for row in rows
        )
        chart = charts.day_chart(amounts, *_charted_days(period, spent), palette)

    ledgers = [] if is_narrowed else _ledgers(db, session_id)
    named = [each.name for each in ranked["session"][:_CHART_ROWS]]
    named += (ledger.session_id for ledger in ledgers[:_CHART_ROWS])
    return {
        "total": total,
        "left_out": sum_usage(row.usage for row in ever if row.day not in period),
        "period": period,
        "is_narrowed": is_narrowed,
        "source": source,
        "measure": measure,
        "measured_total": getattr(total, _MEASURES[measure]),
        "spans": _SPANS,
        "days": shares(rows, "day"),
        "chart": chart,
        "palette": palette,
        "ranked": ranked,
        "are_sessions_cut": spending.is_cut and is_narrowed,
        "row_limit": _CHART_ROWS,
        "tools": [] if is_narrowed else _tools(db, session_id),
        "ledgers": ledgers,
        "original": sum(ledger.total_original_tokens for ledger in ledgers),
        "delivered": sum(ledger.total_delivered_tokens for ledger in ledgers),
        "tool_savings": _tool_savings(ledgers),
        "names": titles(db, named),
    }


def _largest_first(shares: list[Share]) -> list[Share]:
    return sorted(shares, key=lambda share: -share.amount)


def _charted_days(period: Period, spent: list[date]) -> tuple[date, date]:
    """An open end of the period goes as far as the spend does."""
    last = max(spent) if period.last == date.max else period.last
    first = min(*spent, days_before(last, _FEWEST_DAYS_CHARTED - 1))
    return first if period.first == date.min else period.first, last


def _ledgers(db: sessiondb.Client, session_id: str | None) -> list[Savings]:
    if session_id:
        return [db.get_savings(session_id)]
    return list(db.list_savings(page_size=MAX_PAGE_SIZE))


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
