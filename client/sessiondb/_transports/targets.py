"""Chooses a transport by target, and imports only the one that it needs."""

import os
import re
from pathlib import Path

from sessiondb_engine import limits
from sessiondb_engine.core.times import Clock
from sessiondb_engine.errors import InvalidArgument, quote
from sessiondb_engine.storage.database_url import SCHEMES, DatabaseUrl

from .addresses import Address, parse_address
from .base import Transport

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*)://")
_BARE_HOST_AND_PORT = re.compile(r"(localhost|[0-9.]+|\[[0-9a-fA-F:]+\]):[0-9]+")
_MAX_TIMEOUT_SECONDS = 86_400
_FORMS = "Give a folder, unix:PATH or grpc://HOST:PORT."


def parse_target(target: str | os.PathLike[str]) -> Path | DatabaseUrl | Address:
    if not isinstance(target, str | os.PathLike) or "\0" in os.fspath(target) or target == "":
        raise InvalidArgument("INVALID_TARGET", f"{quote(str(target))} is not a target. {_FORMS}")
    if isinstance(target, str):
        if target.startswith(("unix:", "grpc://")):
            return parse_address(target)
        if target.startswith(SCHEMES):
            return DatabaseUrl(target)
        # Not echoed whole: such a target may hold a password.
        if scheme := _SCHEME.match(target):
            raise InvalidArgument("INVALID_TARGET", f"{scheme[0]} is not supported. {_FORMS}")
        if _BARE_HOST_AND_PORT.fullmatch(target) or target == ":memory:":
            raise InvalidArgument(
                "INVALID_TARGET", f"{quote(target)} would make a folder of that name. {_FORMS}"
            )
    return Path(target).expanduser().absolute()


def open_transport(
    target: str | os.PathLike[str], namespace: str, timeout_seconds: float, clock: Clock | None
) -> Transport:
    limits.require_namespace(namespace)
    if not 0 < timeout_seconds <= _MAX_TIMEOUT_SECONDS:
        raise InvalidArgument(
            "INVALID_FIELD",
            f"timeout_seconds is {timeout_seconds}. Give more than 0, up to a day.",
            field="timeout_seconds",
        )
    place = parse_target(target)
    if isinstance(place, Path | DatabaseUrl):
        from sessiondb_engine.engine import open_engine

        from .database import DatabaseTransport
        from .local import LocalTransport

        engine = open_engine(place, clock)
        transport_type = DatabaseTransport if engine.is_remote else LocalTransport
        return transport_type(engine, namespace, timeout_seconds)

    if clock is not None:
        raise InvalidArgument(
            "INVALID_FIELD", "A server keeps its own time. Leave out clock.", field="clock"
        )
    from .remote import GrpcTransport, open_channel

    return GrpcTransport(open_channel(place), place.target, namespace, timeout_seconds)
