"""A server's address, as clients and the server both read it."""

import ipaddress
import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote as percent_encode

from sessiondb_engine.errors import InvalidArgument, quote

# Linux takes 107 bytes and macOS about 103.
MAX_SOCKET_PATH_BYTES = 100

_HOST_AND_PORT = re.compile(r"([\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})/?", re.ASCII)


@dataclass(frozen=True)
class SocketAddress:
    path: Path
    is_local = True
    has_tls = False

    @property
    def target(self) -> str:
        return f"unix:{self.path}"

    @property
    def for_grpc(self) -> str:
        return f"unix:{percent_encode(os.fsencode(self.path))}"  # gRPC reads it as a URI.


@dataclass(frozen=True)
class TcpAddress:
    host: str
    port: int
    has_tls: bool = False

    @property
    def target(self) -> str:
        return f"{'grpcs' if self.has_tls else 'grpc'}://{self.for_grpc}"

    @property
    def for_grpc(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def is_local(self) -> bool:
        try:
            return ipaddress.ip_address(self.host.strip("[]")).is_loopback
        except ValueError:
            return self.host == "localhost"


Address = SocketAddress | TcpAddress
# Servers of one store, in the order in which a client tries them.
Servers = tuple[Address, ...]


def absolute_path(name: str | os.PathLike[str]) -> Path:
    try:
        return Path(name).expanduser().absolute()
    except RuntimeError:
        cause = "no home folder is known for its ~"
    except FileNotFoundError:
        cause = "the current folder has been removed"
    raise InvalidArgument("INVALID_TARGET", f"Cannot find {name}: {cause}. Give its full path.")


def parse_address(text: str) -> Address:
    if text.startswith("unix:") and (name := text.removeprefix("unix:").removeprefix("//")):
        path = absolute_path(name)
        if not fits_a_socket(path):
            raise InvalidArgument(
                "INVALID_TARGET",
                f"The socket path {quote(str(path))} is over {MAX_SOCKET_PATH_BYTES} bytes, which "
                "the system does not allow. Choose a shorter one.",
            )
        return SocketAddress(path)
    has_tls = text.startswith("grpcs://")
    match = _HOST_AND_PORT.fullmatch(text.removeprefix("grpcs://" if has_tls else "grpc://"))
    if match is None or int(match[2]) > 65535:
        raise InvalidArgument(
            "INVALID_TARGET",
            f"{quote(text.rpartition('@')[2])} is not an address. "
            "Give unix:PATH, grpc://HOST:PORT or grpcs://HOST:PORT.",
        )
    return TcpAddress(match[1], int(match[2]), has_tls)


def parse_servers(text: str) -> Servers:
    """One address, or several of one scheme, as in `grpc://a:1,b:2`."""
    # With an @ it is no address, and is refused whole so that no piece of a password is quoted.
    if text.startswith("unix:") or "@" in text:
        return (parse_address(text),)
    scheme, separator, hosts = text.rpartition("://")
    if "://" in scheme:
        raise InvalidArgument(
            "INVALID_TARGET", "Give the scheme only once, as in grpc://HOST:PORT,HOST:PORT."
        )
    return tuple(parse_address(scheme + separator + host.strip()) for host in hosts.split(","))


def fits_a_socket(path: Path) -> bool:
    return len(os.fsencode(path)) <= MAX_SOCKET_PATH_BYTES
