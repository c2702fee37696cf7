"""The two searches: ranked by words, and literal."""

from collections.abc import Iterator

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import pack, unpack_numbers
from sessiondb_engine.core.operations import operation, series_operation
from sessiondb_engine.core.series import Series
from sessiondb_engine.core.tables import expand
from sessiondb_engine.core.text import fold
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import optional_id, require_short, require_text
from sessiondb_engine.forking import postponing_forks
from sessiondb_engine.limits import MIB
from sessiondb_proto.v1 import search_pb2 as pb

from ..sessions.records import load_session
from ..transcripts.segments import MESSAGES
from . import matching, walk

MAX_BYTES_READ_PER_PAGE = 8 * MIB


@series_operation
def search(series: Series, request: pb.SearchRequest) -> pb.SearchResponse:
    with postponing_forks():  # A child would wait for ever for an import that was under way.
        from ._index.pages import next_page  # It loads tantivy, which most programs never need.

    return next_page(series, request)


@operation
def search_messages(txn: ReadTxn, request: pb.SearchMessagesRequest) -> pb.SearchMessagesResponse:
    query = matching.without_colour(require_short(request.query, "query"))
    require_text(query, "query")
    folded_query = fold(query)
    position = paging.read_token(txn, request)
    after = walk.Place(*unpack_numbers(position)) if position else None
    owner = optional_id(request.owner, "owner") if request.HasField("owner") else None
    if request.HasField("session_id"):
        record = load_session(txn, request.session_id)
        if owner not in (None, record.session.owner):
            return pb.SearchMessagesResponse()
        steps = walk.through_session(txn, record, after)
    else:
        steps = walk.through_all(txn, after, owner)
    out_of_bytes_at: bytes | None = None

    def rows() -> Iterator[tuple[bytes, pb.SearchHit | None]]:
        nonlocal out_of_bytes_at
        read_bytes = 0
        for place, found in steps:
            hit = None
            if found:
                session_id, stored = found
                serialized = expand(stored)
                read_bytes += len(serialized)
                hit = matching.find(MESSAGES.decode(serialized), folded_query, session_id)
            yield pack(*place), hit
            if read_bytes >= MAX_BYTES_READ_PER_PAGE:
                out_of_bytes_at = pack(*place)
                return

    response = pb.SearchMessagesResponse()
    position = paging.fill_page(response.hits, rows(), paging.page_size(request))
    response.next_page_token = paging.make_token(txn, request, position or out_of_bytes_at)
    return response
