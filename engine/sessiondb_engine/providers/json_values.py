"""Takes values out of JSON that promises nothing about its shape."""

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
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def fingerprint(*values: Any) -> str:
    """The same for equal JSON values, however they were spaced, escaped or ordered."""
    canonical = json.dumps(values, sort_keys=True, separators=(",", ":"))
    return hashlib.blake2b(canonical.encode(), digest_size=12).hexdigest()
