"""An item of the JavaScript SDK as the Responses API and the Python SDK have it."""

from typing import Any

from ...json_values import blocks_of, list_at, object_at, text_at
from ...parts import Json, Media
from .spelling import (
    HOSTED_OUTPUTS,
    JAVASCRIPT_NO_ID,
    OWN_MEMBERS,
    PYTHON_NO_ID,
    camel,
    only,
    respelt,
    snake,
    without,
)

_TYPES = {
    "function_call_result": "function_call_output",
    "computer_call_result": "computer_call_output",
}


def to_responses(item: Json) -> Json:
    """It takes any object."""
    kind = text_at(item, "type") or "message"
    kind = _TYPES.get(kind, kind)
    # Other providers keep their own things there, so common types take only what the API knows.
    data = respelt(without(object_at(item, "providerData"), "created_by"), snake)
    if kind == "message":
        converted = _message(item, data)
    elif kind == "reasoning":
        converted = _reasoning(item, data)
    elif kind == "hosted_tool_call":
        converted = _hosted(item, data)
    elif kind in OWN_MEMBERS:
        converted = _call_or_output(kind, item, data)
    else:
        converted = {"type": kind, **data} if kind == "unknown" else dict(item)
    if item_id := text_at(item, "id"):
        converted["id"] = PYTHON_NO_ID if item_id == JAVASCRIPT_NO_ID else item_id
    return converted


def _message(item: Json, data: Json) -> Json:
    role, content = item.get("role"), item.get("content")
    if isinstance(content, list):
        content = [_block(each, role == "assistant") for each in content]
    if role != "assistant" or isinstance(content, str):
        return {"role": role, "content": content}
    about = only(data, "phase") | only(item, "status", "phase")
    return {"type": "message", "role": role, "content": content, **about}


def _reasoning(item: Json, data: Json) -> Json:
    def texts(key: str, kind: str) -> list[Json]:
        return [{"type": kind, "text": text_at(each, "text")} for each in list_at(item, key)]

    raw = only({"content": texts("rawContent", "reasoning_text") or None}, "content")
    kept = only(data, "content", "encrypted_content", "status")
    return {"type": "reasoning", "summary": texts("content", "summary_text"), **raw, **kept}


def _hosted(item: Json, data: Json) -> Json:
    given = text_at(data, "type"), f"{text_at(data, 'type')}_call", text_at(item, "name")
    kind = next((each for each in given if each in HOSTED_OUTPUTS), "")
    caller = respelt(only(item, "caller"), snake)
    if not kind:  # Another provider ran it. An MCP call is how the API tells of such a one.
        call = {"arguments": text_at(item, "arguments") or "{}", **only(item, "name", "output")}
        return {"type": "mcp_call", "server_label": "hosted", **call}
    output = {HOSTED_OUTPUTS[kind]: item.get("output")} if HOSTED_OUTPUTS[kind] else {}
    status = {} if kind.startswith("mcp_") else only(item, "status")
    return {**data, "type": kind, **status, **only(output, *output), **caller}


def _call_or_output(kind: str, item: Json, data: Json) -> Json:
    names = OWN_MEMBERS[kind]
    own = respelt(only(item, *names, *map(camel, names), "callId", "execution"), snake, kind)
    converted = {**({} if kind.startswith("function_call") else data), "type": kind, **own}
    output = item.get("output")
    if kind == "function_call_output":
        converted.pop("namespace", None)
        is_text = text_at(output, "type") == "text"
        text = text_at(output, "text") if is_text else output
        converted["output"] = text if isinstance(text, str) else [*map(_block, blocks_of(output))]
    elif kind == "computer_call_output":
        converted["output"] = {"type": "computer_screenshot", "image_url": text_at(output, "data")}
    elif kind == "program_output":
        converted["result"] = output
    return converted


def _block(block: Any, is_reply: bool = False) -> Any:
    kind = text_at(block, "type")
    if not kind:
        return block
    data = object_at(block, "providerData")
    if kind == "refusal":
        return {"type": kind, "refusal": text_at(block, "refusal")}
    if is_reply:
        # A reply has only text there, so speech is its transcript, and a picture a note.
        said = text_at(block, "text") or text_at(block, "transcript") or text_at(data, "transcript")
        text = said if said or kind == "output_text" else f"[{kind}]"
        notes = {"annotations": list_at(data, "annotations"), **only(data, "logprobs")}
        return {"type": "output_text", "text": text, **notes}
    marker = respelt(only(block, "promptCacheBreakpoint"), snake)
    if kind in ("input_text", "text"):
        return {"type": "input_text", "text": text_at(block, "text"), **marker}
    if kind in ("input_image", "image"):
        detail = text_at(block, "detail") or "auto"
        return {"type": "input_image", **_source(block, "image"), "detail": detail, **marker}
    if kind in ("input_file", "file"):
        name = only(object_at(block, "file"), "filename") | only(block, "filename")
        return {"type": "input_file", **_source(block, "file"), **name, **marker}
    if kind == "audio" and text_at(block, "audio"):
        audio = {"data": block["audio"], **only(block, "format")}
        return {"type": "input_audio", "input_audio": audio}
    return block


def _source(block: Json, kind: str) -> Json:
    """Where an image or a file is. The SDK takes text, bytes, or an object of several shapes."""
    source = block.get(kind)
    if file_id := text_at(source, "id") or text_at(source, "fileId"):
        return {"file_id": file_id}
    if not isinstance(source, dict):
        location = source if isinstance(source, str) else ""
    else:
        media_type = text_at(source, "mediaType")
        location = Media.at(kind, source.get("url") or source.get("data"), media_type).location
    if kind == "image":
        return {"image_url": location}
    return {"file_url" if location.startswith("http") else "file_data": location}
