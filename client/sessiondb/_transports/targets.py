"""Chooses a transport by target, and imports only the one that it needs."""

import os
from pathlib import Path

from sessiondb_common.credentials import NO_CREDENTIALS, Credentials
from sessiondb_common.targets import parse_target
from sessiondb_engine import limits
from sessiondb_engine.core.times import Clock
from sessiondb_engine.errors import InvalidArgument
from sessiondb_engine.storage.database_url import DatabaseUrl

from .base import Transport

_MAX_TIMEOUT_SECONDS = 86_400


def open_transport(
    target: str | os.PathLike[str],
    namespace: str,
    timeout_seconds: float,
    clock: Clock | None,
    credentials: Credentials = NO_CREDENTIALS,
    read_only: bool = False,
) -> Transport:
    limits.require_namespace(namespace)
    if not 0 < timeout_seconds <= _MAX_TIMEOUT_SECONDS:
        raise InvalidArgument(
            "INVALID_FIELD",
            f"timeout_seconds is {timeout_seconds}. Give more than 0, up to a day.",
            field="timeout_seconds",
        )
    place = parse_target(target)
    credentials.require_fit_for(place if isinstance(place, tuple) else ())
    if isinstance(place, Path | DatabaseUrl):
        from sessiondb_engine.engine import open_engine

        from .database import DatabaseTransport
        from .local import LocalTransport

        engine = open_engine(place, clock, read_only)
        transport_type = DatabaseTransport if engine.is_remote else LocalTransport
        return transport_type(engine, namespace, timeout_seconds, read_only)

    if clock is not None:
        raise InvalidArgument(
            "INVALID_FIELD", "A server keeps its own time. Leave out clock.", field="clock"
        )
    from sessiondb_common.channels import open_channels

    from .remote import GrpcTransport

    channels = open_channels(place, credentials)
    return GrpcTransport(channels, namespace, timeout_seconds, credentials.token, read_only)
