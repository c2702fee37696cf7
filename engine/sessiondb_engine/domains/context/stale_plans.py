"""Finds the plan where an agent has pasted it into a message, since a request says it afresh."""

import re
from dataclasses import replace

from sessiondb_engine.providers.parts import Part, Text, Turn

from ..tasks.texts import INJECTION_HEADER

# The lines of `texts.injection`: a field with the lines that run on from it, or a task.
_PLAN = re.compile(
    re.escape(INJECTION_HEADER)
    + r"(?:\s*+(?:\*\*(?:Plan|Constraints|Contract \w+|Done Criteria|Verification Commands"
    + r"|Expected Artifacts):\*\*.*(?:\n[^\S\n]*\S.*)*+|- \[[ >]\] .*(?:\n  .*)*+))*+\s*"
)


def text_without_plan(text: str) -> str:
    return _PLAN.sub("", text).strip() if INJECTION_HEADER in text else text


def without_plan(turn: Turn) -> Turn | None:
    """None if it says nothing else. What a model or a tool said stays as it is."""
    if (turn.role == "assistant" and turn.format) or not any(map(_has_plan, turn.parts)):
        return turn
    parts: list[Part] = []
    for part in turn.parts:
        if not (isinstance(part, Text) and _has_plan(part)):
            parts.append(part)
        elif text := text_without_plan(part.text):
            parts.append(Text(text))
    return replace(turn, parts=parts, item=None) if parts else None


def _has_plan(part: Part) -> bool:
    return isinstance(part, Text) and INJECTION_HEADER in part.text
