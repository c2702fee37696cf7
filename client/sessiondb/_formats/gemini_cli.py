"""Gemini CLI's chats: one document (older), or lines that add to and amend one (newer)."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

from sessiondb_engine.providers.call_ids import call_id
from sessiondb_engine.providers.codecs import GEMINI
from sessiondb_engine.providers.json_values import (
    blocks_of,
    fingerprint,
    list_at,
    object_at,
    text_at,
    time_at,
)

from .base import Format, LineFormat, LineReader
from .conversation import Conversation
from .cuts import Cuts
from .files.json_cursor import BrokenDocument, JsonCursor, read_values
from .files.json_lines import Record, read_objects
from .files.source import Head, Source
from .findings import Entry, Finding, SessionDraft, TitleRank, UnknownType
from .messages import to_json
from .names import stored_name
from .usage import read_usage

NAME = "gemini-cli"

_HEADER_KEYS = {"sessionId", "projectHash"}
_NOTICES = ("info", "error", "warning")
_USAGE_NAMES = {
    "input": "promptTokenCount",
    "output": "candidatesTokenCount",
    "cached": "cachedContentTokenCount",
    "thoughts": "thoughtsTokenCount",
    "tool": "toolUsePromptTokenCount",
    "total": "totalTokenCount",
}


class GeminiLines(LineFormat):
    toolchain = "gemini"

    def recognises(self, head: Head, source: Source) -> bool:
        return head.is_json_lines and any(map(_is_header, head.objects[:1]))

    def goes_last(self, head: Head) -> bool:
        return head.objects[0].get("kind") == "subagent"

    def line_reader(self, head: Head) -> LineReader:
        return _Chat(head.path, head.objects[0]).read


class GeminiDocument(Format):
    def recognises(self, head: Head, source: Source) -> bool:
        is_likely = '"projectHash"' in head.text or '"gemini"' in head.text
        if is_likely and head.text[0] == "{" and not head.starts_whole:
            with suppress(BrokenDocument):
                return _is_header(JsonCursor(source.from_start()).take().value)
        return False

    def read(self, source: Source) -> Iterator[Finding]:
        header = JsonCursor(source.from_start()).take().value
        session_id, start = stored_name(header["sessionId"]), time_at(header, "startTime")
        cuts = Cuts(self._db, session_id, _Chat(source.path, header).read, start)
        return read_objects(read_values(source), cuts.read)


@dataclass
class _Said:
    """What has been made of a message, which is written again as its calls are made."""

    text: str = ""
    # The message that has its words and thoughts.
    words_id: str = ""
    model: str = ""
    # What a patch of its words does not repeat.
    frame: dict[str, Any] = field(default_factory=dict)
    message_ids: list[str] = field(default_factory=list)


class _Chat:
    def __init__(self, path: Path, header: dict[str, Any]) -> None:
        # A subagent's file is in a folder that is named for its parent.
        is_subagent = header.get("kind") == "subagent" and path.parent.parent.name == "chats"
        parent_id = path.parent.name if is_subagent else ""
        draft = SessionDraft(stored_name(header["sessionId"]), {"source": NAME}, parent_id)
        self._conversation = Conversation(draft)
        self._said: dict[str, _Said] = {}
        # The ids of the messages that Gemini CLI would resume with, notices among them.
        self._order: dict[str, None] = {}
        self._is_out_of_order = False
        # The message that holds each call, and each result, by the call's id.
        self._called: dict[str, str] = {}
        self._answered: dict[str, str] = {}

    def read(self, record: Record) -> Iterator[Finding]:
        line = record.value
        if "$rewindTo" in line:
            kept = takewhile(lambda each: each != line["$rewindTo"], self._order)
            yield from self._keep(record, kept)
        elif patch := object_at(line, "$patch"):
            for update in (patch, *list_at(patch, "updates")):
                if text_at(update, "id") in self._order and update["id"] in self._said:
                    message = self._said[update["id"]].frame | update
                    yield from self._message(Record(record.line, to_json(update).decode(), message))
            removed, last = (_texts_at(patch, key) for key in ("removeIds", "orderIds"))
            if removed or last:
                order = [each for each in self._order if each not in last]
                order += (each for each in last if each in self._order)
                yield from self._keep(record, (each for each in order if each not in removed))
            yield self._conversation.original(record)
        elif "$set" in line or _is_header(line):
            yield from self._settings(record, object_at(line, "$set") or line)
        else:
            yield from self._message(record)
        if self._is_out_of_order:
            yield from self._keep(record, self._order)

    def _settings(self, record: Record, settings: dict[str, Any]) -> Iterator[Finding]:
        conversation = self._conversation
        if messages := [each for each in list_at(settings, "messages") if isinstance(each, dict)]:
            for each in messages:
                yield from self._message(Record(record.line, to_json(each).decode(), each))
            yield from self._keep(record, map(_id_of, messages))
        summary = text_at(settings, "summary")
        yield from conversation.title(record, summary, TitleRank.GENERATED)

    def _keep(self, record: Record, source_ids: Iterable[str]) -> Iterator[Finding]:
        """Leaves these in play, in this order."""
        self._order, self._is_out_of_order = dict.fromkeys(source_ids), False
        known = (self._said[each] for each in self._order if each in self._said)
        message_ids = dict.fromkeys(each for said in known for each in said.message_ids)
        return self._conversation.live.become(record.line, list(message_ids))

    def _message(self, record: Record) -> Iterator[Finding]:
        message, kind = record.value, text_at(record.value, "type")
        source_id = _id_of(message)
        self._is_out_of_order |= source_id in self._said and source_id not in self._order
        self._order[source_id] = None
        if kind not in ("user", "gemini"):
            if kind not in _NOTICES:
                yield UnknownType(kind or "untyped line")
            yield self._conversation.original(record)
            return
        said = self._said.setdefault(source_id, _Said())
        said.model = text_at(message, "model") or said.model
        said.frame = {key: message.get(key) for key in ("type", "timestamp", "thoughts")}
        parts = [_part(each) for each in blocks_of(message.get("content") or None)]
        plain = [part for part in parts if not part.keys() & {"functionCall", "functionResponse"}]
        text = "".join(text_at(part, "text") for part in plain if not part.get("thought"))
        plain = [*map(_thought, list_at(message, "thoughts")), *plain]
        if plain and (not said.message_ids or ("content" in message and text != said.text)):
            # A message never changes in the store, so new words take the place of the old.
            suffix = f"-{fingerprint(text)[:8]}" if said.message_ids else ""
            self._is_out_of_order |= bool(said.message_ids)
            others = [each for each in said.message_ids if not said.text or each != said.words_id]
            said.text, said.words_id, said.message_ids = text, source_id + suffix, []
            role = "model" if kind == "gemini" else "user"
            yield from self._say(record, source_id, suffix, role, plain)
            said.message_ids += others
        yield from self._calls(record, source_id, message, parts)
        yield from self._usage(record, source_id, message)

    def _calls(
        self, record: Record, source_id: str, message: Any, parts: Any = ()
    ) -> Iterator[Finding]:
        """A call or a result may be in `toolCalls`, among the parts, or both. Each counts once."""
        calls = [object_at(part, "functionCall") for part in parts]
        results = [object_at(part, "functionResponse") for part in parts]
        media = []
        for made in filter(object_at, list_at(message, "toolCalls")):
            names = {key: made[key] for key in ("id", "name") if key in made}
            calls.append(names | {"args": made.get("args", {})})
            if response := _response(made):
                results.append(names | {"response": response})
                if text_at(made, "id") not in self._answered:
                    media += [
                        p for p in blocks_of(made.get("result")) if object_at(p, "inlineData")
                    ]
        for key, role, values, seen in (
            ("functionCall", "model", calls, self._called),
            ("functionResponse", "user", results, self._answered),
        ):
            for position, value in enumerate(filter(None, values)):
                if (name := text_at(value, "id") or f"{source_id}/{position}") not in seen:
                    suffix = f"-{fingerprint(key, name)[:8]}"
                    yield from self._say(record, source_id, suffix, role, [{key: value}])
                    seen[name] = source_id + suffix
                elif seen[name] not in self._said[source_id].message_ids:
                    self._said[source_id].message_ids.append(seen[name])
        if media:
            suffix = f"-{fingerprint(media)[:8]}"
            yield from self._say(record, source_id, suffix, "user", media, injected="true")

    def _say(
        self, record: Record, source_id: str, suffix: str, role: str, parts: Any, injected: str = ""
    ) -> Iterator[Finding]:
        said = self._said[source_id]
        for finding in self._conversation.say(
            record,
            source_id + suffix,
            GEMINI,
            {"role": role, "parts": parts},
            time_at(record.value, "timestamp"),
            group_id=source_id * (role == "model"),
            metadata={"model": said.model * (role == "model"), "injected": injected},
        ):
            if isinstance(finding, Entry):
                said.message_ids.append(finding.fields["id"])
            yield finding

    def _usage(self, record: Record, source_id: str, message: Any) -> Iterator[Finding]:
        if tokens := object_at(message, "tokens"):
            draft = self._conversation.draft
            call = {
                "call_id": call_id(source_id, draft.family),
                "model": self._said[source_id].model,
                "timestamp": time_at(message, "timestamp"),
            }
            usage = {name: tokens.get(key) for key, name in _USAGE_NAMES.items()}
            yield from read_usage(draft, record.line, {"usageMetadata": usage}, call)


def _is_header(value: Any) -> bool:
    return bool(text_at(value, "sessionId")) and value.keys() >= _HEADER_KEYS


def _id_of(message: dict[str, Any]) -> str:
    return text_at(message, "id").strip() or fingerprint(message)


def _texts_at(value: dict[str, Any], key: str) -> dict[str, None]:
    return dict.fromkeys(each for each in list_at(value, key) if isinstance(each, str))


def _part(part: Any) -> dict[str, Any]:
    if text_at(part, "type") == "text" or not isinstance(part, dict):
        return {"text": part if isinstance(part, str) else text_at(part, "text")}
    return part


def _thought(thought: Any) -> dict[str, Any]:
    words = filter(None, (text_at(thought, "subject"), text_at(thought, "description")))
    return {"text": ": ".join(words), "thought": True}


def _response(call: dict[str, Any]) -> dict[str, Any]:
    """Nothing while the call is still running."""
    parts = [_part(each) for each in blocks_of(call.get("result"))]
    # Once outputs have been masked, each call has the results of all that were made with it.
    own = [part for part in parts if text_at(part, "functionResponse", "id") == call.get("id")]
    responses = (object_at(part, "functionResponse", "response") for part in own or parts)
    text = "".join(text_at(part, "text") for part in parts)
    if call.get("status") in ("error", "cancelled"):
        return next(filter(None, responses), {"error": text or call["status"]})
    return next(filter(None, responses), {"output": text} if parts else {})
