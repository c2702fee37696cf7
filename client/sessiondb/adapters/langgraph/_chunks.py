"""Splits bytes so that what two of them have in common is the same chunks.

Cuts depend on content alone, so an insertion changes only the chunk around it. The list of the
chunks' digests is split in turn, and so on up: a flat list for each checkpoint would itself add up
to the square of the conversation. A chunk's name is its level, then its digest.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain

# [start, end, start, end, ..., rest]: the two ends of each level, and all of the top one. The ends
# are where checkpoints differ, so they stay with their owner and are not made chunks.
Outline = Sequence[bytes]
Chunks = Mapping[str, bytes]

_DIGEST_BYTES = 16
_MIN_CHUNK_BYTES = 512
_MAX_CHUNK_BYTES = 16 * 1024
_USUAL_DIGESTS = 16
_MAX_DIGESTS = 128

# Multiplying a whole buffer, as one integer, makes each byte of the product a hash of the 15 bytes
# before it. That is a rolling hash with no loop in Python.
_MIXER = 0x9E3779B97F4A7C15F39CC0605CEDC9
_MIXER_BYTES = 15
_CUT = re.compile(rb"\x5a[\x00-\x3f]")  # One place in 1,024.


def split(data: bytes, chunks: dict[str, bytes]) -> Outline:
    """Adds to `chunks` what the outline refers to."""
    outline: list[bytes] = []
    pieces = list(_cut_bytes(data))
    while len(pieces) > 2:
        level = len(outline) // 2
        digests = []
        for piece in pieces[1:-1]:
            digests.append(hashlib.sha256(piece).digest()[:_DIGEST_BYTES])
            chunks[f"{level}{digests[-1].hex()}"] = piece
        outline += pieces[0], pieces[-1]
        pieces = list(_cut_digests(digests))
    return [*outline, b"".join(pieces)]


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


def _names(level: int, digests: bytes) -> list[str]:
    digits, width = digests.hex(), 2 * _DIGEST_BYTES
    return [f"{level}{digits[start : start + width]}" for start in range(0, len(digits), width)]


def _cut_bytes(data: bytes) -> Iterator[bytes]:
    product = int.from_bytes(data, "little") * _MIXER
    hashes = product.to_bytes(len(data) + _MIXER_BYTES, "little")
    start = 0
    while start < len(data):
        latest = min(start + _MAX_CHUNK_BYTES, len(data))
        cut = _CUT.search(hashes, start + _MIN_CHUNK_BYTES, latest)
        end = cut.end() if cut else latest
        yield data[start:end]
        start = end


def _cut_digests(digests: list[bytes]) -> Iterator[bytes]:
    start = 0
    for end, digest in enumerate(digests, 1):
        # At least two to a chunk, so that each level is smaller even if every digest is the same.
        is_cut = digest[0] % _USUAL_DIGESTS == 0 and end - start > 1
        if is_cut or end - start == _MAX_DIGESTS or end == len(digests):
            yield b"".join(digests[start:end])
            start = end
