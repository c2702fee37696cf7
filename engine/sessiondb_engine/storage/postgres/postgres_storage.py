"""Readers use snapshots. A writer first locks its partition, so it never meets a conflict."""

import os
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import psycopg

from sessiondb_engine.errors import Error, NotFound, Unavailable
from sessiondb_engine.limits import MAX_STALL_SECONDS, MIB

from .. import long_keys
from ..database_url import DatabaseUrl
from ..interface import Changes, Snapshot
from . import table
from .connections import Pool
from .notices import Notices
from .transaction import Transaction

T = TypeVar("T")

_BEGIN_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
# The timeout frees the lock of a server that has frozen.
_BEGIN_WRITE = f"""
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '{MAX_STALL_SECONDS}s';
    SELECT pg_advisory_xact_lock({{}})
"""
# PostgreSQL's timeouts do not run while it is sending or receiving. So a writer that waits for
# a lock ends a holder that has kept the database waiting too long, as any role may for its own.
_END_FROZEN_WRITERS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE wait_event_type = 'Client' AND state_change < now() - interval '{seconds} s'
        AND pid IN (
            SELECT held.pid FROM pg_locks AS held
            JOIN pg_locks AS wanted USING (locktype, database, classid, objid)
            WHERE locktype = 'advisory' AND classid = '{store_id}' AND datname = current_database()
                AND held.granted AND NOT wanted.granted
        )
"""
_MAX_TRIES = 3
_SECONDS_FOR_AN_EARLIER_PROBE = 1.5


class PostgresStorage:
    is_remote = True
    parallel_writes = 8

    def __init__(
        self,
        url: DatabaseUrl,
        first_rows: Changes,
        read_only: bool = False,
        despite_others: bool = False,
    ) -> None:
        """Opens the store in the connection's schema.

        Unless it is `read_only`, it creates one there that holds `first_rows`, or upgrades one of
        format 1. That is refused while other programs are connected, unless `despite_others`.
        """
        self._pool = Pool(url, read_only)
        self._is_format_1 = True  # Which reads either format.
        self._was_disk_full = False
        self._probing = threading.Lock()
        try:
            found = self._open_table(url, first_rows, read_only, despite_others)
        except BaseException:
            self._pool.close()
            raise
        self._is_format_1 = found.is_format_1
        # By name: a restore gives the table a new oid, and all who share it must lock alike.
        self._store_id = zlib.crc32(found.schema.encode())
        self._pool.unblocking = _END_FROZEN_WRITERS.format(
            seconds=MAX_STALL_SECONDS, store_id=self._store_id
        )
        self._notices = Notices(self._pool, self._store_id)

    def read(self, work: Callable[[Snapshot], T]) -> T:
        return self._transact(_BEGIN_READ, lambda txn: work(long_keys.LongKeySnapshot(txn)))

    def write(
        self, work: Callable[[Snapshot], Changes], partition: str = "", use_reserve: bool = False
    ) -> None:
        """The disk is PostgreSQL's to manage, so there is no reserve to use."""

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

    def require_writable(self) -> None:
        """Commits a row and its deletion, which nobody sees, and raises what a write would."""
        key = b"\x00probe" + os.urandom(8)
        # A small row may still fit in a page that has room, on a disk that has none.
        value = bytes(MIB * self._was_disk_full)

        def probe(txn: Transaction) -> None:
            txn.apply({key: value})
            txn.apply({key: None})

        # One at a time, or probes that hang would take every thread that reads.
        if not self._probing.acquire(timeout=_SECONDS_FOR_AN_EARLIER_PROBE):
            raise Unavailable(
                "COMMIT_STALLED",
                "The database has not answered a commit. Look for a synchronous standby that is "
                "missing, or a lock on the table sessiondb_rows.",
            )
        try:
            self._transact("BEGIN ISOLATION LEVEL READ COMMITTED", probe)
        finally:
            self._probing.release()
        if value:
            self._was_disk_full = False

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
            txn, is_ending = Transaction(connection, self._pool.translate, self._is_format_1), False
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
                self._was_disk_full |= isinstance(txn.failure, psycopg.errors.DiskFull)
                is_demoted = isinstance(txn.failure, psycopg.errors.ReadOnlySqlTransaction)
                if connection.broken or is_demoted:  # Then so are the others, most likely.
                    self._pool.drop_idle()
                # A commit that went unanswered may have happened. Only a request id can tell.
                is_safe = (is_old and connection.broken) or _was_rolled_back(txn.failure)
                if is_ending or not is_safe or not tries_left:
                    raise self._pool.translate(txn.failure) from None
            finally:
                self._pool.give_back(connection)

    def _open_table(
        self, url: DatabaseUrl, first_rows: Changes, read_only: bool, despite_others: bool
    ) -> table.Table:
        def make_ready(txn: Transaction) -> table.Table | None:
            table.create(txn, first_rows)
            table.upgrade(txn, url, despite_others)
            return table.find(txn)

        found = self._transact(_BEGIN_READ, table.find)
        if not read_only and (found is None or found.is_format_1):
            found = self._transact(_BEGIN_WRITE.format(table.LOCK), make_ready)
        if found is None:
            raise NotFound(
                "STORE_NOT_FOUND",
                f"There is no store at {url}. Check the database, the schema and the role's "
                "privileges.",
            )
        return found


def has_table(url: DatabaseUrl) -> bool:
    try:
        PostgresStorage(url, {}, read_only=True).close()
    except NotFound:
        return False
    return True


def _was_rolled_back(error: psycopg.Error) -> bool:
    return isinstance(error, psycopg.errors.SerializationFailure | psycopg.errors.DeadlockDetected)
