"""Google's Gemini API. Its keys come in camelCase over HTTP, and in snake_case from Python."""

import mimetypes
import re
from collections.abc import Sequence
from typing import Any

from ..checks import NULL, NotAnItem, require_none_of, require_one_of, require_shape
from ..codec import NO_OUTPUT, Codec, arguments_object
from ..json_values import as_text, list_at, text_at
from ..parts import Call, Json, Media, Other, Part, Reasoning, Result, Text, Turn, unknown

_ROLES = {
    "user": "user",
    "model": "assistant",
    "system": "system",
    "function": "user",
    "tool": "user",
}
_SNAKE_JOINT = re.compile(r"_([a-z])")
# What the SDK and its examples put a result that is only text under.
_TEXT_KEYS = ("output", "result", "content", "error")
# Gemini 3 refuses a call of the current turn that has no signature. This is the documented one for
# a call that another model made.
_UNSIGNED = "skip_thought_signature_validator"


class Gemini(Codec):
    name = "gemini"
    conversation_key = "contents"
    system_key = "systemInstruction"
    alternates = True
    streams_items = True
    # Only the newest models take media inside a function response.
    results_take_media = False
    least_image_tokens = 1_120

    def check(self, item: Any) -> None:
        require_shape(item, {"parts": (list, NULL)}, "it")
        require_none_of(item, "content", "tool_calls", "type")
        if item.get("role") is not None:
            require_one_of(item, "role", _ROLES)
        if item.get("role") != "model":  # A reply that was cut short can have no parts.
            require_shape(item, {"parts": list}, "it")
        for position, part in enumerate(list_at(item, "parts")):
            require_shape(part, {"text": (str, NULL)}, where := f"parts[{position}]")
            if "type" in part:
                raise NotAnItem(f'{where} has "type", which belongs to another format')
            for key, value in fields_of(part).items():
                if key in ("functionCall", "functionResponse"):
                    require_shape(value, {"name": str}, f"{where}.{key}")

    def items_in(self, response: Json) -> list[Any] | None:
        if not fields_of(response).keys() & {"candidates", "promptFeedback", "usageMetadata"}:
            return None
        contents = (fields_of(each).get("content") for each in list_at(response, "candidates")[:1])
        return [
            {"role": "model", **each} if isinstance(each, dict) else each
            for each in contents
            if each
        ]

    def read_parts(self, item: Json) -> tuple[str, list[Part]]:
        role = text_at(item, "role") or "user"
        return _ROLES.get(role, role), list(map(_read_part, list_at(item, "parts")))

    def media_block(self, media: Media) -> Json | None:
        if media.data:
            return {"inlineData": {"mimeType": media.known_type, "data": media.base64}}
        if not media.url:
            return None
        media_type = media.media_type or mimetypes.guess_type(media.url)[0] or media.known_type
        return {"fileData": {"mimeType": media_type, "fileUri": media.url}}

    def build(self, role: str, parts: list[Part]) -> list[Json]:
        return [{"role": "model" if role == "assistant" else role, "parts": self._parts(parts)}]

    def write_system(self, turns: Sequence[Turn]) -> Any:
        return {"parts": self._parts([part for turn in turns for part in turn.parts])}

    def finish(self, request: Json) -> None:
        for content in request["contents"]:
            if content.get("role") == "system":
                content["role"] = "user"
        for content in reversed(request["contents"]):
            parts = [(part, fields_of(part)) for part in list_at(content, "parts")]
            if content.get("role") != "model" and not any(
                "functionResponse" in f for _, f in parts
            ):
                return
            for part, fields in [each for each in parts if "functionCall" in each[1]][:1]:
                if "thoughtSignature" not in fields and isinstance(part, _Foreign):
                    part["thoughtSignature"] = _UNSIGNED

    def _parts(self, parts: list[Part]) -> list[Json]:
        return [block for part in parts if (block := part.block or self._part(part))]

    def _part(self, part: Part) -> Json | None:
        if isinstance(part, Call):
            call = {"id": part.id} if part.id else {}
            return _Foreign(functionCall=call | {"name": part.name, "args": arguments_object(part)})
        if isinstance(part, Result):
            own = part.call and part.call.block
            call_id = text_at(fields_of(own), "functionCall", "id") if own else part.call_id
            response = {"error" if part.is_error else "output": part.text or NO_OUTPUT}
            answer = {"name": part.name or "tool", "response": response}
            return {"functionResponse": {"id": call_id, **answer} if call_id else answer}
        if isinstance(part, Media):
            return self.media_block(part)
        return {"text": part.text} if isinstance(part, Text) else None


class _Foreign(dict[str, Any]):
    """A call that Gemini did not make."""


def fields_of(value: Any) -> Json:
    """The keys of an object that are set, in camelCase."""
    if not isinstance(value, dict):
        return {}
    return {
        _SNAKE_JOINT.sub(lambda joint: joint[1].upper(), str(key)): each
        for key, each in value.items()
        if each is not None
    }


def _read_part(block: Any) -> Part:
    part = fields_of(block)
    if call := fields_of(part.get("functionCall") or part.get("toolCall")):
        name = text_at(call, "name") or text_at(call, "toolName") or text_at(call, "toolType")
        arguments = as_text(call.get("args", {}))
        return Call(text_at(call, "id"), name, arguments, "toolCall" in part, block=block)
    if answer := fields_of(part.get("functionResponse") or part.get("toolResponse")):
        return _read_result(answer, "toolResponse" in part, block)
    if part.get("thought"):
        return Reasoning(text_at(part, "text"), block=block)
    if "text" in part:
        return Text(as_text(part["text"]), block=block)
    if file := fields_of(part.get("inlineData") or part.get("fileData")):
        location, name = file.get("data", file.get("fileUri")), text_at(file, "displayName")
        return Media.at("", location, text_at(file, "mimeType"), name=name, block=block)
    for key, inner in (
        ("executableCode", "code"),
        ("codeExecutionResult", "output"),
        ("audioTranscription", "text"),
    ):
        if key in part:
            return Text(text_at(part, key, inner), block=block)
    if "thoughtSignature" in part:
        return Reasoning("", block=block)
    return unknown(next(iter(part)), block) if part else Other("part", block=block)


def _read_result(answer: Json, is_hosted: bool, block: Json) -> Result:
    response = answer.get("response", {})
    is_object = isinstance(response, dict)
    only = next(iter(response)) if is_object and len(response) == 1 else ""
    text = (only in _TEXT_KEYS and text_at(response, only)) or as_text(response)
    return Result(
        text_at(answer, "id"),
        text_at(answer, "name") or text_at(answer, "toolType"),
        [Text(text), *map(_read_part, list_at(answer, "parts"))],
        is_error=is_object and bool(response.get("error")),
        is_hosted=is_hosted,
        block=block,
    )
