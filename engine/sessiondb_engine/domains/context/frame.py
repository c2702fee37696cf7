"""What every context has besides its newest messages."""

from collections.abc import Iterator, Sequence

from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.providers.codec import Codec
from sessiondb_engine.providers.parts import Turn
from sessiondb_proto.v1.context_pb2 import BuildContextRequest
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_INJECTION, Message

from ..sessions.records import load_session
from ..snapshots.records import anchor_messages, is_superseded, load_anchors
from ..steps.wording import stand_in_result
from ..tasks import texts
from ..tasks.records import load_tasks
from ..transcripts.messages import is_system_prompt, made_up, opening_of
from ..transcripts.pairing import needs_a_call
from ..transcripts.transcript import Transcript
from ..transcripts.turns import read_turns
from .stale_plans import without_plan

# How far before a summary to look for the call of a result that came after it.
_MAX_LOOKBACK = 100
_NO_RESULT = "No result was recorded for this call. Its outcome is unknown: it may have run."


class Frame:
    def __init__(self, txn: ReadTxn, request: BuildContextRequest) -> None:
        self._txn = txn
        self.transcript = transcript = Transcript(txn, load_session(txn, request.session_id))
        self.live = live = transcript.live
        record = transcript.record
        opening = opening_of(live.messages(0, len(live)))
        self._opening_length = len(opening)
        self._anchors = anchor_messages(load_anchors(txn, record))
        # The system prompt and the anchors.
        self.system = [
            *_system_prompt(request, record.session.prompt_override, opening),
            *self._anchors,
            *(m for m in opening if not is_system_prompt(m) and not self.is_restated(m)),
        ]
        self.summary_index = index = transcript.last_summary_index()
        self.summary = [] if index is None else list(live.messages(index, index + 1))
        # The index of the oldest message that neither of those stands for.
        self.start = len(opening) if index is None else index + 1
        tasks = load_tasks(txn, record)
        self.has_had_tasks = bool(tasks.revision)
        text = texts.injection(tasks)
        self.plan = [made_up("system", text, MESSAGE_KIND_INJECTION)] if text else []

    def turns_of(self, messages: Sequence[Message], codec: Codec) -> list[Turn]:
        """For stored messages, less any copy of the plan."""
        turns = read_turns(messages, codec)
        return list(filter(None, map(without_plan, turns))) if self.has_had_tasks else turns

    def is_restated(self, message: Message) -> bool:
        """Whether the context says afresh what it says: the tasks, or the anchors."""
        return message.kind == MESSAGE_KIND_INJECTION or is_superseded(message, self._anchors)

    def calls_before_summary(self, call_ids: set[str]) -> Iterator[Message]:
        """Newest first, those that made these calls, each after its results before the summary."""
        if self.summary_index is None or not call_ids:
            return
        first = max(self._opening_length, self.summary_index - _MAX_LOOKBACK)
        earlier = list(self.live.messages(first, self.summary_index))
        for position in reversed(range(len(earlier))):
            made = {call.id for call in earlier[position].tool_calls}
            if made & call_ids:
                call_ids = call_ids - made
                later = reversed(earlier[position + 1 :])
                yield from (m for m in later if needs_a_call(m) and m.tool_call_id in made)
                yield earlier[position]

    def stand_in(self, call_id: str, name: str) -> Message:
        """The result for a call that has none. It says what the call's step knows, if any."""
        known = stand_in_result(self._txn, self.transcript.record, call_id) if call_id else None
        result = made_up("tool", known.text if known else _NO_RESULT)
        result.tool_call_id, result.tool_name = call_id, name
        result.tool_is_error = known.is_error if known else True
        return result


def _system_prompt(
    request: BuildContextRequest, override: str, opening: list[Message]
) -> list[Message]:
    if not request.HasField("system_prompt") and not override:
        return [message for message in opening if is_system_prompt(message)]
    text = request.system_prompt if request.HasField("system_prompt") else override
    return [made_up("system", text)] if text else []
