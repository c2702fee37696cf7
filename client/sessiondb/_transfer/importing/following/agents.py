"""What an agent is doing, as far as its transcript shows."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from sessiondb import AlreadyExists, Client, NotFound
from sessiondb._formats.description import shorten
from sessiondb._formats.findings import Entry, Fields, Finding, ModelCall, SessionDraft, Turn
from sessiondb._formats.ledger import Ledger

from ..compactions import is_compaction

_SLUG_CHARACTERS = 40
# At four bytes each, this is what a live state allows in a field.
_NAME_CHARACTERS = 256
_MAX_SUBAGENTS = 100


class Agent:
    def __init__(self, draft: SessionDraft) -> None:
        self.draft = draft
        self._message_ids = Ledger()
        self._tool_call_count = 0
        self._compaction_count = 0
        self._running_tools: dict[str, str] = {}
        self._has_answered = False
        # Not every format marks its turns.
        self._is_in_turn = False
        self._model = ""
        self._call_id = ""
        self._earlier_output = 0
        self._latest_output = 0
        self._context_tokens = 0
        self._context_window = 0
        self._started_at: datetime | None = None
        self._last_activity_at: datetime | None = None

    def see(self, finding: Entry | ModelCall | Turn) -> None:
        if isinstance(finding, Turn):
            self._is_in_turn, self._has_answered = finding.is_running, not finding.is_running
            self._running_tools.clear()
        elif isinstance(finding, ModelCall):
            self._see_usage(finding)
        elif self._message_ids.add(finding.fields["id"]):
            self._see_message(finding.fields)

    @property
    def is_waiting(self) -> bool:
        return self._has_answered and not (self._is_in_turn or self._running_tools)

    def as_update(self) -> dict[str, Any]:
        """Totals, so that reading a file again changes no count."""
        return self._shared_fields("waiting") | {
            "reset": True,
            "message_count_delta": len(self._message_ids),
            "tool_call_count_delta": self._tool_call_count,
            "compaction_count_delta": self._compaction_count,
            "max_context_tokens": self._context_window,
            "working_dir": shorten(self.draft.labels.get("cwd", ""), _NAME_CHARACTERS),
            "branch": shorten(self.draft.labels.get("git_branch", ""), _NAME_CHARACTERS),
        }

    def as_subagent(self) -> dict[str, Any]:
        return self._shared_fields("terminal") | {
            "id": self.draft.id.removeprefix(f"{self.draft.spawned_by}."),
            "parent_id": self.draft.spawned_by,
            "message_count": len(self._message_ids),
            "tool_call_count": self._tool_call_count,
        }

    def _shared_fields(self, when_done: str) -> dict[str, Any]:
        tool = next(reversed(self._running_tools.values()), "")
        return {
            "activity": when_done if self.is_waiting else "working",
            "current_tool": shorten(tool, _NAME_CHARACTERS),
            "model": shorten(self._model, _NAME_CHARACTERS),
            "context_tokens": self._context_tokens,
            "output_tokens": self._earlier_output + self._latest_output,
            "started_at": self._started_at,
            "last_activity_at": self._last_activity_at,
        }

    def _see_message(self, message: Fields) -> None:
        role, calls = message["role"], message.get("tool_calls", ())
        self._started_at = self._started_at or message["timestamp"]
        self._last_activity_at = message["timestamp"] or self._last_activity_at
        self._model = message["metadata"].get("model", self._model)
        self._tool_call_count += len(calls)
        if is_compaction(message):
            self._compaction_count += 1
        elif role == "tool":
            self._running_tools.pop(message["tool_call_id"], None)
            self._has_answered = False
        elif role == "assistant" and calls:
            self._running_tools.update({call["id"]: call["name"] for call in calls})
        elif role == "assistant" or (role == "user" and "injected" not in message["metadata"]):
            # Words come only once the tools have returned, or have been given up on.
            self._running_tools.clear()
            self._has_answered = role == "assistant" and bool(message["content"].strip())

    def _see_usage(self, call: ModelCall) -> None:
        if call.fields["call_id"] != self._call_id:
            self._call_id = call.fields["call_id"]
            self._earlier_output += self._latest_output
            self._latest_output = 0
        self._latest_output = max(self._latest_output, call.call.tokens.get("output_tokens", 0))
        self._context_tokens = call.call.context_tokens
        self._context_window = call.context_window or self._context_window


class Cast:
    """The agents of one file."""

    def __init__(self) -> None:
        self.agents: dict[str, Agent] = {}
        # The one that the last message was of.
        self.latest: Agent | None = None

    def see(self, finding: Finding) -> None:
        if isinstance(finding, Entry | ModelCall | Turn):
            draft = finding.session
            if (agent := self.agents.get(draft.id)) is None:
                agent = self.agents[draft.id] = Agent(draft)
            agent.see(finding)
            if isinstance(finding, Entry):
                self.latest = agent


def report_live_state(db: Client, toolchain: str, agent: Agent, known: dict[str, Agent]) -> None:
    """Reports the session at the top of the agent's lineage, with its known subagents."""
    # The session may have been deleted, or another program may be reporting it.
    with suppress(NotFound, AlreadyExists):
        session = db.get_session(agent.draft.id)
        while session.spawned_by:
            session = db.get_session(session.spawned_by)
        members = [session.id]
        for parent in members:
            members += (
                each.draft.id
                for each in known.values()
                if each.draft.spawned_by == parent and each.draft.id != session.id
            )
        db.update_live_state(
            session.id,
            source=toolchain,
            slug=shorten(session.title, _SLUG_CHARACTERS),
            subagents=[known[each].as_subagent() for each in members[1:][-_MAX_SUBAGENTS:]],
            **known[session.id].as_update() if session.id in known else {"activity": "working"},
        )
