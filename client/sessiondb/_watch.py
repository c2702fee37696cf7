"""Iterators over the feed. They ask for one page at a time, so a slow reader costs nothing."""

import math
import time
from collections import deque
from collections.abc import Iterable
from typing import Self, cast

from sessiondb_common.requests import build_request
from sessiondb_engine.core.protobufs import replaced
from sessiondb_engine.errors import InvalidArgument
from sessiondb_proto.v1.feed_pb2 import Event, EventPage, ReadEventsRequest

from ._transports.base import Transport

Kinds = str | Iterable[str | int] | None

# A wait is cut into calls of this length, so that a dead connection is noticed.
POLL_SECONDS = 30.0


def first_request(
    cursor: str | None,
    consumer: str | None,
    from_oldest: bool,
    kinds: Kinds,
    session_id: str | None,
) -> ReadEventsRequest:
    return build_request(
        ReadEventsRequest,
        cursor=cursor,
        consumer=consumer,
        from_oldest=from_oldest or None,
        kinds=kinds,
        session_id=session_id,
    )


def idle_limit(idle_seconds: float | None) -> float:
    if idle_seconds is not None and not idle_seconds >= 0:
        raise InvalidArgument("INVALID_FIELD", "idle_seconds must be 0 or more, or None.")
    return math.inf if idle_seconds is None else idle_seconds


def seconds_to_wait(give_up_at: float) -> float:
    return min(POLL_SECONDS, max(0.0, give_up_at - time.monotonic()))


class _Reader:
    def __init__(
        self,
        transport: Transport,
        request: ReadEventsRequest,
        first_page: EventPage,
        idle_seconds: float | None,
    ) -> None:
        self._transport = transport
        self._request = request
        self._idle_seconds = idle_limit(idle_seconds)
        self._events: deque[Event] = deque()
        self._cursor = first_page.start_cursor
        self._take_in(first_page)

    @property
    def cursor(self) -> str:
        """Resume from here to get exactly the events that have not been yielded."""
        return self._cursor if self._events else self._request.cursor

    def _take_in(self, page: object) -> bool:
        """Returns whether the page reached the end of the feed."""
        page = cast(EventPage, page)
        self._events.extend(page.events)
        self._cursor, self._request = page.start_cursor, replaced(self._request, cursor=page.cursor)
        return page.revision == page.latest_revision

    def _next_request(self, give_up_at: float) -> ReadEventsRequest:
        return replaced(self._request, wait_seconds=seconds_to_wait(give_up_at))

    def _pop(self) -> Event:
        event = self._events.popleft()
        self._cursor = event.cursor
        return event


class Watch(_Reader):
    """Made by `Client.watch`. It yields events in commit order, and waits when there is none."""

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Event:
        give_up_at = time.monotonic() + self._idle_seconds
        while not self._events:
            at_end = self._take_in(self._transport.call(self._next_request(give_up_at)))
            if at_end and not self._events and time.monotonic() >= give_up_at:
                raise StopIteration
        return self._pop()


class AsyncWatch(_Reader):
    """Made by `AsyncClient.watch`. Like `Watch`, for `async for`."""

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        give_up_at = time.monotonic() + self._idle_seconds
        while not self._events:
            at_end = self._take_in(await self._transport.call_async(self._next_request(give_up_at)))
            if at_end and not self._events and time.monotonic() >= give_up_at:
                raise StopAsyncIteration
        return self._pop()
