"""The writes: usage, imported totals and budgets."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.times import NS_PER_SECOND, require_time, to_ns
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import invalid, optional_id
from sessiondb_engine.errors import AlreadyExists, quote
from sessiondb_engine.providers.usage import Call
from sessiondb_proto.stored.v1.accounting_pb2 import ModelCallRecord
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import costs_pb2 as pb
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_BUDGET_SET, EVENT_KIND_USAGE_RECORDED

from ..sessions.records import load_session
from .amounts import sum_usage, to_nano_usd
from .books import Books, exists, lineage
from .budgets import read_budget, remaining
from .calls import CALLS, is_replaced
from .reading import describe_cost
from .reported_calls import ItemsRequest, calls_of_items, calls_of_report
from .reports import read_amounts, read_call, read_imported, read_listed, reconcile, utc_day
from .totals import count_unnamed

MAX_IMPORTED_ROWS = 1_000


@operation
def record_usage(txn: WriteTxn, request: pb.RecordUsageRequest) -> pb.RecordUsageResponse:
    calls = calls_of_report(request)
    is_dated = request.HasField("timestamp")
    time_ns = require_time(request.timestamp, "timestamp") if is_dated else txn.now_ns
    if request.HasField("cost"):  # It stands for the nested calls too.
        costs: list[int | None] = [read_amounts(request, "").cost_nano_usd, *[0] * (len(calls) - 1)]
    else:
        costs = _costs(txn, calls, request.call_costs, time_ns)
    return _record_calls(txn, request, zip(calls, costs, strict=True), time_ns)


def record_item_usage(
    txn: WriteTxn, request: ItemsRequest, items: Sequence[Any]
) -> pb.RecordUsageResponse:
    """Counts the calls that a request's parsed items report. With none, the answer is empty."""
    calls = calls_of_items(request, enumerate(items))
    if not calls:
        return pb.RecordUsageResponse()
    costs = _costs(txn, calls, request.call_costs, txn.now_ns)
    return _record_calls(txn, request, zip(calls, costs, strict=True), txn.now_ns)


