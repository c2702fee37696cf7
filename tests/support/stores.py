"""A real store for one test, reached over one of the transports."""

import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import sessiondb
from sessiondb_common.addresses import SocketAddress
from sessiondb_common.targets import parse_target
from sessiondb_engine.engine import open_engine
from sessiondb_service.grpc.server import serving

from .blocking import Blocking
from .spies import Spy

TRANSPORTS = ["embedded", "grpc", "asyncio", "asyncio-grpc"]
START = datetime(2026, 5, 1, 9, 0, tzinfo=UTC)


class Clock:
    """It stands still until a test moves it."""

    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now

    def advance(self, **duration):
        self.now += timedelta(**duration)
        return self.now


class Store:
    def __init__(self, path, transport, clock, loop):
        self.path = path
        self._transport = transport
        self._loop = loop
        self._cleanup = ExitStack()
        # In the process that holds the store, whatever the transport: hooks are added here.
        self.holder = self._cleanup.enter_context(sessiondb.connect(path, clock=clock))
        self.target = self._serve() if transport.endswith("grpc") else str(path)

    def connect(self, **options):
        if self._transport.startswith("asyncio"):
            client = Blocking(sessiondb.connect_async(self.target, **options), self._loop)
        else:
            client = sessiondb.connect(self.target, **options)
        return self._cleanup.enter_context(client)

    def spy(self):
        spy = Spy(self.target)
        self._cleanup.enter_context(spy.client)
        return spy

    def all_bytes(self):
        """Every key and value, as the back end holds them."""
        storage = self.holder._transport.engine._storage
        return storage.read(lambda rows: b"".join(map(b"".join, rows.scan(b"\x00", b"\xff"))))

    def check_and_close(self):
        with self._cleanup:
            assert list(self.holder.check(all_namespaces=True).faults) == []

    def _serve(self):
        # pytest's own folders can be too long for a socket.
        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory())
        engine = open_engine(parse_target(self.path))
        self._cleanup.callback(engine.release)
        server = Blocking(serving(engine, SocketAddress(Path(folder, "s"))), self._loop)
        self._cleanup.enter_context(server)
        return f"unix:{folder}/s"
