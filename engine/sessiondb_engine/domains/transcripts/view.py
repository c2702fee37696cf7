"""A view orders messages without holding them: it is a list of spans over segments.

The last span is in the session's record, the few before it have a row each, and the older ones are
sealed into chunks. So an append writes no span, and a fork copies only a few.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import cached_property
from itertools import accumulate

from sessiondb_engine.core.keys import just_after, pack, read_number
from sessiondb_engine.core.layout import Part
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.tables import Table, unreadable
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.storage.interface import Row
from sessiondb_proto.stored.v1.chunk_records_pb2 import ChunkLink
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord, Span
from sessiondb_proto.v1.transcripts_pb2 import Message

from . import chunks, segments

# Keyed by session, view and the index of the span's first message.
SPANS = Table(Part.SPAN, Span)

_SPANS_PER_CHUNK = 16
# Some stay, or popping and appending by turns would seal and open a chunk each time.
_SPANS_LEFT_UNSEALED = 8

# A span, after the index of its first message.
Placed = tuple[int, Span]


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
        tail = self._head.tail
        return tail.end_seq - 1 if length_of(tail) else self.sealed.last_seq

    @property
    def sealed(self) -> ChunkLink:
        return self._head.sealed

    def spans(self, start: int, stop: int) -> Iterator[Span]:
        """The spans that make up the messages at indexes from `start` up to `stop`."""
        if start >= stop:
            return
        for index, span in self._spans_from(start):
            yield Span(
                segment=span.segment,
                first_seq=span.first_seq + max(0, start - index),
                end_seq=min(span.end_seq, span.first_seq + stop - index),
            )
            if index + length_of(span) >= stop:
                return

    def rows(self, start: int, stop: int) -> Iterator[bytes]:
        """Those messages as they are stored."""
        return self.rows_of(self.spans(start, stop))

    def rows_of(self, spans: Iterable[Span]) -> Iterator[bytes]:
        for span in reading_ahead(self._txn, spans, self.first_row):
            missing = length_of(span)
            for _, stored in self._txn.scan_raw(*segments.key_range(span)):
                missing -= 1
                yield stored
            if missing:
                raise unreadable()

    def first_row(self, span: Span) -> Row | None:
        return next(self._txn.scan_raw(*segments.key_range(span)), None)

    def messages(self, start: int, stop: int) -> Iterator[Message]:
        return map(segments.MESSAGES.decode, self.rows(start, stop))

    def newest_first(self) -> Iterator[tuple[int, Message]]:
        """Each message with its index, read only when it is asked for."""
        decode = segments.MESSAGES.decode
        return ((index, decode(stored)) for index, stored in self.rows_newest_first())

    def rows_newest_first(self) -> Iterator[tuple[int, bytes]]:
        for index, span in reading_ahead(self._txn, self._spans_backwards(), self._last_row):
            position = index + length_of(span)
            for _, stored in self._txn.scan_raw(*segments.key_range(span), reverse=True):
                position -= 1
                yield position, stored
            if position != index:
                raise unreadable()

    def last_summary_index(self) -> int | None:

        def seq_in(placed: Placed) -> int | None:
            return segments.last_summary_seq(self._txn, placed[1])

        for index, span in reading_ahead(self._txn, self._spans_backwards(), seq_in):
            if (seq := seq_in((index, span))) is not None:
                return index + seq - span.first_seq
        return None

    def seq_at(self, index: int) -> int:
        return next(self.spans(index, index + 1)).first_seq

    def index_of(self, segment: int | None, seq: int) -> int | None:
        """With no segment, in any: a view never has one sequence number twice."""
        for index, span in self._spans_that_may_have(seq):
            if segment in (None, span.segment) and span.first_seq <= seq < span.end_seq:
                return index + seq - span.first_seq
        return None

    def count_up_to(self, seq: int) -> int:
        """The index just past the last message whose sequence number is at most this."""
        for index, span in self._spans_that_may_have(seq):
            if span.first_seq <= seq:
                return index + min(length_of(span), seq + 1 - span.first_seq)
        return 0

    def segments(self) -> set[int]:
        """Those that it has messages in."""
        unsealed = (span.segment for _, span in self._unsealed_backwards())
        return {*unsealed, *self._chain.segments(self.sealed)}

    def last_chunk_before(self, is_too_far: Callable[[ChunkLink], bool]) -> ChunkLink:
        """`is_too_far` must hold of every chunk after one of which it holds."""
        if not (self.sealed.number and is_too_far(self.sealed)):
            return self.sealed
        return self._chain.load(self._chain.earliest(self.sealed, is_too_far).number).previous

    def extend(self, txn: WriteTxn, segment: int, first_seq: int, end_seq: int) -> None:
        head, tail = self._head, self._head.tail
        if not head.length or (tail.segment, tail.end_seq) != (segment, first_seq):
            if head.length:
                head.ordered_from = self._ordered_from() if first_seq > self.last_seq else len(self)
            if length_of(tail):
                txn.insert(SPANS, self._prefix() + pack(self._tail_index()), tail)
                head.row_count += 1
            tail.segment, tail.first_seq = segment, first_seq
        tail.end_seq = end_seq
        head.length += end_seq - first_seq
        if head.row_count >= _SPANS_PER_CHUNK + _SPANS_LEFT_UNSEALED:
            self.seal(txn)

    def begin_with(self, txn: WriteTxn, other: "View", link: ChunkLink) -> None:
        """Shares another view's chunks up to this one. The caller must extend or truncate it."""
        if link.number:
            self._use(txn, link)
            self._head.length = link.length
            self._head.ordered_from = other._ordered_from()

    def seal(self, txn: WriteTxn) -> bool:
        """Moves all but a few rows into chunks. Returns whether there were enough for one."""
        rows = list(txn.records(SPANS, self._prefix()))
        link, done = self.sealed, 0
        while len(rows) - done >= _SPANS_PER_CHUNK + _SPANS_LEFT_UNSEALED:
            spans = [span for _, span in rows[done : done + _SPANS_PER_CHUNK]]
            done += _SPANS_PER_CHUNK
            link = self._chain.seal(txn, link, spans, segments.has_log_only(txn, spans))
        for key, span in rows[:done]:
            txn.remove(SPANS, key, span)
        if done:
            self._use(txn, link)
        self._head.row_count = len(rows) - done
        return bool(done)

    def truncate(self, txn: WriteTxn, length: int) -> None:
        """Keeps the first messages. The session must hold the others in some other way."""
        head = self._head
        ordered_from = self._ordered_from()
        for position, (index, span) in enumerate(self._unsealed_backwards()):
            if position:
                txn.remove(SPANS, self._prefix() + pack(index), span)
                head.row_count = max(0, head.row_count - 1)
            if index < length:
                head.tail.segment, head.tail.first_seq = span.segment, span.first_seq
                head.tail.end_seq = span.first_seq + length - index
                head.length, head.ordered_from = length, min(ordered_from, index)
                return
        link = self.last_chunk_before(lambda link: link.length >= length) if length else ChunkLink()
        reopened = list(self.spans(link.length, length))
        if self.sealed.number:
            self._use(txn, link)
        head.length, head.row_count, head.ordered_from = link.length, 0, ordered_from
        head.ClearField("tail")
        for span in reopened:
            self.extend(txn, span.segment, span.first_seq, span.end_seq)
        if not length:
            head.Clear()

    @cached_property
    def _chain(self) -> chunks.Chain:
        return chunks.Chain(self._txn)

    def _last_row(self, placed: Placed) -> Row | None:
        return next(self._txn.scan_raw(*segments.key_range(placed[1]), reverse=True), None)

    def _use(self, txn: WriteTxn, link: ChunkLink) -> None:
        chunks.use(txn, self._number, self._name, link)
        self.sealed.CopyFrom(link)

    def _prefix(self) -> bytes:
        return SPANS.key(self._number, self._name)

    def _tail_index(self) -> int:
        return self._head.length - length_of(self._head.tail)

    def _ordered_from(self) -> int:
        head, tail_index = self._head, self._tail_index()
        return min(head.ordered_from, tail_index) if head.HasField("ordered_from") else tail_index

    def _spans_from(self, start: int) -> Iterator[Placed]:
        while start < self.sealed.length:
            link = self._chunk_at(start)
            placed = self._placed_in(link)
            yield from ((index, span) for index, span in placed if index + length_of(span) > start)
            start = link.length
        tail_index = self._tail_index()
        if start < tail_index:
            prefix = self._prefix()
            first = next(self._txn.scan(prefix, just_after(prefix + pack(start)), True), None)
            if first is None:
                raise unreadable()
            for key, span in self._txn.records(SPANS, first[0], prefix + pack(tail_index)):
                yield read_number(key, len(prefix)), span
        yield tail_index, self._head.tail

    def _spans_backwards(self) -> Iterator[Placed]:
        yield from self._unsealed_backwards()
        yield from self._sealed_backwards(self.sealed)

    def _spans_that_may_have(self, seq: int) -> Iterator[Placed]:
        """Backwards. Where numbers rise, only the last span that starts by `seq` can have it."""
        ordered_from = self._ordered_from()

        def reaches_seq(link: ChunkLink) -> bool:
            return link.length > ordered_from and link.last_seq >= seq

        yield from self._unsealed_backwards()
        link = self.sealed
        if link.length > ordered_from:
            if reaches_seq(link):
                link = self._chain.earliest(link, reaches_seq)
            yield from reversed(self._placed_in(link))
            link = self._chain.load(link.number).previous
            if link.length > ordered_from:
                yield self._placed_in(link)[-1]
                link = self._chunk_at(ordered_from - 1) if ordered_from else ChunkLink()
        yield from self._sealed_backwards(link)

    def _unsealed_backwards(self) -> Iterator[Placed]:
        if not length_of(self._head.tail):
            return
        tail_index = self._tail_index()
        yield tail_index, self._head.tail
        if tail_index:
            prefix = self._prefix()
            for key, span in self._txn.records(SPANS, prefix, reverse=True):
                yield read_number(key, len(prefix)), span

    def _sealed_backwards(self, link: ChunkLink) -> Iterator[Placed]:
        while link.number:
            yield from reversed(self._placed_in(link))
            link = self._chain.load(link.number).previous

    def _chunk_at(self, index: int) -> ChunkLink:
        return self._chain.earliest(self.sealed, lambda link: link.length > index)

    def _placed_in(self, link: ChunkLink) -> list[Placed]:
        chunk = self._chain.load(link.number)
        spans = chunks.spans_of(chunk)
        indexes = accumulate(map(length_of, spans), initial=chunk.previous.length)
        return list(zip(indexes, spans, strict=False))
