"""The project that a session is shown under."""

from sessiondb_proto.v1.session_pb2 import Session

FOLDER_LABEL = "cwd"


def project_of(session: Session) -> str:
    return session.project_id or folder_name(session.labels.get(FOLDER_LABEL, ""))


def folder_name(path: str) -> str:
    """Of a POSIX or a Windows path."""
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2].strip()
