"""The newest whole units that fit, gathered from the end of a transcript backwards."""

from sessiondb_proto.v1.transcripts_pb2 import Message

from ..transcripts import estimate as tokens
from ..transcripts.messages import holds_own_call, is_tool_result, made_up

_NO_RESULT = "No result was recorded for this call. It may not have run."
# The results that name no call go with the message before them.
_UNNAMED = ""


class Window:
    """A result waits until its call turns up, and the two are then taken or left together."""

    def __init__(self, room_tokens: int, room_bytes: int) -> None:
        self.unanswered_call_ids: list[str] = []
        self.is_full = False
        self._room_tokens = room_tokens
        self._room_bytes = room_bytes
        self._units: list[list[Message]] = []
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
    def awaits_a_call(self) -> bool:
        return any(self._waiting)

    def answers(self, message: Message) -> bool:
        return any(call.id in self._waiting for call in message.tool_calls)

    def offer(self, message: Message) -> None:
        """Takes the next older message, or becomes full."""
        if holds_own_call(message):
            self._self_contained[message.tool_call_id] = unit = [message]
            self._take(unit)
        elif is_tool_result(message):
            self._waiting.setdefault(message.tool_call_id, []).insert(0, message)
        else:
            self._take_with_results(message)

    def _take_with_results(self, message: Message) -> None:
        unit, unanswered, joining = [message], [], []
        unnamed = self._waiting.pop(_UNNAMED, [])
        for call in message.tool_calls:
            if not call.id and unnamed:
                unit.append(unnamed.pop(0))
            elif call.id in self._waiting:
                unit += self._waiting.pop(call.id)
            elif call.id and call.id in self._self_contained:
                joining.append(self._self_contained.pop(call.id))
                unit += joining[-1]
            else:
                unit.append(_error_result(call.id, call.name))
                unanswered.append(call.id)
        for taken in joining:
            self._charge(taken, -1)
        if self._take(unit + unnamed):
            self.unanswered_call_ids[:0] = unanswered
            for taken in joining:
                taken.clear()

    def _charge(self, unit: list[Message], sign: int) -> None:
        self._room_tokens -= sign * tokens.total(unit)
        self._room_bytes -= sign * sum(message.ByteSize() for message in unit)

    def _take(self, unit: list[Message]) -> bool:
        self._charge(unit, +1)
        self.is_full = self._room_tokens < 0 or self._room_bytes < 0
        if not self.is_full:
            self._units.append(unit)
        return not self.is_full


def _error_result(call_id: str, name: str) -> Message:
    result = made_up("tool", _NO_RESULT)
    result.tool_call_id, result.tool_name, result.tool_is_error = call_id, name, True
    return result
