"""Adding to a session what it held elsewhere, just as it was there."""

from sessiondb_engine import limits
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import for_each, read_together
from sessiondb_engine.core.sums import summing
from sessiondb_engine.core.times import require_time, stamp
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import invalid, require_short
from sessiondb_proto.v1 import imports_pb2 as pb
from sessiondb_proto.v1.values_pb2 import ListValuesRequest, Value

from ..costs.recording import adopt_spend
from ..sessions.records import load_session
from ..snapshots.records import add_snapshot
from ..steps.adoption import adopt_step
from ..tool_calls.handlers import adopt_tool_calls
from ..values.space import ValueSpace
from .transcript import TranscriptRebuilder

MAX_PARTS = 10_000


@operation
def import_session_parts(
    txn: WriteTxn, request: pb.ImportSessionPartsRequest
) -> pb.ImportSessionPartsResponse:
    count = sum(len(value) for _, value in request.ListFields() if not isinstance(value, str))
    limits.require_within(count, MAX_PARTS, "The request", "items", "Send it in parts.")
    record = load_session(txn, request.session_id)
    session_id = record.session.id
    TranscriptRebuilder(txn, record).rebuild(request)
    for snapshot in request.snapshots:
        add_snapshot(txn, record, snapshot)
    space = ValueSpace(txn, ListValuesRequest(session_id=session_id))
    read_together(txn, request.values, lambda value: space.find(value.key))
    for position, value in enumerate(request.values):
        new = _read_value(value, f"values[{position}]", txn.now_ns)
        space.put(txn, space.find(new.key), new)
    adopt_tool_calls(txn, record, request.tool_calls)
    with summing(txn):
        spend = enumerate(request.spend)
        for_each(txn, spend, lambda row: adopt_spend(txn, record, row[1], f"spend[{row[0]}]"))
    steps = enumerate(request.steps)
    for_each(txn, steps, lambda row: adopt_step(txn, record, row[1], f"steps[{row[0]}]"))
    return pb.ImportSessionPartsResponse()


def _read_value(given: Value, where: str, now_ns: int) -> Value:
    limits.require_within(
        len(given.data), limits.MAX_VALUE_BYTES, where, "bytes", "Split it over several keys."
    )
    require_short(given.format, f"{where}.format")
    if not 0 <= given.ttl_seconds <= limits.MAX_TTL_SECONDS:
        raise invalid(f"{where}.ttl_seconds", f"is {given.ttl_seconds}. Give 0 to 100 years.")
    if given.HasField("expires_at"):
        require_time(given.expires_at, f"{where}.expires_at")
    value = clone(given)
    for name in ("created_at", "updated_at"):
        stamp(getattr(value, name), given, name, now_ns)
    return value
