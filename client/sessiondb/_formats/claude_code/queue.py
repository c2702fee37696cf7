"""Prompts that were typed while the agent was busy. Some versions write them nowhere else."""

from dataclasses import dataclass
from typing import Any

from sessiondb_engine.providers.claude_code.text import is_injected
from sessiondb_engine.providers.json_values import blocks_of, text_at

from ..files.json_lines import Record


@dataclass(eq=False)
class _Queued:
    record: Record
    text: str
    has_own_line: bool = False


class PromptQueue:
    def __init__(self) -> None:
        self._waiting: list[_Queued] = []
        self._taken: list[_Queued] = []

    def operate(self, record: Record) -> None:
        """`dequeue` starts a turn, which has its own line. `remove` feeds the running turn."""
        operation, text = text_at(record.value, "operation"), _text(record.value.get("content"))
        if operation == "enqueue":
            self._waiting.append(_Queued(record, text))
        elif operation == "popAll":  # They go back to the editor.
            self._waiting.clear()
        elif candidates := [each for each in self._waiting if not text or each.text == text]:
            # What a person typed goes before notifications.
            queued = min(candidates, key=lambda each: is_injected(each.text))
            self._waiting.remove(queued)
            is_taken = operation == "remove" and not queued.has_own_line
            reason = text_at(record.value, "reason") or "absorbed"
            if is_taken and queued.text and reason.startswith("absorbed"):
                self._taken.append(queued)

    def note_line(self, content: Any, *, may_be_waiting: bool) -> None:
        """The transcript has this prompt as a line of its own."""
        if self._taken or (may_be_waiting and self._waiting):
            text = _text(content)
            for queued in (*self._taken, *(self._waiting if may_be_waiting else ())):
                if queued.text and queued.text in text and not queued.has_own_line:
                    queued.has_own_line = True
                    return

    def take(self) -> list[Record]:
        """The `enqueue` lines of those that the model has now seen, and that have no other."""
        taken, self._taken = self._taken, []
        return [each.record for each in taken if not each.has_own_line]


def _text(content: Any) -> str:
    return "\n".join(text_at(block, "text") for block in blocks_of(content)).strip()
