"""Which sessions hold which messages, whether by themselves or through chunks."""

import math
from collections.abc import Callable, Iterator

from sessiondb_engine.core.keys import unpack_numbers
from sessiondb_engine.core.layout import Part, numbered
from sessiondb_engine.core.tables import table_of
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import Span

from . import chunks


def holds_on(txn: ReadTxn, span: Span) -> Iterator[tuple[range, int, bool]]:
    """The part of a span that each holder has, its number, and whether it is a chunk."""
    for key, record_key in txn.scan(numbered(span.segment, Part.HOLDER)):
        negative_end, first_seq, holder = unpack_numbers(key)[-3:]
        if -negative_end <= span.first_seq:  # They come furthest end first.
            return
        if part := range(max(first_seq, span.first_seq), min(-negative_end, span.end_seq)):
            yield part, holder, table_of(record_key) is chunks.CHUNKS


def sessions_holding(txn: ReadTxn, span: Span) -> set[int]:
    """The numbers of those that hold any of a span."""
    holders = {(holder, is_chunk) for _, holder, is_chunk in holds_on(txn, span)}
    for number, is_chunk in (pending := list(holders)):
        if is_chunk:
            users = set(chunks.users_of(txn, number)) - holders
            holders |= users
            pending += users
    return {number for number, is_chunk in holders if not is_chunk}


class OldestUsers:
    """Finds the oldest session that uses a chunk, of those that count. It remembers its finds."""

    def __init__(self, txn: ReadTxn, counts: Callable[[int], bool]) -> None:
        self._txn = txn
        self.counts = counts
        self._oldest: dict[int, float] = {}

    def of(self, chunk: int) -> float:
        """Its number, or infinity."""
        users: dict[int, list[tuple[int, bool]]] = {}
        for number in (pending := [chunk]):
            if number not in self._oldest:
                users[number] = list(chunks.users_of(self._txn, number))
                pending += (user for user, is_chunk in users[number] if is_chunk)
        for number in reversed(users):  # Each after the chunks that use it.
            candidates = (
                self._oldest[user] if is_chunk else user
                for user, is_chunk in users[number]
                if is_chunk or self.counts(user)
            )
            self._oldest[number] = min(candidates, default=math.inf)
        return self._oldest[chunk]
