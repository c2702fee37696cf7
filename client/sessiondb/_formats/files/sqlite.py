"""Opens an SQLite file without changing it or its folder."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

SQLITE_MARK = b"SQLite format 3\0"

_SUFFIXES = ("-wal", "-shm", "-journal")
_BUSY_SECONDS = 30
_WRITE_VERSION_AT = 18
_WAL_VERSION = b"\x02"


def is_sqlite(path: Path) -> bool:
    return _header(path).startswith(SQLITE_MARK)


def is_sqlite_companion(path: Path) -> bool:
    """Whether it is the journal of a database beside it, and so is read with that."""
    name, dash, suffix = path.name.rpartition("-")
    return bool(name) and dash + suffix in _SUFFIXES and is_sqlite(path.with_name(name))


def columns_by_table(path: Path) -> dict[str, set[str]]:
    tables: dict[str, set[str]] = {}
    with snapshot_of(path, is_a_glance=True) as connection:
        # A view or a virtual table has no page, and reading it would run what the file says.
        for table, column in connection.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND t.rootpage > 0"
        ):
            tables.setdefault(table, set()).add(column)
    return tables


@contextmanager
def snapshot_of(path: Path, *, is_a_glance: bool = False) -> Iterator[sqlite3.Connection]:
    """One read transaction, which a program that is still writing does not disturb."""
    path, options = path.resolve(), "mode=ro"
    with ExitStack() as cleanup:
        # Even a reader makes journal files beside a database in WAL mode that nobody has open.
        if _header(path)[_WRITE_VERSION_AT:] == _WAL_VERSION and not _beside(path, "-shm").exists():
            if is_a_glance and not _beside(path, "-wal").exists():
                options += "&immutable=1"  # It takes no lock, so it is no good for a long read.
            else:
                folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sessiondb-"))
                path = _copy_if_idle(path, Path(folder, "copy"))
        connection = sqlite3.connect(f"{path.as_uri()}?{options}", _BUSY_SECONDS, uri=True)
        cleanup.enter_context(closing(connection))
        connection.text_factory = lambda raw: raw.decode(errors="surrogateescape")
        connection.execute("BEGIN")
        yield connection


def _header(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_WRITE_VERSION_AT + 1)
    return b""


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
