"""Live states as the rows of a table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sessiondb.types import LiveState, SubagentState
from sessiondb_proto.v1.live_state_pb2 import LIFECYCLE_STATE_TERMINAL

from .wording import counted

HEADINGS = (
    "AGENT",
    "SOURCE",
    "STATE",
    "TOOL",
    "CONTEXT",
    "MSGS",
    "CALLS",
    "SEEN",
    "MODEL",
    "WHERE",
)
RIGHT_ALIGNED = {"CONTEXT", "MSGS", "CALLS", "SEEN"}

# Whoever needs the user comes first. An agent's own words go between working and idle.
_URGENCY = {"waiting": 0, "working": 1, "idle": 3, "stale": 4, "ended": 5}
_UNKNOWN_URGENCY = 2

Row = dict[str, str]


def rows(states: Sequence[LiveState], now_seconds: float) -> list[Row]:
    """A row for each agent, followed by those of its subagents that are still running."""
    return [row for state in _by_urgency(states) for row in _rows_of(state, now_seconds)]


def summary(states: Sequence[LiveState]) -> str:
    counts = Counter(_status(state) for state in _by_urgency(states))
    parts = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    return f"{counted(len(states), 'agent')}: {parts}"


def _by_urgency(states: Sequence[LiveState]) -> list[LiveState]:
    return sorted(states, key=lambda state: _URGENCY.get(_status(state), _UNKNOWN_URGENCY))


def _status(state: LiveState) -> str:
    if state.lifecycle == LIFECYCLE_STATE_TERMINAL:
        return "stale" if state.stale else "ended"
    return state.activity or "active"


def _rows_of(state: LiveState, now_seconds: float) -> Iterator[Row]:
    context = "~" * state.tokens_estimated + _short_count(state.context_tokens)
    if state.max_context_tokens:
        context += f" {state.context_utilization:4.0%}"
    yield _shared_cells(state, state.session_id) | {
        "SOURCE": state.source,
        "STATE": _status(state),
        "CONTEXT": context if state.context_tokens else "",
        "SEEN": _short_age(now_seconds - state.last_data_received_at.seconds),
        "WHERE": f"{state.working_dir} ({state.branch})" if state.branch else state.working_dir,
    }
    # The subagents of an agent that has ended are as last reported, not as they are.
    if state.lifecycle != LIFECYCLE_STATE_TERMINAL:
        for subagent in state.subagents:
            if subagent.activity != "terminal":
                cells = _shared_cells(subagent, subagent.id)
                yield cells | {"AGENT": f"└ {cells['AGENT']}"}


def _shared_cells(agent: LiveState | SubagentState, agent_id: str) -> Row:
    return dict.fromkeys(HEADINGS, "") | {
        "AGENT": agent.slug or agent_id or "(redacted)",
        "STATE": agent.activity,
        "TOOL": agent.current_tool,
        "CONTEXT": _short_count(agent.context_tokens) if agent.context_tokens else "",
        "MSGS": f"{agent.message_count:,}",
        "CALLS": f"{agent.tool_call_count:,}",
        "MODEL": agent.model,
    }


def _short_count(count: int) -> str:
    if count >= 999_500:
        return f"{count / 1e6:,.1f}M"
    return f"{count / 1e3:.0f}k" if count >= 1_000 else str(count)


def _short_age(seconds: float) -> str:
    for unit, size in (("d", 86_400), ("h", 3_600), ("m", 60)):
        if seconds >= size:
            return f"{seconds // size:.0f}{unit}"
    return f"{max(0, int(seconds))}s"
