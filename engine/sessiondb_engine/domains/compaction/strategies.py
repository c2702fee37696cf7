"""What each strategy would do with each message, before pins and the budget have a say."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby, pairwise

from sessiondb_engine.core.text import fold
from sessiondb_engine.core.validation import require_not_negative
from sessiondb_proto.v1 import compaction_pb2 as pb
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..transcripts.messages import is_tool_result, role_of
from .notes import Note

_DEFAULT_MIN_MESSAGES = 8
_SELECTIVE_IMPORTANCE = 0.7
_TIERED_IMPORTANCE = 0.6
_LONGEST_KEPT_TOPIC = 2
_TOPIC_OPENERS = ("now ", "next ", "can you ", "please ", "let's ", "switch to", "moving on")


class Fate(Enum):
    KEEP = auto()
    STANDARD = auto()
    BRIEF = auto()


def decide(
    strategy: int, messages: Sequence[Message], notes: Sequence[Note], request: pb.CompactRequest
) -> list[Fate]:
    if strategy == pb.COMPACTION_STRATEGY_TIERED:
        return _tiered(notes)
    if strategy == pb.COMPACTION_STRATEGY_SEMANTIC:
        keeps = _semantic(messages)
    elif strategy == pb.COMPACTION_STRATEGY_SUMMARIZE:
        require_not_negative(request.min_messages, "min_messages")
        count = request.min_messages if request.HasField("min_messages") else _DEFAULT_MIN_MESSAGES
        keeps = [index >= len(messages) - count for index in range(len(messages))]
    else:
        keeps = _selective(messages, notes)
    return [Fate.KEEP if keep else Fate.STANDARD for keep in keeps]


def _selective(messages: Sequence[Message], notes: Sequence[Note]) -> list[bool]:
    keeps = [note.importance >= _SELECTIVE_IMPORTANCE for note in notes]
    for index, (call, result) in enumerate(pairwise(messages)):
        if notes[index].calls and not is_tool_result(call) and is_tool_result(result):
            keeps[index] = keeps[index + 1] = True
    return keeps


def _tiered(notes: Sequence[Note]) -> list[Fate]:
    count = len(notes)
    middle, recent = count - 3 * count // 5, count - count // 5
    fates = [Fate.BRIEF] * middle
    for matters, group in groupby(
        notes[middle:recent], lambda n: n.importance >= _TIERED_IMPORTANCE
    ):
        length = len(list(group))
        fates += [Fate.KEEP if matters or length == 1 else Fate.STANDARD] * length
    return fates + [Fate.KEEP] * (count - recent)


def _semantic(messages: Sequence[Message]) -> list[bool]:
    count = len(messages)
    starts = [index for index, pair in enumerate(pairwise(messages), 1) if _opens_topic(*pair)]
    keeps: list[bool] = []
    for start, stop in pairwise([0, *starts, count]):
        is_whole = stop - start <= _LONGEST_KEPT_TOPIC or stop > count - count // 5
        keeps += [is_whole or index == stop - 1 for index in range(start, stop)]
    return keeps


def _opens_topic(before: Message, message: Message) -> bool:
    if role_of(message) != "user":
        return False
    opens = fold(message.content[:40]).startswith(_TOPIC_OPENERS)
    return is_tool_result(before) or (role_of(before) == "assistant" and opens)
