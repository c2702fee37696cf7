"""Finds the conversations in a chat file, whichever way it is laid out."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..files.json_cursor import BrokenDocument, JsonCursor
from ..files.json_lines import Record, find_bad_encoding, read_lines
from ..files.source import Source
from ..findings import Damage
from .shapes import CONVERSATION_KEYS, is_message

_SYSTEM_KEYS = ("system", "systemInstruction", "system_instruction", "instructions")


@dataclass(frozen=True)
class Setting:
    """A member beside `messages`, such as `system` or `model`. It may come before or after them."""

    key: Record
    content: Record
    is_system: bool


@dataclass(frozen=True)
class End:
    """Closes the conversation that the pieces before it make up."""

    is_usable: bool = True


# A Record is what stands in the place of a message.
Piece = Record | Setting | End | Damage


def read_pieces(source: Source) -> Iterator[Piece]:
    if source.head().is_json_lines:
        for record in read_lines(source):
            if isinstance(record, Damage):
                yield record
            elif isinstance(record.value, list):
                yield from _array(_cursor_over(record))
            else:
                yield from _message_or_conversation(record)
    else:
        yield from _document(JsonCursor(source.from_start()))
    yield End()


def _is_conversation(value: Any) -> bool:
    if isinstance(value, list):
        return True
    return (
        isinstance(value, dict)
        and any(isinstance(value.get(key), list) for key in CONVERSATION_KEYS)
        and not is_message(value)
    )


def _message_or_conversation(record: Record) -> Iterator[Piece]:
    if not _is_conversation(record.value):
        yield find_bad_encoding(record) or record
        return
    cursor = _cursor_over(record)
    yield End()
    yield from _object(cursor) if cursor.peek() == "{" else _messages(cursor)
    yield End()


def _document(cursor: JsonCursor) -> Iterator[Piece]:
    """Also several documents in a row, which is how a formatter leaves JSON Lines."""
    opener = ""
    try:
        while opener := cursor.peek():
            yield from _object(cursor) if opener == "{" else _array(cursor)
    except BrokenDocument as broken:
        # What is missing from an object may be its system prompt, which goes first.
        yield End(is_usable=opener != "{")
        loss = "Its conversation" if opener == "{" else "What follows"
        advice = f"{loss} was not imported. Mend it and import again."
        yield Damage(broken.line, f"{broken.problem}. {advice}")


def _array(cursor: JsonCursor) -> Iterator[Piece]:
    yield End()
    for _ in cursor.elements():
        yield from _message_or_conversation(cursor.take())
    yield End()


def _object(cursor: JsonCursor) -> Iterator[Piece]:
    line, settings, has_messages = cursor.line, [], False
    for key in cursor.members():
        if key.value == "messages" and cursor.peek() == "[":
            has_messages = True
            yield End()
            yield from _messages(cursor)
        else:
            settings.append(Setting(key, cursor.take(), key.value == "system"))
    # Beside `messages`, the other keys mean something else, so they wait for the object's end.
    lists = (each for each in settings if each.key.value in CONVERSATION_KEYS)
    listed = next((each for each in lists if isinstance(each.content.value, list)), None)
    if listed and not has_messages:
        has_messages = True
        settings.remove(listed)
        settings = [replace(each, is_system=each.key.value in _SYSTEM_KEYS) for each in settings]
        settings += [found for each in settings for found in _system_in_config(each)]
        yield End()
        yield from _messages(_cursor_over(listed.content))
    if has_messages:
        for setting in settings:
            damage = find_bad_encoding(setting.key) or find_bad_encoding(setting.content)
            yield damage or setting
        yield End()
    else:
        value = {setting.key.value: setting.content.value for setting in settings}
        record = Record(line, as_object(settings), value)
        yield find_bad_encoding(record) or record


def _system_in_config(setting: Setting) -> Iterator[Setting]:
    """Google's SDKs have the system prompt among the options."""
    if setting.key.value == "config" and isinstance(setting.content.value, dict):
        cursor = _cursor_over(setting.content)
        for key in cursor.members():
            content = cursor.take()
            if key.value in _SYSTEM_KEYS:
                yield Setting(key, content, is_system=True)


def _messages(cursor: JsonCursor) -> Iterator[Piece]:
    for _ in cursor.elements():
        record = cursor.take()
        yield find_bad_encoding(record) or record


def _cursor_over(record: Record) -> JsonCursor:
    return JsonCursor(io.StringIO(record.text), record.line)


def as_object(settings: list[Setting]) -> str:
    return "{" + ",".join(f"{each.key.text}:{each.content.text}" for each in settings) + "}"
