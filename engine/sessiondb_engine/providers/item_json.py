"""Items as JSON text, exactly.

JSON has no bytes, and boto3 wants them where other SDKs take base64. So that an item comes back as
it went in, bytes are written as an object with one marked key, and read as bytes again.
"""

import base64
import json
import math
from typing import Any

from ..core.text import whole_characters
from ..limits import MAX_JSON_DEPTH
from .json_values import as_base64

_BYTES = "$sessiondb.bytes"


def mark_bytes(value: Any) -> dict[str, str]:
    return {_BYTES: as_base64(value)}


def dump(value: Any, *, marks_bytes: bool = True) -> str:
    return escape_surrogates(_dump(value, marks_bytes))


def dump_for_model(value: Any, *, marks_bytes: bool) -> str:
    """With U+FFFD for half a surrogate pair, which the APIs refuse."""
    return whole_characters(_dump(value, marks_bytes))


def _dump(value: Any, marks_bytes: bool) -> str:
    default = mark_bytes if marks_bytes else as_base64
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=default)


def escape_surrogates(json_text: str) -> str:
    """Half a surrogate pair survives only as an escape."""
    return (
        json_text if json_text.isascii() else json_text.encode(errors="backslashreplace").decode()
    )


def load(text: str | bytes) -> Any:
    """Raises ValueError or RecursionError."""
    text = text if isinstance(text, str) else text.decode()
    return json.loads(text, object_hook=_unmark_bytes if _BYTES in text else None)


def load_strictly(text: str) -> Any:
    """Also refuses what could not be written or read again."""
    hook = _unmark_bytes if _BYTES in text else None
    value = json.loads(text, object_hook=hook, parse_constant=_finite, parse_float=_finite)
    if text.count("{") + text.count("[") > MAX_JSON_DEPTH and _nests_too_deeply(value):
        raise RecursionError("it nests too deeply")
    return value


def _nests_too_deeply(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [inner for h in holders for inner in (h.values() if isinstance(h, dict) else h)]
    return any(isinstance(each, dict | list) for each in level)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("it has a number that is too large")
    return number


def _unmark_bytes(value: dict[str, Any]) -> Any:
    data = value.get(_BYTES)
    return base64.b64decode(data) if isinstance(data, str) and len(value) == 1 else value
