"""Lists of a provider's messages, in JSON or JSON Lines."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from sessiondb_engine.providers.codecs import OPENAI_CHAT, recognise
from sessiondb_engine.providers.json_values import fingerprint, text_at, time_at
from sessiondb_engine.providers.parts import Text, Turn
from sessiondb_engine.providers.projector import Projector

from ..base import Format
from ..call_ids import call_id
from ..files.json_cursor import BrokenDocument, JsonCursor
from ..files.json_lines import Record, explain
from ..files.source import Head, Source
from ..findings import (
    Damage,
    Entry,
    Fields,
    Finding,
    Original,
    SessionDraft,
    Title,
    TitleRank,
    UnknownType,
)
from ..messages import tie_to_source
from ..usage import read_usage
from .identity import SessionNamer
from .layouts import End, Setting, as_object, is_message, read_pieces

NAME = "chat"

_SPOOL_MEMORY_BYTES = 8 * 1024 * 1024
_MESSAGE_KEYS = {"content", "parts", "tool_calls", "function_call"}
_PLAIN_KEYS = {"role", "content"}
_RESPONSE_KEYS = ("id", "model", "usage", "service_tier", "stop_reason")
_EMPTY: tuple[Any, ...] = ([], {"messages": []})
_ELEMENTS_SNIFFED = 20


class Chat(Format):
    def recognises(self, head: Head, source: Source) -> bool:
        if head.is_json_lines:
            return any(value in _EMPTY or _has_messages(value) for value in head.values)
        with suppress(BrokenDocument):
            return _document_has_messages(JsonCursor(source.from_start()))
        return False

    def read(self, source: Source) -> Iterator[Finding]:
        namer = SessionNamer(self._db)
        with SpooledTemporaryFile(_SPOOL_MEMORY_BYTES) as spool:
            conversation = _Conversation(spool)
            for piece in read_pieces(source):
                if isinstance(piece, Damage):
                    yield piece
                elif not isinstance(piece, End):
                    yield from conversation.add(piece)
                elif not conversation.is_empty:
                    if piece.is_usable:
                        yield from conversation.findings(namer)
                    conversation = _Conversation(spool)


class _Projected(NamedTuple):
    line: int
    digest: str
    text: str
    messages: list[Fields]
    # What the message says of its call, if it has a usage.
    response: dict[str, Any]


class _Conversation:
    """Waits in a spool until its end, as only the whole of it says which session it is."""

    def __init__(self, spool: IO[bytes]) -> None:
        spool.seek(0)
        spool.truncate()
        self._spool = spool
        self._spooled_count = 0
        self._projector = Projector()
        self._system: _Projected | None = None
        self._settings: list[Setting] = []
        self._prompt = ""

    @property
    def is_empty(self) -> bool:
        return not (self._spooled_count or self._system or self._settings)

    def add(self, piece: Record | Setting) -> Iterator[Finding]:
        record = piece if isinstance(piece, Record) else piece.content
        try:
            if isinstance(piece, Setting):
                self._add_setting(piece)
            elif is_message(record.value):
                self._add_message(record)
            else:
                problem = 'not a message, which is an object with a "role".'
                yield Damage(record.line, f"{problem} Mend or remove it and import again.")
        except RecursionError as error:
            yield Damage(record.line, f"{explain(error)}. Flatten it and import again.")
        yield from map(UnknownType, self._projector.take_unknown_types())

    def findings(self, namer: SessionNamer) -> Iterator[Finding]:
        # Many conversations share a system prompt, so it takes another message to name one.
        spoken = ((line, each) for line, each in self._entries() if each["role"] != "system")
        if (opening := next(spoken, None)) is None:
            return
        line, first = opening
        session_id, stored = namer.name(
            first["id"], lambda: (each["id"] for _, each in self._entries())
        )
        draft = SessionDraft(session_id, {"source": NAME})
        settings = {each.key.value: each.content.value for each in self._settings}
        model, has_usage = text_at(settings, "model"), False
        stored_ahead = len(stored)
        for projected in self._tied():
            for position, fields in enumerate(projected.messages):
                if stored_ahead and fields["id"] in stored:
                    stored_ahead -= 1
                elif stored_ahead and position and projected.messages[0]["id"] in stored:
                    continue  # An earlier release read the record as one message, and it stays so.
                if model and fields["role"] == "assistant":
                    fields["metadata"].setdefault("model", model)
                yield Entry(draft, projected.line, fields)
            if projected.response:
                has_usage, lead = True, projected.messages[0]
                yield from _usage(draft, projected.line, projected.response, model, lead)
        # Beside those of the messages, the conversation's own would be their sum.
        if not has_usage:
            yield from _usage(draft, line, settings, model, first)
        if self._prompt:
            yield Title(draft, line, self._prompt, TitleRank.PROMPT)
        if self._settings:
            yield Original(draft, line, as_object(self._settings), "chat-settings")

    def _add_setting(self, setting: Setting) -> None:
        if setting.key.value == "system" and setting.content.value:
            message = {"role": "system", "content": setting.content.value}
            self._system = self._project(setting.content, message)
        else:
            self._settings.append(setting)

    def _add_message(self, record: Record) -> None:
        projected = self._project(record, record.value)
        pickle.dump(projected, self._spool)
        self._spooled_count += 1

    def _project(self, record: Record, message: dict[str, Any]) -> _Projected:
        digest = fingerprint(message)
        turns = _read({**message, "role": message["role"].strip().lower()})
        self._prompt = self._prompt or _first_prompt(turns)
        messages = self._projector.project_turns(turns)
        for fields in messages:
            fields["timestamp"] = time_at(message, "timestamp")
            if fields["role"] == "assistant" and (model := text_at(message, "model")):
                fields["metadata"]["model"] = model
        has_usage = isinstance(message.get("usage"), dict)
        response = {key: message.get(key) for key in _RESPONSE_KEYS} if has_usage else {}
        return _Projected(record.line, digest, record.text, messages, response)

    def _entries(self) -> Iterator[tuple[int, Fields]]:
        return ((each.line, fields) for each in self._tied() for fields in each.messages)

    def _tied(self) -> Iterator[_Projected]:
        source_id = ""
        for projected in self._replay():
            source_id = fingerprint(source_id, projected.digest)
            payload_format = "chat-system" if projected is self._system else "chat-message"
            tie_to_source(projected.messages, source_id, projected.text, payload_format)
            yield projected

    def _replay(self) -> Iterator[_Projected]:
        if self._system:
            yield self._system
        self._spool.seek(0)
        for _ in range(self._spooled_count):
            yield pickle.load(self._spool)


def _usage(
    draft: SessionDraft, line: int, response: dict[str, Any], model: str, message: Fields
) -> Iterator[Finding]:
    call = {
        "call_id": call_id(text_at(response, "id"), draft.family, message["id"]),
        "model": text_at(response, "model") or model,
        "timestamp": message["timestamp"],
    }
    return read_usage(draft, line, response, call)


def _read(message: dict[str, Any]) -> list[Turn]:
    """One that is in no format, or mixes several, is read as well as can be."""
    is_plain = isinstance(message.get("content"), str) and message.keys() <= _PLAIN_KEYS
    return (OPENAI_CHAT if is_plain else recognise(message) or OPENAI_CHAT).read(message)


def _first_prompt(turns: list[Turn]) -> str:
    parts = (part for turn in turns if turn.role == "user" for part in turn.parts)
    return next(filter(None, (part.text.strip() for part in parts if isinstance(part, Text))), "")


def _has_messages(value: Any, depth: int = 2) -> bool:
    """Whether it is a message, a conversation or a list of either."""
    if is_message(value):
        # A role alone is not enough: a list of staff has roles too.
        return not _MESSAGE_KEYS.isdisjoint(value)
    if isinstance(value, dict):
        value = value.get("messages")
    if not isinstance(value, list) or not depth:
        return False
    return any(_has_messages(each, depth - 1) for each in value[:_ELEMENTS_SNIFFED])


def _document_has_messages(cursor: JsonCursor) -> bool:
    if cursor.peek() == "[":
        count = 0
        for count, _ in enumerate(cursor.elements(), start=1):
            if _has_messages(cursor.take().value, depth=1):
                return True
            if count == _ELEMENTS_SNIFFED:
                break
        return count == 0
    names = set()
    for key in cursor.members():
        if key.value == "messages" and cursor.peek() == "[":
            return _document_has_messages(cursor)
        names.add(key.value)
        cursor.skip()
    return "role" in names and not _MESSAGE_KEYS.isdisjoint(names)
