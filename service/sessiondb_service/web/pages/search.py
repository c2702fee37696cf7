"""Sessions by their title or id, and messages by their text."""

from itertools import islice
from typing import Any

import sessiondb
from sessiondb.types import SearchHit, Session
from sessiondb_engine.limits import MAX_PAGE_SIZE

from ..query import Query
from .sessions import describe, titles

_HITS = 50
# The store bounds what one call reads. This bounds the calls, or a rare text would hang the page.
_CALLS = 20
_TITLES_READ = 5_000
_TITLES_SHOWN = 10


def page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    text, session_id, token = query.text("q"), query.text("id"), query.text("page")
    hits: list[SearchHit] = []
    named: list[Session] = []
    if text.strip():
        listing = db.search_messages(
            text, session_id=session_id or None, page_size=_HITS, page_token=token
        )
        if not (session_id or token):
            named = _by_name(db, text.strip().casefold())
        for found in islice(listing.pages(), _CALLS):
            hits += found.hits
            token = found.next_page_token
            if len(hits) >= _HITS:
                break
    by_session: dict[str, list[SearchHit]] = {}
    for hit in hits:
        by_session.setdefault(hit.session_id, []).append(hit)
    return {
        "text": text,
        "rows": describe(db, named[:_TITLES_SHOWN]),
        "has_more_rows": len(named) > _TITLES_SHOWN,
        "hits": by_session,
        "hit_count": len(hits),
        "titles": titles(db, [session_id, *by_session]),
        "next_page": token,
    }


def _by_name(db: sessiondb.Client, text: str) -> list[Session]:
    latest = islice(db.list_sessions(include_hidden=True, page_size=MAX_PAGE_SIZE), _TITLES_READ)
    named = (
        each
        for each in latest
        if text in each.title.casefold() or each.id.casefold().startswith(text)
    )
    return list(islice(named, _TITLES_SHOWN + 1))
