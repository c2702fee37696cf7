"""What a delete or a rewrite has unlinked, reclaimed in bounded steps."""

from sessiondb_engine.core.layout import Counter, Space, session_rows
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.tables import Table, table_of
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.limits import MIB
from sessiondb_proto.stored.v1.records_pb2 import Garbage, Span

from . import segments

GARBAGE = Table(Space.GARBAGE, Garbage)

_ROWS_PER_STEP = 1_000
_BYTES_PER_STEP = 16 * MIB


class _Budget:
    def __init__(self) -> None:
        self._rows = _ROWS_PER_STEP
        self._bytes = _BYTES_PER_STEP

    def spend(self, size_bytes: int = 0) -> bool:
        """Takes one row's worth, if any is left."""
        is_left = self._rows > 0 and self._bytes > 0
        self._rows -= 1
        self._bytes -= size_bytes
        return is_left


def discard_session(txn: WriteTxn, number: int) -> None:
    txn.insert(GARBAGE, GARBAGE.key(txn.increment(Counter.NUMBER)), Garbage(session_number=number))


def discard_spans(txn: WriteTxn, spans: list[Span]) -> None:
    for span in spans:
        txn.insert(GARBAGE, GARBAGE.key(txn.increment(Counter.NUMBER)), Garbage(span=span))


def collect(txn: WriteTxn) -> bool:
    """Takes one step. Returns whether more remains, which the writer will then see to."""
    budget, waiting = _Budget(), txn.records(GARBAGE, GARBAGE.key())
    for key, garbage in reading_ahead(txn, waiting, lambda row: look_at(txn, row[1])):
        is_gone = budget.spend() and (
            _drop_messages(txn, garbage.span, budget)
            if garbage.HasField("span")
            else _drop_session_rows(txn, garbage.session_number, budget)
        )
        if not is_gone:
            txn.left_garbage = True
            return True
        txn.remove(GARBAGE, key, garbage)
    return False


def look_at(txn: WriteTxn, garbage: Garbage) -> None:
    """Reads the first of the rows that would be reclaimed."""
    if garbage.HasField("span"):
        ranges = list(map(segments.key_range, segments.unheld(txn, garbage.span)))
    else:
        ranges = [session_rows(garbage.session_number)]
    for start, end in ranges:
        next(txn.scan(start, end), None)


def _drop_messages(txn: WriteTxn, span: Span, budget: _Budget) -> bool:
    for gap in segments.unheld(txn, span):
        for key, message in txn.records(segments.MESSAGES, *segments.key_range(gap)):
            if not budget.spend(message.ByteSize()):
                return False
            txn.remove(segments.MESSAGES, key, message)
            segments.count_messages(txn, [message], -1)
    return True


def _drop_session_rows(txn: WriteTxn, number: int, budget: _Budget) -> bool:
    for key, stored in txn.scan(*session_rows(number)):
        table = table_of(key)
        if table is not None:  # Otherwise an index entry, which goes with its record.
            if not budget.spend(len(stored)):
                return False
            txn.remove(table, key, table.decode(stored))
    return True
