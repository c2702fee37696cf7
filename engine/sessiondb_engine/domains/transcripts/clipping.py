"""Copies of oversized tool results, with the middle of their text left out."""

from collections.abc import Sequence

from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.providers.clipping import clip_text
from sessiondb_proto.v1.transcripts_pb2 import Message

from . import estimate as tokens
from .messages import is_tool_result

# In the metadata of such a copy: the id of the whole message.
CLIPPED_FROM = "clipped_from"

# With less than this, a result says nothing.
_FEWEST_CHARACTERS = 200


def clip_results(messages: Sequence[Message], max_tokens: int) -> list[Message] | None:
    """The messages within a budget, the longest results clipped first. None if that is too few."""

    def attempt(kept: int) -> list[Message]:
        return [_clipped(each, kept) if is_tool_result(each) else each for each in messages]

    low, high = _FEWEST_CHARACTERS, max(len(message.content) for message in messages)
    if tokens.total(best := attempt(low)) > max_tokens:
        return None
    while high - low > low // 50:
        middle = min((low + high) // 2, low * 8)
        if tokens.total(candidate := attempt(middle)) <= max_tokens:
            low, best = middle, candidate
        else:
            high = middle
    return best


def _clipped(message: Message, kept: int) -> Message:
    content = message.content
    if (text := clip_text(content, kept)) is content:
        return message
    copy = clone(message)
    copy.content, copy.payload, copy.payload_format = text, b"", ""
    copy.metadata.setdefault(CLIPPED_FROM, message.id)
    if tokens.has_own_count(message) and not message.payload_format:
        copy.tokens = -(-message.tokens * len(text) // len(content))
    else:
        copy.tokens, copy.tokens_estimated = tokens.estimate(copy), True
    return clone(copy)  # The first copy still holds the memory of all that it had.
