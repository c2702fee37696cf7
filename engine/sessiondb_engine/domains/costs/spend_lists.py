"""Lists of spend: of the namespace, of an owner, of some labels or of a session."""

from collections.abc import Iterable, Iterator, Mapping

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, just_after, pack
from sessiondb_engine.core.layout import number_in
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.read_ahead import map_ahead
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import invalid, require_id
from sessiondb_proto.stored.v1.accounting_pb2 import CostRecord
from sessiondb_proto.v1 import costs_pb2 as pb

from ..sessions import order
from ..sessions.records import SESSIONS, load_session
from .amounts import sum_usage
from .books import COSTS, load_cost, ranking_key
from .calls import calls_of
from .indexes import Facet, index_key
from .owners import owner_rows, owner_total, owners_after, spenders_among, spenders_of
from .reports import read_day
from .totals import (
    GROUPED_FIELDS,
    SESSION_SPEND,
    SPEND,
    merged,
    namespace_total,
    rows_of_sessions,
    session_rows,
)

# Each row with its position. None stands for one that a filter left out.
Rows = Iterable[tuple[bytes, pb.Spend | None]]

_WITHOUT_DAYS = (pb.SPEND_GROUPING_MODEL, pb.SPEND_GROUPING_PHASE)
_OF_MANY_SESSIONS = (pb.SPEND_GROUPING_SESSION, pb.SPEND_GROUPING_OWNER)


class _Days:
    """The range of days that a request asks for."""

    def __init__(self, request: pb.ListSpendRequest) -> None:
        self.first = request.first_day and read_day(request.first_day, "first_day")
        self.last = request.last_day and read_day(request.last_day, "last_day")
        self.is_all = not (self.first or self.last)

    def __contains__(self, row: pb.Spend) -> bool:
        return self.first <= row.day <= (self.last or row.day)

    def keep(self, rows: Rows) -> Rows:
        return ((place, row if row and row in self else None) for place, row in rows)

    def total(self, by_day: Iterable[pb.Spend]) -> pb.Usage:
        return sum_usage(row.usage for row in by_day if row in self)


@operation
def list_spend(txn: ReadTxn, request: pb.ListSpendRequest) -> pb.ListSpendResponse:
    _require_sensible(request)
    days, after = _Days(request), paging.read_token(txn, request) or b""
    if request.HasField("session_id"):
        number = load_session(txn, request.session_id).number
        total, rows = load_cost(txn, number).own, _of_session(txn, number, request.by, days, after)
    elif request.HasField("owner"):
        owner = require_id(request.owner, "owner")
        spenders = spenders_of(txn, owner)
        total = owner_total(txn, owner, spenders)
        rows = _of_owner(txn, owner, spenders, request.by, days, after)
    elif request.labels:
        spenders = _labelled(txn, request.labels)
        total = sum_usage(cost.own for cost in spenders.values())
        rows = _of_spenders(txn, spenders, request.by, days, after)
    else:
        total, rows = namespace_total(txn), _of_namespace(txn, request.by, days, after)
    return paging.answer(txn, request, pb.ListSpendResponse(total=total), rows)


def _of_session(txn: ReadTxn, number: int, by: int, days: _Days, after: bytes) -> Rows:
    if by == pb.SPEND_GROUPING_CALL:
        return days.keep(calls_of(txn, number, after))
    return _stored(txn, SESSION_SPEND.key(number, by), days, after)


def _of_namespace(txn: ReadTxn, by: int, days: _Days, after: bytes) -> Rows:
    if by == pb.SPEND_GROUPING_OWNER:
        owners = owners_after(txn, after)
        return map_ahead(
            txn, lambda o: (pack(o), _owner_row(txn, o, spenders_of(txn, o), days)), owners
        )
    if by == pb.SPEND_GROUPING_SESSION:
        ranking = index_key(Facet.SESSION_BY_COST, None)
        entries = txn.scan(max(ranking, just_after(after)), end_of(ranking))
        ranked = ((place, number_in(key), txn.follow(COSTS, key)) for place, key in entries)
        return _session_rows(txn, ranked, days)
    return _stored(txn, SPEND.key(by), days, after)


