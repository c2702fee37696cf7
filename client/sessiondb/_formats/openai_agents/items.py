"""An item of the OpenAI Agents SDK as one message, and back. It needs no framework.

An item takes the first of three forms that gives it back exactly:

- a role and a text, and nothing else, is a message with no payload;
- one whose only text is in the message has an outline: its JSON, with null in that place;
- any other has its whole JSON.
"""

import json
from collections.abc import Iterable
from typing import Any

from sessiondb.types import Message
from sessiondb_engine.domains.transcripts import turns
from sessiondb_engine.providers.codecs import OPENAI_RESPONSES
from sessiondb_engine.providers.json_values import text_at
from sessiondb_engine.providers.payloads import filled_outline
from sessiondb_engine.providers.projector import Projector

from ..findings import Fields
from ..messages import to_json, with_original

WHOLE = "openai-agents"
OUTLINE = "openai-agents/outline"

_ROLES = ("user", "assistant", "system", "developer")
_PLAIN_KEYS = ["role", "content"]
_parse = json.JSONDecoder().raw_decode


def to_messages(items: Iterable[Any]) -> list[Message | Fields]:
    messages: list[Message | Fields] = []
    for item in items:
        if item is None:  # As in SQLiteSession, where None would pass for an empty session.
            continue
        try:
            # The constructor is quicker than the client's checks, and refuses a lone surrogate.
            fields = _short_form(item)
            messages.append(Message(**fields) if fields else _whole(item))
        except ValueError:
            messages.append(_whole(item))
    return messages


def to_fields(item: Any) -> Fields:
    (message,) = to_messages([item])
    return message if isinstance(message, dict) else _short_form(item)


def to_items(messages: Iterable[Message]) -> list[Any]:
    """What something else wrote, such as an import or `append_items`, is read by the codecs."""
    items: list[Any] = []
    foreign: list[Message] = []
    for message in messages:
        if (payload_format := message.payload_format) == OUTLINE:
            item = filled_outline(_parse(message.payload.decode())[0], message)
        elif payload_format == WHOLE:
            item = _parse(message.payload.decode())[0]
        elif not payload_format and (role := message.role) in _ROLES and _is_alone(message, role):
            item = {"role": role, "content": message.content}
        else:
            foreign.append(message)
            continue
        if foreign:
            items += turns.to_items(foreign, OPENAI_RESPONSES)
            foreign = []
        items.append(item)
    return items + turns.to_items(foreign, OPENAI_RESPONSES) if foreign else items


def _is_alone(message: Message, role: str) -> bool:
    return not (message.group_id or (role == "assistant" and message.tool_calls))


def _short_form(item: Any) -> Fields:
    """Empty for an item that has none."""
    if type(item) is not dict:
        return {}
    kind = item.get("type", "message")
    if kind == "message":
        role, content = item.get("role"), item.get("content")
        if type(role) is not str or role not in _ROLES:
            return {}
        if type(content) is str:
            if list(item) == _PLAIN_KEYS:
                return {"role": role, "content": content}
            return _outlined({**item, "content": None}, role=role, content=content)
        if type(content) is list and len(content) == 1 and (text := text_at(content[0], "text")):
            outline = {**item, "content": [{**content[0], "text": None}]}
            return _outlined(outline, role=role, content=text)
    elif kind == "function_call" and type(arguments := item.get("arguments")) is str:
        name, call_id = text_at(item, "name"), text_at(item, "call_id")
        calls = [{"id": call_id, "name": name, "arguments": arguments}]
        outline = {**item, "arguments": None}
        return _outlined(outline, role="assistant", content="", tool_calls=calls)
    elif kind == "function_call_output" and type(output := item.get("output")) is str:
        outline, call_id = {**item, "output": None}, text_at(item, "call_id")
        return _outlined(outline, role="tool", content=output, tool_call_id=call_id)
    return {}


def _outlined(outline: dict[str, Any], **fields: Any) -> Fields:
    fields["payload"], fields["payload_format"] = to_json(outline), OUTLINE
    return fields


def _whole(item: Any) -> Fields:
    payload = to_json(item)
    is_item = isinstance(item, dict) and not item.keys().isdisjoint(("type", "role"))
    message, *_ = Projector().project(OPENAI_RESPONSES, item if is_item else {"type": "item"})
    if (role := text_at(item, "role")) in _ROLES:
        message["role"] = role
    return with_original([message], payload, WHOLE)[0]
