"""The operations that add to a timeline."""

from collections.abc import Mapping
from typing import Any

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.times import require_time, set_time
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import (
    optional_id,
    require_not_negative,
    require_short,
    require_text,
)
from sessiondb_engine.limits import MIB, require_within
from sessiondb_proto.v1 import timeline_pb2 as pb

from .events import EventsEditor
from .reading import describe

MAX_EVENT_BYTES = 1 * MIB
MAX_EVENTS_PER_IMPORT = 100_000


@operation
def add_timeline_event(txn: WriteTxn, request: pb.AddTimelineEventRequest) -> pb.TimelineEvent:
    require_text(request.type, "type")
    return _add(txn, request, request.type, request.content, request.metadata, request.duration_ns)


@operation
def add_action(txn: WriteTxn, request: pb.AddActionRequest) -> pb.TimelineEvent:
    tool, target = require_text(request.tool_name, "tool_name"), request.target
    metadata = {"tool": tool, "target": target}
    return _add(txn, request, "action", f"{tool} {target}", metadata, request.duration_ns)


@operation
def add_decision(txn: WriteTxn, request: pb.AddDecisionRequest) -> pb.TimelineEvent:
    return _add(txn, request, "decision", request.decision, {"reason": request.reason})


@operation
def add_milestone(txn: WriteTxn, request: pb.AddMilestoneRequest) -> pb.TimelineEvent:
    return _add(txn, request, "milestone", request.description)


@operation
def add_error(txn: WriteTxn, request: pb.AddErrorRequest) -> pb.TimelineEvent:
    return _add(txn, request, "error", request.error)


@operation
def add_file_change(txn: WriteTxn, request: pb.AddFileChangeRequest) -> pb.TimelineEvent:
    require_text(request.path, "path")
    metadata = {"path": request.path, "action": request.action}
    return _add(txn, request, "file_change", f"{request.action} {request.path}", metadata)


@operation
def import_timeline(txn: WriteTxn, request: pb.ImportTimelineRequest) -> pb.Timeline:
    count = len(request.events)
    require_within(count, MAX_EVENTS_PER_IMPORT, "The request", "events", "Send it in parts.")
    events = EventsEditor(txn, request.session_id)
    new = [clone(event) for event in request.events]
    for position, event in enumerate(new):
        _normalise(event, txn.now_ns, f"events[{position}]")
    moves_start = request.HasField("start_time") and request.start_time != events.totals.start_time
    if moves_start:
        set_time(events.totals.start_time, require_time(request.start_time, "start_time"))
    if new or moves_start:
        events.extend(new)
    return describe(events)


def _add(
    txn: WriteTxn,
    request: Any,
    event_type: str,
    content: str,
    metadata: Mapping[str, str] | None = None,
    duration_ns: int = 0,
) -> pb.TimelineEvent:
    event = pb.TimelineEvent(
        timestamp=request.timestamp if request.HasField("timestamp") else None,
        type=event_type,
        content=content,
        metadata=metadata,
        duration_ns=duration_ns,
    )
    _normalise(event, txn.now_ns)
    EventsEditor(txn, request.session_id).extend([event])
    return event


def _normalise(event: pb.TimelineEvent, now_ns: int, where: str = "") -> None:
    path = where and f"{where}."
    require_short(event.type, f"{path}type")
    require_not_negative(event.duration_ns, f"{path}duration_ns")
    if event.HasField("timestamp"):
        require_time(event.timestamp, f"{path}timestamp")
    else:
        set_time(event.timestamp, now_ns)
    # Measured without its id, so that an event that was accepted can be imported again.
    event_id, event.id = optional_id(event.id, f"{path}id"), ""
    advice = "Keep long text in a message."
    require_within(event.ByteSize(), MAX_EVENT_BYTES, where or "The event", "bytes", advice)
    event.id = event_id
