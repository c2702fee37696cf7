"""LangChain's messages, as `model_dump`, `messages_to_dict` or `dumpd` write them.

Their content holds LangChain's own blocks, or those of whichever provider made the message.
"""

from typing import Any

from ..checks import NULL, NotAnItem, require_none_of, require_one_of, require_shape
from ..codec import NO_OUTPUT, Codec, arguments_object, is_plain_text
from ..json_values import as_text, blocks_of, list_at, object_at, text_at
from ..parts import Call, Json, Media, Other, Part, Reasoning, Result, Text, join_texts
from . import anthropic, openai_chat, openai_responses

_ROLES = {
    "human": "user",
    "user": "user",
    "ai": "assistant",
    "assistant": "assistant",
    "system": "system",
    "developer": "developer",
    "tool": "tool",
    "function": "tool",
}
_TYPES = {"user": "human", "assistant": "ai"}


class LangChain(Codec):
    name = "langchain"
    unsent_keys = frozenset({"artifact"})

    def check(self, item: Any) -> None:
        require_shape(item, {}, "it")
        fields = fields_of(item)
        require_none_of(fields, "parts")
        if fields.get("type") == "remove":
            raise NotAnItem("it is a RemoveMessage, which only a graph's reducer can apply")
        if fields.get("type") == "chat":
            require_shape(fields, {"role": str}, "it")
        else:
            require_one_of(fields, "role" if "role" in fields else "type", _ROLES)
        require_shape(fields, {"tool_calls": (list, NULL)}, "it")
        content = (str, list, NULL) if fields.get("tool_calls") else (str, list)
        require_shape(fields, {"content": content}, "it")
        if (fields.get("role") or fields["type"]) == "tool":
            require_shape(fields, {"tool_call_id": str}, "it")
        for position, call in enumerate(list_at(fields, "tool_calls")):
            named = object_at(call, "function") or call
            require_shape(named, {"name": str}, f"tool_calls[{position}]")

    def items_in(self, response: Json) -> list[Any] | None:
        """A ChatResult, or an LLMResult, which has a list of generations for each prompt."""
        if "generations" not in response:
            return None
        first = list_at(response, "generations")[:1]
        first = first[0][:1] if first and isinstance(first[0], list) else first
        return [object_at(generation, "message") for generation in first]

    def id_of(self, item: Json) -> str:
        return text_at(fields_of(item), "id")

    def read_parts(self, item: Json) -> tuple[str, list[Part]]:
        fields = fields_of(item)
        name, content = text_at(fields, "role") or text_at(fields, "type"), fields.get("content")
        if (role := _ROLES.get(name, name)) == "tool":
            answers = text_at(fields, "tool_call_id"), text_at(fields, "name")
            output = anthropic.read_output(content, _read_block)
            return role, [Result(*answers, output, fields.get("status") == "error", block=fields)]
        extra = object_at(fields, "additional_kwargs")
        said = anthropic.read_content(content, _read_block)
        listed = [*list_at(fields, "tool_calls"), *list_at(fields, "invalid_tool_calls")]
        calls = [_read_call(call) for call in listed if isinstance(call, dict)]
        calls = calls or openai_chat.read_calls(extra)
        # Some providers give each call twice: as a block, and in `tool_calls`.
        ids = {call.id for call in calls}
        said = [part for part in said if not (isinstance(part, Call) and part.id in ids)]
        return role, [*openai_chat.read_reasoning(extra), *said, *calls]

    def is_sendable(self, item: Json) -> bool:
        """Whether a chat model's `invoke` takes it as it is."""
        kind = text_at(item, "type")
        is_refused = "data" in item or kind == "chat" or kind.endswith("Chunk")
        # From a dict it would drop these, and then send their results without them.
        return not is_refused and not fields_of(item).get("invalid_tool_calls")

    def can_answer(self, call: Call) -> bool:
        return bool(text_at(call.block, "id"))

    def media_block(self, media: Media) -> Json | None:
        kind = "file" if media.kind == "document" else media.kind
        if media.data:
            return {"type": kind, "base64": media.base64, "mime_type": media.known_type}
        return {"type": kind, "url": media.url} if media.url else None

    def build(self, role: str, parts: list[Part]) -> list[Json]:
        if isinstance(result := parts[0], Result) and role == "tool":
            item = {"type": "tool", "content": self._content(result.content) or NO_OUTPUT}
            item |= {"tool_call_id": result.call_id} | (
                {"name": result.name} if result.name else {}
            )
            return [result.block or (item | {"status": "error"} if result.is_error else item)]
        calls = [part for part in parts if isinstance(part, Call) and not part.is_hosted]
        extras = [p for p in parts if isinstance(p, Reasoning) and "type" not in p.block]
        content = self._content([part for part in parts if part not in (*calls, *extras)])
        item = {"type": _TYPES.get(role, "system"), "content": content}
        if extras:
            item["additional_kwargs"] = extras[0].block
        if calls:
            item["tool_calls"] = [
                {
                    "type": "tool_call",
                    "id": each.id,
                    "name": each.name,
                    "args": arguments_object(each),
                }
                for each in calls
            ]
        return [item]

    def _content(self, parts: list[Part]) -> Any:
        if is_plain_text(parts):
            return join_texts(parts)
        return [
            part.block
            or (isinstance(part, Media) and self.media_block(part))
            or {"type": "text", "text": join_texts([part])}
            for part in parts
        ]


def fields_of(item: Json) -> Json:
    """The message's own fields, out of the envelope that it may be in."""
    kind = text_at(item, "type")
    if kind == "constructor":
        kind = as_text((list_at(item, "id") or [""])[-1])
    inner = object_at(item, "kwargs") or object_at(item, "data") or item
    short = kind.removesuffix("Chunk").removesuffix("Message").lower()
    return {**inner, "type": short} if short else inner


def _read_call(call: Json) -> Call:
    if "function" in call:
        return openai_chat.read_calls({"tool_calls": [call]})[0]
    return Call(text_at(call, "id"), text_at(call, "name"), as_text(call.get("args")), block=call)


def _read_block(block: Any) -> Part:
    kind = text_at(block, "type")
    if kind in ("reasoning", "reasoning_content"):
        text = text_at(block, "reasoning") or text_at(block, "reasoning_content", "text")
        return Reasoning(text or openai_responses.read_reasoning(block).text, block=block)
    if kind == "text-plain" and text_at(block, "text"):
        return Text(block["text"], block=block)
    if kind in ("image", "audio", "video", "file", "media", "text-plain") and not (
        block.keys() & {"source", "file"}
    ):
        location = next(filter(None, map(block.get, ("base64", "data", "url", "file_uri"))), "")
        family = kind if kind in ("image", "audio", "video") else ""
        return Media.at(family, location, text_at(block, "mime_type"), block=block)
    if kind in ("tool_call", "server_tool_call"):
        call = _read_call(block)
        call.is_hosted = kind == "server_tool_call"
        return call
    if kind == "server_tool_result":
        output: list[Part] = [
            Text(text_at(p, "text") or as_text(p)) for p in blocks_of(block.get("output"))
        ]
        has_failed = block.get("status") == "error"
        return Result(text_at(block, "tool_call_id"), "", output, has_failed, True, block=block)
    if kind.endswith(("_call", "_chunk")) or kind == "non_standard":
        return Other(kind, block=block)
    if kind.endswith(("tool_use", "tool_result")):
        return anthropic.read_block(block)
    return openai_responses.read_block(block)
