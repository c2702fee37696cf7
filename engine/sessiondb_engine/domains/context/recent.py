"""Reads the messages that a request is chosen from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sessiondb_engine import limits
from sessiondb_engine.core.memo import Memo
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_ORDINARY, Message

from ..transcripts import estimate as tokens
from ..transcripts.pairing import may_part, needs_a_call
from ..transcripts.prompts import FIRST_REQUEST, LATEST_REQUEST, is_from_user, request_in
from ..transcripts.segments import MESSAGES
from .frame import Frame
from .stale_plans import text_without_plan

# In budgets before the end: where the messages that are read may begin.
_NEAREST = 1.5
_FURTHEST = 4
_FRAMING_TOKENS = 4
_PAYLOAD_BYTES_PER_TOKEN = 1_000


@dataclass(slots=True)
class Stretch:
    """Messages that may not be parted. Most are never sent, so they stay as they are stored."""

    newest_first: list[bytes] = field(default_factory=list)
    least_tokens: int = 0

    def messages(self) -> list[Message]:
        return [MESSAGES.decode(stored) for stored in reversed(self.newest_first)]


class _Traits(NamedTuple):
    least_tokens: int
    size_bytes: int
    may_part_from_next: bool
    may_be_restated: bool


_traits: Memo[_Traits] = Memo()


def recent_stretches(frame: Frame, room_tokens: int) -> tuple[list[Stretch], bool]:
    """More than fill the room, oldest first, and whether they are all that there are.

    The window's steps are counted from the first of them, so it must seldom change as the session
    grows. It is the one with the roundest index, in binary, in a wide range before the window.
    """
    read: list[Stretch] = []
    stretch, following = Stretch(), b""
    best_roundness, best_count = -1, 0
    distance = size_bytes = roundness = 0
    for index, stored in frame.live.rows_newest_first():
        if index < frame.start:
            break
        key = hash((stored, following))
        traits = _traits.get(key) or _traits.keep(key, _traits_of(stored, following))
        if stretch.newest_first and traits.may_part_from_next:
            read.append(stretch)
            is_huge = size_bytes > 2 * limits.MAX_CONTEXT_BYTES
            if (distance > _NEAREST * room_tokens or is_huge) and roundness > best_roundness:
                best_roundness, best_count = roundness, len(read)
            if distance > _FURTHEST * room_tokens or is_huge:
                return read[:best_count][::-1], False
            stretch, roundness = Stretch(), 0
        roundness = max(roundness, index & -index)  # The largest power of two that divides it.
        if not (traits.may_be_restated and frame.is_restated(MESSAGES.decode(stored))):
            following = stored
            stretch.newest_first.append(stored)
            stretch.least_tokens += traits.least_tokens
            size_bytes += traits.size_bytes
            # An oversized message will be clipped.
            distance += min(traits.least_tokens, room_tokens // 2) + _FRAMING_TOKENS
    read.append(stretch)
    read.append(_before_summary(frame, read))
    return [each for each in reversed(read) if each.newest_first], True


def messages_of(stretches: Iterable[Stretch]) -> list[Message]:
    return [message for stretch in stretches for message in stretch.messages()]


def _before_summary(frame: Frame, read: list[Stretch]) -> Stretch:
    """The calls of the results that follow a summary."""
    messages = [] if frame.summary_index is None else messages_of(read)
    made = {call.id for message in messages for call in message.tool_calls}
    awaited = {message.tool_call_id for message in messages if needs_a_call(message)} - made
    return Stretch([each.SerializeToString() for each in frame.calls_before_summary(awaited)])


def _traits_of(stored: bytes, following: bytes) -> _Traits:
    message = MESSAGES.decode(stored)
    return _Traits(
        _least_tokens(message),
        message.ByteSize(),
        may_part(message, MESSAGES.decode(following)),
        may_be_restated=message.kind != MESSAGE_KIND_ORDINARY,
    )


def _least_tokens(message: Message) -> int:
    """An item's own count may be for reasoning that is left out, and may lack its images."""
    if not (payload_bytes := len(message.payload)):
        return message.tokens
    return max(tokens.estimate(message), payload_bytes // _PAYLOAD_BYTES_PER_TOKEN)


def typed_requests(frame: Frame) -> tuple[Message | None, Message | None]:
    """The first and the latest, from the log if a summary stands for them."""
    live = frame.live
    first = _find(frame, live.messages(0, len(live)), FIRST_REQUEST)
    return first, first and _find(frame, (m for _, m in live.newest_first()), LATEST_REQUEST)


def _find(frame: Frame, messages: Iterable[Message], which: str) -> Message | None:
    """If nothing looks typed, as when every request is in tags, any user's message will do."""
    fallback = None
    for message in messages:
        if is_from_user(message) and not text_without_plan(message.content):
            continue
        if request := request_in(message, which):
            is_remembered = request is not message and request.id
            place = frame.transcript.find(request.id) if is_remembered else None
            return place.message() if place else request
        fallback = fallback or (message if is_from_user(message) else None)
    return fallback
