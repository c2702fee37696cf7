"""Which tool results belong to which calls."""

from sessiondb_proto.v1.transcripts_pb2 import Message

from .messages import holds_own_call, is_tool_result


def names_called(message: Message) -> list[str]:
    """A message that is no result and names a tool is a call too, though it has no call id."""
    if message.tool_calls:
        return [call.name for call in message.tool_calls]
    is_call = holds_own_call(message) or (message.tool_name and not is_tool_result(message))
    return [message.tool_name] if is_call else []


def needs_a_call(message: Message) -> bool:
    """Whether it is a result that names its call, and makes no sense without it."""
    return bool(message.tool_call_id) and is_tool_result(message) and not holds_own_call(message)
