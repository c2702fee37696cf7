"""Spend by owner.

A session's spend is that of whoever owns the session now, so it is added up when it is asked for.
Deleting a session moves its rows to totals that are kept for its owner.
"""

import heapq
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, groupby

from sessiondb_engine.core.keys import end_of, pack
from sessiondb_engine.core.layout import number_in
from sessiondb_engine.core.read_ahead import for_each, map_ahead
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.accounting_pb2 import CostRecord, ModelCallRecord
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import costs_pb2 as pb
from sessiondb_proto.v1.session_pb2 import Session

from ..sessions.deletion import before_deletion
from ..sessions.order import Facet, facet_key, scan_in_order
from ..sessions.records import SESSIONS, load_session
from . import totals
from .amounts import sum_usage
from .books import COSTS
from .calls import CALLS
from .totals import SPEND


def spenders_of(txn: ReadTxn, owner: str) -> dict[int, CostRecord]:
    """By number, the owner's sessions that have spent, and their subagents that have no owner."""
    keys = [key for _, key in scan_in_order(txn, [facet_key(Facet.OWNER, owner)])]
    return spenders_among(txn, keys, lambda subagent: not subagent.owner)


def spenders_among(
    txn: ReadTxn, keys: list[bytes], is_included: Callable[[Session], bool]
) -> dict[int, CostRecord]:
    """Those of these sessions, and of the subagents to be included with them, that have spent."""

    def subagents_of(cost: CostRecord) -> list[bytes]:
        spawned = scan_in_order(txn, [facet_key(Facet.SPAWNED_BY, cost.session_id)])
        return [key for _, key in spawned if is_included(txn.follow(SESSIONS, key).session)]

    found: dict[int, CostRecord] = {}
    while keys:  # One generation at a time.
        numbers = list(map(number_in, keys))
        txn.prefetch(map(COSTS.key, numbers))
        costs = {n: cost for n in numbers if (cost := txn.load(COSTS, COSTS.key(n)))}
        found |= {number: cost for number, cost in costs.items() if cost.own.calls}
        spawners = [cost for cost in costs.values() if cost.with_subagents.calls > cost.own.calls]
        keys = list(chain.from_iterable(map_ahead(txn, subagents_of, spawners)))
    return found


def owner_rows(
    txn: ReadTxn, owner: str, spenders: dict[int, CostRecord], grouping: int
) -> list[tuple[bytes, pb.Spend]]:
    """Each row with its position, in order."""
    of_living = totals.rows_of_sessions(txn, spenders, grouping)
    return totals.merged(chain(_of_deleted(txn, owner, grouping), of_living), grouping)


def owner_total(txn: ReadTxn, owner: str, spenders: dict[int, CostRecord]) -> pb.Usage:
    of_deleted = (row.usage for row in _of_deleted(txn, owner, pb.SPEND_GROUPING_PHASE))
    return sum_usage(chain(of_deleted, (cost.own for cost in spenders.values())))


def _of_deleted(txn: ReadTxn, owner: str, grouping: int) -> Iterator[pb.Spend]:
    prefix = totals.owner_key(totals.owner_digest(owner), grouping)
    return (row for _, row in txn.records(SPEND, prefix))


def owners_after(txn: ReadTxn, after: bytes) -> Iterator[str]:
    """Those with a session or with spend, in order. `after` is a packed name, or empty."""
    prefixes = (facet_key(Facet.OWNER), totals.OWNER_NAMES_KEY)
    names = (map(str, txn.distinct(prefix, after and end_of(after))) for prefix in prefixes)
    return (name for name, _ in groupby(heapq.merge(*names)))


def _owner_of(txn: ReadTxn, record: SessionRecord) -> str:
    while not record.session.owner and record.session.spawned_by:
        record = load_session(txn, record.session.spawned_by)
    return record.session.owner


@before_deletion
def _leave_spend_to_the_owner(txn: WriteTxn, record: SessionRecord) -> None:
    has_spent = totals.session_rows(txn, record.number, pb.SPEND_GROUPING_PHASE)
    if not (has_spent and (owner := _owner_of(txn, record))):
        return
    digest = totals.owner_digest(owner)
    txn.save(SPEND, totals.OWNER_NAMES_KEY + pack(owner), pb.Spend(owner=owner))
    for grouping in totals.GROUPED_FIELDS:
        count = partial(totals.count_for_owner, txn, digest, grouping)
        for_each(txn, totals.session_rows(txn, record.number, grouping), count)
    remains = txn.load(CALLS, CALLS.key(record.number)) or ModelCallRecord()
    remains.owner_digest = digest
    txn.save(CALLS, CALLS.key(record.number), remains)
