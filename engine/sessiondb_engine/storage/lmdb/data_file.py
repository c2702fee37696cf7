"""The data file: one LMDB environment, shared by the threads of a process."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import lmdb

from sessiondb_engine.errors import Error, FailedPrecondition, LimitExceeded, Unavailable
from sessiondb_engine.forking import MAX_FORK_WAIT_SECONDS, ForkAware, forked
from sessiondb_engine.rwlock import RWLock

from .. import long_keys
from ..interface import Changes, Snapshot
from ..long_keys import LongKeySnapshot
from . import failures, files
from .locks import ReadersClaim
from .rows import (
    POSITION_KEY,
    Format1Rows,
    Position,
    Rows,
    is_sound,
    parse_position,
    with_checksums,
)

T = TypeVar("T")

# Address space, not disk. It doubles when the data outgrows it.
INITIAL_MAP_BYTES = 64 * 2**30
_MIN_MAP_BYTES = 2**20
# The first process to open a store fixes this for all the others.
_MAX_READERS = 1024
# Room that is kept in the file for deletes on a full disk: a sixteenth of the data, within these.
LEAST_RESERVE_BYTES = 768 * 1024
_MOST_RESERVE_BYTES = 64 * 2**20
# A transaction goes bad when it has met one of the others.
_DAMAGE = (
    lmdb.BadTxnError,
    lmdb.CorruptedError,
    lmdb.InvalidError,
    lmdb.PageNotFoundError,
    lmdb.VersionMismatchError,
)
# What a fork caught open, by device and inode. Closing one would break the parent's snapshots.
_inherited: dict[tuple[int, int], lmdb.Environment] = {}


class DataFile(ForkAware):
    def __init__(self, store: Path, read_only: bool = False, has_locks: bool = True) -> None:
        self._store = store
        self._read_only, self._has_locks = read_only, has_locks
        # Resizing or closing the map under a transaction would crash the process.
        self._rwlock = RWLock()
        self._refusal: Callable[[], Error] | None = None
        self._last_position: tuple[object, Position] = object(), Position(0, 0)
        self._claim: ReadersClaim | None = None
        flags = os.O_RDONLY if read_only else os.O_RDWR | os.O_CREAT
        self._descriptor = os.open(store / files.DATA_FILE, flags, 0o600)
        try:
            status = os.fstat(self._descriptor)
            self._device, self._inode = status.st_dev, status.st_ino
            if (self._device, self._inode) in _inherited:
                raise forked(f"while the store at {store} was in use, as by a hook or a long read")
            self._env = self._open_environment()
        except BaseException:
            os.close(self._descriptor)
            raise
        self._lock_inode = files.inode_of(store / files.LOCK_FILE)
        self._stake_claim()
        self.follow_forks()

    def transact(self, work: Callable[["lmdb.Transaction[bytes]"], T], write: bool = False) -> T:
        """Runs `work` in a transaction, and again if the map had to grow or to be opened anew."""
        while True:
            env = self._env
            try:
                with self._rwlock.shared():
                    if self._refusal:
                        raise self._refusal()
                    with self._env.begin(write=write) as txn:
                        return work(txn)
            except (lmdb.MapFullError, lmdb.MapResizedError):
                self._grow_map()
            except lmdb.PanicError:  # An earlier commit failed at its last write.
                self._reopen(env)
            except lmdb.Error as error:
                raise self.explain(error, write) from error

    def read(self, work: Callable[[Snapshot], T], has_checksums: bool = True) -> T:
        """For a file that has no journal, as is `write`."""
        return self.transact(lambda txn: work(LongKeySnapshot(self.rows(txn, has_checksums))))

    def write(self, work: Callable[[Snapshot], Changes]) -> None:
        if changes := self.read(work):
            self.transact(lambda txn: self.apply(txn, changes), write=True)

    def count_rows(self) -> int:
        with self._rwlock.shared():
            return self._env.stat()["entries"]

    def rows(self, txn: "lmdb.Transaction[bytes]", has_checksums: bool = True) -> Rows:
        return (Rows if has_checksums else Format1Rows)(txn, self.explain)

    def position(self, txn: "lmdb.Transaction[bytes]") -> Position:
        stored, (known, position) = txn.get(POSITION_KEY), self._last_position
        if stored == known:
            return position
        if stored is None or not is_sound(POSITION_KEY, stored):
            finding = f"{files.DATA_FILE} is garbled, or was not written by sessiondb"
            raise failures.damaged(self._store, finding)
        self._last_position = stored, (position := parse_position(stored))
        return position

    def has_position(self) -> bool:
        return self.transact(lambda txn: txn.get(POSITION_KEY) is not None)

    def apply(self, txn: "lmdb.Transaction[bytes]", changes: Changes) -> None:
        changes, suspect_markers = long_keys.shorten(changes)
        puts = []
        for key in sorted(changes):
            value = changes[key]
            if value is None:
                txn.delete(key)
            else:
                puts.append((key, with_checksums(key, value)))
        # One call, because each call gives up the GIL while we hold the write lock.
        txn.cursor().putmulti(puts)
        for marker in suspect_markers:
            if long_keys.is_empty(self.rows(txn), marker):
                txn.delete(marker)

    def keep_reserve(self, txn: "lmdb.Transaction[bytes]") -> bool:
        """Makes room for the transaction's pages and the reserve. False if the disk is full."""
        stat = txn.stat(self._env.open_db(txn=txn))
        pages = stat["branch_pages"] + stat["leaf_pages"] + stat["overflow_pages"]
        return self._grow_to(_with_reserve(pages * stat["psize"]))

    def release_freed_pages(self) -> None:
        """LMDB reuses a page only from the second commit after the one that freed it."""

        def touch(txn: "lmdb.Transaction[bytes]") -> None:
            txn.put(POSITION_KEY, txn.get(POSITION_KEY) or b"")

        for _ in range(2):
            self.transact(touch, write=True)

    def top_up_reserve(self) -> None:
        """While the disk allows, the reserve is at the file's end, where no reader can pin it."""
        with self._rwlock.shared(), suppress(OSError):
            if not self._refusal:
                files.allocate(self._descriptor, _with_reserve(self._mapped_bytes()))

    def is_short(self) -> bool:
        """Reading past the end of a truncated file would kill the process by SIGBUS.

        A sound file is short too when its last pages were freed before they were ever written.
        """
        return self._mapped_bytes() > self._file_bytes()

    def require_sound_rows_in_order(self) -> None:
        """A damaged key cannot mislead a read, which checks its neighbours. A sound one could."""

        def is_in_order(txn: "lmdb.Transaction[bytes]") -> bool:
            rows = txn.cursor().iternext()
            return all(a < b for a, b in pairwise(row[0] for row in rows if is_sound(*row)))

        if not self.transact(is_in_order):
            raise _garbled(self._store)

    def changed_ns(self) -> int:
        return os.fstat(self._descriptor).st_ctime_ns

    def free_dead_readers(self) -> None:
        """A killed reader would otherwise block the reuse of pages for good."""
        if self._has_locks:
            self.transact(lambda _: self._env.reader_check())

    def close(self, refusal: Callable[[], Error] = failures.closed) -> None:
        """Waits for the transactions. Later ones raise what `refusal` gives."""
        with self._rwlock.exclusive():
            self._close_environment(self._refusal or refusal)
            descriptor, self._descriptor = self._descriptor, -1
            if descriptor >= 0:
                os.close(descriptor)

    def pause_for_fork(self, resume: ExitStack) -> None:
        """The locks that make this process a user of the store stay taken meanwhile."""
        if not self._rwlock.is_shared_here():
            resume.enter_context(self._rwlock.exclusive(MAX_FORK_WAIT_SECONDS))
            if not self._refusal and self._can_reopen():
                self._close_environment()
                resume.callback(self._open_again)

    def reset_in_child(self) -> None:
        descriptor, self._descriptor = self._descriptor, -1
        if descriptor >= 0 and self._refusal is failures.closed:
            os.close(descriptor)
        elif descriptor >= 0:
            _inherited[self._device, self._inode] = self._env
        self._rwlock, self._refusal = RWLock(), failures.closed

    def explain(self, error: lmdb.Error, was_writing: bool = False) -> Error:
        if isinstance(error, _DAMAGE):
            return failures.damaged(self._store, f"LMDB cannot read {files.DATA_FILE}")
        if isinstance(error, lmdb.ReadersFullError):
            return Unavailable(
                "TOO_MANY_READERS",
                f"{_MAX_READERS:,} reads are already open on {self._store}. Retry, or share one "
                "server.",
            )
        if isinstance(error, lmdb.LockError):
            return FailedPrecondition(
                "STORE_UNUSABLE",
                f"Cannot lock {self._store}. If containers share it, let one run `sessiondb serve` "
                "instead.",
            )
        # The system's errors come only as text, and a write that was cut short comes as EIO.
        is_io_error = os.strerror(errno.EIO) in str(error)
        if any(os.strerror(code) in str(error) for code in failures.NO_ROOM) or (
            is_io_error and was_writing and not self._grow_to(self._file_bytes() + 2**16)
        ):
            return failures.disk_full(self._store)
        if is_io_error:
            return failures.io_error(self._store, OSError(errno.EIO, ""))
        return FailedPrecondition(
            "STORE_UNUSABLE",
            f"LMDB cannot use {self._store} ({error}). Check the folder's permissions.",
        )

    def _grow_to(self, size_bytes: int) -> bool:
        try:
            files.allocate(self._descriptor, size_bytes)
        except OSError as error:
            if error.errno not in failures.NO_ROOM:
                raise failures.from_system(self._store, error) from None
            return False
        return True

    def _file_bytes(self) -> int:
        return os.fstat(self._descriptor).st_size

    def _mapped_bytes(self) -> int:
        with self._rwlock.shared():
            return (self._env.info()["last_pgno"] + 1) * self._env.stat()["psize"]

    def _grow_map(self) -> None:
        with self._rwlock.exclusive():
            if self._refusal:
                return
            try:
                self._env.set_mapsize(2 * self._env.info()["map_size"])
            except lmdb.Error as error:
                self._refusal = self._out_of_address_space  # A failed resize leaves no map at all.
                raise self._refusal() from error

    def _reopen(self, dead: lmdb.Environment) -> None:
        with self._rwlock.exclusive():
            if not self._refusal and self._env is dead:
                self._close_environment()
                self._open_again()

    def _close_environment(self, refusal: Callable[[], Error] = failures.closed) -> None:
        self._refusal = refusal
        self._env.close()
        if self._claim:
            self._claim.close()

    def _open_again(self) -> None:
        if self._can_reopen():
            self._env = self._open_environment()
        if self._can_reopen():  # Again, since LMDB makes a new file for one that has just gone.
            self._refusal = None
            self._stake_claim()
        else:
            self._close_environment(lambda: failures.replaced(self._store))

    def _stake_claim(self) -> None:
        if self._has_locks and sys.platform == "linux":
            with suppress(OSError, lmdb.Error):  # A read will say if anything else is wrong.
                self._env.begin().abort()
                self._claim = ReadersClaim(self._store / files.LOCK_FILE)
                self._claim.stake()

    def _can_reopen(self) -> bool:
        """Unlike a commit, that needs the very same lock file, which lists the others' readers."""
        found = (files.inode_of(self._store / name) for name in (files.DATA_FILE, files.LOCK_FILE))
        return tuple(found) == (self._inode, self._lock_inode)

    def _open_environment(self) -> lmdb.Environment:
        map_bytes = INITIAL_MAP_BYTES
        while True:
            try:
                return lmdb.Environment(
                    str(self._store),
                    map_size=map_bytes,
                    mode=0o700,
                    max_readers=_MAX_READERS,
                    readonly=self._read_only,
                    lock=self._has_locks,
                    create=False,
                    sync=True,
                    metasync=True,
                    lib_version=0,
                )
            except lmdb.MemoryError as error:
                map_bytes //= 2
                if map_bytes < _MIN_MAP_BYTES:
                    raise self._out_of_address_space() from error
            except lmdb.Error as error:
                raise self.explain(error) from error

    def _out_of_address_space(self) -> LimitExceeded:
        return LimitExceeded(
            "OUT_OF_ADDRESS_SPACE",
            f"This process cannot map the store at {self._store}. Raise its limit on address "
            "space (ulimit -v) or close other stores, then connect again.",
        )


def require_sound(store: Path, accept_disorder: bool = False) -> bool:
    """Walks every page without LMDB, which a garbled one can make abort. Nobody may be writing.

    Returns whether the keys are in order.
    """
    from lmdb.verify import VerifyError, verify

    try:
        findings = verify(str(store))
    except VerifyError as error:
        findings = [str(error)]
    if not all(accept_disorder and "keys out of order" in each for each in findings):
        raise _garbled(store)
    return not findings


def _garbled(store: Path) -> Error:
    return failures.damaged(store, f"{files.DATA_FILE} is cut short or garbled")


def _with_reserve(size_bytes: int) -> int:
    return size_bytes + min(max(size_bytes // 16, LEAST_RESERVE_BYTES), _MOST_RESERVE_BYTES)
