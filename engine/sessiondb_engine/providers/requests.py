"""Writes arranged turns as the fields of a request."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from .codec import SYSTEM_ROLES, Codec
from .parts import Json, Text, Turn

EARLIER_MESSAGES = "(Earlier messages are left out.)"


def write_request(
    codec: Codec, turns: Sequence[Turn], last: Sequence[Turn] = (), *, marks_cache: bool = False
) -> Json:
    """`last` is what changes from one request to the next. It follows any cache marker."""
    turns = [turn for turn in turns if not turn.is_empty]
    opening = list(takewhile(lambda turn: turn.role in SYSTEM_ROLES, turns))
    later = [_as_later(codec, turn) for turn in (*turns[len(opening) :], *last)]
    later[:0] = missing_opening(codec, turns)

    request: Json = {}
    if not codec.system_key:
        later = opening + later
    elif any(turn.parts for turn in opening):
        request[codec.system_key] = codec.write_system(opening)
    request[codec.conversation_key] = codec.write(later, is_request=True)
    if marks_cache:
        codec.mark_for_cache(request, sum(len(turn.parts) for turn in last))
    codec.finish(request)
    return request


def missing_opening(codec: Codec, turns: Iterable[Turn]) -> list[Turn]:
    """A message of the user's, if the API wants the user to speak first and here a reply does."""
    spoken = (turn for turn in turns if turn.role not in SYSTEM_ROLES and not turn.is_empty)
    is_missing = codec.alternates and next(spoken, Turn("assistant")).is_reply
    return [Turn("user", [Text(EARLIER_MESSAGES)])] if is_missing else []


def _as_later(codec: Codec, turn: Turn) -> Turn:
    is_refused = turn.role in SYSTEM_ROLES and not codec.takes_later_system_messages
    return replace(turn, role="user") if is_refused and not turn.item else turn
