"""One transaction on the table of rows, as a snapshot of short keys."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import psycopg

from sessiondb_engine.errors import Error
from sessiondb_engine.limits import MIB

from ..interface import Changes, Row
from ..lineage import HEADER_KEY, LINEAGE_KEY
from .silence import Connection

_FIRST_SCAN_ROWS = 64
_MAX_SCAN_ROWS = 4096
_MAX_SCAN_BYTES = 4 * MIB

# Begins every statement, so that an upgrade can tell this release's connections from others.
SIGNATURE = "/* sessiondb 2 */"

# Naming the columns by position reads format 1, and goes on doing so through its upgrade.
_ROWS = {False: "sessiondb_rows", True: "sessiondb_rows AS rows (key, v)"}
_GET = "SELECT v FROM {rows} WHERE key = %b"
_GET_MANY = "SELECT key, v FROM {rows} WHERE key = ANY(%b)"
# A few rows can be very large, so a step of a scan is bounded by bytes too.
_SCAN = f"""
    SELECT key, v FROM (
        SELECT key, v, sum(octet_length(v)) OVER so_far - octet_length(v) AS bytes_before
        FROM {{rows}} WHERE key >= %b AND key < %b
        WINDOW so_far AS (ORDER BY key {{order}} ROWS UNBOUNDED PRECEDING)
        ORDER BY key {{order}} LIMIT %b::int
    ) AS step WHERE bytes_before < {_MAX_SCAN_BYTES} ORDER BY key {{order}}
"""
# A failover or a recovery to an earlier time begins a new timeline, which the control file shows
# first as the end of recovery, and then in its checkpoint. Restoring a dump inserts the header
# anew, by another transaction or in another database.
_LINEAGE = """
    SELECT convert_to(concat_ws('/',
        (SELECT system_identifier FROM pg_control_system()),
        greatest(
            (SELECT min_recovery_end_timeline FROM pg_control_recovery()),
            (SELECT timeline_id FROM pg_control_checkpoint())
        ),
        (SELECT oid FROM pg_database WHERE datname = current_database()),
        (SELECT xmin FROM {rows} WHERE key = %b)
    ), 'UTF8')
"""
_APPLY = """
    WITH deleted AS (DELETE FROM sessiondb_rows WHERE key = ANY(%b::bytea[]))
    INSERT INTO sessiondb_rows (key, v) SELECT * FROM unnest(%b::bytea[], %b::bytea[])
    ON CONFLICT (key) DO UPDATE SET v = excluded.v
"""


@cache
def _read_statement(template: str, is_format_1: bool, reverse: bool = False) -> str:
    return template.format(rows=_ROWS[is_format_1], order="DESC" if reverse else "ASC")


class Transaction:
    def __init__(
        self, connection: Connection, translate: Callable[[psycopg.Error], Error], is_format_1: bool
    ) -> None:
        # Kept, because a handler or a hook may swallow the error that it causes.
        self.failure: psycopg.Error | None = None
        self.has_written = False
        self._cursor = connection.cursor()
        self._translate = translate
        self._is_format_1 = is_format_1
        self._fetched: dict[bytes, bytes | None] = {}

    def command(self, statements: str) -> None:
        """Runs several statements in one round trip."""
        self._run(statements, None, prepare=False)

    def query(self, statement: str) -> list[Any]:
        return self._run(statement, None, prepare=False).fetchall()

    def get(self, key: bytes) -> bytes | None:
        if key in self._fetched:
            return self._fetched[key]
        rows = (
            self._read(_LINEAGE, (HEADER_KEY,)) if key == LINEAGE_KEY else self._read(_GET, (key,))
        )
        return rows[0][0] if rows else None

    def prefetch(self, keys: Iterable[bytes]) -> None:
        if wanted := [key for key in dict.fromkeys(keys) if key not in self._fetched]:
            found = self._read(_GET_MANY, (wanted,))
            self._fetched |= dict.fromkeys(wanted) | dict(found)

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        limit = _FIRST_SCAN_ROWS
        while start < end:
            rows = self._read(_SCAN, (start, end, limit), reverse)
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

    def _read(self, template: str, parameters: Any, reverse: bool = False) -> list[Any]:
        statement = _read_statement(template, self._is_format_1, reverse)
        return self._run(statement, parameters, binary=True).fetchall()

    def _run(self, query: str, parameters: Any, **options: bool) -> psycopg.Cursor[Any]:
        try:
            if self.failure is None:
                return self._cursor.execute(SIGNATURE + query, parameters, **options)
        except psycopg.Error as error:
            self.failure = error.with_traceback(None)  # Its frames refer back to us.
        raise self._translate(self.failure) from None
