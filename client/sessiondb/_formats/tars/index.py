"""Reads sessions.json."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sessiondb import InvalidArgument
from sessiondb.types import PendingCriticFeedback, Session
from sessiondb_engine.core.paths import clean_path
from sessiondb_engine.core.text import trim, whole_characters
from sessiondb_engine.errors import quote

from ..files.json_cursor import BrokenDocument, JsonCursor
from ..files.json_lines import Record
from ..files.source import Source
from ..problems import Problem, ProblemKind, skipped
from .layout import SessionsFolder
from .records import Remarks, fill

NAME = "tars"

_KEYS = {
    *("id", "title", "kind", "hidden", "created_at", "updated_at", "pinned_at", "archived_at"),
    *("project_id", "prompt_override", "last_compaction_mode", "upstream_session_id"),
    *("parent_session_id", "root_session_id", "fork_reason"),
    *("forked_from_message_id", "forked_from_index", "work_dirs", "current_dir"),
    *("tool_config", "style_control", "automation_consent", "goal", "critic"),
}
_NEVER_IN_AN_ID = ("/", "\\", "..", "\0")
# What leaves room for `.tasks.json` in a file's name.
_MAX_ID_BYTES = 244


@dataclass(frozen=True)
class IndexEntry:
    folder: SessionsFolder
    record: Record
    session: Session
    remarks: Remarks

    @property
    def feedback(self) -> list[PendingCriticFeedback]:
        critic = self.session.critic
        entry = PendingCriticFeedback(
            feedback=critic.pending_feedback,
            trigger=critic.pending_feedback_trigger,
            round=critic.pending_feedback_round,
        )
        if critic.HasField("pending_feedback_at"):
            entry.queued_at.CopyFrom(critic.pending_feedback_at)
        return [entry] if trim(entry.feedback) else []


def read_index(folder: SessionsFolder) -> Iterator[IndexEntry | Problem]:
    """Raises if the index cannot be read, as nothing then says what the other files are."""
    try:
        records = _read_records(folder.index) if folder.index.exists() else {}
        unlisted = set(folder.path.iterdir()) - {folder.index, folder.path / ".DS_Store"}
    except BrokenDocument as broken:
        raise _unreadable(folder, f"line {broken.line} is {broken.problem}") from None
    except OSError as error:
        raise _unreadable(folder, str(error.strerror)) from None
    for session_id, record in records.items():
        if flaw := _flaw(session_id, record):
            message = f"session {quote(session_id)} {flaw}. Mend it and import again."
            yield Problem(ProblemKind.DAMAGED, folder.index, record.line, message)
        else:
            unlisted -= {folder.transcript(session_id), folder.tasks(session_id)}
            yield _entry(folder, session_id, record)
    for path in sorted(unlisted):
        yield skipped(path, "no session in sessions.json has this file.")


def in_import_order(entries: Iterable[IndexEntry]) -> Iterator[IndexEntry]:
    """Oldest first, which settles who is main, except that a fork waits for its parent."""
    by_age = sorted(entries, key=lambda e: (e.session.created_at.ToNanoseconds(), e.session.id))
    to_come = {entry.session.id for entry in by_age}
    waiting: defaultdict[str, list[IndexEntry]] = defaultdict(list)
    for entry in by_age:
        parent_id = trim(entry.session.parent_session_id)
        if parent_id in to_come and trim(entry.session.kind) not in ("main", "worker"):
            waiting[parent_id].append(entry)
            continue
        ready = [entry]
        for each in ready:
            yield each
            to_come.discard(each.session.id)
            ready += waiting.pop(each.session.id, [])
    for circle in waiting.values():
        yield from circle


def _read_records(path: Path) -> dict[str, Record]:
    with Source(path) as source:
        cursor = JsonCursor(source.from_start())
        if cursor.peek() == "{":
            records = {key.value: cursor.take_decoded() for key in cursor.members()}
        elif not cursor.peek() or cursor.take().value is None:
            records = {}
        else:
            raise BrokenDocument(cursor.line, "not an object of sessions by id")
        cursor.require_end()
        return records


def _unreadable(folder: SessionsFolder, cause: str) -> InvalidArgument:
    return InvalidArgument(
        "UNREADABLE_INDEX",
        f"The TARS index {folder.index} cannot be read: {cause}. Nothing was imported. "
        "Mend it and import again.",
    )


def _flaw(session_id: str, record: Record) -> str:
    if any(part in session_id for part in _NEVER_IN_AN_ID):
        return "has an id with a slash, a backslash, '..' or NUL, which could name any file"
    if not session_id or session_id != whole_characters(trim(session_id)):
        return "has an id that is blank, padded or not valid text"
    if len(session_id.encode()) > _MAX_ID_BYTES:
        return f"has an id of more than {_MAX_ID_BYTES} bytes"
    return "" if isinstance(record.value, dict) else "is not a JSON object"


def _entry(folder: SessionsFolder, session_id: str, record: Record) -> IndexEntry:
    session, remarks = Session(labels={"source": NAME}), Remarks()
    fill(session, record.value, remarks, _KEYS)
    if session.id != session_id:
        remarks.repairs.append(f"id is {quote(session.id)}, and became the key that it is under.")
        session.id = session_id
    if session.forked_from_index < 0:
        remarks.repairs.append("forked_from_index is negative, and was left out.")
        session.ClearField("forked_from_index")
    if session.HasField("pinned_at") and session.HasField("archived_at"):
        remarks.repairs.append("it is both pinned and archived, and lost the pin.")
    _settle_dirs(session, remarks)
    return IndexEntry(folder, record, session, remarks)


def _settle_dirs(session: Session, remarks: Remarks) -> None:
    def cleaned(path: str) -> str:
        try:
            return clean_path(path, "dir")
        except InvalidArgument:
            remarks.repairs.append(f"the dir {quote(path)} is not absolute, and was left out.")
            return ""

    session.work_dirs[:] = [cleaned(path) for path in session.work_dirs]
    session.current_dir = cleaned(session.current_dir)
    first = next(iter(session.work_dirs), "")
    if first.replace("\\", "/").endswith(f"/artifacts/{session.id}"):
        session.artifact_dir = first
