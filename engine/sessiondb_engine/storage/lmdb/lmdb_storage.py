"""Storage on LMDB: one folder, shared safely by the threads and processes of one host."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import lmdb

from sessiondb_engine.errors import Error, FailedPrecondition, LimitExceeded, Unavailable

from .. import long_keys
from ..interface import Changes, Row, Snapshot
from . import folder
from .marker import MarkerLock
from .rwlock import RWLock

T = TypeVar("T")

# Address space, not disk. It doubles when the data outgrows it.
INITIAL_MAP_BYTES = 64 * 2**30
_MIN_MAP_BYTES = 2**20
# The first process to open a store fixes this for all the others.
_MAX_READERS = 1024
# A transaction goes bad when it has met one of the others.
_DAMAGE = (
    lmdb.BadTxnError,
    lmdb.CorruptedError,
    lmdb.InvalidError,
    lmdb.PageNotFoundError,
    lmdb.PanicError,
)
# These come only as text. A short write, as at a file size limit, is reported as an I/O error.
_NO_ROOM = (errno.EIO, errno.EFBIG, errno.EDQUOT)


class LmdbStorage:
    is_remote = False
    parallel_writes = 1

    def __init__(self, path: Path, first_rows: Changes) -> None:
        """Opens the store in an existing folder, or creates it there holding `first_rows`."""
        self._path = path
        # Resizing or closing the map under a transaction would crash the process.
        self._rwlock = RWLock()
        self._closed = False
        self._marker_lock: MarkerLock | None = None
        self._open(first_rows)

    def _open(self, first_rows: Changes) -> None:
        with folder.opening(self._path) as (is_new, self._marker_lock):
            self._env = self._open_environment()
            try:
                if is_new:
                    self.write(lambda _: first_rows)
                self._require_whole_file()
                self.tidy()
            except BaseException:
                self._env.close()
                raise

    def read(self, work: Callable[[Snapshot], T]) -> T:
        return self._transact(lambda txn: work(long_keys.LongKeySnapshot(_Rows(txn, self._path))))

    def write(self, work: Callable[[Snapshot], Changes], partition: str = "") -> None:
        def apply(txn: "lmdb.Transaction[bytes]") -> None:
            rows = _Rows(txn, self._path)
            changes = work(long_keys.LongKeySnapshot(rows))
            if not changes:
                return
            changes, suspect_markers = long_keys.shorten(changes)
            puts = []
            for key in sorted(changes):
                value = changes[key]
                if value is None:
                    txn.delete(key)
                else:
                    puts.append((key, value))
            # One call, because each call gives up the GIL while we hold the write lock.
            txn.cursor().putmulti(puts)
            for marker in suspect_markers:
                if long_keys.is_empty(rows, marker):
                    txn.delete(marker)

        self._transact(apply, write=True)

    def version(self) -> int:
        # What a reader sees. The environment's own last id moves sooner, before the final sync.
        try:
            return self._transact(lambda txn: txn.id())
        except Error:  # The read that follows will say what is wrong.
            return -1

    def listen(self, on_commit: Callable[[], None]) -> None:
        """Nothing signals another process's commit."""

    def tidy(self) -> None:
        # A killed reader would otherwise block the reuse of pages for good.
        self._transact(lambda _: self._env.reader_check())

    def close(self) -> None:
        with self._rwlock.exclusive():
            self._closed = True
            self._env.close()
            if self._marker_lock:
                self._marker_lock.mark_closed_if_last()

    def _transact(self, work: Callable[["lmdb.Transaction[bytes]"], T], write: bool = False) -> T:
        while True:
            try:
                with self._rwlock.shared():
                    if self._closed:
                        raise Unavailable("STORE_CLOSED", "The store has been closed.")
                    with self._env.begin(write=write) as txn:
                        return work(txn)
            except (lmdb.MapFullError, lmdb.MapResizedError):
                self._grow_map()
            except lmdb.Error as error:
                raise _translate(error, self._path) from error

    def _grow_map(self) -> None:
        with self._rwlock.exclusive():
            if self._closed:
                return
            try:
                self._env.set_mapsize(2 * self._env.info()["map_size"])
            except lmdb.Error as error:
                self._closed = True  # A failed resize leaves no map at all.
                raise _out_of_address_space(self._path) from error

    def _open_environment(self) -> lmdb.Environment:
        map_bytes = INITIAL_MAP_BYTES
        while True:
            try:
                return lmdb.Environment(
                    str(self._path),
                    map_size=map_bytes,
                    mode=0o700,
                    max_readers=_MAX_READERS,
                    sync=True,
                    metasync=True,
                    lib_version=0,
                )
            except lmdb.MemoryError as error:
                map_bytes //= 2
                if map_bytes < _MIN_MAP_BYTES:
                    raise _out_of_address_space(self._path) from error
            except lmdb.Error as error:
                raise _translate(error, self._path) from error

    def _require_whole_file(self) -> None:
        """Reading past the end of a truncated file would kill the process by SIGBUS."""
        data_file = self._path / folder.DATA_FILE

        def expected_bytes() -> int:
            return (self._env.info()["last_pgno"] + 1) * self._env.stat()["psize"]

        def verify(_: object) -> None:
            folder.require_sound(self._path)
            # Spares the next opener this walk through the whole file.
            os.truncate(data_file, max(expected_bytes(), data_file.stat().st_size))

        # A sound file is short too when its last pages were freed before they were ever written.
        if expected_bytes() > data_file.stat().st_size:
            self._transact(verify, write=True)


class _Rows:
    """A transaction as a snapshot of keys that LMDB can hold."""

    __slots__ = ("_path", "_txn")

    def __init__(self, txn: "lmdb.Transaction[bytes]", path: Path) -> None:
        self._txn = txn
        self._path = path

    def get(self, key: bytes) -> bytes | None:
        try:
            return self._txn.get(key)
        except lmdb.Error as error:
            raise _translate(error, self._path) from error

    def prefetch(self, keys: Iterable[bytes]) -> None:
        """The map is as quick as any cache."""

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        try:
            cursor = self._txn.cursor()
            if not reverse:
                if cursor.set_range(start):
                    for row in cursor.iternext():
                        if row[0] >= end:
                            return
                        yield row
            elif cursor.prev() if cursor.set_range(end) else cursor.last():
                for row in cursor.iterprev():
                    if row[0] < start:
                        return
                    yield row
        except lmdb.Error as error:
            raise _translate(error, self._path) from error


def _translate(error: lmdb.Error, path: Path) -> Error:
    if isinstance(error, _DAMAGE):
        return folder.damaged(path, f"LMDB cannot read {folder.DATA_FILE}")
    if isinstance(error, lmdb.DiskError) or any(os.strerror(n) in str(error) for n in _NO_ROOM):
        return folder.disk_full(path)
    if isinstance(error, lmdb.ReadersFullError):
        return Unavailable(
            "TOO_MANY_READERS",
            f"{_MAX_READERS:,} reads are already open on {path}. Retry, or share one server.",
        )
    if isinstance(error, lmdb.LockError):
        return FailedPrecondition(
            "STORE_UNUSABLE",
            f"Cannot lock {path}. If containers share it, let one run `sessiondb serve` instead.",
        )
    return FailedPrecondition(
        "STORE_UNUSABLE", f"LMDB cannot use {path} ({error}). Check the folder's permissions."
    )


def _out_of_address_space(path: Path) -> LimitExceeded:
    return LimitExceeded(
        "OUT_OF_ADDRESS_SPACE",
        f"This process cannot map the store at {path}. Raise its limit on address space "
        "(ulimit -v) or close other stores, then connect again.",
    )
