"""JSON as named texts, so that a file inside it reads as a file and not as escapes."""

import json
from collections.abc import Iterator

Field = tuple[str, str]


def argument_fields(arguments: str) -> list[Field]:
    """Arguments that are no JSON object have the empty name."""
    try:
        parsed = json.loads(arguments)
        if isinstance(parsed, dict):
            return [field for name, value in parsed.items() for field in _fields(name, value)]
        return list(_fields("", parsed))
    except (ValueError, RecursionError):
        return [("", arguments)] if arguments else []


def result_fields(content: str) -> list[Field]:
    """Only JSON that has packed several lines into one is taken apart: the rest may be a file."""
    text = content.strip()
    is_packed = text.startswith(("{", "[")) and "\\n" in text and "\n" not in text
    return argument_fields(content) if is_packed else [("", content)]


def _fields(name: str, value: object) -> Iterator[Field]:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict) and "\\" in text:
        for key, inner in value.items():
            yield from _fields(f"{name}.{key}" if name else key, inner)
    elif isinstance(value, list) and "\\" in text:
        for index, inner in enumerate(value):
            yield from _fields(f"{name}[{index}]", inner)
    else:
        yield name, text
