"""OpenAI's Chat Completions API, with what compatible servers add to it."""

from typing import Any

from ..checks import (
    NULL,
    NotAnItem,
    Shape,
    require_blocks,
    require_none_of,
    require_one_of,
    require_shape,
)
from ..codec import NO_OUTPUT, SYSTEM_ROLES, Codec, is_plain_text
from ..json_values import as_text, blocks_of, list_at, object_at, text_at
from ..parts import (
    COMMON_IMAGE_TYPES,
    PDF,
    Call,
    Json,
    Media,
    Part,
    Reasoning,
    Result,
    Text,
    join_texts,
)
from . import anthropic

CACHE_BREAKPOINT = "prompt_cache_breakpoint"

_BLOCKS: dict[str, Shape] = {
    "text": {"text": str},
    "refusal": {"refusal": str},
    "image_url": {"image_url": (dict, str)},
    "input_audio": {"input_audio": dict},
    "file": {"file": dict},
}
_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
# Each server that returns reasoning has its own key for it.
_REASONING_KEYS = (
    *("reasoning_content", "reasoning", "reasoning_text", "reasoning_details"),
    *("reasoning_signature", "reasoning_opaque", "thinking_blocks"),
)
_BESIDE_CONTENT = ("tool_calls", "function_call", "refusal", "audio", *_REASONING_KEYS)
_AUDIO_FORMATS = {"audio/wav": "wav", "audio/mp3": "mp3", "audio/mpeg": "mp3"}
# The keys of a message that are sent to a model.
MESSAGE_KEYS = frozenset({"role", "content", "name", "tool_call_id", *_BESIDE_CONTENT})


class OpenAIChat(Codec):
    name = "openai_chat"
    takes_later_system_messages = True
    results_take_media = False
    block_shapes = _BLOCKS

    def check(self, item: Any) -> None:
        require_one_of(item, "role", _ROLES)
        require_none_of(item, "parts", "toolInvocations")
        if item.get("type") == "message":
            raise NotAnItem('it has "type", which belongs to another format')
        role = item["role"]
        is_optional = role == "function" or (
            role == "assistant" and any(key in item for key in ("content", *_BESIDE_CONTENT))
        )
        content = (str, list, NULL) if is_optional else (str, list)
        require_shape(item, {"content": content, "tool_calls": (list, NULL)}, "it")
        require_blocks(item.get("content"), _BLOCKS, "content")
        if role in ("tool", "function"):
            require_shape(item, {"tool_call_id" if role == "tool" else "name": str}, "it")
        for position, call in enumerate(list_at(item, "tool_calls")):
            require_shape(call, {"id": str}, where := f"tool_calls[{position}]")
            if (kind := call.get("type") or "function") in ("function", "custom"):
                require_shape(call, {kind: dict}, where)
                require_shape(call[kind], {"name": str}, f"{where}.{kind}")

    def items_in(self, response: Json) -> list[Any] | None:
        if "choices" not in response:
            return None
        if any(
            "delta" in choice for choice in list_at(response, "choices") if type(choice) is dict
        ):
            raise NotAnItem("it is one chunk of a stream, not the completion that they add up to")
        return [object_at(choice, "message") for choice in list_at(response, "choices")[:1]]

    def read_parts(self, item: Json) -> tuple[str, list[Part]]:
        role, content = text_at(item, "role"), item.get("content")
        if role in ("tool", "function"):
            output = anthropic.read_output(content, read_block)
            answers = text_at(item, "tool_call_id"), text_at(item, "name")
            return "tool", [Result(*answers, output, item.get("is_error") is True, block=item)]
        parts = [*read_reasoning(item), *anthropic.read_content(content, read_block)]
        for text in (text_at(item, "refusal"), text_at(item, "audio", "transcript")):
            parts += [Text(text)] if text else []
        return role, [*parts, *read_calls(item)]

    def is_sendable(self, item: Json) -> bool:
        """A reply that was filtered or cut short can have nothing in it."""
        is_empty = item.get("content") is None and not any(map(item.get, _BESIDE_CONTENT))
        return not (is_empty and item.get("role") == "assistant")

    def can_answer(self, call: Call) -> bool:
        return "id" in call.block

    def media_block(self, media: Media) -> Json | None:
        if is_openai_image(media):
            return {"type": "image_url", "image_url": {"url": media.location}}
        if media.data and (audio_format := _AUDIO_FORMATS.get(media.media_type)):
            audio = {"data": media.base64, "format": audio_format}
            return {"type": "input_audio", "input_audio": audio}
        if media.data and media.media_type == PDF:
            file = {"filename": media.name or "document.pdf", "file_data": media.location}
            return {"type": "file", "file": file}
        return None

    def build(self, role: str, parts: list[Part]) -> list[Json]:
        if isinstance(result := parts[0], Result):
            answer = {"role": "tool", "tool_call_id": result.call_id}
            return [result.block or {**answer, "content": result.text or NO_OUTPUT}]
        said = [part for part in parts if not isinstance(part, Call | Reasoning)]
        content = join_texts(said) or None if is_plain_text(said) else list(map(self._block, said))
        item: Json = {"role": role, "content": content}
        for part in parts:
            if isinstance(part, Reasoning) and "type" not in part.block:
                item |= part.block
            elif isinstance(part, Call):
                function = {"name": part.name, "arguments": part.arguments or "{}"}
                made = {"id": part.id, "type": "function", "function": function}
                item.setdefault("tool_calls", []).append(part.block or made)
        return [item]

    def mark_for_cache(self, request: Json, unstable_parts: int) -> None:
        mark_breakpoints(request["messages"], unstable_parts, "text")

    def _block(self, part: Part) -> Any:
        if part.block is None and isinstance(part, Media):
            return self.media_block(part)
        return part.block or {"type": "text", "text": join_texts([part])}


