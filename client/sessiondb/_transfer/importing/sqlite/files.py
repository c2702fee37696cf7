"""SQLite files of agent frameworks, which are told apart by their tables."""

import sqlite3
from collections.abc import Callable

from sessiondb import Client
from sessiondb._formats.files.sqlite import columns_by_table, snapshot_of
from sessiondb._formats.problems import Problem, ProblemKind, skipped, unreadable

from ..discovery import File
from ..report import Report
from . import langgraph, openai_agents

_LANGGRAPH_TABLES = {"checkpoints", "store", "writes"}


def import_sqlite(db: Client, file: File, report: Report, tell: Callable[[Problem], None]) -> None:
    path, files_before = file.path, report.files
    try:
        tables = columns_by_table(path)
        if names := openai_agents.message_tables(tables):
            with snapshot_of(path) as connection:
                openai_agents.SessionsImport(db, connection, path, report, tell).run(names, tables)
            report.files += 1
        if tables.keys() & _LANGGRAPH_TABLES and langgraph.recognises(path):
            langgraph.import_file(db, path, report, tell)
            report.files = min(report.files, files_before + 1)  # One file may be of both kinds.
        elif not (names or file.is_in_workspace):
            tell(skipped(path, "an SQLite file, but not one of SQLiteSession or LangGraph."))
    except OSError as error:
        tell(unreadable(path, error))
    except (sqlite3.Error, UnicodeError) as error:  # The second, if SQLite quotes damaged bytes.
        cause = error if isinstance(error, sqlite3.Error) else "malformed database schema"
        advice = "Get a whole copy, with its -wal file if it has one, and import again."
        tell(Problem(ProblemKind.DAMAGED, path, None, f"SQLite says: {cause}. {advice}"))
