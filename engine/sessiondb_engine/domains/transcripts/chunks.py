"""Chunks: runs of spans that are sealed, so that a fork can share them instead of copying them.

A view's older spans are a chain of chunks, each linked to the one before. A chunk holds the
messages of its spans, and lasts for as long as a view or a later chunk uses it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from sessiondb_engine.core.keys import pack, unpack_numbers
from sessiondb_engine.core.layout import Counter, Part, number_in, numbered
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.chunk_records_pb2 import ChunkLink, SpanChunk
from sessiondb_proto.stored.v1.records_pb2 import Span

# The last part of a user's entry. For a session it is the name of the view.
_BY_A_CHUNK = 0


def holder_entry(span: Span, holder: int) -> bytes:
    """The index entry that says that a session or a chunk needs these messages."""
    # Furthest end first, so that a search for what nobody holds can stop early.
    return numbered(span.segment, Part.HOLDER) + pack(-span.end_seq, span.first_seq, holder)


def spans_of(chunk: SpanChunk) -> list[Span]:
    parts = zip(chunk.segments, chunk.first_seqs, chunk.end_seqs, strict=True)
    return [Span(segment=segment, first_seq=first, end_seq=end) for segment, first, end in parts]


def _index_chunk(key: bytes, chunk: SpanChunk) -> list[bytes]:
    number = number_in(key)
    entries = [holder_entry(span, number) for span in spans_of(chunk)]
    if chunk.previous.number:
        entries.append(numbered(chunk.previous.number, Part.CHUNK_USER) + pack(number, _BY_A_CHUNK))
    return entries


def _index_use(key: bytes, link: ChunkLink) -> list[bytes]:
    return [numbered(link.number, Part.CHUNK_USER) + pack(number_in(key), unpack_numbers(key)[-1])]


CHUNKS = Table(Part.CHUNK, SpanChunk, _index_chunk)
# The last chunk of each view that has any, keyed by session and view.
USES = Table(Part.CHUNK_USE, ChunkLink, _index_use)


class Chain:
    """Reads chunks, each only once."""

    def __init__(self, txn: ReadTxn) -> None:
        self.load: Callable[[int], SpanChunk] = cache(lambda n: txn.follow(CHUNKS, CHUNKS.key(n)))

    def earliest(self, link: ChunkLink, holds: Callable[[ChunkLink], bool]) -> ChunkLink:
        """The first link of which something holds that holds from there on, up to this one."""
        while True:
            chunk = self.load(link.number)
            further = (each for each in (chunk.skip, chunk.previous) if each.number and holds(each))
            if (found := next(further, None)) is None:
                return link
            link = found

    def segments(self, link: ChunkLink) -> Iterator[int]:
        """Those that the chain has messages in. Some come more than once."""
        number = link.number
        while number:
            chunk = self.load(number)
            yield from chunk.segments
            number = chunk.other_segments

    def seal(
        self, txn: WriteTxn, previous: ChunkLink, spans: Sequence[Span], has_log_only: bool
    ) -> ChunkLink:
        """Stores a chunk. The caller must go on to use it."""
        chunk = SpanChunk(
            segments=[span.segment for span in spans],
            first_seqs=[span.first_seq for span in spans],
            end_seqs=[span.end_seq for span in spans],
            previous=previous,
            skip=self._skip_after(previous),
            other_segments=previous.number,
        )
        while chunk.other_segments:
            earlier = self.load(chunk.other_segments)
            if not set(earlier.segments) <= set(chunk.segments):
                break
            chunk.other_segments = earlier.other_segments
        number = txn.increment(Counter.NUMBER)
        txn.insert(CHUNKS, CHUNKS.key(number), chunk)
        return ChunkLink(
            number=number,
            length=previous.length + sum(chunk.end_seqs) - sum(chunk.first_seqs),
            depth=previous.depth + 1,
            last_seq=spans[-1].end_seq - 1,
            has_log_only=previous.has_log_only or has_log_only,
        )

    def _skip_after(self, previous: ChunkLink) -> ChunkLink:
        """Two skips of equal length join into one, as in Myers' random-access stack."""
        if previous.number and (first := self.load(previous.number).skip).number:
            second = self.load(first.number).skip
            if previous.depth - first.depth == first.depth - second.depth:
                return second
        return previous


def use(txn: WriteTxn, session: int, view: int, link: ChunkLink) -> list[Span]:
    """Makes this the last chunk of a view. Returns the spans of chunks that nobody uses now."""
    key = USES.key(session, view)
    old = txn.load(USES, key)
    if link.number:
        txn.save(USES, key, link)
    elif old is not None:
        txn.remove(USES, key, old)
    freed: list[Span] = []
    number = old.number if old else 0
    while number and next(users_of(txn, number), None) is None:
        chunk = txn.follow(CHUNKS, CHUNKS.key(number))
        txn.remove(CHUNKS, CHUNKS.key(number), chunk)
        freed += spans_of(chunk)
        number = chunk.previous.number
    return freed


def stop_using(txn: WriteTxn, session: int) -> list[Span]:
    """Likewise, for a session that needs no chunk any more."""
    views = [unpack_numbers(key)[-1] for key, _ in txn.scan(USES.key(session))]
    return [span for view in views for span in use(txn, session, view, ChunkLink())]


def users_of(txn: ReadTxn, chunk: int) -> Iterator[tuple[int, bool]]:
    """The number of each, and whether it is a chunk rather than a session."""
    for key, _ in txn.scan(numbered(chunk, Part.CHUNK_USER)):
        number, view = unpack_numbers(key)[-2:]
        yield number, view == _BY_A_CHUNK
