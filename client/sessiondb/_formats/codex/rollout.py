"""The lines of a rollout: a header, then items that are bare (old) or wrapped with a time (new)."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sessiondb_engine.providers.json_values import fingerprint, text_at, time_at
from sessiondb_engine.providers.projector import Projector

from ..files.json_lines import Record
from ..findings import (
    Damage,
    Entry,
    Fields,
    Finding,
    Original,
    Rewind,
    SessionDraft,
    Title,
    TitleRank,
    Turn,
    UnknownType,
)
from ..ledger import Ledger
from ..live_view import LiveView
from ..messages import tie_to_source
from .calls import Calls, total_in
from .header import Header, is_old_header, ordinal_of
from .items import compaction_marker, project_item, typed_prompt

NAME = "codex"

WRAPPERS = ("session_meta", "response_item", "turn_context", "event_msg")
_DROPPED_LINES = {"world_state", "inter_agent_communication_metadata"}
_TURN_EVENTS = {"task_started", "task_complete", "turn_aborted"}
_KEPT_EVENTS = {"error", "turn_aborted", "thread_rolled_back", "thread_settings_applied"}
# These repeat what the items say, or mark time.
_DROPPED_EVENTS = {
    "agent_message",
    "agent_reasoning",
    "agent_reasoning_raw_content",
    "context_compacted",
    "exec_command_end",
    "item_completed",
    "mcp_tool_call_end",
    "patch_apply_end",
    "task_complete",
    "task_started",
    "token_count",
    "user_message",
    "web_search_end",
}
_CWD = re.compile(r"\s*<environment_context>.*?<cwd>([^<]+)</cwd>", re.DOTALL)


class Rollout:
    """The state of reading one thread."""

    def __init__(self, header: Header, root_id: str) -> None:
        self.draft = SessionDraft(
            header.id, {"source": NAME}, header.spawned_by, header.forked_from, root_id
        )
        self.calls = Calls(self.draft)
        self.parent_totals: frozenset[str] = frozenset()
        self._own_start = header.own_start
        self._cwd, self._git_branch = header.cwd, header.git_branch
        self._time: datetime | None = None
        self._model = ""
        self._turn_id = ""
        self._projector = Projector()
        self._digests = Ledger()
        self._repeats: Counter[str] = Counter()
        self._live = LiveView(self.draft)
        self._ordinals: dict[str, int] = {}
        self._reply_id = ""
        self._renames = 0
        self._has_title = False
        self._prompt_ids: list[str] = []
        self._rolled_back_id = ""
        # The id and text of the latest item, if it is a user's that passed for injected.
        self._doubtful: tuple[str, str] | None = None

    def read(self, record: Record) -> Iterator[Finding]:
        line, kind = record.value, text_at(record.value, "type")
        self._time = time_at(line, "timestamp") or self._time
        payload = line.get("payload")
        if kind == "session_meta" or is_old_header(line):
            # A fork repeats its ancestors' headers, so the last one names what they all began as.
            self.draft.family = text_at(payload, "id") or self.draft.family
            self.calls.start_file()
            yield self._original(record)
        elif "record_type" in line or kind in _DROPPED_LINES:
            pass
        elif kind not in (*WRAPPERS, "compacted", "token_usage_record"):
            yield from self._item(record, line)
        elif not isinstance(payload, dict):
            problem = f"a line of type {kind} with no payload object."
            yield Damage(record.line, f"{problem} Mend the line and import again.")
        elif kind == "response_item":
            yield from self._item(record, payload)
        elif kind == "event_msg":
            yield from self._event(record, payload)
        elif kind == "token_usage_record":
            yield from self.calls.read_record(record.line, payload, self._call())
        elif kind == "compacted":
            yield from self._entries(record, self._next_id(payload), [compaction_marker(payload)])
        else:
            self._model = text_at(payload, "model") or self._model
            self._note_tier(payload)
            self._turn_id = text_at(payload, "turn_id") or self._turn_id
            self._cwd = self._cwd or text_at(payload, "cwd")

    def revert(self, ordinal: int) -> Iterator[Rewind]:
        """The thread goes on in another file, from just before this ordinal."""
        return self._withdraw(1, [m for m in self._live if self._ordinals.get(m, 0) >= ordinal])

    def _event(self, record: Record, event: dict[str, Any]) -> Iterator[Finding]:
        kind = text_at(event, "type")
        if kind == "task_started":
            self._turn_id = text_at(event, "turn_id")
        elif kind == "thread_rolled_back":
            yield from self._roll_back(record.line, event.get("num_turns"))
        elif kind == "thread_settings_applied":
            self._note_tier(event.get("thread_settings"))
        elif kind == "token_count" and isinstance(event.get("info"), dict):
            yield from self._count(record, event["info"])
        elif kind == "user_message" and self._doubtful:
            # Codex writes this event only for what was typed, which may be all tags or an image.
            (item_id, text), self._doubtful = self._doubtful, None
            if (typed := text_at(event, "message").strip()) in text and (typed or "[image" in text):
                self._prompt_ids.append(item_id)
        if kind in _TURN_EVENTS:
            yield Turn(self.draft, is_running=kind == "task_started")

        if kind == "thread_name_updated":
            self._renames += 1
            if name := text_at(event, "thread_name").strip():
                yield Title(self.draft, record.line, name, TitleRank.CUSTOM, self._renames)
        elif kind not in _DROPPED_EVENTS:
            if kind not in _KEPT_EVENTS:
                yield UnknownType(kind or "untyped event")
            yield self._original(record)

    def _count(self, record: Record, info: dict[str, Any]) -> Iterator[Finding]:
        # The ordinal alone does not tell, as a migration puts it after the subagent's own lines.
        if ordinal_of(record.value) < self._own_start and total_in(info) in self.parent_totals:
            self.calls.pass_over(info)
        else:
            yield from self.calls.read_count(record.line, info, self._turn_id, self._call())

    def _call(self) -> Fields:
        return {"model": self._model, "timestamp": self._time}

    def _note_tier(self, settings: Any) -> None:
        if isinstance(settings, dict) and "service_tier" in settings:
            self.calls.tier = text_at(settings, "service_tier")

    def _roll_back(self, line: int, turns: Any) -> Iterator[Rewind]:
        if isinstance(turns, int) and turns > 0 and self._prompt_ids:
            yield from self._withdraw(line, self._live.since(self._prompt_ids[-turns:][0]))

    def _withdraw(self, line: int, message_ids: list[str]) -> Iterator[Rewind]:
        leaving = set(message_ids)
        self._rolled_back_id = next((each for each in self._prompt_ids if each in leaving), "")
        self._prompt_ids = [each for each in self._prompt_ids if each not in leaving]
        return self._live.rewind(line, message_ids)

    def _item(self, record: Record, item: dict[str, Any]) -> Iterator[Finding]:
        item_id = self._next_id(item)
        messages = project_item(self._projector, item, item_id)
        if not messages:
            yield UnknownType(text_at(item, "type") or "untyped line")
            yield self._original(record)
            return
        if not self._cwd and (found := _CWD.match(messages[0]["content"])):
            self._cwd = found[1].strip()
        prompt, first = typed_prompt(item), messages[0]
        is_doubtful = first["role"] == "user" and not prompt
        self._doubtful = (item_id, first["content"]) if is_doubtful else None
        if prompt:
            self._prompt_ids.append(item_id)
            if self._rolled_back_id:
                messages[0]["metadata"]["replaces"], self._rolled_back_id = self._rolled_back_id, ""
        yield from self._entries(record, item_id, messages)
        yield from map(UnknownType, self._projector.take_unknown_types())
        if prompt and not self._has_title:
            self._has_title = True
            yield Title(self.draft, record.line, prompt, TitleRank.PROMPT)

    def _next_id(self, item: dict[str, Any]) -> str:
        """By content, so that it outlasts a mended line, and is the same in a fork's replay."""
        digest = fingerprint(item)
        if self._digests.add(digest):
            return digest
        self._repeats[digest] += 1
        return f"{digest}-{self._repeats[digest]}"

    def _entries(self, record: Record, item_id: str, messages: list[Fields]) -> Iterator[Entry]:
        # A label is stored along with a message, so one learnt later must wait for the next.
        labels = {"cwd": self._cwd, "git_branch": self._git_branch}
        self.draft.labels.update({name: value for name, value in labels.items() if value})
        # The model's reasoning, words and calls arrive as a run of items, and are one reply.
        is_reply = messages[0]["role"] == "assistant"
        self._reply_id = (self._reply_id or item_id) if is_reply else ""
        tie_to_source(messages, item_id, record.text, NAME, self._reply_id)
        context = {"turn_id": self._turn_id, "model": self._model if is_reply else ""}
        for fields in messages:
            fields["timestamp"] = self._time
            fields["metadata"].update({name: value for name, value in context.items() if value})
            self._live.add(fields["id"])
            if ordinal := ordinal_of(record.value):
                self._ordinals[fields["id"]] = ordinal
            yield Entry(self.draft, record.line, fields)

    def _original(self, record: Record) -> Original:
        return Original(self.draft, record.line, record.text, NAME)
