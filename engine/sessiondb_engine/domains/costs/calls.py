"""The calls behind a session's totals: each that has an id, and sums of those that have none."""

from collections.abc import Iterator

from sessiondb_engine.core.keys import end_of, just_after, unpack
from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.accounting_pb2 import ModelCallRecord
from sessiondb_proto.v1 import costs_pb2 as pb

from .indexes import Facet, index_key
from .totals import SESSION_SPEND


def _index(key: bytes, call: ModelCallRecord) -> list[bytes]:
    if call.owner_digest:
        return [index_key(Facet.DELETED_BY_OWNER, None, call.owner_digest, unpack(key)[-1])]
    # In the namespace's index, as a call outlives the rows of its session.
    spenders = call.session_numbers[:1]
    return [index_key(Facet.CALL_BY_SESSION, None, each, unpack(key)[-1]) for each in spenders]


# Keyed by call id. Under a session's number is what has to outlive the session, as its calls do:
# the revision at which an import replaced them, and its owner once it is deleted.
CALLS = Table(Space.USAGE_CALL, ModelCallRecord, _index)


def is_replaced(txn: ReadTxn, call: ModelCallRecord) -> bool:
    replacement = txn.load(CALLS, CALLS.key(call.session_numbers[0]))
    return replacement is not None and replacement.revision > call.revision


def calls_of(txn: ReadTxn, number: int, after: bytes) -> Iterator[tuple[bytes, pb.Spend | None]]:
    """Rows for a page. The index sorts before the sums, so a key is a position in the whole."""
    by_id = index_key(Facet.CALL_BY_SESSION, None, number)
    sums = SESSION_SPEND.key(number, pb.SPEND_GROUPING_CALL)
    if after < sums:
        for position, key in txn.scan(max(by_id, just_after(after)), end_of(by_id)):
            call = txn.follow(CALLS, key)
            call.spend.call_id = str(unpack(key)[-1])
            yield position, None if is_replaced(txn, call) else call.spend
    yield from txn.records(SESSION_SPEND, max(sums, just_after(after)), end_of(sums))