def _costs(
    txn: WriteTxn, calls: Sequence[Call], given: Iterable[pb.CallCost], time_ns: int
) -> list[int | None]:
    """What the provider says it charged, or else the client's price, or else this process's."""
    by_client = {(each.index, each.total_tokens): each.cost_nano_usd for each in given}
    costs = []
    for index, call in enumerate(calls):
        cost = by_client.get((index, call.total_tokens))
        if call.billed_usd is not None:
            cost = to_nano_usd(call.billed_usd, "usage.cost")
        elif cost is None and txn.hooks.price:
            time = call.time or datetime.fromtimestamp(time_ns // NS_PER_SECOND, UTC)
            cost = txn.hooks.price(call, time)
        costs.append(cost)
    return costs


def _record_calls(
    txn: WriteTxn,
    request: pb.RecordUsageRequest | ItemsRequest,
    calls: Iterable[tuple[Call, int | None]],
    time_ns: int,
) -> pb.RecordUsageResponse:
    def day_of(call: Call) -> str:
        return call.time.date().isoformat() if call.time else utc_day(time_ns)

    reports = [
        (optional_id(call.id, "call_id"), read_call(call, cost, day_of(call), request.phase))
        for call, cost in calls
    ]
    record = load_session(txn, request.session_id)
    if isinstance(request, pb.RecordUsageRequest) and request.former_call_id:
        call_id, report = reports[0]
        reports[0] = call_id, _take_over(txn, record, request.former_call_id, call_id, report)
    txn.prefetch(CALLS.key(call_id) for call_id, _ in reports)
    answers = [_record(txn, record, call_id, report) for call_id, report in reports]
    if len(answers) == 1:
        return answers[0]
    return pb.RecordUsageResponse(
        changed=any(answer.changed for answer in answers),
        usage=sum_usage(answer.usage for answer in answers),
        remaining=answers[-1].remaining,
    )


def _take_over(
    txn: WriteTxn, record: SessionRecord, former_id: str, call_id: str, report: pb.Spend
) -> pb.Spend:
    """Withdraws the call under its former id. Returns the report, with what only that one knew."""
    if not call_id:
        raise invalid("call_id", "is missing. Give it, or leave former_call_id out.")
    key = CALLS.key(optional_id(former_id, "former_call_id"))
    former = None if key == CALLS.key(call_id) else txn.load(CALLS, key)
    if former is None or is_replaced(txn, former):
        return report
    books = Books(txn)
    books.count(former.session_numbers, former.spend, -1)
    txn.remove(CALLS, key, former)
    living = (each for each in former.session_numbers if exists(txn, each))
    books.close(EVENT_KIND_USAGE_RECORDED, next(living, record.number), former.spend, None)
    return reconcile(former.spend, report)


def adopt_spend(txn: WriteTxn, record: SessionRecord, given: pb.Spend, where: str) -> None:
    """Counts a row that another store listed by call."""
    call_id = optional_id(given.call_id, f"{where}.call_id")
    _record(txn, record, call_id, read_listed(given, where))


def _record(
    txn: WriteTxn, record: SessionRecord, call_id: str, report: pb.Spend
) -> pb.RecordUsageResponse:
    reporters = lineage(txn, record)
    known = txn.load(CALLS, CALLS.key(call_id)) if call_id else None
    call = ModelCallRecord(spend=report, session_numbers=reporters)
    if known:
        call = _revise(txn, known, call)

    books = Books(txn)
    changed = call != known
    if changed:
        if known:
            books.count(known.session_numbers, known.spend, -1)
        books.count(call.session_numbers, call.spend)
        if call_id:
            call.revision = txn.next_revision
            txn.save(CALLS, CALLS.key(call_id), call)
        else:
            count_unnamed(txn, record.number, call.spend)
        old = known.spend if known else None
        books.close(EVENT_KIND_USAGE_RECORDED, call.session_numbers[0], old, call.spend)
    left = remaining(map(books.cost, reporters))
    return pb.RecordUsageResponse(changed=changed, usage=call.spend.usage, remaining=left)


def _revise(txn: WriteTxn, known: ModelCallRecord, report: ModelCallRecord) -> ModelCallRecord:
    if is_replaced(txn, known):
        return known
    spender = known.session_numbers[0]
    return ModelCallRecord(
        spend=reconcile(known.spend, report.spend),
        # So a transcript that is deleted and imported again shows its cost again.
        session_numbers=(known if exists(txn, spender) else report).session_numbers,
        revision=known.revision,
    )


@operation
def import_cost(txn: WriteTxn, request: pb.ImportCostRequest) -> pb.Cost:
    limits.require_within(
        len(request.by_phase), MAX_IMPORTED_ROWS, "by_phase", "rows", "Add them up by phase."
    )
    record = load_session(txn, request.session_id)
    day = utc_day(to_ns(record.session.created_at))
    rows = [read_imported(row, day, f"by_phase[{i}]") for i, row in enumerate(request.by_phase)]
    numbers = lineage(txn, record)
    books = Books(txn)
    own = books.cost(record.number).own
    old = pb.Spend(usage=own) if own.calls else None
    if old:
        require_replace(request.replace, record.session.id, "spend")
        books.withdraw_own(numbers)
        txn.save(CALLS, CALLS.key(record.number), ModelCallRecord(revision=txn.next_revision))
    for row in rows:
        books.count(numbers, row)
        count_unnamed(txn, record.number, row)
    if old or rows:
        new = pb.Spend(day=day, usage=sum_usage(row.usage for row in rows))
        books.close(EVENT_KIND_USAGE_RECORDED, record.number, old, new)
    return describe_cost(txn, record)


def require_replace(replace: bool, session_id: str, what: str) -> None:
    """Refuses an import onto something that exists, unless it asks to replace that."""
    if not replace:
        raise AlreadyExists(
            "IMPORT_TARGET_EXISTS",
            f"Session {quote(session_id)} already has {what}. Nothing was written. Import into "
            "another session, or ask to replace what is there.",
            session_id=session_id,
        )


@operation
def set_budget(txn: WriteTxn, request: pb.SetBudgetRequest) -> pb.Cost:
    new = read_budget(request)
    record = load_session(txn, request.session_id)
    books = Books(txn)
    cost = books.cost(record.number)
    old = clone(cost.budget)
    if new != old:
        cost.budget.CopyFrom(new)
        books.close(EVENT_KIND_BUDGET_SET, record.number, old, new)
    return describe_cost(txn, record)
