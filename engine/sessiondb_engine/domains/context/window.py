"""The newest whole units that fit, gathered from the end of a transcript backwards."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from sessiondb_proto.v1.transcripts_pb2 import Message

from ..transcripts import estimate as tokens
from ..transcripts.clipping import clip_results
from ..transcripts.messages import holds_own_call, is_tool_result
from ..transcripts.pairing import is_same_reply, may_continue_reply, owed_calls

# The results that name no call go with the message before them.
_UNNAMED = ""


@dataclass
class _Unit:
    """The messages of a reply, each followed by its results."""

    messages: list[Message] = field(default_factory=list)
    unanswered_call_ids: list[str] = field(default_factory=list)
    # Units that were taken alone, before their call turned up in this one.
    absorbed: list[list[Message]] = field(default_factory=list)


class Window:
    """A result waits until its call turns up, and a part of a reply until its first part has."""

    def __init__(
        self, room_tokens: int, room_bytes: int, stand_in: Callable[[str, str], Message]
    ) -> None:
        self.unanswered_call_ids: list[str] = []
        self.is_full = False
        self._all_tokens = self._room_tokens = room_tokens
        self._room_bytes = room_bytes
        self._stand_in = stand_in
        self._units: list[list[Message]] = []
        self._open = _Unit()
        self._waiting: dict[str, list[Message]] = {}
        # The units of results that need no call, by the id of one that may turn up all the same.
        self._self_contained: dict[str, list[Message]] = {}

    @property
    def messages(self) -> list[Message]:
        """Oldest first."""
        return [message for unit in reversed(self._units) for message in unit]

    @property
    def orphans(self) -> list[Message]:
        return [result for results in self._waiting.values() for result in results]

    @property
    def awaited_call_ids(self) -> set[str]:
        return self._waiting.keys() - {_UNNAMED}

    def fill(self, newest_first: Iterable[Message]) -> None:
        later = None
        for message in newest_first:
            self._offer(message, later)
            if self.is_full:
                return
            later = message
        self._close()

    def _offer(self, message: Message, later: Message | None) -> None:
        if is_tool_result(message) and not holds_own_call(message):
            self._waiting.setdefault(message.tool_call_id, []).insert(0, message)
            return
        for first in self._open.messages[:1]:
            if not is_same_reply(message, first, are_neighbours=first is later):
                self._close()
        if self.is_full:
            return
        if holds_own_call(message):
            self._open.messages = [message]
            if self._close():
                self._self_contained[message.tool_call_id] = self._units[-1]
            return
        self._open.messages[:0] = self._with_results(message)
        if not may_continue_reply(message):
            self._close()

    def _with_results(self, message: Message) -> list[Message]:
        messages, unanswered = [message], []
        unnamed, owed = self._waiting.pop(_UNNAMED, []), owed_calls(message)
        for call in message.tool_calls:
            if not call.id and unnamed:
                messages.append(unnamed.pop(0))
            elif call.id in self._waiting:
                messages += self._waiting.pop(call.id)
            elif call.id and call.id in self._self_contained:
                self._open.absorbed.append(self._self_contained.pop(call.id))
                messages += self._open.absorbed[-1]
            elif call in owed:
                messages.append(self._stand_in(call.id, call.name))
                unanswered.append(call.id)
        self._open.unanswered_call_ids[:0] = unanswered
        return messages + unnamed

    def _close(self) -> bool:
        """Takes the open unit, or becomes full."""
        unit, self._open = self._open, _Unit()
        for taken in unit.absorbed:
            self._charge(taken, -1)
        messages = unit.messages
        if tokens.total(messages) > self._all_tokens:
            # Half of the room is left for what came before, if the results can be that short.
            budgets = (min(self._all_tokens // 2, self._room_tokens), self._room_tokens)
            messages = next(filter(None, (clip_results(messages, n) for n in budgets)), messages)
        self._charge(messages, +1)
        self.is_full = self._room_tokens < 0 or self._room_bytes < 0
        if not self.is_full:
            self._units.append(messages)
            self.unanswered_call_ids[:0] = unit.unanswered_call_ids
            for taken in unit.absorbed:
                taken.clear()
        return not self.is_full

    def _charge(self, messages: list[Message], sign: int) -> None:
        self._room_tokens -= sign * tokens.total(messages)
        self._room_bytes -= sign * sum(message.ByteSize() for message in messages)
