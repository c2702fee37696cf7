"""What the two directions have in common."""

import re
from collections.abc import Callable
from typing import Any

from ...parts import Json

# What each language's SDK puts in the place of an id that a provider did not give.
JAVASCRIPT_NO_ID = "FAKE_ID"
PYTHON_NO_ID = "__fake_id__"

# For each type of the API's, the members that the SDK keeps outside `providerData`.
OWN_MEMBERS = {
    "function_call": ("call_id", "name", "namespace", "arguments", "status", "caller"),
    "function_call_output": ("call_id", "namespace", "status", "caller"),
    "computer_call": ("call_id", "status", "action", "actions"),
    "computer_call_output": ("call_id",),
    "shell_call": ("call_id", "status", "action", "caller"),
    "shell_call_output": ("call_id", "status", "max_output_length", "output", "caller"),
    "apply_patch_call": ("call_id", "status", "operation", "caller"),
    "apply_patch_call_output": ("call_id", "status", "output", "caller"),
    "program": ("call_id", "code", "fingerprint"),
    "program_output": ("call_id", "status"),
    "tool_search_call": ("status", "arguments"),
    "tool_search_output": ("status", "tools"),
    "compaction": ("encrypted_content",),
}
# The types that the SDK calls `hosted_tool_call`, and the member that is its `output`.
HOSTED_OUTPUTS = {
    "web_search_call": "result",
    "file_search_call": "result",
    "code_interpreter_call": "result",
    "image_generation_call": "result",
    "mcp_call": "output",
    "mcp_list_tools": "",
    "mcp_approval_request": "",
    "mcp_approval_response": "",
}

# The SDK respells the keys inside these. Others, such as a tool's schema, are the user's own.
_RESPELT = {
    "shell_call": ("action",),
    "shell_call_output": ("output", "outcome"),
    "apply_patch_call": ("operation",),
    "tool_search_output": ("tools",),
}
_CAPITAL = re.compile(r"[A-Z]")
_UNDERSCORE = re.compile(r"_([a-z])")


def snake(key: str) -> str:
    return _CAPITAL.sub(lambda found: f"_{found[0].lower()}", key)


def camel(key: str) -> str:
    return _UNDERSCORE.sub(lambda found: found[1].upper(), key)


def respelt(value: Any, spell: Callable[[str], str], kind: str = "") -> Any:
    """Respells the keys of an object, and of those inside it that the SDK does in this type."""
    if isinstance(value, list):
        return [respelt(each, spell, kind) for each in value]
    if not isinstance(value, dict):
        return value
    inner = ("caller", *_RESPELT.get(kind, ()))
    return {
        key if key == "encrypted_content" else spell(key): (
            respelt(each, spell, kind) if key in inner else each
        )
        for key, each in value.items()
    }


def only(value: Json, *keys: str) -> Json:
    """Those of the members that are there and not null."""
    return {key: value[key] for key in keys if value.get(key) is not None}


def without(value: Json, *keys: str) -> Json:
    return {key: each for key, each in value.items() if key not in keys}