def _of_owner(
    txn: ReadTxn, owner: str, spenders: dict[int, CostRecord], by: int, days: _Days, after: bytes
) -> Rows:
    if by == pb.SPEND_GROUPING_OWNER:
        return [(pack(owner), _owner_row(txn, owner, spenders, days))]
    if by == pb.SPEND_GROUPING_SESSION:
        return _of_spenders(txn, spenders, by, days, after)
    return days.keep(row for row in owner_rows(txn, owner, spenders, by) if row[0] > after)


def _labelled(txn: ReadTxn, labels: Mapping[str, str]) -> dict[int, CostRecord]:
    facets = (order.facet_key(order.Facet.LABEL, *label) for label in labels.items())
    keys = set.intersection(*({key for _, key in order.scan_in_order(txn, [f])} for f in facets))
    return spenders_among(
        txn, [*keys], lambda subagent: not any(n in subagent.labels for n in labels)
    )


def _of_spenders(
    txn: ReadTxn, spenders: dict[int, CostRecord], by: int, days: _Days, after: bytes
) -> Rows:
    if by == pb.SPEND_GROUPING_SESSION:
        ranking = sorted((ranking_key(number, cost), number) for number, cost in spenders.items())
        ranked = ((place, number, spenders[number]) for place, number in ranking if place > after)
        return _session_rows(txn, ranked, days)
    rows = merged(rows_of_sessions(txn, spenders, by), by)
    return days.keep(row for row in rows if row[0] > after)


def _stored(
    txn: ReadTxn, prefix: bytes, days: _Days, after: bytes
) -> Iterator[tuple[bytes, pb.Spend]]:
    start = prefix + (pack(days.first) if days.first else b"")
    end = end_of(prefix + (pack(days.last) if days.last else b""))
    return txn.records(SPEND, max(start, just_after(after)), end)


def _session_rows(
    txn: ReadTxn, ranked: Iterable[tuple[bytes, int, CostRecord]], days: _Days
) -> Rows:
    return map_ahead(txn, lambda row: (row[0], _session_row(txn, *row[1:], days)), ranked)


def _session_row(txn: ReadTxn, number: int, cost: CostRecord, days: _Days) -> pb.Spend | None:
    by_day = pb.SPEND_GROUPING_DAY
    usage = cost.own if days.is_all else days.total(session_rows(txn, number, by_day))
    if not usage.calls:
        return None
    row = pb.Spend(session_id=cost.session_id, usage=usage)
    session = txn.follow(SESSIONS, SESSIONS.key(number)).session
    while session.spawned_by:
        session = load_session(txn, session.spawned_by).session
        row.top_session_id = session.id
    return row


def _owner_row(
    txn: ReadTxn, owner: str, spenders: dict[int, CostRecord], days: _Days
) -> pb.Spend | None:
    if days.is_all:
        usage = owner_total(txn, owner, spenders)
    else:
        by_day = owner_rows(txn, owner, spenders, pb.SPEND_GROUPING_DAY)
        usage = days.total(row for _, row in by_day)
    return pb.Spend(owner=owner, usage=usage) if usage.calls else None


def _require_sensible(request: pb.ListSpendRequest) -> None:
    has_session = request.HasField("session_id")
    if has_session and request.HasField("owner"):
        raise invalid("owner", "and session_id exclude each other. Give one.")
    if request.labels and (
        has_session or request.HasField("owner") or request.by == pb.SPEND_GROUPING_OWNER
    ):
        raise invalid("labels", "do not go with a session_id or an owner. Give one or the other.")
    if request.by in _OF_MANY_SESSIONS:
        if has_session:
            raise invalid(
                "session_id", "does not go with a grouping by session or owner. Call get_cost."
            )
    elif request.by == pb.SPEND_GROUPING_CALL:
        if not has_session:
            raise invalid("session_id", "is missing. Calls are listed for one session at a time.")
    elif request.by not in GROUPED_FIELDS:
        raise invalid(
            "by", "is no grouping. Use day, model, day_and_model, phase, session, owner or call."
        )
    for field in ("first_day", "last_day"):
        if getattr(request, field) and request.by in _WITHOUT_DAYS:
            raise invalid(field, "needs a grouping that knows days. Use day_and_model or call.")
