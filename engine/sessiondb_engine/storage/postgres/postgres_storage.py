"""Readers use snapshots. A writer first locks its partition, so it never meets a conflict."""

import os
import threading
import zlib
from collections.abc import Callable
from typing import TypeVar

from sessiondb_engine.errors import Error, NotFound, Unavailable
from sessiondb_engine.forking import postponing_forks
from sessiondb_engine.limits import MAX_STALL_SECONDS, MIB

from .. import long_keys, remote
from ..database_url import DatabaseUrl
from ..interface import Changes, Snapshot
from . import table
from .connection import Statement
from .notices import Notices
from .pool import Pool
from .rows import Rows
from .transaction import Transaction
from .url import path_to

T = TypeVar("T")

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
_SIZE = "SELECT pg_total_relation_size('sessiondb_rows')::text"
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
        self._read_only = read_only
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
        # Another client of a pooler may leave a search path of its own behind.
        self._pool.search_path = path_to(found.schema)
        if not read_only:
            ending = _END_FROZEN_WRITERS.format(seconds=MAX_STALL_SECONDS, store_id=self._store_id)
            self._pool.unblocking = ending, ()
        self._notices = Notices(self._pool, self._store_id)

    def read(self, work: Callable[[Snapshot], T]) -> T:
        return self._transact(lambda txn: self._on_snapshot(txn, work))

    def write(
        self, work: Callable[[Snapshot], Changes], partition: str = "", use_reserve: bool = False
    ) -> None:
        """The disk is PostgreSQL's to manage, so there is no reserve to use."""

        def apply(txn: Transaction) -> None:
            txn.lock(self._store_id << 32 | zlib.crc32(partition.encode()))
            if changes := self._on_snapshot(txn, work):
                Rows(txn).apply(changes)

        # Inside the transaction, NOTIFY would hold a lock on all databases during the commit.
        self._transact(apply, self._notices.announcement, writes=True)

    def require_writable(self) -> None:
        """Commits a row and its deletion, which nobody sees, and raises what a write would."""
        key = b"\x00probe" + os.urandom(8)
        # A small row may still fit in a page that has room, on a disk that has none.
        value = bytes(MIB * self._was_disk_full)

        def probe(txn: Transaction) -> None:
            Rows(txn).apply({key: value})
            Rows(txn).apply({key: None})

        # One at a time, or probes that hang would take every thread that reads.
        if not self._probing.acquire(timeout=_SECONDS_FOR_AN_EARLIER_PROBE):
            raise Unavailable(
                "COMMIT_STALLED",
                "The database has not answered a commit. Look for a synchronous standby that is "
                "missing, or a lock on the table sessiondb_rows.",
            )
        try:
            self._transact(probe, writes=True)
        finally:
            self._probing.release()
        if value:
            self._was_disk_full = False

    def size_bytes(self) -> int:
        """What the table takes on the database's disk, with its index and its dead rows."""
        return int(self._transact(lambda txn: txn.query(_SIZE))[0][0])

    def version(self) -> int:
        return self._notices.version()

    def listen(self, on_commit: Callable[[], None]) -> None:
        self._notices.on_commit = on_commit

    def tidy(self) -> None:
        """PostgreSQL clears up after dead clients by itself."""

    def close(self) -> None:
        self._notices.close()
        self._pool.close()

    def _on_snapshot(self, txn: Transaction, work: Callable[[Snapshot], T]) -> T:
        outer = remote.current.snapshot
        remote.current.snapshot = rows = remote.RemoteSnapshot(Rows(txn, self._is_format_1))
        try:
            with postponing_forks():  # A handler may hold a lock, as `cached_property` does.
                return work(long_keys.LongKeySnapshot(rows))
        finally:
            remote.current.snapshot = outer

    def _transact(
        self, work: Callable[[Transaction], T], *afterwards: Statement, writes: bool = False
    ) -> T:
        tries_left = _MAX_TRIES
        while True:
            tries_left -= 1
            txn = Transaction(self._pool, writes and not self._read_only)
            try:
                result = work(txn)
                txn.commit(*afterwards)
                return result
            except Error as error:
                self._was_disk_full |= error.reason == "DISK_FULL"
                # A commit that went unanswered may have happened. Only a request id can tell.
                if not (txn.has_lost_a_conflict and tries_left):
                    raise
            finally:
                txn.close()

    def _open_table(
        self, url: DatabaseUrl, first_rows: Changes, read_only: bool, despite_others: bool
    ) -> table.Table:
        def make_ready(txn: Transaction) -> table.Table | None:
            txn.lock(table.LOCK)
            table.create(txn, first_rows)
            table.upgrade(txn, url, despite_others)
            return table.find(txn)

        if self._pool.search_path is None:
            self._pool.search_path = self._transact(lambda txn: table.choose_path(txn, url))
        found = self._transact(table.find)
        if not read_only and (found is None or found.is_format_1):
            found = self._transact(make_ready, writes=True)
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
