"""Passes over the oldest messages that were read, at which no window that fits could begin.

They matter only for where the window's steps fall, and that takes no more than their sizes. So the
size of each stretch is remembered from one request to the next, by its hash alone. A size is that
of the stretch by itself, so a request is the same whatever has been remembered.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from sessiondb_engine.core.memo import Memo
from sessiondb_engine.providers.codec import Codec
from sessiondb_engine.providers.exchanges import Arranger, is_paused
from sessiondb_engine.providers.parts import Call, Result, Turn

from .frame import Frame
from .recent import Stretch
from .selection import is_oversized, step_starts
from .units import Sizer

# The user's first and latest request are sent wherever the window begins.
_NEVER_LEFT_OUT = 2


class _Outline(NamedTuple):
    tokens: int
    call_ids: tuple[str, ...] = ()
    group_ids: tuple[str, ...] = ()


# For a stretch whose size may depend on other messages, as when a call in it has no result.
_IRREGULAR = _Outline(0)

_outlines: Memo[_Outline] = Memo()


def out_of_reach(
    frame: Frame, codec: Codec, stretches: Sequence[Stretch], room: int, max_tokens: int
) -> tuple[int, list[str]]:
    """How many of the oldest stretches can be passed over, and the ids of their calls.

    `room` is the window's, which sets its steps. No window of over `max_tokens` can fit.
    """
    outlines = list(_outlines_of(frame, codec, stretches, room))
    sizes = [outline.tokens for outline in outlines]
    least_remaining = list(accumulate(reversed(sizes)))[::-1]
    # Past an irregular stretch, it is not known where the steps fall.
    starts = list(step_starts(takewhile(bool, sizes), room))
    in_reach = (start for start in starts if least_remaining[start] <= max_tokens)
    count = next(in_reach, max(starts, default=0))
    if count <= _NEVER_LEFT_OUT:
        return 0, []
    return count, [call_id for outline in outlines[:count] for call_id in outline.call_ids]


def _outlines_of(
    frame: Frame, codec: Codec, stretches: Sequence[Stretch], room: int
) -> Iterator[_Outline]:
    seen: set[str] = set()
    for stretch in stretches:
        key = hash((codec.name, frame.has_had_tasks, *stretch.newest_first))
        outline = _outlines.get(key) or _outlines.keep(key, _outline(frame, codec, stretch))
        ids = outline.call_ids + outline.group_ids
        is_regular = seen.isdisjoint(ids) and not is_oversized(outline.tokens, room)
        seen.update(ids)
        yield outline if is_regular else _IRREGULAR


def _outline(frame: Frame, codec: Codec, stretch: Stretch) -> _Outline:
    unanswered: list[Call] = []

    def stand_in(call: Call) -> Turn:
        unanswered.append(call)
        return Turn("tool", [Result(call.id, call.name, [])])

    messages = stretch.messages()
    given = frame.turns_of(messages, codec)
    given_ids = {call.id for turn in given for call in turn.calls}
    arranger = Arranger(codec, stand_in)
    units = arranger.arrange(given)
    if len(units) != 1 or unanswered or arranger.orphans or is_paused(units[0]):
        return _IRREGULAR
    (turns,) = units
    call_ids = tuple(call.id for turn in turns for call in turn.calls)
    if not given_ids.issuperset(call_ids):  # A new id depends on how many calls came before.
        return _IRREGULAR
    group_ids = {message.group_id for message in messages} - {""}
    return _Outline(Sizer(codec, arranger).unit(turns).tokens, call_ids, tuple(group_ids))
