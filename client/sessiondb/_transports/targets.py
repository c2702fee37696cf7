"""Chooses a transport by target, and imports only the one that it needs."""

import os
from collections.abc import Sequence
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
    interceptors: Sequence[object] | None = None,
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
        if interceptors:
            raise InvalidArgument(
                "INVALID_FIELD",
                "interceptors are for a server, and this store is embedded. Leave them out.",
                field="interceptors",
            )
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
    from sessiondb_common.channels import channel_opener

    from .remote import GrpcTransport

    opener = channel_opener(place, credentials, tuple(interceptors or ()))
    multiplexes = interceptors is None  # They would see one stream, and none of its calls.
    return GrpcTransport(
        place, opener, namespace, timeout_seconds, credentials.token, read_only, multiplexes
    )
