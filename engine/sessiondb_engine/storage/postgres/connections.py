"""A pool of connections that fails at once, with the cause, when the database is away.

psycopg_pool would wait out a timeout instead, and reconnect ever more slowly. The engine's threads
are few and each holds one connection at most, so the pool needs no bound of its own.
"""

import os
import re
import threading
import time
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from sessiondb_engine.errors import (
    Error,
    FailedPrecondition,
    InvalidArgument,
    LimitExceeded,
    Unavailable,
)
from sessiondb_engine.limits import MAX_STALL_SECONDS

from ..database_url import DatabaseUrl
from .silence import Connection
from .transaction import SIGNATURE

# The URL overrides these. Together they find a dead host within about ten seconds.
_DEFAULTS = {
    "application_name": "sessiondb",
    "connect_timeout": "3",
    "keepalives_idle": "4",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
# Whatever the database's encoding. With SQL_ASCII, psycopg would return bytes for text.
_FIXED = {"client_encoding": "UTF8"}
_SESSION_SETUP = f"""{SIGNATURE}
    SET statement_timeout = '60s';
    SET lock_timeout = '20s';
    SET idle_in_transaction_session_timeout = '10min';
    -- For a client that has stopped taking what is sent to it.
    SET tcp_user_timeout = '{MAX_STALL_SECONDS}s';
    -- Every query is a walk along the primary key, whatever the statistics say.
    SET enable_seqscan = off;
    SET enable_bitmapscan = off;
    SET plan_cache_mode = force_generic_plan;
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
# After a failed attempt, callers get its error for this long, so that a crowd makes one attempt.
_QUIET_SECONDS = 0.1
# libpq gives no code for a refused login. These are the words of the refusals that will not pass.
_LASTING_REFUSALS = (
    "authentication failed",
    "no password supplied",
    "does not exist",
    "pg_hba.conf",
    "permission denied",
    "not permitted to log in",
    "invalid ",
)
# Those who wait on a silent database share one probe's finding for this long.
_PROBE_KEPT_SECONDS = 1.0
_STRAY_PASSWORD = re.compile(r"[?&;\s](ssl)?password=", re.IGNORECASE)


class Pool:
    def __init__(self, url: DatabaseUrl, read_only: bool = False) -> None:
        # Run from the side for a statement that is slow, on the connection that probes.
        self.unblocking = ""
        self._url = url
        given = _parse(url)
        # A reader may use a standby that it names alone. Among several, it too wants the newest.
        takes_any = read_only and "," not in given.get("host", "")
        role = {"target_session_attrs": "any" if takes_any else "read-write"}
        self._parameters = _DEFAULTS | role | given | _FIXED
        self._setup = _SESSION_SETUP + "; SET default_transaction_read_only = on" * read_only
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
        is_clean = connection.pgconn.transaction_status == psycopg.pq.TransactionStatus.IDLE
        if is_clean and not self._closed:
            self._idle.append(connection)
        else:
            connection.close()

    def connect(self) -> Connection:
        if self._closed:
            raise Unavailable("STORE_CLOSED", "The store has been closed.")
        if (failure := self._failure) and time.monotonic() < failure[0]:
            raise type(failure[1])(failure[1].reason, failure[1].message)
        try:
            connection = self._log_in()
            connection.probe = self._probe
            connection.execute(self._setup)
        except psycopg.Error as refusal:
            error = self._refusal(refusal)
            self._failure = time.monotonic() + _QUIET_SECONDS, error
            raise error from None
        connection.prepare_threshold = 0
        return connection

    def drop_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def close(self) -> None:
        self._closed = True
        self.drop_idle()

    def translate(self, error: psycopg.Error) -> Error:
        if isinstance(error, psycopg.errors.DiskFull):
            return LimitExceeded(
                "DISK_FULL",
                f"The disk of {self._url} is full. Nothing was written. Free some space, then "
                "retry.",
            )
        if isinstance(error, psycopg.errors.UndefinedColumn):
            return FailedPrecondition(
                "FORMAT_CHANGED",
                f"The table sessiondb_rows at {self._url} does not have the columns that this "
                "process knows. It was upgraded by a newer sessiondb, restored from an older "
                "one, or made by something else. Nothing was written. Connect again.",
            )
        if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
            return Unavailable(
                "DATABASE_READ_ONLY",
                f"The database at {self._url} takes no writes at present. Nothing was written. "
                "Check whether it has become a standby, or was made read-only for lack of space.",
            )
        passing = (
            psycopg.OperationalError,
            psycopg.errors.IdleInTransactionSessionTimeout,
        )
        if isinstance(error, passing):
            return self._unreachable(error)
        return self._unusable(error)

    def _log_in(self) -> Connection:
        parameters: dict[str, Any] = self._parameters
        try:
            return Connection.connect(autocommit=True, prepare_threshold=None, **parameters)
        except UnicodeError:  # The resolver's word for a host name that cannot be one.
            raise _unreadable_url() from None

    def _probe(self) -> bool:
        """Whether a new connection goes unanswered too. Even a refusal is a sign of life."""
        with self._probing:
            if time.monotonic() >= self._probe_kept_until:
                self._was_frozen = False
                try:
                    with self._log_in() as connection:
                        connection.execute(SIGNATURE + self.unblocking)
                except psycopg.Error as error:
                    self._was_frozen = isinstance(error, psycopg.errors.ConnectionTimeout)
                self._probe_kept_until = time.monotonic() + _PROBE_KEPT_SECONDS
            return self._was_frozen

    def _refusal(self, error: psycopg.Error) -> Error:
        if any(words in str(error) for words in _LASTING_REFUSALS):
            return self._unusable(error)
        return self._unreachable(error)

    def _unreachable(self, error: psycopg.Error) -> Error:
        return Unavailable(
            "DATABASE_UNREACHABLE",
            f"The database at {self._url} is not available ({self._cause(error)}). Check that "
            "PostgreSQL is running there, then retry.",
        )

    def _unusable(self, error: psycopg.Error) -> Error:
        return FailedPrecondition(
            "STORE_UNUSABLE",
            f"Cannot use the database at {self._url} ({self._cause(error)}). Check the URL, the "
            "password and the role's privileges.",
        )

    def _cause(self, error: psycopg.Error) -> str:
        """The first line only: the details that follow may quote a row."""
        cause = str(error).partition("\n")[0].rpartition("failed: ")[2]
        for secret in (self._parameters.get("password"), os.environ.get("PGPASSWORD")):
            if secret:
                cause = cause.replace(secret, "***")
        return " ".join(cause.split())


def _parse(url: DatabaseUrl) -> dict[str, str]:
    try:
        parameters = {k: str(v) for k, v in conninfo_to_dict(url.secret_text).items()}
    except (psycopg.Error, UnicodeError):  # Its text quotes the URL.
        raise _unreadable_url() from None
    # A mistyped URL spills its password into other parts, where an error would show it.
    if (
        "@" in parameters.get("host", "") + parameters.get("dbname", "")
        or not re.fullmatch(r"[0-9,]*", parameters.get("port", ""))
        or any(_STRAY_PASSWORD.search(value) for value in parameters.values())
    ):
        raise _unreadable_url()
    return parameters


def _unreadable_url() -> Error:
    return InvalidArgument(
        "INVALID_TARGET",
        "The PostgreSQL URL cannot be read. Give postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with any of @ / ? % in the password percent-encoded, and only libpq's options, after a ?.",
    )
