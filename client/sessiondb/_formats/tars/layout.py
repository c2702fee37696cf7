"""Where TARS keeps what, and how its folders are told from others."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..files.source import Source

_INDEX_NAME = "sessions.json"
_SESSIONS_FOLDER = "sessions"
_SESSION_FILE = re.compile(r"[0-9a-f]{16}\.(jsonl|tasks\.json)")
_ALWAYS_IN_A_MESSAGE = {"role", "content", "timestamp"}
_OBJECT_OF_OBJECTS = re.compile(r'\{\s*("[^"]*")\s*:\s*\{')


@dataclass(frozen=True)
class SessionsFolder:
    path: Path

    @property
    def index(self) -> Path:
        return self.path / _INDEX_NAME

    def transcript(self, session_id: str) -> Path:
        return self.path / f"{session_id}.jsonl"

    def tasks(self, session_id: str) -> Path:
        return self.path / f"{session_id}.tasks.json"


def is_sessions_folder(path: Path) -> bool:
    """A TARS transcript looks like any list of messages. What lies beside it gives it away."""
    index = SessionsFolder(path).index
    try:
        has_index, has_name = index.is_file(), path.name == _SESSIONS_FOLDER
        if has_index and _begins_like_index(index, may_be_empty=has_name):
            return True
        # The index may be lost or garbled.
        return (has_index or has_name) and any(map(_is_session_file, path.iterdir()))
    except OSError:
        return False


def is_workspace(path: Path) -> bool:
    return is_sessions_folder(path / _SESSIONS_FOLDER)


def artifact_folders(workspace: Path) -> list[Path]:
    return [workspace / "artifacts", workspace / "workspace" / "artifacts"]


def holding_folder(file: Path) -> SessionsFolder | None:
    """The sessions folder of which this is the index, a transcript or a tasks file."""
    could_be = file.name == _INDEX_NAME or file.name.endswith((".jsonl", ".tasks.json"))
    return SessionsFolder(file.parent) if could_be and is_sessions_folder(file.parent) else None


def _is_session_file(path: Path) -> bool:
    if not (_SESSION_FILE.fullmatch(path.name) and path.is_file()):
        return False
    if path.name.endswith(".tasks.json"):
        return True
    with Source(path) as source:
        return any(line.keys() >= _ALWAYS_IN_A_MESSAGE for line in source.head().objects)


def _begins_like_index(index: Path, may_be_empty: bool) -> bool:
    with Source(index) as source:
        text = source.head().text
    if first := _OBJECT_OF_OBJECTS.match(text):
        names_itself = re.search(rf'"id"\s*:\s*{re.escape(first[1])}', text)
        return bool(names_itself) and '"title"' in text and '"messages"' not in text
    return may_be_empty and "".join(text.split()) in ("", "{}", "null")
