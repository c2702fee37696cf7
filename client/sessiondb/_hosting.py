"""The client that `sessiondb serve` gives to its hook modules."""

from sessiondb_engine.engine import Engine

from ._client import Client
from ._transports.base import DEFAULT_TIMEOUT_SECONDS
from ._transports.local import LocalTransport


def host_client(engine: Engine, namespace: str) -> Client:
    """Its hooks guard every namespace. It takes over one reference to the engine."""
    transport = LocalTransport(engine, namespace, DEFAULT_TIMEOUT_SECONDS)
    transport.hook_namespace = None
    return Client(transport)
