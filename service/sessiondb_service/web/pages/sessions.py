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
_FIELDS = {"kind": "kind", "owner": "owner", "project": "project_id", "spawned_by": "spawned_by"}


@dataclass(frozen=True)
class Row:
    session: Session
    depth: int
    tasks: TaskSummary
    usage: Usage


def page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    shelf = query.choice("show", [*_SHELVES])
    filters: dict[str, Any] = {
        field: value for name, field in _FIELDS.items() if (value := query.text(name).strip())
    }
    if label := query.text("label"):
        name, equals, value = label.partition("=")
        if not (name and equals):
            raise query.wrong("label", "NAME=VALUE, as in source=claude-code")
        filters["labels"] = {name: value}
    # Whoever asks for a kind, such as subagent, wants to see it, hidden or not.
    hidden: dict[str, Any] = {"include_hidden": "kind" in filters or "spawned_by" in filters}
    listing = db.list_sessions(
        **hidden | _SHELVES[shelf] | filters, page_size=_PAGE_SIZE, page_token=query.text("page")
    )
    found = next(listing.pages())
    return {
        "rows": describe(db, found.sessions),
        "next_page": found.next_page_token,
        "shelves": [*_SHELVES],
        "shelf": shelf,
        "is_filtered": bool(filters),
        "stats": db.get_stats(),
    }


def describe(db: sessiondb.Client, sessions: Sequence[Session]) -> list[Row]:
    rows = []
    for depth, session in as_tree(sessions):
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
