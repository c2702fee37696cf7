"""Which messages are one reply, and which tool results belong to which calls."""

from sessiondb_engine.providers.payloads import RESPONSES_PAYLOADS
from sessiondb_engine.providers.projector import HOSTED_CALLS
from sessiondb_proto.v1.transcripts_pb2 import Message, ToolCall

from .messages import holds_own_call, is_tool_result, role_of


def names_called(message: Message) -> list[str]:
    """A message that is no result and names a tool is a call too, though it has no call id."""
    if message.tool_calls:
        return [call.name for call in message.tool_calls]
    is_call = holds_own_call(message) or (message.tool_name and not is_tool_result(message))
    return [message.tool_name] if is_call else []


def needs_a_call(message: Message) -> bool:
    """Whether it is a result that names its call, and makes no sense without it."""
    return bool(message.tool_call_id) and is_tool_result(message) and not holds_own_call(message)


def owed_calls(message: Message) -> list[ToolCall]:
    """Its calls but those that the provider runs, which may never have a result."""
    hosted = message.metadata.get(HOSTED_CALLS, "").split()
    return [call for call in message.tool_calls if call.id not in hosted]


def may_continue_reply(message: Message) -> bool:
    """Whether an earlier message may be a part of the same reply."""
    is_tied = message.group_id or message.payload_format in RESPONSES_PAYLOADS
    return bool(is_tied) and role_of(message) == "assistant"


def is_next_item_of_reply(before: Message, message: Message) -> bool:
    """For neighbours. In the Responses API, the assistant's items in a row are one reply."""
    return (
        message.payload_format in RESPONSES_PAYLOADS
        and before.payload_format in RESPONSES_PAYLOADS
        and role_of(message) == role_of(before) == "assistant"
    )


def is_same_reply(earlier: Message, message: Message, *, are_neighbours: bool) -> bool:
    """For two messages that have at most results between them."""
    if role_of(earlier) != "assistant" or not may_continue_reply(message):
        return False
    is_same_group = bool(message.group_id) and message.group_id == earlier.group_id
    return is_same_group or (are_neighbours and is_next_item_of_reply(earlier, message))


def may_part(before: Message, message: Message) -> bool:
    """Whether a cut between two neighbours leaves an item, a reply and its results whole."""
    is_same_group = bool(message.group_id) and message.group_id == before.group_id
    return not (is_same_group or is_tool_result(message) or is_next_item_of_reply(before, message))
