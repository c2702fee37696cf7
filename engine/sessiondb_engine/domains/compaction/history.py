"""A session's compactions, and which messages of a log each one replaced.

The store's own compactions are known by their undo records. One that was made elsewhere is a
message in the log, and stands for what came since the one before, but for what it kept in context.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, dropwhile, islice, pairwise, takewhile

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import pack, read_number
from sessiondb_engine.core.layout import Part, numbered
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import CompactionRecord, SessionRecord, Span
from sessiondb_proto.v1 import compaction_pb2 as pb
from sessiondb_proto.v1.imports_pb2 import SeqRange
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_SUMMARY, Message

from ..sessions.records import find_session, load_session
from ..snapshots.records import SNAPSHOTS, latest_number
from ..transcripts.segments import MESSAGES, key_range
from ..transcripts.view import View, ViewName, length_of
from .undo import UNDO_RECORDS

_SNAPSHOTS_READ = 200
_MESSAGES_OF_ONE_MOMENT = 50


@dataclass(frozen=True)
class _Compaction:
    session_id: str
    written: Span
    # Worked out only for those on the page.
    replaced: Callable[[], Iterable[range]]


class _Log:
    """A session's log, whose spans are read once, and only if they are needed."""

    def __init__(self, txn: ReadTxn, record: SessionRecord) -> None:
        self.record = record
        self.view = View(txn, record, ViewName.LOG)
        self._live = View(txn, record, ViewName.LIVE)

    @cached_property
    def live_spans(self) -> list[Span]:
        return list(self._live.spans(0, len(self._live)))

    @cached_property
    def _placed(self) -> list[tuple[Span, int]]:
        """Each span with its position, in the order of their numbers."""
        spans = list(self.view.spans(0, len(self.view)))
        positions = accumulate(map(length_of, spans), initial=0)
        return sorted(zip(spans, positions, strict=False), key=lambda each: each[0].first_seq)

    @cached_property
    def _seqs(self) -> list[range]:
        return [_seqs_of(span) for span, _ in self._placed]

    @cached_property
    def segments(self) -> set[int]:
        return {span.segment for span, _ in self._placed}

    def holding(self, seqs: range) -> Iterator[range]:
        """The parts of `seqs` that are in the log."""
        return _overlaps(seqs, self._seqs)

    def find(self, segment: int, seq: int) -> int | None:
        """A message's position."""
        if not (after := bisect_right(self._seqs, seq, key=lambda seqs: seqs.start)):
            return None
        span, position = self._placed[after - 1]
        is_there = span.segment == segment and seq < span.end_seq
        return position + seq - span.first_seq if is_there else None

    def message_at(self, position: int) -> Message:
        return next(self.view.messages(position, position + 1))


@operation
def list_compactions(
    txn: ReadTxn, request: pb.ListCompactionsRequest
) -> pb.ListCompactionsResponse:
    log = _Log(txn, load_session(txn, request.session_id))
    made_here = [*_recorded(txn, log), *_inherited(txn, log)]
    everything = [*made_here, *_in_log(txn, log, made_here)]
    after = paging.read_token(txn, request) or b""
    seq = request.summary_seq if request.HasField("summary_seq") else None
    listed = (
        (place, each)
        for each in sorted(everything, key=lambda each: -each.written.first_seq)
        if (place := pack(-each.written.first_seq)) > after
        and (seq is None or seq in _seqs_of(each.written))
    )
    rows = (
        (place, _describe(txn, log, each, seq))
        for place, each in reading_ahead(txn, listed, lambda row: _opening(txn, row[1].written))
    )
    return paging.answer(txn, request, pb.ListCompactionsResponse(), rows)


def _opening(txn: ReadTxn, written: Span) -> list[Message]:
    """The first two messages, with the summary first. As they are stored, the anchors are."""
    messages = (MESSAGES.decode(row) for _, row in txn.scan_raw(*key_range(written)))
    return sorted(islice(messages, 2), key=lambda each: each.kind != MESSAGE_KIND_SUMMARY)


def _describe(
    txn: ReadTxn, log: _Log, compaction: _Compaction, seq: int | None
) -> pb.Compaction | None:
    written = compaction.written
    if not (opening := _opening(txn, written)):
        return None
    runs = sorted(compaction.replaced(), key=lambda seqs: seqs.start)
    return pb.Compaction(
        summary_seq=opening[0].seq,
        last_written_seq=written.end_seq - 1,
        timestamp=opening[0].timestamp,
        session_id=compaction.session_id,
        replaced=(SeqRange(first_seq=run.start, last_seq=run[-1]) for run in runs),
        replaced_count=sum(map(len, runs)),
        summary=txn.follow(MESSAGES, MESSAGES.key(written.segment, seq)).content if seq else "",
        is_in_log=log.find(written.segment, opening[0].seq) is not None,
    )


