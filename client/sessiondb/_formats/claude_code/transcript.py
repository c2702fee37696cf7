"""Claude Code's transcripts, versions 1.0 to 2.1: one JSON object to a line."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile
from typing import Any

from sessiondb_engine.providers.call_ids import call_id
from sessiondb_engine.providers.claude_code.entries import PAYLOAD_FORMAT, annotate, subagent_id
from sessiondb_engine.providers.claude_code.text import ends_turn, typed_prompt
from sessiondb_engine.providers.codecs import ANTHROPIC
from sessiondb_engine.providers.json_values import (
    blocks_of,
    fingerprint,
    list_at,
    object_at,
    text_at,
    time_at,
)
from sessiondb_engine.providers.projector import Projector

from ..files.json_lines import Record
from ..findings import (
    Damage,
    Entry,
    Fields,
    Finding,
    Original,
    SessionDraft,
    Title,
    TitleRank,
    Turn,
    UnknownType,
)
from ..live_view import LiveView
from ..messages import tie_to_source
from ..usage import read_usage
from .branches import Branches

NAME = PAYLOAD_FORMAT

_BOOKKEEPING = {
    "api-request",
    "api-request-route",
    "api-request-shape",
    "atis-latch",
    "file-history-snapshot",
    "last-prompt",
    "permission-mode",
    "progress",
    "queue-operation",
    "summary",
    "tools-used",
}
_EVENTS = {"attachment", "cost-state", "system"}
_TITLES = {
    "ai-title": ("aiTitle", TitleRank.GENERATED),
    "custom-title": ("customTitle", TitleRank.CUSTOM),
}
KNOWN_TYPES = {"user", "assistant", *_BOOKKEEPING, *_EVENTS, *_TITLES}
_LABELS = {"cwd": "cwd", "gitBranch": "git_branch"}
_SUBAGENT_TOOLS = {"Task", "Agent"}


@dataclass
class _Thread:
    """The main conversation, or that of one subagent."""

    draft: SessionDraft
    live: LiveView
    projector: Projector = field(default_factory=Projector)
    has_title: bool = False
    last_report: object = None
    branches: Branches = field(default_factory=Branches)
    # What the latest compaction says of the lines that stay in the context after its summary.
    compaction: dict[str, Any] = field(default_factory=dict)


class TranscriptReader:
    """The state of reading one file."""

    def __init__(self, session_id: str, summaries: dict[str, str]) -> None:
        self._session_id = session_id
        self._summaries = summaries
        self._position = 0
        self._time: datetime | None = None
        self._threads: dict[str, _Thread] = {}
        # Version 1.0 names no agent. Its lines are told apart by their parents, and a subagent is
        # tied to the call that started it by its prompt.
        self._agent_of_line: dict[str, str] = {}
        self._calls_by_prompt: dict[str, list[str]] = {}
        self._agent_of_call: dict[str, str] = {}

    def read(self, record: Record) -> Iterator[Finding]:
        line, kind = record.value, text_at(record.value, "type")
        self._position += 1
        self._session_id = text_at(line, "sessionId").strip() or self._session_id
        self._time = time_at(line, "timestamp") or self._time
        thread = self._thread_of(line)
        draft = thread.draft
        thread.branches.note_event(line)

        if kind in ("user", "assistant"):
            if isinstance(line.get("message"), dict):
                yield from self._messages(thread, record, kind, line["message"])
            else:
                problem = f"a line of type {kind} with no message object."
                yield Damage(record.line, f"{problem} Mend the line and import again.")
        elif kind == "attachment" and text_at(line, "attachment", "type") == "queued_command":
            queued = {"content": line["attachment"].get("prompt")}
            yield from self._messages(thread, record, "user", queued)
        elif kind in _TITLES:
            key, rank = _TITLES[kind]
            if title := text_at(line, key).strip():
                yield Title(draft, record.line, title, rank, self._position)
        elif kind not in _BOOKKEEPING:
            if kind not in _EVENTS:
                yield UnknownType(kind or "untyped line")
            yield Original(draft, record.line, record.text, NAME)
        if line.get("subtype") == "compact_boundary":
            thread.compaction = object_at(line, "compactMetadata")
        if ends_turn(line):
            yield Turn(draft, is_running=False)
        if summary := self._summaries.get(text_at(line, "uuid")):
            yield Title(draft, record.line, summary, TitleRank.SUMMARY, self._position)

    @property
    def main_session(self) -> SessionDraft:
        return self._thread_of({}).draft

    def read_queued(self, record: Record) -> Iterator[Finding]:
        """The prompt of an `enqueue` line, as a message at this point of the conversation."""
        queued = replace(record, value=record.value | {"uuid": fingerprint(record.value)})
        message = {"content": record.value.get("content")}
        return self._messages(self._thread_of({}), queued, "user", message)

    def _thread_of(self, line: dict[str, Any]) -> _Thread:
        session_id, parent_id = self._session_id, ""
        if line.get("isSidechain") is True:
            agent = text_at(line, "agentId").strip() or self._inline_agent(line)
            session_id, parent_id = self.subagent_id(agent), self._session_id
        if session_id not in self._threads:
            draft = SessionDraft(session_id, {"source": NAME}, parent_id)
            self._threads[session_id] = _Thread(draft, LiveView(draft))
        return self._threads[session_id]

    def subagent_id(self, agent: str) -> str:
        return subagent_id(self._session_id, agent)

    def _inline_agent(self, line: dict[str, Any]) -> str:
        uuid = text_at(line, "uuid")
        parent = text_at(line, "parentUuid") or text_at(line, "logicalParentUuid")
        agent = self._agent_of_line.get(uuid) or self._agent_of_line.get(parent)
        if agent is None:
            agent = fingerprint(uuid)[:8]
            message = line.get("message")
            prompt = typed_prompt(message.get("content")) if isinstance(message, dict) else ""
            if calls := self._calls_by_prompt.get(fingerprint(prompt)):
                self._agent_of_call[calls.pop()] = agent
        if uuid:
            self._agent_of_line[uuid] = agent
        return agent

    def _messages(
        self, thread: _Thread, record: Record, role: str, message: dict[str, Any]
    ) -> Iterator[Finding]:
        line, draft = record.value, thread.draft
        line_id = text_at(line, "uuid").strip() or fingerprint(self._position, line)
        for key, label in _LABELS.items():
            if value := text_at(line, key):
                draft.labels.setdefault(label, value)

        messages = thread.projector.project(ANTHROPIC, {**message, "role": role})
        tie_to_source(messages, line_id, record.text, NAME, text_at(message, "id"))
        prompt = ""
        if role == "assistant":
            self._note_subagent_calls(message)
        elif not (line.get("isMeta") or line.get("isCompactSummary")):
            prompt = typed_prompt(message.get("content"))
        if earlier := thread.branches.replaced_by(line, line_id):
            messages[0]["metadata"]["replaces"] = earlier
            yield from thread.live.rewind(record.line, thread.live.since(earlier))
        if replaced := _summarised_end(thread, line):
            messages[0]["in_place"], messages[0]["metadata"]["compacted"] = True, "true"
            yield from thread.live.rewind(record.line, replaced)

        for fields in messages:
            self._annotate(fields, line, message)
            thread.live.add(fields["id"])
            yield Entry(draft, record.line, fields)
        if line.get("isCompactSummary") and (kept := _preserved(thread, line_id)):
            yield from thread.live.rewind(record.line, (), [line_id, *kept])
        # Each line of a reply carries its usage.
        report = message.get("id") or line_id, message.get("usage"), message.get("stop_reason")
        if role == "assistant" and "usage" in message and report != thread.last_report:
            thread.last_report = report
            call = {
                "call_id": call_id(text_at(message, "id") or line_id, draft.family),
                "model": text_at(message, "model"),
                "timestamp": self._time,
            }
            yield from read_usage(draft, record.line, message, call)
        yield from map(UnknownType, thread.projector.take_unknown_types())
        if prompt and not thread.has_title:
            thread.has_title = True
            yield Title(draft, record.line, prompt, TitleRank.PROMPT)

    def _note_subagent_calls(self, message: dict[str, Any]) -> None:
        for block in blocks_of(message.get("content")):
            if text_at(block, "name") in _SUBAGENT_TOOLS:
                prompt = fingerprint(text_at(block, "input", "prompt").strip())
                self._calls_by_prompt.setdefault(prompt, []).append(text_at(block, "id"))

    def _annotate(self, fields: Fields, line: dict[str, Any], message: dict[str, Any]) -> None:
        fields["timestamp"] = self._time
        annotate(fields, line, message)
        if fields["role"] == "tool":
            inline_agent = self._agent_of_call.pop(fields["tool_call_id"], "")
            if agent := text_at(line, "toolUseResult", "agentId") or inline_agent:
                fields["metadata"]["subagent"] = self.subagent_id(agent)


def _summarised_end(thread: _Thread, line: dict[str, Any]) -> list[str]:
    """What "summarize from here" replaced. All that came before stays in the context."""
    if text_at(line, "summarizeMetadata", "direction") != "from":
        return []
    last_kept = thread.branches.message_line(
        text_at(thread.compaction, "preservedSegment", "tailUuid")
    )
    live = list(thread.live)
    later = list(takewhile(lambda each: each.partition(".")[0] != last_kept, reversed(live)))
    return later[::-1] if len(later) < len(live) else []


def _preserved(thread: _Thread, summary_id: str) -> list[str]:
    """The messages that a compaction kept, and that the model sees after its summary."""
    compaction, thread.compaction = thread.compaction, {}
    named, segment = (object_at(compaction, k) for k in ("preservedMessages", "preservedSegment"))
    if text_at(named or segment, "anchorUuid") != summary_id:
        return []
    if uuids := {each for each in list_at(named, "uuids") if isinstance(each, str)}:
        return [each for each in thread.live if each.partition(".")[0] in uuids]
    return [each for each in thread.live.since(text_at(segment, "headUuid")) if each != summary_id]
