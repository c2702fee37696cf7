"""Turns items into the messages that people, search and compaction read."""

from collections.abc import Callable, Iterable
from typing import Any

from .codec import Codec
from .parts import Call, Json, Other, Reasoning, Result, Turn, join_texts

# The fields of a Message, as the client takes them.
Fields = dict[str, Any]

# Keys of a message's metadata.
THINKING = "thinking"
# The ids of its calls that the agent owes no result, with a space between them.
HOSTED_CALLS = "hosted_calls"

_ROLES = ("user", "assistant", "system", "developer", "tool")
# Past this, a payload and its text together might not fit in a message.
_LARGE_PAYLOAD_BYTES = 8 * 1024 * 1024
_CHARACTERS_BESIDE_A_LARGE_PAYLOAD = 10_000


class Projector:
    """For one conversation, as it remembers the calls that have yet to be answered.

    The store pairs a result with its call by id. So a call that has none is given `id_prefix` and a
    number, and a result that has none takes that of the oldest waiting call of its name.
    `earlier_calls` gives the id and name of each call that was waiting before the first item. It is
    only called if a result needs it.
    """

    def __init__(
        self,
        id_prefix: str = "function-call-",
        earlier_calls: Callable[[], Iterable[tuple[str, str]]] | None = None,
    ) -> None:
        self.id_prefix = id_prefix
        self._earlier_calls = earlier_calls
        self._ids_given = 0
        self._waiting: dict[str, str] = {}
        # Those of the latest reply, in order.
        self._latest: list[str] = []
        self._is_replying = False
        self._unknown_types: list[str] = []

    def project(self, codec: Codec, item: Json) -> list[Fields]:
        """At least one message: each tool result, and what lies between them, in order."""
        return self.project_turns(codec.read(item))

    def project_turns(self, turns: Iterable[Turn]) -> list[Fields]:
        return list(map(self._fields, turns))

    def take_unknown_types(self) -> list[str]:
        taken, self._unknown_types = self._unknown_types, []
        return taken

    def _fields(self, turn: Turn) -> Fields:
        was_replying, self._is_replying = self._is_replying, turn.is_reply
        if turn.result:
            return self._result(turn.result)
        if turn.role not in _ROLES:
            self._unknown_types.append(f"role {turn.role}")
        self._unknown_types += (p.kind for p in turn.parts if type(p) is Other and not p.is_known)
        if turn.is_reply and not was_replying:
            self._latest = []
        calls = [self._call(call) for call in turn.calls]
        thoughts = (part.text for part in turn.parts if isinstance(part, Reasoning))
        hosted = (
            made["id"] for made, call in zip(calls, turn.calls, strict=True) if call.is_hosted
        )
        metadata = {THINKING: "\n\n".join(filter(None, thoughts)), HOSTED_CALLS: " ".join(hosted)}
        return {
            "role": "system" if turn.role == "developer" else turn.role,
            "content": join_texts(turn.parts),
            "tool_calls": calls,
            "metadata": {key: value for key, value in metadata.items() if value},
        }

    def _call(self, call: Call) -> Fields:
        self._ids_given += not call.id
        call_id = call.id or f"{self.id_prefix}{self._ids_given}"
        if call.output is None:
            self._waiting[call_id] = call.name
            self._latest.append(call_id)
        return {"id": call_id, "name": call.name, "arguments": call.arguments}

    def _result(self, result: Result) -> Fields:
        if self._earlier_calls and result.call_id not in self._waiting:
            earlier, self._earlier_calls = dict(self._earlier_calls()), None
            self._waiting, self._latest = earlier | self._waiting, self._latest or [*earlier]
        named = (each for each in self._latest if self._waiting.get(each) == result.name)
        call_id = result.call_id or next(named, "")
        return {
            "role": "tool",
            "content": result.text,
            "tool_call_id": call_id,
            "tool_name": self._waiting.pop(call_id, "") or result.name,
            "tool_is_error": result.is_error,
            "metadata": {},
        }


def attach_payload(message: Fields, payload: bytes, payload_format: str) -> None:
    """Gives the first of an item's messages the item. Beside a large one, its text is shortened."""
    message.update(payload=payload, payload_format=payload_format)
    if len(payload) > _LARGE_PAYLOAD_BYTES:
        places = [(message, "content"), (message["metadata"], THINKING)]
        places += ((call, "arguments") for call in message.get("tool_calls", ()))
        for holder, key in places:
            if len(holder.get(key, "")) > _CHARACTERS_BESIDE_A_LARGE_PAYLOAD:
                holder[key] = holder[key][:_CHARACTERS_BESIDE_A_LARGE_PAYLOAD] + "…"
