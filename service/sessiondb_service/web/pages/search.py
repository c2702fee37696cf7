"""Sessions by their title or id, and messages by their words or their exact text."""

from itertools import islice
from typing import Any

import sessiondb
from sessiondb.types import SearchHit, Session
from sessiondb_engine.limits import MAX_PAGE_SIZE

from ...presentation.hits import Hit, matched_words, snippet_parts, source_of
from ..query import Query
from .sessions import describe, titles

_MATCHING = {"words": "Any word, best first", "exact": "Exact text"}
_RANKED_HITS = 30
_EXACT_HITS = 50
# The store bounds what one call reads. This bounds the calls, or a rare text would hang the page.
_CALLS = 20
_TITLES_READ = 5_000
_TITLES_SHOWN = 10


def page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    text, session_id, token = query.text("q"), query.text("id"), query.text("page")
    matching = query.choice("match", [*_MATCHING])
    hits: list[Hit] = []
    named: list[Session] = []
    indexing, next_page = None, ""
    if text.strip() and matching == "exact":
        exact, next_page = _exact_hits(db, text, session_id, token)
        hits += exact
    elif text.strip():
        found = next(
            db.search(
                text, session_id=session_id or None, page_size=_RANKED_HITS, page_token=token
            ).pages()
        )
        hits += found.hits
        indexing = found.indexing if found.HasField("indexing") else None
        next_page = "" if indexing else found.next_page_token
    if text.strip() and not (session_id or token):
        named = _by_name(db, text.strip().casefold())

    shown = {each.id for each in named[:_TITLES_SHOWN]}
    by_session: dict[str, list[Hit]] = {}
    for hit in hits:
        if hit.seq or hit.session_id not in shown:
            by_session.setdefault(hit.session_id, []).append(hit)
    return {
        "text": text,
        "matching": matching,
        "matchings": _MATCHING,
        "indexing": indexing,
        "rows": describe(db, named[:_TITLES_SHOWN]),
        "has_more_rows": len(named) > _TITLES_SHOWN,
        "hits": by_session,
        "hit_count": sum(map(len, by_session.values())),
        "titles": titles(db, [session_id, *by_session]),
        "next_page": next_page,
        "source_of": source_of,
        "matched_words": matched_words,
        "snippet_parts": snippet_parts,
    }


def _exact_hits(
    db: sessiondb.Client, text: str, session_id: str, token: str
) -> tuple[list[SearchHit], str]:
    hits: list[SearchHit] = []
    listing = db.search_messages(
        text, session_id=session_id or None, page_size=_EXACT_HITS, page_token=token
    )
    for found in islice(listing.pages(), _CALLS):
        hits += found.hits
        token = found.next_page_token
        if len(hits) >= _EXACT_HITS:
            break
    return hits, token


def _by_name(db: sessiondb.Client, text: str) -> list[Session]:
    latest = islice(db.list_sessions(include_hidden=True, page_size=MAX_PAGE_SIZE), _TITLES_READ)
    named = (
        each
        for each in latest
        if text in each.title.casefold() or each.id.casefold().startswith(text)
    )
    return list(islice(named, _TITLES_SHOWN + 1))
