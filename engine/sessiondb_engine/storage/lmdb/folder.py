"""A store's folder: made privately, recognised by its marker, and refused when it is not ours."""

import errno
import fcntl
import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sessiondb_engine.errors import DataLoss, Error, FailedPrecondition, LimitExceeded, Unavailable

from .marker import MarkerLock

FORMAT_VERSION = 1
DATA_FILE = "data.mdb"

_LOCK_FILE = "lock.mdb"
_LOCK_FILE_BYTES = 64 * 1024
_MARKER = "FORMAT"
# Stands in for the marker while the store is being made, so that a crash then is harmless.
_UNFINISHED_MARKER = "FORMAT.new"
# Where a vacuum or a restore builds the next data file.
_STAGING = "staging.new"
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_HARMLESS_NAMES = {".DS_Store", ".gitignore", ".gitkeep", "lost+found", "search"}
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
def opening(path: Path) -> Iterator[tuple[bool, MarkerLock]]:
    """Holds off other openers while the body opens the data file.

    Yields whether the store is new, and a lock to release when it is closed.
    """
    with _explained(path), _locked(path) as folder:
        _warn_if_on_network(path)
        is_new, marker_lock = _lock_store(path, folder, alone=False)
        try:
            if not is_new:
                require_data(path)
                if marker_lock.has_doubts():
                    require_sound(path)
            marker_lock.mark_open()
            _allocate_lock_file(path)
            yield is_new, marker_lock
            if is_new:
                _finish_store(path)
        except BaseException:
            marker_lock.release()
            raise


@contextmanager
def rebuilding(path: Path) -> Iterator[tuple[bool, Path]]:
    """Has the store alone. Yields whether it is new, and an empty folder to build its data in.

    If the body succeeds, that data takes the place of the store's in one step.
    """
    staging = path / _STAGING
    with _explained(path):
        with _locked(path) as folder:
            is_new, marker_lock = _lock_store(path, folder, alone=True)
        try:
            _require_room(path)
            staging.mkdir(mode=0o700)
            yield is_new, staging
            _install(staging / DATA_FILE, path)
            marker_lock.mark_closed()
            if is_new:
                with _locked(path):
                    _finish_store(path)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
            (path / _UNFINISHED_MARKER).unlink(missing_ok=True)
            marker_lock.release()


def holds_store(path: Path) -> bool:
    return os.path.lexists(path / _MARKER)


def require_data(path: Path) -> None:
    # LMDB would take either for a new, empty store.
    data = path / DATA_FILE
    if not data.exists() or data.stat().st_size == 0:
        raise damaged(path, f"{DATA_FILE} is missing or empty")


def require_sound(path: Path) -> None:
    """Walks every page without LMDB, which a garbled one can make abort. Nobody may be writing."""
    from lmdb.verify import VerifyError, verify

    try:
        is_sound = not verify(str(path))
    except VerifyError:
        is_sound = False
    if not is_sound:
        raise damaged(path, f"{DATA_FILE} is cut short or garbled")


def sync(path: Path) -> None:
    """Makes a file, or the names in a folder, durable."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def is_out_of_room(error: OSError) -> bool:
    return error.errno in _NO_ROOM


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


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unusable(path, error) from None


@contextmanager
def _locked(path: Path) -> Iterator[int]:
    folder = os.open(path, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield folder
    finally:
        # Closing alone would leave it locked by the copy in a forked child.
        fcntl.flock(folder, fcntl.LOCK_UN)
        os.close(folder)


def _lock_store(path: Path, folder: int, alone: bool) -> tuple[bool, MarkerLock]:
    is_new = not (path / _MARKER).exists()
    if is_new:
        _begin_store(path, folder)
    else:
        _require_marker(path)
    marker_lock = _lock_marker(path, _UNFINISHED_MARKER if is_new else _MARKER, alone)
    # No rebuild is under way, so this is what a killed one left.
    shutil.rmtree(path / _STAGING, ignore_errors=True)
    return is_new, marker_lock


def _lock_marker(path: Path, marker: str, alone: bool) -> MarkerLock:
    try:
        return MarkerLock(path / marker, path / DATA_FILE, alone)
    except BlockingIOError:
        raise (_in_use(path) if alone else _being_rebuilt(path)) from None


def _install(data: Path, path: Path) -> None:
    if os.geteuid() == 0:  # Or root would take the store from the user whose it is.
        owner = (path / DATA_FILE if (path / DATA_FILE).exists() else path).stat()
        for each in (data, path / _UNFINISHED_MARKER, path / _LOCK_FILE):
            if each.exists():
                os.chown(each, owner.st_uid, owner.st_gid, follow_symlinks=False)
    sync(data)
    data.rename(path / DATA_FILE)
    sync(path)


def _finish_store(path: Path) -> None:
    (path / _UNFINISHED_MARKER).rename(path / _MARKER)
    sync(path)


def _begin_store(path: Path, folder: int) -> None:
    names = set(os.listdir(path)) - _HARMLESS_NAMES
    if _UNFINISHED_MARKER in names:
        _lock_marker(path, _UNFINISHED_MARKER, alone=False).release()  # A restore may be making it.
        names -= {_UNFINISHED_MARKER, DATA_FILE, _LOCK_FILE, _STAGING}
    if names:
        raise FailedPrecondition(
            "NOT_A_STORE",
            f"{path} is not a sessiondb store: it holds {min(names)!r} and no {_MARKER} file. "
            "Name an empty or new folder. Nothing was changed.",
        )
    _require_room(path)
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


def _require_room(path: Path) -> None:
    if shutil.disk_usage(path).free < _MIN_FREE_BYTES_TO_CREATE:
        raise disk_full(path)


def _allocate_lock_file(path: Path) -> None:
    """LMDB would leave it sparse, and die by SIGBUS on touching a new page with the disk full."""
    try:
        # Never one that exists: closing it would drop this process's locks.
        descriptor = os.open(path / _LOCK_FILE, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return
    try:
        with open(descriptor, "wb") as file:
            file.write(bytes(_LOCK_FILE_BYTES))
    except OSError:
        (path / _LOCK_FILE).unlink()
        raise


def _require_marker(path: Path) -> None:
    marker = re.match(rb"sessiondb format (\d{1,9})\s", (path / _MARKER).read_bytes())
    if marker is None:
        raise FailedPrecondition(
            "NOT_A_STORE",
            f"{path} is not a sessiondb store: its {_MARKER} file was written by something else. "
            "Name an empty or new folder. Nothing was changed.",
        )
    require_known_format(int(marker[1]), path)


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


def _in_use(path: Path) -> FailedPrecondition:
    return FailedPrecondition(
        "STORE_IN_USE",
        f"This needs the store at {path} to itself, and a program has it open. Stop the server "
        "and every program that uses the folder, then retry. Nothing was changed.",
    )


def _being_rebuilt(path: Path) -> Unavailable:
    return Unavailable(
        "STORE_BUSY", f"The store at {path} is being vacuumed or restored. Retry when that is done."
    )


def _unusable(path: Path, error: OSError) -> Error:
    if is_out_of_room(error):
        return disk_full(path)
    return FailedPrecondition(
        "STORE_UNUSABLE",
        f"Cannot open a store at {path}: {error.strerror}. Check the path and its permissions.",
    )
