"""Splits bytes so that what two of them have in common is the same chunks.

Cuts depend on content alone, so an insertion changes only the chunk around it. The chunks' names
are grouped into chunks in turn, and so on up: a flat list for each version of a growing value would
itself add up to the square of its length. The two ends are where versions usually differ, so they
stay in the value's outline and are not made chunks.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from sessiondb_engine import limits
from sessiondb_proto.stored.v1.value_records_pb2 import ValueChunk

# A leaf is its bytes. Any other chunk is the names of its parts.
Chunk = bytes | Sequence[bytes]

NAME_BYTES = 16
_SHORTEST_HEAD = 256
_SHORTEST_LEAF = 512
_LONGEST_LEAF = 16 * limits.KIB
_FEWEST_PARTS = 4
_MOST_PARTS = 16
_REMEMBERED_BYTES = 32 * limits.MIB

# Multiplying a whole buffer, as one integer, makes each byte of the product a hash of the 15 bytes
# before it. That is a rolling hash with no loop in Python.
_MIXER = 0x9E3779B97F4A7C15F39CC0605CEDC9
_MIXER_BYTES = 15
_LEAF_CUT = re.compile(rb"\x5a[\x00-\x7f]")  # One place in 512.
# The head is stored again with every version, so it ends soon: at one place in 64.
_HEAD_CUT = re.compile(rb"[\x58-\x5b]")
_WINDOW = limits.KIB


class RecentLeaves:
    """Spares a new version of a value from being cut, hashed and read again where it is the same.

    A leaf's end and its name follow from its own bytes, so nothing here can go out of date.
    """

    def __init__(self) -> None:
        self.by_name: dict[bytes, bytes] = {}
        self.by_start: dict[bytes, tuple[bytes, bytes]] = {}
        self._size_bytes = 0

    def add(self, name: bytes, leaf: bytes) -> None:
        if self._size_bytes > _REMEMBERED_BYTES:
            self.clear()
        self.by_name[name] = leaf
        self.by_start[leaf[:_SHORTEST_LEAF]] = name, leaf
        self._size_bytes += len(leaf) + _SHORTEST_LEAF

    def clear(self) -> None:
        self.by_name.clear()
        self.by_start.clear()
        self._size_bytes = 0


recent = RecentLeaves()


def split(data: bytes) -> tuple[ValueChunk, dict[bytes, Chunk]]:
    """The outline, and every chunk below it by name. A chunk comes after its parts."""
    chunks: dict[bytes, Chunk] = {}
    names = []
    start = head_end = _next_cut(data, 0, _SHORTEST_HEAD, _HEAD_CUT) or len(data)
    while found := _leaf_at(data, start):
        name, leaf = found
        chunks[name] = leaf
        names.append(name)
        start += len(leaf)

    parts: list[bytes] = []
    while names:
        groups, rest = _in_groups(names)
        parts[:0] = rest
        names = list(map(name_of, groups))
        chunks.update(zip(names, groups, strict=True))
    outline = ValueChunk(head=data[:head_end], parts=parts, tail=data[start:], size_bytes=len(data))
    return outline, chunks


def join(outline: ValueChunk, fetch: Callable[[list[bytes]], Mapping[bytes, Chunk]]) -> bytes:
    """`fetch` is asked once for each level. Raises KeyError if it lacks a chunk, and ValueError for
    chunks that no value could have."""
    names = list(outline.parts)
    leaves: dict[bytes, bytes] = {}
    while wanted := [name for name in names if name not in leaves]:
        found = fetch(wanted)
        below: list[bytes] = []
        for name in names:
            chunk = leaves[name] if name in leaves else found[name]
            if isinstance(chunk, bytes):
                leaves[name] = chunk
                below.append(name)
            else:
                below += chunk
                _require_possible(len(below) * _SHORTEST_LEAF)
        names = below
    pieces = [outline.head, *map(leaves.__getitem__, names), outline.tail]
    _require_possible(sum(map(len, pieces)))
    return b"".join(pieces)


def name_of(chunk: Chunk) -> bytes:
    marked = b"\0" + chunk if isinstance(chunk, bytes) else b"\1" + b"".join(chunk)
    return hashlib.sha256(marked).digest()[:NAME_BYTES]


def parts_of(chunk: Chunk) -> Sequence[bytes]:
    return () if isinstance(chunk, bytes) else chunk


def to_record(chunk: Chunk) -> ValueChunk:
    return ValueChunk(head=chunk) if isinstance(chunk, bytes) else ValueChunk(parts=chunk)


def from_record(record: ValueChunk) -> Chunk:
    return record.head or list(record.parts)


def _leaf_at(data: bytes, start: int) -> tuple[bytes, bytes] | None:
    """With its name. None if the data ends before a cut."""
    known = recent.by_start.get(data[start : start + _SHORTEST_LEAF])
    if known and data.startswith(known[1], start):
        return known
    end = _next_cut(data, start, _SHORTEST_LEAF, _LEAF_CUT)
    if end is None:
        return None
    name = name_of(leaf := data[start:end])
    recent.add(name, leaf)
    return name, leaf


def _next_cut(data: bytes, start: int, shortest: int, pattern: re.Pattern[bytes]) -> int | None:
    latest = start + _LONGEST_LEAF
    for position in range(start + shortest, min(latest, len(data)), _WINDOW):
        window = data[position - _MIXER_BYTES : min(position + _WINDOW + 1, latest)]
        product = int.from_bytes(window, "little") * _MIXER
        hashes = product.to_bytes(len(window) + _MIXER_BYTES, "little")
        if cut := pattern.search(hashes, _MIXER_BYTES, len(window)):
            return position - _MIXER_BYTES + cut.end()
    return latest if latest <= len(data) else None


def _in_groups(names: Iterable[bytes]) -> tuple[list[list[bytes]], list[bytes]]:
    """The groups that are complete, and the names that are left over."""
    groups, group = [], []
    for name in names:
        group.append(name)
        if (name[0] < 64 and len(group) >= _FEWEST_PARTS) or len(group) == _MOST_PARTS:
            groups.append(group)
            group = []
    return groups, group


def _require_possible(size_bytes: int) -> None:
    if size_bytes > limits.MAX_VALUE_BYTES:
        raise ValueError("the chunks add up to more than a value can hold")
