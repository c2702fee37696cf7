"""What Codex adds to the items of the Responses API: injected text, and exit codes."""

import json
import re
from contextlib import suppress
from typing import Any

from sessiondb_engine.providers import injected
from sessiondb_engine.providers.codecs import OPENAI_RESPONSES
from sessiondb_engine.providers.json_values import as_text, blocks_of, list_at, text_at
from sessiondb_engine.providers.projector import Projector

from ..findings import Fields

# Items of other types are kept beside the transcript.
_TYPES = {
    *("message", "reasoning", "web_search_call", "image_generation_call"),
    *("function_call", "function_call_output", "custom_tool_call", "custom_tool_call_output"),
    *("local_shell_call", "local_shell_call_output", "tool_search_call", "tool_search_output"),
}
# Older versions did not always wrap these in an element.
_LOOSE_OPENINGS = ("# AGENTS.md instructions", "<environment_context")
_NEW_TASK = "Message Type: NEW_TASK"
_CIPHERTEXT = re.compile(r"[\w+/=-]{64,}")
_REQUEST_HEADING = "## My request for Codex:"
# Plain output of a command begins with a few lines about the run.
_EXIT_CODE = re.compile(
    r"(?:(?:Chunk ID|Wall time): .*\n)*(?:Exit code:|Process exited with code) (-?[0-9]{1,10})\n"
)


def project_item(projector: Projector, item: dict[str, Any], item_id: str) -> list[Fields]:
    """Nothing for an unknown type. A call that has no id of its own takes `item_id`."""
    if item.get("type") == "agent_message":
        return _agent_message(projector, item)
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
    if item.get("role") == "developer" or (texts and all(is_injected for _, is_injected in texts)):
        first["metadata"]["injected"] = "true"
    return messages


def typed_prompt(item: dict[str, Any]) -> str:
    """The first text of an item that a person typed, without what an editor put before it."""
    if item.get("type") == "agent_message":
        text = _agent_text(item)
        return text.partition("Payload:")[2].strip() if text.startswith(_NEW_TASK) else ""
    for text, is_injected in _user_texts(item):
        if not is_injected and (typed := _typed(text)):
            return typed
    return ""


def compaction_marker(payload: dict[str, Any]) -> Fields:
    summary = text_at(payload, "message")
    fields: Fields = {"role": "system", "metadata": {"compacted": "true"}}
    if summary.strip():
        return {**fields, "content": summary, "kind": "summary"}
    # As a summary, this would stand in for the earlier messages and say nothing of them.
    return {**fields, "content": "[compacted: the summary is encrypted]"}


def _agent_message(projector: Projector, item: dict[str, Any]) -> list[Fields]:
    """What another agent sent. A task is to its recipient what a prompt is."""
    text = _agent_text(item)
    messages = projector.project(OPENAI_RESPONSES, {"role": "user", "content": text})
    messages[0]["metadata"]["sender"] = text_at(item, "author")
    if not text.startswith(_NEW_TASK):
        messages[0]["metadata"]["injected"] = "true"
    return messages


def _agent_text(item: dict[str, Any]) -> str:
    """Only OpenAI's own models encrypt what goes in `encrypted_content`."""
    texts = []
    for part in blocks_of(item.get("content")):
        sealed = text_at(part, "encrypted_content")
        texts.append("[encrypted]" if _CIPHERTEXT.fullmatch(sealed) else sealed)
        texts.append(text_at(part, "text"))
    return "".join(texts)


def _is_injected(text: str) -> bool:
    return text.lstrip().startswith(_LOOSE_OPENINGS) or injected.is_injected(text)


def _typed(text: str) -> str:
    return injected.typed_text(text.split(_REQUEST_HEADING, 1)[-1]) or text.strip()


def _user_texts(item: dict[str, Any]) -> list[tuple[str, bool]]:
    """Each part's text, and whether it was injected. Newer versions say where it came from."""
    parts = blocks_of(item.get("content")) if item.get("role") == "user" else []
    told = list_at(item.get("internal_chat_message_metadata_passthrough"), "content_item_metadata")
    origins = dict(enumerate(text_at(each, "provenance", "type") for each in told))
    texts = enumerate(text_at(part, "text") for part in parts)
    return [
        (text, origins[n] != "user" if origins.get(n) else _is_injected(text)) for n, text in texts
    ]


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
