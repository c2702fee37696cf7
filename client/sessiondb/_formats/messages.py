"""What adapters and importers have in common in turning records into messages."""

import json
from collections.abc import Iterable
from typing import Any

from sessiondb_engine.providers import item_json
from sessiondb_engine.providers.projector import attach_payload

from .description import Description
from .findings import Fields, SessionDraft, Title, TitleRank

_readable_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def to_json(value: Any) -> bytes:
    """Half a surrogate pair survives as an escape."""
    return item_json.escape_surrogates(_readable_json(value)).encode()


def with_original(messages: list[Fields], payload: bytes, payload_format: str) -> list[Fields]:
    """Gives the first of a record's messages the record. One with none stays in the log alone."""
    messages = messages or [{"content": "", "metadata": {}, "log_only": True}]
    attach_payload(messages[0], payload, payload_format)
    return messages


def tie_to_source(
    messages: list[Fields], source_id: str, text: str, payload_format: str, group_id: str = ""
) -> None:
    """Gives the messages that came from one record their ids, and the first one its original."""
    messages[0].update(payload=text.encode(), payload_format=payload_format)
    for position, message in enumerate(messages):
        message["id"] = f"{source_id}.{position}" if position else source_id
        message["group_id"] = group_id or source_id


def title_of(text: str, rank: TitleRank = TitleRank.PROMPT) -> str:
    """As an import would word it."""
    description = Description()
    description.consider_title(Title(SessionDraft(""), 0, text, rank))
    return description.title


def first_prompt(messages: Iterable[Fields]) -> str:
    prompts = (m["content"] for m in messages if m.get("role") == "user" and m["content"].strip())
    return title_of(next(prompts, ""))
