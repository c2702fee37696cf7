"""Who has a store open, and whether anything else has touched it since the last of them left.

Both are kept on the marker file, so they need no room on the disk. Those who have the store open
share a lock on it. Its modification time is 0 while they do, and the last to close the store marks
it closed by copying the data file's time there.
"""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

_OPEN_NS = 0
# LMDB survives a crash, so that alone is no reason to delay a restart by more than a moment.
_MAX_BYTES_DOUBTED_AFTER_A_CRASH = 8 * 2**20


class MarkerLock:
    def __init__(self, marker: Path, data: Path, alone: bool) -> None:
        """Call with the folder locked. Raises BlockingIOError if another lock is in the way."""
        self._data = data
        self._descriptor = os.open(marker, os.O_RDONLY)
        try:
            self._is_first = self._try_lock(fcntl.LOCK_EX)
            if not (self._is_first if alone else self._try_lock(fcntl.LOCK_SH)):
                raise BlockingIOError
        except OSError:
            os.close(self._descriptor)
            raise

    def has_doubts(self) -> bool:
        """Whether the data file should be verified before it is mapped."""
        closed_ns, data = os.fstat(self._descriptor).st_mtime_ns, self._data.stat()
        if not self._is_first or closed_ns == data.st_mtime_ns:
            return False
        return closed_ns != _OPEN_NS or data.st_size <= _MAX_BYTES_DOUBTED_AFTER_A_CRASH

    def mark_open(self) -> None:
        with suppress(OSError):
            os.utime(self._descriptor, ns=(_OPEN_NS, _OPEN_NS))

    def mark_closed(self) -> None:
        with suppress(OSError):
            modified_ns = self._data.stat().st_mtime_ns
            os.utime(self._descriptor, ns=(modified_ns, modified_ns))

    def mark_closed_if_last(self) -> None:
        """Gives up the lock too."""
        with suppress(OSError):
            folder = os.open(self._data.parent, os.O_RDONLY)
            try:
                # Or an opener would take our moment alone for a vacuum.
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if self._descriptor >= 0 and self._try_lock(fcntl.LOCK_EX):
                    self.mark_closed()
                self.release()
                fcntl.flock(folder, fcntl.LOCK_UN)
            finally:
                os.close(folder)
        self.release()

    def release(self) -> None:
        if self._descriptor >= 0:
            # Closing alone would leave it locked by the copy in a forked child.
            fcntl.flock(self._descriptor, fcntl.LOCK_UN)
            os.close(self._descriptor)
            self._descriptor = -1

    def _try_lock(self, kind: int) -> bool:
        try:
            fcntl.flock(self._descriptor, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True
