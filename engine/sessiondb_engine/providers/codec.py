"""What every codec does, and the part of writing that they share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, ClassVar

from .checks import Shape
from .parts import Call, Item, Json, Media, Part, Reasoning, Text, Turn, split

NO_OUTPUT = "(no output)"
SYSTEM_ROLES = ("system", "developer")


@dataclass
class _Run:
    """Turns that go into one item. `whole` is that item, if they are all of it and unchanged."""

    turns: list[Turn]
    whole: Item | None


class Codec(ABC):
    """Reads and writes the items of one format. It is pure, and has no state."""

    name: ClassVar[str]
    # The format that its items are read as, if that is another.
    dialect_of: ClassVar[str] = ""
    # The key of the conversation in a request.
    conversation_key: ClassVar[str] = "messages"
    # The key of the system prompt, if it stands apart from the conversation.
    system_key: ClassVar[str] = ""
    # Results go in the user's message, and neighbours of one role are one message.
    alternates: ClassVar[bool] = False
    # The API refuses even its own items unless their roles alternate.
    must_alternate: ClassVar[bool] = False
    # The API refuses blank text, and a call id that an earlier call had.
    is_strict: ClassVar[bool] = False
    # The API refuses reasoning unless the very items that followed it do so again.
    ties_reasoning_to_ids: ClassVar[bool] = False
    # Each chunk of a stream is a whole response with only what is new, and is kept as an item.
    streams_items: ClassVar[bool] = False
    takes_later_system_messages: ClassVar[bool] = False
    results_take_media: ClassVar[bool] = True
    least_image_tokens: ClassVar[int] = 300
    # The keys of an item that are for the program, and never reach a model.
    unsent_keys: ClassVar[frozenset[str]] = frozenset()
    # What the blocks of content that name their type must have.
    block_shapes: ClassVar[Mapping[str, Shape]] = {}

    @abstractmethod
    def check(self, item: Any) -> None:
        """Raises NotAnItem. Keys and block types that no format is known to have pass."""

    def items_in(self, response: Json) -> list[Any] | None:
        """The items of a response's first choice, or None for what is no response."""
        return None

    def id_of(self, item: Json) -> str:
        """The id under which the item can be saved again, if it has one."""
        return ""

    def read(self, item: Json) -> list[Turn]:
        """At least one turn. It takes any object, checked or not."""
        turns = split(*self.read_parts(item))
        source = Item(item, len(turns), self.is_sendable(item))
        for turn in turns:
            turn.format, turn.item = self.dialect_of or self.name, source
            turn.role = "assistant" if turn.calls else turn.role
        return turns

    @abstractmethod
    def read_parts(self, item: Json) -> tuple[str, list[Part]]:
        """The role, in the store's words, and the parts."""

    def is_sendable(self, item: Json) -> bool:
        return True

    def can_answer(self, call: Call) -> bool:
        """Whether it can write a result for this call of its own format."""
        return True

    def may_end_reply(self, reasoning: Reasoning) -> bool:
        """Whether the API takes this reasoning back with nothing after it."""
        return not self.is_strict

    @abstractmethod
    def media_block(self, media: Media) -> Json | None:
        """None for media that the format cannot take."""

    @abstractmethod
    def build(self, role: str, parts: list[Part]) -> list[Json]:
        """The items for parts that have been translated for this format."""

    def write(self, turns: Sequence[Turn], *, is_request: bool = False) -> list[Json]:
        """Turns that are a whole item of this format come out as that item."""
        runs: list[_Run] = []
        for run in self._with_media_moved(_runs(turns, is_request)):
            if runs and self._are_one_item(runs[-1], run, is_request):
                runs[-1].turns += run.turns
                runs[-1].whole = None
            else:
                runs.append(run)
        return [item for run in runs for item in self._items(run)]

    def write_system(self, turns: Sequence[Turn]) -> Any:
        """The value of `system_key`."""
        raise NotImplementedError

    def finish(self, request: Json) -> None:
        """Applies the API's rules for a request as a whole."""
        return

    def mark_for_cache(self, request: Json, unstable_parts: int) -> None:
        """Marks the end of the system prompt, and of all but the conversation's last few parts."""
        return

    def _items(self, run: _Run) -> list[Json]:
        if run.whole:
            return [run.whole.value]
        parts = [part for turn in run.turns for part in turn.parts]
        return self.build(self._role(run.turns[0]), parts) if parts else []

    def _role(self, turn: Turn) -> str:
        if turn.is_reply:
            return "assistant"
        return "user" if self.alternates and turn.role == "tool" else turn.role

    def _are_one_item(self, earlier: _Run, later: _Run, is_request: bool) -> bool:
        last, first = earlier.turns[-1], later.turns[0]
        if self._role(last) != self._role(first):
            return False
        if last.group and last.group == first.group and self._role(last) != "tool":
            return True
        if not self.alternates:
            return False
        if not is_request:
            return not earlier.whole and not later.whole
        # Calls are answered in the very next message, all of them.
        is_one_answer = bool(last.result and first.result)
        return self.must_alternate or is_one_answer or not (earlier.whole and later.whole)

    def _with_media_moved(self, runs: Iterator[_Run]) -> Iterator[_Run]:
        """Media that a reply or a result cannot hold follows the results, from the user."""
        moved: list[Part] = []

        def without_media(parts: list[Part], note: str) -> list[Part]:
            media = [part for part in parts if isinstance(part, Media) and part.block is None]
            moved.extend([Text(note), *media] if media else ())
            return [Text(p.label) if isinstance(p, Media) and p.block is None else p for p in parts]

        for run in runs:
            turn = run.turns[0]
            if moved and not turn.result:
                yield _Run([Turn("user", moved.copy())], None)
                moved.clear()
            if run.whole:
                pass
            elif turn.role == "assistant":
                parts = without_media(turn.parts, "From the assistant:")
                run.turns = [replace(turn, parts=parts)]
            elif (result := turn.result) and not self.results_take_media:
                content = without_media(result.content, f"From {result.name or 'the tool'}:")
                run.turns = [replace(turn, parts=[replace(result, content=content)])]
            yield run
        if moved:
            yield _Run([Turn("user", moved)], None)


def _runs(turns: Sequence[Turn], is_request: bool) -> Iterator[_Run]:
    for item, group in groupby((t for t in turns if not t.is_empty), lambda turn: turn.item):
        run = list(group)
        if item and len(run) == item.turn_count and (item.is_sendable or not is_request):
            yield _Run(run, item)
        else:
            yield from (_Run([turn], None) for turn in run)


def arguments_object(call: Call) -> Json:
    """For the formats whose arguments must be an object."""
    try:
        arguments = json.loads(call.arguments or "{}")
        # Python reads NaN and half an emoji, which no request can carry.
        json.dumps(arguments, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        arguments = call.arguments
    return arguments if isinstance(arguments, dict) else {"input": arguments}


def is_plain_text(parts: list[Part]) -> bool:
    """Whether one string says all that they do."""
    return all(isinstance(part, Text) and part.block is None for part in parts)
