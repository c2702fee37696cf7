"""Files of the OpenAI Agents SDK's SQLiteSession and AdvancedSQLiteSession.

They are stored as `sessiondb.adapters.openai_agents` would have stored them. A problem's line is
the row's id.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from sessiondb import Client, Conflict, NotFound
from sessiondb._formats.findings import Damage, Entry, Note, SessionDraft, Title, TitleRank
from sessiondb._formats.ledger import Ledger
from sessiondb._formats.messages import to_json
from sessiondb._formats.openai_agents import layout
from sessiondb._formats.openai_agents.items import to_fields
from sessiondb._formats.openai_agents.usage import DETAILS, TOTALS, count
from sessiondb._formats.problems import Problem, ProblemKind
from sessiondb._formats.usage import reported_usage
from sessiondb_engine.providers.json_values import fingerprint, time_at

from ..report import Report
from ..writer import Writer

Tables = Mapping[str, Set[str]]
# A row's id, its item as JSON, its time and, in a branch, its turn.
Row = tuple[int, Any, Any, Any]

_MESSAGE_COLUMNS = {"id", "session_id", "message_data", "created_at"}
_ID_PREFIX = "sqlite-"


def message_tables(tables: Tables) -> list[str]:
    """By their columns, as their names are the user's to choose."""
    return sorted(name for name, columns in tables.items() if columns >= _MESSAGE_COLUMNS)


