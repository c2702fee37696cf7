"""Finds the item in a message's payload, whoever stored it and in whichever release."""

from collections.abc import Callable
from typing import Any

from sessiondb_proto.v1.transcripts_pb2 import Message

from . import item_json
from .checks import NotAnItem
from .codec import Codec
from .codecs import ANTHROPIC, CODECS, GEMINI, OPENAI_CHAT, OPENAI_RESPONSES, recognise
from .codecs.openai_chat import MESSAGE_KEYS
from .json_values import object_at
from .parts import Json

_Found = tuple[Codec | None, Any]

# The payloads in which one reply is a run of messages, whether or not they share a group.
RESPONSES_PAYLOADS = frozenset(
    {OPENAI_RESPONSES.name, "openai_agents_js", "codex", "openai-agents", "openai-agents/outline"}
)


def item_in(message: Message, wanted: Codec) -> tuple[Codec, Json] | None:
    """An item that is as much in the `wanted` format as in another counts as that."""
    name = message.payload_format
    if not message.payload or (name not in CODECS and name not in _WRAPPED):
        return None
    try:
        value = item_json.load(message.payload)
        codec, item = (
            _WRAPPED[name](value, message, wanted) if name in _WRAPPED else _bare(name, value)
        )
        if codec:
            codec.check(item)
    except (NotAnItem, ValueError, RecursionError, LookupError, TypeError, AttributeError):
        return None  # A payload is the caller's own, and may hold anything.
    return (codec, item) if codec else None


def _bare(name: str, value: Json) -> _Found:
    items = CODECS[name].items_in(value)
    (item,) = [value] if items is None else items
    return CODECS[name], item


def _claude_code(line: Json, *_: Any) -> _Found:
    said = object_at(line, "message") or {"content": line["attachment"]["prompt"]}
    role = "assistant" if line["type"] == "assistant" else "user"
    return ANTHROPIC, {"role": role, "content": said["content"]}


def _codex(line: Json, *_: Any) -> _Found:
    if "payload" in line and line["type"] != "response_item":
        return None, None
    item = line.get("payload", line)
    if item.get("type") == "agent_message":  # Only Codex's own service takes these.
        return None, None
    return OPENAI_RESPONSES, {k: v for k, v in item.items() if not k.startswith("internal_")}


def _chat_message(message: Json, _: Message, wanted: Codec) -> _Found:
    """A log may add its own keys, such as a time, which no API takes."""
    item = {key: value for key, value in message.items() if key in MESSAGE_KEYS}
    codec = recognise(item, wanted)
    if codec in (OPENAI_CHAT, ANTHROPIC):
        return codec, item
    return recognise(message, wanted), message


def _chat_system(prompt: Any, message: Message, wanted: Codec) -> _Found:
    return _chat_message({"role": "system", "content": prompt}, message, wanted)


def filled_outline(item: Json, message: Message) -> Json:
    """An outline has null in the place of its one text, which is in the message."""
    if item.get("type") == "function_call":
        item["arguments"] = message.tool_calls[0].arguments
    elif item.get("type") == "function_call_output":
        item["output"] = message.content
    elif item["content"] is None:
        item["content"] = message.content
    else:
        item["content"][0]["text"] = message.content
    return item


def _adk_event(event: Json, *_: Any) -> _Found:
    return GEMINI, event["content"]


_WRAPPED: dict[str, Callable[[Any, Message, Codec], _Found]] = {
    "claude-code": _claude_code,
    "codex": _codex,
    "chat-message": _chat_message,
    "chat-system": _chat_system,
    "openai-agents": lambda item, *_: (OPENAI_RESPONSES, item),
    "openai-agents/outline": lambda item, m, _: (OPENAI_RESPONSES, filled_outline(item, m)),
    "adk": _adk_event,
    "adk/lenient": _adk_event,
}
