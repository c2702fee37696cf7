"""A snapshot of the live list, then its changes, read from the feed.

The feed has every transition but no state, so a page gives each session as it is when the page is
read. That is also why a snapshot can span pages: whatever changes after its first page comes again.
"""

import base64
from collections.abc import Iterator

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, pack, read_number
from sessiondb_engine.core.operations import waiting_operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.txn import EVENTS, ReadTxn
from sessiondb_engine.errors import InvalidArgument, OutOfRange
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_LIVE_STATE_CHANGED, Event
from sessiondb_proto.v1.live_pb2 import LiveChanges, ReadLiveChangesRequest
from sessiondb_proto.v1.live_state_pb2 import LIFECYCLE_EVENT_TYPE_REMOVED

from ..feed.cursors import Cursors
from .cursor_cipher import CursorCipher
from .reading import LiveView
from .records import find_live_record
from .redaction import redact

# A cursor's revision is followed by the stamp of that event, if it has one. No position starts so.
_AROUND_STAMP = b"\x00"


def _read_on(request: ReadLiveChangesRequest, page: LiveChanges) -> ReadLiveChangesRequest | None:
    if page.snapshot or page.more or page.events or page.states or page.removed_ids:
        return None
    following = clone(request)
    following.cursor = page.cursor
    return following


@waiting_operation(retry=_read_on)
def read_live_changes(txn: ReadTxn, request: ReadLiveChangesRequest) -> LiveChanges:
    cipher, size = CursorCipher(txn), paging.page_size(request)
    feed = Cursors(txn)
    # A cursor is a revision and, until the snapshot is complete, a position in the list.
    revision, after = (
        _open_cursor(feed, cipher, request.cursor) if request.cursor else (feed.latest, b"")
    )
    page = LiveChanges(snapshot=bool(after) or not request.cursor)
    if page.snapshot:
        position = paging.fill_page(page.states, LiveView(txn).rows(after), size)
        place = _place(feed, revision) + (position or b"")
    else:
        pieces: list[LiveChanges] = []
        position = paging.fill_page(pieces, _changes_after(txn, revision), size)
        place = _place(feed, read_number(position, 0) if position else feed.latest)
        for piece in pieces:
            page.MergeFrom(piece)
    page.more = position is not None
    page.cursor = base64.urlsafe_b64encode(cipher.encrypt(place)).decode()
    return redact(page, request.redact)


def _changes_after(txn: ReadTxn, start: int) -> Iterator[tuple[bytes, LiveChanges | None]]:
    """What each event of the feed adds to a page."""
    view = LiveView(txn)
    told: set[str] = set()

    def read_state(event: Event) -> None:
        if event.kind == EVENT_KIND_LIVE_STATE_CHANGED:
            find_live_record(txn, event.session_id)

    events = (e for _, e in txn.records(EVENTS, EVENTS.key(start + 1), end_of(EVENTS.key())))
    for revision, event in enumerate(reading_ahead(txn, events, read_state), start + 1):
        if event.kind != EVENT_KIND_LIVE_STATE_CHANGED:
            yield pack(revision), None
            continue
        piece = LiveChanges(events=[event.lifecycle] if event.HasField("lifecycle") else [])
        if event.session_id not in told:
            record = find_live_record(txn, event.session_id)
            if record is not None and not record.removed:
                piece.states.append(view.state_of(record))
            elif record is None or event.lifecycle.type == LIFECYCLE_EVENT_TYPE_REMOVED:
                piece.removed_ids.append(event.session_id)
            if piece.states or piece.removed_ids:
                told.add(event.session_id)
        yield pack(revision), piece


def _place(feed: Cursors, revision: int) -> bytes:
    stamp = feed.stamp_at(revision).encode()
    return pack(revision) + (_AROUND_STAMP + stamp + _AROUND_STAMP if stamp else b"")


def _open_cursor(feed: Cursors, cipher: CursorCipher, cursor: str) -> tuple[int, bytes]:
    try:
        place = cipher.decrypt(base64.urlsafe_b64decode(cursor)) or b""
    except ValueError:
        place = b""
    # A page token has the same key, but begins with text.
    revision = read_number(place, 0) if place >= pack(0) else -1
    stamp, after = b"", place[len(pack(revision)) :]
    if after.startswith(_AROUND_STAMP):
        _, stamp, after = after.split(_AROUND_STAMP, 2)
    if revision < 0 or not feed.has_had(revision, stamp.decode()):
        raise InvalidArgument(
            "INVALID_CURSOR",
            "cursor is not that of a page of live changes from this store and namespace, or is "
            "from before a restore or a failover that lost events. Pass such a cursor, or none to "
            "begin with a snapshot.",
        )
    if revision < feed.trimmed:
        raise OutOfRange(
            "CURSOR_TRIMMED",
            "The changes after this cursor are no longer kept. Drop your copy of the live list, "
            "and call again with no cursor for a new snapshot.",
        )
    return revision, after
