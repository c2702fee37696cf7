"""Chooses the units of a request."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from .units import NOTHING, Sizer, Unit

# The share of its room that the window gives up at a time. With more, requests are emptier; with
# less, a provider's cache misses more often.
_STEP = 0.55
# With fewer tokens than this for the latest request, the summary and the plan make way for it.
_LEAST_FOR_A_REQUEST = 50


@dataclass(frozen=True)
class Choice:
    """The units of a request, in the order in which they are sent."""

    first_request: Unit = NOTHING
    summary: Unit = NOTHING
    # The note that messages are left out here.
    gap: Unit = NOTHING
    latest_request: Unit = NOTHING
    window: Sequence[Unit] = ()
    plan: Unit = NOTHING
    # For what is put first if an API wants the user to begin, and here a reply does.
    opening_tokens: int = 0

    @property
    def before_plan(self) -> list[Unit]:
        return [self.first_request, self.summary, self.gap, self.latest_request, *self.window]

    @property
    def tokens(self) -> int:
        return (
            sum(unit.tokens for unit in self.before_plan) + self.plan.tokens + self.opening_tokens
        )

    @property
    def bytes(self) -> int:
        return sum(unit.bytes for unit in self.before_plan) + self.plan.bytes


class Selection:
    """`offer` has everything, unclipped. A request that is also in its window is sent only once."""

    def __init__(self, offer: Choice, sizer: Sizer, *, is_whole: bool) -> None:
        self._offer = offer
        self._sizer = sizer
        self._is_whole = is_whole
        self._requests = offer.first_request, offer.latest_request
        self._places = {unit: place for place, unit in enumerate(offer.window)}

    def choose(self, max_tokens: int, max_bytes: int) -> Choice:
        """The first that fits, or else the smallest that there is."""
        for choice in self._choices(max_tokens):
            if choice.tokens <= max_tokens and choice.bytes <= max_bytes:
                break
        return choice

    def _choices(self, max_tokens: int) -> Iterator[Choice]:
        offer, fit = self._offer, self._sizer.fit
        if self._is_whole:
            yield self._starting_at(0, offer)
        sized, room = self._sized(offer, max_tokens)
        if sized.latest_request.tokens < min(offer.latest_request.tokens, _LEAST_FOR_A_REQUEST):
            sized, room = self._sized(replace(offer, summary=NOTHING, plan=NOTHING), max_tokens)
        sizes = [unit.tokens for unit in sized.window]
        remaining = list(accumulate(reversed(sizes)))[::-1]
        steps = list(step_starts(sizes, room))
        # After the last step, it may begin anywhere.
        for start in (*steps, *range(max(steps, default=0) + 1, len(sizes))):
            if remaining[start] <= max_tokens:
                yield self._starting_at(start, sized)
        if offer.window:
            last = self._starting_at(len(offer.window) - 1, sized)
            left = max_tokens - replace(last, window=()).tokens
            yield replace(last, window=[fit(offer.window[-1], left)])
        yield self._starting_at(len(offer.window), sized)
        for share in (max_tokens // 2, 0):
            first, latest = (fit(unit, share) for unit in self._requests)
            yield self._opened(Choice(first_request=first, latest_request=latest))

    def _sized(self, offer: Choice, max_tokens: int) -> tuple[Choice, int]:
        """The offer with its oversized units clipped, and the room that its window has.

        Each size follows from the budget and from what comes earlier, never from newer messages.
        So the next request clips every unit as this one does, and begins alike.
        """
        fit = self._sizer.fit
        first, summary, room = sized_opening(offer, self._sizer, max_tokens)
        plan = fit(offer.plan, room // 4)

        def size(unit: Unit) -> Unit:
            if unit in self._requests and unit is offer.window[-1]:
                # What the user has just sent gets all the room that there is.
                own = first.tokens if unit is offer.first_request else 0
                return fit(unit, room + own - plan.tokens)
            if unit is offer.first_request:
                return first
            return fit(unit, room // 2) if is_oversized(unit.tokens, room) else unit

        latest, window = fit(offer.latest_request, room // 2), list(map(size, offer.window))
        return Choice(first, summary, offer.gap, latest, window, plan), room

    def _starting_at(self, start: int, sized: Choice) -> Choice:
        first, latest = (self._places.get(unit, -1) for unit in self._requests)
        lacks_any = not self._is_whole or start > (0 <= first < start) + (0 <= latest < start)
        choice = replace(
            sized,
            first_request=sized.first_request if first < start else NOTHING,
            gap=sized.gap if lacks_any else NOTHING,
            latest_request=sized.latest_request if latest < start else NOTHING,
            window=sized.window[start:],
        )
        return self._opened(choice)

    def _opened(self, choice: Choice) -> Choice:
        return replace(choice, opening_tokens=self._sizer.opening(choice.before_plan).tokens)


def sized_opening(offer: Choice, sizer: Sizer, max_tokens: int) -> tuple[Unit, Unit, int]:
    """The first request and the summary as they are sent, and the room that is left."""
    first = sizer.fit(offer.first_request, max_tokens // 2)
    summary = sizer.fit(offer.summary, (max_tokens - first.tokens) // 2)
    return first, summary, max_tokens - first.tokens - summary.tokens - offer.gap.tokens


def is_oversized(unit_tokens: int, room: int) -> bool:
    return unit_tokens > room * 3 // 4


def step_starts(sizes: Iterable[int], room: int) -> Iterator[int]:
    """Where a window may begin among units of these sizes, oldest first."""
    step_tokens, filled = round(room * _STEP), 0
    for place, tokens in enumerate(sizes):
        if (filled := filled + tokens) > step_tokens or not place:
            filled = tokens
            yield place
