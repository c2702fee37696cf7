"""Builds a request from Python values, and names the field when one is wrong."""

import difflib
import json
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import cache
from numbers import Integral, Real
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb_engine.core.text import whole_characters
from sessiondb_engine.errors import InvalidArgument, quote
from sessiondb_engine.methods import snake_case
from sessiondb_engine.providers.item_json import escape_surrogates
from sessiondb_proto.v1 import options_pb2

from .sdk_objects import is_sdk_object, to_json_text

R = TypeVar("R", bound=Message)
Converter = Callable[[Any], Any]

# The fields of JSON text that also take the objects of model providers' SDKs.
_SDK_FIELDS = ("items", "tools", "usage")
_PROVIDER_ADVICE = " For messages in a provider's own format, call append_items."


class _Unchanged:
    def __repr__(self) -> str:
        return "UNCHANGED"


# The default of an update's parameters, since None there means "clear it".
UNCHANGED: Any = _Unchanged()


class _Mismatch(Exception):
    """Collects its path on the way out, so that the happy path never builds one."""

    def __init__(self, problem: str, path: str = "") -> None:
        self.problem = problem
        self.path = path


def build_request(request_type: type[R], /, **arguments: Any) -> R:
    try:
        return request_type(**_fields_converter(request_type.DESCRIPTOR)(arguments))
    except _Mismatch as mismatch:
        field = mismatch.path.removeprefix(".")
        problem = f"{field} {mismatch.problem}"
        if request_type.DESCRIPTOR.name == "AppendMessagesRequest" and field.startswith("messages"):
            problem += _PROVIDER_ADVICE
        raise InvalidArgument("INVALID_FIELD", problem, field=field) from None


def build_update(request_type: type[R], /, **arguments: Any) -> R:
    """Also names, in the update mask, the keyword arguments that were passed."""
    passed = {name: value for name, value in arguments.items() if value is not UNCHANGED}
    fields: Any = request_type.DESCRIPTOR.fields_by_name
    paths = [
        name
        for name in passed
        if name not in ("expected_revision", "request_id", "fence")
        and not fields[name].GetOptions().Extensions[options_pb2.positional]
    ]
    return build_request(request_type, **passed, update_mask={"paths": paths})


def _wrong_type(value: Any, wanted: str) -> _Mismatch:
    return _Mismatch(f"must be {wanted}, not {type(value).__name__}.")


@cache
def _fields_converter(descriptor: Any) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
    converters = {field.name: _field_converter(field) for field in descriptor.fields}
    choices = [[field.name for field in o.fields] for o in descriptor.oneofs if len(o.fields) > 1]

    def convert(given: Mapping[str, Any]) -> dict[str, Any]:
        fields = {}
        for name, value in given.items():
            if name not in converters:
                raise _unknown_field(str(name), descriptor)
            if value is not None:
                try:
                    fields[name] = converters[name](value)
                except _Mismatch as mismatch:
                    mismatch.path = f".{name}{mismatch.path}"
                    raise
        for names in choices:
            first, *others = [name for name in names if name in fields] or [""]
            if others:
                raise _Mismatch(f"and {others[0]} exclude each other. Give one.", f".{first}")
        return fields

    return convert


def _unknown_field(name: str, descriptor: Any) -> _Mismatch:
    known = list(descriptor.fields_by_name)
    close = difflib.get_close_matches(name, known, n=1)
    advice = f"Did you mean {close[0]}?" if close else f"It has: {', '.join(known)}."
    return _Mismatch(f"is not a field of {descriptor.name}. {advice}", f".{quote(name)[1:-1]}")


def _field_converter(field: Any) -> Converter:
    nested, options = field.message_type, field.GetOptions().Extensions
    if nested is not None and nested.GetOptions().map_entry:
        return _text_map
    if field.enum_type is not None:
        single = _enum_converter(field.enum_type, options[options_pb2.forgiving])
    elif nested is not None:
        single = _timestamp if nested.name == "Timestamp" else _message_converter(nested)
    elif options[options_pb2.json_text]:
        single = _sdk_json if field.name in _SDK_FIELDS else _json_text
    else:
        single = _SCALARS[field.type]
    return _list_converter(single) if is_repeated(field) else single


def is_repeated(field: Any) -> bool:
    # protobuf 5 has only `label`, and protobuf 7 only `is_repeated`.
    if hasattr(field, "is_repeated"):
        return bool(field.is_repeated)
    return bool(field.label == FieldDescriptor.LABEL_REPEATED)


