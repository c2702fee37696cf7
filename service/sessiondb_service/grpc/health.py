"""The standard health service. It needs no token, and tells nothing about the data."""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthServicer

from sessiondb_common import loops
from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import Error
from sessiondb_engine.methods import DEFAULT_NAMESPACE
from sessiondb_proto.v1.settings_pb2 import GetSettingsRequest

# Less than the 3 seconds that `sessiondb health` waits.
_PROBE_SECONDS = 2.0
# Nothing signals that a store has gone, so it is read this often while anyone watches.
_WATCH_SECONDS = 1.0

logger = logging.getLogger("sessiondb")


class StoreHealth(HealthServicer):
    """A server that is stopping or cannot use its store is not serving. On the event loop only."""

    def __init__(self, engine: Engine, services: Iterable[str]) -> None:
        self._engine = engine
        self._services = {"", *services}
        self._stopping = asyncio.Event()
        self._next_look: asyncio.Task[bool] | None = None

    def stop(self) -> None:
        """Ends the watches too, as an open one would keep the server for the whole drain."""
        self._stopping.set()

    async def Check(self, request: HealthCheckRequest, context: Any) -> HealthCheckResponse:
        if request.service not in self._services:
            await context.abort(grpc.StatusCode.NOT_FOUND, "The server has no such service.")
        return _answer(await self._is_serving())

    async def Watch(self, request: HealthCheckRequest, context: Any) -> None:
        with suppress(grpc.aio.BaseError, asyncio.InvalidStateError):  # The caller has gone.
            if request.service in self._services:
                await self._tell_changes(context)
            else:
                await context.write(HealthCheckResponse(status=HealthCheckResponse.SERVICE_UNKNOWN))
                await self._stopping.wait()
        context.set_code(grpc.StatusCode.UNAVAILABLE)
        context.set_details("The server is stopping.")

    async def _tell_changes(self, context: Any) -> None:
        told = await self._is_serving()
        await context.write(_answer(told))
        while told or not self._stopping.is_set():
            # Shared, so that the store is read no more often for many watchers than for one.
            if self._next_look is None or self._next_look.done():
                self._next_look = asyncio.create_task(self._look_later())
            if (found := await asyncio.shield(self._next_look)) != told:
                await context.write(_answer(told := found))

    async def _look_later(self) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), _WATCH_SECONDS)
        return await self._is_serving()

    async def _is_serving(self) -> bool:
        if self._stopping.is_set():
            return False
        read = self._engine.submit(DEFAULT_NAMESPACE, GetSettingsRequest())
        probes = (_passes("read", read), _passes("write", self._engine.probe_writes()))
        return all(await asyncio.gather(*probes)) and not self._stopping.is_set()


async def _passes(action: str, probe: Future[Any]) -> bool:
    await loops.wait_for(probe, _PROBE_SECONDS)
    if problem := probe.exception() if probe.done() else f"no answer in {_PROBE_SECONDS:g} s":
        probe.cancel()
        # The log keeps only an error's reason. These quote nothing that is stored.
        cause = f"{problem.reason}: {problem}" if isinstance(problem, Error) else problem
        logger.warning("The health check cannot %s the store: %s", action, cause)
    return not problem


def _answer(is_serving: bool) -> HealthCheckResponse:
    status = HealthCheckResponse.SERVING if is_serving else HealthCheckResponse.NOT_SERVING
    return HealthCheckResponse(status=status)
