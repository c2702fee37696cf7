"""Learns of other processes' commits: by NOTIFY or else by asking, and by the clock as well."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress

import psycopg

from sessiondb_engine.errors import Error

from .connection import Connection, Statement
from .pool import Pool

POLL_SECONDS = 1.0
# How often the listener asks, and how soon it notices that it is to stop or the database is back.
_PAUSE_SECONDS = 0.1
# The second differs after any commit on the server, and reads no table.
_PROGRESS = "SELECT pg_is_in_recovery(), concat(txid_current_snapshot(), pg_last_wal_replay_lsn())"


class Notices:
    def __init__(self, pool: Pool, store_id: int) -> None:
        self.on_commit: Callable[[], None] = lambda: None
        self._pool = pool
        self._channel = f"sessiondb_{store_id}"
        self._sender = secrets.token_hex(8)
        self.announcement: Statement = f"NOTIFY {self._channel}, '{self._sender}'", ()
        self._heard = 0
        self._is_wanted = False
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="sessiondb-notices", daemon=True)

    def version(self) -> int:
        """Listening begins with the first call, as most clients never wait for anything."""
        self._is_wanted = True
        if self._thread.ident is None:
            self._thread.start()
        return self._heard + int(time.monotonic() / POLL_SECONDS)

    def close(self) -> None:
        self._stopped.set()

    def _run(self) -> None:
        while not self._stopped.is_set():
            with suppress(Error, psycopg.Error), closing(self._pool.connect()) as connection:
                self._ask_until_able_to_listen(connection)
                self._listen(connection)
            self._stopped.wait(_PAUSE_SECONDS)

    def _ask_until_able_to_listen(self, connection: Connection) -> None:
        """A standby takes no LISTEN, and a pooler would pass what it hears to other clients."""
        seen = None
        while not self._stopped.is_set():
            if self._is_wanted or seen is None:
                self._is_wanted = False
                [result] = connection.run([(_PROGRESS, ())])
                is_standby, progress = any(result.get_value(0, 0) or b""), result.get_value(0, 1)
                if connection.is_direct and not is_standby:
                    return
                if progress != seen:
                    seen = progress
                    self._hear()
            self._stopped.wait(_PAUSE_SECONDS)

    def _listen(self, connection: Connection) -> None:
        if self._stopped.is_set():
            return
        connection.run([(f"LISTEN {self._channel}", ())])
        self._hear()  # For what was committed while nobody listened.
        while not self._stopped.is_set():
            if set(connection.notifications(_PAUSE_SECONDS)) - {self._sender.encode()}:
                self._hear()

    def _hear(self) -> None:
        self._heard += 1
        self.on_commit()
