"""The first page: who is at work, and the latest sessions."""

from itertools import islice
from typing import Any

import sessiondb
from sessiondb_engine.limits import MAX_PAGE_SIZE

from ...presentation.agents import by_urgency, summarise_agents
from ..query import Query
from .sessions import describe, titles

_AGENTS_SHOWN = 200
_SESSIONS_SHOWN = 8


def page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    states = by_urgency(list(db.list_live_states(page_size=MAX_PAGE_SIZE)))
    shown = states[:_AGENTS_SHOWN]
    latest = db.list_sessions(archived=False, page_size=_SESSIONS_SHOWN)
    return {
        "states": shown,
        "left_out": len(states) - len(shown),
        "summary": summarise_agents(states),
        "titles": titles(db, (state.session_id for state in shown)),
        "rows": describe(db, list(islice(latest, _SESSIONS_SHOWN))),
        "stats": db.get_stats(),
    }
