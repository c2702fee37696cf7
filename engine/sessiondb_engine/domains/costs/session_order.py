"""Lets sessions be listed by what they cost."""

from collections.abc import Iterator, Sequence

from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.costs_pb2 import Usage
from sessiondb_proto.v1.sessions_pb2 import SESSION_ORDER_COST

from ..sessions.listing import MEASURES
from .books import COSTS


def _costs(txn: ReadTxn, records: Sequence[SessionRecord]) -> Iterator[tuple[int, int]]:
    keys = [COSTS.key(record.number) for record in records]
    txn.prefetch(keys)
    for key in keys:
        cost = txn.load(COSTS, key)
        usage = cost.with_subagents if cost else Usage()
        yield usage.cost_nano_usd, usage.total_tokens


MEASURES[SESSION_ORDER_COST] = _costs
