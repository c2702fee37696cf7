"""Segments hold messages by sequence number, and know who still needs which.

A session appends to a segment of its own, and needs all of it for as long as it has it. A fork
needs only the spans that it inherited. Each such need is a hold, by the session or by a chunk that
it uses, and a message that nobody holds can be reclaimed.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from sessiondb_engine.core.keys import pack, read_number, unpack, unpack_numbers
from sessiondb_engine.core.layout import Counter, Part, number_in, numbered
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord, Span
from sessiondb_proto.v1.transcripts_pb2 import Message

from . import chunks
from .messages import holds_own_call, is_cut_summary, is_tool_result, seq_named_by

_ENDLESS = 2**63 - 1


def _index_message(key: bytes, message: Message) -> list[bytes]:
    keys = []
    if seq_named_by(message.id) != message.seq:
        keys.append(numbered(number_in(key), Part.MESSAGE_BY_ID) + pack(message.id))
    if is_cut_summary(message):
        keys.append(numbered(number_in(key), Part.SUMMARY) + pack(message.seq))
    if message.log_only:
        keys.append(numbered(number_in(key), Part.LOG_ONLY) + pack(message.seq))
    return keys


def _by_segment(key: bytes, span: Span) -> list[bytes]:
    return [chunks.holder_entry(span, number_in(key))]


MESSAGES = Table(Part.MESSAGE, Message, _index_message)
HOLDS = Table(Part.HOLD, Span, _by_segment)


def add_messages(txn: WriteTxn, segment: int, messages: list[Message]) -> None:
    prefix = MESSAGES.key(segment)
    for message in messages:
        txn.insert(MESSAGES, prefix + pack(message.seq), message)
    count_messages(txn, messages, +1)


def count_messages(txn: WriteTxn, messages: list[Message], sign: int) -> None:
    for counter, amount in tally(messages).items():
        if amount:
            txn.increment(counter, sign * amount)


def tally(messages: Iterable[Message]) -> dict[Counter, int]:
    count = calls = results = 0
    for message in messages:
        count += 1
        calls += len(message.tool_calls) + holds_own_call(message)
        results += is_tool_result(message)
    return {Counter.MESSAGES: count, Counter.TOOL_CALLS: calls, Counter.TOOL_RESULTS: results}


def key_range(span: Span) -> tuple[bytes, bytes]:
    prefix = MESSAGES.key(span.segment)
    return prefix + pack(span.first_seq), prefix + pack(span.end_seq)


def find_seq(txn: ReadTxn, segment: int, message_id: str) -> int | None:
    key = txn.get(numbered(segment, Part.MESSAGE_BY_ID) + pack(message_id))
    if key is not None:
        return int(unpack(key)[-1])
    seq = seq_named_by(message_id)
    message = txn.load(MESSAGES, MESSAGES.key(segment, seq)) if seq else None
    return seq if message and message.id == message_id else None


def last_summary_seq(txn: ReadTxn, span: Span) -> int | None:
    prefix = numbered(span.segment, Part.SUMMARY)
    for key, _ in txn.scan(prefix + pack(span.first_seq), prefix + pack(span.end_seq), True):
        return read_number(key, len(prefix))
    return None


def runs_without_log_only(txn: ReadTxn, span: Span) -> list[range]:
    """The sequence numbers of a span that may be in a live view."""
    prefix = numbered(span.segment, Part.LOG_ONLY)
    entries = txn.scan(prefix + pack(span.first_seq), prefix + pack(span.end_seq))
    gaps = [
        span.first_seq - 1,
        *(read_number(key, len(prefix)) for key, _ in entries),
        span.end_seq,
    ]
    return [run for before, after in pairwise(gaps) if (run := range(before + 1, after))]


def has_log_only(txn: ReadTxn, spans: Sequence[Span]) -> bool:
    for hull in hulls(spans):
        prefix = numbered(hull.segment, Part.LOG_ONLY)
        for key, _ in txn.scan(prefix + pack(hull.first_seq), prefix + pack(hull.end_seq)):
            seq = read_number(key, len(prefix))
            if any(s.segment == hull.segment and s.first_seq <= seq < s.end_seq for s in spans):
                return True
    return False


def hulls(spans: Iterable[Span]) -> list[Span]:
    """For each segment, one span that covers all of these."""
    ranges: dict[int, tuple[int, int]] = {}
    for span in spans:
        first, end = ranges.get(span.segment, (span.first_seq, span.end_seq))
        ranges[span.segment] = min(first, span.first_seq), max(end, span.end_seq)
    return [Span(segment=n, first_seq=first, end_seq=end) for n, (first, end) in ranges.items()]


def hold(txn: WriteTxn, holder: int, span: Span) -> None:
    txn.insert(HOLDS, HOLDS.key(holder, span.segment, span.first_seq), span)


def hold_own_segment(txn: WriteTxn, record: SessionRecord) -> None:
    hold(txn, record.number, whole(record.segment))


def whole(segment: int) -> Span:
    return Span(segment=segment, first_seq=0, end_seq=_ENDLESS)


def holds_of(txn: ReadTxn, holder: int) -> Iterator[tuple[bytes, Span]]:
    """A session's own. It also holds what the chunks of its log do."""
    return txn.records(HOLDS, HOLDS.key(holder))


def release_all(txn: WriteTxn, record: SessionRecord) -> list[Span]:
    """Gives up every hold of a session. Returns spans that cover what it held."""
    spans = chunks.stop_using(txn, record.number)
    for key, span in holds_of(txn, record.number):
        txn.remove(HOLDS, key, span)
        spans.append(span)
    return hulls(spans)


def unheld(txn: ReadTxn, span: Span) -> list[Span]:
    """The parts of a span that nobody holds, last first."""
    gaps = []
    frontier = span.end_seq  # From here on the span is accounted for.
    for key, _ in txn.scan(numbered(span.segment, Part.HOLDER)):
        negative_end, first, _ = unpack_numbers(key)[-3:]
        end = -negative_end
        if frontier <= span.first_seq or end <= span.first_seq:
            break
        if end < frontier:
            gaps.append(Span(segment=span.segment, first_seq=end, end_seq=frontier))
        frontier = min(frontier, first)
    if frontier > span.first_seq:
        gaps.append(Span(segment=span.segment, first_seq=span.first_seq, end_seq=frontier))
    return gaps
