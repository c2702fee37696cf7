"""Reads a session's tasks file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sessiondb.types import SessionTasks, Task, TaskEvidence
from sessiondb_engine.core.text import trim
from sessiondb_engine.domains.tasks.derived import all_evidence, derive
from sessiondb_engine.errors import quote
from sessiondb_engine.limits import MAX_ID_BYTES

from ..files.json_cursor import BrokenDocument, JsonCursor
from ..files.source import Source
from .records import Remarks, fill

_KEYS = ("plan", "contract", "tasks")


class TasksFile(NamedTuple):
    tasks: SessionTasks
    remarks: Remarks
    text: str


def read_tasks(path: Path) -> TasksFile | None:
    """None if there is no file, or it is empty. Raises BrokenDocument or OSError."""
    if not path.is_file():
        return None
    with Source(path) as source:
        cursor = JsonCursor(source.from_start())
        if not cursor.peek():
            return None
        record = cursor.take_decoded()
        cursor.require_end()
    if not isinstance(record.value, dict | None):
        raise BrokenDocument(record.line, "not a JSON object")
    tasks, remarks = SessionTasks(), Remarks()
    fill(tasks, record.value or {}, remarks, _KEYS)
    _repair_ids(tasks, remarks)
    return TasksFile(tasks, remarks, record.text)


def _repair_ids(tasks: SessionTasks, remarks: Remarks) -> None:
    bad_tasks = _take_bad_ids(tasks.tasks)
    bad_evidence = _take_bad_ids(list(all_evidence(tasks)))
    derive(tasks, marks=SessionTasks())
    for noun, prefix, next_id, bad in (
        ("task", "", tasks.next_task_id, bad_tasks),
        ("evidence", "ev_", tasks.next_evidence_id, bad_evidence),
    ):
        for number, (record, flaw) in enumerate(bad, start=int(next_id.removeprefix(prefix))):
            record.id = f"{prefix}{number}"
            remarks.repairs.append(f"{flaw} {noun} id became {quote(record.id)}.")


def _take_bad_ids(records: Sequence[Task | TaskEvidence]) -> list[tuple[Task | TaskEvidence, str]]:
    """Clears the ids that the store would refuse, and says what was wrong with each."""
    seen: set[str] = set()
    bad = []
    for record in records:
        record.id = trim(record.id)
        if not record.id or record.id in seen or len(record.id.encode()) > MAX_ID_BYTES:
            flaw = "a repeated" if record.id in seen else "an overlong" if record.id else "a blank"
            bad.append((record, flaw))
            record.id = ""
        else:
            seen.add(record.id)
    return bad
