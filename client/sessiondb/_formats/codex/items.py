"""Turns the items of a Codex conversation into the store's messages."""

import json
import re
from contextlib import suppress
from typing import Any

from sessiondb_engine.providers.json_values import as_text, text_at
from sessiondb_engine.providers.projection import Projector, blocks_of

from ..findings import Fields

# For each type of call: the tool's name if the item gives none, and the key of its arguments.
_CALLS = {
    "function_call": ("", "arguments"),
    "custom_tool_call": ("", "input"),
    "local_shell_call": ("local_shell", "action"),
    "tool_search_call": ("tool_search", "arguments"),
    "web_search_call": ("web_search", "action"),
    "image_generation_call": ("image_generation", "revised_prompt"),
}
_RESULTS = {
    "function_call_output": "output",
    "custom_tool_call_output": "output",
    "local_shell_call_output": "output",
    "tool_search_output": "tools",
}
_INJECTED = (
    "<environment_context",
    "<user_instructions",
    "# AGENTS.md instructions",
    "<turn_aborted",
    "<user_shell_command",
)
_REQUEST_HEADING = "## My request for Codex:"
# Plain output of a command begins with a few lines about the run.
_EXIT_CODE = re.compile(
    r"(?:(?:Chunk ID|Wall time): .*\n)*(?:Exit code:|Process exited with code) (-?[0-9]{1,10})\n"
)


class ItemProjector(Projector):
    def __init__(self) -> None:
        super().__init__()
        self._search_id = ""

    def project_item(self, item: dict[str, Any], item_id: str) -> list[Fields]:
        """Nothing for an unknown type. A call that has no id of its own takes `item_id`."""
        kind = text_at(item, "type")
        if kind == "message" or (not kind and "role" in item):
            return self._message(item)
        if kind == "reasoning":
            parts = [*blocks_of(item.get("summary")), *blocks_of(item.get("content"))]
            thoughts = [{"type": "thinking", "thinking": text_at(each, "text")} for each in parts]
            return self.project("assistant", {"content": thoughts})
        if kind in _CALLS:
            name, arguments_key = _CALLS[kind]
            call_id = text_at(item, "call_id") or text_at(item, "id") or item_id
            if kind == "tool_search_call":
                self._search_id = call_id
            call = {"name": text_at(item, "name") or name, "arguments": item.get(arguments_key)}
            return self.project("assistant", {"tool_calls": [{"id": call_id, **call}]})
        if kind in _RESULTS:
            return self._tool_result(kind, item)
        return []

    def _message(self, item: dict[str, Any]) -> list[Fields]:
        role = text_at(item, "role")
        messages = self.project(role, {"content": item.get("content")})
        texts = _user_texts(item)
        if role == "developer" or (texts and all(text.startswith(_INJECTED) for text in texts)):
            messages[0]["metadata"]["injected"] = "true"
        return messages

    def _tool_result(self, kind: str, item: dict[str, Any]) -> list[Fields]:
        # A search that the server ran has no call id, and its result follows it.
        call_id = text_at(item, "call_id") or (self._search_id if "search" in kind else "")
        output, exit_code = _unwrap(item.get(_RESULTS[kind]))
        failed = exit_code not in ("", "0")
        messages = self.project(
            "tool", {"tool_call_id": call_id, "content": output, "is_error": failed}
        )
        if exit_code:
            messages[0]["metadata"]["exit_code"] = exit_code
        return messages


def typed_prompt(item: dict[str, Any]) -> str:
    """The first text of an item that a person typed, without what an editor put before it."""
    for text in _user_texts(item):
        if not text.startswith(_INJECTED) and (
            typed := text.split(_REQUEST_HEADING, 1)[-1].strip()
        ):
            return typed
    return ""


def compaction_marker(payload: dict[str, Any]) -> Fields:
    summary = text_at(payload, "message")
    fields: Fields = {"role": "system", "metadata": {"compacted": "true"}}
    if summary.strip():
        return {**fields, "content": summary, "kind": "summary"}
    # As a summary, this would stand in for the earlier messages and say nothing of them.
    return {**fields, "content": "[compacted: the summary is encrypted]"}


def _user_texts(item: dict[str, Any]) -> list[str]:
    parts = blocks_of(item.get("content")) if item.get("role") == "user" else []
    return [text_at(part, "text").strip() for part in parts]


def _unwrap(output: Any) -> tuple[Any, str]:
    """What the tool printed, and its exit code if there is one."""
    if not isinstance(output, str):
        return output, ""
    if output.startswith("{"):
        with suppress(ValueError, RecursionError, KeyError, TypeError):
            wrapper = json.loads(output)
            return wrapper["output"], as_text(wrapper["metadata"]["exit_code"])
    found = _EXIT_CODE.match(output)
    return output, found[1] if found else ""
