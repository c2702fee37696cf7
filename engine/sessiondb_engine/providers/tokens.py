"""What a request costs in tokens, as near as can be told without a tokenizer. It errs high."""

import re
import struct
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .codec import Codec
from .json_values import as_text
from .parts import PDF, Media, Part, Reasoning, Turn, media_in
from .text_tokens import estimate_text

_PER_ITEM = 3
_PER_KEY = 1
# What a model is sent as JSON text. Elsewhere, keys and brackets are only the API's own.
_JSON_KEYS = frozenset({"input", "args", "response", "json", "value", "tools"})

_PIXELS_PER_TOKEN = 750
_MOST_PER_IMAGE = 4_800
_PER_IMAGE_OF_UNKNOWN_SIZE = 1_600
# Its text, and a picture of it.
_PER_PAGE = 3_000
_BYTES_PER_TOKEN = {"audio": 100, "video": 100}
_BYTES_PER_TOKEN_OF_A_FILE = 2
_BYTES_PER_PAGE = 20_000
_PAGE = re.compile(rb"/Type\s*/Page\b")
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
# Enough of the end of some base64 to know it again.
_TAIL = 48


class Size(NamedTuple):
    tokens: int
    bytes: int


def measure(turns: Sequence[Turn], codec: Codec) -> Size:
    """Of the items that they are written as."""
    media = [each for turn in turns for each in media_in(turn.parts)]
    tails = {data[-_TAIL:] for each in media for data in (each.data, each.base64) if data}
    tokens, size_bytes = sum(_of_media(each, codec) for each in media), 0
    for item in codec.write(turns, is_request=True):
        tokens += _PER_ITEM
        if unsent := codec.unsent_keys & item.keys():
            size_bytes += sum(len(as_text(item[key]).encode(errors="replace")) for key in unsent)
            item = {key: value for key, value in item.items() if key not in unsent}
        for key_count, value in _leaves(item, has_media=bool(media)):
            size_bytes += len(value) * (1 if value.isascii() else 3) + 24
            is_media = isinstance(value, bytes) or value[-_TAIL:] in tails
            tokens += _PER_KEY * key_count + (0 if is_media else estimate_text(value))
    return Size(tokens, size_bytes)


def beside_text(parts: Sequence[Part], codec: Codec) -> int:
    """What the reasoning and the media among some parts cost."""
    thoughts = (as_text(part.block) for part in parts if isinstance(part, Reasoning))
    return sum(map(estimate_text, thoughts)) + sum(_of_media(m, codec) for m in media_in(parts))


def _leaves(item: Any, *, has_media: bool) -> Iterator[tuple[int, Any]]:
    """Each text or bytes of an item, with the number of keys that lead to it alone."""
    pending = [(0, item)]
    while pending:
        key_count, value = pending.pop()
        if isinstance(value, dict):
            yield key_count, ""
            for key, each in value.items():
                is_json = key in _JSON_KEYS and not (has_media and key == "value")
                pending.append((1, as_text(each) if is_json else each))
        elif isinstance(value, list):
            pending += ((0, each) for each in value)
        else:
            yield key_count, value if isinstance(value, bytes) else as_text(value)


def _of_media(media: Media, codec: Codec) -> int:
    if media.kind == "image":
        pixels = _pixels(media.decoded())
        tokens = min(pixels // _PIXELS_PER_TOKEN + 1, _MOST_PER_IMAGE)
        return max(codec.least_image_tokens, tokens if pixels else _PER_IMAGE_OF_UNKNOWN_SIZE)
    if not (data := media.decoded()):
        return _PER_PAGE
    if media.media_type == PDF:
        # Compressed objects hide the pages.
        return _PER_PAGE * (len(_PAGE.findall(data)) or len(data) // _BYTES_PER_PAGE + 1)
    return len(data) // _BYTES_PER_TOKEN.get(media.kind, _BYTES_PER_TOKEN_OF_A_FILE) + 1


def _pixels(image: bytes) -> int:
    """From the header of a PNG, a GIF or a JPEG. 0 for any other."""
    width = height = 0
    if image[12:16] == b"IHDR" and len(image) >= 24:
        width, height = struct.unpack_from(">II", image, 16)
    elif image.startswith(b"GIF8") and len(image) >= 10:
        width, height = struct.unpack_from("<HH", image, 6)
    elif image.startswith(b"\xff\xd8"):
        position = 2
        while not width and position + 9 <= len(image) and image[position] == 0xFF:
            if image[position + 1] in _JPEG_FRAMES:
                height, width = struct.unpack_from(">HH", image, position + 5)
            position += 2 + int.from_bytes(image[position + 2 : position + 4])
    return width * height
