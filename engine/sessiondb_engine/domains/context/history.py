"""Stored history by token budget."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile

from sessiondb_engine import limits
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.v1.context_pb2 import History, LoadHistoryRequest
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_INJECTION, Message

from ..sessions.records import load_session
from ..transcripts import estimate as tokens
from ..transcripts.messages import is_tool_result, opening_of
from ..transcripts.pairing import is_same_reply, needs_a_call
from ..transcripts.transcript import Transcript
from ..transcripts.view import View


@operation
def load_history(txn: ReadTxn, request: LoadHistoryRequest) -> History:
    transcript = Transcript(txn, load_session(txn, request.session_id))
    live, summary_index = transcript.live, transcript.last_summary_index()
    after_summary = 0 if summary_index is None else summary_index + 1
    window = list(_newest_that_fit(live, after_summary, request.max_tokens))[::-1]
    start = len(live) - len(window)
    if start > after_summary:
        window = list(dropwhile(is_tool_result, _without_part_of_reply(live, start, window)))
    if start:
        window = list(_without_orphans(window))

    lead: list[Message] = []
    if summary_index is not None:
        lead += opening_of(live.messages(0, summary_index))
        lead += live.messages(summary_index, after_summary)
        left_out = live.messages(after_summary, start)
        lead += takewhile(lambda message: message.kind == MESSAGE_KIND_INJECTION, left_out)
    history = History(
        messages=lead + window, tokens=tokens.total(lead + window), compaction_used=bool(lead)
    )
    limits.require_answer_size(history.ByteSize())
    return history


def _newest_that_fit(live: View, start: int, room_tokens: int) -> Iterator[Message]:
    room_bytes = limits.MAX_CONTEXT_BYTES
    for index, message in live.newest_first() if room_tokens > 0 else ():
        room_tokens -= message.tokens
        room_bytes -= message.ByteSize()
        if index < start or room_tokens < 0 or room_bytes < 0:
            return
        yield message


def _without_part_of_reply(live: View, start: int, window: list[Message]) -> list[Message]:
    """The messages from `start` on, but for those that go on with a reply which began before."""
    earlier = next(live.messages(start - 1, start))
    for position, message in enumerate(window):
        if not is_same_reply(earlier, message, are_neighbours=True):
            return window[position:]
        earlier = message
    return []


def _without_orphans(messages: list[Message]) -> Iterator[Message]:
    called: set[str] = set()
    for message in messages:
        called.update(call.id for call in message.tool_calls)
        if not needs_a_call(message) or message.tool_call_id in called:
            yield message
