"""Rewinds that leave no trace, as the tool cuts the withdrawn turns out of its file."""

from collections.abc import Iterator
from datetime import UTC, datetime

from sessiondb import Client
from sessiondb_engine.providers.json_values import fingerprint

from .base import LineReader
from .files.json_lines import Record
from .findings import Entry, Finding, Rewind
from .ledger import imported_messages


class Cuts:
    """Wraps a reader. Where the file goes on without messages that it once had, they are withdrawn.

    A file that merely ends early may be an old copy, and withdraws nothing.
    """

    def __init__(
        self, db: Client, session_id: str, read: LineReader, start: datetime | None = None
    ) -> None:
        """Messages from before `start` are those of another file of the session."""
        self._db = db
        self._session_id = session_id
        self._read = read
        self._start = start or datetime.min.replace(tzinfo=UTC)
        self._imported = imported_messages(db, session_id)
        self._seen: set[str] = set()
        self._is_past_imported = False

    def read(self, record: Record) -> Iterator[Finding]:
        for finding in self._read(record):
            if isinstance(finding, Entry) and finding.session.id == self._session_id:
                if finding.fields["id"] in self._imported:
                    self._seen.add(finding.fields["id"])
                elif not self._is_past_imported:
                    self._is_past_imported = True
                    yield from self._withdraw_before(finding)
            yield finding

    def _withdraw_before(self, entry: Entry) -> Iterator[Rewind]:
        if len(self._seen) < len(self._imported) and (time := entry.fields["timestamp"]):
            cut = tuple(
                message.id
                for message in self._db.list_messages(self._session_id)
                if message.id in self._imported
                and message.id not in self._seen
                and self._start <= message.timestamp.ToDatetime(UTC) < time
            )
            if cut:
                yield Rewind(entry.session, entry.line, fingerprint(cut), cut, ())
