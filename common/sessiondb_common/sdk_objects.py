"""The objects of model providers' SDKs as JSON, with the keys that their APIs use.

No SDK is imported. Each is known by what its classes have.
"""

import dataclasses
import json
from collections.abc import Mapping
from datetime import date
from enum import Enum
from typing import Any

from sessiondb_engine.providers.item_json import escape_surrogates, mark_bytes
from sessiondb_engine.providers.json_values import as_base64

# What the SDKs' helpers add to a response for the program. The APIs refuse them.
_HELPERS_FIELDS = frozenset({"parsed", "parsed_arguments", "parsed_output", "sdk_http_response"})


def is_sdk_object(value: Any) -> bool:
    return hasattr(type(value), "model_fields") or dataclasses.is_dataclass(type(value))


def to_json_text(value: Any) -> str:
    """Raises TypeError, ValueError or RecursionError."""
    return escape_surrogates(_encode(value))


def _as_json(value: Any) -> Any:
    """One level of it. The encoder comes back for what is inside."""
    if hasattr(type(value), "model_fields"):
        return _pydantic_fields(value)
    if dataclasses.is_dataclass(type(value)):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, bytes | bytearray):
        return mark_bytes(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a {type(value).__name__}")


def _pydantic_fields(model: Any) -> dict[str, Any]:
    """Those that the API sent, as its SDK would send them back."""
    is_langchain = hasattr(model, "is_lc_serializable")
    # Google's classes set a field to None where the API has no key.
    drops_none = type(model).__module__.startswith("google.")
    fields = {}
    for name, field in type(model).model_fields.items():
        value = getattr(model, name, None)
        is_set = is_langchain or name in model.model_fields_set or (name == "type" and value)
        if is_set and name not in _HELPERS_FIELDS and not (drops_none and value is None):
            fields[field.alias or name] = as_base64(value) if isinstance(value, bytes) else value
    extra = model.model_extra or {}
    return fields | {name: value for name, value in extra.items() if name not in _HELPERS_FIELDS}


_encode = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_as_json
).encode
