"""A store's folder: made privately, recognised by its marker, and refused when it is not ours.

Whoever has the store open shares a lock on the marker, and a rebuild has that lock alone. The
folder itself is locked while a process opens the store, so that openers take turns.
"""

import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sessiondb_engine.errors import DataLoss, FailedPrecondition, NotFound, Unavailable

from . import failures, files
from .files import DATA_FILE, JOURNAL_FILE, LOCK_FILE, MARKER
from .journal import last_sequence
from .locks import FileLock

FORMAT_VERSION = 2
# Stands in for the marker while the store is being made, so that a crash then is harmless.
UNFINISHED_MARKER = "FORMAT.new"
# Where a vacuum, a restore or an upgrade builds the next data file.
STAGING = "staging.new"

_LOCK_FILE_BYTES = 64 * 1024
# What an earlier store's searches and server leave behind.
_LEFTOVERS = {"search", "sessiondb.sock", "sessiondb.sock.lock"}
_HARMLESS_NAMES = {".DS_Store", ".gitignore", ".gitkeep", "lost+found", *_LEFTOVERS}
_NETWORK_FILESYSTEMS = {"nfs", "nfs4", "cifs", "smb3", "smbfs"}
# A new store's journal and reserve, and a little more.
_MIN_FREE_BYTES_TO_CREATE = 1200 * 1024
_TURN_SECONDS = 30.0
# Readers without locks each hold the marker for a moment, to see that nobody else does.
_PROBE_SECONDS = 0.2

logger = logging.getLogger("sessiondb")


class NeedsUpgrade(Exception):
    """The store has format 1, which can only be read."""


@dataclass(frozen=True)
class Access:
    """The right to use a store, until `lock` is closed."""

    lock: FileLock
    # As the marker has it. 0 while the store is being made.
    version: int
    # No other process had the store open.
    is_first: bool
    has_locks: bool = True


def identify(path: Path, create: bool = True) -> tuple[int, int]:
    """Makes the folder if need be. The result is the same by whatever path it is reached."""
    with failures.explained(path):
        try:
            if create:
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
            status = os.stat(os.path.join(path, ""))
        except FileNotFoundError:
            raise _not_found(path) from None
        except (FileExistsError, NotADirectoryError):
            raise FailedPrecondition(
                "NOT_A_STORE",
                f"{path} is a file or a broken link, or lies in one, and a store is a folder. Name "
                "one, or mount what the link leads to.",
            ) from None
    return status.st_dev, status.st_ino


@contextmanager
def opening(path: Path, read_only: bool) -> Iterator[Access]:
    """Holds off other openers while the body opens the store's files, or makes them."""
    with failures.explained(path), ExitStack() as on_failure:
        _warn_if_on_network(path)
        if read_only:
            require_store(path)
        lock_file = path / LOCK_FILE
        if read_only and not os.access(lock_file if lock_file.exists() else path, os.W_OK):
            turn = on_failure.enter_context(closing(take_turn(path, shared=True)))
            yield _keep_writers_out(path, turn)
            on_failure.pop_all()
            return
        with closing(take_turn(path)):
            access = lock_store(path, alone=False, read_only=read_only)
            try:
                require_lock_file(path, access)
                yield access
                if not access.version:
                    finish_store(path)
            except BaseException:
                access.lock.close()
                raise


def take_turn(path: Path, shared: bool = False) -> FileLock:
    turn = FileLock(path)
    if not turn.take(shared=shared, seconds=_TURN_SECONDS):
        turn.close()
        raise Unavailable(
            "STORE_BUSY",
            f"For {_TURN_SECONDS:g} s, another process has been opening, verifying or upgrading "
            f"the store at {path}, or reading it through a read-only mount. Retry when it is done.",
        )
    return turn


def lock_store(
    path: Path, alone: bool, read_only: bool = False, accept_damage: bool = False
) -> Access:
    """Call with the turn taken. Begins a new store if the folder holds none."""
    if _has_lost_its_marker(path):
        if not accept_damage:
            raise _marker_lost(path)
        (path / MARKER).touch(mode=0o600)
        version = FORMAT_VERSION
    elif read_only or (path / MARKER).exists():
        version = _require_version(path)
    else:
        _begin_store(path)
        version = 0
    lock = FileLock(path / (MARKER if version else UNFINISHED_MARKER))
    is_first = lock.take()
    if not (is_first if alone else lock.take(shared=True)):
        lock.close()
        raise in_use(path) if alone else _being_rebuilt(path)
    if not read_only:  # No rebuild is under way, so this is what a killed one left.
        shutil.rmtree(path / STAGING, ignore_errors=True)
    return Access(lock, version, is_first)


def finish_store(path: Path) -> None:
    files.sync(path)
    (path / UNFINISHED_MARKER).rename(path / MARKER)
    files.sync(path)
    for parent in path.resolve().parents:  # Any of them may be as new as the store.
        with suppress(OSError):
            files.sync(parent)


