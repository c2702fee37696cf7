"""Reads stored messages as turns: from the item in a payload, or else from their own fields."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sessiondb_engine.core.protobufs import short_name
from sessiondb_engine.core.text import whole_characters
from sessiondb_engine.core.validation import invalid, require_known
from sessiondb_engine.providers.codec import Codec
from sessiondb_engine.providers.codecs import CODECS
from sessiondb_engine.providers.parts import Call, Json, Part, Result, Text, Turn
from sessiondb_engine.providers.payloads import item_in
from sessiondb_engine.providers.translation import translate
from sessiondb_proto.v1 import items_pb2
from sessiondb_proto.v1.transcripts_pb2 import Message

from .clipping import CLIPPED_FROM
from .messages import holds_own_call, is_tool_result, role_of
from .pairing import is_next_item_of_reply

_SPEAKERS = ("system", "developer", "assistant", "user")


def codec_of(request: Any) -> Codec:
    """For a request that has a `format`."""
    require_known(request, "format", "format")
    if not request.format:
        raise invalid("format", f"is missing. Use one of: {', '.join(CODECS)}.")
    if request.format == items_pb2.ITEM_FORMAT_CLAUDE_CODE:
        raise invalid("format", "is claude_code, which no model takes. Use anthropic.")
    return CODECS[short_name(items_pb2.ItemFormat, request.format)]


def left_out_of(turns: Iterable[Turn]) -> list[items_pb2.LeftOutPart]:
    pairs = ((turn.message.id, kind) for turn in turns if turn.message for kind in turn.left_out)
    return [
        items_pb2.LeftOutPart(message_id=message_id, kind=whole_characters(kind))
        for message_id, kind in dict.fromkeys(pairs)
    ]


def to_items(messages: Sequence[Message], codec: Codec) -> list[Json]:
    """With nothing repaired."""
    return codec.write(translate(read_turns(messages, codec), codec))


def read_turns(messages: Sequence[Message], codec: Codec) -> list[Turn]:
    """`codec` only settles which of two formats an item is in, if it is in both."""
    turns: list[Turn] = []
    awaited: set[str] = set()
    position, group = 0, ""
    while position < len(messages):
        message = messages[position]
        if not (position and is_next_item_of_reply(messages[position - 1], message)):
            group = message.group_id
            if position + 1 < len(messages) and is_next_item_of_reply(
                message, messages[position + 1]
            ):
                group = group or f"reply {position}"
        of_item = list(_item_turns(messages, position, codec))
        step = 0
        for turn in of_item or _plain_turns(message, awaited):
            # One item may hold several replies, each written after the results of the last.
            step += bool(of_item and turn.is_reply and turns and _is_answer_in(turns[-1], turn))
            turn.group = f"{group} {step}" if step else group
            awaited.update(call.id for call in turn.calls if call.id)
            awaited.discard(turn.result.call_id if turn.result else "")
            turns.append(turn)
        position += len(of_item) or 1
    return turns


def _is_answer_in(earlier: Turn, turn: Turn) -> bool:
    return earlier.item is turn.item and not earlier.is_reply


def _item_turns(messages: Sequence[Message], start: int, wanted: Codec) -> Iterator[Turn]:
    """One for each message of the item that is still there. A pop or a fork may have ended it."""
    first = messages[start]
    if not (found := item_in(first, wanted)):
        return
    codec, item = found
    for position, turn in enumerate(codec.read(item), start):
        if position == len(messages) or not _is_projection(message := messages[position], turn):
            return
        if position > start and (message.payload or message.group_id != first.group_id):
            return
        turn.message = message
        if turn.role not in (*_SPEAKERS, "tool"):
            turn.role = "user"
        for call, stored in zip(turn.calls, message.tool_calls, strict=False):
            call.id = call.id or stored.id
        if result := turn.result:
            result.call_id = result.call_id or message.tool_call_id
            result.name = result.name or message.tool_name
            if CLIPPED_FROM in message.metadata and not result.is_hosted:
                result.content, result.block, turn.item = [Text(message.content)], None, None
        yield turn


def _is_projection(message: Message, turn: Turn) -> bool:
    if turn.result and turn.result.call_id:
        return whole_characters(turn.result.call_id) == message.tool_call_id
    return is_tool_result(message) == (turn.role == "tool")


def _plain_turns(message: Message, awaited: set[str]) -> list[Turn]:
    said: list[Part] = [Text(message.content)]
    if not is_tool_result(message):
        calls = [Call(each.id, each.name, each.arguments) for each in message.tool_calls]
        role = "assistant" if calls else role_of(message)
        if not role and not message.content:
            return []
        return [Turn(role if role in _SPEAKERS else "user", [*said, *calls], message=message)]
    names = message.tool_call_id, message.tool_name
    turns = [Turn("tool", [Result(*names, said, message.tool_is_error)], message=message)]
    if holds_own_call(message) and message.tool_call_id not in awaited:
        turns.insert(0, Turn("assistant", [Call(*names, message.tool_args)], message=message))
    return turns
