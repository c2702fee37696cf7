"""Keeps large data out of a row, so that scanning rows is cheap.

The row has an outline, which names chunks. A chunk's name is its level, then 16 bytes. At level 0
it is data, and the store deduplicates it. Only the first release wrote higher levels, where a chunk
lists names of the level below.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain

# [start, end, start, end, ..., rest]: the two ends of each level, and all of the top one.
Outline = Sequence[bytes]
Chunks = Mapping[str, bytes]

_NAME_BYTES = 16
_MOST_BYTES_IN_ROW = 2 * 1024
# A state may be larger than a value can be.
_CHUNK_BYTES = 16 * 1024 * 1024


def split(data: bytes, chunks: dict[str, bytes]) -> Outline:
    """Adds to `chunks` what the outline refers to."""
    if len(data) <= _MOST_BYTES_IN_ROW:
        return [data]
    names = b""
    for start in range(0, len(data), _CHUNK_BYTES):
        # Rising, so that a commit's chunk lies beside the last one's.
        name = time.time_ns().to_bytes(8) + os.urandom(_NAME_BYTES - 8)
        chunks[f"0{name.hex()}"] = data[start : start + _CHUNK_BYTES]
        names += name
    return [b"", b"", names]


def join(outline: Outline, chunks: Chunks) -> bytes:
    """Raises KeyError for a chunk that is missing."""
    data = outline[-1]
    for level in reversed(range(len(outline) // 2)):
        middle = [chunks[name] for name in _names(level, data)]
        data = b"".join([outline[2 * level], *middle, outline[2 * level + 1]])
    return data


def descend(outlines: Iterable[Outline], visit: Callable[[list[str]], Chunks]) -> set[str]:
    """Gives `visit` each name once, and goes on below the chunks that it returns."""
    seen: set[str] = set()
    names = set(chain.from_iterable(map(_named_by_outline, outlines)))
    while names := names - seen:
        seen |= names
        found = visit(sorted(names))
        names = {
            child
            for name, data in found.items()
            if not is_leaf(name)
            for child in _names(int(name[0]) - 1, data)
        }
    return seen


def is_leaf(name: str) -> bool:
    return name[0] == "0"


def _named_by_outline(outline: Outline) -> Iterator[str]:
    for position in range(2, len(outline)):
        yield from _names(position // 2 - 1, outline[position])


def _names(level: int, packed: bytes) -> list[str]:
    digits, width = packed.hex(), 2 * _NAME_BYTES
    return [f"{level}{digits[start : start + width]}" for start in range(0, len(digits), width)]
