"""What a namespace holds, and how much it may."""

from google.protobuf.empty_pb2 import Empty

from sessiondb_engine.core import quotas
from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.operations import operation, series_operation
from sessiondb_engine.core.series import Series
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_not_negative
from sessiondb_proto.v1 import store_pb2 as pb

from ..costs.totals import namespace_total


@operation
def get_stats(txn: ReadTxn, request: pb.GetStatsRequest) -> pb.Stats:
    stats = pb.Stats(
        sessions=txn.counter(Counter.SESSIONS),
        messages=txn.counter(Counter.MESSAGES),
        tool_calls=txn.counter(Counter.TOOL_CALLS),
        tool_results=txn.counter(Counter.TOOL_RESULTS),
        size_bytes=quotas.counted_size(txn),
        max_bytes=txn.counter(Counter.MAX_BYTES) or None,
    )
    usage = namespace_total(txn)
    if usage.calls:
        stats.tokens.input = usage.input_tokens
        stats.tokens.output = usage.output_tokens
        stats.tokens.cache_read = usage.cache_read_tokens
        stats.tokens.cache_creation = usage.cache_write_5m_tokens + usage.cache_write_1h_tokens
    return stats


@operation
def measure_stats(txn: ReadTxn, request: pb.MeasureStatsRequest) -> pb.Stats:
    stats = get_stats(txn, pb.GetStatsRequest())
    if not stats.HasField("size_bytes"):
        stats.size_bytes = quotas.measure(txn)
    return stats


@series_operation
def set_quota(series: Series, request: pb.SetQuotaRequest) -> pb.Stats:
    require_not_negative(request.max_bytes, "max_bytes")

    def begin_counting(txn: WriteTxn) -> Empty:
        txn.increment(Counter.GROWN_BYTES, 0)
        quotas.set_counter(txn, Counter.MAX_BYTES, request.max_bytes)
        return Empty()

    series.write(begin_counting)
    base = series.read(quotas.measure_base)

    def finish(txn: WriteTxn) -> pb.Stats:
        quotas.set_counter(txn, Counter.BASE_BYTES, base)
        quotas.set_counter(txn, Counter.EXCESS_BYTES, quotas.excess(txn))
        return get_stats(txn, pb.GetStatsRequest())

    return series.finish(finish)
