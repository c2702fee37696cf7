"""Lists of sessions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, pack
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.read_ahead import map_ahead
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.time_range import time_range
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import optional_id, require_known
from sessiondb_engine.errors import NotFound, quote
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.session_pb2 import Session
from sessiondb_proto.v1.sessions_pb2 import (
    SESSION_ORDER_MESSAGES,
    GetLatestSessionRequest,
    ListSessionsRequest,
    ListSessionsResponse,
)

from .order import EITHER, FIELD_FACETS, Facet, facet_key, scan_in_order
from .projects import FOLDER_LABEL, folder_name, project_of
from .records import SESSIONS

# The size of each of these sessions, for an order in which the largest comes first.
Measure = Callable[[ReadTxn, Sequence[SessionRecord]], Iterable[tuple[int, ...]]]
# A position, and None if a filter left the session out.
_Row = tuple[bytes, SessionRecord | None]

# A domain that knows another size of a session adds its order here.
MEASURES: dict[int, Measure] = {
    SESSION_ORDER_MESSAGES: lambda _, records: ((each.session.message_count,) for each in records)
}
MAX_SESSIONS_SORTED = 10_000
# With more folders than this, reading the sessions in order is the quicker way to a project's.
_MOST_FOLDERS_READ = 2_000


@operation
def list_sessions(txn: ReadTxn, request: ListSessionsRequest) -> ListSessionsResponse:
    fields = {
        name: optional_id(getattr(request, name), name)
        for name in FIELD_FACETS
        if request.HasField(name)
    }

    require_known(request, "order", "order")
    project = trim(request.project)

    def if_matching(record: SessionRecord) -> SessionRecord | None:
        session = record.session
        matches = (
            all(getattr(session, name) == value for name, value in fields.items())
            and all(session.labels.get(name) == value for name, value in request.labels.items())
            and not (request.HasField("pinned") and request.pinned != session.HasField("pinned_at"))
            and project in ("", project_of(session))
        )
        return record if matches else None

    # A position begins with the time of the last update, negated.
    times = time_range(request)
    newest, past_oldest = end_of(pack(-times.stop)), end_of(pack(-times.start))

    def read(facets: list[bytes], start: bytes) -> Iterator[_Row]:
        entries = scan_in_order(
            txn,
            facets,
            hidden=EITHER if request.include_hidden else [False],
            archived=[request.archived] if request.HasField("archived") else EITHER,
            after=max(start, newest),
        )
        # A session can be under two of the facets.
        entries = (entry for entry, _ in groupby(entries))
        entries = takewhile(lambda entry: entry[0] < past_oldest, entries)
        return map_ahead(txn, lambda e: (e[0], if_matching(txn.follow(SESSIONS, e[1]))), entries)

    def first_matching(facet: bytes) -> _Row | None:
        return next((row for row in read([facet], b"") if row[1]), None)

    after, measure = paging.read_token(txn, request) or b"", MEASURES.get(request.order)
    response = ListSessionsResponse()
    rows: Iterable[_Row]
    if name := request.one_per_label:
        facets = (facet_key(Facet.LABEL, name, value) for value in _label_values(txn, name))
        rows = sorted(filter(None, map_ahead(txn, first_matching, facets)))
    else:
        rows = read(_narrowest_facets(txn, request, fields), b"" if measure else after)
    if measure:
        latest = list(islice(rows, MAX_SESSIONS_SORTED + 1))
        response.truncated = len(latest) > MAX_SESSIONS_SORTED
        rows = _largest_first(txn, latest[:MAX_SESSIONS_SORTED], measure)
    page = ((place, record and record.session) for place, record in rows if place > after)
    return paging.answer(txn, request, response, page)


def _largest_first(txn: ReadTxn, rows: list[_Row], measure: Measure) -> list[_Row]:
    records = {place: record for place, record in rows if record}
    sizes = measure(txn, [*records.values()])
    return sorted(
        (pack(*(-part for part in size)) + place, record)
        for size, (place, record) in zip(sizes, records.items(), strict=True)
    )


def _label_values(txn: ReadTxn, name: str) -> Iterator[str]:
    return map(str, txn.distinct(facet_key(Facet.LABEL, name)))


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


def _narrowest_facets(
    txn: ReadTxn, request: ListSessionsRequest, fields: dict[str, str]
) -> list[bytes]:
    """One filter's index drives the list; the other filters are tried on each record."""
    project = trim(request.project)
    if request.pinned:
        return [facet_key(Facet.PINNED)]
    for name, value in fields.items():
        # There are few kinds, so a label or a project is likely to be narrower.
        if value and not (name == "kind" and (request.labels or project)):
            return [facet_key(FIELD_FACETS[name], value)]
    if project:
        paths = list(islice(_label_values(txn, FOLDER_LABEL), _MOST_FOLDERS_READ + 1))
        if len(paths) <= _MOST_FOLDERS_READ:
            named = (path for path in paths if folder_name(path) == project)
            folders = (facet_key(Facet.LABEL, FOLDER_LABEL, path) for path in named)
            return [facet_key(Facet.PROJECT_ID, project), *folders]
    if request.labels:
        return [facet_key(Facet.LABEL, *min(request.labels.items()))]
    return [facet_key(Facet.ALL)]
