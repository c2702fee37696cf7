"""A scope's lessons as `cross_session.json`."""

import os
from pathlib import Path
from typing import Any

from sessiondb import Client, InvalidArgument
from sessiondb._formats.files.record_files import (
    all_fields,
    file_error,
    known_fields,
    malformed,
    read_object,
    write_object,
)
from sessiondb.types import Lessons, LessonStats
from sessiondb_common.requests import build_request

_FILE_NAME = "cross_session.json"
_FOLDER_MODE = 0o755
_FILE_KEYS = {"last_used_at": "last_used", "last_seen_at": "last_seen"}
_FIELD_NAMES = {key: name for name, key in _FILE_KEYS.items()}


def lesson_file(path: Path) -> Path:
    """A path that is not there yet is taken for a folder, unless it ends in `.json`."""
    is_folder = os.path.isdir(path) or not (os.path.exists(path) or path.suffix.lower() == ".json")
    return path / _FILE_NAME if is_folder else path


def load_lessons(db: Client, path: Path, scope: str, replace: bool) -> LessonStats | None:
    """Fills a scope with a file's lessons. A missing file changes nothing, and gives None."""
    file = lesson_file(path)
    try:
        document = read_object(file, list(Lessons.DESCRIPTOR.fields_by_name))
        fields = known_fields(_renamed(document, _FIELD_NAMES), Lessons.DESCRIPTOR)
        return db.import_lessons(build_request(Lessons, **fields), scope=scope, replace=replace)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise file_error("read learner file", file, error) from None
    except InvalidArgument as error:
        cause = str(error)
        for name, key in _FILE_KEYS.items():
            cause = cause.replace(f"].{name} ", f"].{key} ")
        raise malformed(f"unmarshal learner: {file}: {cause} Nothing was changed.") from None


def save_lessons(db: Client, path: Path, scope: str = "") -> Lessons:
    """Writes a scope to a file, making its folder if need be. Returns what it wrote."""
    file, lessons = lesson_file(path), db.export_lessons(scope=scope)
    try:
        file.parent.mkdir(_FOLDER_MODE, parents=True, exist_ok=True)
    except OSError as error:
        raise file_error("create learner dir", file.parent, error) from None
    try:
        write_object(file, _renamed(all_fields(lessons), _FILE_KEYS))
    except OSError as error:
        raise file_error("write learner file", file, error) from None
    return lessons


def _renamed(document: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    """With other keys in each lesson. What has not the shape of a lesson is left as it is."""

    def rename(lesson: Any) -> Any:
        if not isinstance(lesson, dict):
            return lesson
        return {names.get(key, key): value for key, value in lesson.items()}

    return {
        kind: [rename(each) for each in lessons] if isinstance(lessons, list) else lessons
        for kind, lessons in document.items()
    }
