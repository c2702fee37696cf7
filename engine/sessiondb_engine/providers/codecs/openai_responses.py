"""OpenAI's Responses API. A reply is a run of items, and each item is read as one turn."""

import re
from itertools import groupby
from typing import Any

from ...errors import quote
from ..checks import (
    NULL,
    NotAnItem,
    Shape,
    require_blocks,
    require_none_of,
    require_one_of,
    require_shape,
)
from ..codec import NO_OUTPUT, Codec, is_plain_text
from ..json_values import as_text, blocks_of, list_at, text_at
from ..parts import (
    PDF,
    Call,
    Json,
    Media,
    Other,
    Part,
    Reasoning,
    Result,
    Text,
    join_texts,
    unknown,
)
from . import anthropic, openai_chat

_BLOCKS: dict[str, Shape] = {
    "input_text": {"text": str},
    "output_text": {"text": str},
    "refusal": {"refusal": str},
    "input_image": {},
    "input_file": {},
}
_ITEMS: dict[str, Shape] = {
    "reasoning": {"summary": list},
    "function_call": {"call_id": str, "name": str, "arguments": str},
    "function_call_output": {"call_id": (str, NULL), "output": (str, list)},
    "custom_tool_call": {"call_id": str, "name": str, "input": str},
    "custom_tool_call_output": {"call_id": str, "output": (str, list)},
}
# LangChain's messages, blocks that have been taken out of their message, and an API's error.
_NO_ITEMS = (
    *("human", "ai", "system", "tool", "constructor", "error"),
    *("text", "tool_use", "tool_result", "thinking", *_BLOCKS),
)
# The calls that the agent answers. Any other is the provider's to run.
_AGENT_CALLS = (
    *("function_call", "custom_tool_call", "computer_call"),
    *("local_shell_call", "shell_call", "apply_patch_call"),
)
# The hosted calls that hold their own outcome, and its key if it is worth carrying over.
_SELF_CONTAINED = {
    "web_search_call": "results",
    "file_search_call": "results",
    "code_interpreter_call": "outputs",
    "image_generation_call": "result",
    "mcp_call": "output",
}
_ARGUMENT_KEYS = (
    *("arguments", "input", "action", "actions", "operation"),
    *("code", "queries", "revised_prompt"),
)
_WITHOUT_TEXT = (
    *("additional_tools", "compaction", "compaction_trigger", "configuration_update"),
    *("current_time_reminder", "item_reference", "reasoning_deadline"),
    *("mcp_approval_request", "mcp_approval_response", "mcp_list_tools"),
)
# Not a placeholder, such as the Agents SDK gives every item that another API made.
_REAL_ID = re.compile(r"[A-Za-z0-9]")


