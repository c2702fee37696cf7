"""Finds chat messages in serialized state, and gives them the store's form.

It reads msgpack as plain data: no class is imported or built, so it is safe on a stranger's file.
What it cannot read, such as encrypted or pickled state, has no messages.
"""

import hashlib
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import ormsgpack

from sessiondb._formats.usage import reported_usage
from sessiondb_engine.providers import item_json
from sessiondb_engine.providers.codecs import LANGCHAIN
from sessiondb_engine.providers.projector import Projector

FINGERPRINT = "langgraph_fingerprint"
USUAL_CHANNEL = "messages"

_PYDANTIC_CODES = (4, 5)
_SNAPSHOT_CODE = 7
_TYPES = {
    *("human", "ai", "system", "tool", "function"),
    *("HumanMessageChunk", "AIMessageChunk", "SystemMessageChunk", "ToolMessageChunk"),
}
# A copy for reading must never make its checkpoint too large to commit.
_MAX_PAYLOAD_BYTES = 8 * 1024 * 1024
_MAX_TEXT_CHARACTERS = 1_000_000
_MAX_NAME_CHARACTERS = 200
_USAGE_FIELDS = ("usage_metadata", "response_metadata")
# Shorter ids, such as "1", are the application's own and recur in other threads.
_UNIQUE_ID_CHARACTERS = 16


def unpack(encoding: str, data: bytes) -> Any:
    """An extension value is left packed until it is needed, as a tuple of its code and its data.

    No other value is a tuple. A class of its own, made for each message of a long thread, would
    set the garbage collector off half as often again.
    """
    if encoding != "msgpack":
        return None
    try:
        return ormsgpack.unpackb(data, ext_hook=lambda *ext: ext, option=ormsgpack.OPT_NON_STR_KEYS)
    except (ValueError, TypeError):
        return None


def part(value: Any, name: str) -> dict[Any, Any]:
    found = value.get(name) if isinstance(value, dict) else None
    return found if isinstance(found, dict) else {}


def items_of(value: Any) -> list[Any]:
    """What a channel holds or was sent, as a list."""
    if isinstance(value, tuple) and value[0] == _SNAPSHOT_CODE:
        value = unpack("msgpack", value[1])
    if isinstance(value, list):
        is_pair = len(value) == 2 and value[0] in ("user", "assistant", *_TYPES)
        return [value] if is_pair else value
    return [] if value is None else [value]


def conversation_in(values: Mapping[Any, Any]) -> list[Any] | None:
    """The `messages` channel, or else the first list that ends in a message."""
    if USUAL_CHANNEL in values:
        return items_of(values[USUAL_CHANNEL])
    for name, value in values.items():
        if isinstance(value, list | tuple) and not str(name).startswith("__"):
            items = items_of(value)
            if items and isinstance(items[-1], dict | tuple) and Chat.at(items, len(items) - 1):
                return items
    return None


class Chat(NamedTuple):
    """One message of LangChain's, or a dict, pair or string that stands for one."""

    fields: dict[Any, Any]
    # Equal for the same message in two checkpoints.
    fingerprint: str

    @classmethod
    def at(cls, items: list[Any], position: int) -> "Chat | None":
        fields = _fields_of(item := items[position])
        name = _text(fields.get("role")) or _text(fields.get("type"))
        if "content" not in fields or not ("role" in fields or name in _TYPES) or not name.strip():
            return None
        identity = fields.get("id") or items[:position].count(item)
        text = ascii((identity, fields["content"], fields.get("tool_calls") or None))
        fingerprint = hashlib.sha256(text.encode()).hexdigest()[:24]
        return cls(fields, fingerprint)

    def projected(self) -> list[dict[str, Any]]:
        try:
            item = _plain(self.fields)
            payload = item_json.dump(item).encode()
        except RecursionError:
            names = {key: _text(self.fields.get(key)) for key in ("role", "type", "tool_call_id")}
            item, payload = {**names, "content": "[nested too deeply]"}, b""
        messages = Projector(id_prefix=f"{self.fingerprint}-").project(LANGCHAIN, item)
        if 0 < len(payload) <= _MAX_PAYLOAD_BYTES:
            messages[0].update(payload=payload, payload_format=LANGCHAIN.name)
        for message in messages:
            message["group_id"] = self.fingerprint
            message["role"] = message["role"][:_MAX_NAME_CHARACTERS]
            message["content"] = message["content"][:_MAX_TEXT_CHARACTERS]
            for call in (calls := message.get("tool_calls", ())):
                call["arguments"] = call["arguments"][: _MAX_TEXT_CHARACTERS // len(calls)]
            metadata = {k: v[:_MAX_TEXT_CHARACTERS] for k, v in message["metadata"].items()}
            message["metadata"] = {**metadata, FINGERPRINT: self.fingerprint}
        return messages

    def usage(self, session_id: str) -> list[dict[str, Any]]:
        """The arguments of `record_usage`, if the message says what it took."""
        if not part(self.fields, "usage_metadata"):
            return []
        response = {name: part(self.fields, name) for name in _USAGE_FIELDS}
        call_id = _text(response["response_metadata"].get("id")) or _text(self.fields.get("id"))
        if not _UNIQUE_ID_CHARACTERS <= len(call_id) <= _MAX_NAME_CHARACTERS:
            call_id = hashlib.sha256(f"{session_id} {self.fingerprint}".encode()).hexdigest()[:32]
        return reported_usage(response, call_id)


def _fields_of(item: Any) -> dict[Any, Any]:
    match item:
        case tuple((code, data)):
            match unpack("msgpack", data) if code in _PYDANTIC_CODES else None:
                case [_, _, dict(fields), *_] if fields.get("type") != "remove":
                    return fields
        case dict():
            return item
        case [str(role), content]:
            return {"role": role, "content": content}
        case str():
            return {"role": "user", "content": item}
    return {}


def _plain(value: Any) -> Any:
    """With nothing left in it that an item cannot hold."""
    if isinstance(value, tuple):
        return "[object]"
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
