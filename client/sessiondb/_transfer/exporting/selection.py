"""Which sessions an export has, in an order that depends only on their records."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from sessiondb import Client, NotFound
from sessiondb.types import Session
from sessiondb_engine.limits import MAX_PAGE_SIZE


def every_session(db: Client) -> Iterator[str]:
    """Ids, oldest first, each followed by those of its subagents."""
    places: defaultdict[str, set[tuple[int, str]]] = defaultdict(set)
    # The list goes by last change, so a session that changes meanwhile moves behind its cursor.
    cursor = db.read_events().cursor
    for session in db.list_sessions(include_hidden=True, page_size=MAX_PAGE_SIZE):
        places[session.spawned_by].add(_place(session))
    for session in _changed_since(db, cursor):
        places[session.spawned_by].add(_place(session))
    remaining = sorted(places.pop("", ()), reverse=True)
    while remaining:
        _, session_id = remaining.pop()
        yield session_id
        remaining += sorted(places.pop(session_id, ()), reverse=True)


def with_subagents(db: Client, session_id: str) -> Iterator[str]:
    remaining = [session_id]
    while remaining:
        yield (parent := remaining.pop())
        spawned = db.list_sessions(include_hidden=True, spawned_by=parent, page_size=MAX_PAGE_SIZE)
        remaining += (each for _, each in sorted(map(_place, spawned), reverse=True))


def _changed_since(db: Client, cursor: str) -> Iterator[Session]:
    page = db.read_events(cursor=cursor)
    last_revision = page.latest_revision
    changed = set()
    while page.events:
        changed |= {event.session_id for event in page.events}
        if page.events[-1].revision >= last_revision:
            break
        page = db.read_events(cursor=page.cursor)
    for session_id in changed - {""}:
        with suppress(NotFound):
            yield db.get_session(session_id)


def _place(session: Session) -> tuple[int, str]:
    return session.created_at.ToNanoseconds(), session.id
