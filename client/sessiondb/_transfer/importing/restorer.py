"""Stores the sessions of our own exports: each in one transaction, or in parts that resume."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sessiondb import Client, Error, NotFound
from sessiondb._formats.exported import BEGIN, END
from sessiondb._formats.findings import Exported
from sessiondb._formats.problems import Problem, ProblemKind
from sessiondb_engine.errors import quote

from ..exporting.records import PROGRESS_KEY
from .report import Report
from .writer import LOST_A_RACE, MAX_BYTES_PER_COMMIT, REFUSED

if TYPE_CHECKING:
    from sessiondb._batch import Batch

MAX_RECORDS_PER_COMMIT = 1_000

# The field of ImportSessionParts that takes each kind of record.
_PARTS = {
    "message": "logged_messages",
    "unlogged_message": "unlogged_messages",
    "live": "live_ranges",
    "snapshot": "snapshots",
    "value": "values",
    "tool_call": "tool_calls",
    "spend": "spend",
    "step": "steps",
}
_REFUSED = {*REFUSED, "AMOUNT_OVERFLOW", "NO_CRITIC", "FEEDBACK_QUEUE_FULL", "IMPORT_TARGET_EXISTS"}
_BATCH_PREAMBLE = re.compile(r"^Request \d+ of the batch failed[^:]*: ")
_DELETE_IT = "Delete the session and import again."

Tell = Callable[[ProblemKind, str], None]


class Restorer:
    """For one file."""

    def __init__(
        self, db: Client, path: Path, report: Report, tell: Callable[[Problem], None]
    ) -> None:
        self._db = db
        self._path = path
        self._report = report
        self._tell = tell
        self._session: _Session | None = None
        self._has_told_of_stray = False

    def add(self, found: Exported) -> None:
        if found.kind == BEGIN:
            self.break_off()
            self._session, self._has_told_of_stray = self._begin(found), False
        if self._session is not None:
            self._session.add(found)
            if found.kind == END:
                self._session = None
        elif not self._has_told_of_stray:
            self._has_told_of_stray = True
            message = "left out, with what follows up to the next session, as it is part of none."
            self._tell(Problem(ProblemKind.DAMAGED, self._path, found.line, message))

    def break_off(self) -> None:
        """Ends a session that has not ended itself. Nothing after a gap is kept."""
        if self._session is not None:
            self._session.break_off()
            self._session, self._has_told_of_stray = None, True

    def _begin(self, found: Exported) -> "_Session":
        def tell(kind: ProblemKind, message: str) -> None:
            message = f"session {quote(found.record.session.id)}: {message}"
            self._tell(Problem(kind, self._path, found.line, message))

        return _Session(self._db, found.record.session.id, self._report, tell)


class _Session:
    def __init__(self, db: Client, session_id: str, report: Report, tell: Tell) -> None:
        self._db = db
        self._id = session_id
        self._report = report
        self._tell = tell
        self._queue: list[Exported] = []
        self._queued_bytes = 0
        self._count = 0
        self._digest = hashlib.blake2b(digest_size=16)
        # How far an earlier import got, and the revision of the value that says so.
        self._stored: dict[str, Any] = {"records": 0}
        self._revision = 0
        self._is_passed_over = False
        self._attempt(self._look_for_earlier)

    def add(self, found: Exported) -> None:
        if self._is_passed_over:
            return
        data = found.record.SerializeToString(deterministic=True)
        self._count += 1
        self._digest.update(found.kind.encode() + data)
        if self._count > self._stored["records"]:
            self._queue.append(found)
            self._queued_bytes += len(data)
            is_full = len(self._queue) >= MAX_RECORDS_PER_COMMIT
            if found.kind == END or is_full or self._queued_bytes >= MAX_BYTES_PER_COMMIT:
                self._attempt(self._commit)
            return
        is_last_known = found.kind == END or self._count == self._stored["records"]
        if is_last_known and self._progress() != self._stored:
            self._give_up(f"the store has a part of another export of it. {_DELETE_IT}")

    def break_off(self) -> None:
        if self._queue:
            self._attempt(self._commit)
        if not self._is_passed_over:
            self._give_up("it breaks off here. Import a whole copy to add the rest.")

    def _look_for_earlier(self) -> None:
        with suppress(NotFound):
            self._db.get_session(self._id)
            self._is_passed_over = True
            marker = self._db.get_value(PROGRESS_KEY, session_id=self._id)
            self._stored, self._revision = json.loads(marker.data), marker.revision
            self._is_passed_over = False
        self._report.existing_sessions += self._is_passed_over

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Error as error:
            if error.reason in LOST_A_RACE:  # Another import is storing it.
                self._is_passed_over = True
                self._report.existing_sessions += 1
            elif error.reason == "TRANSCRIPT_NOT_IMPORTABLE":
                self._give_up(f"it has been rewritten since its import began. {_DELETE_IT}")
            elif error.reason in _REFUSED:
                self._give_up(f"the store refused it: {_BATCH_PREAMBLE.sub('', str(error))}")
            else:
                raise

    def _commit(self) -> None:
        records: defaultdict[str, list[Any]] = defaultdict(list)
        for found in self._queue:
            records[found.kind].append(found.record)
        self._queue, self._queued_bytes = [], 0
        repairs, marker = [], None
        with self._db.batch() as batch:
            for head in records[BEGIN]:
                repairs = self._detach_if_orphan(head.session)
                created = batch.import_session(
                    head.session, tasks=head.tasks, feedback=head.feedback
                )
            _add_records(batch, self._id, records)
            guard: dict[str, Any] = {"session_id": self._id, "expected_revision": self._revision}
            if records[END]:
                batch.delete_value(PROGRESS_KEY, **guard)
            else:
                marker = batch.put_value(PROGRESS_KEY, json.dumps(self._progress()), **guard)
        self._revision = marker.result().revision if marker else 0
        self._report.new_sessions += len(records[BEGIN])
        self._report.new_messages += len(records["message"]) + len(records["unlogged_message"])
        if records[BEGIN] and created.result().kind != head.session.kind:
            repairs.append("another session has its role, so it became an ordinary one.")
        for repair in repairs:
            self._tell(ProblemKind.REPAIRED, repair)

    def _detach_if_orphan(self, session: Any) -> list[str]:
        try:
            if session.spawned_by:
                self._db.get_session(session.spawned_by)
        except NotFound:
            parent, session.spawned_by = session.spawned_by, ""
            return [f"{quote(parent)}, which spawned it, is not in the store, so it stands alone."]
        return []

    def _progress(self) -> dict[str, Any]:
        return {"records": self._count, "digest": self._digest.hexdigest()}

    def _give_up(self, message: str) -> None:
        self._is_passed_over = True
        self._tell(ProblemKind.DAMAGED, message)


def _add_records(batch: "Batch", session_id: str, records: defaultdict[str, list[Any]]) -> None:
    parts: dict[str, Any] = {field: records[kind] for kind, field in _PARTS.items()}
    batch.import_session_parts(session_id, **parts)
    for budget in records["budget"]:
        batch.set_budget(
            session_id,
            max_tokens=budget.max_tokens if budget.HasField("max_tokens") else None,
            max_cost_usd=budget.max_cost_usd if budget.HasField("max_cost_usd") else None,
        )
    for ledger in records["savings"]:
        batch.import_savings(session_id, ledger)
    for size in records["tracker"]:
        batch.resize_tracker(session_id, size.max_files)
    for tracked in records["tracked_files"]:
        batch.import_tracker(session_id, tracked.files)
    for timeline in records["timeline"]:
        batch.import_timeline(session_id, events=[], start_time=timeline.start_time)
    if events := records["timeline_event"]:
        batch.import_timeline(session_id, events=events)
