"""One session's log and live view, and the changes that keep the two consistent."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cached_property, partial
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, Self

from sessiondb_engine import limits
from sessiondb_engine.core.keys import text_range, unpack
from sessiondb_engine.core.layout import Counter, Part, numbered
from sessiondb_engine.core.read_ahead import read_together, reading_ahead
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, require_id, require_revision
from sessiondb_engine.errors import AlreadyExists, Conflict, quote
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord, Span
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.transcripts_pb2 import Message, MessageReceipt

from ..sessions.records import load_session, store_session
from . import garbage, segments
from .messages import first_difference, normalise, version_id
from .view import View, ViewName

_IS_LOG_ONLY = attrgetter("log_only")


class Place(NamedTuple):
    """Where a message is: in the live view if it is there, and otherwise in the log."""

    view: View
    position: int

    def message(self) -> Message:
        return next(self.view.messages(self.position, self.position + 1))


class _Held(NamedTuple):
    message: Message
    segment: int
    is_live: bool


class Transcript:
    def __init__(self, txn: ReadTxn, record: SessionRecord) -> None:
        self._txn = txn
        self.record = record
        self.log = View(txn, record, ViewName.LOG)
        self.live = View(txn, record, ViewName.LIVE)

    @property
    def txn(self) -> ReadTxn:
        return self._txn

    @property
    def revision(self) -> int:
        return self.record.session.transcript_revision

    def find(self, message_id: str, views: Sequence[View] = ()) -> Place | None:
        return self._first_place(self._stored_as(message_id), views)

    def find_latest(self, item_id: str) -> Place | None:
        """As `find`, for an item that may have been saved again: its live or its newest version."""
        prefix = version_id(item_id, None)

        def versions() -> Iterator[tuple[int, int]]:
            for segment in self._segments:
                keys = text_range(numbered(segment, Part.MESSAGE_BY_ID), prefix)
                yield from ((segment, int(unpack(k)[-1])) for _, k in self._txn.scan(*keys, True))
            yield from self._stored_as(item_id)

        return self._first_place(versions(), [self.live]) or self._first_place(
            versions(), [self.log]
        )

    def _first_place(
        self, stored: Iterable[tuple[int, int]], views: Sequence[View]
    ) -> Place | None:
        for segment, seq in stored:
            # A shared segment also has messages that only its other holders can see.
            for view in views or (self.live, self.log):
                position = view.index_of(segment, seq)
                if position is not None:
                    return Place(view, position)
        return None

    def last_summary_index(self) -> int | None:
        """Where the live view has its latest summary of everything before it."""
        # Most sessions have none, and asking the segments spares a walk through the spans.
        wholes = map(segments.whole, self._segments)
        has_any = any(segments.last_summary_seq(self._txn, span) for span in wholes)
        return self.live.last_summary_index() if has_any else None

    def _stored_as(self, message_id: str) -> Iterator[tuple[int, int]]:
        """The segment and sequence number of each message with this id, in a view or not."""

        def own_then_inherited() -> Iterator[int]:
            yield self.record.segment
            yield from self._segments[1:]

        for segment in own_then_inherited():
            if (seq := segments.find_seq(self._txn, segment, message_id)) is not None:
                yield segment, seq

    @cached_property
    def _segments(self) -> list[int]:
        """Newest first, so its own comes first."""
        return sorted({self.record.segment, *self.log.segments()}, reverse=True)


class TranscriptEditor(Transcript):
    _txn: WriteTxn

    def __init__(self, txn: WriteTxn, record: SessionRecord) -> None:
        super().__init__(txn, record)

    @classmethod
    def open(cls, txn: WriteTxn, request: Any) -> Self:
        """For a request that has a `session_id` and an `expected_revision`."""
        editor = cls(txn, load_session(txn, request.session_id))
        if request.HasField("expected_revision"):
            what = f"The transcript of session {quote(editor.record.session.id)}"
            require_revision(request, editor.revision, what)
        return editor

    def append(self, given: Sequence[Message]) -> list[MessageReceipt]:
        require_few_enough(given)
        receipts = []
        appended: dict[str, Message] = {}
        unwritten: list[Message] = []
        self._read_held(given)
        for position, original in enumerate(given):
            message = normalise(original, position, self.record.next_seq, self._txn.now_ns)
            earlier = appended.get(message.id)
            held = self._find_held(message.id) if earlier is None and trim(original.id) else None
            if held is not None:
                earlier = held.message
            if earlier is None:
                self.record.next_seq += 1
                unwritten.append(message)
                appended[message.id] = earlier = message
            else:
                _require_same(earlier, message, position)
            is_repeat = earlier is not message
            if held and not unwritten and self._put_back(held, follows_another=bool(appended)):
                appended[message.id], is_repeat = earlier, False
            receipts.append(MessageReceipt(id=earlier.id, seq=earlier.seq, repeated=is_repeat))
        if appended:
            self._write(unwritten)
            new = list(appended.values())
            self._publish(feed_pb2.EVENT_KIND_MESSAGES_APPENDED, new[0].seq, new[-1].seq, None, new)
        return receipts

    def pop(self) -> Message | None:
        length = len(self.live)
        if not length:
            return None
        message = next(self.live.messages(length - 1, length))
        self.live.truncate(self._txn, length - 1)
        self._publish(feed_pb2.EVENT_KIND_MESSAGE_POPPED, message.seq, message.seq, message, None)
        return message

    def clear(self) -> int:
        length, kind = len(self.live), feed_pb2.EVENT_KIND_MESSAGES_CLEARED
        if length:
            first_seq, last_seq = self.live.seq_at(0), self.live.last_seq
            old = self._live_messages_for_hooks(kind)
            self.live.truncate(self._txn, 0)
            self.record.compacted_revision = self._txn.next_revision
            self._publish(kind, first_seq, last_seq, old, None)
        return length

    def replace(self, run: Sequence[str], given: Sequence[Message]) -> list[MessageReceipt]:
        require_few_enough(given)
        txn, kind = self._txn, feed_pb2.EVENT_KIND_MESSAGES_REPLACED
        start = self._start_of_run(run)
        old = self._live_messages_for_hooks(kind)
        rest = list(self.live.spans(start + len(run), len(self.live)))
        new = self._number_anew(given)

        self.live.truncate(txn, start)
        self._write(new)
        for span in rest:
            self.live.extend(txn, span.segment, span.first_seq, span.end_seq)
        self.record.compacted_revision = txn.next_revision
        first_seq = self.live.seq_at(0) if self.live else 0
        self._publish(kind, first_seq, self.live.last_seq, old, self._live_messages_for_hooks(kind))
        return [MessageReceipt(id=message.id, seq=message.seq) for message in new]

    def rewrite(self, given: Sequence[Message]) -> list[MessageReceipt]:
        require_few_enough(given)
        txn, kind = self._txn, feed_pb2.EVENT_KIND_MESSAGES_REWRITTEN
        first_seq = self.record.next_seq
        new = [normalise(each, n, first_seq + n, txn.now_ns) for n, each in enumerate(given)]
        _require_distinct_ids(new)
        old = self._live_messages_for_hooks(kind)

        garbage.discard_spans(txn, segments.release_all(txn, self.record))
        self.log.truncate(txn, 0)
        self.live.truncate(txn, 0)
        garbage.collect(txn)
        self.record.segment = txn.increment(Counter.NUMBER)
        segments.hold_own_segment(txn, self.record)

        self.record.next_seq += len(new)
        self._write(new)
        self.record.compacted_revision = txn.next_revision
        self._publish(kind, new[0].seq if new else 0, self.log.last_seq, old, new)
        return [MessageReceipt(id=message.id, seq=message.seq) for message in new]

    def store_aside(self, given: Sequence[Message]) -> list[Span]:
        """Stores messages outside both views, such as summaries. Returns each one's place."""
        new = self._number_anew(given)
        segments.add_messages(self._txn, self.record.segment, new)
        return [Span(segment=self.record.segment, first_seq=m.seq, end_seq=m.seq + 1) for m in new]

    def replace_start(self, length: int, spans: Iterable[Span], kind: feed_pb2.EventKind) -> None:
        """Puts other messages in the place of the live view's first ones. The log is unchanged."""
        old = self._live_messages_for_hooks(kind)
        rest = list(self.live.spans(length, len(self.live)))
        self.live.truncate(self._txn, 0)
        for span in (*spans, *rest):
            self.live.extend(self._txn, span.segment, span.first_seq, span.end_seq)
        new = self._live_messages_for_hooks(kind)
        self._publish(kind, self.live.seq_at(0), self.live.last_seq, old, new)

    def inherit(self, parent: Transcript, last: Place) -> None:
        """Begins a fork's transcript. The caller stores the record."""
        txn, source, length = self._txn, last.view, last.position + 1
        if source.seal(txn):  # It comes from format 1, which has no chunks.
            store_session(txn, parent.record)
        shared = source.last_chunk_before(lambda link: link.length >= length)
        self.log.begin_with(txn, source, shared)
        for span in source.spans(shared.length, length):
            segments.hold(txn, self.record.number, span)
            self.log.extend(txn, span.segment, span.first_seq, span.end_seq)

        shared = source.last_chunk_before(lambda link: link.length >= length or link.has_log_only)
        self.live.begin_with(txn, source, shared)
        runs_in = partial(segments.runs_without_log_only, txn)
        for span in reading_ahead(txn, source.spans(shared.length, length), runs_in):
            for run in runs_in(span):
                self.live.extend(txn, span.segment, run.start, run.stop)
        if len(self.live) == shared.length:  # All the rest is log_only, so it lacks a tail.
            self.live.truncate(txn, shared.length)
        self.record.next_seq = parent.record.next_seq
        self.record.session.message_count = len(self.live)

    def _start_of_run(self, run: Sequence[str]) -> int:
        if not run:
            raise invalid("message_ids", "is empty. To add at the end, call append_messages.")
        ids = [trim(each) for each in run]
        if place := self.find(require_id(ids[0], "message_ids"), [self.live]):
            stop = min(place.position + len(ids), len(self.live))
            if [message.id for message in self.live.messages(place.position, stop)] == ids:
                return place.position
        raise Conflict(
            "TRANSCRIPT_CHANGED",
            f"The live view of session {quote(self.record.session.id)} does not have those "
            "messages one after another. Nothing was written. Read it again, then retry.",
        )

    def _find_held(self, message_id: str) -> _Held | None:
        """Unlike `find`, it also knows what a compaction wrote and the live view has since lost."""
        for segment, seq in self._stored_as(message_id):
            is_live = self.live.index_of(segment, seq) is not None
            if (
                is_live
                or segment == self.record.segment
                or self.log.index_of(segment, seq) is not None
            ):
                message = self._txn.follow(segments.MESSAGES, segments.MESSAGES.key(segment, seq))
                return _Held(message, segment, is_live)
        return None

    def _read_held(self, given: Sequence[Message]) -> None:
        if len(given) > 1:
            ids = (message_id for each in given if (message_id := trim(each.id)))
            read_together(self._txn, ids, self._find_held)

    def _number_anew(self, given: Sequence[Message]) -> list[Message]:
        """As they will be stored. Unlike in an append, an id that is in use is an error."""
        txn, first_seq = self._txn, self.record.next_seq
        new = [normalise(each, n, first_seq + n, txn.now_ns) for n, each in enumerate(given)]
        _require_distinct_ids(new)
        self._read_held(given)
        for position, (original, message) in enumerate(zip(given, new, strict=True)):
            if trim(original.id) and self._find_held(message.id):
                raise _id_in_use(position, message.id, "it is to be stored anew")
        self.record.next_seq += len(new)
        return new

    def _write(self, messages: list[Message]) -> None:
        if messages:
            txn, segment = self._txn, self.record.segment
            segments.add_messages(txn, segment, messages)
            self.log.extend(txn, segment, messages[0].seq, messages[-1].seq + 1)
            for is_log_only, group in groupby(messages, _IS_LOG_ONLY):
                if not is_log_only:
                    run = list(group)
                    self.live.extend(txn, segment, run[0].seq, run[-1].seq + 1)

    def _put_back(self, held: _Held, follows_another: bool) -> bool:
        """Returns a popped or cleared message to the live view, if that keeps it in order.

        A summary is newer than the messages after it, so one that follows another which this
        append has put back is in order whatever its number.
        """
        message = held.message
        is_in_order = follows_another or message.seq > self.live.last_seq
        returns = is_in_order and not held.is_live and not message.log_only
        if returns:
            self.live.extend(self._txn, held.segment, message.seq, message.seq + 1)
        return returns

    def _live_messages_for_hooks(self, kind: int) -> list[Message] | None:
        return list(self.live.messages(0, len(self.live))) if self._txn.is_hooked(kind) else None

    def _publish(
        self, kind: feed_pb2.EventKind, first_seq: int, last_seq: int, old: Any, new: Any
    ) -> None:
        txn, session = self._txn, self.record.session
        event = feed_pb2.Event(
            kind=kind, session_id=session.id, first_seq=first_seq, last_seq=last_seq
        )
        session.transcript_revision = txn.publish(event, old, new)
        session.message_count = len(self.live)
        set_time(session.updated_at, txn.now_ns)
        store_session(txn, self.record)


def require_few_enough(messages: Sized) -> None:
    limit = limits.MAX_MESSAGES_PER_CALL
    limits.require_within(len(messages), limit, "The request", "messages", "Send it in parts.")


def _require_same(stored: Message, repeat: Message, position: int) -> None:
    if field := first_difference(stored, repeat):
        raise _id_in_use(position, repeat.id, f"its {field} differs")


def _id_in_use(position: int, message_id: str, problem: str) -> AlreadyExists:
    return AlreadyExists(
        "MESSAGE_EXISTS",
        f"messages[{position}] has the id {quote(message_id)} of an earlier message, but "
        f"{problem}. Nothing was written. Give it a new id, or none.",
        message_id=message_id,
    )


def _require_distinct_ids(messages: list[Message]) -> None:
    seen = set()
    for position, message in enumerate(messages):
        if message.id in seen:
            raise invalid(
                f"messages[{position}].id", f"repeats {quote(message.id)}. Give each its own id."
            )
        seen.add(message.id)
