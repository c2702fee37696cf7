"""Reads a request in the JSON form that `sessiondb.to_json` writes."""

import base64
import difflib
from typing import Any

from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from sessiondb import InvalidArgument
from sessiondb_common.requests import build_request, build_update, is_repeated
from sessiondb_engine.errors import quote
from sessiondb_engine.methods import METHODS, Method

_TYPE_KEY = "@type"
_BASE64_KEY = "base64"


def request_from_json(method: Method, given: Any) -> Message:
    if not isinstance(given, dict):
        raise _invalid(f"The request for {method.name} must be a JSON object, such as {{}}.")
    descriptor = method.request_type.DESCRIPTOR
    arguments = _from_json(descriptor, given)
    request = build_request(method.request_type, **arguments)
    if "update_mask" in descriptor.fields_by_name and "update_mask" not in arguments:
        # As in the Python client, a field that is given as null is cleared.
        return build_update(method.request_type, **arguments)
    return request


def find_method(name: str) -> Method:
    """By its name in any case and spelling, its gRPC path, or the name of its request."""
    by_key = {method.name.lower(): method for method in METHODS}
    last_part = name.replace("/", ".").rpartition(".")[2]
    key = last_part.replace("_", "").replace("-", "").lower()
    if method := by_key.get(key) or by_key.get(key.removesuffix("request")):
        return method
    close = difflib.get_close_matches(key, by_key, n=1)
    hint = f"Did you mean {by_key[close[0]].name}? " if close else ""
    raise _invalid(f"There is no method {quote(name)}. {hint}`sessiondb call` lists them all.")


def _from_json(descriptor: Any, given: dict[str, Any]) -> dict[str, Any]:
    """Converts what the client cannot take as it is. The client then checks all of it."""
    fields = descriptor.fields_by_name
    return {
        name: _value_from_json(fields[name], value) if name in fields else value
        for name, value in given.items()
    }


def _value_from_json(field: Any, value: Any) -> Any:
    nested = field.message_type
    if isinstance(value, list) and is_repeated(field):
        return [each if isinstance(each, list) else _value_from_json(field, each) for each in value]
    if not isinstance(value, dict):
        return value
    if field.type == FieldDescriptor.TYPE_BYTES:
        return _decode_bytes(field.name, value)
    if nested is None or nested.GetOptions().map_entry:
        return value
    return _pack(value) if nested is Packed.DESCRIPTOR else _from_json(nested, value)


def _decode_bytes(name: str, given: dict[str, Any]) -> bytes:
    try:
        (key,) = given
        if key == _BASE64_KEY:
            return base64.b64decode(given[key], validate=True)
    except (ValueError, TypeError):
        pass
    raise _invalid(f'{name} must be a string, or {{"{_BASE64_KEY}": "…"}} with valid base64.')


def _pack(given: dict[str, Any]) -> Packed:
    fields = dict(given)
    if not isinstance(name := fields.pop(_TYPE_KEY, None), str):
        example = f'{{"{_TYPE_KEY}": "CreateSession", "title": "…"}}'
        raise _invalid(f"Each request of a batch names its method, as in {example}.")
    packed = Packed()
    packed.Pack(request_from_json(find_method(name), fields))
    return packed


def _invalid(message: str) -> InvalidArgument:
    return InvalidArgument("INVALID_FIELD", message)
