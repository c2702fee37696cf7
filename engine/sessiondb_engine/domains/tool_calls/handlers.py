"""The tool-call operations."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from sessiondb_engine.core.layout import Part, number_in
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.sums import summing
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.text import clip
from sessiondb_engine.core.times import stamp
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import known_or, optional_id, require_id, require_not_negative
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1 import tool_calls_pb2 as pb
from sessiondb_proto.v1.phase_pb2 import PHASE_UNSPECIFIED, Phase

from ..costs.amounts import require_amounts
from ..costs.books import exists
from ..costs.indexes import Facet, index_key
from ..costs.listing import list_range
from ..sessions.records import load_session
from . import profiles

MAX_ERROR_BYTES = 4_000

_AMOUNTS = ("input_tokens", "output_tokens", "duration_ms")


def _by_id(key: bytes, call: pb.ToolCallRecord) -> list[bytes]:
    # With the number, as a deleted session's record of the same id may not be reclaimed yet.
    place = (call.tool_call_id, number_in(key))
    return [index_key(Facet.TOOL_CALL_BY_ID, None, *place)] if call.tool_call_id else []


# Keyed by session and seq.
TOOL_CALLS = Table(Part.TOOL_CALL, pb.ToolCallRecord, _by_id)


@operation
def record_tool_call(txn: WriteTxn, request: pb.RecordToolCallRequest) -> pb.ToolCallRecord:
    call = _read_report(request, txn.now_ns)
    record = load_session(txn, request.session_id)
    return _record(txn, record, call, count(_next_seq(txn, record)))


def adopt_tool_calls(
    txn: WriteTxn, record: SessionRecord, calls: Sequence[pb.ToolCallRecord]
) -> None:
    """Records each as `record_tool_call` would."""
    first = _next_seq(txn, record)
    txn.prefetch(TOOL_CALLS.key(record.number, first + n) for n in range(len(calls)))
    seqs = count(first)
    reports = [_read_report(call, txn.now_ns) for call in calls]
    read_together(txn, reports, lambda call: _find(txn, call.tool_call_id))
    profiles.prefetch(txn, record.number, reports)
    with summing(txn):
        for call in reports:
            _record(txn, record, call, seqs)


def _next_seq(txn: ReadTxn, record: SessionRecord) -> int:
    return 1 + sum(row.calls for row in profiles.phase_totals(txn, record.number))


def _record(
    txn: WriteTxn, record: SessionRecord, call: pb.ToolCallRecord, seqs: Iterator[int]
) -> pb.ToolCallRecord:
    known = None
    if key := _find(txn, call.tool_call_id):
        known = txn.follow(TOOL_CALLS, key)
        call = _complete(known, call)
        if call == known:
            return known
        profiles.count(txn, number_in(key), known, -1)
    else:
        call.session_id = record.session.id
        call.seq = next(seqs)
        key = TOOL_CALLS.key(record.number, call.seq)
    txn.save(TOOL_CALLS, key, call)
    profiles.count(txn, number_in(key), call)
    kind = feed_pb2.EVENT_KIND_TOOL_CALL_RECORDED
    txn.publish(feed_pb2.Event(kind=kind, session_id=call.session_id), known, call)
    return call


def _read_report(
    request: pb.RecordToolCallRequest | pb.ToolCallRecord, now_ns: int
) -> pb.ToolCallRecord:
    require_amounts(request, _AMOUNTS)
    call = pb.ToolCallRecord(
        tool_call_id=optional_id(request.tool_call_id, "tool_call_id"),
        tool_name=require_id(request.tool_name, "tool_name"),
        phase=known_or(Phase, request.phase, PHASE_UNSPECIFIED),
        error=clip(request.error, MAX_ERROR_BYTES),
        **{field: getattr(request, field) for field in _AMOUNTS},
    )
    stamp(call.timestamp, request, "timestamp", now_ns)
    return call


def _find(txn: ReadTxn, tool_call_id: str) -> bytes | None:
    entries = txn.scan(index_key(Facet.TOOL_CALL_BY_ID, None, tool_call_id)) if tool_call_id else ()
    return next((key for _, key in entries if exists(txn, number_in(key))), None)


def _complete(known: pb.ToolCallRecord, report: pb.ToolCallRecord) -> pb.ToolCallRecord:
    """A call may be reported when it starts, and again once its result is in."""
    call = clone(known)
    for field in _AMOUNTS:
        setattr(call, field, max(getattr(known, field), getattr(report, field)))
    call.error = known.error or report.error
    return call


@operation
def list_tool_calls(txn: ReadTxn, request: pb.ListToolCallsRequest) -> pb.ListToolCallsResponse:
    prefix = TOOL_CALLS.key(load_session(txn, request.session_id).number)
    return list_range(txn, request, pb.ListToolCallsResponse(), TOOL_CALLS.decode, prefix)


@operation
def list_tool_profiles(
    txn: ReadTxn, request: pb.ListToolProfilesRequest
) -> pb.ListToolProfilesResponse:
    number = _scope(txn, request)
    read = partial(profiles.read_with_means, txn, number)
    ranking = index_key(Facet.PROFILE_BY_TOKENS, number)
    return list_range(txn, request, pb.ListToolProfilesResponse(), read, ranking)


@operation
def split_budget(txn: ReadTxn, request: pb.SplitBudgetRequest) -> pb.SplitBudgetResponse:
    require_not_negative(request.tokens, "tokens")
    rows = profiles.phase_totals(txn, _scope(txn, request))
    used = {row.phase: row.total_tokens for row in rows}
    return pb.SplitBudgetResponse(phases=profiles.split(request.tokens, used))


def _scope(txn: ReadTxn, request: pb.ListToolProfilesRequest | pb.SplitBudgetRequest) -> int | None:
    return load_session(txn, request.session_id).number if request.HasField("session_id") else None
