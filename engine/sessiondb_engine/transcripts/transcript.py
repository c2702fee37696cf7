"""One session's log and live view, and the changes that keep the two consistent."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from sessiondb_proto.stored.v1.records_pb2 import SessionRecord, Span
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.transcripts_pb2 import Message, MessageReceipt

from .. import limits
from ..core.layout import Counter
from ..core.text import trim
from ..core.times import set_time
from ..core.txn import ReadTxn, WriteTxn
from ..core.validation import invalid, require_revision
from ..errors import AlreadyExists, quote
from ..sessions.records import load_session, store_session
from . import garbage, segments
from .messages import first_difference, normalise
from .view import View, ViewName


class Place(NamedTuple):
    """Where a message is: in the live view if it is there, and otherwise in the log."""

    view: View
    position: int
    segment: int

    def message(self) -> Message:
        return next(self.view.messages(self.position, self.position + 1))


class Transcript:
    def __init__(self, txn: ReadTxn, record: SessionRecord) -> None:
        self._txn = txn
        self.record = record
        self.log = View(txn, record, ViewName.LOG)
        self.live = View(txn, record, ViewName.LIVE)

    @property
    def revision(self) -> int:
        return self.record.session.transcript_revision

    def find(self, message_id: str, views: Sequence[View] = ()) -> Place | None:
        for segment in self._segments:
            seq = segments.find_seq(self._txn, segment, message_id)
            if seq is None:
                continue
            # A shared segment also has messages that only its other holders can see.
            for view in views or (self.live, self.log):
                position = view.index_of(segment, seq)
                if position is not None:
                    return Place(view, position, segment)
        return None

    @cached_property
    def _segments(self) -> list[int]:
        holds = segments.holds_of(self._txn, self.record.number)
        return sorted({span.segment for _, span in holds}, reverse=True)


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
        _require_few_enough(given)
        receipts = []
        appended: dict[str, Message] = {}
        unwritten: list[Message] = []
        for position, original in enumerate(given):
            message = normalise(original, position, self.record.next_seq, self._txn.now_ns)
            earlier = appended.get(message.id)
            place = self.find(message.id) if earlier is None and trim(original.id) else None
            if place is not None:
                earlier = place.message()
            if earlier is None:
                self.record.next_seq += 1
                unwritten.append(message)
                appended[message.id] = earlier = message
            else:
                _require_same(earlier, message, position)
            is_repeat = earlier is not message
            if (
                place
                and place.view is self.log
                and not unwritten
                and self._put_back(place, earlier)
            ):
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
            self._publish(kind, first_seq, last_seq, old, None)
        return length

    def rewrite(self, given: Sequence[Message]) -> list[MessageReceipt]:
        _require_few_enough(given)
        txn, kind = self._txn, feed_pb2.EVENT_KIND_MESSAGES_REWRITTEN
        first_seq = self.record.next_seq
        new = [normalise(each, n, first_seq + n, txn.now_ns) for n, each in enumerate(given)]
        _require_distinct_ids(new)
        old = self._live_messages_for_hooks(kind)

        self.log.truncate(txn, 0)
        self.live.truncate(txn, 0)
        garbage.discard_spans(txn, segments.release_all(txn, self.record))
        garbage.collect(txn)
        self.record.segment = txn.increment(Counter.NUMBER)
        segments.hold_own_segment(txn, self.record)

        self.record.next_seq += len(new)
        self._write(new)
        self._publish(kind, new[0].seq if new else 0, self.live.last_seq, old, new)
        return [MessageReceipt(id=message.id, seq=message.seq) for message in new]

    def inherit(self, spans: Iterable[Span], next_seq: int) -> None:
        """Begins a fork's transcript. The caller stores the record."""
        for span in spans:
            segments.hold(self._txn, self.record.number, span)
            for view in (self.log, self.live):
                view.extend(self._txn, span.segment, span.first_seq, span.end_seq)
        self.record.next_seq = next_seq
        self.record.session.message_count = len(self.live)

    def _write(self, messages: list[Message]) -> None:
        if messages:
            segment = self.record.segment
            segments.add_messages(self._txn, segment, messages)
            for view in (self.log, self.live):
                view.extend(self._txn, segment, messages[0].seq, messages[-1].seq + 1)

    def _put_back(self, place: Place, message: Message) -> bool:
        """Returns a popped or cleared message to the live view, if that keeps it in order."""
        is_past_the_end = message.seq > self.live.last_seq
        if is_past_the_end:
            self.live.extend(self._txn, place.segment, message.seq, message.seq + 1)
        return is_past_the_end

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


def _require_few_enough(messages: Sequence[Message]) -> None:
    limit = limits.MAX_MESSAGES_PER_CALL
    limits.require_within(len(messages), limit, "The request", "messages", "Send it in parts.")


def _require_same(stored: Message, repeat: Message, position: int) -> None:
    if field := first_difference(stored, repeat):
        raise AlreadyExists(
            "MESSAGE_EXISTS",
            f"messages[{position}] has the id {quote(repeat.id)} of an earlier message, but its "
            f"{field} differs. Nothing was written. Give it a new id, or none.",
            message_id=repeat.id,
        )


def _require_distinct_ids(messages: list[Message]) -> None:
    seen = set()
    for position, message in enumerate(messages):
        if message.id in seen:
            raise invalid(
                f"messages[{position}].id", f"repeats {quote(message.id)}. Give each its own id."
            )
        seen.add(message.id)
