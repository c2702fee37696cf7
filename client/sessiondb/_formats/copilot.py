"""Copilot CLI's events, one to a line."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sessiondb_engine.providers.call_ids import call_id
from sessiondb_engine.providers.codecs import ANTHROPIC
from sessiondb_engine.providers.json_values import fingerprint, list_at, object_at, text_at, time_at
from sessiondb_engine.providers.usage import UsageError
from sessiondb_engine.providers.usage.counts import count

from .base import LineFormat, LineReader
from .conversation import Conversation
from .cuts import Cuts
from .files.json_lines import Record
from .files.source import Head, Source
from .findings import Finding, SessionDraft, StatedTotal, TitleRank, UnknownType
from .names import stored_name
from .usage import read_usage, unusable

NAME = "copilot-cli"

# These repeat what the messages say, or mark time.
_DROPPED = ("assistant.", "hook.", "tool.execution_", "session.usage_")
_KEPT = ("session.", "subagent.", "skill.", "permission.", "system.", "tool.", "model.", "abort")
# The session's name is looked up at each of these, so that a follower sees it change.
_NAMED_BY_THEN = ("user.message", "session.shutdown")
# The input includes both kinds of cached token. A compaction once had shorter names.
_COUNT_KEYS = {
    "input": ("inputTokens", "input"),
    "output": ("outputTokens", "output"),
    "read": ("cacheReadTokens", "cachedInput"),
    "written": ("cacheWriteTokens",),
}


class Copilot(LineFormat):
    toolchain = "copilot"

    def recognises(self, head: Head, source: Source) -> bool:
        return head.is_json_lines and bool(_session_id(head))

    def outside_facts(self, path: Path) -> str:
        return _name_beside(path)[0]

    def line_reader(self, head: Head) -> LineReader:
        session_id = stored_name(_session_id(head))
        return Cuts(self._db, session_id, _Events(head.path, session_id).read).read


class _Events:
    def __init__(self, path: Path, session_id: str) -> None:
        self._path = path
        self._main = Conversation(SessionDraft(session_id, {"source": NAME}))
        self._subagents: dict[str, Conversation] = {}
        self._model = ""
        self._has_records = False
        # The sizes of the calls that were counted one by one, and whether each was a compaction.
        self._counted: dict[tuple[int, int], bool] = {}
        self._totals: dict[str, Counter[str]] = {}

    def read(self, record: Record) -> Iterator[Finding]:
        kind, data = text_at(record.value, "type"), object_at(record.value, "data")
        conversation, time = self._conversation_of(record.value), time_at(record.value, "timestamp")
        event_id = text_at(record.value, "id").strip() or fingerprint(record.value)
        named = (text_at(data, key) for key in ("model", "newModel", "selectedModel"))
        self._model = next(filter(None, named), self._model)
        if item := _item(kind, data):
            is_injected = kind == "user.message" and text_at(data, "source") not in ("", "user")
            yield from conversation.say(
                record,
                event_id,
                ANTHROPIC,
                item,
                time,
                kind="summary" * (kind == "session.compaction_complete"),
                metadata={
                    "model": self._model * (item["role"] == "assistant"),
                    "injected": "true" * (is_injected or kind == "system.message"),
                },
            )
        elif kind == "session.title_changed":
            yield from conversation.title(record, text_at(data, "title"), TitleRank.GENERATED)
        elif not kind.startswith(_DROPPED):
            context = object_at(data, "context")
            conversation.label(cwd=text_at(context, "cwd"), git_branch=text_at(context, "branch"))
            if not kind.startswith(_KEPT):
                yield UnknownType(kind or "untyped line")
            yield conversation.original(record)
        if kind in _NAMED_BY_THEN:
            yield from self._main.title(record, *_name_beside(self._path))

        try:
            yield from self._usage(record, kind, data)
        except UsageError as error:
            yield unusable(record.line, error)

    def _usage(self, record: Record, kind: str, data: dict[str, Any]) -> Iterator[Finding]:
        if kind == "session.usage_record":
            self._has_records = True
            yield from self._call(record, object_at(data, "usage"), is_compaction=False)
        elif kind == "session.compaction_complete":
            yield from self._call(
                record, object_at(data, "compactionTokensUsed"), is_compaction=True
            )
        elif kind == "session.shutdown":
            yield from self._shutdown(record, object_at(data, "modelMetrics"))

    def _conversation_of(self, event: dict[str, Any]) -> Conversation:
        agent = text_at(event, "data", "parentToolCallId") or text_at(event, "agentId")
        if not agent:
            return self._main
        # Some of a subagent's events have only one of its two names.
        names = (text_at(event, "agentId") or agent, agent)
        found = next((self._subagents[name] for name in names if name in self._subagents), None)
        if found is None:
            parent_id = self._main.draft.id
            session_id = stored_name(f"{parent_id}.agent-{names[0]}")
            found = Conversation(SessionDraft(session_id, {"source": NAME}, parent_id))
        self._subagents.update(dict.fromkeys(names, found))
        return found

    def _call(self, record: Record, usage: Any, *, is_compaction: bool) -> Iterator[Finding]:
        counts = _counts(usage)
        # A compaction may have a usage record too.
        size = counts["input"], counts["output"]
        if self._counted.setdefault(size, is_compaction) == is_compaction:
            name = text_at(usage, "accounting", "usageId") or text_at(usage, "apiCallId")
            model = text_at(usage, "model") or self._model
            yield from self._report(record, name or fingerprint(record.value), model, counts)

    def _shutdown(self, record: Record, metrics: dict[str, Any]) -> Iterator[Finding]:
        """Older versions write no usage but these totals, which a resumed session may carry on."""
        stated = {model: _counts(object_at(each, "usage")) for model, each in metrics.items()}
        if self._has_records:
            if tokens := sum(each["input"] + each["output"] for each in stated.values()):
                yield StatedTotal(self._main.draft, record.line, tokens)
            return
        for model, total in stated.items():
            total["requests"] = count(object_at(metrics[model]), "requests.count")
            earlier, self._totals[model] = self._totals.get(model, Counter()), total
            added = total - earlier if total >= earlier else total
            yield from self._report(record, fingerprint(record.value, model), model, added)

    def _report(
        self, record: Record, name: str, model: str, counts: Counter[str]
    ) -> Iterator[Finding]:
        cache = {"cached_tokens": counts["read"], "cache_write_tokens": counts["written"]}
        usage = {
            "input_tokens": counts["input"],
            "output_tokens": counts["output"],
            "input_tokens_details": cache,
            "requests": counts["requests"],
        }
        time = time_at(record.value, "timestamp")
        call = {"call_id": call_id("", NAME, name), "model": model, "timestamp": time}
        draft = self._conversation_of(record.value).draft
        return read_usage(draft, record.line, {"usage": usage}, call)


def _session_id(head: Head) -> str:
    starts = (each for each in head.objects if each.get("type") == "session.start")
    return text_at(next(starts, None), "data", "sessionId")


def _name_beside(path: Path) -> tuple[str, TitleRank, int]:
    """A session's name, its rank and when it was given. Only `workspace.yaml` has these."""
    import yaml  # Slow to import, and the adapters load this module without using it.

    workspace = None
    if path.name == "events.jsonl":
        with suppress(OSError, yaml.YAMLError):
            workspace = yaml.load(path.with_name("workspace.yaml").read_bytes(), yaml.BaseLoader)
    name = text_at(workspace, "name") or text_at(workspace, "summary")
    rank = TitleRank.CUSTOM if text_at(workspace, "user_named") == "true" else TitleRank.GENERATED
    time = time_at(workspace, "updated_at")
    return name, rank, int(time.timestamp() * 1000) if time else 0


