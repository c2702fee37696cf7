"""Folds runs of messages as a strategy asks, and then as far as the budget needs."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise, takewhile
from typing import NamedTuple

from sessiondb_engine.core.long_work import while_wanted
from sessiondb_engine.core.protobufs import replaced
from sessiondb_proto.v1.compaction_pb2 import CompactRequest
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_ANCHORS, MESSAGE_KIND_SUMMARY, Message

from ..transcripts import estimate as tokens
from ..transcripts.clipping import clip_results
from ..transcripts.messages import is_cut_summary, made_up, role_of
from ..transcripts.prompts import is_typed_request
from . import blocks
from .blocks import Run
from .notes import require_patterns, take_notes
from .outline import Outline
from .strategies import Fate, decide
from .top_up import top_up
from .units import unit_starts

_PRESERVED_IMPORTANCE = 0.9


class _Unit(NamedTuple):
    importance: float
    start: int
    stop: int
    is_pinned: bool


class Compressor:
    def __init__(self, messages: Sequence[Message], request: CompactRequest) -> None:
        self._messages = messages
        self._request = request
        self._notes = take_notes(messages, request.signals)
        summaries = (index for index, message in enumerate(messages) if is_cut_summary(message))
        self._summary_index = max(summaries, default=-1)
        patterns = require_patterns(request.preserve_patterns, "preserve_patterns")
        pins = _pins(messages, patterns, self._summary_index)
        self._units = [
            _Unit(
                max(n.importance for n in self._notes[start:stop]),
                start,
                stop,
                any(pins[start:stop]),
            )
            for start, stop in pairwise([*unit_starts(messages), len(messages)])
        ]
        self._kept = set(self._units)
        self._run_from: dict[int, Run] = {}
        self._run_up_to: dict[int, Run] = {}
        self._dropped_from: dict[int, Run] = {}
        self._clipped: dict[int, Message] = {}
        self._total = tokens.total(messages)

    def compress(self, strategy: int, max_tokens: int, reserved_tokens: int) -> Outline:
        """`reserved_tokens` are the part of the budget that the anchors take."""
        fates = decide(strategy, self._messages, self._notes, self._request)
        budget = max_tokens - reserved_tokens
        if self._total > budget:
            pinned = (self._messages[u.start : u.stop] for u in self._units if u.is_pinned)
            pinned_tokens = sum(map(tokens.total, pinned))
            if pinned_tokens > budget and self._units:
                pinned_tokens -= self._clip_last_results(pinned_tokens - budget)
            tokens.require_room(
                reserved_tokens + pinned_tokens,
                max_tokens,
                "anchors, opening system messages, first prompt, latest summary, last message, "
                "preserved messages",
            )
            self._drop_summarised()
        if self._total > budget:
            self._follow(fates)
            if self._total > budget:
                steps = iter(while_wanted(self._steps_down()))
                while self._total > budget:
                    next(steps)
                top_up(self._runs(), self._notes, budget - self._total)
        return self._outline()

    def _clip_last_results(self, excess_tokens: int) -> int:
        """Returns the tokens saved. If it can, it leaves half of their room to other messages."""
        start = self._units[-1].start
        last = self._messages[start:]
        room = tokens.total(last) - excess_tokens
        clipped = clip_results(last, room // 2) or clip_results(last, room) or last
        for index, (old, new) in enumerate(zip(last, clipped, strict=True), start):
            if new is not old:
                self._clipped[index] = replaced(new, id="")
        saved = tokens.total(last) - tokens.total(clipped)
        self._total -= saved
        return saved

    def _drop_summarised(self) -> None:
        """No context reaches back past the latest summary, so what lies there gets no budget."""
        earlier = takewhile(lambda unit: unit.stop <= self._summary_index, self._units)
        for is_pinned, group in groupby(earlier, lambda unit: unit.is_pinned):
            units = list(group)
            if not is_pinned:
                run = Run(self._notes, units[0].start, units[-1].stop)
                run.is_deleted = True
                self._kept.difference_update(units)
                self._total -= run.original_tokens
                self._dropped_from[run.start] = run

    def _follow(self, fates: list[Fate]) -> None:
        def fate_of(unit: _Unit) -> Fate:
            is_kept = unit.is_pinned or Fate.KEEP in fates[unit.start : unit.stop]
            return Fate.KEEP if is_kept else fates[unit.start]

        for fate, group in groupby(
            (u for u in while_wanted(self._units) if u in self._kept), fate_of
        ):
            units = list(group)
            if fate is not Fate.KEEP:
                run = Run(self._notes, units[0].start, units[-1].stop, fate is Fate.BRIEF)
                if run.cost() < run.original_tokens:
                    self._kept.difference_update(units)
                    self._total -= run.original_tokens
                    self._add(run)

    def _steps_down(self) -> Iterator[None]:
        """Each step gives up a little more. At their end only the pinned units are left."""
        loose = [unit for unit in self._units if unit in self._kept and not unit.is_pinned]
        for unit in sorted(unit for unit in loose if unit.importance < 1):
            self._add(self._fold(unit))
            yield
        for run in self._runs():
            self._remove(run)
            run.is_brief |= run.brief_cost() < run.standard_cost()
            self._add(run)
            yield
        for unit in (unit for unit in loose if unit.importance >= 1):
            run = self._fold(unit)
            run.is_brief = run.brief_cost() < run.standard_cost()
            self._add(run)
            yield
        for run in self._runs():
            self._total -= run.cost()
            run.is_deleted = True
            yield

    def _fold(self, unit: _Unit) -> Run:
        """The unit joined with the runs on either side of it. The caller adds the result."""
        self._kept.remove(unit)
        run = Run(self._notes, unit.start, unit.stop)
        self._total -= run.original_tokens
        if later := self._run_from.get(unit.stop):
            self._remove(later)
            run.extend(later)
        if earlier := self._run_up_to.get(unit.start):
            self._remove(earlier)
            earlier.extend(run)
        return earlier or run

    def _runs(self) -> list[Run]:
        return [self._run_from[start] for start in sorted(self._run_from)]

    def _add(self, run: Run) -> None:
        self._run_from[run.start] = self._run_up_to[run.stop] = run
        self._total += run.cost()

    def _remove(self, run: Run) -> None:
        del self._run_from[run.start], self._run_up_to[run.stop]
        self._total -= run.cost()

    def _outline(self) -> Outline:
        outline = Outline([], folded_count=len(self._clipped))
        for unit in while_wanted(self._units):
            if unit in self._kept:
                outline.pieces += (self._clipped.get(n, n) for n in range(unit.start, unit.stop))
                notes = self._notes[unit.start : unit.stop]
                outline.preserved_count += sum(n.importance >= _PRESERVED_IMPORTANCE for n in notes)
            elif run := self._run_from.get(unit.start) or self._dropped_from.get(unit.start):
                self._add_summary(outline, run)
        return outline

    def _add_summary(self, outline: Outline, run: Run) -> None:
        block = blocks.describe(self._notes[run.start : run.stop])
        count, files = block.original_count, block.files_discussed
        if run.is_deleted:
            del block.key_facts[:]
        else:
            if run.is_brief:
                block.key_facts[:], text = run.brief_facts, run.brief_text()
            else:
                text = blocks.standard_text(count, run.calls, files, block.key_facts)
            summary = made_up("system", text, MESSAGE_KIND_SUMMARY)
            summary.in_place = True
            outline.pieces.append(summary)
        block.tokens_saved = run.original_tokens - run.cost()
        outline.blocks.append(block)
        outline.folded_count += count


def _pins(messages: Sequence[Message], patterns: Sequence[str], summary_index: int) -> list[bool]:
    leading = takewhile(lambda m: role_of(m) in ("system", "developer"), messages)
    places = {index for index, message in enumerate(leading) if not message.in_place}
    typed = (index for index, message in enumerate(messages) if is_typed_request(message))
    from_user = (index for index, message in enumerate(messages) if role_of(message) == "user")
    places |= {next(chain(typed, from_user), -1), summary_index, len(messages) - 1}
    return [
        index in places
        or message.kind == MESSAGE_KIND_ANCHORS
        or any(pattern in message.content for pattern in patterns)
        for index, message in enumerate(while_wanted(messages))
    ]
