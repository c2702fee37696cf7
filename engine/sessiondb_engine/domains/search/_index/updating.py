"""Brings an index up to date with the store, a step at a time.

The feed only says which sessions to look at. What to add or delete comes from comparing a session
with the index, so a step can be repeated, or cut short, at no risk.
"""

import heapq
import time
from contextlib import suppress
from functools import cache
from itertools import groupby

from tantivy import FieldType, IndexWriter, Query

from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.errors import InvalidArgument
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord, Span
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.feed_pb2 import Event

from ...feed.cursors import Cursors
from ...feed.topics import all_events
from ...sessions.records import SESSIONS, find_session
from ...transcripts import segments
from ...transcripts.holders import sessions_holding
from ...transcripts.view import View, ViewName
from . import documents
from .contents import Contents, Position, all_of
from .documents import SCHEMA, having, place_of

STEP_SECONDS = 2.0
# So many events that change no text are read past by each search before the index notes them.
_EVENTS_READ_PAST = 200
_KINDS_THAT_CHANGE_TEXT = {
    feed_pb2.EVENT_KIND_SESSION_CREATED,
    feed_pb2.EVENT_KIND_SESSION_UPDATED,
    feed_pb2.EVENT_KIND_SESSION_DELETED,
    feed_pb2.EVENT_KIND_MESSAGES_APPENDED,
    feed_pb2.EVENT_KIND_MESSAGES_REWRITTEN,
    feed_pb2.EVENT_KIND_MESSAGES_REPLACED,
    feed_pb2.EVENT_KIND_MESSAGES_COMPACTED,
}
_UNFINISHED = 0
_ANY_SESSION = having("tag", documents.SESSION_TAG)


def revision_of(txn: ReadTxn, position: Position | None, identity: str) -> int | None:
    """Where an index stands in the feed. None if it was not made from this store's history."""
    if position and position.identity == identity:
        with suppress(InvalidArgument):
            return Cursors(txn).revision_of(position.cursor)
    return None


def reflects(txn: ReadTxn, position: Position | None, identity: str, wanted: int) -> bool:
    """Whether an index has every change up to a revision."""
    revision = revision_of(txn, position, identity)
    if position is None or revision is None or position.compared_up_to is not None:
        return False
    cursors = Cursors(txn)
    wanted = min(wanted, cursors.latest)
    if revision >= wanted:
        return True
    if revision < max(cursors.trimmed, wanted - _EVENTS_READ_PAST):
        return False
    events = all_events(txn, revision, wanted)
    return not any(event.kind in _KINDS_THAT_CHANGE_TEXT for _, event in events)


