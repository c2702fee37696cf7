"""Units: the stretches of messages that a compaction keeps or folds whole."""

from collections.abc import Sequence

from sessiondb_proto.v1.transcripts_pb2 import Message

from ..transcripts.messages import holds_own_call, is_tool_result, role_of
from ..transcripts.pairing import is_same_reply, may_continue_reply, names_called, owed_calls

# Without an end to the wait, one lost result would stop every compaction of an unattended agent.
MAX_REPLIES_AWAITED = 16


def unit_starts(messages: Sequence[Message]) -> list[int]:
    """The indexes before which the messages can be cut without parting a reply, or a call from
    its results."""
    reach = list(range(len(messages)))  # The last message that each must stay together with.
    latest_call: dict[str, int] = {}
    unanswered: dict[str, int] = {}
    call_just_before = None
    for index, message in enumerate(messages):
        if (earlier := _earlier_part(messages, index)) is not None:
            reach[earlier] = index
        if is_tool_result(message):
            caller = unanswered.pop(message.tool_call_id, None)
            if not holds_own_call(message):
                caller = latest_call.get(message.tool_call_id, call_just_before)
            if caller is not None:
                reach[caller] = index
            continue
        call_just_before = index if names_called(message) else None
        latest_call.update((call.id, index) for call in message.tool_calls if call.id)
        unanswered.update((call.id, index) for call in owed_calls(message) if call.id)
    oldest_running = _oldest_that_may_be_running(messages)
    for caller in unanswered.values():
        if caller >= oldest_running:
            reach[caller] = len(messages) - 1

    starts, bound_up_to = [], -1
    for index, last in enumerate(reach):
        if index > bound_up_to:
            starts.append(index)
        bound_up_to = max(bound_up_to, last)
    return starts


def _earlier_part(messages: Sequence[Message], index: int) -> int | None:
    """The message before this one in the same reply or item, if there is one."""
    message = messages[index]
    for position in reversed(range(index)):
        earlier, is_neighbour = messages[position], position == index - 1
        if is_same_reply(earlier, message, are_neighbours=is_neighbour):
            return position
        if is_neighbour and message.group_id and message.group_id == earlier.group_id:
            is_new_speaker = {role_of(earlier), role_of(message)} == {"user", "assistant"}
            return None if is_new_speaker else position
        if not (is_tool_result(earlier) and may_continue_reply(message)):
            break
    return None


def _oldest_that_may_be_running(messages: Sequence[Message]) -> int:
    """A result may still be on its way until the user speaks again, or the agent has moved on."""
    replies, is_before_a_call = 0, False
    for index in reversed(range(len(messages))):
        role, is_call = role_of(messages[index]), bool(messages[index].tool_calls)
        # Calls in a row were made together.
        replies += role == "assistant" and not (is_call and is_before_a_call)
        if (role == "user" and not is_call) or replies > MAX_REPLIES_AWAITED:
            return index + 1
        is_before_a_call = is_call
    return 0
