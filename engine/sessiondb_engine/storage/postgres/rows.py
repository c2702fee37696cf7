"""The statements that read and change the table of rows."""

import struct
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain, takewhile
from typing import Any

from psycopg.pq.abc import PGresult

from sessiondb_engine.limits import MIB

from .. import long_keys
from ..interface import Changes, Row
from ..lineage import HEADER_KEY, LINEAGE_KEY
from ..remote import Fetched, Range, Step
from .connection import Statement
from .transaction import Transaction

# What one round trip may bring, shared out among all that it asks for.
_MAX_FETCH_BYTES = 16 * MIB
_MAX_FETCH_ROWS = 65_536
_MAX_STEP_BYTES = 4 * MIB
_ANY_SIZE = 2**31 - 1

# Naming the columns by position reads format 1, and goes on doing so through its upgrade.
_ROWS = {False: "sessiondb_rows", True: "sessiondb_rows AS rows (key, v)"}
# A few rows can be very large, so a step of a scan is bounded by bytes too.
_STEP = """
    SELECT key, v FROM (
        SELECT key, v, sum(octet_length(v)) OVER so_far - octet_length(v) AS bytes_before
        FROM {rows} WHERE key >= {low} AND key < {high}
        WINDOW so_far AS (ORDER BY key {order} ROWS UNBOUNDED PRECEDING)
        ORDER BY key {order} LIMIT $3::int
    ) AS step WHERE bytes_before < $4::int ORDER BY key {order}
"""
_SCAN_ONE = _STEP.replace("{low}", "$1::bytea").replace("{high}", "$2::bytea")
# In these, a value that is larger than its share comes as NULL.
_GET = """
    SELECT key, CASE WHEN octet_length(v) <= $2::int THEN v END
    FROM {rows} WHERE key = ANY($1::bytea[])
"""
_SCAN = f"""
    SELECT key, CASE WHEN octet_length(v) <= $5::int THEN v END, place
    FROM unnest($1::bytea[], $2::bytea[]) WITH ORDINALITY AS ranges (low, high, place),
        LATERAL ({_STEP.replace("{low}", "low").replace("{high}", "high")}) AS steps
    ORDER BY place, key {{order}}
"""
# Gives the range of each scan, and its first row if it has one. A packed text begins with 2 and
# ends at a NUL, and a number begins with 20 plus its length. After a text that has a NUL inside
# it, the next range would lead back to the same row, and so the walk ends.
_SKIP = """
    WITH RECURSIVE scans (low, high, key, v, shared) AS (
        SELECT $1::bytea, $2::bytea, NULL::bytea, NULL::bytea, ''::bytea
        UNION ALL
        SELECT next.low, next.high, found.* FROM scans, LATERAL (
            SELECT
                CASE WHEN {reverse} OR key IS NULL THEN low ELSE shared || decode('fe', 'hex') END,
                CASE WHEN {reverse} AND key IS NOT NULL THEN shared ELSE high END
        ) AS next (low, high) LEFT JOIN LATERAL (
            SELECT key, CASE WHEN octet_length(v) <= $5::int THEN v END, substr(key, 1, $3::int +
                CASE WHEN substr(key, $3::int + 1, 1) = decode('02', 'hex')
                THEN position(decode('00', 'hex') IN substr(key, $3::int + 1))
                ELSE 1 + abs(get_byte(key || decode('14', 'hex'), $3::int) - 20) END)
            FROM {rows} WHERE key >= next.low AND key < next.high ORDER BY key {order} LIMIT 1
        ) AS found ON true
        WHERE scans.shared = '' OR scans.key < next.low OR scans.key >= next.high
    )
    SELECT low, high, key, v FROM scans OFFSET 1 LIMIT $4::int
"""
# A failover or a recovery to an earlier time begins a new timeline, which the control file shows
# first as the end of recovery, and then in its checkpoint. Restoring a dump inserts the header
# anew, by another transaction or in another database.
_LINEAGE = """
    SELECT $1::bytea, convert_to(concat_ws('/',
        (SELECT system_identifier FROM pg_control_system()),
        greatest(
            (SELECT min_recovery_end_timeline FROM pg_control_recovery()),
            (SELECT timeline_id FROM pg_control_checkpoint())
        ),
        (SELECT oid FROM pg_database WHERE datname = current_database()),
        (SELECT xmin FROM {rows} WHERE key = $2::bytea)
    ), 'UTF8')
"""
_HEADER = f"decode('{HEADER_KEY.hex()}', 'hex')"
# Nobody can open a table that has been emptied, header and all. So a write to one adds a row of
# NULLs, which fails it.
_APPLY = f"""
    WITH deleted AS (DELETE FROM sessiondb_rows WHERE key = ANY($1::bytea[]))
    INSERT INTO sessiondb_rows (key, v) SELECT * FROM unnest($2::bytea[], $3::bytea[])
    UNION ALL SELECT NULL, NULL
    WHERE NOT EXISTS (SELECT FROM sessiondb_rows WHERE key = {_HEADER}) AND {_HEADER} <> ALL($2)
    ON CONFLICT (key) DO UPDATE SET v = excluded.v
"""
_DELETE_IF_EMPTY = """
    DELETE FROM sessiondb_rows WHERE key = $1::bytea
        AND NOT EXISTS (SELECT FROM sessiondb_rows WHERE key >= $2::bytea AND key < $3::bytea)
"""

