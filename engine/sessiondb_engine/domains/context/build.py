"""A prompt that always fits."""

from collections.abc import Iterator
from itertools import takewhile

from sessiondb_engine import limits
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import require_not_negative
from sessiondb_proto.v1.context_pb2 import BuildContextRequest, Context
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_INJECTION, Message

from ..sessions.records import load_session
from ..snapshots.records import anchor_messages, is_superseded, load_anchors
from ..tasks import texts
from ..tasks.records import load_tasks
from ..transcripts import estimate as tokens
from ..transcripts.messages import is_system_prompt, made_up, opening_of
from ..transcripts.pairing import needs_a_call
from ..transcripts.transcript import Transcript
from ..transcripts.view import View
from .window import Window

# How far before a summary to look for the call of a result that came after it.
_MAX_LOOKBACK = 100


@operation
def build_context(txn: ReadTxn, request: BuildContextRequest) -> Context:
    require_not_negative(request.max_tokens, "max_tokens")
    transcript = Transcript(txn, load_session(txn, request.session_id))
    live, record = transcript.live, transcript.record
    opening = opening_of(live.messages(0, len(live)))
    anchors = anchor_messages(load_anchors(txn, record))
    summary_index = transcript.last_summary_index()
    tasks = texts.injection(load_tasks(txn, record))

    fixed = [
        *_system_prompt(request, record.session.prompt_override, opening),
        *anchors,
        *(m for m in opening if not is_system_prompt(m) and not is_superseded(m, anchors)),
        *(live.messages(summary_index, summary_index + 1) if summary_index is not None else ()),
        *([made_up("system", tasks, MESSAGE_KIND_INJECTION)] if tasks else ()),
    ]
    fixed_tokens, fixed_bytes = tokens.total(fixed), sum(message.ByteSize() for message in fixed)
    tokens.require_room(
        fixed_tokens, request.max_tokens, "system prompt, anchors, summary and tasks"
    )
    limits.require_answer_size(fixed_bytes)

    window = Window(request.max_tokens - fixed_tokens, limits.MAX_CONTEXT_BYTES - fixed_bytes)
    for message in _candidates(live, len(opening), summary_index, window):
        # The tasks and the anchors have been restated afresh.
        if message.kind != MESSAGE_KIND_INJECTION and not is_superseded(message, anchors):
            window.offer(message)
        if window.is_full:
            break

    messages = fixed + window.messages
    return Context(
        messages=messages,
        tokens=tokens.total(messages),
        omitted_count=len(live) - sum(1 for message in messages if message.seq),
        truncated=window.is_full,
        unanswered_call_ids=window.unanswered_call_ids,
        orphaned_message_ids=[m.id for m in window.orphans],
        revision=transcript.revision,
    )


def _candidates(
    live: View, start: int, summary_index: int | None, window: Window
) -> Iterator[Message]:
    """Newest first, back to the summary, and past it only for a unit that it fell into."""
    stop = start if summary_index is None else summary_index + 1
    yield from (message for _, message in takewhile(lambda m: m[0] >= stop, live.newest_first()))
    if summary_index is None or not window.awaits_a_call:
        return
    earlier = list(live.messages(max(start, summary_index - _MAX_LOOKBACK), summary_index))
    for position in reversed(range(len(earlier))):
        if window.answers(caller := earlier[position]):
            call_ids = {call.id for call in caller.tool_calls}
            for later in reversed(earlier[position + 1 :]):
                if needs_a_call(later) and later.tool_call_id in call_ids:
                    yield later
            yield caller


def _system_prompt(
    request: BuildContextRequest, override: str, opening: list[Message]
) -> list[Message]:
    if not request.HasField("system_prompt") and not override:
        return [message for message in opening if is_system_prompt(message)]
    text = request.system_prompt if request.HasField("system_prompt") else override
    return [made_up("system", text)] if text else []
