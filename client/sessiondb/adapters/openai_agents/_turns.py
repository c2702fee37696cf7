"""The turns of a conversation, described as AdvancedSQLiteSession describes them."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb._formats.openai_agents.items import to_items
from sessiondb.types import Message
from sessiondb_engine.providers.json_values import blocks_of, text_at

_PREVIEW_CHARACTERS = 100
_SEARCH_TYPES = {"tool_search_call", "tool_search_output"}
_MCP_TYPES = {"mcp_call", "mcp_approval_request"}
_NAMELESS_CALLS = {
    "apply_patch_call",
    "code_interpreter_call",
    "computer_call",
    "file_search_call",
    "shell_call",
    "web_search_call",
}
_NAMED_CALLS = {"custom_tool_call", "function_call", "tool_call", "tool_search_call"}
_CALLS = _NAMED_CALLS | _NAMELESS_CALLS | _MCP_TYPES


@dataclass
class Turn:
    """A user's message and all that follows it. Turn 0 is what comes before the first."""

    number: int
    messages: list[Message] = field(default_factory=list)

    @property
    def items(self) -> list[Any]:
        return to_items(self.messages)

    def mentions(self, term: str) -> bool:
        texts = (text_at(part, "text") for part in blocks_of(self._prompt()))
        return self.number > 0 and any(term.lower() in text.lower() for text in texts)

    def describe(self, *, is_brief: bool) -> dict[str, Any]:
        prompt = self._prompt()
        text = prompt if isinstance(prompt, str) else json.dumps(prompt, ensure_ascii=False)
        if is_brief and len(text) > _PREVIEW_CHARACTERS:
            text = text[:_PREVIEW_CHARACTERS] + "..."
        return {
            "turn": self.number,
            "content": text,
            "full_content": prompt,
            "timestamp": as_sqlite_time(self.messages[0].timestamp),
            "can_branch": True,
        }

    def outline(self) -> list[dict[str, str | None]]:
        return [{"type": _type_of(item), "tool_name": _tool_of(item)} for item in self.items]

    def tool_usage(self) -> list[tuple[str, int, int]]:
        outline = self.outline()
        types = {entry["type"] for entry in outline}
        # A search that the server ran may have left only its output.
        counted = _CALLS if "tool_search_call" in types else _CALLS | _SEARCH_TYPES
        calls = Counter(entry["tool_name"] or "" for entry in outline if entry["type"] in counted)
        return [(name, times, self.number) for name, times in sorted(calls.items())]

    def awaits_a_result(self) -> bool:
        called = {call.id for message in self.messages for call in message.tool_calls}
        # The server runs its own tools, and they have an id but no call_id.
        asked = {text_at(item, "call_id") for item in self.items} & called - {""}
        return not asked <= {message.tool_call_id for message in self.messages}

    def _prompt(self) -> Any:
        first = next(iter(to_items(self.messages[:1])), None)
        return first.get("content", "") if isinstance(first, dict) else ""


def split_into_turns(messages: Iterable[Message]) -> list[Turn]:
    turns = [Turn(0)]
    for message in messages:
        if message.role == "user":
            turns.append(Turn(len(turns)))
        turns[-1].messages.append(message)
    return [turn for turn in turns if turn.messages]


def as_sqlite_time(timestamp: Timestamp) -> str:
    return timestamp.ToDatetime().isoformat(" ", "seconds")


def _type_of(item: Any) -> str:
    role = text_at(item, "role")
    return role if role in ("user", "assistant") else text_at(item, "type") or "other"


def _tool_of(item: Any) -> str | None:
    kind, name = text_at(item, "type"), text_at(item, "name")
    if kind in _SEARCH_TYPES:
        return "tool_search"
    if kind in _NAMELESS_CALLS:
        return kind
    if kind in _MCP_TYPES and (server := text_at(item, "server_label")):
        return f"{server}.{name}" if name else server
    namespace = text_at(item, "namespace")
    return f"{namespace}.{name}" if name and namespace not in ("", name) else name or None
