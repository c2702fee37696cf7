"""A session's cost."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import costs_pb2 as pb

from ..sessions.records import load_session
from .amounts import format_usd
from .books import lineage, load_cost
from .budgets import remaining
from .totals import session_rows


@operation
def get_cost(txn: ReadTxn, request: pb.GetCostRequest) -> pb.Cost:
    return describe_cost(txn, load_session(txn, request.session_id))


def describe_cost(txn: ReadTxn, record: SessionRecord) -> pb.Cost:
    costs = [load_cost(txn, number) for number in lineage(txn, record)]
    stored, own = costs[0], costs[0].own
    cost = pb.Cost(
        session_id=stored.session_id,
        total_tokens=own.total_tokens,
        total_cost_usd=own.cost_usd if own.HasField("cost_usd") else None,
        own=own,
        with_subagents=stored.with_subagents,
        budget=stored.budget if stored.budget.ListFields() else None,
        remaining=remaining(costs),
        summary=_summary(stored.session_id, own),
    )
    for row in session_rows(txn, record.number, pb.SPEND_GROUPING_PHASE):
        share = row.usage.total_tokens / (own.total_tokens or 1)
        cost.by_phase.add(phase=row.phase, usage=row.usage, share=share)
    return cost


def _summary(session_id: str, own: pb.Usage) -> str:
    dollars = format_usd(own.cost_nano_usd) if own.HasField("cost_usd") else "unknown"
    unpriced = f" unpriced_calls={own.unpriced_calls}" if own.unpriced_calls else ""
    return f"session={session_id} tokens={own.total_tokens} cost={dollars}{unpriced}"
