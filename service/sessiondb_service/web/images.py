"""The images in a message's payload.

One is shown only if its own bytes say that it is a PNG, JPEG, GIF or WebP, whatever type it claims.
SVG can run script, and an image at a URL would have to be fetched.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sessiondb.types import Message
from sessiondb_engine.providers.codecs import ANTHROPIC
from sessiondb_engine.providers.parts import Media, media_in
from sessiondb_engine.providers.payloads import item_in

_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}
_SIGNATURE_CHARACTERS = 16


@dataclass(frozen=True)
class Image:
    # The message that has the payload, and which of its images this is.
    seq: int
    number: int
    # One payload can stand for several messages. The image belongs to the one this far after.
    offset: int
    media: Media

    @property
    def media_type(self) -> str:
        """Empty if it is not to be shown."""
        start = replace(self.media, data=self.media.data[:_SIGNATURE_CHARACTERS]).decoded()
        return next((name for name, mark in _SIGNATURES.items() if re.match(mark, start)), "")


def images_in(message: Message) -> list[Image]:
    # Every format has the word where it has an image, and most payloads need no parsing.
    if b"image" not in message.payload or not (found := item_in(message, ANTHROPIC)):
        return []
    codec, item = found
    turns = enumerate(codec.read(item))
    media = ((offset, each) for offset, turn in turns for each in media_in(turn.parts))
    placed = ((offset, each) for offset, each in media if each.kind == "image")
    return [Image(message.seq, number, *each) for number, each in enumerate(placed)]


def images_by_seq(messages: Sequence[Message]) -> dict[int, list[Image]]:
    images = defaultdict(list)
    for message in messages:
        for image in images_in(message):
            images[message.seq + image.offset].append(image)
    return dict(images)
