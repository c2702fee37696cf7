"""The transcript operations."""

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import pack, unpack_numbers
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.tables import decode_page
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_id, require_known, require_not_negative
from sessiondb_engine.errors import Conflict, quote
from sessiondb_proto.v1 import transcripts_pb2 as pb

from ..sessions.records import load_session
from . import estimate as tokens
from .transcript import Transcript, TranscriptEditor, require_few_enough
from .view import View, ViewName


@operation
def append_messages(txn: WriteTxn, request: pb.AppendMessagesRequest) -> pb.AppendMessagesResponse:
    transcript = TranscriptEditor.open(txn, request)
    receipts = transcript.append(request.messages)
    return pb.AppendMessagesResponse(receipts=receipts, revision=transcript.revision)


@operation
def pop_message(txn: WriteTxn, request: pb.PopMessageRequest) -> pb.Message:
    return TranscriptEditor.open(txn, request).pop() or pb.Message()


@operation
def clear_messages(txn: WriteTxn, request: pb.ClearMessagesRequest) -> pb.ClearMessagesResponse:
    transcript = TranscriptEditor.open(txn, request)
    count = transcript.clear()
    return pb.ClearMessagesResponse(cleared_count=count, revision=transcript.revision)


@operation
def replace_messages(
    txn: WriteTxn, request: pb.ReplaceMessagesRequest
) -> pb.ReplaceMessagesResponse:
    transcript = TranscriptEditor.open(txn, request)
    receipts = transcript.replace(request.message_ids, request.messages)
    return pb.ReplaceMessagesResponse(receipts=receipts, revision=transcript.revision)


@operation
def rewrite_messages(
    txn: WriteTxn, request: pb.RewriteMessagesRequest
) -> pb.RewriteMessagesResponse:
    transcript = TranscriptEditor.open(txn, request)
    receipts = transcript.rewrite(request.messages)
    return pb.RewriteMessagesResponse(receipts=receipts, revision=transcript.revision)


@operation
def estimate_tokens(txn: ReadTxn, request: pb.EstimateTokensRequest) -> pb.EstimateTokensResponse:
    costs = [tokens.cost(message, f"messages[{n}]") for n, message in enumerate(request.messages)]
    return pb.EstimateTokensResponse(tokens=sum(costs), message_tokens=costs)


@operation
def find_message_ids(txn: ReadTxn, request: pb.FindMessageIdsRequest) -> pb.FindMessageIdsResponse:
    require_few_enough(request.message_ids)
    transcript = Transcript(txn, load_session(txn, request.session_id))
    held = [
        each for each in request.message_ids if transcript.find(require_id(each, "message_ids"))
    ]
    return pb.FindMessageIdsResponse(message_ids=held, revision=transcript.revision)


@operation
def list_messages(txn: ReadTxn, request: pb.ListMessagesRequest) -> pb.ListMessagesResponse:
    require_known(request, "view", "view")
    size = paging.page_size(request, default=limits.MAX_PAGE_SIZE)
    record = load_session(txn, request.session_id)
    name = ViewName.LOG if request.view == pb.TRANSCRIPT_VIEW_LOG else ViewName.LIVE
    view = View(txn, record, name)

    position = paging.read_token(txn, request)
    if position is None:
        start, stop = _select(view, request)
    else:
        number, start, stop, seq_before, last_segment, last_seq = unpack_numbers(position)
        if number != record.number or start > len(view) or view.seq_at(start - 1) != seq_before:
            raise Conflict(
                "TRANSCRIPT_CHANGED",
                f"Messages that were already listed have left session {quote(record.session.id)}. "
                "List it again from the first page.",
            )
        # A replacement further on moves the last message of the range, and a pop removes it.
        last = view.index_of(last_segment, last_seq)
        stop = min(stop, len(view)) if last is None else last + 1

    rows = view.rows(start, min(stop, start + size))
    response = decode_page(pb.ListMessagesResponse, rows, limits.MAX_PAGE_BYTES)
    response.revision = record.session.transcript_revision
    start += len(response.messages)
    if start < stop:
        end, seq_before = next(view.spans(stop - 1, stop)), response.messages[-1].seq
        position = pack(record.number, start, stop, seq_before, end.segment, end.first_seq)
        response.next_page_token = paging.make_token(txn, request, position)
    return response


def _select(view: View, request: pb.ListMessagesRequest) -> tuple[int, int]:
    require_not_negative(request.offset, "offset")
    require_not_negative(request.last, "last")
    start = view.count_up_to(request.after_seq) if request.HasField("after_seq") else 0
    stop = view.count_up_to(request.before_seq - 1) if request.HasField("before_seq") else len(view)
    start += request.offset
    return max(start, stop - request.last) if request.HasField("last") else start, stop
