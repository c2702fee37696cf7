"""Deciding on a delivery, and noting that a file was sent."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone, short_name
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, require_known, require_text
from sessiondb_proto.stored.v1.accounting_pb2 import TrackedFileRecord
from sessiondb_proto.v1 import tracker_pb2 as pb

from ..costs.amounts import checked_sum, require_amounts
from ..savings.ledger import load_ledger, record_answer
from ..sessions.records import load_session
from .confidence import choose_window, confidence_after, file_confidence, reported_window
from .decision import decide, distinct_symbols
from .files import Files, FilesEditor, read_path

_DEFAULT_TOOL_NAME = "read"
_FULL = (pb.DELIVERY_STRATEGY_FULL_FRESH, pb.DELIVERY_STRATEGY_ESCALATED_FULL)


@operation
def estimate_confidence(
    txn: ReadTxn, request: pb.EstimateConfidenceRequest
) -> pb.EstimateConfidenceResponse:
    window = choose_window(request)
    confidence = confidence_after(request.tokens_since, window)
    return pb.EstimateConfidenceResponse(confidence=confidence, context_window=window)


@operation
def decide_delivery(txn: ReadTxn, request: pb.DecideDeliveryRequest) -> pb.DeliveryDecision:
    require_text(request.content_hash, "content_hash")
    require_amounts(request, ("size_bytes", "pointer_bytes", "signature_bytes"))
    record = load_session(txn, request.session_id)
    entry = Files(txn, record).find(read_path(request.path))
    confidence = file_confidence(
        entry,
        total_delivered=load_ledger(txn, record).total_delivered_tokens,
        context_used=request.context_used,
        compacted_revision=record.compacted_revision,
        window=choose_window(request, reported_window(txn, record.number)),
    )
    return decide(request, entry.file if entry else None, confidence)


@operation
def record_delivery(txn: WriteTxn, request: pb.RecordDeliveryRequest) -> pb.TrackedFile:
    require_known(request, "strategy", "strategy")
    if not request.strategy:
        raise invalid("strategy", "is not set. Give the one that you sent the file by.")
    files, old, entry = _open(txn, request)
    tool_name = request.tool_name or _DEFAULT_TOOL_NAME
    ledger = record_answer(
        txn, files.record, tool_name, request.original_tokens, request.delivered_tokens
    )
    if request.partial or not _makes_content_known(request, old):
        return pb.TrackedFile()

    file = entry.file
    if request.strategy in _FULL:
        _mark_sent(txn, entry, request.content_hash, ledger.total_delivered_tokens)
        if request.context_used > 0:
            file.context_used_at_send = request.context_used
    if request.symbols or file.content_hash != request.content_hash:
        file.symbol_hashes.clear()
        file.symbol_hashes.update({s.key: s.hash for s in distinct_symbols(request.symbols)})
    file.content_hash = request.content_hash
    level = short_name(pb.DeliveryStrategy, request.strategy).replace("_", "-")
    return _count_access(files, old, entry, level)


@operation
def track_file(txn: WriteTxn, request: pb.TrackFileRequest) -> pb.TrackedFile:
    require_amounts(request, ["token_distance_at_send"])
    files, old, entry = _open(txn, request)
    distance = request.token_distance_at_send
    if not request.HasField("token_distance_at_send"):
        distance = load_ledger(txn, files.record).total_delivered_tokens
    _mark_sent(txn, entry, request.content_hash, distance)
    return _count_access(files, old, entry, request.disclosure_level)


def _open(
    txn: WriteTxn, request: pb.RecordDeliveryRequest | pb.TrackFileRequest
) -> tuple[FilesEditor, pb.TrackedFile | None, TrackedFileRecord]:
    """The tracker, the file as it was, and the entry to change."""
    path = read_path(request.path)
    require_text(request.content_hash, "content_hash")
    files = FilesEditor(txn, load_session(txn, request.session_id))
    if entry := files.find(path):
        return files, clone(entry.file), entry
    return files, None, TrackedFileRecord(file=pb.TrackedFile(path=path))


def _makes_content_known(request: pb.RecordDeliveryRequest, old: pb.TrackedFile | None) -> bool:
    """A short form builds on an earlier delivery, which may have been forgotten or overtaken."""
    if request.strategy in _FULL:
        return True
    is_delta = request.strategy == pb.DELIVERY_STRATEGY_SEMANTIC_DELTA
    return old is not None and (is_delta or old.content_hash == request.content_hash)


def _mark_sent(txn: WriteTxn, entry: TrackedFileRecord, content_hash: str, distance: int) -> None:
    file = entry.file
    if file.content_hash != content_hash:
        file.content_hash = content_hash
        file.context_used_at_send = 0
        file.symbol_hashes.clear()
    file.token_distance_at_send = distance
    entry.sent_revision = txn.next_revision


def _count_access(
    files: FilesEditor, old: pb.TrackedFile | None, entry: TrackedFileRecord, level: str
) -> pb.TrackedFile:
    entry.file.disclosure_level = level
    entry.file.access_count = checked_sum(entry.file.access_count, 1, "access_count")
    files.put_first(entry)
    files.close(old, entry.file)
    return entry.file
