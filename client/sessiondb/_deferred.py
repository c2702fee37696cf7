"""The answer to one request of a batch."""

from typing import Generic, TypeVar

from google.protobuf.message import Message

from sessiondb_engine.errors import FailedPrecondition, from_detail
from sessiondb_proto.v1.store_pb2 import BatchResult

R = TypeVar("R", bound=Message)


class Deferred(Generic[R]):
    """What a call inside a batch returns. Its `result()` is ready once the batch has ended."""

    def __init__(self, response_type: type[R], results: list[BatchResult], index: int) -> None:
        self._response_type = response_type
        self._results = results  # Filled by the batch when it commits.
        self._index = index

    def result(self) -> R:
        """The response. In an independent batch, raises the request's own error if it failed."""
        if not self._results:
            raise FailedPrecondition(
                "BATCH_NOT_COMMITTED",
                "The batch has not committed. Ask for results after its `with` block has ended.",
            )
        outcome = self._results[self._index]
        if outcome.HasField("error"):
            raise from_detail(outcome.error)
        return self._response_type.FromString(outcome.response.value)
