"""Finds the files under the paths that the user gave."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from .report import Problem, ProblemKind

_CLUTTER = {".git", ".DS_Store"}


def find_files(paths: Iterable[Path]) -> Iterator[Path | Problem]:
    """Each file once, in order of name. Links are followed."""
    visited: set[tuple[int, int]] = set()
    remaining = list(paths)[::-1]
    while remaining:
        path = remaining.pop()
        try:
            status = path.stat()
            if (identity := (status.st_dev, status.st_ino)) in visited:
                continue
            visited.add(identity)
            if path.is_dir():
                names = sorted(set(os.listdir(path)) - _CLUTTER, reverse=True)
                remaining += (path / name for name in names)
            elif not path.is_file():
                yield skipped(path, "not a regular file. Save its content to one and import that.")
            elif path.suffix == ".mdb":
                # Merely opening and closing one would drop this process's locks on the store.
                yield skipped(path, "a database file, not a transcript.")
            else:
                yield path
        except OSError as error:
            yield unreadable(path, error)


def skipped(path: Path, reason: str) -> Problem:
    return Problem(ProblemKind.SKIPPED, path, None, reason)


def unreadable(path: Path, error: OSError) -> Problem:
    message = f"cannot be read: {error.strerror}. Check the path and its permissions."
    return Problem(ProblemKind.DAMAGED, path, None, message)
