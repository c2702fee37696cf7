"""The transcript operations."""

from sessiondb_engine import limits
from sessiondb_engine.core import paging
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.tables import decode_page
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_id, require_not_negative
from sessiondb_proto.v1 import transcripts_pb2 as pb

from ..sessions.records import load_session
from . import estimate as tokens
from .listing import MessageRange
from .transcript import Transcript, TranscriptEditor, require_few_enough
from .view import View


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
    read_together(txn, request.message_ids, lambda each: transcript.find(trim(each)))
    held = [
        each for each in request.message_ids if transcript.find(require_id(each, "message_ids"))
    ]
    return pb.FindMessageIdsResponse(message_ids=held, revision=transcript.revision)


@operation
def list_messages(txn: ReadTxn, request: pb.ListMessagesRequest) -> pb.ListMessagesResponse:
    size = paging.page_size(request, default=limits.MAX_PAGE_SIZE)
    listed = MessageRange(txn, request, lambda view: _select(view, request))
    rows = listed.view.rows(listed.start, min(listed.stop, listed.start + size))
    response = decode_page(pb.ListMessagesResponse, rows, limits.MAX_PAGE_BYTES)
    response.revision, response.first_index = listed.revision, listed.start
    response.next_page_token = listed.token_after(response.messages)
    return response


def _select(view: View, request: pb.ListMessagesRequest) -> tuple[int, int]:
    require_not_negative(request.offset, "offset")
    require_not_negative(request.last, "last")
    start = view.count_up_to(request.after_seq) if request.HasField("after_seq") else 0
    if request.HasField("first_seq"):
        start = len(view) if (found := view.index_of(None, request.first_seq)) is None else found
    stop = view.count_up_to(request.before_seq - 1) if request.HasField("before_seq") else len(view)
    start = min(start + request.offset, len(view))
    return max(start, stop - request.last) if request.HasField("last") else start, stop
