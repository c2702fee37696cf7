"""Anthropic's Messages API."""

from collections.abc import Callable, Sequence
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
from ..codec import NO_OUTPUT, Codec, arguments_object, is_plain_text
from ..json_values import as_text, blocks_of, list_at, object_at, text_at
from ..parts import (
    COMMON_IMAGE_TYPES,
    PDF,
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

MAX_CACHE_MARKERS = 4

_BLOCKS: dict[str, Shape] = {
    "text": {"text": str},
    "image": {"source": dict},
    "document": {"source": dict},
    "thinking": {"thinking": str},
    "redacted_thinking": {"data": str},
    "tool_use": {"id": str, "name": str, "input": dict},
    "tool_result": {"tool_use_id": str, "content": (str, list, NULL)},
}
_ROLE_OF_BLOCK = {"tool_use": "assistant", "tool_result": "user"}
_THINKING = ("thinking", "redacted_thinking")
_WITHOUT_TEXT = (
    *("container_upload", "fallback", "mcp_tool_listing"),
    *("tool_addition", "tool_removal"),
)
_CACHE = "cache_control"


class Anthropic(Codec):
    name = "anthropic"
    system_key = "system"
    alternates = True
    is_strict = True

    def check(self, item: Any) -> None:
        require_one_of(item, "role", ("user", "assistant", "system"))
        require_none_of(item, "tool_calls", "function_call", "reasoning_content", "parts")
        if item["role"] != "system" or "output_config" not in item:
            require_shape(item, {"content": (str, list)}, "it")
        require_blocks(item.get("content"), _BLOCKS, "content")
        for position, block in enumerate(list_at(item, "content")):
            if (role := _ROLE_OF_BLOCK.get(block["type"], item["role"])) != item["role"]:
                raise NotAnItem(
                    f"content[{position}] is a {block['type']}, which only the {role} has"
                )

    def items_in(self, response: Json) -> list[Any] | None:
        if response.get("type") != "message" and "stop_reason" not in response:
            return None
        return [{key: response[key] for key in ("role", "content") if key in response}]

    def read_parts(self, item: Json) -> tuple[str, list[Part]]:
        return text_at(item, "role"), read_content(item.get("content"), read_block)

    def media_block(self, media: Media) -> Json | None:
        is_image = media.kind == "image"
        if media.data and media.known_type in (COMMON_IMAGE_TYPES if is_image else [PDF]):
            source = {"type": "base64", "media_type": media.known_type, "data": media.base64}
        elif media.url.startswith("http") and (is_image or media.media_type == PDF):
            source = {"type": "url", "url": media.url}
        else:
            return None
        return {"type": "image" if is_image else "document", "source": source}

    def build(self, role: str, parts: list[Part]) -> list[Json]:
        return [{"role": role, "content": self._blocks(parts)}]

    def write_system(self, turns: Sequence[Turn]) -> Any:
        parts = [part for turn in turns for part in turn.parts]
        return join_texts(parts) if is_plain_text(parts) else self._blocks(parts)

    def finish(self, request: Json) -> None:
        last = request["messages"][-1]
        if last["role"] == "assistant":  # The API refuses a last reply that ends in a space.
            if isinstance(last["content"], str):
                last["content"] = last["content"].rstrip()
            elif text := text_at(last["content"][-1], "text"):
                last["content"][-1]["text"] = text.rstrip()
        # Markers that were stored with their messages add up. The system prompt's matter most.
        kept = len(_marked(request.get("system")))
        marked = [block for each in request["messages"] for block in _marked(each.get("content"))]
        for block in marked[: max(0, kept + len(marked) - MAX_CACHE_MARKERS)]:
            del block[_CACHE]

    def mark_for_cache(self, request: Json, unstable_parts: int) -> None:
        holders = [(message, "content") for message in request["messages"]]
        # A marker may not come before one that lasts longer.
        lasting = [b for m, key in holders for b in _marked(m.get(key)) if b[_CACHE].get("ttl")]
        if "system" in request:
            _mark(
                [(request, "system")], 0, lasting[0][_CACHE] if lasting else {"type": "ephemeral"}
            )
        _mark(holders, unstable_parts, {"type": "ephemeral"})

    def _blocks(self, parts: list[Part]) -> list[Json]:
        return [block for part in parts if (block := part.block or self._block(part))]

    def _block(self, part: Part) -> Json | None:
        if isinstance(part, Call):
            arguments = arguments_object(part)
            return {"type": "tool_use", "id": part.id, "name": part.name, "input": arguments}
        if isinstance(part, Result):
            is_text = is_plain_text(part.content)
            content = part.text or NO_OUTPUT if is_text else self._blocks(part.content)
            block = {"type": "tool_result", "tool_use_id": part.call_id, "content": content}
            if toolset := text_at(part.call and part.call.block, "toolset_name"):
                block["toolset_name"] = toolset
            return {**block, "is_error": True} if part.is_error else block
        if isinstance(part, Media):
            return self.media_block(part)
        return {"type": "text", "text": part.text} if isinstance(part, Text) else None


def read_content(content: Any, read: Callable[[Any], Part]) -> list[Part]:
    return [Text(content)] if isinstance(content, str) else list(map(read, blocks_of(content)))


def read_output(content: Any, read: Callable[[Any], Part]) -> list[Part]:
    """In a result, a block of no known type is the tool's data, and so is text."""
    return [
        Text(as_text(part.block), block=part.block)
        if isinstance(part, Other) and not part.is_known
        else part
        for part in read_content(content, read)
    ]


def read_block(block: Any) -> Part:
    kind = text_at(block, "type")
    if kind == "text" or (not kind and text_at(block, "text")):
        return Text(as_text(block.get("text")), block=block)
    if kind in _THINKING:
        return Reasoning(text_at(block, "thinking"), block=block)
    if kind.endswith("tool_use"):
        call = text_at(block, "id"), text_at(block, "name"), as_text(block.get("input"))
        return Call(*call, is_hosted=kind != "tool_use", block=block)
    if kind.endswith("tool_result"):
        return _read_result(block)
    if kind in ("image", "document"):
        return _read_attachment(block)
    if kind in ("search_result", "web_search_result"):
        where = text_at(block, "source") or text_at(block, "url")
        heading = Text(f"{text_at(block, 'title')} <{where}>")
        return Text(join_texts([heading, *_texts(block.get("content"))]), block=block)
    if kind == "tool_reference":
        return Text(f"[tool: {text_at(block, 'tool_name')}]", block=block)
    if kind == "compaction" and (summary := text_at(block, "content")):
        return Text(summary, block=block)
    if kind in (*_WITHOUT_TEXT, "compaction"):
        return Other(kind, f"[{kind}]", block=block)
    return unknown(kind, block) if kind else Text(as_text(block))


def _read_result(block: Json) -> Result:
    content = block.get("content")
    fetched = object_at(content, "content")
    is_document = fetched.get("type") == "document"
    return Result(
        text_at(block, "tool_use_id"),
        text_at(block, "name"),
        read_output(fetched if is_document else content, read_block),
        is_error=block.get("is_error") is True or text_at(content, "type").endswith("_error"),
        is_hosted=block["type"] != "tool_result",
        block=block,
    )


def _read_attachment(block: Json) -> Part:
    source = object_at(block, "source")
    if source.get("type") in ("text", "content"):
        return Text(join_texts(_texts(source.get("data", source.get("content")))), block=block)
    is_linked_pdf = block["type"] == "document" and "url" in source
    media_type = text_at(source, "media_type") or (PDF if is_linked_pdf else "")
    location = source.get("data") or source.get("url")
    return Media.at(block["type"], location, media_type, name=text_at(block, "title"), block=block)


def _texts(content: Any) -> list[Part]:
    return [Text(text_at(block, "text")) for block in blocks_of(content)]


def _marked(content: Any) -> list[Json]:
    blocks = content if isinstance(content, list) else []
    inner = (each for block in blocks for each in [*list_at(block, "content"), block])
    return [block for block in inner if object_at(block, _CACHE)]


def _mark(holders: list[tuple[Json, str]], skipped: int, marker: Json) -> None:
    for holder, key in reversed(holders):
        blocks = blocks_of(holder.get(key))
        for block in reversed(blocks):
            skipped -= 1
            if skipped < 0 and isinstance(block, dict) and block.get("type") not in _THINKING:
                block[_CACHE], holder[key] = block.get(_CACHE) or dict(marker), blocks
                return
