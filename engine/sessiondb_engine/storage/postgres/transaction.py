"""One transaction. A statement whose answer is not needed travels with the next one that is."""

from collections.abc import Sequence

import psycopg
from psycopg import errors
from psycopg.pq.abc import PGresult

from sessiondb_engine.errors import Error, Unavailable
from sessiondb_engine.limits import MAX_STALL_SECONDS

from .connection import Connection, Statement, is_lost
from .pool import Pool

_SETTINGS = {
    "statement_timeout": "60s",
    "lock_timeout": "20s",
    # For a client that has stopped taking what is sent to it.
    "tcp_user_timeout": f"{MAX_STALL_SECONDS}s",
    # Every query is a walk along the primary key, whatever the statistics say.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "plan_cache_mode": "force_generic_plan",
    "jit": "off",
}


def _setting_up(idle_timeout: str) -> str:
    """Each setting ends with the transaction, so none reaches another client of a pooler."""
    settings = _SETTINGS | {"idle_in_transaction_session_timeout": idle_timeout}
    calls = ", ".join(f"set_config('{name}', '{value}', true)" for name, value in settings.items())
    path = "coalesce($1::text, current_setting('search_path'))"
    return f"SELECT {calls}, set_config('search_path', {path}, true)"


_SET_UP_READ = _setting_up(idle_timeout="10min")
# The timeout frees the lock of a server that has frozen.
_SET_UP_WRITE = f"""{_setting_up(idle_timeout=f"{MAX_STALL_SECONDS}s")},
    CASE WHEN current_setting('synchronous_commit') = 'off'
        THEN set_config('synchronous_commit', 'on', true) END
"""
# Its own statement, since a query does not see what was committed while it waited for the lock.
_LOCK = "SELECT pg_advisory_xact_lock($1::bigint)"
_CONFLICTS = (errors.SerializationFailure, errors.DeadlockDetected)
_INTERRUPTED = Unavailable("DATABASE_UNREACHABLE", "The transaction was interrupted. Retry.")


class Transaction:
    """It takes a connection when it first needs an answer. Always `close` it."""

    def __init__(self, pool: Pool, writes: bool) -> None:
        # Kept, because a handler or a hook may swallow the error that it causes.
        self._failure: Error | None = None
        # Whether PostgreSQL rolled it back in favour of another, so that it may be run again.
        self.has_lost_a_conflict = False
        self._pool = pool
        self._connection: Connection | None = None
        self._has_written = False
        path = None if pool.search_path is None else pool.search_path.encode()
        level = "READ COMMITTED" if writes else "REPEATABLE READ READ ONLY"
        self._unsent: list[Statement] = [
            (f"BEGIN ISOLATION LEVEL {level}", ()),
            (_SET_UP_WRITE if writes else _SET_UP_READ, (path,)),
        ]

    def lock(self, number: int) -> None:
        self._unsent.append((_LOCK, (number.to_bytes(8),)))

    def write(self, text: str, *values: bytes) -> None:
        self._has_written = True
        self._unsent.append((text, values))

    def read(self, *statements: Statement) -> list[PGresult]:
        unsent, self._unsent = self._unsent, []
        return self._run([*unsent, *statements])[len(unsent) :]

    def query(self, text: str) -> list[list[bytes]]:
        """The rows of a statement that gives no NULL."""
        [result] = self.read((text, ()))
        columns = range(result.nfields)
        return [[result.get_value(r, c) or b"" for c in columns] for r in range(result.ntuples)]

    def commit(self, *afterwards: Statement) -> None:
        """`afterwards` runs only if something was written, and its failure is ignored."""
        self._require_sound()
        if not self._has_written:
            return
        if self._connection is None:  # A first round trip may be repeated, and a commit must not.
            self.read()
        connection = self._connection
        try:
            self.read(("COMMIT", ()), *afterwards)
        except Error:
            if connection is None or connection.last_done != b"COMMIT":
                raise
        self._give_back()

    def close(self) -> None:
        """Undoes what was not committed, and does not wait for that."""
        if (connection := self._connection) is not None:
            try:
                connection.send([("ROLLBACK" if self._has_written else "COMMIT", ())])
            except psycopg.Error:
                connection.close()
            else:
                self._give_back()

    def _give_back(self) -> None:
        if (connection := self._connection) is not None:
            self._connection = None
            self._pool.give_back(connection)

    def _require_sound(self) -> None:
        if (failure := self._failure) is not None:
            raise type(failure)(failure.reason, failure.message) from None

    def _run(self, statements: Sequence[Statement]) -> list[PGresult]:
        while True:
            self._require_sound()
            # Whatever goes wrong from here on, nothing more may be sent outside the transaction.
            self._failure = _INTERRUPTED
            connection, self._connection, may_repeat = self._connection, None, False
            try:
                if connection is None:
                    connection, may_repeat = self._pool.take()
                results = connection.run(statements)
            except Error as refusal:
                self._failure = type(refusal)(refusal.reason, refusal.message)
            except psycopg.Error as error:
                if is_lost(error) or isinstance(error, errors.ReadOnlySqlTransaction):
                    self._pool.drop_idle()  # The others have most likely met the same fate.
                self.has_lost_a_conflict = isinstance(error, _CONFLICTS)
                is_stale = may_repeat and is_lost(error)
                self._failure = None if is_stale else self._pool.failures.translate(error)
            else:
                self._connection, self._failure = connection, None
                return results
            finally:
                if connection is not None and self._connection is None:
                    connection.close()
