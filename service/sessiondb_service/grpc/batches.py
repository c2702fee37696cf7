"""Holds each request of a batch to the caller's grant."""

from typing import cast

from google.protobuf.any_pb2 import Any as Packed
from google.protobuf.message import Message

from sessiondb_engine import limits
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.errors import Error, InvalidArgument, to_detail
from sessiondb_engine.methods import BY_REQUEST_TYPE, unpack_request
from sessiondb_proto.v1.store_pb2 import BatchRequest, BatchResponse, BatchResult

from .grants import Grant


class ScreenedBatch:
    def __init__(self, grant: Grant, namespace: str, batch: BatchRequest) -> None:
        """Raises if a request is refused, unless the batch is independent."""
        count = len(batch.requests)
        limits.require_within(
            count, limits.MAX_BATCH_REQUESTS, "The batch", "requests", "Split it."
        )
        self.allowed = clone(batch)
        self.allowed.ClearField("requests")
        self._refusals: dict[int, Error] = {}
        for index, packed in enumerate(batch.requests):
            try:
                self.allowed.requests.append(_authorise(grant, namespace, packed))
            except Error as error:
                if not batch.independent:
                    message = f"Request {index} of the batch failed, so none was applied: {error}"
                    facts = {**error.facts, "batch_index": index}
                    raise type(error)(error.reason, message, **facts) from None
                self._refusals[index] = error

    def complete(self, response: Message) -> Message:
        """The answer to what was allowed, with each refusal put in its place."""
        if not self._refusals:
            return response
        results = list(cast(BatchResponse, response).results)
        for index, error in self._refusals.items():
            results.insert(index, BatchResult(error=to_detail(error)))
        return BatchResponse(results=results)


def _authorise(grant: Grant, namespace: str, packed: Packed) -> Packed:
    request = unpack_request(packed)
    if isinstance(request, BatchRequest):
        # Refused here, as nothing has looked at what it holds.
        raise InvalidArgument(
            "NOT_IN_TRANSACTION", "Batch cannot run inside a batch or a hook. Call it on its own."
        )
    allowed = grant.authorise(namespace, BY_REQUEST_TYPE[type(request)], request)
    if allowed is not request:
        return Packed(type_url=packed.type_url, value=allowed.SerializeToString())
    return packed
