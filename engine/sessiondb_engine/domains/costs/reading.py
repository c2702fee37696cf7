"""The reads: a session's cost, and lists of spend."""

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, pack
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import invalid
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import costs_pb2 as pb

from ..sessions.records import load_session
from .amounts import format_usd
from .books import COSTS, lineage, load_cost
from .budgets import remaining
from .calls import calls_of
from .indexes import Facet, index_key
from .listing import list_range
from .reports import read_day
from .totals import GROUPED_FIELDS, SESSION_SPEND, SPEND, namespace_total, session_rows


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


@operation
def list_spend(txn: ReadTxn, request: pb.ListSpendRequest) -> pb.ListSpendResponse:
    _require_sensible(request)
    if request.HasField("session_id"):
        number = load_session(txn, request.session_id).number
        total, prefix = load_cost(txn, number).own, SESSION_SPEND.key(number, request.by)
    else:
        total, prefix = namespace_total(txn), SPEND.key(request.by)
    page = pb.ListSpendResponse(total=total)
    if request.by == pb.SPEND_GROUPING_CALL:
        rows = calls_of(txn, number, paging.read_token(txn, request) or b"")
        return paging.answer(txn, request, page, rows)

    def read_session(key: bytes) -> pb.Spend:
        cost = txn.follow(COSTS, key)
        return pb.Spend(session_id=cost.session_id, usage=cost.own)

    if request.by == pb.SPEND_GROUPING_SESSION:
        ranking = index_key(Facet.SESSION_BY_COST, None)
        return list_range(txn, request, page, read_session, ranking)
    start = prefix + _day_part(request.first_day, "first_day")
    end = end_of(prefix + _day_part(request.last_day, "last_day"))
    return list_range(txn, request, page, SPEND.decode, start, end)


def _require_sensible(request: pb.ListSpendRequest) -> None:
    if request.by == pb.SPEND_GROUPING_SESSION:
        if request.HasField("session_id"):
            raise invalid("session_id", "does not go with a grouping by session. Call get_cost.")
    elif request.by == pb.SPEND_GROUPING_CALL:
        if not request.HasField("session_id"):
            raise invalid("session_id", "is missing. Calls are listed for one session at a time.")
    elif request.by not in GROUPED_FIELDS:
        raise invalid(
            "by", "is no grouping. Use day, model, day_and_model, phase, session or call."
        )
    for field in ("first_day", "last_day"):
        if getattr(request, field) and "day" not in GROUPED_FIELDS.get(request.by, ()):
            raise invalid(field, "needs a grouping by day. Use day or day_and_model.")


def _day_part(text: str, field: str) -> bytes:
    return pack(read_day(text, field)) if text else b""
