"""A server's life: bind, serve, and stop without losing an answer."""

import dataclasses
import os
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from sessiondb_common.addresses import Address, SocketAddress, TcpAddress
from sessiondb_engine import limits
from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import FailedPrecondition, InvalidArgument
from sessiondb_proto.v1 import SERVICES

from . import sockets
from .admission import Admission
from .authentication import Authenticator
from .backups import BackupSender
from .calls import Calls
from .certificates import Certificates
from .handlers import Handlers
from .health import StoreHealth
from .multiplex import Multiplexer
from .options import ServerOptions

_GRPC_OPTIONS = (
    ("grpc.max_send_message_length", limits.MAX_GRPC_MESSAGE_BYTES),
    ("grpc.max_receive_message_length", limits.MAX_GRPC_MESSAGE_BYTES),
    # Or a second server would share the port without an error.
    ("grpc.so_reuseport", 0),
    # Clients ping to notice a dead server, and we ping to free the watches of a dead client.
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
    ("grpc.keepalive_time_ms", 60_000),
)


@asynccontextmanager
async def serving(
    engine: Engine,
    address: Address,
    options: ServerOptions | None = None,
    certificates: Certificates | None = None,
) -> AsyncIterator[Address]:
    """Serves for as long as the block runs. Yields the address, with the port that it got.

    Pass the `certificates` that `secure` gave, to be able to reload them.
    """
    options = options or ServerOptions()
    certificates = certificates or secure(address, options)
    admission = Admission(options)
    authenticator = Authenticator(engine, options)
    with ExitStack() as resources:
        observe = None
        if options.metrics is not None:
            from .metrics import exporting

            exporter = exporting(options.metrics, engine, admission, certificates, options.backups)
            observe = resources.enter_context(exporter)
        calls = Calls(engine, authenticator, admission, observe)
        multiplexer = Multiplexer(calls)
        backups = BackupSender(engine, authenticator)
        handlers = [*Handlers(calls, backups).for_grpc(), multiplexer.for_grpc()]
        server = grpc.aio.server(handlers=handlers, options=_GRPC_OPTIONS)
        names = [*(service.full_name for service in SERVICES), Multiplexer.SERVICE_NAME]
        status = StoreHealth(engine, names)
        health_pb2_grpc.add_HealthServicer_to_server(status, server)
        reflection.enable_server_reflection(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server
        )

        if isinstance(address, SocketAddress):
            resources.enter_context(sockets.reserve(address))
        bound = _bind(server, address, certificates.credentials() if certificates else None)
        await server.start()
        try:
            yield bound
        finally:
            status.stop()
            multiplexer.stop()
            # Watches first: `stop` would wait out the whole grace period for them.
            with engine.refusing_waits():
                await server.stop(options.drain_seconds)
            authenticator.close()


def secure(address: Address, options: ServerOptions) -> Certificates | None:
    """The TLS to listen with, if any. Refuses an address that the options do not make safe."""
    has_tls = options.tls_cert is not None
    if not has_tls and (options.tls_key or options.tls_client_ca or address.has_tls):
        raise InvalidArgument("INVALID_FIELD", "TLS needs a certificate. Give --tls-cert.")
    if has_tls and isinstance(address, SocketAddress):
        raise InvalidArgument("INVALID_FIELD", "TLS is for a port. Give --listen HOST:PORT.")
    missing = []
    if not has_tls:
        missing.append("TLS (--tls-cert and --tls-key)")
    if not options.asks_for_credentials:
        missing.append("credentials (--require-token, or --tls-client-ca)")
    if missing and not address.is_local and not options.allow_insecure:
        raise FailedPrecondition(
            "INSECURE_LISTENER",
            f"Listening on {address.for_grpc}, beyond loopback, needs {' and '.join(missing)}. "
            "If the network is already safe, say so with --allow-insecure.",
        )
    if options.tls_cert is None:
        return None
    return Certificates(options.tls_cert, options.tls_key, options.tls_client_ca)


def _bind(server: grpc.aio.Server, address: Address, tls: grpc.ServerCredentials | None) -> Address:
    if isinstance(address, TcpAddress) and address.host == "localhost":
        # Given the name, gRPC is content with either IP version, so two servers could both bind.
        address = dataclasses.replace(address, host="127.0.0.1")
    previous_umask = os.umask(0o077)  # The socket is private from its first moment.
    try:
        if tls is None:
            port = server.add_insecure_port(address.for_grpc)
        else:
            port = server.add_secure_port(address.for_grpc, tls)
    except RuntimeError:
        raise sockets.cannot_listen(address.target, "it is in use or not allowed") from None
    finally:
        os.umask(previous_umask)
    if isinstance(address, SocketAddress):
        address.path.chmod(0o600)
        return address
    return dataclasses.replace(address, port=port, has_tls=tls is not None)
