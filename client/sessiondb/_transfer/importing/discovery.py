"""Finds the files, and the TARS sessions, under the paths that the user gave."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sessiondb._formats.problems import Problem, skipped, unreadable
from sessiondb._formats.tars.layout import (
    SessionsFolder,
    artifact_folders,
    holding_folder,
    is_sessions_folder,
    is_workspace,
)
from sessiondb._formats.tool_folders import worth_reading

_CLUTTER = {".git", ".DS_Store"}


class File(NamedTuple):
    path: Path
    # A TARS workspace is full of notes and settings, and passing over those is no news.
    is_in_workspace: bool = False


def find_files(paths: Iterable[Path]) -> Iterator[File | SessionsFolder | Problem]:
    """Each once, in order of name. Links are followed."""
    visited: set[tuple[int, int]] = set()
    artifacts: set[Path] = set()
    named, parts_named = [], []
    for path in paths:
        folder = holding_folder(path)
        if folder and path != folder.index:
            parts_named.append(path)
        else:
            named.append(folder.path if folder else path)
    remaining = [File(path) for path in reversed(named)]
    while remaining:
        path, is_in_workspace = found = remaining.pop()
        try:
            if (identity := _identity(path)) in visited:
                continue
            visited.add(identity)
            if path.is_dir() and is_sessions_folder(path):
                yield SessionsFolder(path)
            elif path.is_dir():
                if is_workspace(path):
                    is_in_workspace = True
                    artifacts.update(artifact_folders(path))
                inside = reversed(worth_reading(path, set(os.listdir(path)) - _CLUTTER))
                remaining += (File(p, is_in_workspace) for p in inside if p not in artifacts)
            elif path.is_file() and path.suffix != ".mdb":
                yield found
            elif is_in_workspace:
                continue
            elif path.is_file():
                # Merely opening and closing one would drop this process's locks on the store.
                yield skipped(path, "a database file, not a transcript.")
            else:
                yield skipped(path, "not a regular file. Save its content to one and import that.")
        except OSError as error:
            yield unreadable(path, error)
    for path in parts_named:
        if _identity(path.parent) not in visited:
            yield skipped(path, "one part of a TARS workspace. Import its folder.")


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