def _list_converter(single: Converter) -> Converter:
    def convert(values: Any) -> list[Any]:
        if type(values) is not list:
            # One item stands for a list of it.
            if isinstance(values, str | dict | Message) or is_sdk_object(values):
                values = [values]
            elif isinstance(values, bytes) or not isinstance(values, Iterable):
                raise _wrong_type(values, "a list")
        items: list[Any] = []
        try:
            for value in values:
                items.append(single(value))
        except _Mismatch as mismatch:
            mismatch.path = f"[{len(items)}]{mismatch.path}"
            raise
        return items

    return convert


def _message_converter(descriptor: Any) -> Converter:
    def convert(value: Any) -> Any:
        if type(value) is dict or isinstance(value, Mapping):
            return _fields_converter(descriptor)(value)
        if isinstance(value, Message) and value.DESCRIPTOR is descriptor:
            return value
        raise _wrong_type(value, f"a dict or a {descriptor.name}")

    return convert


def enum_names(descriptor: Any) -> dict[int, str]:
    """The string that stands for each value. That of the unspecified value is empty."""
    prefix_length = len(snake_case(descriptor.name)) + 1
    return {v.number: v.name[prefix_length:].lower() if v.number else "" for v in descriptor.values}


def _enum_converter(descriptor: Any, is_forgiving: bool) -> Converter:
    numbers = {name: number for number, name in enum_names(descriptor).items()}
    choices = ", ".join(filter(None, numbers))
    numbers |= {value.name.lower(): value.number for value in descriptor.values}

    def convert(value: Any) -> int:
        if not isinstance(value, str):
            return _int32(value)
        name = value.strip().lower()
        if name not in numbers and not is_forgiving:
            raise _Mismatch(f"is {quote(value)}. Use one of: {choices}.")
        return numbers.get(name, 0)

    return convert


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise _wrong_type(value, "a string")
    return whole_characters(value)


def _text_map(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise _wrong_type(value, "a dict of strings")
    for name, item in value.items():
        if not isinstance(name, str) or not isinstance(item, str):
            raise _Mismatch("must have a string for both key and value.", f"[{quote(str(name))}]")
    return {_text(name): _text(item) for name, item in value.items()}


def _json_text(value: Any) -> str:
    if isinstance(value, str):
        return _text(value)
    try:
        return _text(json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":")))
    except (TypeError, ValueError, RecursionError) as error:
        raise _Mismatch(f"cannot be written as JSON: {error}.") from None


def _sdk_json(value: Any) -> str:
    try:
        return escape_surrogates(value) if isinstance(value, str) else to_json_text(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise _Mismatch(f"cannot be written as JSON: {error}.") from None


def _bytes(value: Any) -> bytes:
    if isinstance(value, str):
        return _text(value).encode()
    if not isinstance(value, bytes | bytearray | memoryview):
        raise _wrong_type(value, "bytes or a string")
    return bytes(value)


def _bool(value: Any) -> bool:
    if not isinstance(value, bool):
        raise _wrong_type(value, "True or False")
    return value


def _double(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise _wrong_type(value, "a number")
    try:
        return float(value)
    except OverflowError:
        raise _Mismatch("is too large for a float. Give a smaller number.") from None


def _integer_converter(bits: int) -> Callable[[Any], int]:
    allowed = range(-(2 ** (bits - 1)), 2 ** (bits - 1))

    def convert(value: Any) -> int:
        if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
            raise _wrong_type(value, "an integer")
        if int(value) not in allowed:
            raise _Mismatch(f"does not fit in {bits} bits. Give a smaller number.")
        return int(value)

    return convert


def _timestamp(value: Any) -> Timestamp:
    if isinstance(value, Timestamp):
        return value
    timestamp = Timestamp()
    if isinstance(value, datetime) and value.utcoffset() is None:
        raise _Mismatch("has no time zone. Give it one, as in datetime.now(UTC).")
    try:
        if isinstance(value, datetime):
            timestamp.FromDatetime(value)
        elif isinstance(value, str):
            timestamp.FromJsonString(value)
        else:
            raise _wrong_type(value, "a datetime or RFC 3339 text")
    except (ValueError, OverflowError):
        raise _Mismatch("is not a valid time. Write it as 2026-05-01T09:00:00Z.") from None
    return timestamp


_int32 = _integer_converter(32)
_SCALARS: dict[int, Converter] = {
    FieldDescriptor.TYPE_BOOL: _bool,
    FieldDescriptor.TYPE_BYTES: _bytes,
    FieldDescriptor.TYPE_DOUBLE: _double,
    FieldDescriptor.TYPE_INT32: _int32,
    FieldDescriptor.TYPE_INT64: _integer_converter(64),
    FieldDescriptor.TYPE_STRING: _text,
}
