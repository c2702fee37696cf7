"""Stores the rows of LangGraph's SQLite tables as the saver and the store would have."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from sessiondb import Client, Conflict
from sessiondb._formats.ledger import Ledger, imported_messages, ledger_page
from sessiondb.adapters.langgraph import _chunks
from sessiondb.adapters.langgraph._commits import Step, put
from sessiondb.adapters.langgraph._messages import unpack
from sessiondb.adapters.langgraph._rows import PLAIN_JSON, Checkpoint, Row, Write
from sessiondb.adapters.langgraph._store import item_key
from sessiondb.adapters.langgraph._thread import Status, Thread
from sessiondb.adapters.langgraph._transcript import Follower
from sessiondb.adapters.langgraph._writing import add_rows, checkpoint_row

from ..report import Report

# A row as SQLite gives it, with text as bytes.
Columns = Mapping[str, Any]

_MSGPACK_NIL = b"\xc0"


class BadRow(Exception):
    pass


class RowImporter:
    """A ledger in each session says which rows came before, so those since pruned stay gone."""

    def __init__(self, db: Client, report: Report) -> None:
        self._db = db
        self._report = report
        self._ledgers: dict[str, Ledger] = {}

    def add(self, table: str, columns: Columns) -> str | None:
        """Returns what had to be repaired, if anything. Raises BadRow."""
        if table == "store":
            self._add_item(columns)
            return None
        thread = Thread(self._db, _text(columns, "thread_id"))
        name = _digest(columns)
        if name in self._ledger(thread):
            return None
        chunks: dict[str, bytes] = {}
        if table == "writes":
            self._commit(thread, name, _write(columns, chunks), chunks, None)
            return None
        metadata = _json_object(columns.get("metadata") or b"{}")
        row = _checkpoint(columns, metadata or {}, chunks)
        follower = Follower(thread, row, columns["checkpoint"])
        follower.keep_time()
        self._commit(thread, name, row, chunks, follower)
        self._report.new_messages += follower.message_count
        return "its metadata is not a JSON object, and was dropped" if metadata is None else None

    def _ledger(self, thread: Thread) -> Ledger:
        if thread.id not in self._ledgers:
            self._ledgers[thread.id] = ledger = imported_messages(self._db, thread.session_id)
            if ledger:
                self._report.known_messages += self._db.get_session(thread.session_id).message_count
        return self._ledgers[thread.id]

    def _commit(
        self, thread: Thread, name: str, row: Row, chunks: _chunks.Chunks, follower: Follower | None
    ) -> None:
        def plan(status: Status) -> list[Step]:
            noted = put(*ledger_page([name]), session_id=thread.session_id)
            return [*(follower.plan(status) if follower else ()), noted]

        ledger = self._ledger(thread)
        is_new = not ledger and thread.status() is None
        add_rows(thread, [row], chunks, plan)
        ledger.add(name)
        self._report.new_sessions += is_new

    def _add_item(self, columns: Columns) -> None:
        labels = _text(columns, "prefix").split(".")
        if not all(labels) or _json_object(columns["value"]) is None:
            raise BadRow("it needs a namespace, and a JSON object as its value")
        minutes = columns.get("ttl_minutes")
        if columns.get("expires_at") and _time(columns, "expires_at") <= datetime.now(UTC):
            return
        try:
            self._db.put_value(
                item_key(labels, _text(columns, "key")),
                columns["value"],
                format="json",
                ttl_seconds=minutes * 60 if isinstance(minutes, int | float) else None,
                expected_revision=0,
            )
            self._report.new_items += 1
        except Conflict:  # What the store has is at least as new.
            self._report.known_items += 1


def _checkpoint(columns: Columns, metadata: dict[str, Any], chunks: dict[str, bytes]) -> Checkpoint:
    encoding, data = _serialized(columns, "checkpoint")
    if encoding == "msgpack" and not _is_checkpoint(unpack(encoding, data)):
        raise BadRow("its checkpoint is cut short or damaged")
    return checkpoint_row(
        _text(columns, "checkpoint_ns", may_be_null=True),
        _text(columns, "checkpoint_id"),
        _text(columns, "parent_checkpoint_id", may_be_null=True),
        (encoding, data),
        metadata,
        (PLAIN_JSON, columns["metadata"] if metadata else b"{}"),
        chunks,
    )


def _is_checkpoint(state: Any) -> bool:
    parts = ("channel_values", "channel_versions")
    return isinstance(state, dict) and all(isinstance(state.get(name), dict) for name in parts)


def _write(columns: Columns, chunks: dict[str, bytes]) -> Write:
    encoding, data = _serialized(columns, "value")
    if encoding == "msgpack" and data != _MSGPACK_NIL and unpack(encoding, data) is None:
        raise BadRow("its value is cut short or damaged")
    if not isinstance(columns["idx"], int):
        raise BadRow("its idx is not a whole number")
    return Write(
        _text(columns, "checkpoint_ns", may_be_null=True),
        _text(columns, "checkpoint_id"),
        _text(columns, "task_id"),
        columns["idx"],
        _text(columns, "task_path", may_be_null=True),
        _text(columns, "channel"),
        encoding,
        _chunks.split(data, chunks),
    )


def _serialized(columns: Columns, name: str) -> tuple[str, bytes]:
    encoding = _text(columns, "type")
    data = b"" if encoding == "null" else columns.get(name)
    if not isinstance(data, bytes):
        raise BadRow(f"its {name} is missing")
    return encoding, data


def _text(columns: Columns, name: str, may_be_null: bool = False) -> str:
    value = columns.get(name)
    if value is None and may_be_null:
        return ""
    if isinstance(value, bytes):
        with suppress(UnicodeDecodeError):
            return value.decode()
    raise BadRow(f"its {name} is {'missing' if value is None else 'not valid text'}")


def _time(columns: Columns, name: str) -> datetime:
    try:
        time = datetime.fromisoformat(_text(columns, name))
    except ValueError:
        raise BadRow(f"its {name} is not a time") from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _json_object(data: Any) -> dict[str, Any] | None:
    with suppress(TypeError, ValueError, RecursionError):
        if isinstance(parsed := json.loads(data), dict):
            return parsed
    return None


def _digest(columns: Columns) -> str:
    digest = hashlib.sha256()
    # Opening an older file adds an empty task_path to its rows, which are still the same rows.
    for name, value in sorted(columns.items()):
        if value:
            data = value if isinstance(value, bytes) else repr(value).encode()
            digest.update(f"{name} {len(data)} ".encode() + data)
    return digest.hexdigest()
