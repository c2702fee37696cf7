"""Results as plain JSON data. The command line prints the same form, and `call` reads it.

Unlike protobuf's own, it keeps field names as the schema has them and integers as numbers, gives
enums their short names, and shows bytes as text where they are text.
"""

import base64
import inspect
from collections.abc import AsyncIterable, Iterable, Mapping
from typing import Any

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb_common.requests import enum_names, is_repeated
from sessiondb_engine.core.hooks import Change
from sessiondb_engine.errors import Error, InvalidArgument

from ._deferred import Deferred
from ._live_watch import AsyncLiveWatch, LiveWatch
from ._watch import AsyncWatch, Watch


def to_json(result: Any) -> Any:
    """Turns a result into dicts, lists, text and numbers, for `json.dumps` or a web framework.

    Enums become their short names, and times RFC 3339 text. Bytes become text, or `{"base64": …}`
    if they are not UTF-8. Every field is there, zero or not, except one that can be absent and is.

    Args:
        result: What a call returned or raised, a part of that, or a list or dict of such. A listing
            is read to its end.
    """
    match result:
        case None | str() | int() | float():
            return result
        case Timestamp():
            return result.ToJsonString()
        case Packed():
            descriptor = descriptor_pool.Default().FindMessageTypeByName(result.TypeName())
            content = message_factory.GetMessageClass(descriptor).FromString(result.value)
            return {"@type": descriptor.name, **to_json(content)}
        case Message():
            fields: Iterable[Any] = result.DESCRIPTOR.fields
            return {
                field.name: _field_to_json(field, getattr(result, field.name))
                for field in fields
                if not field.has_presence or result.HasField(field.name)
            }
        case bytes():
            try:
                return result.decode()
            except UnicodeDecodeError:
                return {"base64": base64.b64encode(result).decode()}
        case Mapping():
            return {key: to_json(value) for key, value in result.items()}
        case Deferred():
            return to_json(result.result())
        case Change():
            return to_json(vars(result))
        case Error():
            kind, facts = type(result).__name__, dict(result.facts)
            return {"error": kind, "reason": result.reason, "message": str(result), "facts": facts}
        case Watch() | LiveWatch() | AsyncWatch() | AsyncLiveWatch():
            advice = "It may never end. Convert each thing that it yields."
        case Iterable():
            return [to_json(each) for each in result]
        case _ if inspect.isawaitable(result) or isinstance(result, AsyncIterable):
            advice = "Await it first."
        case _:
            advice = "Give the result of a call, or a list or dict of results."
    raise InvalidArgument(
        "INVALID_FIELD", f"to_json cannot take {type(result).__name__}. {advice}", field="result"
    )


def _field_to_json(field: Any, value: Any) -> Any:
    if field.message_type is not None and field.message_type.GetOptions().map_entry:
        value_field = field.message_type.fields_by_name["value"]
        return {key: _single_to_json(value_field, value[key]) for key in sorted(value)}
    if is_repeated(field):
        return [_single_to_json(field, item) for item in value]
    return _single_to_json(field, value)


def _single_to_json(field: Any, value: Any) -> Any:
    if field.enum_type is not None:
        return enum_names(field.enum_type).get(value, value)
    return to_json(value)
