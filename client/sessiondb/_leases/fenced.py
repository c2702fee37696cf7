"""Makes every write of another transport depend on leases."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from google.protobuf.message import Message

from sessiondb_engine.core.hooks import Hook

from .._transports.base import Transport


class FencedTransport(Transport):
    def __init__(self, transport: Transport, lease_id: str) -> None:
        super().__init__(transport.namespace, transport.timeout_seconds, transport.read_only)
        self.hook_namespace = transport.hook_namespace
        self.unfenced: Transport = unfenced(transport)
        outer = transport.lease_ids if isinstance(transport, FencedTransport) else ()
        self.lease_ids: tuple[str, ...] = (*(each for each in outer if each != lease_id), lease_id)

    def call(self, request: Message) -> Message:
        return self.unfenced.call(self._fenced(request))

    async def call_async(self, request: Message) -> Message:
        return await self.unfenced.call_async(self._fenced(request))

    def submit(self, request: Message) -> Future[Message]:
        return self.unfenced.submit(self._fenced(request))

    def add_hook(self, hook: Hook) -> Callable[[], None]:
        return self.unfenced.add_hook(hook)

    def close(self) -> None:
        """The connection is not its to close."""

    def _fenced(self, request: Any) -> Any:
        if "fence" in request.DESCRIPTOR.fields_by_name:
            request.fence[:] = self.lease_ids
        return request


def unfenced(transport: Transport) -> Transport:
    return transport.unfenced if isinstance(transport, FencedTransport) else transport
