"""Messages in the shapes that the OpenAI and Anthropic APIs take, obeying their pairing rules."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sessiondb_common.requests import build_request
from sessiondb_engine.domains.transcripts.messages import holds_own_call, is_tool_result, role_of
from sessiondb_proto.v1.context_pb2 import Context, History
from sessiondb_proto.v1.transcripts_pb2 import EstimateTokensRequest, Message

Messages = Context | History | Iterable[Message | Mapping[str, Any]]

_NO_RESULT = "No result was recorded for this call."
_NO_OUTPUT = "(no output)"
_EARLIER = "(Earlier messages are left out.)"
# What both APIs accept.
_CALL_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_NOT_IN_A_NAME = re.compile(r"[^A-Za-z0-9_-]")
_MAX_NAME_LENGTH = 64


@dataclass
class _Call:
    id: str
    name: str
    arguments: str
    results: list[Message] = field(default_factory=list)

    @property
    def output(self) -> str:
        text = "\n".join(result.content for result in self.results)
        return (text if text.strip() else _NO_OUTPUT) if self.results else _NO_RESULT

    @property
    def has_failed(self) -> bool:
        return not self.results or any(result.tool_is_error for result in self.results)


@dataclass
class _Turn:
    role: str
    texts: list[str] = field(default_factory=list)
    calls: list[_Call] = field(default_factory=list)


def to_openai(messages: Messages) -> list[dict[str, Any]]:
    """The `messages` of a Chat Completions request.

    Each call is followed at once by its result, or by a note that it has none. Messages that share
    a group_id are one again. Only text and tool calls are carried over, not payloads.
    """
    converted: list[dict[str, Any]] = []
    for turn in _turns(messages):
        converted.append({"role": turn.role, "content": "\n\n".join(turn.texts) or None})
        if turn.calls:
            converted[-1]["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": call.arguments or "{}"},
                }
                for call in turn.calls
            ]
        converted += (
            {"role": "tool", "tool_call_id": c.id, "content": c.output} for c in turn.calls
        )
    return converted


def to_anthropic(messages: Messages) -> dict[str, Any]:
    """The `messages` of a Messages API request and, if there is any, its `system`.

    As `to_openai`, and: opening system messages become `system`, later ones the user's text; roles
    alternate, beginning with the user; results come first in the user's turn.
    """
    system: list[str] = []
    converted: list[dict[str, Any]] = []

    def add(role: str, blocks: list[dict[str, Any]]) -> None:
        if converted and converted[-1]["role"] == role:
            converted[-1]["content"] += blocks
        elif blocks:
            converted.append({"role": role, "content": blocks})

    for turn in _turns(messages):
        if turn.role in ("system", "developer") and not converted:
            system += turn.texts
            continue
        blocks = [_text_block(text) for text in turn.texts] + [_tool_use(c) for c in turn.calls]
        add("assistant" if turn.role == "assistant" else "user", blocks)
        add("user", [_tool_result(call) for call in turn.calls])
    if not converted or converted[0]["role"] != "user":
        converted.insert(0, {"role": "user", "content": [_text_block(_EARLIER)]})
    if converted[-1]["role"] == "assistant":  # The API refuses a last reply that ends in a space.
        last_block = converted[-1]["content"][-1]
        last_block["text"] = last_block["text"].rstrip()
    return (
        {"system": "\n\n".join(system), "messages": converted}
        if system
        else {"messages": converted}
    )


def _turns(messages: Messages) -> list[_Turn]:
    builder = _TurnBuilder()
    if isinstance(messages, Context | History):
        checked = messages.messages
    else:  # Any request with such a field reads dicts as the calls do.
        checked = build_request(EstimateTokensRequest, messages=messages).messages
    for message in checked:
        builder.add(message)
    return [turn for turn in builder.turns if turn.texts or turn.calls]


class _TurnBuilder:
    def __init__(self) -> None:
        self.turns: list[_Turn] = []
        self._group_id = ""
        self._calls_by_stored_id: dict[str, list[_Call]] = {}
        self._used_ids: set[str] = set()

    def add(self, message: Message) -> None:
        if holds_own_call(message) and not self._awaits(message.tool_call_id):
            call = self._call(message.tool_call_id, message.tool_name, message.tool_args)
            call.results.append(message)
            self._begin("assistant", "").calls.append(call)
        elif is_tool_result(message):
            self._add_result(message)
        else:
            role = "assistant" if message.tool_calls else role_of(message)
            is_known = role in ("system", "developer", "assistant")
            turn = self._begin(role if is_known else "user", message.group_id)
            if message.content.strip():
                turn.texts.append(message.content)
            fresh: dict[str, list[_Call]] = {}
            for made in message.tool_calls:
                turn.calls.append(self._call(made.id, made.name, made.arguments))
                fresh.setdefault(made.id, []).append(turn.calls[-1])
            self._calls_by_stored_id |= fresh

    def _awaits(self, stored_id: str) -> bool:
        calls = self._calls_by_stored_id.get(stored_id, [])
        return bool(stored_id) and any(not call.results for call in calls)

    def _add_result(self, result: Message) -> None:
        # Calls that share an id, or have none, are answered in order.
        calls = self._calls_by_stored_id.get(result.tool_call_id, [])
        call = next((each for each in calls if not each.results), None)
        if call or (calls and result.tool_call_id):
            (call or calls[-1]).results.append(result)
        else:
            text = f"[Result of {result.tool_name or 'a tool'}]\n{result.content}"
            self._begin("user", "").texts.append(text)

    def _begin(self, role: str, group_id: str) -> _Turn:
        if not (group_id and group_id == self._group_id and self.turns[-1].role == role):
            self.turns.append(_Turn(role))
        self._group_id = group_id
        return self.turns[-1]

    def _call(self, stored_id: str, name: str, arguments: str) -> _Call:
        call_id, number = stored_id, len(self._used_ids)
        while not _CALL_ID.fullmatch(call_id) or call_id in self._used_ids:
            number += 1
            call_id = f"call_{number}"
        self._used_ids.add(call_id)
        return _Call(call_id, _NOT_IN_A_NAME.sub("_", name)[:_MAX_NAME_LENGTH] or "tool", arguments)


def _text_block(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


def _tool_use(call: _Call) -> dict[str, Any]:
    try:
        arguments = json.loads(call.arguments or "{}")
        # Python reads NaN and half an emoji, which no request can carry.
        json.dumps(arguments, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        arguments = call.arguments
    given = arguments if isinstance(arguments, dict) else {"input": arguments}
    return {"type": "tool_use", "id": call.id, "name": call.name, "input": given}


def _tool_result(call: _Call) -> dict[str, Any]:
    block = {"type": "tool_result", "tool_use_id": call.id, "content": call.output}
    return {**block, "is_error": True} if call.has_failed else block
