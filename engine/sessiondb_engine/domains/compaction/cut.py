"""The cut: everything before it becomes one summary."""

import math
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.text import clip, trim
from sessiondb_engine.core.validation import invalid
from sessiondb_proto.v1.transcripts_pb2 import (
    MESSAGE_KIND_ANCHORS,
    MESSAGE_KIND_INJECTION,
    MESSAGE_KIND_SUMMARY,
    Message,
)

from ..transcripts import estimate as tokens
from ..transcripts.messages import is_cut_summary, is_tool_result, made_up, opening_of, role_of
from .cut_summary import MARKER, build_summary
from .outline import Outline, Piece, unchanged
from .units import unit_starts

_DEFAULT_KEEP = 20
_KEEP_RANGE = (5, 200)
_MOST_KEPT_TOKENS = 64_000
_FRACTION_RANGE = (0.05, 0.90)
_FEWEST_KEPT_BY_BUDGET = 2
_MAX_PREVIOUS_CONTEXT_BYTES = 800
_MAX_TOOL_OUTPUT_BYTES = 200


def choose_cut(messages: Sequence[Message], request: Any) -> int:
    """For a request that has `keep_recent`, `keep_recent_tokens` and `keep_recent_fraction`."""
    if math.isnan(request.keep_recent_fraction):
        raise invalid("keep_recent_fraction", "is NaN. Give a share such as 0.3.")
    count = len(messages)
    keep = _clamp(request.keep_recent, _KEEP_RANGE) if request.keep_recent > 0 else _DEFAULT_KEEP
    budget = _clamp(request.keep_recent_tokens, (0, _MOST_KEPT_TOKENS))
    if request.keep_recent_fraction > 0:
        share = math.ceil(
            tokens.total(messages) * _clamp(request.keep_recent_fraction, _FRACTION_RANGE)
        )
        cut = min(_by_budget(messages, max(share, budget)), max(1, count - keep))
        prompts = (index for index in range(cut, count) if role_of(messages[index]) == "user")
        cut = cut and next(prompts, cut)
    elif budget:
        cut = _by_budget(messages, budget)
    else:
        cut = count - keep if count > keep + 1 else 0

    starts = set(unit_starts(messages))
    while cut > 0 and (cut not in starts or is_tool_result(messages[cut])):
        cut -= 1
    return cut


class Cut:
    def __init__(self, messages: Sequence[Message], position: int) -> None:
        self._messages = messages
        self._position = position
        self._opening = len(opening_of(messages[:position]))
        # Anchors of the caller's own making stay, wherever they are.
        self._stays = [
            index
            for index in range(position)
            if index < self._opening or messages[index].kind == MESSAGE_KIND_ANCHORS
        ]
        self.head = [
            message
            for message in messages[self._opening : position]
            if not _is_replaced(message) and message.kind != MESSAGE_KIND_ANCHORS
        ]

    def pruned_head(self) -> list[Message]:
        """What a summariser is given."""
        return [_prune(message) for message in self.head]

    def previous_context(self) -> str:
        earlier = next((m for m in reversed(self._messages) if is_cut_summary(m)), Message())
        lines = dropwhile(_is_summary_heading, earlier.content.split("\n"))
        text = trim("\n".join(lines))
        clipped = clip(text, _MAX_PREVIOUS_CONTEXT_BYTES)
        return text if clipped == text else f"{clipped}..."

    def outline(self, own_summary: str, request: Any) -> Outline:
        """For a request that has `summary_instructions` and `post_summary_messages`."""
        if not self.head:
            return unchanged(self._messages)
        summary = trim(own_summary) or build_summary(
            self.pruned_head(), request.summary_instructions, self.previous_context()
        )
        summary = summary if MARKER in summary else f"{MARKER}\n{summary}"
        tail = range(self._position, len(self._messages))
        pieces: list[Piece] = [
            *self._stays,
            made_up("system", summary, MESSAGE_KIND_SUMMARY),
            *_post_summary(request.post_summary_messages),
            *(index for index in tail if not _is_replaced(self._messages[index])),
        ]
        kept = sum(isinstance(piece, int) and piece >= self._position for piece in pieces)
        return Outline(pieces, len(self.head), summary, preserved_count=kept)


def _clamp(value: Any, bounds: tuple[Any, Any]) -> Any:
    return min(max(value, bounds[0]), bounds[1])


def _by_budget(messages: Sequence[Message], budget: int) -> int:
    kept = 0
    for message in reversed(messages):
        budget -= message.tokens
        if budget < 0:
            break
        kept += 1
    return max(0, len(messages) - max(_FEWEST_KEPT_BY_BUDGET, kept))


def _is_replaced(message: Message) -> bool:
    return is_cut_summary(message) or message.kind == MESSAGE_KIND_INJECTION


def _is_summary_heading(line: str) -> bool:
    return not trim(line) or trim(line).startswith((MARKER, "Compacted ", "Span:"))


def _prune(message: Message) -> Message:
    pruned = clone(message)
    pruned.ClearField("payload")
    size = len(message.content.encode())
    if is_tool_result(message) and size > _MAX_TOOL_OUTPUT_BYTES:
        pruned.content = (
            f"[tool:{trim(message.tool_name) or 'unknown'}] output cleared ({size} chars)"
        )
    return pruned


def _post_summary(given: Sequence[Message]) -> list[Message]:
    messages = []
    for position, original in enumerate(given):
        if trim(original.content) or original.tool_calls or original.payload:
            where = f"post_summary_messages[{position}]"
            if not trim(original.role) and not original.payload:
                raise invalid(f"{where}.role", "is blank. Give a role such as 'system'.")
            message = clone(original)
            message.tokens = tokens.cost(original, where)
            message.tokens_estimated = not tokens.has_own_count(original)
            # They restate the plan, and the next compaction must know to replace them.
            if not message.kind and role_of(message) == "system":
                message.kind = MESSAGE_KIND_INJECTION
            messages.append(message)
    return messages
