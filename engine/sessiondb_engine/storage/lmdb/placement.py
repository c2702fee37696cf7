"""Notices when the files of an open store have been moved, removed or replaced."""

import os
import time
from pathlib import Path

from . import failures, files

# File times are coarse, so a change within this long of the last may leave the folder's as it is.
_TIME_STEP_NS = 2_000_000_000
_FINE_TIME_STEP_NS = 50_000_000


class Placement:
    def __init__(self, store: Path, marker: str) -> None:
        """`marker` is the name that the marker has now."""
        self._store, self._folder = store, str(store)
        others = (files.DATA_FILE, files.JOURNAL_FILE, files.LOCK_FILE)
        self._inodes = {os.path.join(store, name): files.inode_of(store / name) for name in others}
        self._inodes[os.path.join(store, files.MARKER)] = files.inode_of(store / marker)
        # The folder's inode and ctime when the files were last found in it.
        self._unchanged_at = 0, 0

    def holds(self) -> bool:
        """Every commit asks twice, so it looks at the files only if their folder has changed."""
        try:
            status = os.stat(self._folder)
            if (status.st_ino, status.st_ctime_ns) == self._unchanged_at:
                return True
            is_settled = _is_settled(status.st_ctime_ns)
            if not all(map(self._is_in_place, self._inodes)):
                return False
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:
            raise failures.from_system(self._store, error) from None
        if is_settled:
            self._unchanged_at = status.st_ino, status.st_ctime_ns
        return True

    def _is_in_place(self, name: str) -> bool:
        found = files.inode_of(name)
        # While the lock file is missing, nobody else is let in.
        return found == self._inodes[name] or (not found and name.endswith(files.LOCK_FILE))


def _is_settled(time_ns: int) -> bool:
    has_fractions = time_ns % 10**9
    return time.time_ns() - time_ns > (_FINE_TIME_STEP_NS if has_fractions else _TIME_STEP_NS)
