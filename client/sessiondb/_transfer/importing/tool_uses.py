"""Makes records of tool calls from the messages that hold the calls and their results."""

from collections.abc import Iterator
from datetime import timedelta

from sessiondb._formats.findings import Entry, Fields, ToolUse
from sessiondb_engine.core.text import clip, trim, whole_characters
from sessiondb_engine.domains.transcripts import estimate as tokens
from sessiondb_engine.limits import MAX_ID_BYTES
from sessiondb_engine.providers.call_ids import call_id

_ERROR_CHARACTERS = 200


class ToolUses:
    """For one session. A call is reported when it is made, and again with its result."""

    def __init__(self) -> None:
        self._unanswered: dict[str, Fields] = {}

    def find(self, entry: Entry) -> Iterator[ToolUse]:
        message = entry.fields
        for position, call in enumerate(message.get("tool_calls", ())):
            record_id = call_id(call["id"], entry.session.family, message["id"], position)
            started = describe_call(record_id, call["name"], call["arguments"])
            started["timestamp"] = message.get("timestamp")
            self._unanswered[call["id"]] = started
            yield ToolUse(entry.session, entry.line, started)
        if "tool_call_id" in message and message["tool_call_id"] in self._unanswered:
            use = self._unanswered.pop(message["tool_call_id"])
            use = use | describe_result(message["content"], message.get("tool_is_error", False))
            if use["timestamp"] and (ended := message.get("timestamp")):
                use["duration_ms"] = max(0, (ended - use["timestamp"]) // timedelta(milliseconds=1))
            yield ToolUse(entry.session, entry.line, use)


def describe_call(record_id: str, name: str, arguments: str) -> Fields:
    return {
        "tool_call_id": record_id,
        "tool_name": clip(trim(whole_characters(name)), MAX_ID_BYTES) or "unknown",
        "input_tokens": _estimate(arguments),
    }


def describe_result(output: str, is_error: bool) -> Fields:
    error = (" ".join(output[:_ERROR_CHARACTERS].split()) or "failed") if is_error else ""
    return {"output_tokens": _estimate(output), "error": error}


def _estimate(text: str) -> int:
    return tokens.of_text(text) if text else 0