def is_openai_image(media: Media) -> bool:
    is_readable = media.known_type in COMMON_IMAGE_TYPES if media.data else media.url[:4] == "http"
    return media.kind == "image" and is_readable


def read_reasoning(holder: Json) -> list[Part]:
    fields = {key: holder[key] for key in _REASONING_KEYS if holder.get(key)}
    details = [*list_at(fields, "reasoning_details"), *list_at(fields, "thinking_blocks")]
    texts = (text_at(each, key) for each in details for key in ("text", "summary", "thinking"))
    whole = next(filter(None, (text_at(fields, key) for key in _REASONING_KEYS[:3])), "")
    return [Reasoning(whole or "\n\n".join(filter(None, texts)), block=fields)] if fields else []


def read_calls(item: Json) -> list[Call]:
    calls = []
    for call in [*blocks_of(item.get("tool_calls")), *blocks_of(item.get("function_call"))]:
        if isinstance(call, dict):
            named = object_at(call, "function") or object_at(call, "custom") or call
            arguments = as_text(named.get("arguments", named.get("input")))
            calls.append(Call(text_at(call, "id"), text_at(named, "name"), arguments, block=call))
    return calls


def read_block(block: Any) -> Part:
    kind = text_at(block, "type")
    if kind == "refusal":
        return Text(text_at(block, "refusal"), block=block)
    if kind == "image_url":
        url = text_at(block, "image_url", "url") or text_at(block, "image_url")
        return Media.at("image", url, block=block)
    if kind == "input_audio":
        audio = object_at(block, "input_audio") or block
        media_type = text_at(audio, "format") and f"audio/{audio['format']}"
        return Media.at("audio", audio.get("data", audio.get("audio_url")), media_type, block=block)
    if kind == "file":
        return read_file(object_at(block, "file"), block)
    return anthropic.read_block(block)  # Gateways to Claude mix the two.


def read_file(file: Json, block: Json) -> Media:
    location, name = (
        text_at(file, "file_data") or text_at(file, "file_url"),
        text_at(file, "filename"),
    )
    is_pdf = location.startswith("JVBER") or (name or location[-4:]).lower().endswith(".pdf")
    return Media.at("", location, PDF if is_pdf else "", name=name, block=block)


def mark_breakpoints(items: list[Json], skipped: int, text_type: str) -> None:
    """Here each part that is to be skipped is an item of its own."""
    stable = items[: len(items) - skipped]
    opening = stable[:1] if stable and stable[0].get("role") in SYSTEM_ROLES else []
    for candidates in (opening, stable):
        for item in reversed(candidates):
            key = "output" if item.get("type") == "function_call_output" else "content"
            if key == "output" or item.get("role") in (*SYSTEM_ROLES, "user", "tool"):
                if isinstance(content := item.get(key), str) and content:
                    item[key] = content = [{"type": text_type, "text": content}]
                if isinstance(content, list) and content and isinstance(content[-1], dict):
                    content[-1].setdefault(CACHE_BREAKPOINT, {"mode": "explicit"})
                    break
