"""The OpenAI Agents SDK for JavaScript, whose items are those of the Responses API respelt.

Its items are read as the API's own, so reasoning and hosted tools pass between the two whole.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from ...checks import NULL, Shape, require_shape
from ...json_values import text_at
from ...parts import Json, Turn
from ..openai_responses import OpenAIResponses
from .from_responses import from_responses
from .to_responses import to_responses

_ITEMS: dict[str, Shape] = {
    "message": {"role": str, "content": (str, list)},
    "reasoning": {"content": list},
    "function_call": {"callId": str, "name": str, "arguments": str},
    "function_call_result": {"callId": str},
}


class OpenAIAgentsJs(OpenAIResponses):
    name = "openai_agents_js"
    dialect_of = OpenAIResponses.name

    def check(self, item: Any) -> None:
        require_shape(item, {"type": (str, NULL)}, "it")
        require_shape(item, _ITEMS.get(item.get("type") or "message", {}), "it")

    def items_in(self, response: Json) -> list[Any] | None:
        return None

    def id_of(self, item: Json) -> str:
        """None, as the SDK gives all the items of a Chat Completions reply the same id."""
        return ""

    def read(self, item: Json) -> list[Turn]:
        turns = super().read(to_responses(item))
        assert turns[0].item
        turns[0].item.in_dialect = item
        return turns

    def write(self, turns: Sequence[Turn], *, is_request: bool = False) -> list[Json]:
        own = {id(turn.item.value): turn.item.in_dialect for turn in turns if turn.item}
        names = {call.id: call.name for turn in turns for call in turn.calls}
        return [
            own.get(id(item)) or from_responses(item, names.get(text_at(item, "call_id"), ""))
            for item in super().write(turns, is_request=is_request)
        ]

    def finish(self, request: Json) -> None:
        """The SDK applies the API's rules."""

    def mark_for_cache(self, request: Json, unstable_parts: int) -> None:
        """Only a user's message can have a marker that the SDK passes on."""
        stable = request["input"][: len(request["input"]) - unstable_parts]
        for position, item in reversed(list(enumerate(stable))):
            if item.get("role") == "user":
                marked = {"input": [deepcopy(to_responses(item))]}
                super().mark_for_cache(marked, 0)
                request["input"][position] = from_responses(marked["input"][0])
                return
