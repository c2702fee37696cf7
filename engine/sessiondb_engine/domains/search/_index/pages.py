"""Answers a search: brings the index up to date, then lists a page of confirmed hits."""

import logging
import secrets
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import pack, unpack_numbers
from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.series import Series
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.v1 import search_pb2 as pb
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..matching import without_colour
from . import documents, query, updating
from .confirming import Confirmer, Found
from .contents import Contents, IndexFault, index_faults
from .filters import Filters
from .indexes import Indexes, NamespaceIndex
from .ranking import Ranking
from .scoring import Match, Scorer
from .snippets import Quoter

MAX_SEARCH_QUERY_BYTES = 256 * limits.KIB

_DEFAULT_PAGE_SIZE = 20

logger = logging.getLogger("sessiondb")


class _Bookmark(NamedTuple):
    """What a page token holds."""

    # The newest revision when the search began. The index must have come this far.
    revision: int
    listed: int = 0
    # Tells apart two callers who are at the same point of the same search.
    nonce: int = 0


def next_page(series: Series, request: pb.SearchRequest) -> pb.SearchResponse:
    size = len(request.query.encode())
    limits.require_within(size, MAX_SEARCH_QUERY_BYTES, "query", "bytes", "Give the gist.")
    page = _Page(series, series.cache(Indexes).of(series.namespace), request)
    try:
        return page.answer()
    except IndexFault:
        page.index.discard()
        return page.answer()


class _Page:
    def __init__(self, series: Series, index: NamespaceIndex, request: pb.SearchRequest) -> None:
        self.index = index
        self._series = series
        self._request = request
        self._size = paging.page_size(request, _DEFAULT_PAGE_SIZE)
        self._bookmark: _Bookmark | None = None

    def answer(self) -> pb.SearchResponse:
        response = self._attempt(self.index.contents())
        if response.HasField("indexing"):
            response = self._attempt(self.index.update(self._series))
        if response.HasField("indexing"):
            done, total = response.indexing.indexed_messages, response.indexing.total_messages
            logger.info("Building the search index: %d of %d messages", done, total)
        return response

    def _attempt(self, contents: Contents) -> pb.SearchResponse:
        def work(txn: ReadTxn) -> pb.SearchResponse | None:
            with index_faults():
                return self._from(txn, contents)

        if (response := self._series.read(work)) is None:
            self.index.discard()
        return response or pb.SearchResponse()

    def _from(self, txn: ReadTxn, contents: Contents) -> pb.SearchResponse | None:
        """None if the namespace is empty, and so needs no index."""
        request, filters = self._request, Filters(txn, self._request)
        position = paging.read_token(txn, request)
        latest = txn.counter(Counter.REVISION)
        bookmark = self._bookmark or _Bookmark(*unpack_numbers(position or pack(latest)))
        self._bookmark = bookmark
        if not txn.counter(Counter.SESSIONS):
            return None

        response, identity = pb.SearchResponse(), self.index.identity(txn)
        search = self.index.resume(request.page_token) if bookmark.listed else None
        if search is None or search.identity != identity:
            if not updating.reflects(txn, contents.position, identity, bookmark.revision):
                response.indexing.CopyFrom(_progress(txn, contents))
                response.next_page_token = paging.make_token(txn, request, pack(*bookmark))
                return response
            search = _Search(request, filters, contents, identity)

        if search.fill(response, Confirmer(txn, filters), bookmark.listed, self._size):
            following = _Bookmark(bookmark.revision, search.listed, secrets.randbits(32))
            response.next_page_token = paging.make_token(txn, request, pack(*following))
            self.index.pause(response.next_page_token, search)
        return response


class _Search:
    """One search's way through its ranking. It is kept between pages while there is room."""

    def __init__(
        self, request: pb.SearchRequest, filters: Filters, contents: Contents, identity: str
    ) -> None:
        self.identity = identity
        self.listed = 0
        sessions = filters.sessions(contents)
        scorer = Scorer(contents, query.parse(without_colour(request.query)), sessions)
        self._ranking = Ranking(scorer, sessions, filters.messages())
        self._matches: Iterator[Match] = iter(self._ranking)
        self._held_over: list[Match] = []
        self._quoter = Quoter(scorer.weights)
        self._one_per_session = request.one_per_session
        self._listed_sessions: set[int] = set()
        # Those with several versions, by their session and their latest seq.
        self._listed_items: set[tuple[int, int]] = set()
        self._times = filters.times

    def fill(self, page: pb.SearchResponse, store: Confirmer, skip: int, size: int) -> bool:
        """Adds the hits that follow the first `skip`. Returns whether there are more."""
        room_bytes = limits.MAX_PAGE_BYTES
        held_over, self._held_over = self._held_over, []
        expected: dict[int, Match] = {}
        for match in chain(held_over, self._matches):
            if match.place not in expected:
                expected = {m.place: m for m in (match, *islice(self._ranking.upcoming, 2 * size))}
                store.read(expected.values())
            found = store.find(match)
            if found is None:
                continue
            if found.record.number in self._listed_sessions:
                self._drop_rest_of_session(match, found)
                continue
            latest = store.latest_version(found)
            item = (found.record.number, latest.seq) if latest else None
            if item in self._listed_items:
                continue
            if self.listed >= skip:
                room_bytes -= len(found.record.session.title.encode()) + 4 * limits.MAX_ID_BYTES
                if len(page.hits) == size or (room_bytes < 0 and page.hits):
                    self._held_over = [match]
                    return True
                page.hits.append(self._hit(match, found, latest))
            self.listed += 1
            if item:
                self._listed_items.add(item)
            if self._one_per_session:
                self._listed_sessions.add(found.record.number)
        return False

    def _drop_rest_of_session(self, match: Match, found: Found) -> None:
        segment, _ = documents.segment_and_seq(match.place)
        if segment == found.record.segment:
            self._ranking.unwanted_segments.add(segment)

    def _hit(self, match: Match, found: Found, latest: Message | None) -> pb.RankedHit:
        """An item's latest version stands for the others, if it matches too."""
        if latest and to_ns(latest.timestamp) in self._times:
            hit = self._describe(match, Found(found.record, latest))
            if hit.matches:
                return hit
        return self._describe(match, found)

    def _describe(self, match: Match, found: Found) -> pb.RankedHit:
        session, message = found.record.session, found.message
        hit = pb.RankedHit(session_id=session.id, title=session.title, score=match.score)
        if message is None:
            hit.timestamp.CopyFrom(session.created_at)
            self._quoter.quote(hit, [(pb.HIT_SOURCE_TITLE, without_colour(session.title))])
        else:
            hit.seq, hit.message_id, hit.role = message.seq, message.id, message.role
            hit.timestamp.CopyFrom(message.timestamp)
            self._quoter.quote(hit, documents.parts_of(message))
        return hit


def _progress(txn: ReadTxn, contents: Contents) -> pb.IndexingProgress:
    total = txn.counter(Counter.MESSAGES)
    indexed = contents.count(documents.having("tag", documents.MESSAGE_TAG))
    return pb.IndexingProgress(indexed_messages=min(indexed, total), total_messages=total)
