"""Tells what a person typed from what Claude Code put in their mouth."""

import re
from typing import Any

from .. import injected
from ..json_values import blocks_of, text_at

_INTERRUPTED = "[Request interrupted"
_COMMAND_NAME = re.compile(r"<command-name>([^<]*)</command-name>")


def typed_prompt(content: Any) -> str:
    """The first text of a user line that could name the session, or nothing."""
    for block in blocks_of(content):
        text = text_at(block, "text").strip()
        if text.startswith("<command-"):
            name, arguments = _parse_command(text)
            text = arguments and f"{name} {arguments}"
        else:
            text = _typed(text)
        if text:
            return text
    return ""


def is_injected(content: Any) -> bool:
    texts = [text_at(block, "text").lstrip() for block in blocks_of(content)]
    return bool(texts) and all(text and not _typed(text) for text in texts)


def ends_turn(line: dict[str, Any]) -> bool:
    if line.get("type") == "user" and isinstance(message := line.get("message"), dict):
        blocks = blocks_of(message.get("content"))
        return any(text_at(block, "text").startswith(_INTERRUPTED) for block in blocks)
    return line.get("subtype") == "turn_duration"


def as_typed(text: str) -> str:
    """A slash command as it was entered, and any other text as it is."""
    if text.startswith("<command-") and text.rstrip().endswith(">"):
        name, arguments = _parse_command(text)
        if name:
            return f"{name} {arguments}".rstrip()
    return text


def _typed(text: str) -> str:
    if text.startswith("<command-"):
        return text
    # Some versions add a sentence after a notification's element.
    return "" if text.startswith("<task-notification") else injected.typed_text(text)


def _parse_command(text: str) -> tuple[str, str]:
    name = _COMMAND_NAME.search(text)
    arguments = text.partition("<command-args>")[2].rpartition("</command-args>")[0]
    return name[1].strip() if name else "", arguments.strip()
