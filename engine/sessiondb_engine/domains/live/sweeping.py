"""The transitions that time alone brings about."""

from collections.abc import Iterator
from itertools import islice

from sessiondb_engine.core.keys import end_of
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.times import CLOCK_SKEW_NS
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.v1.live_pb2 import SweepLiveStatesRequest, SweepLiveStatesResponse

from .lifecycle import STALE_REASON, Monitored, retention_ns, stale_threshold_ns
from .records import Facet, facet_key

MAX_SESSIONS_PER_SWEEP = 200


@operation
def sweep_live_states(txn: WriteTxn, request: SweepLiveStatesRequest) -> SweepLiveStatesResponse:
    # Chosen before any is changed, so that no sweep removes a session that it has only just ended.
    due = list(islice(_due(txn), MAX_SESSIONS_PER_SWEEP + 1))
    response = SweepLiveStatesResponse(more=len(due) > MAX_SESSIONS_PER_SWEEP)
    for key, is_stale in due[:MAX_SESSIONS_PER_SWEEP]:
        if is_stale:
            Monitored.at(txn, key).end(STALE_REASON, txn.now_ns, stale=True)
            response.stale_count += 1
        else:
            Monitored.at(txn, key).remove()
            response.removed_count += 1
    return response


def has_live_states(txn: ReadTxn) -> bool:
    """Whether a later sweep could find anything, if nothing more is written."""
    facets = (Facet.ACTIVE_BY_LAST_DATA, Facet.TERMINAL_BY_END)
    return any(next(txn.scan(facet_key(facet)), None) for facet in facets)


def _due(txn: ReadTxn) -> Iterator[tuple[bytes, bool]]:
    """The key of each record to sweep, and whether it is to go stale rather than be removed."""

    def before(facet: Facet, time_ns: int) -> Iterator[bytes]:
        return (key for _, key in txn.scan(facet_key(facet), facet_key(facet, time_ns)))

    threshold_ns = stale_threshold_ns(txn)
    if threshold_ns is not None:
        for key in before(Facet.ACTIVE_BY_LAST_DATA, txn.now_ns - threshold_ns):
            yield key, True
        # Last heard while the clock was ahead, so they would stay active until that date.
        ahead = facet_key(Facet.ACTIVE_BY_LAST_DATA, txn.now_ns + CLOCK_SKEW_NS + 1)
        for _, key in txn.scan(ahead, end_of(facet_key(Facet.ACTIVE_BY_LAST_DATA))):
            yield key, True
    for key in before(Facet.TERMINAL_BY_END, txn.now_ns - retention_ns(txn) + 1):
        yield key, False
