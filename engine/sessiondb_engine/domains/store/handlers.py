"""Batches and clean-up."""

from contextlib import nullcontext
from itertools import groupby

from google.protobuf.any_pb2 import Any
from google.protobuf.message import Message

from sessiondb_engine import limits
from sessiondb_engine.core import leases, request_ids
from sessiondb_engine.core.executor import execute_nested
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.sums import summing
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.errors import Error, to_detail
from sessiondb_engine.methods import unpack_request
from sessiondb_proto.v1 import store_pb2 as pb
from sessiondb_proto.v1.costs_pb2 import RecordUsageRequest

from ..feed.events import trim_feed
from ..tasks import history
from ..transcripts import garbage
from ..values.space import drop_expired
from . import retention

_ROWS_PER_CHORE = 500


@operation
def batch(txn: WriteTxn, request: pb.BatchRequest) -> pb.BatchResponse:
    limits.require_within(
        len(request.requests), limits.MAX_BATCH_REQUESTS, "The batch", "requests", "Split it."
    )
    response = pb.BatchResponse()
    response_bytes = 0

    def run(packed: Any) -> Message:
        return execute_nested(txn, unpack_request(packed), request.independent)

    def answer(packed: Any) -> pb.BatchResult:
        result = response.results.add()
        try:
            result.response.Pack(run(packed))
        except Error as error:
            if not request.independent:
                index = len(response.results) - 1
                message = f"Request {index} of the batch failed, so none was applied: {error}"
                facts = {**error.facts, "batch_index": index}
                raise type(error)(error.reason, message, **facts) from error
            result.error.CopyFrom(to_detail(error))
        return result

    for are_reports, alike in groupby(reading_ahead(txn, request.requests, run), _reports_usage):
        with summing(txn) if are_reports and not request.independent else nullcontext():
            for packed in alike:
                response_bytes += answer(packed).ByteSize()
                limits.require_answer_size(response_bytes)
    return response


def _reports_usage(packed: Any) -> bool:
    return packed.type_url.endswith(RecordUsageRequest.DESCRIPTOR.full_name)


@operation
def reclaim(txn: WriteTxn, request: pb.ReclaimRequest) -> pb.ReclaimResponse:
    txn.left_garbage = False  # From here on, what this step leaves.
    unfinished = [retention.apply(txn), sweep(txn)]
    txn.left_garbage = any(unfinished)
    return pb.ReclaimResponse(more=txn.left_garbage)


def sweep(txn: WriteTxn) -> bool:
    """One step of the clean-up that deletes no session. Returns whether more may remain."""
    chores = (drop_expired, request_ids.forget_expired, leases.forget_finished, _trim_feed)
    unfinished = [garbage.collect(txn), *(chore(txn, _ROWS_PER_CHORE) for chore in chores)]
    return any(unfinished)


def _trim_feed(txn: WriteTxn, max_rows: int) -> bool:
    trimmed = trim_feed(txn, max_rows)
    retention.note_writes(txn, trimmed)
    history.trim(txn, trimmed)
    return len(trimmed) == max_rows
