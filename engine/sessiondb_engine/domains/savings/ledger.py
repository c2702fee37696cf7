"""A session's ledger, which is one record."""

from collections.abc import Iterable

from sessiondb_engine import limits
from sessiondb_engine.core.layout import Part, number_in
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_id
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.savings_pb2 import Savings, ToolSavings

from ..costs.amounts import add_fields, checked_sum, require_amounts
from ..costs.indexes import Facet, index_key
from ..sessions.deletion import before_deletion

MAX_TOOLS = 256

_SUMS = ("calls", "original_tokens", "delivered_tokens")


def _by_savings(key: bytes, ledger: Savings) -> list[bytes]:
    saved = ledger.total_original_tokens - ledger.total_delivered_tokens
    return [index_key(Facet.LEDGER_BY_SAVINGS, None, -saved, number_in(key))]


LEDGERS = Table(Part.SAVINGS, Savings, _by_savings)


def find_ledger(txn: ReadTxn, record: SessionRecord) -> Savings | None:
    return txn.load(LEDGERS, LEDGERS.key(record.number))


def load_ledger(txn: ReadTxn, record: SessionRecord) -> Savings:
    session = record.session
    return find_ledger(txn, record) or Savings(session_id=session.id, start_time=session.created_at)


def record_answer(
    txn: WriteTxn, record: SessionRecord, tool_name: str, original: int, delivered: int
) -> Savings:
    old = load_ledger(txn, record)
    new = clone(old)
    row = ToolSavings(
        tool_name=tool_name, calls=1, original_tokens=original, delivered_tokens=delivered
    )
    add_rows(new, [("", row)])
    new.total_original_tokens = checked_sum(old.total_original_tokens, original, "original_tokens")
    new.total_delivered_tokens = checked_sum(
        old.total_delivered_tokens, delivered, "delivered_tokens"
    )
    return store_ledger(txn, record, old, new)


def add_rows(ledger: Savings, rows: Iterable[tuple[str, ToolSavings]]) -> None:
    """Each row comes with what goes before its fields' names in an error."""
    by_name = {row.tool_name: row for row in ledger.by_tool}
    for where, row in rows:
        name = require_id(row.tool_name, f"{where}tool_name")
        require_amounts(row, _SUMS, where)
        if name not in by_name:
            advice = "Record related tools under one name."
            limits.require_within(len(by_name) + 1, MAX_TOOLS, "The ledger", "tools", advice)
            by_name[name] = ledger.by_tool.add(tool_name=name)
        add_fields(by_name[name], row, _SUMS)
    ledger.by_tool.sort(key=lambda row: row.tool_name)


def store_ledger(txn: WriteTxn, record: SessionRecord, old: Savings, new: Savings) -> Savings:
    new.savings_percent = percent_saved(new.total_original_tokens, new.total_delivered_tokens)
    txn.save(LEDGERS, LEDGERS.key(record.number), new)
    kind = feed_pb2.EVENT_KIND_SAVINGS_RECORDED
    txn.publish(feed_pb2.Event(kind=kind, session_id=new.session_id), old, new)
    return new


def percent_saved(original: int, delivered: int) -> float:
    return (original - delivered) * 100 / original if original else 0.0


@before_deletion
def _leave_the_ranking(txn: WriteTxn, record: SessionRecord) -> None:
    if ledger := find_ledger(txn, record):
        txn.remove(LEDGERS, LEDGERS.key(record.number), ledger)
