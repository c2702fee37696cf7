"""Tells a chat message, in the format of any codec or in ShareGPT's, and reads it."""

import json
from contextlib import suppress
from typing import Any

from sessiondb_engine.providers.codecs import AI_SDK, GEMINI, LANGCHAIN, OPENAI_CHAT, recognise
from sessiondb_engine.providers.codecs.langchain import fields_of
from sessiondb_engine.providers.json_values import blocks_of, list_at, text_at
from sessiondb_engine.providers.parts import Turn

# The keys under which a request or a data set has its messages.
CONVERSATION_KEYS = ("messages", "contents", "input", "conversations", "conversation")

_CONTENT_KEYS = {"content", "parts", "tool_calls", "function_call", "toolInvocations"}
_PLAIN_KEYS = {"role", "content"}
_OTHER_TEXT_KEYS = ("text", "message", "value", "body")
_LANGCHAIN_TYPES = ("human", "ai", "system", "tool", "function")
_ITEM_TYPES = ("reasoning", "item_reference", "compaction")
_SHAREGPT_ROLES = {
    **dict.fromkeys(("human", "user"), "user"),
    **dict.fromkeys(("gpt", "chatgpt", "bing", "bard", "model", "assistant"), "assistant"),
    **dict.fromkeys(("observation", "tool", "function_response"), "tool"),
    "function_call": "assistant",
    "system": "system",
}


def has_role(value: Any) -> bool:
    return bool(text_at(value, "role").strip())


def is_message(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    if has_role(value):
        # One whose words are under a key that no format has would be stored empty.
        return not (_CONTENT_KEYS.isdisjoint(value) and any(map(value.get, _OTHER_TEXT_KEYS)))
    return _is_sharegpt(value) or _is_langchain(value) or _is_item(value) or _is_gemini(value)


def is_surely_message(value: Any) -> bool:
    """Enough to go on for a whole file. Staff have roles too, and mail has a `from`."""
    if has_role(value):
        return not _CONTENT_KEYS.isdisjoint(value)
    if _is_sharegpt(value):
        return value["from"].strip().lower() in _SHAREGPT_ROLES
    if _is_langchain(value):
        return fields_of(value)["type"] in ("human", "ai")
    return is_message(value) and ("call_id" in value or _is_gemini(value))


def is_old_ui_message(message: dict[str, Any]) -> bool:
    """The AI SDK's, up to version 4. Its `content` is only a part of what it says."""
    return "toolInvocations" in message or "experimental_attachments" in message


def read_message(message: dict[str, Any]) -> list[Turn]:
    """One that is in no format, or mixes several, is read as well as can be."""
    if has_role(message):
        message = {**message, "role": message["role"].strip().lower()}
    elif _is_sharegpt(message):
        return OPENAI_CHAT.read(_from_sharegpt(message))
    elif _is_langchain(message):
        return LANGCHAIN.read(message)
    if "content" not in message and isinstance(parts := message.get("parts"), str | list | dict):
        # Google's SDKs take bare text for a part, and one part for a list of them.
        listed = parts if isinstance(parts, list) else [parts]
        message = message | {"parts": [{"text": p} if isinstance(p, str) else p for p in listed]}
    if is_old_ui_message(message):
        return AI_SDK.read(message)
    is_plain = isinstance(message.get("content"), str) and message.keys() <= _PLAIN_KEYS
    fallback = GEMINI if _is_gemini(message) else OPENAI_CHAT
    return (OPENAI_CHAT if is_plain else recognise(message) or fallback).read(message)


def system_message(prompt: Any) -> dict[str, Any]:
    """For a system prompt that stands beside the messages."""
    if not (isinstance(prompt, str) or all(text_at(each, "type") for each in blocks_of(prompt))):
        parts = list_at(prompt, "parts") or blocks_of(prompt)
        texts = (each if isinstance(each, str) else text_at(each, "text") for each in parts)
        prompt = "\n\n".join(filter(None, texts)) or prompt
    return {"role": "system", "content": prompt}


def _is_sharegpt(value: Any) -> bool:
    return bool(text_at(value, "from")) and isinstance(value.get("value"), str)


def _is_langchain(value: Any) -> bool:
    fields = fields_of(value) if text_at(value, "type") else {}
    return fields.get("type") in _LANGCHAIN_TYPES and "content" in fields


def _is_item(value: dict[str, Any]) -> bool:
    """One of the Responses API's that is no message."""
    kind = text_at(value, "type")
    return kind in _ITEM_TYPES or kind.endswith(("_call", "_output")) or kind.startswith("mcp_")


def _is_gemini(value: dict[str, Any]) -> bool:
    return any(text_at(part, "text") for part in list_at(value, "parts")) and "type" not in value


def _from_sharegpt(message: dict[str, Any]) -> dict[str, Any]:
    speaker, text = message["from"].strip().lower(), message["value"]
    item = {"role": _SHAREGPT_ROLES.get(speaker, speaker), "content": text}
    if speaker == "function_call":
        with suppress(ValueError, TypeError, KeyError):
            calls = [
                {"function": {"name": call["name"], "arguments": call.get("arguments", {})}}
                for call in blocks_of(json.loads(text))
            ]
            return item | {"content": "", "tool_calls": calls}
    return item
