"""How a report changes the fields of a live state. These functions leave the lifecycle alone."""

from sessiondb_engine import limits
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.times import set_time, to_ns
from sessiondb_engine.core.validation import invalid
from sessiondb_proto.stored.v1.live_records_pb2 import LiveRecord
from sessiondb_proto.v1.live_pb2 import SubagentUpdate, UpdateLiveStateRequest
from sessiondb_proto.v1.live_state_pb2 import LiveState, SubagentState

from .reports import require_few_subagents

IDLE = "idle"
TERMINAL = "terminal"
MAX_LIVE_STATE_BYTES = 1 * limits.MIB

_MAX_COUNT = 2**63 - 1
_COUNTS = ("message_count", "tool_call_count", "compaction_count")
_REPLACED = {
    "slug",
    "activity",
    "context_tokens",
    "output_tokens",
    "tokens_estimated",
    "max_context_tokens",
    "model",
    "working_dir",
    "branch",
    "current_tool",
}


def merge_report(record: LiveRecord, report: UpdateLiveStateRequest, now_ns: int) -> None:
    state = record.state
    for field, value in report.ListFields():
        if field.name in _REPLACED:
            setattr(state, field.name, value)
    state.context_utilization = _utilization(state.context_tokens, state.max_context_tokens)
    state.stale = False
    _merge_counts(state, report)
    _merge_times(record, report, now_ns)
    _merge_subagents(state, report, now_ns)
    require_few_subagents(len(state.subagents), "The live state")
    limits.require_within(
        state.ByteSize(), MAX_LIVE_STATE_BYTES, "The live state", "bytes", "Reset its subagents."
    )


def newly_finished_slugs(old: LiveState, new: LiveState) -> list[str]:
    already = {subagent.id for subagent in old.subagents if _is_named_and_finished(subagent)}
    finished = filter(_is_named_and_finished, new.subagents)
    return [subagent.slug for subagent in finished if subagent.id not in already]


def _is_named_and_finished(subagent: SubagentState) -> bool:
    return bool(subagent.slug) and subagent.activity == TERMINAL


def _utilization(context_tokens: int, max_context_tokens: int) -> float:
    return min(1.0, context_tokens / max_context_tokens) if max_context_tokens else 0.0


def _merge_counts(state: LiveState, report: UpdateLiveStateRequest) -> None:
    for name in _COUNTS:
        total = getattr(report, f"{name}_delta") + (0 if report.reset else getattr(state, name))
        if total > _MAX_COUNT:
            raise invalid(f"{name}_delta", f"takes {name} past 64 bits. Check it, or use reset.")
        setattr(state, name, total)


def _merge_times(record: LiveRecord, report: UpdateLiveStateRequest, now_ns: int) -> None:
    state = record.state
    set_time(state.last_data_received_at, now_ns)
    if report.HasField("started_at"):
        if not record.start_reported or to_ns(report.started_at) < to_ns(state.started_at):
            state.started_at.CopyFrom(report.started_at)
        record.start_reported = True
    if report.HasField("last_activity_at"):
        is_later = to_ns(report.last_activity_at) > to_ns(state.last_activity_at)
        if is_later or not state.HasField("last_activity_at"):
            state.last_activity_at.CopyFrom(report.last_activity_at)


def _merge_subagents(state: LiveState, report: UpdateLiveStateRequest, now_ns: int) -> None:
    if not (report.subagents or report.reset):
        return
    by_id = {} if report.reset else {each.id: clone(each) for each in state.subagents}
    for update in report.subagents:
        _merge_subagent(by_id.setdefault(update.id, SubagentState()), update, now_ns)
    del state.subagents[:]
    state.subagents.extend(by_id.values())


def _merge_subagent(subagent: SubagentState, update: SubagentUpdate, now_ns: int) -> None:
    if (
        subagent.activity == TERMINAL
        and update.HasField("activity")
        and update.activity != TERMINAL
    ):
        subagent.ClearField("completed_at")
    for field, value in update.ListFields():
        if field.message_type is None:
            setattr(subagent, field.name, value)
        else:
            getattr(subagent, field.name).CopyFrom(value)
    if subagent.activity == TERMINAL and not subagent.HasField("completed_at"):
        set_time(subagent.completed_at, now_ns)
