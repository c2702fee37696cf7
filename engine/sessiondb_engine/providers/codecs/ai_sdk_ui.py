"""What an AI SDK UI message says to a model, as the parts of model messages."""

from collections.abc import Iterator
from typing import Any

from ..json_values import list_at, object_at, text_at
from ..parts import Json

_FOR_THE_PAGE_ONLY = ("source", "data-")


def is_ui_message(item: Json) -> bool:
    return any(key in item for key in ("parts", "toolInvocations", "experimental_attachments"))


def model_parts(item: Json) -> list[Any]:
    """Step by step: what the model said, and then the results of the calls that it made."""
    said: list[Any] = []
    answers: list[Json] = []
    for part in _ui_parts(item):
        kind = text_at(part, "type")
        # Version 4 marks no steps. There, text that follows a result was written after it.
        is_after_results = kind == "text" and "parts" not in item
        if kind == "step-start" or is_after_results:
            said, answers = said + answers, []
        if kind == "dynamic-tool" or kind.startswith("tool-"):
            tool = _from_version_4(part) if "toolInvocation" in part else part
            if tool.get("state") != "input-streaming":
                said += _call(tool)
                (said if tool.get("providerExecuted") else answers).extend(_answer(tool))
        elif kind in ("text", "reasoning"):
            text = text_at(part, "text") or text_at(part, "reasoning")
            said.append({"type": kind, "text": text, **_options(part, "providerMetadata")})
        elif kind == "file":
            file = {
                key: part[key]
                for key in ("type", "mediaType", "mimeType", "filename")
                if key in part
            }
            data = part.get("url", part.get("data"))
            said.append({**file, "data": data, **_options(part, "providerMetadata")})
        elif kind != "step-start" and not kind.startswith(_FOR_THE_PAGE_ONLY):
            said.append(part)
    return said + answers


def _ui_parts(item: Json) -> Iterator[Any]:
    if "parts" in item:
        yield from list_at(item, "parts")
    else:
        for invocation in list_at(item, "toolInvocations"):
            yield {"type": "tool-invocation", "toolInvocation": invocation}
        if text := text_at(item, "content"):
            yield {"type": "text", "text": text}
    for each in list_at(item, "experimental_attachments"):
        yield {
            "type": "file",
            "url": text_at(each, "url"),
            "mediaType": text_at(each, "contentType"),
        }


def _from_version_4(part: Json) -> Json:
    call = object_at(part, "toolInvocation")
    state = "input-streaming" if call.get("state") == "partial-call" else "input-available"
    return {
        **call,
        "type": "dynamic-tool",
        "state": "output-available" if "result" in call else state,
        "input": call.get("args"),
        "output": call.get("result"),
    }


def _names(tool: Json) -> Json:
    is_dynamic = tool["type"] == "dynamic-tool"
    name = text_at(tool, "toolName") if is_dynamic else tool["type"].removeprefix("tool-")
    return {"toolCallId": text_at(tool, "toolCallId"), "toolName": name}


def _call(tool: Json) -> Iterator[Json]:
    arguments: Any = next(
        (tool[key] for key in ("input", "rawInput") if tool.get(key) is not None), {}
    )
    hosted = {"providerExecuted": True} if tool.get("providerExecuted") else {}
    options = _options(tool, "callProviderMetadata")
    yield {"type": "tool-call", **_names(tool), "input": arguments, **hosted, **options}
    if tool.get("state") == "approval-responded":
        approval = object_at(tool, "approval")
        yield {
            "type": "tool-approval-request",
            "approvalId": approval.get("id"),
            "toolCallId": text_at(tool, "toolCallId"),
            **{key: approval[key] for key in ("signature", "inputSchemaInput") if key in approval},
        }


def _answer(tool: Json) -> Iterator[Json]:
    state, approval = tool.get("state"), object_at(tool, "approval")
    reason = {"reason": approval["reason"]} if approval.get("reason") else {}
    if state == "approval-responded":
        verdict = {"approvalId": approval.get("id"), "approved": approval.get("approved")}
        yield {"type": "tool-approval-response", **verdict, **reason}
        return
    if state == "output-available":
        value = tool.get("output")
        output = {"type": "text" if isinstance(value, str) else "json", "value": value}
    elif state == "output-error":
        output = {"type": "error-text", "value": text_at(tool, "errorText")}
    elif state == "output-denied":
        output = {"type": "execution-denied", **reason}
    else:
        return
    options = _options(tool, "callProviderMetadata") | _options(tool, "resultProviderMetadata")
    yield {"type": "tool-result", **_names(tool), "output": output, **options}


def _options(part: Json, key: str) -> Json:
    return {"providerOptions": part[key]} if part.get(key) else {}
