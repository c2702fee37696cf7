"""The pieces of a request, what each costs, and how it is made to cost less."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from sessiondb_engine.providers.clipping import Clipper
from sessiondb_engine.providers.codec import Codec
from sessiondb_engine.providers.exchanges import Arranger
from sessiondb_engine.providers.parts import Turn
from sessiondb_engine.providers.requests import missing_opening
from sessiondb_engine.providers.tokens import measure

from ..transcripts.estimate import has_own_count

# What a message costs beyond the count that its author gave.
_FRAMING_TOKENS = 4
# With less than this, a text says nothing, and it is better to lose images or reasoning.
_FEWEST_CHARACTERS = 200
# No text that is worth sending has more.
_MOST_CHARACTERS_PER_TOKEN = 8


@dataclass(frozen=True, eq=False)
class Unit:
    """Turns that are sent whole or not at all."""

    turns: Sequence[Turn] = ()
    tokens: int = 0
    bytes: int = 0
    # How many times the estimate its messages cost, by their authors' own counts.
    scale: float = 1


NOTHING = Unit()


class Sizer:
    def __init__(self, codec: Codec, arranger: Arranger) -> None:
        self._codec = codec
        self._arranger = arranger

    def unit(self, turns: Sequence[Turn]) -> Unit:
        tokens, size_bytes = measure(turns, self._codec)
        # The count of a message that holds an item may be for parts that this format leaves out.
        plain = {id(t.message): t.message for t in turns if t.message and not t.format}
        own = sum(m.tokens + _FRAMING_TOKENS for m in plain.values() if has_own_count(m))
        return Unit(turns, max(tokens, own), size_bytes, max(1, own / max(1, tokens)))

    def opening(self, units: Iterable[Unit]) -> Unit:
        return self.unit(missing_opening(self._codec, (t for unit in units for t in unit.turns)))

    def fit(self, unit: Unit, max_tokens: int) -> Unit:
        """Gives up the middle of long results and messages; then media too; then the middle of
        the reply's own words. If that is not enough, it returns the smallest that it can make."""
        if unit.tokens <= max_tokens:
            return unit
        for media in (False, True):
            clip = self._clipper(unit, unit.turns, media=media, everything=False)
            if clip(_FEWEST_CHARACTERS).tokens <= max_tokens:
                return _largest(clip, _FEWEST_CHARACTERS, max_tokens)
        clip = self._clipper(unit, unit.turns, media=True, everything=True)
        short = clip(_FEWEST_CHARACTERS)
        # A reply that calls no tool of the agent's can do without its reasoning and its searches.
        may_lose_parts = all(call.is_hosted for turn in unit.turns for call in turn.calls)
        fewest = 0
        if self._is_refused(short) or (may_lose_parts and short.tokens > max_tokens):
            plain = self._arranger.make_plain(list(unit.turns))
            clip = self._clipper(unit, plain, media=True, everything=True)
        elif self._is_refused(clip(0)):
            fewest = _FEWEST_CHARACTERS
        return min(unit, _largest(clip, fewest, max_tokens), key=lambda each: each.tokens)

    def _is_refused(self, clipped: Unit) -> bool:
        """Whether clipping has changed a reply that the API takes back only as it gave it."""
        edited = [turn for turn in clipped.turns if turn.is_reply and turn.is_clipped]
        has_lost_ids = any(part.block is None for turn in edited for part in turn.parts)
        is_hosted = any(call.is_hosted for turn in clipped.turns for call in turn.calls)
        return (has_lost_ids and self._codec.ties_reasoning_to_ids) or (bool(edited) and is_hosted)

    def _clipper(self, unit: Unit, turns: Sequence[Turn], **what: bool) -> Callable[[int], Unit]:
        def clip(kept: int) -> Unit:
            clipped = Clipper(self._codec, kept, **what).clip(turns)
            tokens, size_bytes = measure(clipped, self._codec)
            return replace(unit, turns=clipped, tokens=round(tokens * unit.scale), bytes=size_bytes)

        return clip


def _largest(clip: Callable[[int], Unit], low: int, max_tokens: int) -> Unit:
    best, high = clip(low), max_tokens * _MOST_CHARACTERS_PER_TOKEN
    while high - low > max(1, low // 30):
        middle = (low + high) // 2
        if (candidate := clip(middle)).tokens <= max_tokens:
            low, best = middle, candidate
        else:
            high = middle
    return best
