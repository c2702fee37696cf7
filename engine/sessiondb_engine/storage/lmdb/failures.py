"""What goes wrong with a store's files, in words that say what to do about it."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sessiondb_engine.errors import DataLoss, Error, FailedPrecondition, LimitExceeded, Unavailable

NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise from_system(path, error) from None


def from_system(path: Path, error: OSError) -> Error:
    if error.errno in NO_ROOM:
        return disk_full(path)
    if error.errno == errno.EIO:
        return io_error(path, error)
    advice = "Check the path and its permissions."
    if error.errno in (errno.EROFS, errno.EACCES):
        advice += " To look without writing, connect with read_only=True."
    return FailedPrecondition(
        "STORE_UNUSABLE", f"Cannot use the store at {path}: {error.strerror}. {advice}"
    )


def damaged(path: Path, finding: str) -> DataLoss:
    return DataLoss(
        "STORE_DAMAGED",
        f"The store at {path} is damaged: {finding}. Restore it from a backup, or copy what is "
        "still sound with `sessiondb salvage`.",
    )


def disk_full(path: Path) -> LimitExceeded:
    return LimitExceeded(
        "DISK_FULL",
        f"The disk that holds {path} is full or refused the write. Nothing was written. "
        "Free some space or delete some sessions, then retry.",
    )


def io_error(path: Path, error: OSError) -> Unavailable:
    code = error.errno or errno.EIO
    return Unavailable(
        "IO_ERROR",
        f"The disk that holds {path} reported an I/O error ({errno.errorcode.get(code, code)}: "
        f"{os.strerror(code)}). A write that was under way may or may not have been applied; "
        "earlier ones are safe. Check the disk, then retry with the same request_id.",
    )


def replaced(path: Path, during_commit: bool = False) -> FailedPrecondition:
    outcome = (
        "That happened during this write, which may or may not be in the store that is there now."
        if during_commit
        else "Nothing was written."
    )
    return FailedPrecondition(
        "STORE_REPLACED",
        f"The files of the store at {path} were removed, moved or replaced while it was open. "
        f"{outcome} Connect again, or restart the server.",
    )


def closed() -> Unavailable:
    return Unavailable("STORE_CLOSED", "The store has been closed.")


def read_only() -> FailedPrecondition:
    return FailedPrecondition(
        "READ_ONLY", "The store was opened with read_only=True. Connect without it to write."
    )
