"""Storage in a folder, shared safely by the threads and processes of one host."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from typing import TypeVar

from sessiondb_engine.errors import Error, FailedPrecondition, Unavailable

from ..interface import WRITE_LOCK_HELD, Changes, Snapshot
from . import failures, files, folder, journal
from .commits import Commits
from .data_file import DataFile, require_sound
from .journal import Checkpoint, Header, Journal
from .locks import WritersLock
from .placement import Placement
from .rows import position_row

T = TypeVar("T")

# There, LMDB's own write lock is a semaphore, which stays taken when its holder is killed.
LMDB_LOCK_OUTLIVES_HOLDER = sys.platform == "darwin"
# How long `write` waits for the writers' lock before it lets its caller think again.
_LOCK_SECONDS = 0.25
_STALL_SECONDS = 3.0
# How long reads may go on before they notice that the store's files have left the folder.
_LOOK_SECONDS = 1.0
# Verifying a larger data file would delay a restart after a crash, or other processes' writes.
_SMALL_FILE_BYTES = 8 * 2**20

logger = logging.getLogger("sessiondb")


class LmdbStorage:
    is_remote = False
    parallel_writes = 1

    def __init__(
        self,
        path: Path,
        first_rows: Changes,
        read_only: bool = False,
        access: folder.Access | None = None,
    ) -> None:
        """Opens the store in an existing folder, or creates it there holding `first_rows`.

        A rebuild, which has the store alone already, passes its `access`.
        """
        self._path = path = path.resolve()
        self._read_only = read_only
        self._is_replaced = self._has_failed = False
        self._next_look = 0.0
        self._sequence_at_last_tidy = 0
        self._commits: Commits | None = None
        self._files, self._store_lock = ExitStack(), ExitStack()
        opening = nullcontext(access) if access else folder.opening(path, read_only)
        try:
            with failures.explained(path), opening as granted:
                if not access:
                    self._store_lock.callback(granted.lock.close)
                if not granted.version:
                    _create(path, first_rows)
                marker = files.MARKER if granted.version else folder.UNFINISHED_MARKER
                self._placement = Placement(path, marker)
                self._open(granted)
                if granted.version and not read_only:
                    files.sync(path)  # A process may have died between a rename and its sync.
        except BaseException:
            self._files.close()
            raise

    @property
    def has_checksums(self) -> bool:
        return self._commits is not None

    def read(self, work: Callable[[Snapshot], T]) -> T:
        try:
            if (now := time.monotonic()) > self._next_look:
                self._next_look = now + _LOOK_SECONDS
                self._require_in_place()
            if self._commits:
                return self._commits.read(work)
            return self._data.read(work, has_checksums=False)
        except Error as error:
            self._let_go_if_replaced(error)
            raise

    def write(
        self, work: Callable[[Snapshot], Changes], partition: str = "", use_reserve: bool = False
    ) -> None:
        with self._writing(_LOCK_SECONDS) as commits:
            commits.write(work, use_reserve)
            self._require_in_place(during_commit=True)

    def write_if_free(self, work: Callable[[Snapshot], Changes]) -> bool:
        def write() -> bool:
            self._begin_writing()
            is_written = commits.write_if_it_fits(work)
            self._require_in_place(during_commit=is_written)
            return is_written

        if self._read_only or self._is_replaced or not self._commits:
            return False
        commits = self._commits
        try:
            return self._writers.run_if_free(write)
        except (OSError, Error) as failure:
            raise self._noted(failure) from None

    def require_writable(self) -> None:
        self._require_usable()
        has_failed = self._has_failed or (
            self.has_checksums and self._journal.header().lacks_reserve
        )
        try:
            with self._writing(_LOCK_SECONDS if has_failed else 0) as commits:
                if has_failed:
                    commits.checkpoint(use_reserve=False)
                    self._journal.sync()
                    self._has_failed = False
        except Unavailable as error:
            waited = time.monotonic() - (self._writers.waiting_since or time.monotonic())
            if error.reason != WRITE_LOCK_HELD or waited > _STALL_SECONDS:
                raise

    def is_replaced(self) -> bool:
        """Whether the folder now holds another store, or none. If so, this one has let go."""
        try:
            self._require_usable()
        except Error:
            return self._is_replaced
        return False

    def size_bytes(self) -> int:
        names = (files.DATA_FILE, files.JOURNAL_FILE)
        return sum(path.stat().st_size for path in self._path.iterdir() if path.name in names)

    def version(self) -> int:
        try:
            if self._commits:
                return self._commits.sequence()
            return self._data.transact(lambda txn: txn.id())
        except (Error, OSError):  # The read that follows will say what is wrong.
            return -1

    def listen(self, on_commit: Callable[[], None]) -> None:
        """Nothing signals another process's commit."""

    def tidy(self) -> None:
        self._data.free_dead_readers()
        before, self._sequence_at_last_tidy = self._sequence_at_last_tidy, self.version()
        if before == self._sequence_at_last_tidy:
            self._empty_journal()

    def close(self) -> None:
        with self._store_lock, self._files:
            self._empty_journal()

    def _open(self, access: folder.Access) -> None:
        folder.require_data(self._path)
        if access.version == 1:
            self._open_format_1(access)
            return
        self._journal = self._files.enter_context(closing(Journal(self._path, self._read_only)))
        self._writers = WritersLock(self._path / files.JOURNAL_FILE)
        with ExitStack() as unless_open, ExitStack() as quiet:
            unless_open.callback(self._writers.close)
            # If a writer has the lock, it has done what follows when it opened the store.
            is_quiet = self._writers.acquire(_LOCK_SECONDS if access.is_first else 0)
            if is_quiet:
                quiet.callback(self._writers.release)
            header = self._journal.header()
            status = (self._path / files.DATA_FILE).stat()
            has_crashed = bool(header.checkpoint and header.data_changed_ns)
            has_doubts = has_crashed or status.st_ctime_ns != header.data_changed_ns
            is_worth_a_wait = access.is_first and not has_crashed
            verifies = (
                is_quiet and has_doubts and (is_worth_a_wait or status.st_size <= _SMALL_FILE_BYTES)
            )
            self._open_data(access, is_quiet, verifies)
            if header.generation or self._data.has_position():
                self._commits = Commits(self._path, self._data, self._journal)
                if is_quiet:
                    self._recover(self._commits, access, verifies or has_crashed or not has_doubts)
            elif not self._read_only:  # An upgrade was cut off just before its last step.
                raise folder.NeedsUpgrade
            self._files.push(unless_open.pop_all())

    def _open_format_1(self, access: folder.Access) -> None:
        if not self._read_only:
            raise folder.NeedsUpgrade
        # That release gave the marker the data file's time when it closed the store.
        times = {(self._path / name).stat().st_mtime_ns for name in (files.MARKER, files.DATA_FILE)}
        self._open_data(access, access.is_first, access.is_first and len(times) > 1)
        if self._data.has_position():
            raise failures.damaged(self._path, f"{files.MARKER} does not match its data file")

    def _open_data(self, access: folder.Access, is_quiet: bool, verifies: bool) -> None:
        accept_disorder = self._read_only and access.version != 1
        is_in_order = not verifies or require_sound(self._path, accept_disorder)
        self._data = DataFile(self._path, self._read_only, access.has_locks)
        self._files.callback(self._data.close)
        if is_quiet and not verifies and self._data.is_short():
            require_sound(self._path)
        if not is_in_order:
            self._data.require_sound_rows_in_order()
        self._data.free_dead_readers()

    def _recover(self, commits: Commits, access: folder.Access, is_trusted: bool) -> None:
        commits.recover(self._read_only)
        if not self._read_only:
            self._data.top_up_reserve()
            found = self._journal.header()
            header = found._replace(data_changed_ns=self._data.changed_ns() if is_trusted else 0)
            if header.checkpoint and access.is_first:  # LMDB has just made its locks anew.
                header = header._replace(checkpoint=Checkpoint.FAILED)
            if header != found:
                self._journal.publish(header)

    @contextmanager
    def _writing(self, seconds: float) -> Iterator[Commits]:
        if self._read_only or not self._commits:
            raise failures.read_only()
        try:
            if self._is_replaced:
                raise failures.replaced(self._path)
            if not self._writers.acquire(seconds):
                raise self._lock_held()
            try:
                self._begin_writing()
                yield self._commits
            finally:
                self._writers.release()
        except (OSError, Error) as failure:
            raise self._noted(failure) from None

    def _begin_writing(self) -> None:
        self._require_in_place()
        if LMDB_LOCK_OUTLIVES_HOLDER:
            self._require_no_dead_checkpoint()

    def _noted(self, failure: OSError | Error) -> Error:
        """Takes note of a write that has failed. Returns what its caller is told."""
        error = failure if isinstance(failure, Error) else failures.from_system(self._path, failure)
        self._has_failed |= error.reason != WRITE_LOCK_HELD
        self._let_go_if_replaced(error)
        return error

    def _empty_journal(self) -> None:
        """Nothing is lost if it cannot be done now."""
        if self._read_only or self._is_replaced:
            return
        try:
            with self._writing(0) as commits:
                if commits.has_records():
                    commits.checkpoint(use_reserve=False)
                    self._journal.sync()
        except Error as error:
            logger.debug("The journal was left for a later checkpoint: %s", error)

    def _require_usable(self) -> None:
        self._next_look = 0.0
        self.read(lambda _: None)

    def _require_in_place(self, during_commit: bool = False) -> None:
        if not self._placement.holds():
            raise failures.replaced(self._path, during_commit)

    def _require_no_dead_checkpoint(self) -> None:
        if self._journal.header().checkpoint == Checkpoint.RUNNING:
            raise FailedPrecondition(
                "WRITER_KILLED",
                f"A process was killed in a checkpoint of the store at {self._path}. On macOS that "
                "leaves LMDB's lock taken until every program has closed the store. Restart them "
                "all together. Nothing is lost, and nothing was written.",
            )

    def _let_go_if_replaced(self, error: Error) -> None:
        if error.reason == "STORE_REPLACED" and not self._is_replaced:
            self._is_replaced = True
            # Files that were overwritten in place would otherwise stay locked for their new store.
            self._data.close(lambda: failures.replaced(self._path))
            self._store_lock.close()

    def _lock_held(self) -> Unavailable:
        pid = self._journal.holder()
        return Unavailable(
            WRITE_LOCK_HELD,
            f"Process {pid} holds the write lock of the store at {self._path}. It may be stopped, "
            "or in a slow hook. Let it go on, or end it.",
            pid=pid,
        )


def _create(path: Path, first_rows: Changes) -> None:
    position, (key, value) = position_row(sequence=1)
    with closing(DataFile(path)) as data:
        data.write(lambda _: {**first_rows, key: value})
        data.top_up_reserve()
        journal.create(path / files.JOURNAL_FILE, Header(*position, data.changed_ns()))
