"""Applies a redaction policy to a request and its answer. What is stored keeps the real values."""

from functools import cache
from typing import Any

from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.message import Message

from sessiondb_engine.core.protobufs import M, clone
from sessiondb_engine.errors import PermissionDenied
from sessiondb_engine.methods import METHODS
from sessiondb_proto.v1.live_pb2 import ListLiveStatesRequest, LiveChanges
from sessiondb_proto.v1.live_state_pb2 import (
    LifecycleEvent,
    LiveState,
    RedactionPolicy,
    SubagentState,
)

from .lifecycle import PARENT_REASON, RETENTION_REASON, STALE_REASON

# For each kind of message, the flag that hides each sensitive field.
_HIDDEN_BY: dict[Any, dict[str, str]] = {
    LiveState.DESCRIPTOR: {
        "working_dir": "working_dir",
        "branch": "branch",
        "model": "model",
        "session_id": "session_id",
        "slug": "session_id",
        "source": "source",
    },
    SubagentState.DESCRIPTOR: {
        "model": "model",
        "id": "session_id",
        "parent_id": "session_id",
        "slug": "session_id",
    },
    LifecycleEvent.DESCRIPTOR: {"session_id": "session_id", "source": "source"},
}
_OWN_REASONS = {PARENT_REASON, STALE_REASON, RETENTION_REASON}
_RESPONSE_TYPES = {each.response_type.DESCRIPTOR.full_name: each.response_type for each in METHODS}


def redact(message: M, policy: RedactionPolicy) -> M:
    """Any message with the live state in it redacted, however deep. The original is unchanged."""
    if not policy.ListFields() or not _may_hold_live_state(message.DESCRIPTOR):
        return message
    redacted = clone(message)
    _blank(redacted, policy)
    return redacted


def require_allowed(request: Message, policy: RedactionPolicy) -> None:
    """Refuses a filter that would tell the caller what its policy hides."""
    if policy.source and isinstance(request, ListLiveStatesRequest) and request.HasField("source"):
        raise PermissionDenied(
            "FIELD_REDACTED",
            "The server hides source from this caller, so it cannot be a filter. List without it.",
            field="source",
        )


def _blank(message: Message, policy: RedactionPolicy) -> None:
    if isinstance(message, Packed):
        response_type = _RESPONSE_TYPES.get(message.TypeName())
        if response_type is not None and _may_hold_live_state(response_type.DESCRIPTOR):
            message.Pack(redact(response_type.FromString(message.value), policy))
        return
    for name, flag in _HIDDEN_BY.get(message.DESCRIPTOR, {}).items():
        if getattr(policy, flag):
            message.ClearField(name)
    if isinstance(message, LifecycleEvent) and message.reason not in _OWN_REASONS:
        message.reason = ""
    if isinstance(message, LiveChanges) and policy.session_id:
        message.removed_ids[:] = [""] * len(message.removed_ids)
    for field, value in message.ListFields():
        if field.message_type is not None and _may_hold_live_state(field.message_type):
            for inner in [value] if isinstance(value, Message) else value:
                _blank(inner, policy)


@cache
def _may_hold_live_state(descriptor: Any) -> bool:
    """Read from the schema, so that an RPC added later is covered too."""
    reached = [descriptor]
    for each in reached:
        reached += {field.message_type for field in each.fields} - {None, *reached}
    return any(each in _HIDDEN_BY or each is Packed.DESCRIPTOR for each in reached)
