"""The built-in summary: topic, decisions, identifiers and current state, found without a model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from sessiondb_engine.core.long_work import while_wanted
from sessiondb_engine.core.text import clip, squash, trim
from sessiondb_engine.core.times import require_time, to_text
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..transcripts.messages import is_tool_result, role_of
from ..transcripts.prompts import is_typed_request

MARKER = "[COMPACTION SUMMARY]"

_MOST_DECISIONS = 5
_MOST_IDENTIFIERS = 12
# A longer match is data, such as base64, and no identifier.
_LONGEST_IDENTIFIER = 1_000
_DECISION_WORDS = (
    *("decided", "decision", "agreed", "chosen", "approach", "strategy", "plan", "priority"),
    *(
        "confirmed",
        "approved",
        "rejected",
        "결정",
        "합의",
        "방향",
        "전략",
        "우선순위",
        "확인",
        "승인",
    ),
)
_IDENTIFIERS = (
    re.compile(r"`[^`\n]+`"),
    re.compile(r"(?<![A-Za-z0-9_.-])(?:[A-Za-z0-9_.-]+/)+[A-Za-z0-9_.-]+"),
    re.compile(r"/[A-Za-z][A-Za-z0-9_-]*"),
    re.compile(r"#[0-9]+|[a-f0-9]{7,40}|[A-Z][A-Z0-9_]{2,}"),
)


def build_summary(messages: Sequence[Message], focus: str, previous_context: str) -> str:
    text = f"{MARKER}\nCompacted {len(messages)} messages.\n"
    if not messages:
        return text
    ends = (messages[0], messages[-1])
    if all(message.HasField("timestamp") for message in ends):
        first, last = (to_text(require_time(message.timestamp, "timestamp")) for message in ends)
        text += f"Span: {first} to {last}\n"

    spoken = [message for message in messages if not is_tool_result(message)]
    from_user = [message for message in messages if role_of(message) == "user"]
    prompts = list(filter(is_typed_request, from_user)) or from_user
    replies = [message for message in messages if role_of(message) == "assistant"]
    decisions = (
        m
        for m in while_wanted(spoken)
        if any(word in m.content.lower() for word in _DECISION_WORDS)
    )
    sections = {
        "Prior Context": [previous_context],
        "Requested Focus": [_short(focus, 240)],
        "Topic": [_short(message.content, 220) for message in prompts[:1] + prompts[-1:]],
        "Key Decisions": _first_distinct(map(_line, decisions), _MOST_DECISIONS),
        "Active Identifiers": _first_distinct(_identifiers(spoken), _MOST_IDENTIFIERS),
        "Current State": [_line(m) for m in prompts[-1:] + replies[-1:] or [messages[-1]]],
    }
    printed = {""}
    for title, chosen in sections.items():
        items = [item for item in dict.fromkeys(map(trim, chosen)) if item not in printed]
        printed.update(items)
        if items:
            text += "".join([f"\n{title}:\n", *(f"- {item}\n" for item in items)])
    return text


def _short(text: str, max_bytes: int) -> str:
    whole = squash(text)
    clipped = clip(whole, max_bytes)
    return whole if clipped == whole else f"{clipped}..."


def _line(message: Message) -> str:
    return f"[{trim(message.role)}] {_short(message.content, 180)}"


def _identifiers(messages: Iterable[Message]) -> Iterator[str]:
    for message in while_wanted(messages):
        for pattern in _IDENTIFIERS:
            found = (match[0] for match in pattern.finditer(message.content))
            yield from (each for each in found if len(each) <= _LONGEST_IDENTIFIER)


def _first_distinct(items: Iterable[str], count: int) -> list[str]:
    def distinct() -> Iterator[str]:
        seen = set()
        for item in items:
            if (bare := item.strip("`")) not in seen:
                seen.add(bare)
                yield item

    return list(islice(distinct(), count))
