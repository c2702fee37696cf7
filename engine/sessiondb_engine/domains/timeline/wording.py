"""A timeline in words."""

import re

from sessiondb_engine.core.times import NS_PER_SECOND
from sessiondb_proto.v1.timeline_pb2 import Timeline, TimelineEvent

_NS_PER_MILLISECOND = 1_000_000
_RULE = "═" * 39
_LINE_BREAK = re.compile(r"\r\n|[\n\v\f\r\x85\u2028\u2029]")
_PENCIL = "\u270f\ufe0f"
_FORMS = {
    "user_input": '📝 User: "{}"',
    "action": "🔍 {}",
    "decision": "💡 Decision: {}",
    "file_change": _PENCIL + " {}",
    "milestone": "✅ Milestone: {}",
    "error": "❌ Error: {}",
}


def heading(timeline: Timeline) -> list[str]:
    return [f"Session Timeline ({_long_duration(timeline.duration_ns)}):\n", f"{_RULE}\n"]


def footing(timeline: Timeline) -> list[str]:
    counts = f"Actions: {timeline.action_count} | Decisions: {timeline.decision_count}"
    return [f"{_RULE}\n", f"Duration: {_long_duration(timeline.duration_ns)} | {counts}\n"]


def event_line(event: TimelineEvent, offset_ns: int, max_width: int) -> str:
    minutes, seconds = divmod(offset_ns // NS_PER_SECOND, 60)
    line = f"{minutes:02}:{seconds:02}  {_FORMS.get(event.type, '• {}').format(_gist(event))}"
    if event.duration_ns:
        line += f" ({short_duration(event.duration_ns)})"
    line = _LINE_BREAK.sub(" ", line)
    return f"{line}\n" if len(line) <= max_width else f"{line[: max_width - 1]}…\n"


def summarise(timeline: Timeline, last_milestone: TimelineEvent | None) -> str:
    if not timeline.event_count:
        return "Empty session with no recorded events."
    counts = {
        "actions were performed": timeline.action_count,
        "decisions were made": timeline.decision_count,
        "files were changed": timeline.file_change_count,
        "milestones were reached": timeline.milestone_count,
        "errors occurred": timeline.error_count,
    }
    sentences = [
        f"Session {timeline.session_id} lasted {_long_duration(timeline.duration_ns)} "
        f"with {timeline.event_count} total events.",
        *(f"{count} {what}." for what, count in counts.items() if count),
    ]
    if last_milestone is not None:
        sentences.append(f"Final milestone: {last_milestone.content}.")
    return " ".join(sentences)


def _gist(event: TimelineEvent) -> str:
    metadata = event.metadata
    if event.type == "action" and "tool" in metadata and "target" in metadata:
        return f"{metadata['tool']}: {metadata['target']}"
    if event.type == "file_change" and "action" in metadata and "path" in metadata:
        action = metadata["action"]
        return f"{action[:1].upper()}{action[1:]} {metadata['path']}"
    return event.content


def _long_duration(duration_ns: int) -> str:
    minutes, seconds = divmod(duration_ns // NS_PER_SECOND, 60)
    if not minutes:
        return f"{seconds}s"
    return f"{minutes}m {seconds}s" if seconds else f"{minutes}m"


def short_duration(duration_ns: int) -> str:
    if duration_ns < NS_PER_SECOND // 10:
        return f"{duration_ns // _NS_PER_MILLISECOND}ms"
    return f"{duration_ns / NS_PER_SECOND:.1f}s"
