"""Checks an update, and puts it in the one form that merging reads."""

from sessiondb_engine import limits
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.times import require_time
from sessiondb_engine.core.validation import (
    masked_fields,
    optional_id,
    require_id,
    require_not_negative,
)
from sessiondb_proto.v1.live_pb2 import SubagentUpdate, UpdateLiveStateRequest

MAX_SUBAGENTS = 1_000
MAX_WORKING_DIR_BYTES = 4 * limits.KIB

# These are compared with one another, so they are trimmed as ids are. Other text is kept as given.
_NAMES = {"id", "parent_id", "source", "slug"}


def read_report(request: UpdateLiveStateRequest) -> UpdateLiveStateRequest:
    """A copy in which the fields to apply are set, a cleared one to nothing, and no others."""
    names = masked_fields(request, never={"session_id"})
    report = clone(request)
    for field in request.DESCRIPTOR.fields:
        if field.name not in names:
            report.ClearField(field.name)
        elif field.message_type is None:
            setattr(report, field.name, getattr(request, field.name))
    if report.max_context_tokens < 0:
        report.max_context_tokens = 0
    _check_fields(report, path="")
    require_few_subagents(len(report.subagents), "The update")
    for position, subagent in enumerate(report.subagents):
        require_id(subagent.id, f"subagents[{position}].id")
        _check_fields(subagent, path=f"subagents[{position}].")
    report.session_id = require_id(request.session_id, "session_id")
    return report


def require_few_subagents(count: int, what: str) -> None:
    advice = "Send those that still matter, with reset."
    limits.require_within(count, MAX_SUBAGENTS, what, "subagents", advice)


def _check_fields(message: UpdateLiveStateRequest | SubagentUpdate, path: str) -> None:
    for field, value in message.ListFields():
        label = path + field.name
        if field.name in _NAMES:
            setattr(message, field.name, optional_id(value, label))
        elif isinstance(value, str):
            limit = MAX_WORKING_DIR_BYTES if field.name == "working_dir" else limits.MAX_ID_BYTES
            limits.require_within(len(value.encode()), limit, label, "bytes", "Shorten it.")
        elif isinstance(value, int):
            require_not_negative(value, label)
        elif field.name != "subagents":
            require_time(value, label)
