"""The asyncio client."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Callable, Generator, Mapping, Sequence
from contextvars import copy_context
from datetime import datetime
from os import PathLike
from typing import Any, Self, TypeVar, cast

from google.protobuf.message import Message

from sessiondb_common.credentials import Credentials, PemFile
from sessiondb_common.requests import build_request
from sessiondb_engine.methods import DEFAULT_NAMESPACE
from sessiondb_proto.v1.critic_pb2 import TakePendingCriticFeedbackRequest
from sessiondb_proto.v1.live_pb2 import ReadLiveChangesRequest

from . import types
from ._batch import AsyncBatch
from ._client import Client
from ._hooks import HookFunction, Subscription
from ._leases.methods import AsyncLeaseMethods
from ._leases.steps import BegunSteps
from ._live_watch import AsyncLiveWatch
from ._modify import Modification
from ._pricing import Pricer, Prices
from ._takes import Takes
from ._transports.base import DEFAULT_TIMEOUT_SECONDS, Transport
from ._transports.targets import open_transport
from ._watch import AsyncWatch, Kinds, first_request

R = TypeVar("R", bound=Message)

_LOOP_CHECK_SECONDS = 0.1


def connect_async(
    target: str | PathLike[str],
    *,
    namespace: str = DEFAULT_NAMESPACE,
    token: str | None = None,
    ca: PemFile = None,
    client_cert: PemFile = None,
    client_key: PemFile = None,
    timeout_seconds: float = DEFAULT_TIMEOUT_SECONDS,
    prices: Prices = None,
    read_only: bool = False,
    clock: Callable[[], datetime] | None = None,
    interceptors: Sequence[object] | None = None,
) -> "AsyncClient":
    """Like `connect`, for asyncio. The client may be shared between threads and event loops."""
    pricer = Pricer(prices)
    credentials = Credentials(token, ca, client_cert, client_key)
    return AsyncClient(
        open_transport(
            target, namespace, timeout_seconds, clock, credentials, read_only, interceptors
        ),
        pricer,
    )


class AsyncClient(AsyncLeaseMethods):
    """Made by `connect_async`. It has the methods of `Client`, awaited.

    A write that is cancelled may still be applied.
    """

    def __init__(self, transport: Transport, pricer: Pricer | None = None) -> None:
        self._transport = transport
        self._pricer = pricer or Pricer(None)
        self._blocking = Client(transport)
        self._takes = Takes()
        self._begun = BegunSteps()

    def batch(self, *, independent: bool = False, request_id: str | None = None) -> AsyncBatch:
        """As `Client.batch`, in an `async with` block. The calls inside it are not awaited."""
        return AsyncBatch(self._transport, self._pricer, self._begun, independent, request_id)

    async def watch(
        self,
        *,
        cursor: str | None = None,
        consumer: str | None = None,
        from_oldest: bool = False,
        kinds: Kinds = None,
        session_id: str | None = None,
        idle_seconds: float | None = None,
    ) -> AsyncWatch:
        """As `Client.watch`: `async for event in await db.watch()`."""
        request = first_request(cursor, consumer, from_oldest, kinds, session_id)
        first_page = await self._call(request, types.EventPage)
        return AsyncWatch(self._transport, request, first_page, idle_seconds)

    async def watch_live_states(
        self,
        *,
        cursor: str | None = None,
        redact: types.RedactionPolicy | Mapping[str, bool] | None = None,
        idle_seconds: float | None = None,
    ) -> AsyncLiveWatch:
        """As `Client.watch_live_states`: `async for changes in await db.watch_live_states()`."""
        request = build_request(ReadLiveChangesRequest, cursor=cursor, redact=redact)
        first_page = await self._call(request, types.LiveChanges)
        return AsyncLiveWatch(self._transport, request, first_page, idle_seconds)

    async def on(
        self,
        kinds: Kinds,
        callback: Callable[[types.Event], object],
        *,
        session_id: str | None = None,
    ) -> Subscription:
        """As `Client.on`. An async callback runs on this loop, and ends before the next begins."""
        loop = asyncio.get_running_loop()

        def deliver(event: types.Event) -> None:
            result = callback(event)
            if inspect.isawaitable(result):
                _await_on(loop, result)

        return await asyncio.to_thread(self._blocking.on, kinds, deliver, session_id=session_id)

    async def on_tasks_saved(
        self, callback: Callable[[str, types.SessionTasks], object]
    ) -> Subscription:
        """Like `on`, for `callback(session_id, tasks)` with the value that was saved."""
        return await self.on("tasks_saved", lambda event: callback(event.session_id, event.tasks))

    async def add_hook(self, kinds: Kinds, hook: HookFunction) -> Subscription:
        """As `Client.add_hook`. The hook and its `txn` are synchronous here too."""
        return self._blocking.add_hook(kinds, hook)

    async def modify_tasks(
        self, session_id: str, change: Callable[[types.SessionTasks], object]
    ) -> types.SessionTasks:
        """As `Client.modify_tasks`. `change` is a plain function here too."""
        modification = Modification(self._transport, "tasks", session_id, change)
        return await modification.run_async(types.SessionTasks)

    async def modify_goal(
        self, session_id: str, change: Callable[[types.SessionGoal], object]
    ) -> types.Session:
        """As `Client.modify_goal`."""
        modification = Modification(self._transport, "goal", session_id, change)
        return await modification.run_async(types.Session)

    async def modify_critic(
        self, session_id: str, change: Callable[[types.SessionCritic], object]
    ) -> types.Session:
        """As `Client.modify_critic`."""
        modification = Modification(self._transport, "critic", session_id, change)
        return await modification.run_async(types.Session)

    async def close(self) -> None:
        """As `Client.close`."""
        if self._is_view:
            return
        loop = asyncio.get_running_loop()
        try:
            closing = loop.run_in_executor(None, copy_context().run, self._blocking.close)
        except RuntimeError:  # A pool takes no work once the main thread has ended.
            self._blocking.close()
        else:
            await closing

    def __await__(self) -> Generator[Any, None, Self]:
        """Lets `await connect_async(…)` work as well."""
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _call(self, request: Message, response_type: type[R]) -> R:
        if type(request) is TakePendingCriticFeedbackRequest and not request.request_id:
            return cast(R, await self._takes.take(self._transport, request))
        self._pricer.fill_in_cost(request)
        self._begun.fill_in(request)
        response = await self._transport.call_async(request)
        self._begun.note(request, response)
        return cast(R, response)


def _await_on(loop: asyncio.AbstractEventLoop, awaitable: Awaitable[object]) -> None:
    async def run() -> None:
        await awaitable

    future = asyncio.run_coroutine_threadsafe(run(), loop)
    finished = threading.Event()
    future.add_done_callback(lambda _: finished.set())
    # A loop that has stopped would never finish it, and closing the client would hang.
    while not finished.wait(_LOOP_CHECK_SECONDS):
        if not loop.is_running():
            raise RuntimeError("the event loop of an async callback has stopped")
    future.result()
