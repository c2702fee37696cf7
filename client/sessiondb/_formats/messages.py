"""What the adapters have in common in turning a framework's records into messages."""

import json
from collections.abc import Iterable
from typing import Any

from .description import Description
from .findings import Fields, SessionDraft, Title, TitleRank

# Past this, a payload and its text together might not fit in a message.
_LARGE_PAYLOAD_BYTES = 8 * 1024 * 1024
_CHARACTERS_BESIDE_A_LARGE_PAYLOAD = 10_000

_readable_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def to_json(value: Any) -> bytes:
    try:
        return _readable_json(value).encode()
    except UnicodeEncodeError:  # Half a surrogate pair survives only as an escape.
        return json.dumps(value, separators=(",", ":")).encode()


def with_original(messages: list[Fields], payload: bytes, payload_format: str) -> list[Fields]:
    """Gives the first of a record's messages the record. One with none stays in the log alone."""
    messages = messages or [{"content": "", "metadata": {}, "log_only": True}]
    messages[0].update(payload=payload, payload_format=payload_format)
    if len(payload) > _LARGE_PAYLOAD_BYTES:
        _shorten_texts(messages[0])
    return messages


def title_of(text: str, rank: TitleRank = TitleRank.PROMPT) -> str:
    """As an import would word it."""
    description = Description()
    description.consider_title(Title(SessionDraft(""), 0, text, rank))
    return description.title


def first_prompt(messages: Iterable[Fields]) -> str:
    prompts = (m["content"] for m in messages if m.get("role") == "user" and m["content"].strip())
    return title_of(next(prompts, ""))


def _shorten_texts(message: Fields) -> None:
    places = [(message, "content"), (message["metadata"], "thinking")]
    places += ((call, "arguments") for call in message.get("tool_calls", ()))
    for holder, key in places:
        if len(holder.get(key, "")) > _CHARACTERS_BESIDE_A_LARGE_PAYLOAD:
            holder[key] = holder[key][:_CHARACTERS_BESIDE_A_LARGE_PAYLOAD] + "…"
