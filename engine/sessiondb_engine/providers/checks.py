"""Says why a value is not an item of a format. A cause names keys and types, and quotes no text."""

from collections.abc import Collection, Mapping
from typing import Any

from ..errors import quote
from .json_values import text_at

# The keys that an object must have, and the types of each.
Shape = Mapping[str, type | tuple[type, ...]]
NULL = type(None)

_JSON_NAMES: dict[type, str] = {
    str: "a string",
    list: "a list",
    dict: "an object",
    bool: "true or false",
    bytes: "bytes",
    NULL: "null",
}


class NotAnItem(Exception):
    """Its text is the cause, as a clause."""


def type_name(value: Any) -> str:
    return _JSON_NAMES.get(type(value), "a number")


def require_shape(value: Any, shape: Shape, where: str) -> None:
    """A key that may be null may also be absent."""
    if not isinstance(value, dict):
        raise NotAnItem(f"{where} is {type_name(value)}, not an object")
    for key, types in shape.items():
        if not isinstance(value.get(key), types):
            if key not in value:
                raise NotAnItem(f'{where} has no "{key}"')
            names = (_JSON_NAMES[each] for each in (types if isinstance(types, tuple) else [types]))
            raise NotAnItem(
                f'"{key}" of {where} is {type_name(value[key])}, not {" or ".join(names)}'
            )


def require_one_of(item: dict[str, Any], key: str, choices: Collection[str]) -> None:
    require_shape(item, {key: str}, "it")
    if item[key] not in choices:
        raise NotAnItem(f"its {key} is {quote(item[key])}, not one of: {', '.join(choices)}")


def require_none_of(item: dict[str, Any], *keys: str) -> None:
    for key in keys:
        if item.get(key) is not None:
            raise NotAnItem(f'it has "{key}", which belongs to another format')


def require_blocks(blocks: Any, shapes: Mapping[str, Shape], where: str) -> None:
    """For blocks that name their type. One that no format is known to have is let through."""
    for position, block in enumerate(blocks if isinstance(blocks, list) else ()):
        require_shape(block, {"type": str}, place := f"{where}[{position}]")
        if (kind := text_at(block, "type")) in shapes:
            require_shape(block, shapes[kind], place)
        elif any(key in block for key in _TELLTALE_BLOCKS.get(kind, ())):
            raise NotAnItem(f"{place} has the type {quote(kind)}, which belongs to another format")


# The types of block that give a format away, each with the keys of which it has at least one.
_TELLTALE_BLOCKS = {
    "text": ["text"],
    "image": ["source", "image", "base64", "url"],
    "document": ["source"],
    "thinking": ["signature"],
    "redacted_thinking": ["data"],
    "tool_use": ["id"],
    "tool_result": ["tool_use_id"],
    "image_url": ["image_url"],
    "input_text": ["text"],
    "output_text": ["text"],
    "input_image": ["image_url", "file_id"],
    "input_file": ["file_data", "file_id", "file_url"],
    "tool-call": ["toolCallId"],
    "tool-result": ["toolCallId"],
}
