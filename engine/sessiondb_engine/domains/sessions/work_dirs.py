"""The rules for a session's work directories."""

from collections.abc import Iterable
from urllib.parse import quote as percent_encode

from sessiondb_engine.core.paths import clean_path
from sessiondb_proto.v1.session_pb2 import Session


def artifact_dir(root: str, session_id: str) -> str:
    if not root:
        return ""
    # An id is the caller's own text, and must not lead out of the root or into another's dir.
    name = percent_encode(session_id, safe="")
    if not name.strip("."):
        name = name.replace(".", "%2E")
    separator = "\\" if root[1:3] == ":\\" else "/"
    return root.rstrip(separator) + separator + name


def assign_work_dirs(session: Session, dirs: Iterable[str], current_dir: str) -> None:
    cleaned = [clean_path(path, f"dirs[{position}]") for position, path in enumerate(dirs)]
    paths = list(dict.fromkeys(filter(None, [session.artifact_dir, *cleaned])))
    current = clean_path(current_dir, "current_dir")
    session.work_dirs[:] = paths
    session.current_dir = current if current in paths else next(iter(paths), "")
