"""How likely a model is to still see what it was sent."""

from sessiondb_engine.core.layout import Part, numbered
from sessiondb_engine.core.tables import expand
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.accounting_pb2 import TrackedFileRecord
from sessiondb_proto.stored.v1.live_records_pb2 import LiveRecord
from sessiondb_proto.v1 import tracker_pb2 as pb

_WINDOW_WITH_NO_MODEL = 200_000
_WINDOW_OF_OTHER_MODELS = 128_000
# The first of these that is in a model's name gives its window.
_WINDOWS = {
    "gemini-1.5": 1_000_000,
    "gemini-2": 1_000_000,
    "gemini": 128_000,
    "claude": 200_000,
    "gpt-4": 128_000,
    "o1": 128_000,
    "o3": 128_000,
    "gpt-3": 16_000,
}
_HIGH_BELOW_PERCENT = 30
_MEDIUM_BELOW_PERCENT = 70


def reported_window(txn: ReadTxn, number: int) -> int:
    """The max_context_tokens of a session's live state, or 0."""
    stored = txn.get(numbered(number, Part.LIVE_STATE))
    return LiveRecord.FromString(expand(stored)).state.max_context_tokens if stored else 0


def choose_window(
    request: pb.DecideDeliveryRequest | pb.EstimateConfidenceRequest, reported: int = 0
) -> int:
    if request.HasField("context_window"):
        return request.context_window
    if reported:
        return reported
    name = trim(request.model).lower()
    if not name:
        return _WINDOW_WITH_NO_MODEL
    return next((size for part, size in _WINDOWS.items() if part in name), _WINDOW_OF_OTHER_MODELS)


def confidence_after(tokens_since: int, window: int) -> pb.Confidence:
    if window <= 0 or tokens_since * 100 >= window * _MEDIUM_BELOW_PERCENT:
        return pb.CONFIDENCE_LOW
    is_recent = tokens_since * 100 < window * _HIGH_BELOW_PERCENT
    return pb.CONFIDENCE_HIGH if is_recent else pb.CONFIDENCE_MEDIUM


def file_confidence(
    entry: TrackedFileRecord | None,
    *,
    total_delivered: int,
    context_used: int,
    compacted_revision: int,
    window: int,
) -> pb.Confidence:
    if entry is None or compacted_revision > entry.sent_revision:
        return pb.CONFIDENCE_LOW
    tokens_since = max(0, total_delivered - entry.file.token_distance_at_send)
    if context_used > 0 and entry.file.context_used_at_send > 0:
        growth = context_used - entry.file.context_used_at_send
        if growth < 0:
            return pb.CONFIDENCE_LOW
        # The agent's context also holds tokens that never went through the ledger.
        tokens_since = max(tokens_since, growth)
    return confidence_after(tokens_since, window)
