"""SQLite files of agent frameworks, which are told apart by their tables."""

import sqlite3
from collections.abc import Callable

from sessiondb import Client

from . import langgraph_sqlite
from .files import File, skipped, unreadable
from .report import Problem, ProblemKind, Report
from .sqlite_reading import columns_by_table, snapshot_of

_LANGGRAPH_TABLES = {"checkpoints", "store", "writes"}


def import_sqlite(db: Client, file: File, report: Report, tell: Callable[[Problem], None]) -> None:
    # The adapters build on the importers, so what builds on the adapters is loaded late.
    from . import openai_sqlite

    path, files_before = file.path, report.files
    try:
        tables = columns_by_table(path)
        if names := openai_sqlite.message_tables(tables):
            with snapshot_of(path) as connection:
                openai_sqlite.SessionsImport(db, connection, path, report, tell).run(names, tables)
            report.files += 1
        if tables.keys() & _LANGGRAPH_TABLES and langgraph_sqlite.recognises(path):
            langgraph_sqlite.import_file(db, path, report, tell)
            report.files = min(report.files, files_before + 1)  # One file may be of both kinds.
        elif not (names or file.is_in_workspace):
            tell(skipped(path, "an SQLite file, but not one of SQLiteSession or LangGraph."))
    except OSError as error:
        tell(unreadable(path, error))
    except (sqlite3.Error, UnicodeError) as error:  # The second, if SQLite quotes damaged bytes.
        cause = error if isinstance(error, sqlite3.Error) else "malformed database schema"
        advice = "Get a whole copy, with its -wal file if it has one, and import again."
        tell(Problem(ProblemKind.DAMAGED, path, None, f"SQLite says: {cause}. {advice}"))
