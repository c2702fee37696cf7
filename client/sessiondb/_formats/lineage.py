"""Which session each file's own came from, as a fork or as a subagent."""

from contextlib import suppress
from pathlib import Path

from sessiondb import Client, NotFound


class Lineage:
    """For the files of one import."""

    def __init__(self, db: Client) -> None:
        self._db = db
        self._forked_from: dict[str, str] = {}
        self._parents: dict[str, str] = {}
        self._parents_of_files: dict[Path, str] = {}

    def add(self, path: Path, session_id: str, forked_from: str, spawned_by: str = "") -> None:
        if forked_from:
            self._forked_from[session_id] = forked_from
        if parent_id := spawned_by or forked_from:
            self._parents[session_id] = self._parents_of_files[path] = parent_id

    def depth_of(self, path: Path) -> int:
        parent_id = self._parents_of_files.get(path)
        return len(_chain(self._parents, parent_id)) if parent_id else 0

    def root_above(self, forked_from: str) -> str:
        """The first ancestor of a fork of this session, or nothing if it is no fork."""
        if not forked_from:
            return ""
        earliest = _chain(self._forked_from, forked_from)[-1]
        with suppress(NotFound):
            return self._db.get_session(earliest).root_session_id
        return earliest


def _chain(parents: dict[str, str], session_id: str) -> list[str]:
    passed: dict[str, None] = {}
    while session_id and session_id not in passed:
        passed[session_id] = None
        session_id = parents.get(session_id, "")
    return list(passed)
