"""Opens a gRPC channel to each server."""

from collections.abc import Callable, Sequence
from typing import Any

import grpc

from sessiondb_engine import limits

from . import pem
from .addresses import Address, Servers, TcpAddress
from .credentials import Credentials

_OPTIONS = {
    "grpc.max_send_message_length": limits.MAX_GRPC_MESSAGE_BYTES,
    "grpc.max_receive_message_length": limits.MAX_GRPC_MESSAGE_BYTES,
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 500,
    # Or a new client would inherit the backoff of an older one.
    "grpc.use_local_subchannel_pool": 1,
    "grpc.enable_retries": 0,
}
# A host that loses power closes no connection. These notice it well within a call's deadline.
_TCP_OPTIONS = {
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 5_000,
    "grpc.http2.ping_timeout_ms": 5_000,
    "grpc.http2.max_pings_without_data": 0,
    # In spite of its name, this is how long a connection may take to open.
    "grpc.min_reconnect_backoff_ms": 5_000,
}


def channel_opener(
    servers: Servers, credentials: Credentials, interceptors: Sequence[Any] = ()
) -> Callable[[Address], grpc.Channel]:
    """Reads the certificates now. A channel connects only when it is first used."""
    tls = _tls(credentials) if servers[0].has_tls else None
    return lambda server: grpc.intercept_channel(_open(server, tls), *interceptors)


def _open(server: Address, tls: grpc.ChannelCredentials | None) -> grpc.Channel:
    # Proxy variables capture even loopback.
    options = _OPTIONS | {"grpc.enable_http_proxy": int(not server.is_local)}
    if isinstance(server, TcpAddress):
        options |= _TCP_OPTIONS
    # Without a scheme, gRPC would take a host named `unix` or `dns` for one.
    name = f"dns:///{server.for_grpc}" if isinstance(server, TcpAddress) else server.for_grpc
    if tls is None:
        return grpc.insecure_channel(name, list(options.items()))
    return grpc.secure_channel(name, tls, list(options.items()))


def _tls(credentials: Credentials) -> grpc.ChannelCredentials:
    authorities = key = chain = None
    if credentials.ca is not None:
        authorities = pem.read_authorities(credentials.ca)
    if credentials.client_cert is not None:
        key, chain = pem.read_identity(credentials.client_cert, credentials.client_key)
    return grpc.ssl_channel_credentials(authorities, key, chain)


def advice_on(details: str, target: str) -> str:
    """What to do about a failed connection. gRPC gives the cause only as text."""
    said = details.lower()
    if "certificate_verify_failed" in said:
        return "Its certificate has expired or is not trusted. Give its authority as ca (--ca)."
    if "hostname verification" in said or "peer name" in said:
        return "Its certificate is for another host. Connect by a name that the certificate has."
    if target.startswith("unix:") or "connection refused" in said:
        return "Check that `sessiondb serve` is running there."
    if target.startswith("grpcs:"):
        return (
            "Check that `sessiondb serve` is running there with TLS, and whether it wants a "
            "client certificate (client_cert, --client-cert) that it trusts."
        )
    return "Check that `sessiondb serve` is running there. If it has TLS, use grpcs://."
