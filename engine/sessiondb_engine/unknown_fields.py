"""Refuses a write that has a field which this release does not know.

Protobuf would ignore the field, and it may be a newer client's guard or dry run.
"""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from google.protobuf.message import Message
from google.protobuf.unknown_fields import UnknownFieldSet

from .errors import InvalidArgument


def require_known_fields(request: Message, wire: bytes) -> None:
    """At any depth. `wire` is its encoding. A request that is refused has lost those fields."""
    request.DiscardUnknownFields()
    if (known := request.SerializeToString()) == wire:
        return
    whole = type(request).FromString(wire)
    if whole.ByteSize() == len(known):  # Another library orders or packs the fields in its own way.
        return
    path, number = next(_unknown_in(whole, request.DESCRIPTOR.name))
    raise InvalidArgument(
        "UNKNOWN_FIELD",
        f"{path} has a field number {number}, which the sessiondb that holds the store does not "
        "know, or knows with another type. Nothing was written. Upgrade that sessiondb, or leave "
        "the field unset.",
        field_number=number,
    )


def _unknown_in(message: Any, path: str) -> Iterator[tuple[str, int]]:
    for unknown in cast(Any, UnknownFieldSet(message)):
        yield path, unknown.field_number
    for field, value in message.ListFields():
        if isinstance(value, Message):
            yield from _unknown_in(value, f"{path}.{field.name}")
        elif field.message_type is not None:
            for index, item in enumerate(value.values() if isinstance(value, Mapping) else value):
                if isinstance(item, Message):
                    yield from _unknown_in(item, f"{path}.{field.name}[{index}]")
