"""Reads a target: a folder, a database's URL, or the addresses of servers."""

import os
import re
from pathlib import Path

from sessiondb_engine.errors import InvalidArgument, quote
from sessiondb_engine.storage.database_url import SCHEMES, DatabaseUrl

from .addresses import Servers, absolute_path, parse_servers

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*)://")
_BARE_HOST_AND_PORT = re.compile(r"(localhost|[0-9.]+|\[[0-9a-fA-F:]+\]):[0-9]+")
# Such as a JDBC URL, libpq's keywords, or a URL that is in quotes or has been through `Path`.
_MEANT_AS_DATABASE = re.compile(r"postgres(ql)?(\+\w+)?:/|(^|\s)(password|dbname)\s*=", re.I)
_FORMS = "Give a folder, unix:PATH, grpc://HOST:PORT, grpcs://HOST:PORT or a postgresql:// URL."


def parse_target(target: str | os.PathLike[str]) -> Path | DatabaseUrl | Servers:
    if _MEANT_AS_DATABASE.search(str(target)) and not _is_address(target):
        raise InvalidArgument(
            "INVALID_TARGET",
            "The target looks like a database's address, in a form that is not supported. Give a "
            "string that begins with postgresql://, with no quotes or spaces around it.",
        )
    if not isinstance(target, str | os.PathLike) or "\0" in os.fspath(target) or target == "":
        raise InvalidArgument("INVALID_TARGET", f"{quote(str(target))} is not a target. {_FORMS}")
    if isinstance(target, str):
        if target.startswith(("unix:", "grpc://", "grpcs://")):
            return parse_servers(target)
        if target.startswith(SCHEMES):
            return DatabaseUrl(target)
        # Not echoed whole: such a target may hold a password.
        if scheme := _SCHEME.match(target):
            raise InvalidArgument("INVALID_TARGET", f"{scheme[0]} is not supported. {_FORMS}")
        if _BARE_HOST_AND_PORT.fullmatch(target) or target == ":memory:":
            raise InvalidArgument(
                "INVALID_TARGET", f"{quote(target)} would make a folder of that name. {_FORMS}"
            )
    return absolute_path(target)


def _is_address(target: object) -> bool:
    return isinstance(target, str) and "\0" not in target and bool(_SCHEME.match(target))
