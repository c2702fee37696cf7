"""Claude Code's files: a transcript, and what is written among its lines about other things."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sessiondb import Client
from sessiondb_engine.providers.call_ids import call_id
from sessiondb_engine.providers.json_values import fingerprint, object_at, text_at, time_at

from ..base import LineFormat, LineReader
from ..files.json_lines import Record, read_lines
from ..files.source import Head, Source
from ..findings import Finding, Mistake, StatedTotal
from ..names import stored_name
from ..usage import read_usage
from .queue import PromptQueue
from .transcript import KNOWN_TYPES, NAME, TranscriptReader

# Calls that belong to no conversation, such as a compaction's, are filed under this agent.
_MODEL_CALLS = "model-calls"
_STATED_TOKENS = ("inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_COMPANION = re.compile(
    r"agent-.*\.(meta|forked-skill|forked-skill\.marker)\.json"
    rf"|{_UUID.pattern}("
    r"\.(ccr-tip|precompact|desktop-released|dir-sync|dir-sync-empty|cloud-worktrees)\.json"
    r"|(-[0-9]+)?\.cast|\.jsonl\.(superseded-|compact\.tmp\.).*)"
)


class ClaudeCode(LineFormat):
    toolchain = "claude"

    def __init__(self, db: Client) -> None:
        super().__init__(db)
        self._summaries: dict[str, str] = {}
        self._summarised_folders: set[Path] = set()

    def recognises(self, head: Head, source: Source) -> bool:
        # Qwen Code has the same lines around Gemini's messages.
        is_foreign = any("parts" in object_at(line, "message") for line in head.objects)
        return head.is_json_lines and any(map(_is_telltale, head.objects)) and not is_foreign

    def survey(self, source: Source) -> None:
        head = source.head()
        if self.goes_last(head):
            self.lineage.add(source.path, "", "", spawned_by=_first_session_id(head))
        else:
            self.lineage.add(source.path, _first_session_id(head), _forked_from(head))
        # A summary names a conversation by its last line, which is usually in another file.
        for record in read_lines(source, containing='"leafUuid"'):
            if isinstance(record, Record) and text_at(record.value, "type") == "summary":
                leaf = text_at(record.value, "leafUuid")
                if leaf and (summary := text_at(record.value, "summary").strip()):
                    self._summaries[leaf] = summary
                    self._summarised_folders.add(source.path.parent)

    def has_news_of(self, path: Path) -> bool:
        return path.parent in self._summarised_folders

    def goes_last(self, head: Head) -> bool:
        first = next((line for line in head.objects if "isSidechain" in line), {})
        return first.get("isSidechain") is True

    def is_companion(self, path: Path) -> bool:
        return bool(_COMPANION.fullmatch(path.name))

    def line_reader(self, head: Head) -> LineReader:
        transcript = TranscriptReader(_first_session_id(head), self._summaries)
        if forked_from := _forked_from(head):
            draft = transcript.main_session
            draft.forked_from, draft.root_id = forked_from, self.lineage.root_above(forked_from)
        return _File(head.path, transcript).read


class _File:
    def __init__(self, path: Path, transcript: TranscriptReader) -> None:
        self._path = path
        self._transcript = transcript
        self._queue = PromptQueue()
        self._reply_id = ""
        self._has_file: dict[str, bool] = {}
        # The model that was asked, by the lines that lead from a request to its answer.
        self._models: dict[str, str] = {}

    def read(self, record: Record) -> Iterator[Finding]:
        line, kind = record.value, record.value.get("type")
        if line.get("agentId") == _MODEL_CALLS:
            yield from self._model_call(record)
            return
        if line.get("isSidechain") is not True:
            yield from self._queued_prompts(record)
        yield from self._transcript.read(record)
        if kind == "progress":
            yield from self._subagent_call(record)
        elif kind == "cost-state":
            yield from self._stated_total(record)

    def _queued_prompts(self, record: Record) -> Iterator[Finding]:
        line, kind = record.value, record.value.get("type")
        if kind == "queue-operation":
            self._queue.operate(record)
        elif kind == "user":
            self._queue.note_line(object_at(line, "message").get("content"), may_be_waiting=False)
        elif text_at(line, "attachment", "type") == "queued_command":
            self._queue.note_line(line["attachment"].get("prompt"), may_be_waiting=True)
        elif kind == "assistant":
            earlier, self._reply_id = self._reply_id, text_at(line, "message", "id")
            if not earlier or earlier != self._reply_id:
                for queued in self._queue.take():
                    yield from self._transcript.read_queued(queued)

    def _subagent_call(self, record: Record) -> Iterator[Finding]:
        """A copy of a subagent's reply. It counts here if the subagent's own file is gone."""
        reply = object_at(record.value, "data", "message", "message")
        agent, draft = text_at(record.value, "data", "agentId"), self._transcript.main_session
        if "usage" not in reply or not text_at(reply, "id"):
            return
        if agent not in self._has_file:
            folders = (self._path.parent, self._path.parent / draft.id / "subagents")
            self._has_file[agent] = agent.isalnum() and any(
                os.path.exists(folder / f"agent-{agent}.jsonl") for folder in folders
            )
        if not self._has_file[agent]:
            call = {
                "call_id": call_id(reply["id"], self._transcript.subagent_id(agent)),
                "model": text_at(reply, "model"),
                "timestamp": time_at(record.value, "timestamp"),
            }
            yield from read_usage(draft, record.line, reply, call)

    def _model_call(self, record: Record) -> Iterator[Finding]:
        line, draft = record.value, self._transcript.main_session
        if not self._models:
            yield Mistake(record.line, self._transcript.subagent_id(_MODEL_CALLS))
        model = text_at(line, "attachment", "sent", "model")
        model = model or self._models.get(text_at(line, "parentUuid"), "")
        self._models[text_at(line, "uuid")] = model
        answer = object_at(line, "attachment", "came") or object_at(line, "message")
        if "usage" in answer:
            given = text_at(answer, "id") or text_at(answer, "requestId") or text_at(line, "uuid")
            call = {
                "call_id": call_id(given, draft.family),
                "model": text_at(answer, "model") or model,
                "timestamp": time_at(line, "timestamp"),
            }
            yield from read_usage(draft, record.line, answer, call)

    def _stated_total(self, record: Record) -> Iterator[StatedTotal]:
        by_model = object_at(record.value, "modelUsage").values()
        counts = [object_at(usage).get(key) for usage in by_model for key in _STATED_TOKENS]
        cost = record.value.get("totalCostUSD")
        if tokens := sum(count for count in counts if type(count) is int):
            cost_usd = cost if type(cost) is float else 0
            yield StatedTotal(self._transcript.main_session, record.line, tokens, cost_usd)


def _is_telltale(line: dict[str, Any]) -> bool:
    # A chat log may carry a sessionId too, but it has a role or messages at the top.
    if "type" not in line or "role" in line or "messages" in line:
        return False
    kind = text_at(line, "type")
    if kind in ("user", "assistant") and not isinstance(line.get("message"), dict):
        return "parentUuid" in line
    return (
        kind == "file-history-snapshot"
        or bool(line.keys() & {"parentUuid", "leafUuid"})
        or ("sessionId" in line and kind in KNOWN_TYPES)
    )


def _forked_from(head: Head) -> str:
    named = (text_at(line, "forkedFrom", "sessionId").strip() for line in head.objects)
    parent_id = next(filter(None, named), "")
    return stored_name(parent_id) if parent_id not in ("", _first_session_id(head)) else ""


def _first_session_id(head: Head) -> str:
    """For the lines that come before any names its session."""
    named = (text_at(line, "sessionId").strip() for line in head.objects)
    if session_id := next(filter(None, named), ""):
        return session_id
    if _UUID.fullmatch(head.path.stem):
        return head.path.stem
    return f"{NAME}-{fingerprint(head.objects[:1])[:16]}"
