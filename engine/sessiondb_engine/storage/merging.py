"""Reads stored rows together with changes that have not reached them yet."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from .interface import Changes, Row


def merge(
    stored: Iterator[Row], changes: Changes, keys: Sequence[bytes], reverse: bool
) -> Iterator[Row]:
    """`keys` are those of the changes that lie in the range of the scan, in ascending order."""
    waiting = reversed(keys) if reverse else iter(keys)
    key = next(waiting, None)
    for row in stored:
        is_replaced = False
        while key is not None and (key >= row[0] if reverse else key <= row[0]):
            is_replaced = key == row[0]
            if (value := changes[key]) is not None:
                yield key, value
            key = next(waiting, None)
        if not is_replaced:
            yield row
        if key is None:
            yield from stored
            return
    while key is not None:
        if (value := changes[key]) is not None:
            yield key, value
        key = next(waiting, None)


def keys_between(keys: list[bytes], start: bytes, end: bytes) -> list[bytes]:
    return keys[bisect_left(keys, start) : bisect_left(keys, end)]
