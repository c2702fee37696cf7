"""Each session's cost record, and the changes that one write makes to several of them."""

from collections.abc import Iterator, Sequence

from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.layout import Part, number_in
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.accounting_pb2 import CostRecord
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.costs_pb2 import Spend, Usage

from ..sessions.deletion import before_deletion
from ..sessions.records import SESSIONS, load_session
from . import totals
from .amounts import add_usage, sum_usage
from .budgets import passed_limits
from .calls import CALLS
from .indexes import Facet, index_key


def ranking_key(number: int, cost: CostRecord) -> bytes:
    own = cost.own
    return index_key(Facet.SESSION_BY_COST, None, -own.cost_nano_usd, -own.total_tokens, number)


def _by_cost(key: bytes, cost: CostRecord) -> list[bytes]:
    return [ranking_key(number_in(key), cost)] if cost.own.calls else []


COSTS = Table(Part.COST, CostRecord, _by_cost)


def lineage(txn: ReadTxn, record: SessionRecord) -> list[int]:
    """The number of a session, of the one that spawned it, and so on up."""
    numbers = [record.number]
    while record.session.spawned_by:
        record = load_session(txn, record.session.spawned_by)
        numbers.append(record.number)
    return numbers


def exists(txn: ReadTxn, number: int) -> bool:
    return txn.get(SESSIONS.key(number)) is not None


def load_cost(txn: ReadTxn, number: int) -> CostRecord:
    return txn.load(COSTS, COSTS.key(number)) or CostRecord(
        session_id=txn.follow(SESSIONS, SESSIONS.key(number)).session.id,
        own=Usage(cost_usd=0),
        with_subagents=Usage(cost_usd=0),
    )


class Books:
    """Budgets are judged at `close`, so a call that is taken out and put back crosses none."""

    def __init__(self, txn: WriteTxn) -> None:
        self._txn = txn
        self._costs: dict[int, CostRecord] = {}
        self._passed_before: dict[int, set[tuple[str, int]]] = {}

    def cost(self, number: int) -> CostRecord:
        if number not in self._costs:
            self._costs[number] = load_cost(self._txn, number)
            self._passed_before[number] = passed_limits(self._costs[number])
        return self._costs[number]

    def count(self, numbers: Sequence[int], spend: Spend, sign: int = 1) -> None:
        """Adds spend, or takes it back, along a lineage in which some sessions may be gone."""
        living = [number for number in numbers if exists(self._txn, number)]
        spender = numbers[0] if numbers[0] in living else None
        totals.count(self._txn, spender, spend, sign)
        if spender is not None:
            add_usage(self.cost(spender).own, spend.usage, sign)
        elif (remains := self._txn.load(CALLS, CALLS.key(numbers[0]))) and remains.owner_digest:
            for grouping in totals.GROUPED_FIELDS:
                totals.count_for_owner(self._txn, remains.owner_digest, grouping, spend, sign)
        for number in living:
            add_usage(self.cost(number).with_subagents, spend.usage, sign)

    def withdraw_own(self, numbers: Sequence[int]) -> None:
        """Takes back all that the first session of a lineage has spent itself."""
        own = self.cost(numbers[0]).own
        totals.withdraw_session(self._txn, numbers[0], own)
        for number in numbers:
            add_usage(self.cost(number).with_subagents, own, -1)
        own.CopyFrom(sum_usage([]))

    def close(self, kind: feed_pb2.EventKind, number: int, old: object, new: object) -> None:
        """Stores the records, and publishes the change and then each budget that it passed."""
        txn = self._txn
        txn.publish(feed_pb2.Event(kind=kind, session_id=self.cost(number).session_id), old, new)
        for each, cost in self._costs.items():
            txn.save(COSTS, COSTS.key(each), cost)
            if passed_limits(cost) - self._passed_before[each]:
                exceeded = feed_pb2.EVENT_KIND_BUDGET_EXCEEDED
                event = feed_pb2.Event(kind=exceeded, session_id=cost.session_id)
                txn.publish(event, new=cost.budget)


@before_deletion
def _leave_the_ranking(txn: WriteTxn, record: SessionRecord) -> None:
    if cost := txn.load(COSTS, COSTS.key(record.number)):
        txn.remove(COSTS, COSTS.key(record.number), cost)


@checks(COSTS)
def _check_sums(txn: ReadTxn, key: bytes, cost: CostRecord) -> Iterator[str]:
    for grouping, fields in totals.GROUPED_FIELDS.items():
        rows = totals.session_rows(txn, number_in(key), grouping)
        if sum_usage(row.usage for row in rows) != cost.own:
            yield f"is not the sum of the session's spend by {' and '.join(fields)}"
    if cost.with_subagents.total_tokens < cost.own.total_tokens:
        yield "has fewer tokens with its subagents than without"
