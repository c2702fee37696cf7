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

_HOST_AND_PORT = re.compile(r"(?:grpc://)?([\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})/?", re.ASCII)


@dataclass(frozen=True)
class SocketAddress:
    path: Path
    is_local = True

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

    @property
    def target(self) -> str:
        return f"grpc://{self.for_grpc}"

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


def parse_address(text: str) -> Address:
    if text.startswith("unix:") and (name := text.removeprefix("unix:").removeprefix("//")):
        path = Path(name).expanduser().absolute()
        if not fits_a_socket(path):
            raise InvalidArgument(
                "INVALID_TARGET",
                f"The socket path {quote(str(path))} is over {MAX_SOCKET_PATH_BYTES} bytes, which "
                "the system does not allow. Choose a shorter one.",
            )
        return SocketAddress(path)
    match = _HOST_AND_PORT.fullmatch(text)
    if match is None or int(match[2]) > 65535:
        raise InvalidArgument(
            "INVALID_TARGET",
            f"{quote(text.rpartition('@')[2])} is not an address. "
            "Give unix:PATH or grpc://HOST:PORT.",
        )
    return TcpAddress(match[1], int(match[2]))


def fits_a_socket(path: Path) -> bool:
    return len(os.fsencode(path)) <= MAX_SOCKET_PATH_BYTES
