"""Puts turns in the order that every API demands: each reply, and then a result for each call."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from .codec import Codec, is_plain_text
from .parts import Call, Part, Reasoning, Result, Text, Turn
from .translation import REASONING, translate

_BLANK_MESSAGE = "(empty message)"
# What every API accepts.
_CALL_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_NOT_IN_A_NAME = re.compile(r"[^A-Za-z0-9_-]")
_MAX_NAME_LENGTH = 64


@dataclass(eq=False)
class _Exchange:
    """A message, or a reply with the answers to its calls."""

    said: list[Turn]
    answers: list[Turn] = field(default_factory=list)
    # It ends a hosted call that an earlier exchange began, or lies between the two.
    is_tied: bool = False


@dataclass(eq=False)
class _Pairing:
    call: Call
    turn: Turn
    exchange: _Exchange
    answer: Turn | None = None


class Arranger:
    """Arranges one conversation for one format.

    `stand_in` makes the result of a call that has none. `orphan_text`, if given, words a result
    whose call is gone; otherwise such results are left out, and listed in `orphans`.
    """

    def __init__(
        self,
        codec: Codec,
        stand_in: Callable[[Call], Turn],
        orphan_text: Callable[[Result], str] | None = None,
    ) -> None:
        self.orphans: list[Turn] = []
        self._codec = codec
        self._stand_in = stand_in
        self._orphan_text = orphan_text
        self._exchanges: list[_Exchange] = []
        self._pairings: dict[_Exchange, list[_Pairing]] = {}
        self._by_id: dict[str, list[_Pairing]] = {}
        self._used_ids: set[str] = set()

    def arrange(self, turns: list[Turn]) -> list[list[Turn]]:
        """The runs of turns that are sent whole or not at all."""
        return self._units(translate(turns, self._codec))

    def reserve(self, call_ids: Iterable[str]) -> None:
        """For the calls of an earlier part of the conversation, which is not arranged."""
        self._used_ids.update(call_ids)

    def make_plain(self, turns: list[Turn]) -> list[Turn]:
        """A unit again, with only what any format can say."""
        other = Arranger(self._codec, self._stand_in)
        units = other._units(translate(turns, self._codec, own_too=True))
        return [turn for unit in units for turn in unit]

    def _units(self, turns: Iterable[Turn]) -> list[list[Turn]]:
        self._exchanges, self._by_id = [], {}
        for turn in turns:
            self._add(turn)
        units: list[list[Turn]] = []
        for exchange in self._exchanges:
            if exchange.is_tied and units:
                units[-1] += self._complete(exchange)
            else:
                units.append(self._complete(exchange))
        return units

    def _add(self, turn: Turn) -> None:
        if self._codec.is_strict:
            _drop_blank_text(turn)
        last = self._exchanges[-1] if self._exchanges else None
        if turn.result:
            self._add_result(turn, turn.result)
        elif turn.role == "tool":
            (last.answers if last else self.orphans).append(turn)
        elif last and (_continues(last, turn) or self._is_next_chunk(last, turn)):
            self._say(last, turn)
        else:
            is_blank = _is_blank(turn) and (self._codec.alternates or not turn.item)
            if turn.role == "user" and is_blank:
                # Without it the request would end on a reply, which newer models refuse.
                is_needed = last and last.said[0].is_reply and not last.answers
                turn.parts, turn.item = [Text(_BLANK_MESSAGE)] if is_needed else [], None
            self._exchanges.append(exchange := _Exchange([]))
            self._say(exchange, turn)

    def _is_next_chunk(self, exchange: _Exchange, turn: Turn) -> bool:
        """Only the first call of a streamed reply is signed, so no result may part the rest."""
        is_own_reply = self._codec.streams_items and turn.is_reply and bool(turn.item)
        is_waiting = exchange in self._pairings and not exchange.answers
        return is_own_reply and is_waiting and bool(exchange.said[-1].item)

    def _say(self, exchange: _Exchange, turn: Turn) -> None:
        exchange.said.append(turn)
        for call in turn.calls:
            pairing = _Pairing(call, turn, exchange)
            self._pairings.setdefault(exchange, []).append(pairing)
            same_id = [each for each in self._by_id.get(call.id, ()) if each.exchange is exchange]
            self._by_id[call.id] = [*same_id, pairing]

    def _add_result(self, turn: Turn, result: Result) -> None:
        # Calls that share an id, or have none, are answered by name and then in order.
        known = self._by_id.get(result.call_id, [])
        waiting = [each for each in known if each.answer is None]
        if waiting:
            pairing = min(waiting, key=lambda each: each.call.name != result.name)
            pairing.answer, result.call = turn, pairing.call
            if result.is_hosted:
                self._add_hosted_result(turn, pairing.exchange)
            else:
                pairing.exchange.answers.append(turn)
        elif known and result.call_id and (earlier := known[-1].answer) and earlier.result:
            first, later = earlier.result.content, result.content
            are_texts = is_plain_text(first + later)
            joined = "\n".join(filter(None, (earlier.result.text, result.text)))
            earlier.result.content = [Text(joined)] if are_texts and joined else first + later
            earlier.result.is_error |= result.is_error
            if not earlier.result.is_hosted:
                earlier.result.block = earlier.item = None
        elif self._orphan_text:
            self._exchanges.append(_Exchange([Turn("user", [Text(self._orphan_text(result))])]))
        else:
            self.orphans.append(turn)

    def _add_hosted_result(self, turn: Turn, calling: _Exchange) -> None:
        last = self._exchanges[-1]
        if not _continues(last, turn):
            self._exchanges.append(last := _Exchange([]))
        last.said.append(turn)
        for exchange in reversed(self._exchanges):
            if exchange is calling:
                break
            exchange.is_tied = True

    def _complete(self, exchange: _Exchange) -> list[Turn]:
        codec, pairings = self._codec, self._pairings.pop(exchange, [])
        for pairing in pairings:
            if pairing.answer is None and not pairing.call.is_hosted:
                pairing.answer = self._stand_in(pairing.call)
                exchange.answers.append(pairing.answer)
            self._name(pairing)
        written = [p for p in pairings if p.answer and p.answer.parts[0].block is None]
        if written:
            places = {pairing.answer: place for place, pairing in enumerate(pairings)}
            exchange.answers.sort(key=lambda answer: places.get(answer, len(places)))
        self._drop_last_reasoning(exchange.said)
        turns = [*exchange.said, *exchange.answers]
        if any(p.call.block and not codec.can_answer(p.call) for p in written):
            return self.make_plain(turns)
        return turns

    def _name(self, pairing: _Pairing) -> None:
        """Gives a call an id and a name that the API takes, and its result the same."""
        call, answer = pairing.call, pairing.answer
        before = call.id, call.name
        if call.block is None or (self._codec.is_strict and call.id in self._used_ids):
            call_ids = (f"call_{number}" for number in count(len(self._used_ids) + 1))
            while not _CALL_ID.fullmatch(call.id) or call.id in self._used_ids:
                call.id = next(call_ids)
            call.name = _NOT_IN_A_NAME.sub("_", call.name)[:_MAX_NAME_LENGTH] or "tool"
        self._used_ids.add(call.id)
        has_changed = before != (call.id, call.name)
        if has_changed:
            call.block = pairing.turn.item = None
            call.is_hosted = False
        if answer and (result := answer.result):
            result.call_id, result.name, result.call = call.id, call.name, call
            if has_changed:
                result.block = answer.item = None

    def _drop_last_reasoning(self, said: list[Turn]) -> None:
        """A reply that was cut short may end in reasoning."""
        for turn in reversed(said):
            while turn.parts:
                last = turn.parts[-1]
                if not isinstance(last, Reasoning) or self._codec.may_end_reply(last):
                    return
                turn.parts, turn.item = turn.parts[:-1], None
                turn.left_out += (REASONING,)


def is_paused(turns: Sequence[Turn]) -> bool:
    """A provider goes on with a hosted call only if nothing has been said since."""
    answered = {turn.result.call_id for turn in turns if turn.result}
    hosted = (call for turn in turns for call in turn.calls if call.is_hosted)
    return any(call.output is None and call.id not in answered for call in hosted)


def _continues(exchange: _Exchange, turn: Turn) -> bool:
    """A tool may have answered one call of a reply before the next one was streamed."""
    last = exchange.said[-1]
    is_same_side = last.is_reply if turn.is_reply else last.role == turn.role
    is_same_group = bool(turn.group) and turn.group == last.group
    return is_same_side and is_same_group and (not exchange.answers or bool(turn.calls))


def _is_blank_text(part: Part) -> bool:
    return isinstance(part, Text) and not part.text.strip()


def _is_blank(turn: Turn) -> bool:
    return all(map(_is_blank_text, turn.parts))


def _drop_blank_text(turn: Turn) -> None:
    if result := turn.result:
        if not result.is_hosted and any(p.block and _is_blank_text(p) for p in result.content):
            result.content = [part for part in result.content if not _is_blank_text(part)]
            result.block = turn.item = None
    elif any(map(_is_blank_text, turn.parts)) or (not turn.parts and turn.role != "system"):
        turn.parts, turn.item = [part for part in turn.parts if not _is_blank_text(part)], None