def write_marker(path: Path) -> None:
    """In place, because the file's lock is what keeps other processes out."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        files.write_at(descriptor, b"sessiondb format %d\n" % FORMAT_VERSION, 0)
        files.sync_data(descriptor)
    finally:
        os.close(descriptor)


def version_in(path: Path) -> int | None:
    marker = re.match(rb"sessiondb format ([1-9]\d{0,8})\s", (path / MARKER).read_bytes())
    return int(marker[1]) if marker else None


def _require_version(path: Path) -> int:
    if (version := version_in(path)) is None:
        raise FailedPrecondition(
            "NOT_A_STORE",
            f"{path} is not a sessiondb store: its {MARKER} file was written by something else. "
            "Name an empty or new folder. Nothing was changed.",
        )
    require_known_format(version, path)
    return version


def require_store(path: Path) -> None:
    with failures.explained(path):
        if _has_lost_its_marker(path):
            raise _marker_lost(path)
    if not os.path.lexists(path / MARKER):
        if os.path.lexists(path / DATA_FILE) and not os.path.lexists(path / UNFINISHED_MARKER):
            raise _foreign(path, DATA_FILE)
        raise _not_found(path)


def require_data(path: Path) -> None:
    # LMDB would take either for a new, empty store.
    data = path / DATA_FILE
    if not data.exists() or data.stat().st_size == 0:
        raise failures.damaged(path, f"{DATA_FILE} is missing or empty")


def require_room(path: Path) -> None:
    """LMDB dies by SIGBUS, not with an error, if the disk cannot hold a new file's first pages."""
    if shutil.disk_usage(path).free < _MIN_FREE_BYTES_TO_CREATE:
        raise failures.disk_full(path)


def require_known_format(version: int, where: object) -> None:
    if version > FORMAT_VERSION:
        raise FailedPrecondition(
            "NEWER_FORMAT",
            f"The store at {where} has format {version}, and this sessiondb reads up to "
            f"{FORMAT_VERSION}. Upgrade sessiondb. The store was not changed.",
            format_version=version,
        )


def _has_lost_its_marker(path: Path) -> bool:
    """The journal shows that the folder is ours all the same."""
    if os.path.exists(path / MARKER) and version_in(path):
        return False
    is_whole = os.path.isfile(path / JOURNAL_FILE) and not os.path.exists(path / UNFINISHED_MARKER)
    return is_whole and last_sequence(path) is not None


def _keep_writers_out(path: Path, turn: FileLock) -> Access:
    """For a reader that cannot take a slot in the lock file. Its turn lasts until it closes."""
    version = _require_version(path)
    with closing(FileLock(path / MARKER)) as marker:
        if not marker.take(seconds=_PROBE_SECONDS):
            raise FailedPrecondition(
                "STORE_IN_USE",
                f"Another program has the store at {path} open, and this one may not write "
                f"{LOCK_FILE}, so it could not read safely beside it. Use the folder through a "
                "writable path, or connect to a server.",
            )
    return Access(turn, version, is_first=True, has_locks=False)


def _begin_store(path: Path) -> None:
    names = set(os.listdir(path)) - _HARMLESS_NAMES
    own_files = (DATA_FILE, JOURNAL_FILE, LOCK_FILE)
    if UNFINISHED_MARKER in names:
        with closing(FileLock(path / UNFINISHED_MARKER)) as marker:
            if not marker.take():
                raise _being_rebuilt(path)
        names -= {UNFINISHED_MARKER, STAGING, *own_files}
    if names:
        raise _foreign(path, min(names))
    require_room(path)
    for name in own_files:
        (path / name).unlink(missing_ok=True)
    if path.stat().st_uid == os.geteuid():
        path.chmod(0o700)
    write_marker(path / UNFINISHED_MARKER)
    files.sync(path)


def require_lock_file(path: Path, access: Access) -> None:
    # Never open one that exists: closing it would drop this process's locks.
    if (path / LOCK_FILE).exists():
        return
    if not access.is_first:
        raise FailedPrecondition(
            "LOCK_FILE_REMOVED",
            f"{LOCK_FILE} was removed from {path} while another program has the store open. Stop "
            "every program that uses the folder, then retry. Nothing is lost.",
        )
    # LMDB would leave it sparse, and die by SIGBUS on touching a new page with the disk full.
    files.create(path / LOCK_FILE, bytes(_LOCK_FILE_BYTES))
    if access.version:
        files.give_to_owner(path / LOCK_FILE, path)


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


def in_use(path: Path) -> FailedPrecondition:
    return FailedPrecondition(
        "STORE_IN_USE",
        f"This needs the store at {path} to itself, and a program has it open. Stop the server "
        "and every program that uses the folder, then retry. Nothing was changed.",
    )


def _being_rebuilt(path: Path) -> Unavailable:
    return Unavailable(
        "STORE_BUSY", f"The store at {path} is being vacuumed or restored. Retry when that is done."
    )


def _marker_lost(path: Path) -> DataLoss:
    return failures.damaged(path, f"its {MARKER} file is missing or garbled")


def _not_found(path: Path) -> NotFound:
    return NotFound(
        "STORE_NOT_FOUND", f"There is no store at {path}. Check the path and its permissions."
    )


def _foreign(path: Path, name: str) -> FailedPrecondition:
    return FailedPrecondition(
        "NOT_A_STORE",
        f"{path} is not a sessiondb store: it holds {name!r} and no {MARKER} file. "
        "Name an empty or new folder. Nothing was changed.",
    )
