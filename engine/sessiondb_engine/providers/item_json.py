"""Items as JSON text, exactly.

JSON has no bytes, and boto3 wants them where other SDKs take base64. So that an item comes back as
it went in, bytes are written as an object with one marked key, and read as bytes again.
"""

import base64
import json
from typing import Any

from .json_values import as_base64

_BYTES = "$sessiondb.bytes"


def mark_bytes(value: Any) -> dict[str, str]:
    return {_BYTES: as_base64(value)}


def dump(value: Any, *, marks_bytes: bool = True) -> str:
    """Text that UTF-8 can hold."""
    options: dict[str, Any] = {
        "separators": (",", ":"),
        "default": mark_bytes if marks_bytes else as_base64,
    }
    return escape_surrogates(json.dumps(value, ensure_ascii=False, **options))


def escape_surrogates(json_text: str) -> str:
    """Half a surrogate pair survives only as an escape."""
    return (
        json_text if json_text.isascii() else json_text.encode(errors="backslashreplace").decode()
    )


def load(text: str | bytes) -> Any:
    """Raises ValueError or RecursionError."""
    text = text if isinstance(text, str) else text.decode()
    return json.loads(text, object_hook=_unmark_bytes if _BYTES in text else None)


def _unmark_bytes(value: dict[str, Any]) -> Any:
    data = value.get(_BYTES)
    return base64.b64decode(data) if isinstance(data, str) and len(value) == 1 else value
