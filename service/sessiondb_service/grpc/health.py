"""The standard health service. It needs no token, and tells nothing about the data."""

import logging
from collections.abc import Iterable
from typing import Any, Self

from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

from sessiondb._transports import loops
from sessiondb_engine.engine import Engine
from sessiondb_engine.methods import DEFAULT_NAMESPACE
from sessiondb_proto.v1.settings_pb2 import GetSettingsRequest

# Less than the 3 seconds that `sessiondb health` waits.
_READ_SECONDS = 2.0

logger = logging.getLogger("sessiondb")


class StoreHealth(health.aio.HealthServicer):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self._engine = engine

    @classmethod
    async def start(cls, engine: Engine, services: Iterable[str]) -> Self:
        servicer = cls(engine)
        for service in services:
            await servicer.set(service, HealthCheckResponse.SERVING)
        return servicer

    async def Check(self, request: HealthCheckRequest, context: Any) -> HealthCheckResponse:
        """A server that cannot read its store is not serving."""
        read = self._engine.submit(DEFAULT_NAMESPACE, GetSettingsRequest())
        await loops.wait_for(read, _READ_SECONDS)
        if problem := read.exception() if read.done() else f"no answer in {_READ_SECONDS:g} s":
            read.cancel()
            logger.warning("The health check cannot read the store: %s", problem)
            return HealthCheckResponse(status=HealthCheckResponse.NOT_SERVING)
        response: HealthCheckResponse = await super().Check(request, context)
        return response
