"""Makes turns smaller: the head and the tail of each long text, with a note between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from .codec import Codec
from .json_values import as_text
from .parts import Call, Json, Media, Part, Result, Text, Turn, join_texts, media_in

_ARGUMENT_KEYS = ("arguments", "input", "args")
# A text of up to this many characters in a block may be an id.
_LONGEST_ID = 200


def clip_text(text: str, kept: int) -> str:
    """`kept` counts characters. A text that this would not shorten stays whole."""
    note = f"\n[… {len(text) - kept:,} characters left out …]\n"
    if len(text) <= kept + len(note):
        return text
    return text[: kept - kept // 2] + note + text[len(text) - kept // 2 :]


@dataclass(frozen=True)
class Clipper:
    codec: Codec
    # How many characters of each text stay.
    kept: int
    # Whether a label takes the place of each image or file.
    media: bool
    # Whether replies are clipped too, and the texts that a message has in a row count as one.
    everything: bool

    def clip(self, turns: Sequence[Turn]) -> list[Turn]:
        return list(map(self._turn, turns))

    def _turn(self, turn: Turn) -> Turn:
        if turn.is_reply and not self.everything:
            return turn
        parts = list(map(self._part, self._joined(turn.parts) if self.everything else turn.parts))
        if _are_same(parts, turn.parts):
            return turn
        lost = () if any(media_in(parts)) else tuple(each.kind for each in media_in(turn.parts))
        return replace(turn, parts=parts, item=None, is_clipped=True, left_out=turn.left_out + lost)

    def _joined(self, parts: list[Part]) -> Iterator[Part]:
        for is_content, group in groupby(parts, lambda part: isinstance(part, Text | Media)):
            text = join_texts(run := list(group))
            is_long = is_content and clip_text(text, self.kept) is not text
            yield from [Text(text)] if is_long else run

    def _part(self, part: Part) -> Part:
        if isinstance(part, Text) and (text := clip_text(part.text, self.kept)) is not part.text:
            return Text(text)
        if isinstance(part, Media) and self.media:
            return Text(f"{part.label} (left out for lack of room)")
        if isinstance(part, Call):
            return self._call(part)
        return self._result(part) if isinstance(part, Result) else part

    def _call(self, call: Call) -> Call:
        if call.output and (output := self._output(call.output)) is not call.output:
            call = replace(call, output=output, block=None)
        if (text := clip_text(call.arguments, self.kept)) is call.arguments:
            return call
        arguments = {"clipped_arguments": text}
        block = call.block and _with_arguments(call.block, arguments)
        return replace(call, arguments=as_text(arguments), block=block)

    def _result(self, result: Result) -> Result:
        if (content := self._output(result.content)) is result.content:
            return result
        call = result.call
        if result.is_hosted or not (call and call.block) or self.codec.can_answer(call):
            return replace(result, content=content, block=None)
        # The API takes this result only in its own shape, and a screenshot only with its image.
        if any(media_in(result.content)):
            return result
        block = _clip_inside(result.block, max(self.kept, _LONGEST_ID))
        return replace(result, content=content, block=block)

    def _output(self, content: list[Part]) -> list[Part]:
        """The same list if nothing changes. Its texts count as one, since they may be many."""
        texts: list[Part] = [each for each in content if not isinstance(each, Media)]
        attached: list[Part] = [each for each in content if isinstance(each, Media)]
        parts = [Text(join_texts(texts)), *attached] if texts else attached
        clipped = list(map(self._part, parts))
        return content if _are_same(clipped, parts) else clipped


def _are_same(new: list[Part], old: list[Part]) -> bool:
    return list(map(id, new)) == list(map(id, old))


def _with_arguments(block: Json, arguments: Json) -> Json | None:
    """The block keeps its ids and its signature. None if it has no arguments by a known name."""
    for key in _ARGUMENT_KEYS:
        if key in block:
            return block | {key: as_text(arguments) if isinstance(block[key], str) else arguments}
    for key, value in block.items():
        if isinstance(value, dict) and (inner := _with_arguments(value, arguments)):
            return block | {key: inner}
    return None


def _clip_inside(value: Any, kept: int) -> Any:
    if isinstance(value, dict):
        return {key: _clip_inside(each, kept) for key, each in value.items()}
    if isinstance(value, list):
        return [_clip_inside(each, kept) for each in value]
    return clip_text(value, kept) if isinstance(value, str) else value
