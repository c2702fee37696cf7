"""Which tool results belong to which calls."""

from collections.abc import Sequence

from sessiondb_proto.v1.transcripts_pb2 import Message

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


def unit_starts(messages: Sequence[Message]) -> list[int]:
    """The indexes before which the messages can be cut without parting a call from its results."""
    reach = list(range(len(messages)))  # The last message that each must stay together with.
    latest_call: dict[str, int] = {}
    awaited: dict[str, int] = {}
    call_just_before = None
    for index, message in enumerate(messages):
        if is_tool_result(message):
            caller = latest_call.get(message.tool_call_id, call_just_before)
            if caller is not None and not holds_own_call(message):
                reach[caller] = index
                awaited.pop(message.tool_call_id, None)
            continue
        call_just_before = index if names_called(message) else None
        if role_of(message) == "user":
            awaited.clear()
        for call in message.tool_calls:
            if call.id:
                latest_call[call.id] = awaited[call.id] = index
    # Until the user speaks again, a call's result may still be on its way.
    for caller in awaited.values():
        reach[caller] = len(messages) - 1

    starts, bound_up_to = [], -1
    for index, last in enumerate(reach):
        if index > bound_up_to:
            starts.append(index)
        bound_up_to = max(bound_up_to, last)
    return starts
