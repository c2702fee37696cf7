"""Takes values out of JSON that promises nothing about its shape."""

import base64
import hashlib
import json
from datetime import UTC, datetime
from typing import Any


def text_at(value: Any, *path: str) -> str:
    """The string at a path of keys. Anything else, or nothing, gives the empty string."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""


def time_at(value: Any, key: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text_at(value, key))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def as_text(value: Any) -> str:
    """A string as it is, null as nothing, and anything else as JSON."""
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=as_base64)


def as_base64(value: Any) -> str:
    """How JSON holds bytes. As the `default` of an encoder, it refuses all else."""
    if not isinstance(value, bytes | bytearray):
        raise TypeError(f"a {type(value).__name__} is not JSON")
    return base64.b64encode(value).decode()


def fingerprint(*values: Any) -> str:
    """The same for equal JSON values, however they were spaced, escaped or ordered."""
    canonical = json.dumps(values, sort_keys=True, separators=(",", ":"))
    return hashlib.blake2b(canonical.encode(), digest_size=12).hexdigest()


def object_at(value: Any, *path: str) -> dict[str, Any]:
    """The object at a path of keys. Anything else, or nothing, gives an empty one."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def list_at(value: Any, key: str) -> list[Any]:
    found = value.get(key) if isinstance(value, dict) else None
    return found if isinstance(found, list) else []


def blocks_of(content: Any) -> list[Any]:
    """Content that may be a string, one block or a list of blocks, as a list."""
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    if content is None:
        return []
    return content if isinstance(content, list) else [content]
