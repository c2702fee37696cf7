"""One transaction on the table of rows, as a snapshot of short keys."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import psycopg

from sessiondb_engine.errors import Error
from sessiondb_engine.limits import MIB

from ..interface import Changes, Row
from .silence import Connection

_FIRST_SCAN_ROWS = 64
_MAX_SCAN_ROWS = 4096
_MAX_SCAN_BYTES = 4 * MIB

_GET = "SELECT v FROM sessiondb_rows WHERE k = %b"
_GET_MANY = "SELECT k, v FROM sessiondb_rows WHERE k = ANY(%b)"
# A few rows can be very large, so a step of a scan is bounded by bytes too.
_SCAN = """
    SELECT k, v FROM (
        SELECT k, v, sum(octet_length(v)) OVER so_far - octet_length(v) AS bytes_before
        FROM sessiondb_rows WHERE k >= %b AND k < %b
        WINDOW so_far AS (ORDER BY k {order} ROWS UNBOUNDED PRECEDING)
        ORDER BY k {order} LIMIT %b::int
    ) AS step WHERE bytes_before < {max_bytes} ORDER BY k {order}
"""
_SCANS = {
    False: _SCAN.format(order="ASC", max_bytes=_MAX_SCAN_BYTES),
    True: _SCAN.format(order="DESC", max_bytes=_MAX_SCAN_BYTES),
}
_APPLY = """
    WITH deleted AS (DELETE FROM sessiondb_rows WHERE k = ANY(%b::bytea[]))
    INSERT INTO sessiondb_rows SELECT * FROM unnest(%b::bytea[], %b::bytea[])
    ON CONFLICT (k) DO UPDATE SET v = excluded.v
"""


class Transaction:
    def __init__(self, connection: Connection, translate: Callable[[psycopg.Error], Error]) -> None:
        # Kept, because a handler or a hook may swallow the error that it causes.
        self.failure: psycopg.Error | None = None
        self.has_written = False
        self._cursor = connection.cursor()
        self._translate = translate
        self._fetched: dict[bytes, bytes | None] = {}

    def command(self, statements: str) -> None:
        """Runs several statements in one round trip."""
        self._run(statements, None, prepare=False)

    def get(self, key: bytes) -> bytes | None:
        if key in self._fetched:
            return self._fetched[key]
        rows = self._run(_GET, (key,), binary=True).fetchall()
        return rows[0][0] if rows else None

    def prefetch(self, keys: Iterable[bytes]) -> None:
        if wanted := [key for key in dict.fromkeys(keys) if key not in self._fetched]:
            found = self._run(_GET_MANY, (wanted,), binary=True).fetchall()
            self._fetched |= dict.fromkeys(wanted) | dict(found)

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        limit = _FIRST_SCAN_ROWS
        while start < end:
            rows = self._run(_SCANS[reverse], (start, end, limit), binary=True).fetchall()
            yield from rows
            if len(rows) < limit and sum(len(value) for _, value in rows) < _MAX_SCAN_BYTES:
                return
            start, end = (start, rows[-1][0]) if reverse else (rows[-1][0] + b"\x00", end)
            limit = min(4 * limit, _MAX_SCAN_ROWS)

    def apply(self, changes: Changes) -> None:
        puts = {key: value for key, value in changes.items() if value is not None}
        deletes = [key for key in changes if key not in puts]
        self._fetched.clear()
        self.has_written = True
        self._run(_APPLY, (deletes, list(puts), list(puts.values())))

    def _run(self, query: str, parameters: Any, **options: bool) -> psycopg.Cursor[Any]:
        try:
            if self.failure is None:
                return self._cursor.execute(query, parameters, **options)
        except psycopg.Error as error:
            self.failure = error
        raise self._translate(self.failure) from None
