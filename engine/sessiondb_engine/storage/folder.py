"""A store's folder: made privately, recognised by its marker, and refused when it is not ours."""

import fcntl
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import DataLoss, Error, FailedPrecondition, LimitExceeded

FORMAT_VERSION = 1
DATA_FILE = "data.mdb"

_LOCK_FILE = "lock.mdb"
_MARKER = "FORMAT"
# Stands in for the marker while the store is being made, so that a crash then is harmless.
_UNFINISHED_MARKER = "FORMAT.new"
_HARMLESS_NAMES = {".DS_Store", ".gitignore", ".gitkeep", "lost+found"}
_NETWORK_FILESYSTEMS = {"nfs", "nfs4", "cifs", "smb3", "smbfs"}
# LMDB dies by SIGBUS, not with an error, if the disk cannot hold a new store's first pages.
_MIN_FREE_BYTES_TO_CREATE = 1024 * 1024

logger = logging.getLogger("sessiondb")


def identify(path: Path) -> tuple[int, int]:
    """Makes the folder if need be. The result is the same by whatever path it is reached."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = path.stat()
    except (FileExistsError, NotADirectoryError):
        raise FailedPrecondition(
            "NOT_A_STORE", f"{path} is a file or lies in one, and a store is a folder. Name one."
        ) from None
    except OSError as error:
        raise _unusable(path, error) from None
    return status.st_dev, status.st_ino


@contextmanager
def opening(path: Path) -> Iterator[bool]:
    """Holds off other openers while the body opens the data file. Yields whether it is new."""
    try:
        folder = os.open(path, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            _warn_if_on_network(path)
            is_new = not (path / _MARKER).exists()
            if is_new:
                _begin_store(path, folder)
            else:
                _require_readable(path)
            yield is_new
            if is_new:
                (path / _UNFINISHED_MARKER).rename(path / _MARKER)
                os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        raise _unusable(path, error) from None


def require_known_format(version: int, where: object) -> None:
    if version > FORMAT_VERSION:
        raise FailedPrecondition(
            "NEWER_FORMAT",
            f"The store at {where} has format {version}, and this sessiondb reads up to "
            f"{FORMAT_VERSION}. Upgrade sessiondb. The store was not changed.",
            format_version=version,
        )


def damaged(path: Path, finding: str) -> DataLoss:
    return DataLoss(
        "STORE_DAMAGED", f"The store at {path} is damaged: {finding}. Restore it from a backup."
    )


def disk_full(path: Path) -> LimitExceeded:
    return LimitExceeded(
        "DISK_FULL",
        f"The disk that holds {path} is full or refused the write. Nothing was written. "
        "Free some space, then retry.",
    )


def _begin_store(path: Path, folder: int) -> None:
    names = set(os.listdir(path)) - _HARMLESS_NAMES
    if _UNFINISHED_MARKER in names:
        names -= {_UNFINISHED_MARKER, DATA_FILE, _LOCK_FILE}
    if names:
        raise FailedPrecondition(
            "NOT_A_STORE",
            f"{path} is not a sessiondb store: it holds {min(names)!r} and no {_MARKER} file. "
            "Name an empty or new folder. Nothing was changed.",
        )
    if shutil.disk_usage(path).free < _MIN_FREE_BYTES_TO_CREATE:
        raise disk_full(path)
    (path / DATA_FILE).unlink(missing_ok=True)
    (path / _LOCK_FILE).unlink(missing_ok=True)
    if os.fstat(folder).st_uid == os.geteuid():
        os.fchmod(folder, 0o700)
    descriptor = os.open(path / _UNFINISHED_MARKER, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    with open(descriptor, "w", encoding="ascii") as marker:
        marker.write(f"sessiondb format {FORMAT_VERSION}\n")
        marker.flush()
        os.fsync(descriptor)
    os.fsync(folder)


def _require_readable(path: Path) -> None:
    marker = re.match(rb"sessiondb format (\d{1,9})\s", (path / _MARKER).read_bytes())
    if marker is None:
        raise FailedPrecondition(
            "NOT_A_STORE",
            f"{path} is not a sessiondb store: its {_MARKER} file was written by something else. "
            "Name an empty or new folder. Nothing was changed.",
        )
    require_known_format(int(marker[1]), path)
    # LMDB would take either for a new, empty store.
    data = path / DATA_FILE
    if not data.exists() or data.stat().st_size == 0:
        raise damaged(path, f"{DATA_FILE} is missing or empty")


def _warn_if_on_network(path: Path) -> None:
    try:
        table = Path("/proc/self/mounts").read_text(errors="replace")
    except OSError:
        return
    mounts = {fields[1]: fields[2] for fields in map(str.split, table.splitlines())}
    real = path.resolve()
    kind = next((mounts[str(each)] for each in (real, *real.parents) if str(each) in mounts), "")
    if kind in _NETWORK_FILESYSTEMS:
        logger.warning(
            "%s is on a network filesystem (%s), where locks can fail and damage the store. "
            "Keep it on a local disk and share it with `sessiondb serve`.",
            path,
            kind,
        )


def _unusable(path: Path, error: OSError) -> Error:
    return FailedPrecondition(
        "STORE_UNUSABLE",
        f"Cannot open a store at {path}: {error.strerror}. Check the path and its permissions.",
    )
