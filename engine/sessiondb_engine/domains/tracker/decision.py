"""The rules that choose how to send a file."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from sessiondb_proto.v1 import tracker_pb2 as pb

_BYTES_PER_TOKEN = 4
_GRAPH_PREFIX = "graph://"
_GRAPH_POINTER_FROM_TOKENS = 600
_POINTER_HASH_CHARACTERS = 8
_SYMBOL_FORMS = {
    pb.CONFIDENCE_HIGH: pb.SYMBOL_FORM_REFERENCE,
    pb.CONFIDENCE_MEDIUM: pb.SYMBOL_FORM_SIGNATURE,
    pb.CONFIDENCE_LOW: pb.SYMBOL_FORM_FULL,
}


def decide(
    request: pb.DecideDeliveryRequest, sent: pb.TrackedFile | None, confidence: pb.Confidence
) -> pb.DeliveryDecision:
    tokens = _tokens(request.size_bytes)
    decision = pb.DeliveryDecision(
        strategy=pb.DELIVERY_STRATEGY_FULL_FRESH,
        confidence=confidence,
        symbol_form=pb.SYMBOL_FORM_FULL,
        original_tokens=tokens,
    )
    if sent is None:
        return decision
    short_hash = sent.content_hash[:_POINTER_HASH_CHARACTERS]
    pointer = f"[{sent.path} unchanged, {short_hash}, sent {sent.access_count}x]"
    is_own_pointer = request.HasField("pointer_bytes")
    pointer_bytes = request.pointer_bytes if is_own_pointer else len(pointer.encode())

    if sent.content_hash != request.content_hash:
        is_in_sight = confidence != pb.CONFIDENCE_LOW
        if is_in_sight and (keys := _worth_leaving_out(request, sent, pointer_bytes)):
            decision.strategy = pb.DELIVERY_STRATEGY_SEMANTIC_DELTA
            decision.unchanged_symbols.extend(keys)
        return decision

    decision.symbol_form = _SYMBOL_FORMS[confidence]
    strategy = _for_a_repeat(sent, confidence, tokens)
    short_form_bytes = {
        pb.DELIVERY_STRATEGY_SHA_POINTER: pointer_bytes,
        pb.DELIVERY_STRATEGY_SESSION_SIGNATURE: request.signature_bytes,
    }
    if _tokens(short_form_bytes.get(strategy, 0)) <= tokens:
        decision.strategy = strategy
        if strategy == pb.DELIVERY_STRATEGY_SHA_POINTER:
            decision.pointer = pointer
    return decision


def distinct_symbols(symbols: Sequence[pb.FileSymbol]) -> list[pb.FileSymbol]:
    """Without those that cannot be told apart or compared."""
    uses = Counter(symbol.key for symbol in symbols)
    return [symbol for symbol in symbols if symbol.key and symbol.hash and uses[symbol.key] == 1]


def _tokens(size_bytes: int) -> int:
    return size_bytes and max(1, size_bytes // _BYTES_PER_TOKEN)


def _for_a_repeat(
    sent: pb.TrackedFile, confidence: pb.Confidence, tokens: int
) -> pb.DeliveryStrategy:
    count = sent.access_count
    is_remembered = confidence == pb.CONFIDENCE_HIGH or (
        confidence == pb.CONFIDENCE_MEDIUM and count <= 1
    )
    if sent.path.startswith(_GRAPH_PREFIX):
        points = is_remembered and tokens >= _GRAPH_POINTER_FROM_TOKENS
        return pb.DELIVERY_STRATEGY_SHA_POINTER if points else pb.DELIVERY_STRATEGY_FULL_FRESH
    if is_remembered:
        return pb.DELIVERY_STRATEGY_SHA_POINTER
    if count >= 3:
        return pb.DELIVERY_STRATEGY_ESCALATED_FULL
    if confidence == pb.CONFIDENCE_MEDIUM:
        return pb.DELIVERY_STRATEGY_SESSION_SIGNATURE
    return pb.DELIVERY_STRATEGY_FULL_FRESH


def _worth_leaving_out(
    request: pb.DecideDeliveryRequest, sent: pb.TrackedFile, pointer_bytes: int
) -> list[str]:
    """The keys of the unchanged symbols, or none if a delta is unsound or no smaller."""
    symbols = sorted(distinct_symbols(request.symbols), key=lambda s: (s.start_byte, s.end_byte))
    edges = [edge for symbol in symbols for edge in (symbol.start_byte, symbol.end_byte)]
    if any(left > right for left, right in pairwise([0, *edges, request.size_bytes])):
        return []
    unchanged = [symbol for symbol in symbols if sent.symbol_hashes.get(symbol.key) == symbol.hash]
    saved_bytes = sum(s.end_byte - s.start_byte - pointer_bytes for s in unchanged)
    return [symbol.key for symbol in unchanged] if saved_bytes > 0 else []
