"""A server's life: bind, serve, and stop without losing an answer."""

import dataclasses
import os
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from sessiondb._transports.addresses import Address, SocketAddress, TcpAddress
from sessiondb_engine import limits
from sessiondb_engine.engine import Engine
from sessiondb_proto.v1 import SERVICES
from sessiondb_proto.v1.live_state_pb2 import RedactionPolicy

from . import sockets
from .handlers import service_handlers

_GRACE_SECONDS = 10.0
_OPTIONS = (
    ("grpc.max_send_message_length", limits.MAX_GRPC_MESSAGE_BYTES),
    ("grpc.max_receive_message_length", limits.MAX_GRPC_MESSAGE_BYTES),
    # Or a second server would share the port without an error.
    ("grpc.so_reuseport", 0),
)


@asynccontextmanager
async def serving(
    engine: Engine, address: Address, policy: RedactionPolicy | None = None
) -> AsyncIterator[Address]:
    """Serves for as long as the block runs. Yields the address, with the port that it got."""
    if not address.is_local:
        raise sockets.cannot_listen(
            address.target, "the server does not authenticate callers, so it keeps to loopback"
        )
    handlers = service_handlers(engine, policy or RedactionPolicy())
    server = grpc.aio.server(handlers=handlers, options=_OPTIONS)
    names = [service.full_name for service in SERVICES]
    status = health.aio.HealthServicer()
    for name in names:
        await status.set(name, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(status, server)
    reflection.enable_server_reflection(
        [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )

    with ExitStack() as claims:
        if isinstance(address, SocketAddress):
            claims.enter_context(sockets.claim(address))
        bound = _bind(server, address)
        await server.start()
        try:
            yield bound
        finally:
            await status.enter_graceful_shutdown()
            # Watches first: `stop` would wait out the whole grace period for them.
            with engine.refusing_waits():
                await server.stop(_GRACE_SECONDS)


def _bind(server: grpc.aio.Server, address: Address) -> Address:
    if isinstance(address, TcpAddress) and address.host == "localhost":
        # Given the name, gRPC is content with either IP version, so two servers could both bind.
        address = dataclasses.replace(address, host="127.0.0.1")
    previous_umask = os.umask(0o077)  # The socket is private from its first moment.
    try:
        port = server.add_insecure_port(address.for_grpc)
    except RuntimeError:
        raise sockets.cannot_listen(address.target, "it is in use or not allowed") from None
    finally:
        os.umask(previous_umask)
    if isinstance(address, SocketAddress):
        address.path.chmod(0o600)
        return address
    return dataclasses.replace(address, port=port)
