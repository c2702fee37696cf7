"""What a rollout refers to outside itself: other rollouts, and the names of threads."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sessiondb_engine.providers.json_values import text_at, time_at

from ..files.json_lines import Record, read_lines
from ..files.source import Source
from .header import Header, read_header

INDEX_NAME = "session_index.jsonl"

_FOLDERS = ("sessions", "archived_sessions")
_BY_DAY = "[0-9][0-9][0-9][0-9]/[0-9][0-9]/[0-9][0-9]/rollout-*"
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# A revert starts a new file for the thread, with an id of its own after the thread's.
_NAME = re.compile(rf"rollout-.*?(?P<thread>{_UUID})(?:_(?P<rollout>{_UUID}))?\.jsonl(?:\.zst)?")


class ThreadName(NamedTuple):
    text: str = ""
    # A later name has a higher one.
    position: int = 0


def thread_id_of(path: Path) -> str:
    return found["thread"] if (found := _NAME.fullmatch(path.name)) else ""


def follows_a_revert(path: Path) -> bool:
    return bool((found := _NAME.fullmatch(path.name)) and found["rollout"])


def home_of(path: Path) -> Path:
    """Codex's folder, or for a rollout that was copied out of it, the folder of the copy."""
    parents = path.absolute().parents
    outside = parents[3] if path.absolute().match(_BY_DAY) else parents[0]
    return next((each.parent for each in parents[:4] if each.name in _FOLDERS), outside)


def records_of(path: Path, containing: str = "") -> Iterator[Record]:
    """Of another file than the one being imported. Its damage is told when its own turn comes."""
    with Source(path) as source:
        for record in read_lines(source, containing):
            if isinstance(record, Record) and isinstance(record.value, dict):
                yield record


def header_of(path: Path) -> Header:
    with Source(path) as source:
        return read_header(source.head())


class Home:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._rollouts: dict[str, Path] = {}
        self._names: dict[str, ThreadName] = {}
        self._index_stamp = (0, 0)

    def add(self, path: Path) -> None:
        if found := _NAME.fullmatch(path.name):
            self._rollouts[found["rollout"] or found["thread"]] = path

    def find(self, rollout_id: str) -> Path | None:
        if not (rollout_id in self._rollouts and self._rollouts[rollout_id].exists()):
            self._search()
        return self._rollouts.get(rollout_id)

    def earlier_files(self, path: Path) -> list[Path]:
        """Those of the same thread, oldest first."""
        self._search()
        thread_id, own_id = thread_id_of(path), _order(path)
        same = (each for each in self._rollouts.values() if thread_id_of(each) == thread_id)
        return sorted((each for each in same if _order(each) < own_id), key=_order)

    def name_of(self, thread_id: str) -> ThreadName:
        index = self._path / INDEX_NAME
        with suppress(OSError):
            status = index.stat()
            if self._index_stamp != (stamp := (status.st_size, status.st_mtime_ns)):
                self._index_stamp = stamp
                for record in records_of(index):
                    time = time_at(record.value, "updated_at")
                    position = int(time.timestamp() * 1000) if time else 0
                    text = text_at(record.value, "thread_name").strip()
                    self._names[text_at(record.value, "id")] = ThreadName(
                        text, position + record.line
                    )
        return self._names.get(thread_id, ThreadName())

    def _search(self) -> None:
        self._rollouts = {name: path for name, path in self._rollouts.items() if path.exists()}
        for pattern in ("rollout-*", _BY_DAY, *(f"{folder}/**/rollout-*" for folder in _FOLDERS)):
            for path in self._path.glob(pattern):
                self.add(path)


def _order(path: Path) -> str:
    """These ids rise with time. The time in a name is local, and may go back."""
    found = _NAME.fullmatch(path.name)
    return (found and found["rollout"]) or ""
