"""The item operations."""

from collections.abc import Iterator
from itertools import pairwise

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_not_negative
from sessiondb_engine.providers import item_json
from sessiondb_engine.providers.translation import translate
from sessiondb_proto.v1 import items_pb2 as pb
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..costs.recording import record_item_usage
from ..transcripts.listing import MessageRange
from ..transcripts.messages import require_importance
from ..transcripts.pairing import may_part
from ..transcripts.transcript import TranscriptEditor, require_few_enough
from ..transcripts.turns import codec_of, left_out_of, read_turns
from ..transcripts.view import View
from .claude_code import entries_in, parse_entries, save_entries
from .reading import parse_items
from .saving import Saver


@operation
def append_items(txn: WriteTxn, request: pb.AppendItemsRequest) -> pb.AppendItemsResponse:
    require_few_enough(request.items)
    require_importance(request, "importance")
    importance = request.importance if request.HasField("importance") else None
    if request.format == pb.ITEM_FORMAT_CLAUDE_CODE:
        values = parse_entries(request.items)
        transcript = TranscriptEditor.open(txn, request)
        receipts = save_entries(transcript, request.items, values, importance)
    else:
        codec = codec_of(request)
        values, items = parse_items(request.items, codec)
        transcript = TranscriptEditor.open(txn, request)
        receipts = Saver(transcript, codec, importance).save(items)

    response = pb.AppendItemsResponse(receipts=receipts, revision=transcript.revision)
    spent = record_item_usage(txn, request, values)
    for field, value in spent.ListFields():
        if field.name in ("usage", "remaining"):
            getattr(response, field.name).CopyFrom(value)
    return response


@operation
def list_items(txn: ReadTxn, request: pb.ListItemsRequest) -> pb.ListItemsResponse:
    codec = None if request.format == pb.ITEM_FORMAT_CLAUDE_CODE else codec_of(request)
    size = paging.page_size(request, default=limits.MAX_PAGE_SIZE)
    listed = MessageRange(txn, request, lambda view: (_start(view, request), len(view)))
    messages = list(_page(listed.view.messages(listed.start, listed.stop), size))

    response = pb.ListItemsResponse(
        revision=listed.revision,
        first_index=listed.start,
        next_page_token=listed.token_after(messages),
    )
    if codec:
        turns = translate(read_turns(messages, codec), codec)
        items = codec.write(turns)
        response.items.extend(item_json.dump(i, marks_bytes=request.mark_bytes) for i in items)
        response.left_out.extend(left_out_of(turns))
    else:
        response.items.extend(entries_in(messages))
    limits.require_answer_size(response.ByteSize())
    return response


def _start(view: View, request: pb.ListItemsRequest) -> int:
    """It goes back to the start of a reply, so that each result has its call."""
    if not request.HasField("last"):
        return 0
    require_not_negative(request.last, "last")
    if not 0 < request.last < len(view):
        return 0 if request.last else len(view)
    for (index, message), (_, before) in pairwise(view.newest_first()):
        if len(view) - index >= request.last and may_part(before, message):
            return index
    return 0


def _page(messages: Iterator[Message], size: int) -> Iterator[Message]:
    """It runs on to the end of a reply and its results, which another format may join."""
    room_bytes, last = limits.MAX_PAGE_BYTES, None
    for count, message in enumerate(messages):
        room_bytes -= message.ByteSize()
        if last and (count >= size or room_bytes < 0) and may_part(last, message):
            return
        # Past this it ends before the next item. Only an item's first message has a payload.
        if room_bytes < -limits.MAX_MESSAGE_BYTES and (message.payload or not message.group_id):
            return
        yield (last := message)
