"""What agents are doing, and who needs attention first."""

from collections import Counter
from collections.abc import Sequence

from sessiondb.types import LiveState
from sessiondb_proto.v1.live_state_pb2 import LIFECYCLE_STATE_TERMINAL

from .wording import counted

# Whoever needs the user comes first. An agent's own words go between working and idle.
_URGENCY = {"waiting": 0, "working": 1, "idle": 3, "stale": 4, "ended": 5}
_UNKNOWN_URGENCY = 2


def agent_status(state: LiveState) -> str:
    if state.lifecycle == LIFECYCLE_STATE_TERMINAL:
        return "stale" if state.stale else "ended"
    return state.activity or "active"


def by_urgency(states: Sequence[LiveState]) -> list[LiveState]:
    return sorted(states, key=lambda state: _URGENCY.get(agent_status(state), _UNKNOWN_URGENCY))


def summarise_agents(states: Sequence[LiveState]) -> str:
    counts = Counter(agent_status(state) for state in by_urgency(states))
    parts = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    return f"{counted(len(states), 'agent')}: {parts}"
