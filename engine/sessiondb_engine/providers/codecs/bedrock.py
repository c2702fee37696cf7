"""Amazon Bedrock's Converse API. A block is an object whose one key names its type."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..checks import NotAnItem, Shape, require_none_of, require_one_of, require_shape
from ..codec import NO_OUTPUT, Codec, arguments_object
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
from .anthropic import MAX_CACHE_MARKERS

_BLOCKS: dict[str, Shape] = {
    "image": {"source": dict},
    "document": {"source": dict},
    "toolUse": {"toolUseId": str, "name": str},
    "toolResult": {"toolUseId": str, "content": list},
}
_OFFICE = "application/vnd.openxmlformats-officedocument"
_DOCUMENT_TYPES = {
    "pdf": PDF,
    "csv": "text/csv",
    "doc": "application/msword",
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "xls": "application/vnd.ms-excel",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "html": "text/html",
    "txt": "text/plain",
    "md": "text/markdown",
}
_DOCUMENT_FORMATS = {media_type: name for name, media_type in _DOCUMENT_TYPES.items()}
_RECORDING_TYPES = ("video/mp4", "video/webm", "video/mpeg", "audio/wav", "audio/mp3", "audio/mpeg")
_NOT_IN_A_NAME = re.compile(r"[^A-Za-z0-9()\[\]-]+")
_CACHE = "cachePoint"


class Bedrock(Codec):
    name = "bedrock"
    system_key = "system"
    alternates = True
    must_alternate = True
    is_strict = True

    def check(self, item: Any) -> None:
        require_one_of(item, "role", ("user", "assistant", "system"))
        require_none_of(item, "tool_calls", "parts")
        require_shape(item, {"content": list}, "it")
        for position, block in enumerate(item["content"]):
            require_shape(block, {}, where := f"content[{position}]")
            if "type" in block:
                raise NotAnItem(f'{where} has "type", which belongs to another format')
            if "text" in block:
                require_shape(block, {"text": str}, where)
            for key in block.keys() & _BLOCKS.keys():
                require_shape(block[key], _BLOCKS[key], f"{where}.{key}")

    def items_in(self, response: Json) -> list[Any] | None:
        output = object_at(response, "output")
        return [output["message"]] if "message" in output else None

    def read_parts(self, item: Json) -> tuple[str, list[Part]]:
        role = text_at(item, "role")
        parts = list(map(_read_block, blocks_of(item.get("content"))))
        for part in parts:
            if isinstance(part, Result):
                part.is_hosted = role == "assistant"
        return role, parts

    def media_block(self, media: Media) -> Json | None:
        if not (data := media.decoded()) and not media.url.startswith("s3://"):
            return None
        source = {"bytes": data} if data else {"s3Location": {"uri": media.url}}
        media_type = media.known_type
        if media_type in COMMON_IMAGE_TYPES or media_type in _RECORDING_TYPES:
            kind, _, name = media_type.partition("/")
            return {kind: {"format": name, "source": source}}
        if media_type not in _DOCUMENT_FORMATS:
            return None
        name = _NOT_IN_A_NAME.sub(" ", media.name)[:150].strip() or "Document"
        document = {"format": _DOCUMENT_FORMATS[media_type], "name": name}
        return {"document": {**document, "source": source}}

    def build(self, role: str, parts: list[Part]) -> list[Json]:
        return [{"role": role, "content": self._blocks(parts)}]

    def write_system(self, turns: Sequence[Turn]) -> Any:
        return self._blocks([part for turn in turns for part in turn.parts])

    def finish(self, request: Json) -> None:
        _name_documents_apart(request["messages"])
        room = MAX_CACHE_MARKERS - sum(map(_is_marker, request.get("system", ())))
        for message in reversed(request["messages"]):
            blocks = list_at(message, "content")
            for position in reversed(range(len(blocks))):
                if _is_marker(blocks[position]) and (room := room - 1) < 0:
                    del blocks[position]

    def mark_for_cache(self, request: Json, unstable_parts: int) -> None:
        _mark(request.get("system", []), 0)
        for message in reversed(request["messages"]):
            blocks = list_at(message, "content")
            if len(blocks) > unstable_parts:
                return _mark(blocks, unstable_parts)
            unstable_parts -= len(blocks)
        return None

    def _blocks(self, parts: list[Part]) -> list[Json]:
        return [block for part in parts if (block := part.block or self._block(part))]

    def _block(self, part: Part) -> Json | None:
        if isinstance(part, Call):
            arguments = arguments_object(part)
            return {"toolUse": {"toolUseId": part.id, "name": part.name, "input": arguments}}
        if isinstance(part, Result):
            content = self._blocks(part.content) or [{"text": NO_OUTPUT}]
            result = {"toolUseId": part.call_id, "content": content}
            return {"toolResult": {**result, "status": "error"} if part.is_error else result}
        if isinstance(part, Media):
            return self.media_block(part)
        return {"text": part.text} if isinstance(part, Text) else None


def _read_block(block: Any) -> Part:
    if not isinstance(block, dict) or not block:
        return Text(as_text(block or None))
    if "text" in block or "json" in block:
        return Text(as_text(block.get("text", block.get("json"))), block=block)
    kind = str(next(iter(block)))
    body = object_at(block, kind)
    if kind == "toolUse":
        call = text_at(body, "toolUseId"), text_at(body, "name"), as_text(body.get("input"))
        return Call(*call, is_hosted=body.get("type") == "server_tool_use", block=block)
    if kind == "toolResult":
        content = list(map(_read_block, blocks_of(body.get("content"))))
        has_failed = body.get("status") == "error"
        return Result(text_at(body, "toolUseId"), "", content, has_failed, block=block)
    if kind == "reasoningContent":
        return Reasoning(text_at(body, "reasoningText", "text"), block=block)
    if kind in ("image", "document", "video", "audio"):
        return _read_attachment(kind, body, block)
    if kind in ("citationsContent", "searchResult"):
        return Text(_text_of(body), block=block)
    if kind == "guardContent":
        if image := object_at(body, "image"):
            return _read_attachment("image", image, block)
        return Text(text_at(body, "text", "text"), block=block)
    is_known = kind in (_CACHE, "toolAddition", "toolRemoval")
    return Other(kind, block=block) if is_known else unknown(kind, block)


def _read_attachment(kind: str, body: Json, block: Json) -> Part:
    source, name = object_at(body, "source"), text_at(body, "format")
    if text := text_at(source, "text") or _text_of(source):
        return Text(text, block=block)
    media_type = _DOCUMENT_TYPES.get(name, "") if kind == "document" else name and f"{kind}/{name}"
    location = source.get("bytes") or text_at(source, "s3Location", "uri")
    return Media.at(kind, location, media_type, name=text_at(body, "name"), block=block)


def _text_of(holder: Json) -> str:
    return join_texts([Text(text_at(each, "text")) for each in list_at(holder, "content")])


def _name_documents_apart(messages: list[Json]) -> None:
    """The API refuses two documents of one name."""
    names: Counter[str] = Counter()
    for block in (block for message in messages for block in list_at(message, "content")):
        for each in (block, *list_at(object_at(block, "toolResult"), "content")):
            if name := text_at(each, "document", "name"):
                names[name] += 1
                each["document"]["name"] += f" ({names[name]})" * (names[name] > 1)


def _is_marker(block: Any) -> bool:
    return isinstance(block, dict) and _CACHE in block


def _mark(blocks: list[Any], skipped: int) -> None:
    if (position := len(blocks) - skipped) and not _is_marker(blocks[position - 1]):
        blocks.insert(position, {_CACHE: {"type": "default"}})