def _counts(usage: dict[str, Any]) -> Counter[str]:
    """Raises UsageError."""
    return Counter({name: count(usage, *keys) for name, keys in _COUNT_KEYS.items()})


def _item(kind: str, data: dict[str, Any]) -> dict[str, Any] | None:
    """As Anthropic would have it. None for an event that is no message."""
    text = text_at(data, "content")
    if kind in ("user.message", "system.message"):
        return {"role": kind.partition(".")[0], "content": text}
    if kind == "session.compaction_complete" and (summary := text_at(data, "summaryContent")):
        return {"role": "user", "content": summary}
    if kind == "assistant.message":
        blocks: list[dict[str, Any]] = [
            {"type": "thinking", "thinking": text_at(data, "reasoningText")},
            {"type": "text", "text": text},
        ]
        for call in filter(object_at, list_at(data, "toolRequests")):
            names = {"id": text_at(call, "toolCallId"), "name": text_at(call, "name")}
            blocks.append({"type": "tool_use", **names, "input": call.get("arguments", {})})
        return {"role": "assistant", "content": blocks}
    if kind == "tool.execution_complete" and not data.get("isUserRequested"):
        result = {
            "type": "tool_result",
            "tool_use_id": text_at(data, "toolCallId"),
            "content": text_at(data, "result", "content") or text_at(data, "error", "message"),
            "is_error": data.get("success") is False,
        }
        return {"role": "user", "content": [result]}
    return None
