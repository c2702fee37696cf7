"""A context as a request in a provider's format, with all that it sends counted."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sessiondb_engine import limits
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.text import whole_characters
from sessiondb_engine.core.validation import require_json
from sessiondb_engine.providers import item_json
from sessiondb_engine.providers.exchanges import Arranger, is_paused
from sessiondb_engine.providers.parts import Call, Turn, join_texts
from sessiondb_engine.providers.requests import EARLIER_MESSAGES, write_request
from sessiondb_engine.providers.text_tokens import estimate_text
from sessiondb_proto.v1.context_pb2 import BuildContextRequest, Context
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..transcripts import estimate as tokens
from ..transcripts.clipping import CLIPPED_FROM
from ..transcripts.messages import made_up
from ..transcripts.turns import codec_of, left_out_of, read_turns
from .frame import Frame
from .reach import out_of_reach
from .recent import messages_of, recent_stretches, typed_requests
from .selection import Choice, Selection, sized_opening
from .units import NOTHING, Sizer, Unit

# What an API adds to every request, and to one that has tools.
_PER_REQUEST = 3
_PER_TOOL = 10
_FOR_USING_TOOLS = 350


def build_request(frame: Frame, request: BuildContextRequest) -> Context:
    return _Builder(frame, request).build()


class _Builder:
    def __init__(self, frame: Frame, request: BuildContextRequest) -> None:
        self._frame = frame
        self._request = request
        self._codec = codec_of(request)
        self._arranger = Arranger(self._codec, self._stand_in)
        self._sizer = Sizer(self._codec, self._arranger)

    def build(self) -> Context:
        frame, max_tokens = self._frame, self._request.max_tokens
        system = self._unit(frame.system)
        fixed_tokens = _PER_REQUEST + system.tokens + _of_tools(self._request.tools)
        room = max(0, max_tokens - fixed_tokens)
        # The answer holds the texts twice: in the request, and in its messages.
        room_bytes = limits.MAX_CONTEXT_BYTES * 2 // 3 - system.bytes
        stretches, is_whole = recent_stretches(frame, room)
        first, latest = typed_requests(frame)
        opening = Choice(
            first_request=self._unit([first]) if first else NOTHING,
            summary=self._unit(frame.summary),
            gap=self._unit([made_up("system", EARLIER_MESSAGES)]),
        )
        if not is_whole or sum(stretch.least_tokens for stretch in stretches) > room:
            *_, window_room = sized_opening(opening, self._sizer, room)
            count, call_ids = out_of_reach(frame, self._codec, stretches, window_room, room)
            self._arranger.reserve(call_ids)
            stretches, is_whole = stretches[count:], is_whole and not count
        offer = self._offer(opening, messages_of(stretches), first, latest)

        selection = Selection(offer, self._sizer, is_whole=is_whole)
        choice = selection.choose(max_tokens - fixed_tokens, room_bytes)
        what = "system prompt, anchors, tools and a note for each of the user's two requests"
        tokens.require_room(fixed_tokens + choice.tokens, max_tokens, what)

        context = self._context(system, choice)
        context.tokens = fixed_tokens + choice.tokens
        offered = _seqs(turn for unit in offer.window for turn in unit.turns)
        context.truncated = not (is_whole and offered <= {m.seq for m in context.messages})
        limits.require_answer_size(context.ByteSize())
        return context

    def _offer(
        self,
        opening: Choice,
        messages: list[Message],
        first: Message | None,
        latest: Message | None,
    ) -> Choice:
        window = list(map(self._sizer.unit, self._arrange(messages)))
        holding = {t.message.seq: unit for unit in window[::-1] for t in unit.turns if t.message}
        holding.pop(0, None)  # A message that is not stored.
        first_unit = holding.get(first.seq, opening.first_request) if first else NOTHING
        latest_unit = NOTHING
        if first and latest and latest.id != first.id:
            latest_unit = holding.get(latest.seq) or self._unit([latest])
        has_plan = not (window and is_paused(window[-1].turns))
        return replace(
            opening,
            first_request=first_unit,
            latest_request=NOTHING if latest_unit is first_unit else latest_unit,
            window=window,
            plan=self._unit(self._frame.plan if has_plan else [], is_stored=False),
        )

    def _unit(self, messages: Sequence[Message], *, is_stored: bool = True) -> Unit:
        units = self._arrange(messages, is_stored=is_stored)
        return self._sizer.unit([turn for unit in units for turn in unit])

    def _arrange(self, messages: Sequence[Message], *, is_stored: bool = True) -> list[list[Turn]]:
        read = self._frame.turns_of if is_stored else read_turns
        return self._arranger.arrange(read(messages, self._codec))

    def _stand_in(self, call: Call) -> Turn:
        result = self._frame.stand_in(whole_characters(call.id), whole_characters(call.name))
        return read_turns([result], self._codec)[0]

    def _context(self, system: Unit, choice: Choice) -> Context:
        request = self._request
        stable = [turn for unit in (system, *choice.before_plan) for turn in unit.turns]
        body = write_request(
            self._codec, stable, choice.plan.turns, marks_cache=request.cache_markers
        )
        turns = [*stable, *choice.plan.turns]
        messages = _messages(turns)
        return Context(
            request=item_json.dump_for_model(body, marks_bytes=request.mark_bytes),
            messages=messages,
            omitted_count=max(0, len(self._frame.live) - len(_seqs(turns))),
            unanswered_call_ids=[
                m.tool_call_id for m in messages if m.role == "tool" and not m.seq
            ],
            orphaned_message_ids=[t.message.id for t in self._arranger.orphans if t.message],
            left_out=left_out_of(turns),
            clipped_message_ids=[m.id for m in messages if CLIPPED_FROM in m.metadata and m.id],
        )


def _of_tools(tools: Sequence[str]) -> int:
    for position, tool in enumerate(tools):
        require_json(tool, f"tools[{position}]")
    return sum(estimate_text(tool) + _PER_TOOL for tool in tools) + _FOR_USING_TOOLS * bool(tools)


def _seqs(turns: Iterable[Turn]) -> set[int]:
    return {turn.message.seq for turn in turns if turn.message and turn.message.seq}


def _messages(turns: Iterable[Turn]) -> list[Message]:
    """Those that the turns stand for, without payloads, and with their text as it is sent."""
    messages: dict[int, Message] = {}
    for turn in turns:
        if turn.message and (id(turn.message) not in messages or turn.is_clipped):
            messages[id(turn.message)] = message = clone(turn.message)
            message.ClearField("payload")
            if turn.is_clipped:
                text = turn.result.text if turn.result else join_texts(turn.parts)
                message.content = whole_characters(text)
                message.metadata.setdefault(CLIPPED_FROM, message.id)
                message.tokens, message.tokens_estimated = tokens.estimate(message), True
    return list(messages.values())