class Step:
    """Writes to `writer` what `indexed` lacks. The caller commits."""

    def __init__(self, txn: ReadTxn, indexed: Contents, writer: IndexWriter) -> None:
        self._txn = txn
        self._indexed = indexed
        self._writer = writer
        self._deadline = time.monotonic() + STEP_SECONDS
        # What this step has dealt with, which `indexed` does not show.
        self._sessions: dict[int, bool] = {}
        self._filled: dict[int, bool] = {}
        self._pruned: set[int] = set()

    def take(self, identity: str) -> None:
        cursors, position = Cursors(self._txn), self._indexed.position
        revision = revision_of(self._txn, position, identity)
        if position is None or revision is None or revision < cursors.trimmed:
            revision, compared_up_to = cursors.latest, self._compare_sessions(after=0)
        elif position.compared_up_to is not None:
            compared_up_to = self._compare_sessions(position.compared_up_to)
        else:
            revision, compared_up_to = self._follow_feed(revision, cursors.latest), None
        self._writer.delete_documents_by_term("tag", documents.POSITION_TAG)
        position = Position(identity, cursors.at(revision), compared_up_to)
        self._writer.add_document(position.document())

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def _compare_sessions(self, after: int) -> int | None:
        """Returns the number of the last session that is done, or None if all are."""
        in_index = sorted(
            s.number for s in self._indexed.sessions(_ANY_SESSION) if s.number > after
        )
        in_store = map(int, self._txn.distinct(pack(Space.NUMBERED), pack(after + 1)))
        numbers = (number for number, _ in groupby(heapq.merge(in_index, in_store)))
        for number in reading_ahead(self._txn, numbers, self._look_at):
            if not self._refresh(number):
                return after
            after = number
            if self._is_late():
                return after
        return None

    def _follow_feed(self, after: int, latest: int) -> int:
        """Returns the revision that it came to."""
        done: set[str] = set()

        @cache  # A session may have many events.
        def look_at(session_id: str) -> None:
            if record := find_session(self._txn, session_id):
                self._look_at(record.number)

        def look_at_changed(row: tuple[int, Event]) -> None:
            if row[1].kind in _KINDS_THAT_CHANGE_TEXT:
                look_at(row[1].session_id)

        events = all_events(self._txn, after, latest)
        for revision, event in reading_ahead(self._txn, events, look_at_changed):
            if event.kind in _KINDS_THAT_CHANGE_TEXT and event.session_id not in done:
                # The id may have been another session's before.
                with_id = having("tag", documents.tag("id", event.session_id))
                numbers = {each.number for each in self._indexed.sessions(with_id)}
                if record := find_session(self._txn, event.session_id):
                    numbers.add(record.number)
                if not all(map(self._refresh, sorted(numbers))):
                    return revision - 1
                done.add(event.session_id)
            if self._is_late():
                return revision
        return latest

    def _look_at(self, number: int) -> None:
        """Reads what `_refresh` would begin with."""
        if (record := self._txn.load(SESSIONS, SESSIONS.key(number))) is None:
            return
        View(self._txn, record, ViewName.LOG).segments()
        seq, _ = self._indexed.last_message(record.segment)
        rest = Span(segment=record.segment, first_seq=seq + 1, end_seq=documents.LAST_SEQ)
        self._txn.get(segments.MESSAGES.key(record.segment, seq))
        segments.unheld(self._txn, rest)
        next(self._txn.scan(*segments.key_range(rest)), None)

    def _refresh(self, number: int) -> bool:
        """Makes the index agree with the store about a session. Returns whether it finished."""
        if number in self._sessions:
            return self._sessions[number]
        record = self._txn.load(SESSIONS, SESSIONS.key(number))
        *_, before = None, *self._indexed.sessions(all_of(having("session", number), _ANY_SESSION))
        self._sessions[number] = True
        if before and record and before.digest == documents.session_digest(record):
            return True
        if before:
            self._writer.delete_documents_by_term("session", number)
        held = self._add_session(record) if record else set()
        for segment in set(before.segments if before else ()) - held:
            self._prune(segment)
        return self._sessions[number]

    def _add_session(self, record: SessionRecord) -> set[int]:
        """Returns the segments that it holds."""
        held = {record.segment, *View(self._txn, record, ViewName.LOG).segments()}
        is_finished = self._sessions[record.number] = all(map(self._fill, sorted(held)))
        digest = documents.session_digest(record) if is_finished else _UNFINISHED
        self._writer.add_document(documents.session_document(record, held, digest))
        if documents.has_own_title(record.session):
            self._writer.add_document(documents.title_document(record))
        return held

    def _fill(self, segment: int) -> bool:
        """Adds a segment's new messages. Returns whether it came to their end."""
        if segment not in self._filled:
            self._filled[segment] = self._add_messages(segment, self._last_indexed(segment) + 1)
        return self._filled[segment]

    def _last_indexed(self, segment: int) -> int:
        seq, digest = self._indexed.last_message(segment)
        key = segments.MESSAGES.key(segment, seq)
        message = self._txn.load(segments.MESSAGES, key) if seq else None
        if message and documents.message_digest(message) != digest:
            # The store's files were replaced by older ones, longer ago than the feed remembers.
            self._delete_messages(segments.whole(segment))
            return 0
        return seq

    def _add_messages(self, segment: int, first_seq: int) -> bool:
        rest = Span(segment=segment, first_seq=first_seq, end_seq=documents.LAST_SEQ)
        gaps = [range(gap.first_seq, gap.end_seq) for gap in segments.unheld(self._txn, rest)]
        has_added = False
        for _, message in self._txn.records(segments.MESSAGES, *segments.key_range(rest)):
            if has_added and self._is_late():
                return False
            if not any(message.seq in gap for gap in gaps):
                self._writer.add_document(documents.message_document(segment, message))
                has_added = True
        return True

    def _prune(self, segment: int) -> None:
        """Deletes the messages of a segment that no session holds any more."""
        if segment in self._pruned:
            return
        self._pruned.add(segment)
        for gap in segments.unheld(self._txn, segments.whole(segment)):
            self._delete_messages(gap)
        # The index must know of the forks that hold the rest, to delete that when they go.
        for number in sorted(sessions_holding(self._txn, segments.whole(segment))):
            self._refresh(number)

    def _delete_messages(self, span: Span) -> None:
        first = place_of(span.segment, max(span.first_seq, 1))
        last = place_of(span.segment, min(span.end_seq - 1, documents.LAST_SEQ))
        places = Query.range_query(SCHEMA, "place", FieldType.Integer, first, last)
        self._writer.delete_documents_by_query(all_of(having("segment", span.segment), places))
