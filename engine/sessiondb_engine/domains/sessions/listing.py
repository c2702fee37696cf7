"""Lists of sessions."""

from collections.abc import Iterator
from itertools import islice, takewhile

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, pack
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.time_range import time_range
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import optional_id
from sessiondb_engine.errors import NotFound, quote
from sessiondb_proto.v1.session_pb2 import Session
from sessiondb_proto.v1.sessions_pb2 import (
    GetLatestSessionRequest,
    ListSessionsRequest,
    ListSessionsResponse,
)

from .order import EITHER, FIELD_FACETS, Facet, facet_key, scan_in_order
from .records import SESSIONS

_MOST_FETCHED_AHEAD = 128


@operation
def list_sessions(txn: ReadTxn, request: ListSessionsRequest) -> ListSessionsResponse:
    fields = {
        name: optional_id(getattr(request, name), name)
        for name in FIELD_FACETS
        if request.HasField(name)
    }

    def if_matching(session: Session) -> Session | None:
        matches = (
            all(getattr(session, name) == value for name, value in fields.items())
            and all(session.labels.get(name) == value for name, value in request.labels.items())
            and not (request.HasField("pinned") and request.pinned != session.HasField("pinned_at"))
        )
        return session if matches else None

    # A position begins with the time of the last update, negated.
    times = time_range(request)
    newest, past_oldest = end_of(pack(-times.stop)), end_of(pack(-times.start))
    entries = scan_in_order(
        txn,
        [_narrowest_facet(request, fields)],
        hidden=EITHER if request.include_hidden else [False],
        archived=[request.archived] if request.HasField("archived") else EITHER,
        after=max(paging.read_token(txn, request) or b"", newest),
    )
    entries = takewhile(lambda entry: entry[0] < past_oldest, entries)
    # One more than the page, which shows whether there is a next.
    entries = _fetched_ahead(txn, entries, paging.page_size(request) + 1)
    rows = ((place, if_matching(txn.follow(SESSIONS, key).session)) for place, key in entries)
    return paging.answer(txn, request, ListSessionsResponse(), rows)


@operation
def get_latest_session(txn: ReadTxn, request: GetLatestSessionRequest) -> Session:
    hidden = EITHER if request.include_hidden else [False]
    owner = optional_id(request.owner, "owner") if request.HasField("owner") else None
    facet = facet_key(Facet.OWNER, owner) if owner else facet_key(Facet.ALL)
    for _, key in scan_in_order(txn, [facet], hidden, archived=[False]):
        session = txn.follow(SESSIONS, key).session
        if owner in (None, session.owner):
            return session
    whose = "" if owner is None else f" with the owner {quote(owner)}"
    raise NotFound(
        "SESSION_NOT_FOUND",
        f"session not found: namespace {txn.namespace!r} has none{whose} that is not "
        f"{'' if request.include_hidden else 'hidden or '}archived. Create one first.",
    )


def _fetched_ahead(
    txn: ReadTxn, entries: Iterator[tuple[bytes, bytes]], expected: int
) -> Iterator[tuple[bytes, bytes]]:
    """Lets a remote back end fetch the entries' records together."""
    while step := list(islice(entries, min(expected, _MOST_FETCHED_AHEAD))):
        txn.prefetch(key for _, key in step)
        yield from step
        expected *= 2  # A filter may be leaving most of them out.


def _narrowest_facet(request: ListSessionsRequest, fields: dict[str, str]) -> bytes:
    """One index drives the list; the other filters are tried on each record."""
    if request.pinned:
        return facet_key(Facet.PINNED)
    for name, value in fields.items():
        # There are few kinds, so a label is likely to be narrower.
        if value and not (name == "kind" and request.labels):
            return facet_key(FIELD_FACETS[name], value)
    if request.labels:
        return facet_key(Facet.LABEL, *min(request.labels.items()))
    return facet_key(Facet.ALL)
