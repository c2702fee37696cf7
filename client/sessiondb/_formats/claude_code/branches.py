"""Finds rewinds. Nothing marks one but a new prompt that hangs where an earlier one does."""

from typing import Any

from sessiondb_engine.providers.claude_code.entries import said_in
from sessiondb_engine.providers.claude_code.text import ends_turn, typed_prompt
from sessiondb_engine.providers.json_values import blocks_of, text_at

_LOCAL_COMMAND = "<local-command-caveat>"
_ADDED = ("<task-notification", "<system-reminder", "<teammate-message", "<local-command-std")


class Branches:
    """For one conversation."""

    def __init__(self) -> None:
        self._has_links = False
        # For each line that is no message, the line that it hangs from.
        self._anchors: dict[str, str] = {}
        # The id of the latest prompt under each line.
        self._prompts: dict[str, str] = {}
        self._prompt_ids: set[str] = set()

    def note_event(self, line: dict[str, Any]) -> None:
        if not said_in(line) and (uuid := text_at(line, "uuid")) and (anchor := self._anchor(line)):
            self._anchors[uuid] = anchor

    def replaced_by(self, line: dict[str, Any], line_id: str) -> str:
        """The prompt whose place this message takes, if any."""
        anchor = self._anchor(line)
        self._has_links |= bool(anchor)
        # A second prompt with no parent replaces the first, in a file whose lines have parents.
        is_root = "parentUuid" in line and (self._has_links or not self._prompt_ids)
        if not (anchor or is_root) or line_id in self._prompt_ids or not _was_entered(line):
            return ""
        self._prompt_ids.add(line_id)
        earlier, self._prompts[anchor] = self._prompts.get(anchor, ""), line_id
        # What arrives in the middle of a turn takes nothing back.
        return earlier if line["type"] == "user" else ""

    def message_line(self, uuid: str) -> str:
        """That line if it is a message, or else the message that it hangs from."""
        return self._anchors.get(uuid, uuid)

    def _anchor(self, line: dict[str, Any]) -> str:
        return self.message_line(text_at(line, "parentUuid"))


def _was_entered(line: dict[str, Any]) -> bool:
    """Whether the line is the first of something that the user did: a prompt or a command."""
    said = said_in(line) or {}
    if said.get("role") != "user" or line.get("isCompactSummary"):
        return False
    blocks = blocks_of(said.get("content"))
    if not blocks or any(text_at(block, "type") == "tool_result" for block in blocks):
        return False
    opening = text_at(blocks[0], "text").lstrip()
    if line.get("isMeta"):
        return opening.startswith(_LOCAL_COMMAND)
    return bool(typed_prompt(blocks)) or not (opening.startswith(_ADDED) or ends_turn(line))
