"""ChatGPT's export: conversations that are each a tree of messages, with one branch current."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from sessiondb_engine.providers.codecs import OPENAI_CHAT
from sessiondb_engine.providers.json_values import as_text, fingerprint, list_at, object_at, text_at

from .base import Format
from .conversation import Conversation
from .files.json_cursor import read_values
from .files.json_lines import Record, read_objects
from .files.source import Head, Source
from .findings import Damage, Entry, Finding, SessionDraft, TitleRank, UnknownType
from .messages import to_json
from .names import stored_name

NAME = "chatgpt"

# Where each type of content that has no `parts` keeps its words.
_TEXT_KEYS = ("text", "result", "user_profile", "user_instructions", "model_set_context")
_THINKING = ("thoughts", "reasoning_recap")
_SETTINGS = ("user_editable_context", "model_editable_context")
_SNIFFED = 20


class ChatGpt(Format):
    def recognises(self, head: Head, source: Source) -> bool:
        if '"mapping"' not in head.text:
            return False
        # A conversation may be empty.
        firsts = (
            each for each in islice(read_values(source), _SNIFFED) if isinstance(each, Record)
        )
        nodes = (node for each in firsts for node in object_at(each.value, "mapping").values())
        return any(text_at(node, "message", "author", "role") for node in nodes)

    def read(self, source: Source) -> Iterator[Finding]:
        return read_objects(read_values(source), _conversation)


def _conversation(record: Record) -> Iterator[Finding]:
    value, nodes = record.value, object_at(record.value, "mapping")
    if "mapping" not in value:
        problem = 'not a conversation, which is an object with a "mapping".'
        yield Damage(record.line, f"{problem} Mend or remove it and import again.")
        return
    name = text_at(value, "conversation_id") or text_at(value, "id") or fingerprint([*nodes][:1])
    conversation = Conversation(SessionDraft(stored_name(name), {"source": NAME}))
    children: dict[str, list[str]] = {}
    for node_id, node in nodes.items():
        parent_id = text_at(node, "parent")
        children.setdefault(parent_id if parent_id in nodes else "", []).append(node_id)

    message_ids: dict[str, list[str]] = {}
    time, last_id = _time(value, "create_time"), ""
    # Each node, with the call that it would answer. A branch is read to its end, oldest first.
    remaining = [("", "")]
    while remaining:
        last_id, call = remaining.pop()
        if message := object_at(nodes, last_id, "message"):
            time = _time(message, "create_time") or time
            source = Record(record.line, to_json(message).decode(), message)
            findings = list(_message(conversation, source, stored_name(last_id), call, time))
            yield from findings
            entries = [each.fields for each in findings if isinstance(each, Entry)]
            message_ids[last_id] = [fields["id"] for fields in entries]
            if entries:
                call = next((made["id"] for made in entries[-1].get("tool_calls", ())), "")
        oldest_first = sorted(children.pop(last_id, ()), key=lambda each: _seconds(nodes[each]))
        remaining += ((child, call) for child in reversed(oldest_first))

    current = text_at(value, "current_node")
    branch = _branch(nodes, current if current in nodes else last_id)
    wanted = [each for node_id in branch for each in message_ids.get(node_id, ())]
    updated = _time(value, "update_time")
    position = int(updated.timestamp()) if updated else 0
    # All of it is put back, as an earlier export may have had another branch current.
    if withdrawn := set(conversation.live).difference(wanted):
        leaving = [each for each in conversation.live if each in withdrawn]
        for rewind in conversation.live.rewind(record.line, leaving, wanted):
            # The user may come back to a branch, which is then a new rewind.
            yield replace(rewind, name=fingerprint(rewind.name, position))
    yield from conversation.title(record, text_at(value, "title"), TitleRank.GENERATED, position)


def _branch(nodes: dict[str, Any], node_id: str) -> list[str]:
    """From the root to this node."""
    passed: dict[str, None] = {}
    while node_id in nodes and node_id not in passed:
        passed[node_id] = None
        node_id = text_at(nodes[node_id], "parent")
    return [*reversed(passed)]


def _message(
    conversation: Conversation, record: Record, node_id: str, call: str, time: datetime | None
) -> Iterator[Finding]:
    message, content = record.value, object_at(record.value, "content")
    role, kind = text_at(message, "author", "role"), text_at(content, "content_type")
    texts = [
        *map(_part_text, list_at(content, "parts")),
        *(text_at(content, k) for k in _TEXT_KEYS),
    ]
    text = "\n\n".join(filter(None, texts))
    item: dict[str, Any] = {"role": role or "user", "content": text}
    if kind in _THINKING:
        thoughts = (text_at(each, "content") for each in list_at(content, "thoughts"))
        item["reasoning_content"] = "\n\n".join(thoughts) or text_at(content, "content")
    elif role == "tool":
        item |= {"tool_call_id": call, "name": text_at(message, "author", "name")}
    elif role == "assistant" and (tool := text_at(message, "recipient")) not in ("", "all"):
        made = {"id": node_id, "function": {"name": tool, "arguments": text}}
        item |= {"content": "", "tool_calls": [made]}
    elif not text:
        if not content.keys() & {"parts", *_TEXT_KEYS}:
            yield UnknownType(kind or "untyped content")
            yield conversation.original(record)
        return
    is_hidden = object_at(message, "metadata").get("is_visually_hidden_from_conversation") is True
    metadata = {
        "model": text_at(message, "metadata", "model_slug") * (role == "assistant"),
        "injected": "true" * (role != "assistant" and (is_hidden or kind in _SETTINGS)),
    }
    yield from conversation.say(record, node_id, OPENAI_CHAT, item, time, metadata=metadata)


def _part_text(part: Any) -> str:
    """An image or a recording is only pointed to, as it is a file of its own."""
    if not isinstance(part, dict):
        return as_text(part)
    return text_at(part, "text") or f"[{text_at(part, 'content_type').partition('_')[0] or 'file'}]"


def _seconds(node: Any) -> float:
    time = _time(object_at(node, "message"), "create_time")
    return time.timestamp() if time else 0


def _time(value: dict[str, Any], key: str) -> datetime | None:
    with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(value[key], UTC)
    return None
