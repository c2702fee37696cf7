"""Learns of other processes' commits: at once by NOTIFY, and by the clock should that fail."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psycopg

from sessiondb_engine.errors import Error

from .connections import Pool
from .silence import Connection
from .transaction import SIGNATURE

POLL_SECONDS = 1.0
# How soon the listener notices that it is to stop, or that the database is back.
_PAUSE_SECONDS = 0.1


class Notices:
    def __init__(self, pool: Pool, store_id: int) -> None:
        self.on_commit: Callable[[], None] = lambda: None
        self._pool = pool
        self._channel = f"sessiondb_{store_id}"
        self._sender = secrets.token_hex(8)
        self._heard = 0
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sessiondb-notices", daemon=True)

    @property
    def announcement(self) -> str:
        return f"NOTIFY {self._channel}, '{self._sender}'"

    def version(self) -> int:
        """Listening begins with the first call, as most clients never wait for anything."""
        if self._thread.ident is None:
            self._thread.start()
        return self._heard + int(time.monotonic() / POLL_SECONDS)

    def close(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        while not self._stopped.is_set():
            with suppress(Error, psycopg.Error), self._pool.connect() as connection:
                self._await_promotion(connection)
                connection.execute(f"{SIGNATURE} LISTEN {self._channel}", prepare=False)
                self._hear()  # For what was committed while nobody listened.
                while not self._stopped.is_set():
                    for notice in connection.notifies(timeout=_PAUSE_SECONDS):
                        if notice.payload != self._sender:
                            self._hear()
            self._stopped.wait(_PAUSE_SECONDS)

    def _await_promotion(self, connection: Connection) -> None:
        """A standby takes no LISTEN, so its readers make do with the clock."""
        is_standby = f"{SIGNATURE} SELECT WHERE pg_is_in_recovery()"
        while connection.execute(is_standby).rowcount and not self._stopped.wait(POLL_SECONDS):
            pass

    def _hear(self) -> None:
        self._heard += 1
        self.on_commit()
