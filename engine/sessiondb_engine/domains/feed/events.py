"""Reading and trimming the feed."""

from collections.abc import Iterator
from itertools import islice

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import pack, read_number
from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.operations import waiting_operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.times import NS_PER_SECOND, to_ns
from sessiondb_engine.core.txn import EVENTS, ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, require_id
from sessiondb_engine.core.waiting import topics_of
from sessiondb_proto.v1.feed_pb2 import Event, EventKind, EventPage, ReadEventsRequest

from ..tasks.history import Replay
from .consumers import load_consumer, slowest_revision
from .cursors import Cursors, keep_stamp
from .topics import all_events, events_of


def _read_on(request: ReadEventsRequest, page: EventPage) -> ReadEventsRequest | None:
    if page.events or page.revision < page.latest_revision:
        return None
    following = clone(request)
    following.cursor = page.cursor  # So that the next try does not read the same events again.
    return following


@waiting_operation(retry=_read_on)
def read_events(txn: ReadTxn, request: ReadEventsRequest) -> EventPage:
    kinds, topics = set(request.kinds), topics_of(request)
    if request.HasField("session_id"):
        require_id(request.session_id, "session_id")
    if unknown := {kind for kind in kinds if not kind or kind not in EventKind.values()}:
        raise invalid("kinds", f"holds {min(unknown)}, which is no EventKind. Use its values.")
    cursors = Cursors(txn)
    start = _starting_revision(txn, request, cursors)
    cursors.require_kept(start)

    end = min(cursors.latest, start + limits.MAX_ROWS_SCANNED_PER_PAGE)
    events = events_of(txn, cursors, topics, start, end) if topics else all_events(txn, start, end)

    replay = Replay(txn)

    def rows() -> Iterator[tuple[bytes, Event | None]]:
        for revision, event in reading_ahead(txn, events, lambda row: replay.look_at(row[1])):
            if kinds and event.kind not in kinds:
                yield pack(revision), None
            else:
                cursors.fill_in(event, revision)
                replay.fill_in(event)
                yield pack(revision), event

    page = EventPage(latest_revision=cursors.latest, start_cursor=cursors.at(start))
    position = paging.fill_page(page.events, rows(), paging.page_size(request))
    page.revision = end if position is None else read_number(position, 0)
    page.cursor = cursors.at(page.revision)
    return page


def trim_feed(txn: WriteTxn, max_rows: int, everything: bool = False) -> list[Event]:
    """Removes the oldest events, as far as they are past keeping. Returns them."""
    removed: list[Event] = []
    trimmed = txn.counter(Counter.TRIMMED_REVISION)
    slowest = slowest_revision(txn, at_least=trimmed)
    for revision, (key, event, age_ns) in enumerate(_oldest(txn, max_rows), trimmed + 1):
        is_awaited = slowest is not None and revision > slowest
        kept = limits.CONSUMER_RETENTION_SECONDS if is_awaited else limits.FEED_RETENTION_SECONDS
        if age_ns < kept * NS_PER_SECOND and not everything:
            break
        txn.remove(EVENTS, key, event)
        removed.append(event)
        txn.increment(Counter.TRIMMED_REVISION)
        if is_awaited:  # That consumer has now lost its place, and holds nothing back any more.
            slowest = slowest_revision(txn, at_least=revision)
    if removed:
        keep_stamp(txn, removed[-1])
    return removed


def _oldest(txn: ReadTxn, count: int) -> Iterator[tuple[bytes, Event, int]]:
    """The first events, each with its key and the age that it has at least.

    One that was written while the clock was ahead is at least as old as any event after it.
    """
    dated_by_revision, dated_ns = 0, 0
    events = islice(txn.records(EVENTS, EVENTS.key()), count)
    for revision, (key, event) in enumerate(events, txn.counter(Counter.TRIMMED_REVISION) + 1):
        written_ns = to_ns(event.timestamp)
        if written_ns > txn.now_ns and revision > dated_by_revision:
            dated_by_revision, dated_ns = _next_not_in_future(txn, revision)
        if revision < dated_by_revision:
            written_ns = min(written_ns, dated_ns)
        yield key, event, txn.now_ns - written_ns


def _next_not_in_future(txn: ReadTxn, after: int) -> tuple[int, int]:
    """The revision and time of a later event, or of the last. The steps double, so they are few."""
    latest, step = txn.counter(Counter.REVISION), 1
    while True:
        revision = min(after + step, latest)
        written_ns = to_ns(txn.follow(EVENTS, EVENTS.key(revision)).timestamp)
        if written_ns <= txn.now_ns or revision == latest:
            return revision, written_ns
        step *= 2


def _starting_revision(txn: ReadTxn, request: ReadEventsRequest, cursors: Cursors) -> int:
    if request.HasField("cursor"):
        return cursors.revision_of(request.cursor)
    if request.HasField("consumer"):
        return load_consumer(txn, request.consumer).revision
    return cursors.trimmed if request.from_oldest else cursors.latest
