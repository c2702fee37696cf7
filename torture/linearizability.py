"""Decides whether concurrent calls could have happened one at a time, in an order that agrees with
the clock: a call that ended before another began comes first."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Call:
    name: str
    argument: Any
    result: Any
    started_ns: int
    ended_ns: int


IMPOSSIBLE = object()
# The state after a call, or IMPOSSIBLE if the call cannot have had its result in this state.
Step = Callable[[Any, Call], Hashable]


def is_linearizable(clients: Sequence[Sequence[Call]], start: Hashable, step: Step) -> bool:
    """Each client made its calls one after another."""
    first = ((0,) * len(clients), start)
    seen, to_visit = {first}, [first]
    while to_visit:
        done, state = to_visit.pop()
        waiting = {n: calls[done[n]] for n, calls in enumerate(clients) if done[n] < len(calls)}
        if not waiting:
            return True
        first_end_ns = min(call.ended_ns for call in waiting.values())
        for n, call in waiting.items():
            if call.started_ns <= first_end_ns and (after := step(state, call)) is not IMPOSSIBLE:
                following = ((*done[:n], done[n] + 1, *done[n + 1 :]), after)
                if following not in seen:
                    seen.add(following)
                    to_visit.append(following)
    return False


def count_overlapping(clients: Sequence[Sequence[Call]]) -> int:
    """The calls that began while another was under way."""
    count = latest_end_ns = 0
    for call in sorted((c for calls in clients for c in calls), key=lambda c: c.started_ns):
        count += call.started_ns < latest_end_ns
        latest_end_ns = max(latest_end_ns, call.ended_ns)
    return count