class SessionsImport:
    def __init__(
        self,
        db: Client,
        connection: sqlite3.Connection,
        path: Path,
        report: Report,
        tell: Callable[[Problem], None],
    ) -> None:
        self._db = db
        self._query = connection.execute
        self._path = path
        self._tell = tell
        self._writer = Writer(db, report, self._tell_damage, corrects=False)

    def run(self, names: Iterable[str], tables: Tables) -> None:
        structured = self._structured_table(tables)
        try:
            for name in names:
                table = '"' + name.replace('"', '""') + '"'
                for (session_id,) in self._query(f"SELECT DISTINCT session_id FROM {table}"):
                    self._import_session(table, session_id, name.lower() == structured)
        finally:  # What was read before a damaged page is kept.
            self._writer.flush()

    def _structured_table(self, tables: Tables) -> str:
        """The table of messages that AdvancedSQLiteSession keeps branches and usage for."""
        if not {"message_structure", "turn_usage"} <= tables.keys():
            return ""
        owner = self._query(
            "SELECT lower(k.\"table\") FROM pragma_foreign_key_list('message_structure') k "
            "WHERE k.\"from\" = 'message_id'"
        ).fetchone()
        return owner[0] if owner else ""

    def _import_session(self, table: str, session_id: Any, may_have_branches: bool) -> None:
        if not isinstance(session_id, str) or not _is_whole(session_id):
            problem = f"the rows of session {session_id!r} were left out, as its id is not text."
            self._tell(Problem(ProblemKind.DAMAGED, self._path, None, problem))
            return
        branches = self._branches_of(session_id) if may_have_branches else []
        if not branches:
            query = f"SELECT id, message_data, created_at, 0 FROM {table} WHERE session_id = ?"
            rows = self._query(f"{query} ORDER BY id", [session_id])
            self._import_branch(session_id, layout.MAIN, rows)
            return

        for branch in branches:
            rows = self._query(
                "SELECT m.id, m.message_data, m.created_at, s.user_turn_number "
                f"FROM message_structure s JOIN {table} m ON m.id = s.message_id "
                "WHERE s.session_id = ? AND s.branch_id = ? ORDER BY s.sequence_number",
                [session_id, branch],
            )
            first_ids = self._import_branch(session_id, branch, rows)
            self._writer.flush()
            if first_ids:
                self._register(session_id, branch)
                self._import_usage(session_id, branch, first_ids)
        for (row_id,) in self._query(
            f"SELECT id FROM {table} WHERE session_id = ?1 AND id NOT IN "
            "(SELECT message_id FROM message_structure WHERE session_id = ?1)",
            [session_id],
        ):
            problem = "the row is in none of its session's branches, so the SDK ignores it too."
            self._tell_damage(Damage(row_id, problem))

    def _branches_of(self, session_id: str) -> list[str]:
        query = "SELECT branch_id FROM message_structure WHERE session_id = ? GROUP BY branch_id"
        rows = self._query(f"{query} ORDER BY branch_id != 'main', min(id)", [session_id])
        return [branch for (branch,) in rows]

    def _import_branch(self, session_id: str, branch: str, rows: Iterable[Row]) -> dict[int, str]:
        """Returns the id of each turn's first message."""
        draft = SessionDraft(layout.branch_session_id(session_id, branch), dict(layout.LABELS))
        if branch != layout.MAIN:
            draft.forked_from = draft.root_id = layout.branch_session_id(session_id, layout.MAIN)
        first_ids: dict[int, str] = {}
        in_file, has_title = Ledger(), False
        for entry, turn in self._entries(draft, rows):
            fields = entry.fields
            self._writer.add(entry)
            in_file.add(fields["id"])
            first_ids.setdefault(turn, fields["id"])
            if not has_title and fields["role"] == "user" and fields["content"].strip():
                title = fields["content"] if branch == layout.MAIN else branch
                self._writer.add(Title(draft, entry.line, title, TitleRank.PROMPT))
                has_title = True
        self._tell_of_leftovers(draft.id, in_file)
        return first_ids

    def _entries(self, draft: SessionDraft, rows: Iterable[Row]) -> Iterator[tuple[Entry, int]]:
        for row_id, text, created_at, turn in rows:
            try:
                if isinstance(text, str) and not _is_whole(text):
                    raise ValueError("it is not UTF-8")
                if (item := json.loads(text)) is None:
                    raise ValueError("it is null")
                fields = {"metadata": {}, "tool_is_error": False, **to_fields(item)}
                fields["timestamp"] = _time_of(created_at)
                # Row ids begin at 1 in every file, so they alone do not tell rows apart.
                fields["id"] = _ID_PREFIX + fingerprint(row_id, str(created_at), item)
            except (ValueError, TypeError, RecursionError) as error:
                problem = f"the row of session {draft.id!r} holds no item: {error}."
                self._tell_damage(Damage(row_id, f"{problem} The SDK passes over it too."))
            else:
                yield Entry(draft, row_id, fields), turn

    def _tell_of_leftovers(self, stored_id: str, in_file: Ledger) -> None:
        """An import never removes, so what was popped from the file since the last one stays."""
        with suppress(NotFound):
            ids = (message.id for message in self._db.list_messages(stored_id))
            if kept := sum(each.startswith(_ID_PREFIX) and each not in in_file for each in ids):
                problem = (
                    f"session {stored_id!r} keeps items of an earlier import that this file does "
                    f"not have ({kept:,}). For the file's alone, delete it and import again."
                )
                self._tell(Problem(ProblemKind.REPAIRED, self._path, None, problem))

    def _register(self, session_id: str, branch: str) -> None:
        if branch != layout.MAIN:
            main_id = layout.branch_session_id(session_id, layout.MAIN)
            self._db.create_session(session_id=main_id, labels=layout.LABELS, exist_ok=True)
            state = to_json([branch, layout.BranchState.ACTIVE])
            self._put_once(layout.branch_key(branch), state, main_id)

    def _import_usage(self, session_id: str, branch: str, first_ids: dict[int, str]) -> None:
        stored_id = layout.branch_session_id(session_id, branch)
        for turn, created_at, *amounts in self._query(
            f"SELECT user_turn_number, created_at, {', '.join(TOTALS + DETAILS)} FROM turn_usage "
            "WHERE session_id = ? AND branch_id = ?",
            [session_id, branch],
        ):
            if turn not in first_ids:
                continue
            row = dict(zip(TOTALS + DETAILS, amounts, strict=True))
            usage: dict[str, Any] = {name: count(row[name]) for name in TOTALS}
            usage |= {name: _details_of(row[name]) for name in DETAILS}
            call_id, time = fingerprint(stored_id, first_ids[turn]), _time_of(created_at)
            with suppress(NotFound):  # The store refused every row of the branch, and that is told.
                for call in reported_usage({"usage": usage}, call_id):
                    self._db.record_usage(stored_id, timestamp=time, **call)
                self._put_once(layout.usage_key(first_ids[turn]), to_json(usage), stored_id)

    def _put_once(self, key: tuple[str, ...], data: bytes, stored_id: str) -> None:
        with suppress(Conflict):
            self._db.put_value(key, data, format="json", session_id=stored_id, expected_revision=0)

    def _tell_damage(self, damage: Damage | Note) -> None:
        self._tell(Problem(ProblemKind.DAMAGED, self._path, damage.line, damage.message))


def _is_whole(text: str) -> bool:
    return text.isascii() or text.encode(errors="replace").decode() == text


def _time_of(created_at: Any) -> datetime | None:
    return time_at({"at": created_at}, "at")


def _details_of(text: Any) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        return None