def _recorded(txn: ReadTxn, log: _Log) -> Iterator[_Compaction]:
    for _, undo in txn.records(UNDO_RECORDS, UNDO_RECORDS.key(log.record.number)):
        # What a compaction writes has higher numbers than all that it was given.
        oldest_new = max((span.end_seq for span in undo.before), default=0)
        new = [span for span in undo.after if span.end_seq > oldest_new]
        # A rewrite leaves the records of the old segment behind.
        if new and new[0].segment == log.record.segment:
            first = max(oldest_new, new[0].first_seq)
            written = Span(segment=new[0].segment, first_seq=first, end_seq=new[-1].end_seq)
            yield _Compaction(log.record.session.id, written, partial(_taken_out, log, undo))


def _taken_out(log: _Log, undo: CompactionRecord) -> Iterator[range]:
    for seqs in _without(undo.before, undo.after):
        yield from log.holding(seqs)


def _without(spans: Iterable[Span], kept: Iterable[Span]) -> Iterator[range]:
    in_order = _sorted_seqs(kept)
    for seqs in _sorted_seqs(spans):
        edges = [range(seqs.start), *_overlaps(seqs, in_order), range(seqs.stop, seqs.stop)]
        yield from filter(None, (range(one.stop, other.start) for one, other in pairwise(edges)))


def _inherited(txn: ReadTxn, log: _Log) -> Iterator[_Compaction]:
    """A fork has its parent's summaries in its log, but not what they replaced."""
    child = log.record
    while (
        child.session.parent_session_id
        and (parent := find_session(txn, child.session.parent_session_id))
        and parent.number < child.number  # Or the parent's id has been used again.
    ):
        if parent.segment in log.segments:
            for each in _recorded(txn, _Log(txn, parent)):
                if any(log.find(parent.segment, seq) is not None for seq in _seqs_of(each.written)):
                    yield each
        child = parent


def _in_log(txn: ReadTxn, log: _Log, known: list[_Compaction]) -> Iterator[_Compaction]:
    written = _sorted_seqs(each.written for each in known)
    positions = set()
    for segment in log.segments:
        prefix = numbered(segment, Part.SUMMARY)
        for key, _ in txn.scan(prefix):
            seq = read_number(key, len(prefix))
            position = log.find(segment, seq)
            if position is not None and not any(_overlaps(range(seq, seq + 1), written)):
                positions.add(position)
    if latest_number(txn, log.record) > len(known) + len(positions):
        positions.update(_without_summaries(txn, log))
    for previous, position in pairwise([-1, *sorted(positions)]):
        marker = next(log.view.spans(position, position + 1))
        replaced = partial(_between, log, previous + 1, position)
        yield _Compaction(log.record.session.id, marker, replaced)


def _without_summaries(txn: ReadTxn, log: _Log) -> Iterator[int]:
    """The positions of the markers that an importer leaves for an encrypted or partial summary.

    No index has them, but each has an empty snapshot of the same time.
    """
    snapshots = txn.records(SNAPSHOTS, SNAPSHOTS.key(log.record.number), reverse=True)
    for _, stored in islice(snapshots, _SNAPSHOTS_READ):
        if stored.snapshot.summary or stored.anchor_count:
            continue
        start = bisect_left(
            range(len(log.view)),
            to_ns(stored.snapshot.created_at),
            key=lambda position: to_ns(log.message_at(position).timestamp),
        )
        nearby = log.view.messages(start, min(len(log.view), start + _MESSAGES_OF_ONE_MOMENT))
        yield from (n for n, each in enumerate(nearby, start) if "compacted" in each.metadata)


def _between(log: _Log, start: int, stop: int) -> Iterator[range]:
    if not start:  # No compaction replaces the opening system messages.
        opening = takewhile(lambda each: each.role == "system", log.view.messages(0, stop))
        start = sum(1 for _ in opening)
    summary, kept = log.message_at(stop), log.live_spans
    if not summary.in_place:  # What it kept has been moved to after it.
        kept = list(dropwhile(lambda span: summary.seq not in _seqs_of(span), kept))[1:]
    return _without(log.view.spans(start, stop), kept)


def _seqs_of(span: Span) -> range:
    return range(span.first_seq, span.end_seq)


def _sorted_seqs(spans: Iterable[Span]) -> list[range]:
    return sorted(map(_seqs_of, spans), key=lambda seqs: seqs.start)


def _overlaps(seqs: range, in_order: list[range]) -> Iterator[range]:
    for index in range(bisect_right(in_order, seqs.start, key=lambda r: r.stop), len(in_order)):
        other = in_order[index]
        if not (both := range(max(seqs.start, other.start), min(seqs.stop, other.stop))):
            return
        yield both
