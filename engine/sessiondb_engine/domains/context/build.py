"""A prompt that always fits."""

from collections.abc import Iterator
from itertools import takewhile

from sessiondb_engine import limits
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import invalid, require_not_negative
from sessiondb_proto.v1.context_pb2 import BuildContextRequest, Context
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..transcripts import estimate as tokens
from ..transcripts.clipping import CLIPPED_FROM
from .frame import Frame
from .request import build_request
from .window import Window


@operation
def build_context(txn: ReadTxn, request: BuildContextRequest) -> Context:
    require_not_negative(request.max_tokens, "max_tokens")
    for field in ("tools", "cache_markers"):
        if getattr(request, field) and not request.format:
            raise invalid(field, "only applies with a format. Give one, or leave this out.")
    frame = Frame(txn, request)
    context = build_request(frame, request) if request.format else _messages(frame, request)
    context.revision = frame.transcript.revision
    return context


def _messages(frame: Frame, request: BuildContextRequest) -> Context:
    fixed = [*frame.system, *frame.summary, *frame.plan]
    fixed_tokens, fixed_bytes = tokens.total(fixed), sum(message.ByteSize() for message in fixed)
    tokens.require_room(
        fixed_tokens, request.max_tokens, "system prompt, anchors, summary and tasks"
    )
    limits.require_answer_size(fixed_bytes)

    room_tokens = request.max_tokens - fixed_tokens
    window = Window(room_tokens, limits.MAX_CONTEXT_BYTES - fixed_bytes, frame.stand_in)
    window.fill(m for m in _candidates(frame, window) if not frame.is_restated(m))

    messages = fixed + window.messages
    return Context(
        messages=messages,
        tokens=tokens.total(messages),
        omitted_count=len(frame.live) - sum(1 for message in messages if message.seq),
        truncated=window.is_full,
        unanswered_call_ids=window.unanswered_call_ids,
        orphaned_message_ids=[m.id for m in window.orphans],
        clipped_message_ids=[m.id for m in window.messages if CLIPPED_FROM in m.metadata],
    )


def _candidates(frame: Frame, window: Window) -> Iterator[Message]:
    """Newest first, back to the summary, and past it only for a unit that it fell into."""
    newest = takewhile(lambda each: each[0] >= frame.start, frame.live.newest_first())
    yield from (message for _, message in newest)
    yield from frame.calls_before_summary(window.awaited_call_ids)
