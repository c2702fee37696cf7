"""Locks between processes. The kernel frees them when their holder dies."""

import fcntl
import os
import struct
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

_POLL_SECONDS = 0.005
# Linux's `struct flock`: the lock's kind, whence, start, length and pid.
_BYTE_RANGE = struct.Struct("hhqqi4x")


class FileLock:
    """A `flock` on a file or a folder. Two of these exclude one another in one process too."""

    def __init__(self, path: Path) -> None:
        self.descriptor = os.open(path, os.O_RDONLY)
        _open_locks.add(self)

    def take(self, *, shared: bool = False, seconds: float = 0) -> bool:
        """A failed attempt gives up the lock that was held before."""
        give_up_at = time.monotonic() + seconds
        kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        while True:
            try:
                fcntl.flock(self.descriptor, kind | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() >= give_up_at:
                    return False
                time.sleep(_POLL_SECONDS)
            else:
                return True

    def release(self) -> None:
        fcntl.flock(self.descriptor, fcntl.LOCK_UN)

    def close(self) -> None:
        if self.descriptor >= 0:
            self.release()  # A child that is about to `exec` may still have a copy.
            self.forget()

    def forget(self) -> None:
        descriptor, self.descriptor = self.descriptor, -1
        if descriptor >= 0:
            os.close(descriptor)


class ReadersClaim(FileLock):
    """Doubles the locks by which LMDB shows other processes that this one reads. Only on Linux.

    A process loses LMDB's own when any of its code closes the lock file, as in zipping or searching
    the folder. Others would then reuse the pages that it is reading. These last until `close`.
    """

    def stake(self) -> None:
        """LMDB locks byte 0 when it opens, and the byte at the pid when it first reads."""
        for offset in (0, os.getpid()):
            fcntl.lockf(self.descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB, 1, offset)  # To admit ours.
            self._set(fcntl.F_RDLCK, offset, 1)

    def release(self) -> None:
        with suppress(OSError):  # Where the system has no such locks, none was taken.
            self._set(fcntl.F_UNLCK, 0, 0)

    def _set(self, kind: int, offset: int, length: int) -> None:
        if sys.platform == "linux":
            lock = _BYTE_RANGE.pack(kind, os.SEEK_SET, offset, length, 0)
            fcntl.fcntl(self.descriptor, fcntl.F_OFD_SETLK, lock)


class WritersLock:
    """Admits one thread of one process at a time, and can be waited for with a deadline.

    `flock` has no deadline, and polling would starve behind a busy writer. So a thread of its own
    waits in the kernel, and lets go at once if nobody wants the lock by the time it comes.
    """

    def __init__(self, path: Path) -> None:
        self._file = FileLock(path)
        self._mutex = threading.Lock()
        self._changed = threading.Condition(self._mutex)
        # A thread of this process has the lock, or is next to get it.
        self._is_wanted = False
        self._is_closed = False
        self._failure: OSError | None = None
        # Since when another process has kept us waiting.
        self.waiting_since: float | None = None

    def acquire(self, seconds: float) -> bool:
        with self._changed:
            if self._is_wanted and not self._changed.wait_for(self._is_free, seconds):
                return False
            if self._is_closed:
                return False
            if self.waiting_since is None:
                if self._file.take():
                    self._is_wanted = True
                    return True
                threading.Thread(target=self._wait, name="sessiondb-lock", daemon=True).start()
                self.waiting_since = time.monotonic()
            self._is_wanted = True
            if self._changed.wait_for(lambda: self.waiting_since is None, seconds):
                failure, self._failure = self._failure, None
                if failure is None:
                    return True
                self._is_wanted = False
                raise failure
            self._is_wanted = False
            self._changed.notify_all()
            return False

    def release(self) -> None:
        with self._changed:
            self._file.release()
            self._is_wanted = False
            self._changed.notify_all()

    def run_if_free(self, work: Callable[[], bool]) -> bool:
        """Runs `work` under the lock, or returns False. Ctrl-C cannot leave the lock taken.

        That is why it changes no field, and why its `finally` calls no Python function.
        """
        if self._mutex.locked():
            return False
        with self._mutex:
            if self._is_wanted or self._is_closed or self.waiting_since is not None:
                return False
            descriptor = self._file.descriptor
            try:
                return self._file.take() and work()
            finally:
                fcntl.flock(descriptor, fcntl.LOCK_UN)

    def close(self) -> None:
        """No thread of this process may be writing."""
        with self._changed:
            self._is_closed = True
            if self.waiting_since is None:
                self._file.close()

    def _is_free(self) -> bool:
        return not self._is_wanted

    def _wait(self) -> None:
        failure = None
        try:
            fcntl.flock(self._file.descriptor, fcntl.LOCK_EX)
        except OSError as error:
            failure = error
        with self._changed:
            self.waiting_since = None
            if self._is_closed:
                self._file.close()
            elif self._is_wanted:
                self._failure = failure
            else:
                self._file.release()
            self._changed.notify_all()


def _forget_in_child() -> None:
    """A forked child's copy would keep a lock taken after the parent has died."""
    for lock in list(_open_locks):
        lock.forget()


_open_locks: WeakSet[FileLock] = WeakSet()
os.register_at_fork(after_in_child=_forget_in_child)
