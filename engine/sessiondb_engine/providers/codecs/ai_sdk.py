"""Vercel's AI SDK: model messages, which it writes, and UI messages, which it also reads."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from ..checks import Shape, require_blocks, require_none_of, require_one_of, require_shape
from ..codec import NO_OUTPUT, Codec, arguments_object, is_plain_text
from ..json_values import as_text, blocks_of, list_at, object_at, text_at
from ..parts import (
    Call,
    Json,
    Media,
    Other,
    Part,
    Reasoning,
    Result,
    Text,
    Turn,
    join_texts,
    unknown,
)
from .ai_sdk_ui import is_ui_message, model_parts

_PARTS: dict[str, Shape] = {
    "text": {"text": str},
    "reasoning": {"text": (str, type(None))},
    "image": {"image": (str, bytes, dict)},
    "file": {},
    "tool-call": {"toolCallId": str, "toolName": str},
    "tool-result": {"toolCallId": str, "toolName": str},
}
_APPROVAL_REQUEST = "tool-approval-request"
_APPROVAL_RESPONSE = "tool-approval-response"
_CACHE_OPTIONS = {
    "anthropic": {"cacheControl": {"type": "ephemeral"}},
    "bedrock": {"cachePoint": {"type": "default"}},
}


class AiSdk(Codec):
    name = "ai_sdk"
    system_key = "system"

    def check(self, item: Any) -> None:
        require_one_of(item, "role", ("system", "user", "assistant", "tool"))
        require_none_of(item, "tool_calls", "tool_call_id")
        if "parts" in item:
            require_shape(item, {"parts": list}, "it")
            require_blocks(item["parts"], {"text": {"text": str}}, "parts")
        else:
            require_shape(item, {"content": list if item["role"] == "tool" else (str, list)}, "it")
            require_blocks(item["content"], _PARTS, "content")

    def items_in(self, response: Json) -> list[Any] | None:
        """The result of generateText, or its `response`."""
        steps = list_at(response, "steps") or [response]
        # A step has all the messages so far, or from version 7, which has callId, only its own.
        if text_at(steps[-1], "callId"):
            own = (list_at(object_at(step, "response"), "messages") for step in steps)
            return list_at(response, "responseMessages") or list(
                chain(list_at(response, "initialResponseMessages"), *own)
            )
        holder = object_at(steps[-1], "response") or response
        return (
            list_at(holder, "messages") if "messages" in holder and "role" not in response else None
        )

    def id_of(self, item: Json) -> str:
        return text_at(item, "id")

    def read_parts(self, item: Json) -> tuple[str, list[Part]]:
        role, is_ui = text_at(item, "role"), is_ui_message(item)
        if not is_ui and isinstance(content := item.get("content"), str):
            return role, [Text(content)]
        blocks = model_parts(item) if is_ui else blocks_of(item.get("content"))
        parts = list(map(_read_part, blocks))
        # Once its approval has been asked for, the SDK runs or refuses a call by itself.
        asked = {
            text_at(b, "toolCallId") for b in blocks if text_at(b, "type") == _APPROVAL_REQUEST
        }
        hosted = {part.id for part in parts if isinstance(part, Call) and part.is_hosted}
        for part in parts:
            if isinstance(part, Call):
                part.is_hosted |= part.id in asked
            elif isinstance(part, Result):
                part.is_hosted = part.call_id in hosted if is_ui else role == "assistant"
        return role, parts

    def is_sendable(self, item: Json) -> bool:
        return not is_ui_message(item)

    def media_block(self, media: Media) -> Json | None:
        if not (location := media.base64 or media.url):
            return None
        if media.kind == "image":
            typed = {"mediaType": media.known_type} if media.data else {}
            return {"type": "image", "image": location, **typed}
        named = {"filename": media.name} if media.name else {}
        return {"type": "file", "data": location, "mediaType": media.known_type, **named}

    def build(self, role: str, parts: list[Part]) -> list[Json]:
        if role == "system" or is_plain_text(parts):
            return [{"role": role, "content": join_texts(parts)}]
        return [{"role": role, "content": [part.block or self._part(part) for part in parts]}]

    def write_system(self, turns: Sequence[Turn]) -> Any:
        """Text where it can be, as version 5 takes nothing else."""
        messages = self.write(turns, is_request=True)
        if any("providerOptions" in message for message in messages):
            return messages
        return join_texts([part for turn in turns for part in turn.parts])

    def mark_for_cache(self, request: Json, unstable_parts: int) -> None:
        if isinstance(request.get("system"), str):
            request["system"] = [{"role": "system", "content": request["system"]}]
        stable = request["messages"][: len(request["messages"]) - unstable_parts]
        for message in request.get("system", [])[:1] + stable[-1:]:
            options = message["providerOptions"] = object_at(message, "providerOptions")
            for provider, marker in _CACHE_OPTIONS.items():
                options[provider] = marker | object_at(options, provider)

    def _part(self, part: Part) -> Json | None:
        if isinstance(part, Call):
            call = {"toolCallId": part.id, "toolName": part.name, "input": arguments_object(part)}
            return {"type": "tool-call", **call}
        if isinstance(part, Result):
            answers = {"toolCallId": part.call_id, "toolName": part.name or "tool"}
            return {"type": "tool-result", **answers, "output": _output(part)}
        if isinstance(part, Media):
            return self.media_block(part)
        return {"type": "text", "text": join_texts([part])}


def _output(result: Result) -> Json:
    if any(isinstance(part, Media) for part in result.content):
        return {"type": "content", "value": list(map(_output_part, result.content))}
    return {"type": "error-text" if result.is_error else "text", "value": result.text or NO_OUTPUT}


def _output_part(part: Part) -> Json:
    if not isinstance(part, Media) or not part.location:
        return {"type": "text", "text": join_texts([part])}
    kind = "image" if part.kind == "image" else "file"
    if part.data:
        return {"type": f"{kind}-data", "data": part.base64, "mediaType": part.known_type}
    return {"type": f"{kind}-url", "url": part.url}


def _read_part(block: Any) -> Part:
    kind = text_at(block, "type")
    if kind == "text":
        return Text(text_at(block, "text"), block=block)
    if kind in ("reasoning", "redacted-reasoning"):
        return Reasoning(text_at(block, "text"), block=block)
    if kind.partition("-")[0] in ("image", "file", "media"):
        location = block.get("image") or block.get("data") or block.get("url")
        media_type = text_at(block, "mediaType") or text_at(block, "mimeType")
        family, name = "image" * kind.startswith("image"), text_at(block, "filename")
        return Media.at(family, location, media_type, name=name, block=block)
    names = text_at(block, "toolCallId"), text_at(block, "toolName")
    if kind == "tool-call":
        arguments = as_text(block.get("input", block.get("args")))
        return Call(*names, arguments, block.get("providerExecuted") is True, block=block)
    if kind == "tool-result":
        return Result(*names, *_read_output(block), block=block)
    if kind in (_APPROVAL_REQUEST, _APPROVAL_RESPONSE):
        return Other(kind, is_answer=kind == _APPROVAL_RESPONSE, block=block)
    return unknown(kind, block) if kind else Text(as_text(block))


def _read_output(block: Json) -> tuple[list[Part], bool]:
    if not (kind := text_at(block, "output", "type")):  # As version 4 had it.
        return [Text(as_text(block.get("result", block.get("output"))))], block.get(
            "isError"
        ) is True
    output = block["output"]
    if kind == "content":
        return list(map(_read_part, list_at(output, "value"))), False
    if kind == "execution-denied":
        return [Text(text_at(output, "reason") or "The user did not allow this call.")], True
    return [Text(as_text(output.get("value")))], kind.startswith("error")
