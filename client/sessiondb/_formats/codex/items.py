"""What Codex adds to the items of the Responses API: injected text, and exit codes."""

import json
import re
from contextlib import suppress
from typing import Any

from sessiondb_engine.providers.codecs import OPENAI_RESPONSES
from sessiondb_engine.providers.json_values import as_text, blocks_of, text_at
from sessiondb_engine.providers.projector import Projector

from ..findings import Fields

# Items of other types are kept beside the transcript. A type that is added here becomes a message
# at the end of every session that was imported before, when its file is imported again.
_TYPES = {
    *("message", "reasoning", "web_search_call", "image_generation_call"),
    *("function_call", "function_call_output", "custom_tool_call", "custom_tool_call_output"),
    *("local_shell_call", "local_shell_call_output", "tool_search_call", "tool_search_output"),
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


def project_item(projector: Projector, item: dict[str, Any], item_id: str) -> list[Fields]:
    """Nothing for an unknown type. A call that has no id of its own takes `item_id`."""
    if (text_at(item, "type") or "message" * ("role" in item)) not in _TYPES:
        return []
    output, exit_code = _unwrap(item.get("output"))
    turns = OPENAI_RESPONSES.read({**item, "output": output} if exit_code else item)
    for call in turns[0].calls:
        call.id = call.id or text_at(item, "id") or item_id
    messages = projector.project_turns(turns)
    first, texts = messages[0], _user_texts(item)
    if exit_code:
        first["tool_is_error"], first["metadata"]["exit_code"] = exit_code != "0", exit_code
    if item.get("role") == "developer" or (texts and all(t.startswith(_INJECTED) for t in texts)):
        first["metadata"]["injected"] = "true"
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