class OpenAIResponses(Codec):
    name = "openai_responses"
    conversation_key = "input"
    ties_reasoning_to_ids = True
    takes_later_system_messages = True
    block_shapes = _BLOCKS

    def check(self, item: Any) -> None:
        require_shape(item, {"type": (str, NULL)}, "it")
        require_none_of(item, "tool_calls", "tool_call_id", "parts", "stop_reason", "choices")
        if (kind := _type_of(item)) in _NO_ITEMS:
            raise NotAnItem(f"its type is {quote(kind)}, which no item has")
        if kind == "message":
            require_one_of(item, "role", ("system", "developer", "user", "assistant"))
            require_shape(item, {"content": (str, list)}, "it")
            require_blocks(item["content"], _BLOCKS, "content")
        require_shape(item, _ITEMS.get(kind, {}), "it")

    def items_in(self, response: Json) -> list[Any] | None:
        is_response = "type" not in response and isinstance(response.get("output"), list)
        return response["output"] if is_response else None

    def id_of(self, item: Json) -> str:
        # A reference has the id of another item, and an output may have that of its call.
        kind = _type_of(item)
        is_calls = kind.endswith("_output") and item.get("call_id") in (None, item.get("id"))
        is_own = kind != "item_reference" and not is_calls
        return text_at(item, "id") if is_own and _REAL_ID.match(text_at(item, "id")) else ""

    def read_parts(self, item: Json) -> tuple[str, list[Part]]:
        kind = _type_of(item)
        if kind == "message":
            return text_at(item, "role"), anthropic.read_content(item.get("content"), read_block)
        if kind == "reasoning":
            return "assistant", [read_reasoning(item)]
        if kind.endswith("_call") or kind == "program":
            return "assistant", [_read_call(kind, item)]
        if kind.endswith("_output"):
            return "tool", [_read_result(kind, item)]
        part = (
            Other(kind, f"[{kind}]", block=item) if kind in _WITHOUT_TEXT else unknown(kind, item)
        )
        return text_at(item, "role") or "assistant", [part]

    def can_answer(self, call: Call) -> bool:
        return call.block["type"] in ("function_call", "custom_tool_call")

    def may_end_reply(self, reasoning: Reasoning) -> bool:
        return not reasoning.block.get("id")

    def media_block(self, media: Media) -> Json | None:
        if openai_chat.is_openai_image(media):
            return {"type": "input_image", "image_url": media.location, "detail": "auto"}
        if media.kind not in ("file", "document"):
            return None
        if media.data and (media.name or media.media_type == PDF):
            name = media.name if "." in media.name else f"{media.name or 'document'}.pdf"
            return {"type": "input_file", "filename": name, "file_data": media.location}
        return {"type": "input_file", "file_url": media.url} if media.url[:4] == "http" else None

    def build(self, role: str, parts: list[Part]) -> list[Json]:
        items = []
        for is_content, group in groupby(parts, lambda part: isinstance(part, Text | Media)):
            if is_content:
                items.append({"role": role, "content": self._content(list(group), role)})
            else:
                items += [item for part in group if (item := part.block or self._item(part))]
        return items

    def _are_one_item(self, *_: Any) -> bool:
        return False

    def finish(self, request: Json) -> None:
        """The API refuses a placeholder for an id, and one id on two items."""
        used: set[str] = set()
        for item in request["input"]:
            item_id = self.id_of(item)
            if item_id in used or not _REAL_ID.match(text_at(item, "id") or "none"):
                del item["id"]
            used.update([item_id] if item_id else ())

    def mark_for_cache(self, request: Json, unstable_parts: int) -> None:
        openai_chat.mark_breakpoints(request["input"], unstable_parts, "input_text")

    def _item(self, part: Part) -> Json | None:
        if isinstance(part, Call):
            call = {"call_id": part.id, "name": part.name, "arguments": part.arguments or "{}"}
            return {"type": "function_call", **call}
        if not isinstance(part, Result):
            return None
        called = (part.call and part.call.block) or {"type": "function_call"}
        output = self._content(part.content, "tool") or NO_OUTPUT
        item = {"type": f"{called['type']}_output", "call_id": part.call_id, "output": output}
        return item | {key: called[key] for key in ("caller", "namespace") if called.get(key)}

    def _content(self, parts: list[Part], role: str) -> str | list[Any]:
        if role == "assistant" or is_plain_text(parts):
            return join_texts(parts)
        return [
            part.block
            or (isinstance(part, Media) and self.media_block(part))
            or {"type": "input_text", "text": join_texts([part])}
            for part in parts
        ]


def read_block(block: Any) -> Part:
    kind = text_at(block, "type")
    if kind in ("input_text", "output_text"):
        return Text(as_text(block.get("text")), block=block)
    if kind in ("input_image", "computer_screenshot"):
        return Media.at("image", block.get("image_url"), block=block)
    if kind == "input_file":
        return openai_chat.read_file(block, block)
    part = openai_chat.read_block(block)
    return unknown(kind, block) if isinstance(part, Call | Result) else part


def read_reasoning(item: Json) -> Reasoning:
    parts = [*list_at(item, "summary"), *list_at(item, "content")]
    return Reasoning("\n\n".join(filter(None, (text_at(p, "text") for p in parts))), block=item)


def _type_of(item: Json) -> str:
    is_reference = item.keys() <= {"id", "type"} and "id" in item
    return text_at(item, "type") or ("item_reference" if is_reference else "message")


def _is_hosted(call_type: str, item: Json) -> bool:
    return call_type not in _AGENT_CALLS and item.get("execution") != "client"


def _read_call(kind: str, item: Json) -> Call:
    call = Call(
        text_at(item, "call_id") or text_at(item, "id") * (kind != "tool_search_call"),
        text_at(item, "name") or kind.removesuffix("_call"),
        as_text(next((item[key] for key in _ARGUMENT_KEYS if item.get(key) is not None), None)),
        _is_hosted(kind, item),
        block=item,
    )
    if kind in _SELF_CONTAINED:
        outcome = item.get(_SELF_CONTAINED[kind]) or item.get("error")
        if kind == "image_generation_call" and text_at(item, "result"):
            call.output = [Media.at("image", outcome)]
        else:
            call.output = [
                Text(text_at(p, "text") or as_text(p)) for p in blocks_of(outcome or None)
            ]
    return call


def _read_result(kind: str, item: Json) -> Result:
    called = kind.removesuffix("_output")
    called += "_call" * (called == "tool_search")
    output = next((item[key] for key in ("output", "result", "tools") if key in item), None)
    return Result(
        text_at(item, "call_id") or text_at(item, "id") * (called == "local_shell_call"),
        text_at(item, "name") or ("tool_search" if called == "tool_search_call" else ""),
        anthropic.read_output(output, read_block),
        is_error=item.get("status") == "failed",
        is_hosted=_is_hosted(called, item),
        block=item,
    )
