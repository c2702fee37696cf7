"""A view orders messages without holding them: it is a list of spans over segments."""

from collections.abc import Iterator
from enum import IntEnum

from sessiondb_engine.core.keys import just_after, pack, read_number
from sessiondb_engine.core.layout import Part
from sessiondb_engine.core.tables import Table, unreadable
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord, Span
from sessiondb_proto.v1.transcripts_pb2 import Message

from . import segments

# Every span but the last, keyed by session, view and the index of its first message.
SPANS = Table(Part.SPAN, Span)


class ViewName(IntEnum):
    """Part of the stored format."""

    LOG = 1
    LIVE = 2


def length_of(span: Span) -> int:
    return span.end_seq - span.first_seq


class View:
    """Writes change the session's record in memory; the caller stores it."""

    def __init__(self, txn: ReadTxn, record: SessionRecord, name: ViewName) -> None:
        self._txn = txn
        self._number = record.number
        self._name = name
        self._head = record.live if name is ViewName.LIVE else record.log

    def __len__(self) -> int:
        return self._head.length

    @property
    def last_seq(self) -> int:
        """0 for an empty view."""
        return self._head.tail.end_seq - 1 if self._head.length else 0

    def spans(self, start: int, stop: int) -> Iterator[Span]:
        """The spans that make up the messages at indexes from `start` up to `stop`."""
        if start >= stop:
            return
        for index, span in self._spans_from(start):
            if index >= stop:
                return
            yield Span(
                segment=span.segment,
                first_seq=span.first_seq + max(0, start - index),
                end_seq=min(span.end_seq, span.first_seq + stop - index),
            )

    def rows(self, start: int, stop: int) -> Iterator[bytes]:
        """Those messages as they are stored."""
        for span in self.spans(start, stop):
            missing = length_of(span)
            for _, stored in self._txn.scan_raw(*segments.key_range(span)):
                missing -= 1
                yield stored
            if missing:
                raise unreadable()

    def messages(self, start: int, stop: int) -> Iterator[Message]:
        return map(segments.MESSAGES.decode, self.rows(start, stop))

    def newest_first(self) -> Iterator[tuple[int, Message]]:
        """Each message with its index, read only when it is asked for."""
        for index, span in self._spans_backwards():
            position = index + length_of(span)
            for _, stored in self._txn.scan_raw(*segments.key_range(span), reverse=True):
                position -= 1
                yield position, segments.MESSAGES.decode(stored)
            if position != index:
                raise unreadable()

    def last_summary_index(self) -> int | None:
        for index, span in self._spans_backwards():
            seq = segments.last_summary_seq(self._txn, span)
            if seq is not None:
                return index + seq - span.first_seq
        return None

    def seq_at(self, index: int) -> int:
        return next(self.spans(index, index + 1)).first_seq

    def index_of(self, segment: int, seq: int) -> int | None:
        for index, span in self._spans_backwards():
            if span.segment == segment and span.first_seq <= seq < span.end_seq:
                return index + seq - span.first_seq
        return None

    def count_up_to(self, seq: int) -> int:
        """The index just past the last message whose sequence number is at most this."""
        for index, span in self._spans_backwards():
            if span.first_seq <= seq:
                return index + min(length_of(span), seq + 1 - span.first_seq)
        return 0

    def extend(self, txn: WriteTxn, segment: int, first_seq: int, end_seq: int) -> None:
        head, tail = self._head, self._head.tail
        if not head.length or (tail.segment, tail.end_seq) != (segment, first_seq):
            if head.length:
                txn.insert(SPANS, self._prefix() + pack(self._tail_index()), tail)
            tail.segment, tail.first_seq = segment, first_seq
        tail.end_seq = end_seq
        head.length += end_seq - first_seq

    def truncate(self, txn: WriteTxn, length: int) -> None:
        """Keeps the first messages."""
        head = self._head
        spans = self._spans_backwards()
        for position, (index, span) in enumerate(spans):
            if position:
                txn.remove(SPANS, self._prefix() + pack(index), span)
            if index < length:
                head.tail.segment, head.tail.first_seq = span.segment, span.first_seq
                head.tail.end_seq = span.first_seq + length - index
                head.length = length
                return
        head.Clear()

    def _prefix(self) -> bytes:
        return SPANS.key(self._number, self._name)

    def _tail_index(self) -> int:
        return self._head.length - length_of(self._head.tail)

    def _spans_from(self, start: int) -> Iterator[tuple[int, Span]]:
        tail_index = self._tail_index()
        if start < tail_index:
            prefix = self._prefix()
            first = next(self._txn.scan(prefix, just_after(prefix + pack(start)), True), None)
            if first is None:
                raise unreadable()
            for key, span in self._txn.records(SPANS, first[0], prefix + pack(tail_index)):
                yield read_number(key, len(prefix)), span
        yield tail_index, self._head.tail

    def _spans_backwards(self) -> Iterator[tuple[int, Span]]:
        if not self._head.length:
            return
        tail_index = self._tail_index()
        yield tail_index, self._head.tail
        if tail_index:
            prefix = self._prefix()
            for key, span in self._txn.records(SPANS, prefix, reverse=True):
                yield read_number(key, len(prefix)), span
