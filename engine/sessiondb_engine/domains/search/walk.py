"""Goes through logs in an order that writes between two pages cannot disturb."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Counter, Space, number_in
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord, Span

from ..sessions.order import Facet, facet_key, scan_in_order
from ..sessions.records import SESSIONS
from ..transcripts.holders import OldestUsers, holds_on
from ..transcripts.view import View, ViewName, length_of


class Place(NamedTuple):
    """How far a search has come: a session's number, and how much of its log is done."""

    number: int
    done: int = 0
    # Of the last message that is done. It tells whether the log has been rewritten since.
    seq: int = 0


# A stored message and its session's id, or None for a step that read no message.
Step = tuple[Place, tuple[str, bytes] | None]


def through_session(
    txn: ReadTxn,
    record: SessionRecord,
    after: Place | None,
    oldest: OldestUsers | None = None,
) -> Iterator[Step]:
    """Leaves out the messages that it shares with an older session that `oldest` counts."""
    log = View(txn, record, ViewName.LOG)
    number, session_id = record.number, record.session.id
    done = _resume_index(log, after) if after and after.number == number else 0
    if oldest:
        done = max(
            done, log.last_chunk_before(lambda link: oldest.of(link.number) >= number).length
        )
    for span in reading_ahead(txn, log.spans(done, len(log)), log.first_row):
        is_inherited = span.segment != record.segment
        shared = []
        if oldest and is_inherited:
            shared = _held_by_older(txn, span, number, oldest)
        seq = span.first_seq
        for first_seq, end_seq in [*shared, (span.end_seq, span.end_seq)]:
            own = Span(segment=span.segment, first_seq=seq, end_seq=max(seq, first_seq))
            for stored in log.rows_of([own]):
                done, seq = done + 1, seq + 1
                yield Place(number, done, seq - 1), (session_id, stored)
            if seq < end_seq:
                done, seq = done + end_seq - seq, end_seq
                yield Place(number, done, seq - 1), None


def through_all(txn: ReadTxn, after: Place | None, owner: str | None) -> Iterator[Step]:
    """By falling number, as the order by last update would shift under a search."""

    def load(number: int) -> SessionRecord | None:
        record = txn.load(SESSIONS, SESSIONS.key(number))  # A segment has a number too.
        return record if record and owner in (None, record.session.owner) else None

    @cache
    def is_searched(number: int) -> bool:
        return owner is None or load(number) is not None

    def read_start(number: int) -> None:
        if record := load(number):
            next(through_session(txn, record, after, oldest), None)

    oldest = OldestUsers(txn, is_searched)
    highest = after.number if after else txn.counter(Counter.NUMBER)
    numbers = _owned_numbers(txn, owner, highest) if owner else _numbers(txn, highest)
    for number in reading_ahead(txn, numbers, read_start):
        if not after or number != after.number:
            yield Place(number), None
        if record := load(number):
            yield from through_session(txn, record, after, oldest)


def _numbers(txn: ReadTxn, highest: int) -> Iterator[int]:
    return map(int, txn.distinct(pack(Space.NUMBERED), end=pack(highest + 1), reverse=True))


def _owned_numbers(txn: ReadTxn, owner: str, highest: int) -> list[int]:
    numbers = (number_in(key) for _, key in scan_in_order(txn, [facet_key(Facet.OWNER, owner)]))
    return sorted((number for number in numbers if number <= highest), reverse=True)


def _resume_index(log: View, after: Place) -> int:
    """After a rewrite every message is new, so the log is searched again."""
    is_intact = 0 < after.done <= len(log) and log.seq_at(after.done - 1) == after.seq
    return after.done if is_intact else 0


def _held_by_older(
    txn: ReadTxn, span: Span, number: int, oldest: OldestUsers
) -> list[tuple[int, int]]:
    """The ranges of a span's sequence numbers that older sessions have. They may overlap."""
    ranges = []
    for part, holder, is_chunk in holds_on(txn, span):
        if oldest.of(holder) < number if is_chunk else holder < number and oldest.counts(holder):
            ranges.append((part.start, part.stop))
            if len(part) == length_of(span):
                break
    return sorted(ranges)
