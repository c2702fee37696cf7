"""An ADK event as messages and usage, and back."""

import base64
import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from google.adk.events import Event
from google.adk.sessions import State
from pydantic_core import PydanticSerializationError, to_jsonable_python

from sessiondb._formats.findings import Fields
from sessiondb._formats.messages import to_json, with_original
from sessiondb._formats.usage import reported_usage
from sessiondb.types import Message
from sessiondb_engine.providers.codecs import GEMINI
from sessiondb_engine.providers.projector import Projector

FORMAT = "adk"
# Written by Python's own JSON, which unlike pydantic's takes half a surrogate pair.
LENIENT_FORMAT = "adk/lenient"

_USAGE_FIELDS = {"usage_metadata", "cache_creation_token_count", "model_version"}


def to_messages(event: Event) -> list[Fields]:
    """The event is left as it is, and what is stored has no `temp:` state."""
    delta = event.actions.state_delta
    kept = {key: value for key, value in delta.items() if not key.startswith(State.TEMP_PREFIX)}
    if len(kept) < len(delta):
        actions = event.actions.model_copy(update={"state_delta": kept})
        event = event.model_copy(update={"actions": actions})
    try:
        payload, payload_format = event.model_dump_json(exclude_none=True).encode(), FORMAT
    except PydanticSerializationError:
        fields = plain(event.model_dump(exclude_none=True), are_bytes_text=False)
        payload, payload_format = to_json(fields), LENIENT_FORMAT

    messages = with_original(_project(event), payload, payload_format)
    for message in messages:
        message["group_id"] = event.id
        with suppress(ValueError, OverflowError, OSError):
            message["timestamp"] = datetime.fromtimestamp(event.timestamp, UTC)
        message["metadata"]["author"] = event.author
    return messages


def to_events(messages: Iterable[Message]) -> list[Event]:
    return [
        Event.model_validate_json(message.payload)
        if message.payload_format == FORMAT
        else Event.model_validate(json.loads(message.payload))
        for message in messages
        if message.payload_format in (FORMAT, LENIENT_FORMAT)
    ]


def calls_of(events: Iterable[Event]) -> list[Fields]:
    calls = []
    for event in events:
        if event.usage_metadata:
            response = event.model_dump(mode="json", include=_USAGE_FIELDS, exclude_none=True)
            calls += reported_usage(response, f"adk/{event.id}")
    return calls


def plain(value: Any, *, are_bytes_text: bool = True) -> Any:
    """In JSON's types. What has no such form, a function say, is kept as its description."""
    if isinstance(value, dict):
        return {
            _plain_key(key): plain(each, are_bytes_text=are_bytes_text)
            for key, each in value.items()
        }
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(each, are_bytes_text=are_bytes_text) for each in value]
    if isinstance(value, bytes | bytearray):
        with suppress(UnicodeDecodeError):
            if are_bytes_text:
                return value.decode()
        return base64.b64encode(value).decode()
    if value is None or type(value) in (str, int, float, bool):
        return value
    return to_jsonable_python(value, serialize_unknown=True, bytes_mode="base64")


def _plain_key(key: Any) -> Any:
    return key if type(key) is str else next(iter(to_jsonable_python({key: None})))


def _project(event: Event) -> list[Fields]:
    parts = (event.content and event.content.parts) or ()
    said = [plain(part.model_dump(exclude_none=True)) for part in parts]
    if not said and event.error_message:
        said = [{"text": f"[{event.error_code or 'error'}] {event.error_message}"}]
    if not said:
        return []
    content = {"role": "user" if event.author == "user" else "model", "parts": said}
    return Projector(id_prefix=f"{event.id}-").project(GEMINI, content)
