"""The savings operations."""

from functools import partial

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.times import stamp
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.v1 import savings_pb2 as pb

from ..costs.amounts import require_amounts
from ..costs.indexes import Facet, index_key
from ..costs.listing import list_range
from ..costs.recording import require_replace
from ..sessions.records import load_session
from .ledger import LEDGERS, add_rows, find_ledger, load_ledger, record_answer, store_ledger


@operation
def record_savings(txn: WriteTxn, request: pb.RecordSavingsRequest) -> pb.Savings:
    record = load_session(txn, request.session_id)
    return record_answer(
        txn, record, request.tool_name, request.original_tokens, request.delivered_tokens
    )


@operation
def get_savings(txn: ReadTxn, request: pb.GetSavingsRequest) -> pb.Savings:
    return load_ledger(txn, load_session(txn, request.session_id))


@operation
def list_savings(txn: ReadTxn, request: pb.ListSavingsRequest) -> pb.ListSavingsResponse:
    read, ranking = partial(txn.follow, LEDGERS), index_key(Facet.LEDGER_BY_SAVINGS, None)
    return list_range(txn, request, pb.ListSavingsResponse(), read, ranking)


@operation
def import_savings(txn: WriteTxn, request: pb.ImportSavingsRequest) -> pb.Savings:
    given = request.savings
    require_amounts(given, ("total_original_tokens", "total_delivered_tokens"), "savings.")
    record = load_session(txn, request.session_id)
    ledger = pb.Savings(
        session_id=record.session.id,
        total_original_tokens=given.total_original_tokens,
        total_delivered_tokens=given.total_delivered_tokens,
    )
    stamp(ledger.start_time, given, "start_time", txn.now_ns)
    add_rows(ledger, ((f"savings.by_tool[{i}].", row) for i, row in enumerate(given.by_tool)))
    if find_ledger(txn, record):
        require_replace(request.replace, record.session.id, "a savings ledger")
    return store_ledger(txn, record, load_ledger(txn, record), ledger)
