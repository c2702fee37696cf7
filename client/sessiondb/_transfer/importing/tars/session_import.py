"""Stores one TARS session: in one transaction if it fits, and otherwise in parts that resume."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sessiondb import AlreadyExists, Client, Error, NotFound
from sessiondb._formats.files.json_cursor import BrokenDocument
from sessiondb._formats.findings import Damage
from sessiondb._formats.ledger import ORIGINALS_KEY, imported_messages, ledger_page, original_name
from sessiondb._formats.problems import Problem, ProblemKind, unreadable
from sessiondb._formats.tars.index import NAME, IndexEntry
from sessiondb._formats.tars.records import Remarks
from sessiondb._formats.tars.tasks import TasksFile, read_tasks
from sessiondb._formats.tars.transcript import read_transcript
from sessiondb.types import Message, Session
from sessiondb_engine.core.text import trim
from sessiondb_engine.errors import quote
from sessiondb_engine.limits import MIB

from ..report import Report
from ..writer import REFUSED
from .accounts import record_accounts

# On its way into an embedded store, a part takes over ten times its size in memory.
MAX_BYTES_PER_PART = 12 * MIB
MAX_MESSAGES_PER_PART = 5_000
MAX_ORIGINAL_BYTES = 8 * MIB

# Present from a session's first part until its last.
UNFINISHED_KEY = ("import", "unfinished")

_DELETE_FIRST = "Delete the session first, or it will be passed over."


class _Part(NamedTuple):
    messages: list[Message]
    is_last: bool


class SessionImport:
    def __init__(
        self, db: Client, entry: IndexEntry, report: Report, tell: Callable[[Problem], None]
    ) -> None:
        self._db = db
        self._entry = entry
        self._report = report
        self._tell = tell
        self._id = entry.session.id
        self._transcript_path = entry.folder.transcript(self._id)
        self._tasks_path = entry.folder.tasks(self._id)

    def run(self, original_path: str) -> None:
        try:
            if (stored := self._find()) is None:
                self._begin(original_path)
            else:
                self._resume(stored)
        except OSError as error:
            self._tell(unreadable(self._transcript_path, error))

    def _find(self) -> Session | None:
        with suppress(NotFound):
            return self._db.get_session(self._id)
        return None

    def _begin(self, original_path: str) -> None:
        parts = _in_parts(self._messages(original_path))
        first = next(parts)
        try:
            stored = self._create_with_tasks(first, original_path)
        except AlreadyExists:  # Another import got there first.
            self._report.existing_sessions += 1
            return
        except Error as error:
            if error.reason not in REFUSED:
                raise
            self._tell_of_entry(ProblemKind.DAMAGED, f"the store refused it: {error}")
            return
        self._report.new_sessions += 1
        self._report.new_messages += len(first.messages)
        for repair in (*self._entry.remarks.repairs, *self._lost_role(stored)):
            self._tell_of_entry(ProblemKind.REPAIRED, repair)
        self._report.unknown_types.update(self._entry.remarks.unknown_keys)
        self._append(stored, parts)

    def _resume(self, stored: Session) -> None:
        try:
            marker = self._db.get_value(UNFINISHED_KEY, session_id=self._id)
        except NotFound:
            self._report.existing_sessions += 1
            return
        known = imported_messages(self._db, self._id)
        self._report.known_messages += len(known)
        # Legacy ids depend on the path, so the one that the import began with holds.
        messages = self._messages(json.loads(marker.data)["original_path"])
        self._append(stored, _in_parts(each for each in messages if each.id not in known))

    def _create_with_tasks(self, first: _Part, original_path: str) -> Session:
        """Or without them, if they are what cannot be read or stored."""
        line = None
        try:
            tasks = read_tasks(self._tasks_path)
        except BrokenDocument as broken:
            line, cause = broken.line, f"{broken.problem}."
        except OSError as error:
            cause = f"cannot be read: {error.strerror}."
        else:
            try:
                stored = self._create(first, tasks, original_path)
            except Error as error:
                if tasks is None or error.reason not in REFUSED:
                    raise
                cause = f"the store refused it: {error}"
            else:
                if tasks:
                    self._report.files += 1
                    self._tell_remarks(self._tasks_path, None, tasks.remarks)
                return stored
        stored = self._create(first, None, original_path)
        advice = f"The session has no tasks. Mend the file and import again. {_DELETE_FIRST}"
        self._tell(Problem(ProblemKind.DAMAGED, self._tasks_path, line, f"{cause} {advice}"))
        return stored

    def _create(self, first: _Part, tasks: TasksFile | None, original_path: str) -> Session:
        entry = self._entry
        originals = [entry.record.text] if entry.remarks else []
        originals += [tasks.text] if tasks and tasks.remarks else []
        with self._db.batch() as batch:
            created = batch.import_session(
                entry.session,
                messages=first.messages,
                tasks=tasks.tasks if tasks else None,
                feedback=entry.feedback,
            )
            record_accounts(batch, entry.session, first.messages)
            for text in originals:
                if len(data := text.encode()) <= MAX_ORIGINAL_BYTES:
                    key = (*ORIGINALS_KEY, original_name(text))
                    batch.put_value(key, data, format=NAME, session_id=self._id)
            if not first.is_last:
                marker = json.dumps({"original_path": original_path})
                batch.put_value(UNFINISHED_KEY, marker, format="json", session_id=self._id)
                batch.put_value(*ledger_page(m.id for m in first.messages), session_id=self._id)
        return created.result()

    def _append(self, stored: Session, parts: Iterable[_Part]) -> None:
        for messages, is_last in parts:
            with self._db.batch() as batch:
                appended = batch.append_messages(self._id, messages)
                record_accounts(batch, self._entry.session, messages)
                batch.update_session(self._id, updated_at=stored.updated_at)
                if is_last:
                    batch.delete_value(UNFINISHED_KEY, session_id=self._id)
                else:
                    batch.put_value(*ledger_page(m.id for m in messages), session_id=self._id)
            self._report.new_messages += sum(not r.repeated for r in appended.result().receipts)

    def _messages(self, original_path: str) -> Iterator[Message]:
        path = self._transcript_path
        for line in read_transcript(path, self._entry.session, original_path):
            if isinstance(line, Damage):
                message = f"{line.message} {_DELETE_FIRST}"
                self._tell(Problem(ProblemKind.DAMAGED, path, line.line, message))
            else:
                self._tell_remarks(path, line.number, line.remarks)
                yield line.message
        self._report.files += path.is_file()

    def _lost_role(self, stored: Session) -> Iterator[str]:
        if (kind := trim(self._entry.session.kind)) != stored.kind:
            rival = "main session" if kind == "main" else "worker for its project"
            yield f"there is already a {rival}, so it became an ordinary session."

    def _tell_of_entry(self, kind: ProblemKind, message: str) -> None:
        entry, message = self._entry, f"session {quote(self._id)}: {message}"
        self._tell(Problem(kind, entry.folder.index, entry.record.line, message))

    def _tell_remarks(self, path: Path, line: int | None, remarks: Remarks) -> None:
        self._report.unknown_types.update(remarks.unknown_keys)
        for repair in remarks.repairs:
            self._tell(Problem(ProblemKind.REPAIRED, path, line, repair))


def _in_parts(messages: Iterable[Message]) -> Iterator[_Part]:
    """At least one part, which may be empty."""
    part: list[Message] = []
    part_bytes = 0
    for message in messages:
        size = message.ByteSize()
        if part and (len(part) == MAX_MESSAGES_PER_PART or part_bytes + size > MAX_BYTES_PER_PART):
            yield _Part(part, is_last=False)
            part, part_bytes = [], 0
        part.append(message)
        part_bytes += size
    yield _Part(part, is_last=True)
