"""Reads the file of LangGraph's SqliteSaver or SqliteStore, for its adapters to carry on from.

    if langgraph_sqlite.recognises(path):
        langgraph_sqlite.import_file(db, path, report, tell)

`import_file` adds to the counts of `report`, and gives each problem to `tell`, which is to count
it. It raises only for a problem with the store. This module loads without LangGraph, and a file is
reported as skipped if that is missing.

The file is only read. State is copied as bytes, and no object in it is ever built.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from sessiondb import Client, InvalidArgument, LimitExceeded
from sessiondb._formats.files.sqlite import is_sqlite
from sessiondb._formats.problems import Problem, ProblemKind, skipped, unreadable

from ..report import Report

# The columns that mark each table, and the order in which its rows are wanted. Writes go first:
# a checkpoint's delta channels are rebuilt from them.
_TABLES = {
    "writes": ({"thread_id", "checkpoint_id", "task_id", "idx"}, "thread_id, checkpoint_id"),
    "checkpoints": ({"thread_id", "checkpoint_id", "checkpoint"}, "thread_id, checkpoint_id"),
    "store": ({"prefix", "key", "value", "created_at"}, "updated_at"),
}


def recognises(path: Path) -> bool:
    if not is_sqlite(path):
        return False
    try:
        with closing(_File(path)) as source:
            return bool(source.tables())
    except (OSError, sqlite3.Error, UnicodeDecodeError):
        return False


def import_file(db: Client, path: Path, report: Report, tell: Callable[[Problem], None]) -> None:
    try:
        from .langgraph_rows import BadRow, RowImporter
    except ImportError as error:
        tell(skipped(path, f"a LangGraph database. {error}"))
        return

    def tell_damage(message: str) -> None:
        tell(Problem(ProblemKind.DAMAGED, path, None, message))

    importer = RowImporter(db, report)
    try:
        with closing(_File(path)) as source:
            for table in source.tables():
                for rowid, row in source.rows(table):
                    try:
                        if isinstance(row, str):
                            raise BadRow(f"SQLite cannot read it ({row})")
                        if repair := importer.add(table, row):
                            message = f"row {rowid} of {table}: {repair}."
                            tell(Problem(ProblemKind.REPAIRED, path, None, message))
                    except (BadRow, InvalidArgument, LimitExceeded) as fault:
                        if getattr(fault, "reason", "") in ("QUOTA_EXCEEDED", "DISK_FULL"):
                            raise  # No fault of the row's.
                        tell_damage(
                            f"row {rowid} of {table} was left out: {fault}".rstrip(".") + "."
                        )
        report.files += 1
    except OSError as error:
        tell(unreadable(path, error))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        tell_damage(f"SQLite cannot read all of it ({error}). Get a whole copy and import again.")
    except _Changed:
        tell_damage("it was written to during the import. Import it again for the rest.")


class _Changed(Exception):
    pass


class _File:
    """One snapshot of a database, with its text as bytes so that a bad row spoils no other."""

    def __init__(self, path: Path) -> None:
        self._path = path = path.resolve()
        self._stamp = self._current_stamp()
        # Even a reader leaves two files beside a closed database, unless it calls it immutable.
        self._is_closed = not any(Path(f"{path}-{end}").exists() for end in ("wal", "journal"))
        options = "mode=ro&immutable=1" if self._is_closed else "mode=ro"
        self._connection = sqlite3.connect(f"{path.as_uri()}?{options}", uri=True)
        self._connection.text_factory = bytes
        self._connection.row_factory = sqlite3.Row

    def tables(self) -> list[str]:
        execute = self._connection.execute
        execute("PRAGMA trusted_schema = OFF")
        execute("BEGIN")
        # A view or a virtual table has no page, and reading it would run what the file says.
        real = {row[0] for row in execute("SELECT name FROM sqlite_master WHERE rootpage > 0")}
        return [
            table
            for table, (columns, _) in _TABLES.items()
            if table.encode() in real and columns <= self._columns(table)
        ]

    def rows(self, table: str) -> Iterator[tuple[int, dict[str, Any] | str]]:
        """Each row, or what is wrong with it."""
        execute = self._connection.execute
        for (rowid,) in execute(
            f"SELECT rowid FROM {table} ORDER BY {_TABLES[table][1]}"
        ).fetchall():
            row: dict[str, Any] | str
            try:
                found = execute(f"SELECT * FROM {table} WHERE rowid = ?", [rowid]).fetchone()
                row = dict(found) if found else "it is only in the index"
            except sqlite3.DatabaseError as error:
                row = str(error)
            if self._is_closed and self._current_stamp() != self._stamp:
                raise _Changed
            yield rowid, row

    def close(self) -> None:
        self._connection.close()

    def _columns(self, table: str) -> set[str]:
        rows = self._connection.execute(f"PRAGMA table_info({table})")
        return {row["name"].decode(errors="replace") for row in rows}

    def _current_stamp(self) -> tuple[int, int]:
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns
