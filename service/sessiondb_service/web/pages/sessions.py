"""The list of sessions."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sessiondb
from sessiondb.types import Session, TaskSummary, Usage

from ..query import Query
from ..trees import as_tree

_PAGE_SIZE = 50
_SHELVES: dict[str, dict[str, Any]] = {
    "current": {"archived": False},
    "pinned": {"pinned": True},
    "archived": {"archived": True},
    "all": {"include_hidden": True},
}
_FIELDS = ("kind", "owner", "project", "spawned_by")
_ORDERS = {"updated": "Latest", "cost": "Costliest", "messages": "Longest"}


@dataclass(frozen=True)
class Row:
    session: Session
    depth: int
    tasks: TaskSummary
    usage: Usage


def page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    shelf, order = query.choice("show", [*_SHELVES]), query.choice("sort", [*_ORDERS])
    filters: dict[str, Any] = {
        name: value for name in _FIELDS if (value := query.text(name).strip())
    }
    if label := query.text("label"):
        name, equals, value = label.partition("=")
        if not (name and equals):
            raise query.wrong("label", "NAME=VALUE, as in source=claude-code")
        filters["labels"] = {name: value}
    # Whoever asks for a kind, such as subagent, wants to see it, hidden or not.
    shows_hidden = "kind" in filters or "spawned_by" in filters
    options: dict[str, Any] = {"include_hidden": shows_hidden, "order": order}
    listing = db.list_sessions(
        **options | _SHELVES[shelf] | filters, page_size=_PAGE_SIZE, page_token=query.text("page")
    )
    found = next(listing.pages())
    return {
        "rows": describe(db, found.sessions, is_nested=order == "updated"),
        "orders": _ORDERS,
        "order": order,
        "is_truncated": found.truncated,
        "next_page": found.next_page_token,
        "shelves": [*_SHELVES],
        "shelf": shelf,
        "is_filtered": bool(filters),
        "stats": db.get_stats(),
    }


def describe(
    db: sessiondb.Client, sessions: Sequence[Session], is_nested: bool = True
) -> list[Row]:
    rows = []
    for depth, session in as_tree(sessions) if is_nested else ((0, each) for each in sessions):
        with suppress(sessiondb.NotFound):  # Deleted since it was listed.
            tasks, cost = db.get_tasks(session.id), db.get_cost(session.id)
            rows.append(Row(session, depth, tasks.summary, cost.with_subagents))
    return rows


def titles(db: sessiondb.Client, session_ids: Iterable[str]) -> dict[str, str]:
    """Of those that exist. An id that a server has redacted is empty."""
    found = {}
    for session_id in filter(None, set(session_ids)):
        with suppress(sessiondb.NotFound):
            found[session_id] = db.get_session(session_id).title
    return found
