"""Lists of a provider's messages, in JSON or JSON Lines."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from sessiondb_engine.providers.call_ids import call_id
from sessiondb_engine.providers.codecs import AI_SDK, OPENAI_RESPONSES
from sessiondb_engine.providers.codecs.langchain import fields_of
from sessiondb_engine.providers.injected import typed_text
from sessiondb_engine.providers.json_values import fingerprint, text_at, time_at
from sessiondb_engine.providers.parts import Text, Turn
from sessiondb_engine.providers.projector import Projector

from ..base import Format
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
from .layouts import End, Setting, as_object, read_pieces
from .shapes import (
    CONVERSATION_KEYS,
    has_role,
    is_message,
    is_old_ui_message,
    is_surely_message,
    read_message,
    system_message,
)

NAME = "chat"

_SPOOL_MEMORY_BYTES = 8 * 1024 * 1024
_RESPONSE_KEYS = (
    "id",
    "model",
    "usage",
    "service_tier",
    "stop_reason",
    "usage_metadata",
    "response_metadata",
)
_REPLY_KEYS = ("output", "response", "completion", "choices", "candidates", "chosen", "rejected")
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
    # In the Responses API, a run of the model's items is one reply.
    is_reply_item: bool
    has_role: bool
    payload_format: str = "chat-message"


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
        self._unanswered: list[str] = []
        self._has_roleless = False
        self._has_old_ids = False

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
                problem = 'not a message, which is an object with a "role" and a "content".'
                yield Damage(record.line, f"{problem} Mend or remove it and import again.")
        except RecursionError as error:
            yield Damage(record.line, f"{explain(error)}. Flatten it and import again.")
        yield from map(UnknownType, self._projector.take_unknown_types())

    def findings(self, namer: SessionNamer) -> Iterator[Finding]:
        if (opening := self._opening()) is None:
            return
        line, first = opening
        self._has_old_ids = self._has_roleless and namer.is_from_first_release(first["id"])
        session_id = namer.name(first["id"], lambda: (each["id"] for _, each in self._entries()))
        draft = SessionDraft(session_id, {"source": NAME})
        settings = {each.key.value: each.content.value for each in self._settings}
        model, has_usage = text_at(settings, "model") or text_at(settings, "modelId"), False
        for projected in self._tied():
            for fields in projected.messages:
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
        # These hold a reply, which the user would otherwise take to be in the transcript.
        yield from (UnknownType(f"key {key}") for key in _REPLY_KEYS if settings.get(key))
        if self._settings:
            yield Original(draft, line, as_object(self._settings), "chat-settings")

    def _opening(self) -> tuple[int, Fields] | None:
        """Many conversations share a system prompt, so it takes another message to name one."""
        return next(((line, m) for line, m in self._entries() if m["role"] != "system"), None)

    def _add_setting(self, setting: Setting) -> None:
        if setting.is_system and setting.content.value:
            message = system_message(setting.content.value)
            self._system = self._project(setting.content, message)._replace(
                digest=fingerprint(message | {"content": setting.content.value}),
                payload_format="chat-system",
            )
        else:
            self._settings.append(setting)

    def _add_message(self, record: Record) -> None:
        projected = self._project(record, record.value)
        if is_old_ui_message(record.value):  # Without its format's name, it passes for plain text.
            projected = projected._replace(payload_format=AI_SDK.name)
        pickle.dump(projected, self._spool)
        self._spooled_count += 1
        self._has_roleless |= not projected.has_role

    def _project(self, record: Record, message: dict[str, Any]) -> _Projected:
        digest = fingerprint(message)
        turns = read_message(message)
        for result in (turn.result for turn in turns if turn.result):
            if not (result.call_id or result.name) and self._unanswered:
                result.name = self._unanswered.pop(0)  # ShareGPT's results name no call.
        if calls := [call.name for turn in turns for call in turn.calls]:
            self._unanswered = calls
        if not typed_text(self._prompt) and (text := _first_prompt(turns)):
            # A program's whole prompt may be in tags, and then it is the only title to be had.
            self._prompt = typed_text(text) or self._prompt or text
        messages = self._projector.project_turns(turns)
        for fields in messages:
            fields["timestamp"] = time_at(message, "timestamp")
            if fields["role"] == "assistant" and (model := text_at(message, "model")):
                fields["metadata"]["model"] = model
        own = message if has_role(message) else fields_of(message)
        has_usage = any(isinstance(own.get(key), dict) for key in ("usage", "usage_metadata"))
        response = {key: own[key] for key in _RESPONSE_KEYS if key in own} if has_usage else {}
        is_item = turns[0].format == OPENAI_RESPONSES.name and turns[0].role == "assistant"
        return _Projected(
            record.line, digest, record.text, messages, response, is_item, has_role(message)
        )

    def _entries(self) -> Iterator[tuple[int, Fields]]:
        return ((each.line, fields) for each in self._tied() for fields in each.messages)

    def _tied(self) -> Iterator[_Projected]:
        source_id = with_role_id = reply_id = ""
        for projected in self._replay():
            # The first release left out what has no role, and its sessions keep their ids.
            earlier_id = with_role_id if self._has_old_ids and projected.has_role else source_id
            source_id = fingerprint(earlier_id, projected.digest)
            with_role_id = source_id if projected.has_role else with_role_id
            reply_id = (reply_id or source_id) if projected.is_reply_item else ""
            tie_to_source(
                projected.messages, source_id, projected.text, projected.payload_format, reply_id
            )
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


def _first_prompt(turns: list[Turn]) -> str:
    parts = (part for turn in turns if turn.role == "user" for part in turn.parts)
    return next(filter(None, (part.text.strip() for part in parts if isinstance(part, Text))), "")


def _has_messages(value: Any, depth: int = 2) -> bool:
    """Whether it is a message, a conversation or a list of either."""
    if is_message(value):
        return is_surely_message(value)
    lists = [value.get(key) for key in CONVERSATION_KEYS] if isinstance(value, dict) else [value]
    return depth > 0 and any(
        _has_messages(each, depth - 1)
        for found in lists
        if isinstance(found, list)
        for each in found[:_ELEMENTS_SNIFFED]
    )


def _document_has_messages(cursor: JsonCursor) -> bool:
    if cursor.peek() == "[":
        count = 0
        for count, _ in enumerate(cursor.elements(), start=1):
            if _has_messages(cursor.take().value, depth=1):
                return True
            if count == _ELEMENTS_SNIFFED:
                break
        return count == 0
    members = {}
    for key in cursor.members():
        if key.value == "messages" and cursor.peek() == "[":
            return _document_has_messages(cursor)
        if key.value in CONVERSATION_KEYS or cursor.peek() not in "[{":
            members[key.value] = cursor.take().value
        else:
            members[key.value] = None
            cursor.skip()
    return _has_messages(members)
