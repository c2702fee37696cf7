"""Who speaks in a message, and what a tool was called with."""

import json
import shlex

from sessiondb.types import Message, ToolCall
from sessiondb_proto.v1 import transcripts_pb2

from .safe_text import safe_line

_KINDS = {
    transcripts_pb2.MESSAGE_KIND_SUMMARY: "summary of earlier messages",
    transcripts_pb2.MESSAGE_KIND_INJECTION: "plan and tasks",
    transcripts_pb2.MESSAGE_KIND_ANCHORS: "anchors",
}
_SHELL_FLAGS = ("-c", "-lc")


def speaker_of(message: Message) -> str:
    if message.role == "tool":
        return "assistant"
    if message.kind in _KINDS:
        return _KINDS[message.kind]
    role = safe_line(message.role) or "message"
    if "injected" in message.metadata:
        return "injected"
    return f"{role}, going back to an earlier point" if "replaces" in message.metadata else role


def tool_arguments(call: ToolCall, brief: bool = False) -> dict[str, str]:
    """By name. Arguments that are no JSON object have the empty name.

    If `brief`, a command that came as a list of words is written as one would type it.
    """
    try:
        parsed = json.loads(call.arguments)
        if isinstance(parsed, dict):
            return {name: _as_text(name, value, brief) for name, value in parsed.items()}
    except (ValueError, RecursionError):
        pass
    return {"": call.arguments} if call.arguments else {}


def _as_text(name: str, value: object, brief: bool) -> str:
    if isinstance(value, str):
        return value
    if brief and name == "command" and isinstance(value, list):
        words = [word for word in value if isinstance(word, str)]
        if words and words == value:
            return words[2] if len(words) == 3 and words[1] in _SHELL_FLAGS else shlex.join(words)
    return json.dumps(value, ensure_ascii=False)
