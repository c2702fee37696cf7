"""SQLite files of agent frameworks: opens one without changing it, and tells its kind."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sessiondb import Client

from .files import skipped, unreadable
from .report import Problem, ProblemKind, Report

_MARK = b"SQLite format 3\0"
_SUFFIXES = ("-wal", "-shm", "-journal")
_BUSY_SECONDS = 30
_WRITE_VERSION_AT = 18
_WAL_VERSION = b"\x02"


def is_sqlite(path: Path) -> bool:
    return _header(path).startswith(_MARK)


def is_sqlite_companion(path: Path) -> bool:
    """Whether it is the journal of a database beside it, and so is read with that."""
    name, dash, suffix = path.name.rpartition("-")
    return bool(name) and dash + suffix in _SUFFIXES and is_sqlite(path.with_name(name))


def import_sqlite(db: Client, path: Path, report: Report, tell: Callable[[Problem], None]) -> None:
    # The adapters build on the importers, so what builds on the adapters is loaded late.
    from . import openai_sqlite

    try:
        with _snapshot_of(path) as connection:
            tables = _columns_by_table(connection)
            if not (names := openai_sqlite.message_tables(tables)):
                tell(skipped(path, "an SQLite file, but not one of SQLiteSession."))
                return
            openai_sqlite.SessionsImport(db, connection, path, report, tell).run(names, tables)
            report.files += 1
    except OSError as error:
        tell(unreadable(path, error))
    except sqlite3.Error as error:
        advice = "Get a whole copy, with its -wal file if it has one, and import again."
        tell(Problem(ProblemKind.DAMAGED, path, None, f"SQLite says: {error}. {advice}"))


def _header(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_WRITE_VERSION_AT + 1)
    return b""


@contextmanager
def _snapshot_of(path: Path) -> Iterator[sqlite3.Connection]:
    """One read transaction, which a program that is still writing does not disturb."""
    path = path.resolve()
    with ExitStack() as cleanup:
        # Even a reader makes journal files beside a database in WAL mode that nobody has open.
        if _header(path)[_WRITE_VERSION_AT:] == _WAL_VERSION and not _beside(path, "-shm").exists():
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sessiondb-"))
            path = _copy_if_idle(path, Path(folder, "copy"))
        connection = sqlite3.connect(f"{path.as_uri()}?mode=ro", _BUSY_SECONDS, uri=True)
        cleanup.enter_context(closing(connection))
        connection.text_factory = lambda raw: raw.decode(errors="surrogateescape")
        connection.execute("BEGIN")
        yield connection


def _copy_if_idle(path: Path, copy: Path) -> Path:
    """The copy, or the original if a program began to use it meanwhile."""
    modified_ns = path.stat().st_mtime_ns
    shutil.copyfile(path, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(_beside(path, "-wal"), _beside(copy, "-wal"))
    is_idle = path.stat().st_mtime_ns == modified_ns and not _beside(path, "-shm").exists()
    return copy if is_idle else path


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _columns_by_table(connection: sqlite3.Connection) -> dict[str, set[str]]:
    tables: dict[str, set[str]] = {}
    for table, column in connection.execute(
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
        "WHERE t.type = 'table' AND t.sql NOT LIKE 'CREATE VIRTUAL%'"
    ):
        tables.setdefault(table, set()).add(column)
    return tables
