"""Iterators over the live list: a snapshot, then its changes, a page at a time."""

import time
from typing import Self, cast

from sessiondb_engine.core.protobufs import replaced
from sessiondb_proto.v1.live_pb2 import LiveChanges, ReadLiveChangesRequest

from ._transports.base import Transport
from ._watch import idle_limit, seconds_to_wait


class _LiveReader:
    def __init__(
        self,
        transport: Transport,
        request: ReadLiveChangesRequest,
        first_page: LiveChanges,
        idle_seconds: float | None,
    ) -> None:
        self._transport = transport
        self._request = request
        self._idle_seconds = idle_limit(idle_seconds)
        self._ready: LiveChanges | None = None
        self._take_in(first_page)

    @property
    def cursor(self) -> str:
        """Resume from here to get exactly what has not been yielded."""
        return self._request.cursor

    def _take_in(self, page: object) -> bool:
        """Returns whether there was nothing left to read."""
        page = cast(LiveChanges, page)
        if page.snapshot or page.events or page.states or page.removed_ids:
            self._ready = page
            return False
        self._request = replaced(self._request, cursor=page.cursor)
        return not page.more

    def _next_request(self, give_up_at: float) -> ReadLiveChangesRequest:
        return replaced(self._request, wait_seconds=seconds_to_wait(give_up_at))

    def _hand_over(self, page: LiveChanges) -> LiveChanges:
        self._ready, self._request = None, replaced(self._request, cursor=page.cursor)
        return page


class LiveWatch(_LiveReader):
    """Made by `Client.watch_live_states`. It yields a snapshot of the live list, then changes."""

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> LiveChanges:
        give_up_at = time.monotonic() + self._idle_seconds
        while self._ready is None:
            page = self._transport.call(self._next_request(give_up_at))
            if self._take_in(page) and time.monotonic() >= give_up_at:
                raise StopIteration
        return self._hand_over(self._ready)


class AsyncLiveWatch(_LiveReader):
    """Made by `AsyncClient.watch_live_states`. Like `LiveWatch`, for `async for`."""

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> LiveChanges:
        give_up_at = time.monotonic() + self._idle_seconds
        while self._ready is None:
            page = await self._transport.call_async(self._next_request(give_up_at))
            if self._take_in(page) and time.monotonic() >= give_up_at:
                raise StopAsyncIteration
        return self._hand_over(self._ready)
