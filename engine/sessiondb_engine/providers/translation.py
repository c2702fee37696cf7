"""Carries turns over from one format to another. Each turn notes what of it could not go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .codec import Codec
from .parts import Call, Media, Other, Part, Result, Text, Turn, split

REASONING = "reasoning"

_TEXT_TYPES = ("text/", "application/json", "application/xml")


def translate(turns: Sequence[Turn], codec: Codec, *, own_too: bool = False) -> list[Turn]:
    """Turns of the codec's own format stay as they are, unless `own_too` is set."""
    answered = {turn.result.call_id for turn in turns if turn.result}
    translated = []
    for turn in turns:
        if turn.format == (codec.dialect_of or codec.name) and not own_too:
            translated.append(turn)
        else:
            translated += _Translation(turn, codec, answered).turns()
    return translated


class _Translation:
    def __init__(self, turn: Turn, codec: Codec, answered: set[str]) -> None:
        self._turn = turn
        self._codec = codec
        self._answered = answered
        self._left_out = list(turn.left_out)

    def turns(self) -> Iterator[Turn]:
        role = self._turn.role
        if role == "developer" and not self._codec.takes_later_system_messages:
            role = "system"
        for piece in split(role, self._parts(self._turn.parts)):
            if piece.role == "tool" and piece.parts and not piece.result:
                piece.role = "user"
            lacks = tuple(self._left_out)
            yield replace(self._turn, role=piece.role, parts=piece.parts, item=None, left_out=lacks)

    def _parts(self, parts: list[Part]) -> list[Part]:
        return [each for part in parts for each in self._part(part)]

    def _part(self, part: Part) -> Iterator[Part]:
        if isinstance(part, Text):
            yield from [Text(part.text)] if part.text.strip() else []
        elif isinstance(part, Media):
            yield self._media(part)
        elif isinstance(part, Result):
            yield Result(part.call_id, part.name, self._parts(part.content), part.is_error)
        elif isinstance(part, Call):
            # Another provider can only be told of a hosted call as of one that the agent ran.
            if not part.is_hosted or part.output or part.id in self._answered:
                yield Call(part.id, part.name, part.arguments)
            else:
                self._left_out.append(part.name)
            if part.output:
                yield Result(part.id, part.name, self._parts(part.output))
        else:
            self._left_out.append(part.kind if isinstance(part, Other) else REASONING)

    def _media(self, media: Media) -> Part:
        if self._turn.role in ("user", "assistant", "tool") and self._codec.media_block(media):
            return replace(media, block=None)
        if media.data and media.media_type.startswith(_TEXT_TYPES):
            return Text(media.decoded().decode(errors="replace").strip() or media.label)
        self._left_out.append(media.kind)
        return Text(" ".join(filter(None, (media.label, media.name, media.url))))
