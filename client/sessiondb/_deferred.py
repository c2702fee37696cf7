"""The answer to one request of a batch."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from sessiondb_engine.errors import FailedPrecondition, from_detail
from sessiondb_proto.v1.store_pb2 import BatchResult

R = TypeVar("R")
T = TypeVar("T")


class Deferred(Generic[R]):
    """What a call inside a batch returns. Its `result()` is ready once the batch has ended."""

    def __init__(self, response_type: type[R], results: list[BatchResult], index: int) -> None:
        self._response_type: Any = response_type
        self._finish: Callable[[Any], R] = lambda response: response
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
        return self._finish(self._response_type.FromString(outcome.response.value))

    def _then(self, finish: Callable[[R], T]) -> "Deferred[T]":
        following = Deferred[T](self._response_type, self._results, self._index)
        following._finish = finish
        return following
