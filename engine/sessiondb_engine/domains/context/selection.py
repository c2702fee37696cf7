"""Chooses the units of a request."""

from collections.abc import Iterator, Sequence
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
        remaining = list(accumulate(unit.tokens for unit in reversed(sized.window)))[::-1]
        for start in _starts(sized.window, round(room * _STEP)):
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
        first = fit(offer.first_request, max_tokens // 2)
        summary = fit(offer.summary, (max_tokens - first.tokens) // 2)
        room = max_tokens - first.tokens - summary.tokens - offer.gap.tokens
        plan = fit(offer.plan, room // 4)

        def size(unit: Unit) -> Unit:
            if unit in self._requests and unit is offer.window[-1]:
                # What the user has just sent gets all the room that there is.
                own = first.tokens if unit is offer.first_request else 0
                return fit(unit, room + own - plan.tokens)
            if unit is offer.first_request:
                return first
            return fit(unit, room // 2) if unit.tokens > room * 3 // 4 else unit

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


def _starts(window: Sequence[Unit], step_tokens: int) -> Iterator[int]:
    """Where the window may begin, oldest first: at each step, and after the last one anywhere."""
    filled, last_start = step_tokens, 0
    for place, unit in enumerate(window):
        if (filled := filled + unit.tokens) > step_tokens or not place:
            filled, last_start = unit.tokens, place
            yield place
    yield from range(last_start + 1, len(window))
