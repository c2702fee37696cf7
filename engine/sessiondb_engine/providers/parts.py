"""What a message says, in terms that no provider owns. Codecs read and write these."""

import base64
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sessiondb_proto.v1.transcripts_pb2 import Message

Json = dict[str, Any]

_DATA_URL = re.compile(r"data:([^;,]*+)(?:;[^;,]*+)*?;base64,")
_TO_STANDARD_BASE64 = str.maketrans("-_", "+/")
# How the base64 of each type of image that all providers take begins.
_IMAGE_STARTS = {
    "iVBOR": "image/png",
    "/9j/": "image/jpeg",
    "R0lG": "image/gif",
    "UklG": "image/webp",
}
COMMON_IMAGE_TYPES = frozenset(_IMAGE_STARTS.values())
PDF = "application/pdf"


@dataclass(slots=True, kw_only=True)
class Part:
    # The part as its own format has it. A codec writes this, if it is there, in place of its own.
    block: Any = None


@dataclass(slots=True)
class Text(Part):
    text: str


@dataclass(slots=True)
class Reasoning(Part):
    """Only its own provider takes it back. `text` is what is readable of it."""

    text: str


@dataclass(slots=True)
class Media(Part):
    """With neither `data` nor `url`, it is a file that only its provider can find."""

    kind: str
    media_type: str = ""
    # Base64, or the bytes themselves.
    data: str | bytes = ""
    url: str = ""
    name: str = ""

    @classmethod
    def at(cls, kind: str, location: Any, media_type: str = "", **fields: Any) -> "Media":
        """From a URL, a data URL, base64 or bytes. With no `kind`, the media type gives it."""
        data, url = location if isinstance(location, str | bytes) else "", ""
        if isinstance(data, str) and (header := _DATA_URL.match(data)):
            data, media_type = data[header.end() :], header[1] or media_type
        elif isinstance(data, str) and ":" in data[:40]:
            data, url = "", data
        family = media_type.partition("/")[0]
        kind = kind or (family if family in ("image", "audio", "video") else "file")
        return cls(kind, media_type, data, url, **fields)

    @property
    def label(self) -> str:
        return f"[{self.kind}: {self.media_type}]" if self.media_type else f"[{self.kind}]"

    @property
    def base64(self) -> str:
        if isinstance(self.data, bytes):
            return base64.b64encode(self.data).decode()
        return self.data.translate(_TO_STANDARD_BASE64)

    @property
    def known_type(self) -> str:
        """The media type, also where the format lets an image go without one."""
        if self.kind == "image" and self.media_type in ("", "image/*", "image/jpg"):
            start = Media("", data=self.data[:8]).base64
            found = (name for mark, name in _IMAGE_STARTS.items() if start.startswith(mark))
            return next(found, "image/jpeg")
        return self.media_type or "application/octet-stream"

    @property
    def location(self) -> str:
        """A URL or a data URL, or nothing."""
        return f"data:{self.known_type};base64,{self.base64}" if self.data else self.url

    def decoded(self) -> bytes:
        """Empty if the data is not base64."""
        try:
            return (
                self.data if isinstance(self.data, bytes) else base64.b64decode(self.base64 + "==")
            )
        except ValueError:
            return b""


@dataclass(slots=True)
class Call(Part):
    id: str
    name: str
    arguments: str
    # The provider or the framework runs it, so the agent owes it no result.
    is_hosted: bool = False
    # What a hosted call that holds its own outcome came to. None if a result follows, or may.
    output: list[Part] | None = None


@dataclass(slots=True)
class Result(Part):
    call_id: str
    name: str
    content: list[Part]
    is_error: bool = False
    # It is a part of the model's reply, not an answer to it.
    is_hosted: bool = False
    # Filled in once the two have been paired.
    call: Call | None = None

    @property
    def text(self) -> str:
        return join_texts(self.content)


@dataclass(slots=True)
class Other(Part):
    """What only its own format can say."""

    kind: str
    text: str = ""
    is_known: bool = True
    # It answers a reply, as an approval does, and so has a turn of its own.
    is_answer: bool = False


@dataclass(slots=True, eq=False)
class Item:
    """One element of a provider's conversation, and how many turns it was read as."""

    value: Json
    turn_count: int
    # False for a form that models do not take, such as a UI message.
    is_sendable: bool = True
    # The same item as it was given, if that was in a dialect of the format.
    in_dialect: Json | None = None


@dataclass(slots=True, eq=False)
class Turn:
    """One stored message's worth of an item: a result, or the parts that lie between results."""

    role: str
    parts: list[Part] = field(default_factory=list)
    # The format that it was read from. Empty for a message that holds no item.
    format: str = ""
    # What it was read from, for as long as it is unchanged.
    item: Item | None = None
    # Shared by the turns of one reply.
    group: str = ""
    # The message that it stands for.
    message: Message | None = None
    is_clipped: bool = False
    # The kinds of the parts that it has lost.
    left_out: tuple[str, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.parts and not self.item

    @property
    def calls(self) -> list[Call]:
        return [part for part in self.parts if isinstance(part, Call)]

    @property
    def result(self) -> Result | None:
        return self.parts[0] if self.parts and isinstance(self.parts[0], Result) else None

    @property
    def is_reply(self) -> bool:
        return self.role == "assistant" or bool(self.result and self.result.is_hosted)


def unknown(kind: str, block: Any) -> Other:
    return Other(kind, f"[{kind}]", is_known=False, block=block)


def readable(part: Part) -> str:
    """Its text, or a few words in the place of a part that has none."""
    if isinstance(part, Media):
        return part.label
    if isinstance(part, Call):
        return join_texts(part.output or [])
    return part.text if isinstance(part, Text | Other) else ""


def join_texts(parts: list[Part]) -> str:
    return "\n\n".join(filter(None, map(readable, parts)))


def split(role: str, parts: list[Part]) -> list[Turn]:
    """At least one turn: each result, and what lies between them, in order."""
    turns: list[Turn] = []
    for part in parts:
        if isinstance(part, Result) or (isinstance(part, Other) and part.is_answer):
            turns.append(Turn("tool", [part]))
        elif turns and turns[-1].role != "tool":
            turns[-1].parts.append(part)
        else:
            turns.append(Turn(role, [part]))
    return turns or [Turn(role)]


def media_in(parts: Iterable[Part]) -> Iterator[Media]:
    for part in parts:
        if isinstance(part, Media):
            yield part
        elif isinstance(part, Result | Call):
            yield from media_in(part.content if isinstance(part, Result) else part.output or [])
