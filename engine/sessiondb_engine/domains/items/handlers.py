"""The item operations."""

from collections.abc import Iterator

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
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
from .reading import parse_items
from .saving import Saver


@operation
def append_items(txn: WriteTxn, request: pb.AppendItemsRequest) -> pb.AppendItemsResponse:
    require_few_enough(request.items)
    require_importance(request, "importance")
    codec = codec_of(request)
    values, items = parse_items(request.items, codec)
    transcript = TranscriptEditor.open(txn, request)
    importance = request.importance if request.HasField("importance") else None
    receipts = Saver(transcript, codec, importance).save(items)

    response = pb.AppendItemsResponse(receipts=receipts, revision=transcript.revision)
    spent = record_item_usage(txn, request, values)
    for field, value in spent.ListFields():
        if field.name in ("usage", "remaining"):
            getattr(response, field.name).CopyFrom(value)
    return response


@operation
def list_items(txn: ReadTxn, request: pb.ListItemsRequest) -> pb.ListItemsResponse:
    codec = codec_of(request)
    size = paging.page_size(request, default=limits.MAX_PAGE_SIZE)
    listed = MessageRange(txn, request, lambda view: (0, len(view)))
    messages = list(_page(listed.view.messages(listed.start, listed.stop), size))

    turns = translate(read_turns(messages, codec), codec)
    response = pb.ListItemsResponse(
        items=(item_json.dump(each, marks_bytes=request.mark_bytes) for each in codec.write(turns)),
        left_out=left_out_of(turns),
        revision=listed.revision,
        next_page_token=listed.token_after(messages),
    )
    limits.require_answer_size(response.ByteSize())
    return response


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
