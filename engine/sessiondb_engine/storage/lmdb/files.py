"""The files of a store's folder, and the few ways in which they are written."""

import fcntl
import os
import sys
from contextlib import suppress
from pathlib import Path

MARKER = "FORMAT"
DATA_FILE = "data.mdb"
LOCK_FILE = "lock.mdb"
JOURNAL_FILE = "journal"

_ZEROS = bytes(2**20)


def write_at(descriptor: int, data: bytes, offset: int) -> None:
    written = os.pwrite(descriptor, data, offset)
    while written < len(data):
        written += os.pwrite(descriptor, data[written:], offset + written)


def allocate(descriptor: int, size_bytes: int) -> None:
    """Lengthens a file with zeros, so that writing there later needs no more room on the disk."""
    before = os.fstat(descriptor).st_size
    try:
        for offset in range(before, size_bytes, len(_ZEROS)):
            write_at(descriptor, _ZEROS[: size_bytes - offset], offset)
    except OSError:
        with suppress(OSError):
            os.ftruncate(descriptor, before)
        raise


def create(path: Path, content: bytes) -> None:
    """Makes a private file, whole or not at all unless the process dies. It is not synced."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        write_at(descriptor, content, 0)
    except OSError:
        path.unlink()
        raise
    finally:
        os.close(descriptor)


def sync_data(descriptor: int) -> None:
    if sys.platform == "darwin":
        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # There, fsync leaves it in the drive's cache.
    else:
        os.fdatasync(descriptor)


def sync(path: Path) -> None:
    """Makes a file, or the names in a folder, durable."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if sys.platform == "darwin":
            sync_data(descriptor)
        else:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def inode_of(path: str | Path) -> int | None:
    try:
        return os.stat(path).st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None


def give_to_owner(path: Path, store: Path) -> None:
    """Or a file that root has made would take the store from the user whose it is."""
    if os.geteuid() == 0:
        owner = (store / DATA_FILE if (store / DATA_FILE).exists() else store).stat()
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
