"""Passes over the oldest messages that were read, at which no window that fits could begin.

They matter only for where the window's steps fall, and that takes no more than their sizes. So the
size of each stretch is remembered from one request to the next, by its hash alone. A size is that
of the stretch by itself, so a request is the same whatever has been remembered.
"""

from collections.abc import Sequence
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
    """How many of the oldest stretches can be passed over, and the ids of their calls."""
    outlines, seen = [], set[str]()
    for stretch in stretches:
        key = hash((codec.name, frame.has_had_tasks, *stretch.newest_first))
        outline = _outlines.get(key) or _outlines.keep(key, _outline(frame, codec, stretch))
        ids = outline.call_ids + outline.group_ids
        is_regular = seen.isdisjoint(ids) and not is_oversized(outline.tokens, room)
        outlines.append(outline if is_regular else _IRREGULAR)
        seen.update(ids)

    sizes = [outline.tokens for outline in outlines]
    least_remaining = list(accumulate(reversed(sizes)))[::-1]
    count = 0
    for count in step_starts(takewhile(bool, sizes), room):
        if least_remaining[count] <= max_tokens:
            break
    count = count if count > _NEVER_LEFT_OUT else 0
    return count, [call_id for outline in outlines[:count] for call_id in outline.call_ids]


def _outline(frame: Frame, codec: Codec, stretch: Stretch) -> _Outline:
    unanswered: list[Call] = []

    def stand_in(call: Call) -> Turn:
        unanswered.append(call)
        return Turn("tool", [Result(call.id, call.name, [])])

    given = frame.turns_of(messages := stretch.messages(), codec)
    given_ids = {call.id for turn in given for call in turn.calls}
    arranger = Arranger(codec, stand_in)
    units = arranger.arrange(given)
    if len(units) != 1 or unanswered or arranger.orphans or is_paused(turns := units[0]):
        return _IRREGULAR
    call_ids = tuple(call.id for turn in turns for call in turn.calls)
    if not given_ids.issuperset(call_ids):
        return _IRREGULAR
    group_ids = {message.group_id for message in messages} - {""}
    return _Outline(Sizer(codec, arranger).unit(turns).tokens, call_ids, tuple(group_ids))
