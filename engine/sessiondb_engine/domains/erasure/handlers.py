"""The two erasures. Each step leaves the store consistent, and a second call finishes the rest."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from google.protobuf.wrappers_pb2 import Int64Value

from sessiondb_engine.core.executor import execute_nested
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Counter, Space
from sessiondb_engine.core.operations import series_operation
from sessiondb_engine.core.read_ahead import for_each
from sessiondb_engine.core.series import Series
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import invalid, require_id
from sessiondb_engine.errors import quote
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import erasure_pb2 as pb
from sessiondb_proto.v1.sessions_pb2 import DeleteSessionRequest, DeleteSessionResponse
from sessiondb_proto.v1.values_pb2 import DeleteValuesRequest

from ..costs.erasure import forget_owner
from ..feed.events import trim_feed
from ..lessons.scope import erase_scope, owner_scope
from ..search import location
from ..sessions.deletion import read_for_deletion, with_subagents
from ..sessions.order import Facet, facet_key, scan_in_order
from ..sessions.records import SESSIONS, editing
from ..tasks import history
from ..transcripts import garbage
from ..values.space import ValueSpace
from .events import FeedScrubber

_SESSIONS_PER_STEP = 100
_ROWS_PER_STEP = 1_000
# These go on counting, so that no revision, number or fencing token is ever used twice. The
# quota stays too, or a namespace's own admin could be rid of it.
_KEPT_COUNTERS = {
    pack(Space.COUNTER, counter)
    for counter in (
        Counter.REVISION,
        Counter.TRIMMED_REVISION,
        Counter.TRIMMED_STAMP,
        Counter.NUMBER,
        Counter.ERASURES,
        Counter.LEASE_TOKEN,
        Counter.MAX_BYTES,
        Counter.BASE_BYTES,
        Counter.GROWN_BYTES,
    )
}


@series_operation
def erase_owner(series: Series, request: pb.EraseOwnerRequest) -> pb.EraseOwnerResponse:
    owner = require_id(request.owner, "owner")
    response = pb.EraseOwnerResponse(
        session_count=_erase_sessions(series, owner),
        value_count=_until_done(series, lambda txn: _delete_values(txn, owner)),
        lesson_count=_commit(series, lambda txn: erase_scope(txn, owner_scope(owner))),
    )
    _until_done(series, lambda txn: forget_owner(txn, owner, _ROWS_PER_STEP))
    scrubber = FeedScrubber(owner, series.read(lambda txn: txn.counter(Counter.REVISION)))
    while scrubber.next_revision:
        scrubber.next_revision = _commit(series, scrubber.step)

    def finish(txn: WriteTxn) -> pb.EraseOwnerResponse:
        txn.increment(Counter.ERASURES)
        return response

    # Like any delete that found nothing, it then leaves no request record to fill the disk with.
    (series.finish if response.ListFields() else series.write)(finish)
    # The index in a store's own folder waits for a vacuum, as the store's own free pages do.
    location.erase_index(location.folder_in_cache(series.place), series.namespace)
    return response


@series_operation
def erase_namespace(series: Series, request: pb.EraseNamespaceRequest) -> pb.EraseNamespaceResponse:
    if request.name != series.namespace:
        raise invalid(
            "name",
            f"is {quote(request.name)}, but this connection is to the namespace "
            f"{quote(series.namespace)}. Nothing was erased. Connect to the one that you mean.",
        )
    response = pb.EraseNamespaceResponse(session_count=_erase_sessions(series, None))
    _until_done(series, _trim_events)

    def finish(txn: WriteTxn) -> pb.EraseNamespaceResponse:
        while _trim_events(txn):
            pass
        # Row by row and whatever their kind, so that a kind which is added later goes too.
        for key in [key for key, _ in txn.scan(b"") if key not in _KEPT_COUNTERS]:
            txn.buffer.set(pack(txn.namespace) + key, None)
        txn.increment(Counter.ERASURES)
        return response

    series.finish(finish)
    for folder in location.folders_of(series.place):
        location.erase_index(folder, series.namespace)
    return response


def _erase_sessions(series: Series, owner: str | None) -> int:
    """Those of an owner, or all."""
    facet = facet_key(Facet.OWNER, owner) if owner else facet_key(Facet.ALL)

    def delete_some(txn: WriteTxn) -> int:
        deleted = 0
        keys = [key for _, key in islice(scan_in_order(txn, [facet]), _SESSIONS_PER_STEP)]
        read_for_deletion(txn, with_subagents(txn, (txn.follow(SESSIONS, key) for key in keys)))
        for key in keys:
            if record := txn.load(SESSIONS, key):  # A subagent goes with its spawner.
                if owner:
                    _detach_others(txn, record)
                answer = execute_nested(txn, DeleteSessionRequest(session_id=record.session.id))
                assert isinstance(answer, DeleteSessionResponse)
                deleted += answer.deleted_count
            if txn.left_garbage:  # This step has done its share of reclaiming.
                break
        return deleted

    # A hook may make a session for each one that goes, which must not keep this going for ever.
    deleted, at_most = 0, series.read(lambda txn: txn.counter(Counter.SESSIONS))
    while deleted <= at_most and (count := _commit(series, delete_some)):
        deleted += count
        _until_done(series, garbage.collect)
    _until_done(series, garbage.collect)  # What earlier deletions have left may be the owner's too.
    return deleted


def _detach_others(txn: WriteTxn, first: SessionRecord) -> None:
    """A subagent that has another owner must not go with the session that spawned it."""
    doomed = {first.session.id}
    for record in list(with_subagents(txn, [first])):
        if record.session.spawned_by in doomed:
            if record.session.owner in ("", first.session.owner):
                doomed.add(record.session.id)
            else:
                with editing(txn, record, bump=False) as session:
                    session.spawned_by = ""


def _delete_values(txn: WriteTxn, owner: str) -> int:
    space = ValueSpace(txn, DeleteValuesRequest(owner=owner))
    values = [value for _, value in islice(space.scan(*space.range([], "")), _ROWS_PER_STEP)]
    for_each(txn, values, partial(space.delete, txn))
    return len(values)


def _trim_events(txn: WriteTxn) -> bool:
    """Returns whether more may remain."""
    trimmed = trim_feed(txn, _ROWS_PER_STEP, everything=True)
    history.trim(txn, trimmed)
    return len(trimmed) == _ROWS_PER_STEP


def _until_done(series: Series, step: Callable[[WriteTxn], int]) -> int:
    """Commits a step again and again until it returns 0. Returns the sum."""
    return sum(iter(lambda: _commit(series, step), 0))


def _commit(series: Series, step: Callable[[WriteTxn], int]) -> int:
    def work(txn: WriteTxn) -> Int64Value:
        txn.skips_rules = True
        return Int64Value(value=int(step(txn)))

    return series.write(work).value
