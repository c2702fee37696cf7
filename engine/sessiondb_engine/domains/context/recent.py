"""Reads the messages that a request is chosen from."""

from collections.abc import Iterable
from itertools import takewhile

from sessiondb_engine import limits
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..transcripts import estimate as tokens
from ..transcripts.pairing import may_part, needs_a_call
from ..transcripts.prompts import FIRST_REQUEST, LATEST_REQUEST, is_from_user, request_in
from .frame import Frame
from .stale_plans import text_without_plan

# In budgets before the end: where the messages that are read may begin.
_NEAREST = 1.5
_FURTHEST = 4
_FRAMING_TOKENS = 4
_PAYLOAD_BYTES_PER_TOKEN = 1_000


def recent_messages(frame: Frame, room_tokens: int) -> tuple[list[Message], bool]:
    """More than fill the room, oldest first, and whether they are all that there are.

    The window's steps are counted from the first of them, so it must seldom change as the session
    grows. It is the one with the roundest index, in binary, in a wide stretch before the window.
    """
    read: list[Message] = []
    best_roundness, best_count = -1, 0
    distance = size_bytes = roundness = 0
    for index, message in takewhile(lambda m: m[0] >= frame.start, frame.live.newest_first()):
        if read and may_part(message, read[-1]):
            is_huge = size_bytes > 2 * limits.MAX_CONTEXT_BYTES
            if (distance > _NEAREST * room_tokens or is_huge) and roundness > best_roundness:
                best_roundness, best_count = roundness, len(read)
            if distance > _FURTHEST * room_tokens or is_huge:
                return read[:best_count][::-1], False
            roundness = 0
        roundness = max(roundness, index & -index)
        if not frame.is_restated(message):
            read.append(message)
            size_bytes += message.ByteSize()
            # An oversized message will be clipped.
            distance += min(_least_tokens(message), room_tokens // 2) + _FRAMING_TOKENS
    made = {call.id for message in read for call in message.tool_calls}
    awaited = {message.tool_call_id for message in read if needs_a_call(message)} - made
    return [*read, *frame.calls_before_summary(awaited)][::-1], True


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
