"""One session: what its four tabs share, and what each adds."""

from contextlib import suppress
from itertools import islice
from typing import Any

import sessiondb
from sessiondb import to_json

from ...presentation.work import Work
from ..query import Query
from ..trees import as_tree
from . import costs, transcript
from .sessions import titles

_FORKS_SHOWN = 100
_SUBAGENTS_SHOWN = 20
_EVENTS = 200


def transcript_page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    frame = _frame(db, query)
    relatives = [fork for _, fork in frame["forks"]]
    return frame | transcript.show(db, frame["session"], relatives, query)


def plan_page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    frame = _frame(db, query)
    return frame | {"state": to_json(frame["tasks"]), "work": Work(db, frame["session"].id)}


def timeline_page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    frame = _frame(db, query)
    listing = db.list_timeline_events(
        frame["session"].id,
        type=query.text("type") or None,
        page_size=_EVENTS,
        page_token=query.text("page"),
    )
    found = next(listing.pages())
    return frame | {"events": found.events, "next_page": found.next_page_token}


def costs_page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    frame = _frame(db, query)
    return frame | costs.report(db, query, frame["cost"])


def _frame(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    if not query.text("id").strip():
        raise query.wrong("id", "the id of a session")
    session = db.get_session(query.text("id"))
    live = None
    with suppress(sessiondb.NotFound):
        live = db.get_live_state(session.id)
    forks = next(db.list_fork_tree(session.id, page_size=_FORKS_SHOWN).pages())
    spawned = db.list_sessions(spawned_by=session.id, include_hidden=True)
    subagents = list(islice(spawned, _SUBAGENTS_SHOWN + 1))
    return {
        "session": session,
        "live": live,
        "titles": titles(db, (session.spawned_by, session.parent_session_id)),
        "forks": list(as_tree(forks.sessions)),
        "has_more_forks": bool(forks.next_page_token),
        "subagents": subagents[:_SUBAGENTS_SHOWN],
        "has_more_subagents": len(subagents) > _SUBAGENTS_SHOWN,
        "feedback": list(db.list_pending_critic_feedback(session.id)),
        "tasks": db.get_tasks(session.id),
        "timeline": db.get_timeline(session.id),
        "cost": db.get_cost(session.id),
    }
