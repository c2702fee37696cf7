"""Files of agentwatch's updates and states."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from sessiondb._client import Client
from sessiondb._formats.files.json_cursor import BrokenDocument, JsonCursor
from sessiondb._formats.files.json_lines import Record, find_bad_encoding
from sessiondb._formats.files.record_files import write_object
from sessiondb._formats.files.source import Source
from sessiondb_engine import limits
from sessiondb_engine.errors import Error, InvalidArgument, LimitExceeded

from .agentwatch_json import Update, read_state, read_update, to_agentwatch

# A file is applied as one batch.
MAX_RECORDS = limits.MAX_BATCH_REQUESTS


def import_agentwatch(db: Client, path: Path) -> int:
    """Applies all of a file's updates and states, or none. Returns how many there were."""
    with Source(path) as source:
        updates = list(islice(_read_updates(source), MAX_RECORDS + 1))
    if len(updates) > MAX_RECORDS:
        raise LimitExceeded(
            "TOO_LARGE",
            f"{path} has more than {MAX_RECORDS:,} updates and states, which is the most that can "
            "be applied together. Nothing was imported. Split the file.",
            limit=MAX_RECORDS,
        )
    try:
        with db.batch() as batch:
            for _, update in updates:
                batch.update_live_state(**update)
    except Error as error:
        if "batch_index" not in error.facts:
            raise
        cause = error.message.partition(": ")[2]
        raise _located(error, cause, path, updates[error.batch_index][0]) from None
    return len(updates)


def export_agentwatch(db: Client, path: Path) -> int:
    """Writes the live list as an array of states. Returns how many there were."""
    states = [to_agentwatch(state) for state in db.list_live_states()]
    write_object(path, states)
    return len(states)


def _read_updates(source: Source) -> Iterator[tuple[int, Update]]:
    """Each update, with the line on which its JSON value begins."""
    try:
        for record in _read_values(JsonCursor(source.from_start())):
            try:
                yield from ((record.line, update) for update in _updates_in(record))
            except InvalidArgument as error:
                raise _located(error, error.message, source.path, record.line) from None
    except BrokenDocument as broken:
        problem = _unreadable(f"The file cannot be read: {broken.problem}.")
        raise _located(problem, problem.message, source.path, broken.line) from None


def _read_values(cursor: JsonCursor) -> Iterator[Record]:
    while opener := cursor.peek():
        for _ in cursor.elements() if opener == "[" else [None]:
            yield cursor.take()


def _updates_in(record: Record) -> list[Update]:
    if damage := find_bad_encoding(record):
        raise _unreadable(damage.message)
    value = record.value
    if isinstance(value, dict) and value.get("type") == "snapshot":
        states = value.get("sessions") or []
        return [_update_from(state) for state in (states if isinstance(states, list) else [None])]
    return [_update_from(value)]


def _update_from(value: Any) -> Update:
    # A lifecycle event has a sessionId too, and must not be taken for a heartbeat.
    if isinstance(value, dict) and not {"type", "from", "to"} <= value.keys():
        if "sessionId" in value:
            return read_update(value)
        if "id" in value:
            return read_state(value)
    raise _unreadable("Expected an update (with sessionId), a state (with id) or a snapshot.")


def _unreadable(problem: str) -> InvalidArgument:
    return InvalidArgument("INVALID_FILE", problem)


def _located(error: Error, cause: str, path: Path, line: int) -> Error:
    message = f"{cause} See {path}:{line}. Nothing was imported."
    return type(error)(error.reason, message, **error.facts, line=line)
