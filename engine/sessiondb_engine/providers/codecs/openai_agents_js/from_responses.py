"""An item of the Responses API or of the Python SDK as the JavaScript SDK has it."""

from typing import Any

from ...json_values import blocks_of, list_at, object_at, text_at
from ...parts import Json
from .spelling import HOSTED_OUTPUTS, OWN_MEMBERS, PYTHON_NO_ID, camel, only, respelt, without

_TYPES = {
    "function_call_output": "function_call_result",
    "computer_call_output": "computer_call_result",
}
# The JavaScript SDK requires a status on these, and the API does not.
_NEED_A_STATUS = (
    *("function_call_output", "computer_call", "program_output"),
    *("apply_patch_call", "apply_patch_call_output"),
)


def from_responses(item: Json, tool_name: str = "") -> Json:
    """For an item that has been checked. `tool_name` is that of the call which it answers."""
    item_id = {} if item.get("id") == PYTHON_NO_ID else only(item, "id")
    kind = text_at(item, "type") or ("message" if "role" in item else "item_reference")
    # The Python SDK takes its `provider_data` off before it sends an item. The other would not.
    item = without(item, "id", "type", "provider_data")
    if kind == "message":
        converted = _message(item)
    elif kind == "reasoning":
        converted = _reasoning(item)
    elif kind in HOSTED_OUTPUTS:
        converted = _hosted(kind, item | item_id)
    elif kind in OWN_MEMBERS:
        converted = _call_or_output(kind, item, tool_name)
    else:
        converted = {"type": "unknown", "providerData": {"type": kind, **item}}
    return converted | item_id


def _message(item: Json) -> Json:
    role, content = item["role"], item["content"]
    if role == "assistant":
        about = {"status": "completed", **only(item, "status", "phase")}
        blocks = list(map(_reply_block, blocks_of(content)))
        return {"type": "message", "role": role, "content": blocks, **about}
    if role == "user":
        content = content if isinstance(content, str) else list(map(_block, content))
        return {"type": "message", "role": role, "content": content}
    text = "\n\n".join(text_at(each, "text") for each in blocks_of(content))
    return {"type": "message", "role": "system", "content": text}


def _reasoning(item: Json) -> Json:
    def texts(key: str, kind: str) -> list[Json]:
        return [{"type": kind, "text": text_at(each, "text")} for each in list_at(item, key)]

    raw = only({"rawContent": texts("content", "reasoning_text") or None}, "rawContent")
    summary = texts("summary", "input_text")
    return {"type": "reasoning", "content": summary, **raw, **_rest(item, "summary")}


def _hosted(kind: str, item: Json) -> Json:
    key = HOSTED_OUTPUTS[kind]
    output = {"output": item[key]} if text_at(item, key) else {}
    # The SDK gives an image back to the API only from `providerData`.
    moved = () if kind == "image_generation_call" else (key,)
    return {
        "type": "hosted_tool_call",
        "name": kind,
        "status": text_at(item, "status") or "completed",
        **output,
        **respelt(only(item, "caller"), camel),
        "providerData": {"type": kind, **without(item, "caller", *moved)},
    }


def _call_or_output(kind: str, item: Json, tool_name: str) -> Json:
    names = OWN_MEMBERS[kind]
    status = {"status": "completed"} if kind in _NEED_A_STATUS else {}
    own = status | respelt(only(item, *names), camel, kind)
    output = item.get("output")
    if kind == "function_call_output":
        own["callId"] = text_at(item, "call_id")
        own["name"] = text_at(item, "name") or tool_name or own["callId"]
        is_text = isinstance(output, str)
        own["output"] = (
            {"type": "text", "text": output} if is_text else [*map(_block, output or ())]
        )
    elif kind == "computer_call_output":
        own["output"] = {"type": "computer_screenshot", "data": text_at(output, "image_url")}
    elif kind == "program_output":
        own["output"] = text_at(item, "result")
    elif kind == "shell_call":  # Where the API has null, the SDK has nothing.
        action = object_at(own, "action")
        own["action"] = only(action, *action)
    return {
        "type": _TYPES.get(kind, kind),
        **own,
        **_rest(item, *names, "name", "output", "result"),
    }


def _reply_block(block: Json) -> Json:
    if block["type"] == "refusal":
        return only(block, "type", "refusal")
    return {"type": "output_text", "text": text_at(block, "text"), **_rest(block, "type", "text")}


def _block(block: Any) -> Any:
    kind = text_at(block, "type")
    if kind not in ("input_text", "output_text", "input_image", "input_file", "input_audio"):
        return {"type": "input_text", "text": text_at(block, "text") or f"[{kind}]"}
    marker = respelt(only(block, "prompt_cache_breakpoint"), camel)
    uploaded = {"id": block["file_id"]} if block.get("file_id") else None
    if kind == "input_image":
        image = {"image": block.get("image_url") or uploaded, "detail": block.get("detail")}
        return {"type": kind, **only(image, *image), **marker}
    if kind == "input_file":
        linked = {"url": block["file_url"]} if block.get("file_url") else None
        file = {"file": block.get("file_data") or uploaded or linked, **only(block, "filename")}
        return {"type": kind, **only(file, *file), **marker}
    if kind == "input_audio":
        audio = object_at(block, "input_audio")
        return {"type": "audio", "audio": text_at(audio, "data"), **only(audio, "format")}
    return {"type": "input_text", "text": text_at(block, "text"), **marker}


def _rest(value: Json, *taken: str) -> Json:
    """The SDK sends what is in `providerData` back to the API."""
    rest = without(value, *taken)
    return {"providerData": rest} if rest else {}