_int = struct.Struct("!i").pack
# One dimension, no NULLs, and the type bytea.
_ARRAY_HEADER = struct.pack("!iii", 1, 0, 17)


class Rows:
    def __init__(self, txn: Transaction, is_format_1: bool = False) -> None:
        self._txn = txn
        self._is_format_1 = is_format_1

    def fetch(self, keys: Sequence[bytes], ranges: Sequence[Range], rows_each: int) -> Fetched:
        asked = len(keys) + len(ranges)
        if asked == 1 and ranges:
            return {}, {ranges[0]: self._scan_one(ranges[0], rows_each)}
        share = _MAX_FETCH_BYTES // asked
        largest = _int(share if asked > 1 else _ANY_SIZE)
        step_bytes = min(share, _MAX_STEP_BYTES)
        step_rows = min(rows_each, _MAX_FETCH_ROWS // asked + 1)
        directions = [
            group for way in (False, True) if (group := [r for r in ranges if r.reverse == way])
        ]

        statements: list[Statement] = []
        for group in directions:
            bounds = _array([each.start for each in group]), _array([each.end for each in group])
            text = _text(_SCAN, self._is_format_1, group[0].reverse)
            statements.append((text, (*bounds, _int(step_rows), _int(step_bytes), largest)))
        if keys:
            statements.append((_text(_GET, self._is_format_1), (_array(keys), largest)))
        if LINEAGE_KEY in keys:
            statements.append((_text(_LINEAGE, self._is_format_1), (LINEAGE_KEY, HEADER_KEY)))
        results = self._txn.read(*statements)

        steps: dict[Range, Step] = {}
        for group, result in zip(directions, results, strict=False):
            steps.update(_steps(group, result, step_rows, step_bytes))
        values: dict[bytes, bytes | None] = dict.fromkeys(keys)
        for result in results[len(directions) :]:
            for key, value in _rows_of(result):
                if value is None:
                    del values[key]
                else:
                    values[key] = value
        return values, steps

    def fetch_skipping(self, first: Range, offset: int, count: int) -> dict[Range, Step]:
        values = first.start, first.end, _int(offset), _int(count), _int(_MAX_FETCH_BYTES // count)
        [result] = self._txn.read((_text(_SKIP, self._is_format_1, first.reverse), values))
        return {
            Range(low, high, first.reverse): Step([(key, value)] if key else [], is_last=not key)
            for low, high, key, value in _rows_of(result)
            if key is None or value is not None
        }

    def show_life(self) -> None:
        self._txn.query("SELECT")

    def apply(self, changes: Changes) -> None:
        changes, suspect_markers = long_keys.shorten(changes)
        puts = {key: value for key, value in changes.items() if value is not None}
        deletes = [key for key in changes if key not in puts]
        self._txn.write(_APPLY, _array(deletes), _array(puts), _array(puts.values()))
        for marker in suspect_markers:
            self._txn.write(_DELETE_IF_EMPTY, marker, *long_keys.range_under(marker))

    def _scan_one(self, scan: Range, max_rows: int) -> Step:
        """Quicker for many rows than the statement for many ranges, which sorts them."""
        values = scan.start, scan.end, _int(max_rows), _int(_MAX_STEP_BYTES)
        [result] = self._txn.read((_text(_SCAN_ONE, self._is_format_1, scan.reverse), values))
        rows = list(_rows_of(result))
        return Step(rows, _has_room(rows, max_rows, _MAX_STEP_BYTES))


@cache
def _text(template: str, is_format_1: bool, reverse: bool = False) -> str:
    order = "DESC" if reverse else "ASC"
    return template.format(rows=_ROWS[is_format_1], order=order, reverse=reverse)


def _array(items: Collection[bytes]) -> bytes:
    elements = chain.from_iterable(zip(map(_int, map(len, items)), items, strict=True))
    return b"".join([_ARRAY_HEADER, _int(len(items)), _int(1), *elements])


def _rows_of(result: PGresult) -> Iterator[Any]:
    value, rows = result.get_value, range(result.ntuples)
    columns = ([value(row, column) for row in rows] for column in range(result.nfields))
    return zip(*columns, strict=True)


def _steps(
    ranges: Sequence[Range], result: PGresult, max_rows: int, max_bytes: int
) -> Iterator[tuple[Range, Step]]:
    """Leaves out a range whose first row was too large."""
    found: list[list[Row]] = [[] for _ in ranges]
    for key, value, place in _rows_of(result):
        found[int.from_bytes(place) - 1].append((key, value))
    for each, rows in zip(ranges, found, strict=True):
        whole = list(takewhile(lambda row: row[1] is not None, rows))
        if whole or not rows:
            yield (
                each,
                Step(whole, len(whole) == len(rows) and _has_room(rows, max_rows, max_bytes)),
            )


def _has_room(rows: list[Row], max_rows: int, max_bytes: int) -> bool:
    """If a step could have held more, its range has no more."""
    return len(rows) < max_rows and sum(len(value) for _, value in rows) < max_bytes
