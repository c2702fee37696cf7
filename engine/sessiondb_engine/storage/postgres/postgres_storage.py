"""Readers use snapshots. A writer first locks its partition, so it never meets a conflict."""

import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

import psycopg

from sessiondb_engine.errors import Error

from .. import long_keys
from ..database_url import DatabaseUrl
from ..interface import Changes, Snapshot
from .connections import Pool
from .notices import Notices
from .transaction import Transaction

T = TypeVar("T")

_BEGIN_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
# The timeout frees the lock of a server that has frozen.
_BEGIN_WRITE = """
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '15s';
    SELECT pg_advisory_xact_lock({})
"""
_FIND_SCHEMA = """
    SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass('sessiondb_rows')
"""
# A few rows are rewritten at every commit, so they need room on their page and frequent vacuums.
# Large values come compressed.
_CREATE_TABLE = """
    CREATE TABLE IF NOT EXISTS sessiondb_rows (k bytea PRIMARY KEY, v bytea NOT NULL)
    WITH (fillfactor = 90, autovacuum_vacuum_scale_factor = 0.02);
    ALTER TABLE sessiondb_rows ALTER COLUMN v SET STORAGE EXTERNAL
"""
_CREATION_LOCK = int.from_bytes(b"sessiond")
_MAX_TRIES = 3


class PostgresStorage:
    is_remote = True
    parallel_writes = 8

    def __init__(self, url: DatabaseUrl, first_rows: Changes) -> None:
        """Opens the store in the connection's schema, or creates it there holding `first_rows`."""
        self._pool = Pool(url)
        try:
            schema = _find_schema(self._pool) or self._create_table(first_rows)
        except BaseException:
            self._pool.close()
            raise
        # By name: a restore gives the table a new oid, and all who share it must lock alike.
        self._store_id = zlib.crc32(schema.encode())
        self._notices = Notices(self._pool, self._store_id)

    def read(self, work: Callable[[Snapshot], T]) -> T:
        return self._transact(_BEGIN_READ, lambda txn: work(long_keys.LongKeySnapshot(txn)))

    def write(self, work: Callable[[Snapshot], Changes], partition: str = "") -> None:
        def apply(txn: Transaction) -> None:
            if changes := work(long_keys.LongKeySnapshot(txn)):
                changes, suspect_markers = long_keys.shorten(changes)
                txn.apply(changes)
                for marker in suspect_markers:
                    if long_keys.is_empty(txn, marker):
                        txn.apply({marker: None})

        lock = int.from_bytes(
            self._store_id.to_bytes(4) + zlib.crc32(partition.encode()).to_bytes(4), signed=True
        )
        # Inside the transaction, NOTIFY would hold a lock on all databases during the commit.
        end = f"COMMIT; {self._notices.announcement}"
        self._transact(_BEGIN_WRITE.format(lock), apply, end)

    def version(self) -> int:
        return self._notices.version()

    def listen(self, on_commit: Callable[[], None]) -> None:
        self._notices.on_commit = on_commit

    def tidy(self) -> None:
        """PostgreSQL clears up after dead clients by itself."""

    def close(self) -> None:
        self._notices.close()
        self._pool.close()

    def _transact(self, begin: str, work: Callable[[Transaction], T], end: str = "COMMIT") -> T:
        tries_left = _MAX_TRIES
        while True:
            tries_left -= 1
            connection, is_old = self._pool.take()
            txn, is_ending = Transaction(connection, self._pool.translate), False
            try:
                txn.command(begin)
                result = work(txn)
                is_ending = txn.failure is None
                txn.command(end if txn.has_written else "COMMIT")
                return result
            except BaseException:
                if txn.failure is None:
                    with suppress(Error):  # psycopg forgets its prepared statements at a rollback.
                        txn.command("ROLLBACK" if txn.has_written else "COMMIT")
                    raise
                if connection.broken:  # Then so are the others, most likely.
                    self._pool.drop_idle()
                # A commit that went unanswered may have happened. Only a request id can tell.
                is_safe = (is_old and connection.broken) or _was_rolled_back(txn.failure)
                if is_ending or not is_safe or not tries_left:
                    raise self._pool.translate(txn.failure) from None
            finally:
                self._pool.give_back(connection)

    def _create_table(self, first_rows: Changes) -> str:
        def create(txn: Transaction) -> None:
            txn.command(_CREATE_TABLE)
            if next(txn.scan(b"", b"\xff"), None) is None:  # Or another opener came first.
                txn.apply(first_rows)

        self._transact(_BEGIN_WRITE.format(_CREATION_LOCK), create)
        return _find_schema(self._pool)


def has_table(url: DatabaseUrl) -> bool:
    with closing(Pool(url)) as pool:
        return bool(_find_schema(pool))


def _find_schema(pool: Pool) -> str:
    """The name of the table's schema, or "" if there is no table."""
    connection, _ = pool.take()
    try:
        row = connection.execute(_FIND_SCHEMA, prepare=False).fetchone()
        return row[0] if row else ""
    except psycopg.Error as error:
        raise pool.translate(error) from None
    finally:
        pool.give_back(connection)


def _was_rolled_back(error: psycopg.Error) -> bool:
    return isinstance(error, psycopg.errors.SerializationFailure | psycopg.errors.DeadlockDetected)
