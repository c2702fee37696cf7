"""What protobuf's Python API lacks, or does slowly."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from google.protobuf.message import Message

from ..methods import snake_case

M = TypeVar("M", bound=Message)


def clone(message: M) -> M:
    """Five times as fast as `copy.copy`, which goes through pickling."""
    duplicate = type(message)()
    duplicate.CopyFrom(message)
    return duplicate


def replaced(message: M, **fields: Any) -> M:
    """A copy with other scalars. Text assigned to a message stays in memory as long as it does."""
    duplicate = clone(message)
    for name, value in fields.items():
        setattr(duplicate, name, value)
    return duplicate


def short_name(enum: Any, number: int) -> str:
    """The string that stands for a value of an enum, such as `in_progress`."""
    name: str = enum.Name(number)
    return name[len(snake_case(enum.DESCRIPTOR.name)) + 1 :].lower()


def frame_page(items: Iterable[bytes], max_bytes: int) -> bytes:
    """Serialized messages as a repeated field number 1, so that one call parses them all.

    It stops before the item that would pass `max_bytes`, unless that is the first.
    """
    wire: list[bytes] = []
    room = max_bytes
    for item in items:
        header = _item_header(len(item))
        room -= len(header) + len(item)
        if room < 0 and wire:
            break
        wire += header, item
    return b"".join(wire)


@lru_cache(maxsize=8192)
def _item_header(size: int) -> bytes:
    header = bytearray([0x0A])  # Field 1, length-delimited. The length follows as a varint.
    while size > 0x7F:
        header.append(size & 0x7F | 0x80)
        size >>= 7
    header.append(size)
    return bytes(header)
