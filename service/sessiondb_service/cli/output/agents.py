"""Live states as the rows of a table."""

from collections.abc import Iterator, Sequence

from sessiondb.types import LiveState, SubagentState
from sessiondb_proto.v1.live_state_pb2 import LIFECYCLE_STATE_TERMINAL

from ...presentation.agents import agent_status, by_urgency
from ...presentation.wording import short_age, short_count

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


Row = dict[str, str]


def rows(states: Sequence[LiveState], now_seconds: float) -> list[Row]:
    """A row for each agent, followed by those of its subagents that are still running."""
    return [row for state in by_urgency(states) for row in _rows_of(state, now_seconds)]


def _rows_of(state: LiveState, now_seconds: float) -> Iterator[Row]:
    context = "~" * state.tokens_estimated + short_count(state.context_tokens)
    if state.max_context_tokens:
        context += f" {state.context_utilization:4.0%}"
    yield _shared_cells(state, state.session_id) | {
        "SOURCE": state.source,
        "STATE": agent_status(state),
        "CONTEXT": context if state.context_tokens else "",
        "SEEN": short_age(now_seconds - state.last_data_received_at.seconds),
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
        "CONTEXT": short_count(agent.context_tokens) if agent.context_tokens else "",
        "MSGS": f"{agent.message_count:,}",
        "CALLS": f"{agent.tool_call_count:,}",
        "MODEL": agent.model,
    }
