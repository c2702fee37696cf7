"""Collects requests, and sends them as one transaction when the `with` block ends."""

from typing import Protocol, Self, TypeVar, cast

from google.protobuf.message import Message

from sessiondb_common.requests import build_request
from sessiondb_engine.errors import FailedPrecondition
from sessiondb_proto.v1.store_pb2 import BatchRequest, BatchResponse, BatchResult

from ._deferred import Deferred
from ._generated.batch_operations import BatchOperations
from ._pricing import Pricer
from ._transports.base import Transport

R = TypeVar("R", bound=Message)


class _BegunSteps(Protocol):
    def fill_in(self, request: Message) -> None: ...


class _Collector(BatchOperations):
    def __init__(
        self,
        transport: Transport,
        pricer: Pricer,
        begun: _BegunSteps,
        independent: bool,
        request_id: str | None,
    ) -> None:
        self._transport = transport
        self._pricer = pricer
        self._begun = begun
        self._request = build_request(BatchRequest, independent=independent, request_id=request_id)
        self._results: list[BatchResult] = []
        self._is_open = False

    def _call(self, request: Message, response_type: type[R]) -> Deferred[R]:
        if not self._is_open or self._results:
            raise FailedPrecondition(
                "BATCH_NOT_OPEN",
                "This call would never be sent. Make it inside the `with` block of a new batch.",
            )
        self._pricer.fill_in_cost(request)
        self._begun.fill_in(request)
        self._request.requests.add().Pack(request)
        return Deferred(response_type, self._results, len(self._request.requests) - 1)

    def _should_send(self, error_type: object) -> bool:
        self._is_open = False
        return error_type is None and bool(self._request.requests) and not self._results


class Batch(_Collector):
    """Made by `Client.batch`. It has the client's methods, and each returns a `Deferred`.

    The calls are sent together when the `with` block ends. If the block raises, none is sent.
    """

    def __enter__(self) -> Self:
        self._is_open = True
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._should_send(error_type):
            response = self._transport.call(self._request)
            self._results += cast(BatchResponse, response).results


class AsyncBatch(_Collector):
    """Made by `AsyncClient.batch`. Like `Batch`, for `async with`. Its calls are not awaited."""

    async def __aenter__(self) -> Self:
        self._is_open = True
        return self

    async def __aexit__(self, error_type: object, *_: object) -> None:
        if self._should_send(error_type):
            response = await self._transport.call_async(self._request)
            self._results += cast(BatchResponse, response).results
