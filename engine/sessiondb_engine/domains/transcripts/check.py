"""Whether views, holds, messages and counts agree."""

from bisect import insort
from collections.abc import Iterator
from operator import attrgetter

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.chunk_records_pb2 import ChunkLink
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord, Span

from ..sessions.records import SESSIONS
from . import segments
from .chunks import USES
from .view import SPANS, View, ViewName, length_of


@checks(SESSIONS)
def _check_transcript(txn: ReadTxn, key: bytes, record: SessionRecord) -> Iterator[str]:
    holds: dict[int, list[Span]] = {}
    for _, hold in segments.holds_of(txn, record.number):
        holds.setdefault(hold.segment, []).append(hold)
    if record.segment not in holds:
        yield f"does not hold its own segment {record.segment}"
    if record.session.message_count != record.live.length:
        yield f"has message_count {record.session.message_count}, not {record.live.length}"

    for name in ViewName:
        view, label = View(txn, record, name), f"its {name.name.lower()} view"
        spans = list(view.spans(0, len(view)))
        stored_spans = sum(1 for _ in txn.scan(SPANS.key(record.number, name)))
        unsealed = list(view.spans(view.sealed.length, len(view)))
        if sum(map(length_of, spans)) != len(view) or stored_spans != max(0, len(unsealed) - 1):
            yield f"{label} has spans that do not add up to its length {len(view)}"
        if (txn.load(USES, USES.key(record.number, name)) or ChunkLink()) != view.sealed:
            yield f"{label} is not listed as a user of its last chunk"
        read_together(txn, spans, view.first_row)
        for position, span in enumerate(spans, len(unsealed) - len(spans)):
            where = f"{label} has messages {span.first_seq} to {span.end_seq - 1}"
            found = sum(1 for _ in txn.scan_raw(*segments.key_range(span)))
            if found != length_of(span):
                yield f"{where} of segment {span.segment}, but {found} of them are stored"
            if span.end_seq > record.next_seq:
                yield f"{where}, past its next sequence number {record.next_seq}"
            if position < 0:  # Its chunk holds it, and the log's do so for the live view too.
                if name is ViewName.LOG:
                    insort(holds.setdefault(span.segment, []), span, key=attrgetter("first_seq"))
            elif not _is_covered(span, holds.get(span.segment, [])):
                yield f"{where} of segment {span.segment} without holding them"


def _is_covered(span: Span, holds: list[Span]) -> bool:
    """The holds are in order of their first message."""
    reached = span.first_seq
    for hold in holds:
        if hold.first_seq <= reached:
            reached = max(reached, hold.end_seq)
    return reached >= span.end_seq
