"""Turns one message of the OpenAI or Anthropic API into the store's messages."""

from dataclasses import dataclass, field
from typing import Any

from .json_values import as_text, text_at

# The fields of a Message, as the client takes them.
Fields = dict[str, Any]

_TEXT_BLOCKS = {"text", "input_text", "output_text"}
_THINKING_BLOCKS = {"thinking", "redacted_thinking"}
_ATTACHMENTS = {
    "image": "image",
    "image_url": "image",
    "input_image": "image",
    "input_audio": "audio",
    "document": "document",
    "file": "file",
    "search_result": "search result",
}
_SPEAKING_ROLES = {"user", "assistant", "system", "developer"}
_RESULT_ROLES = {"tool", "function"}


@dataclass
class _Turn:
    """A run of blocks with no tool result among them."""

    texts: list[str] = field(default_factory=list)
    thoughts: list[str] = field(default_factory=list)
    calls: list[Fields] = field(default_factory=list)

    def as_fields(self, role: str) -> Fields:
        thinking = _join(self.thoughts)
        return {
            "role": role,
            "content": _join(self.texts),
            "tool_calls": self.calls,
            "metadata": {"thinking": thinking} if thinking else {},
        }


class Projector:
    """For one conversation, as it remembers the calls that have yet to be answered."""

    def __init__(self) -> None:
        self._tool_names: dict[str, str] = {}
        self._unknown_types: list[str] = []
        self._legacy_calls = 0

    def project(self, role: str, message: dict[str, Any]) -> list[Fields]:
        """At least one message: each tool result, and what lies between them, in order."""
        if role in _RESULT_ROLES:
            call_id = text_at(message, "tool_call_id")
            if role == "function" and self._legacy_calls:
                call_id = self._legacy_call_id
            return [self._result(call_id, message)]

        if role not in _SPEAKING_ROLES:
            self._unknown_types.append(f"role {role}")
        parts: list[_Turn | Fields] = []

        def turn() -> _Turn:
            if parts and isinstance(last := parts[-1], _Turn):
                return last
            parts.append(new := _Turn())
            return new

        if reasoning := text_at(message, "reasoning_content"):
            turn().thoughts.append(reasoning)
        for block in blocks_of(message.get("content")):
            kind = text_at(block, "type")
            if kind.endswith("tool_result"):
                parts.append(self._result(text_at(block, "tool_use_id"), block))
            elif kind.endswith("tool_use"):
                turn().calls.append(self._call(text_at(block, "id"), block, "input"))
            elif kind in _THINKING_BLOCKS:
                turn().thoughts.append(text_at(block, "thinking"))
            else:
                turn().texts.append(self._readable(block))
        if refusal := text_at(message, "refusal"):
            turn().texts.append(refusal)
        if (calls := self._openai_calls(message)) or not parts:
            turn().calls.extend(calls)
        role = "system" if role == "developer" else role
        return [part.as_fields(role) if isinstance(part, _Turn) else part for part in parts]

    def take_unknown_types(self) -> list[str]:
        taken, self._unknown_types = self._unknown_types, []
        return taken

    @property
    def _legacy_call_id(self) -> str:
        # `function_call` has no id, and the store pairs a result with its call by one.
        return f"function-call-{self._legacy_calls}"

    def _openai_calls(self, message: dict[str, Any]) -> list[Fields]:
        calls = []
        for call in blocks_of(message.get("tool_calls")):
            call_id = text_at(call, "id")
            if text_at(call, "custom", "name"):
                calls.append(self._call(call_id, call["custom"], "input"))
            elif isinstance(call, dict):
                calls.append(self._call(call_id, call.get("function", call), "arguments"))
        if isinstance(legacy := message.get("function_call"), dict):
            self._legacy_calls += 1
            calls.append(self._call(self._legacy_call_id, legacy, "arguments"))
        return calls

    def _call(self, call_id: str, call: Any, arguments_key: str) -> Fields:
        name = self._tool_names[call_id] = text_at(call, "name")
        arguments = call.get(arguments_key) if isinstance(call, dict) else None
        return {"id": call_id, "name": name, "arguments": as_text(arguments)}

    def _result(self, call_id: str, result: dict[str, Any]) -> Fields:
        content = result.get("content")
        return {
            "role": "tool",
            "content": _join([self._readable(block, is_data=True) for block in blocks_of(content)]),
            "tool_call_id": call_id,
            "tool_name": self._tool_names.pop(call_id, "") or text_at(result, "name"),
            "tool_is_error": result.get("is_error") is True
            or text_at(content, "type").endswith("_error"),
            "metadata": {},
        }

    def _readable(self, block: Any, is_data: bool = False) -> str:
        """The text of a block, or a few words in place of one that has none."""
        kind = text_at(block, "type")
        if kind in _TEXT_BLOCKS or (not kind and text_at(block, "text")):
            return as_text(block.get("text"))
        if kind == "refusal":
            return text_at(block, "refusal")
        if kind == "tool_reference":
            return f"[tool: {text_at(block, 'tool_name')}]"
        if kind == "web_search_result":
            return f"{text_at(block, 'title')} <{text_at(block, 'url')}>"
        if kind in _ATTACHMENTS:
            media_type = text_at(block, "source", "media_type")
            return f"[{_ATTACHMENTS[kind]}{media_type and ': '}{media_type}]"
        if is_data or not kind:
            return as_text(block)
        self._unknown_types.append(kind)
        return f"[{kind}]"


def blocks_of(content: Any) -> list[Any]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    if content is None:
        return []
    return content if isinstance(content, list) else [content]


def tie_to_source(
    messages: list[Fields], source_id: str, text: str, payload_format: str, group_id: str = ""
) -> None:
    """Gives the messages that came from one record their ids, and the first one its original."""
    messages[0].update(payload=text.encode(), payload_format=payload_format)
    for position, message in enumerate(messages):
        message["id"] = f"{source_id}.{position}" if position else source_id
        message["group_id"] = group_id or source_id


def _join(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))
