"""Makes turns smaller: the head and the tail of each long text, with a note between them."""

from collections.abc import Sequence
from dataclasses import replace

from .json_values import as_text, text_at
from .parts import Call, Media, Part, Result, Text, Turn, media_in


def clip_text(text: str, kept: int) -> str:
    """`kept` counts characters. A text that this would not shorten stays whole."""
    note = f"\n[… {len(text) - kept:,} characters left out …]\n"
    if len(text) <= kept + len(note):
        return text
    return text[: kept - kept // 2] + note + text[len(text) - kept // 2 :]


def clip_turns(turns: Sequence[Turn], kept: int, *, media: bool, replies: bool) -> list[Turn]:
    """With `media`, a label takes the place of each. Replies stay whole unless `replies` is set."""
    clipped = []
    for turn in turns:
        parts = turn.parts if turn.is_reply and not replies else _clip(turn.parts, kept, media)
        if parts is turn.parts:
            clipped.append(turn)
        else:
            lost = turn.left_out + tuple(each.kind for each in media_in(turn.parts) if media)
            clipped.append(replace(turn, parts=parts, item=None, is_clipped=True, left_out=lost))
    return clipped


def _clip(parts: list[Part], kept: int, media: bool) -> list[Part]:
    """The same list if nothing changes."""
    clipped = [_clip_part(part, kept, media) for part in parts]
    return parts if all(new is old for new, old in zip(clipped, parts, strict=True)) else clipped


def _clip_part(part: Part, kept: int, media: bool) -> Part:
    if isinstance(part, Text) and (text := clip_text(part.text, kept)) is not part.text:
        return Text(text)
    if isinstance(part, Media) and media:
        return Text(f"{part.label} (left out for lack of room)")
    if isinstance(part, Call) and (text := clip_text(part.arguments, kept)) is not part.arguments:
        arguments = as_text({"clipped_arguments": text})
        keys = [key for key in ("arguments", "input") if text_at(part.block, key)]
        return replace(
            part, arguments=arguments, block=part.block | {keys[0]: arguments} if keys else None
        )
    if isinstance(part, Result):
        # Its texts count as one, or a thousand short ones could not be clipped.
        texts: list[Part] = [each for each in part.content if not isinstance(each, Media)]
        attached: list[Part] = [each for each in part.content if isinstance(each, Media)]
        content = [Text(replace(part, content=texts).text), *attached] if texts else attached
        if (clipped := _clip(content, kept, media)) is not content:
            return replace(part, content=clipped, block=None)
    return part
