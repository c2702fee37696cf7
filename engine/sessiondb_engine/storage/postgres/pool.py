"""A pool of connections that fails at once, with the cause, when the database is away.

psycopg_pool would wait out a timeout instead, and reconnect ever more slowly. The engine's threads
are few and each holds one connection at most, so the pool needs no bound of its own.
"""

import threading
import time
from contextlib import closing, suppress

import psycopg

from sessiondb_engine.errors import Error, Unavailable

from ..database_url import DatabaseUrl
from .connection import Connection, Statement
from .failures import Failures
from .url import parse, unreadable_url

# The URL overrides these. Together they find a dead host within about ten seconds.
_DEFAULTS = {
    "connect_timeout": "3",
    "keepalives_idle": "4",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
# Whatever the database's encoding. A pooler keeps this for each client.
_FIXED = {"client_encoding": "UTF8"}
# After a failed attempt, callers get its error for this long, so that a crowd makes one attempt.
_QUIET_SECONDS = 0.1
# Those who wait on a silent database share one probe's finding for this long.
_PROBE_KEPT_SECONDS = 1.0


class Pool:
    def __init__(self, url: DatabaseUrl, read_only: bool = False) -> None:
        # Run from the side for a statement that is slow, on the connection that probes.
        self.unblocking: Statement = ("SELECT", ())
        given, self.search_path = parse(url)
        self.failures = Failures(url, given.get("password"), self.search_path)
        # A reader may use a standby that it names alone. Among several, it too wants the newest.
        takes_any = read_only and "," not in given.get("host", "")
        role = {"target_session_attrs": "any" if takes_any else "read-write"}
        self._parameters = _DEFAULTS | role | given | _FIXED
        self._idle: list[Connection] = []
        self._failure: tuple[float, Error] | None = None
        self._closed = False
        self._probing = threading.Lock()
        self._probe_kept_until, self._was_frozen = 0.0, False

    def take(self) -> tuple[Connection, bool]:
        """A connection, and whether it is an old one, which may have died unnoticed."""
        try:
            return self._idle.pop(), True
        except IndexError:
            return self.connect(), False

    def give_back(self, connection: Connection) -> None:
        self._idle.append(connection)
        if self._closed:
            self.drop_idle()

    def connect(self) -> Connection:
        if self._closed:
            raise Unavailable("STORE_CLOSED", "The store has been closed.")
        if (failure := self._failure) and time.monotonic() < failure[0]:
            raise type(failure[1])(failure[1].reason, failure[1].message)
        try:
            return self._log_in()
        except UnicodeError:  # The resolver's word for a host name that cannot be one.
            raise unreadable_url() from None
        except psycopg.Error as refusal:
            error = self.failures.of_login(refusal)
            self._failure = time.monotonic() + _QUIET_SECONDS, error
            raise error from None

    def drop_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def close(self) -> None:
        self._closed = True
        self.drop_idle()

    def _log_in(self) -> Connection:
        connection = Connection(self._parameters, self._is_frozen)
        try:
            connection.introduce()
        except BaseException:
            connection.close()
            raise
        self._was_frozen = False
        return connection

    def _is_frozen(self) -> bool:
        """Whether a new connection has gone unanswered too.

        The caller must not wait for the probe. Behind a full pooler, the probe may be waiting for
        the very connection that the caller has just been given.
        """
        if time.monotonic() >= self._probe_kept_until and self._probing.acquire(blocking=False):
            try:
                threading.Thread(target=self._probe, name="sessiondb-probe", daemon=True).start()
            except RuntimeError:  # No thread starts once the main one has ended.
                self._probing.release()
        return self._was_frozen

    def _probe(self) -> None:
        try:
            with closing(Connection(self._parameters, lambda: True)) as connection:
                self._was_frozen = False
                connection.run([self.unblocking])
        except psycopg.Error as error:  # Even a refusal is a sign of life.
            self._was_frozen = isinstance(error, psycopg.errors.ConnectionTimeout)
        finally:
            self._probe_kept_until = time.monotonic() + _PROBE_KEPT_SECONDS
            self._probing.release()
