"""Whether a step is the record of a tool call. Some providers give a call's id out again."""

import json
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from sessiondb_engine.core.text import trim
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.steps_pb2 import Step
from sessiondb_proto.v1.transcripts_pb2 import ToolCall

from ..transcripts.transcript import Transcript
from .records import CLOSED

# A call that still lacks its result is near the end, and a whole transcript may be long.
_MESSAGES_SEARCHED = 200


class Calls(NamedTuple):
    """Those with one id."""

    answered: list[ToolCall]
    unanswered: list[ToolCall]


def recent_calls(txn: ReadTxn, record: SessionRecord) -> defaultdict[str, Calls]:
    view, calls = Transcript(txn, record).live, defaultdict[str, Calls](lambda: Calls([], []))
    for message in view.messages(max(0, len(view) - _MESSAGES_SEARCHED), len(view)):
        for call in message.tool_calls:
            calls[trim(call.id)].unanswered.append(call)
        if (earlier := calls.get(trim(message.tool_call_id))) and earlier.unanswered:
            earlier.answered.append(earlier.unanswered.pop())
    return calls


def is_of_unanswered(step: Step, calls: Calls) -> bool:
    """In doubt it is not, since an old result must never pass for a new call's."""
    if step.status not in CLOSED:
        return all(_has_its_name(step, call) for call in calls.unanswered)
    return (
        len(calls.unanswered) <= 1
        and all(_fits(step, call) for call in calls.unanswered)
        and not any(_fits(step, call) for call in calls.answered)
    )


def same_arguments(first: str, second: str) -> bool:
    return first == second or _parsed(first) == _parsed(second)


def _has_its_name(step: Step, call: ToolCall) -> bool:
    return not (step.name and call.name) or step.name == trim(call.name)


def _fits(step: Step, call: ToolCall) -> bool:
    is_comparable = step.arguments and call.arguments
    return _has_its_name(step, call) and (
        not is_comparable or same_arguments(step.arguments, call.arguments)
    )


def _parsed(arguments: str) -> object:
    def number(text: str) -> tuple[Decimal]:
        return (Decimal(text),)  # Exact, and never equal to true or false.

    try:
        return [
            json.loads(arguments, parse_int=number, parse_float=number, parse_constant=str.encode)
        ]
    except (ValueError, RecursionError, ArithmeticError):
        return arguments
