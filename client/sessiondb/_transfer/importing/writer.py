"""Sends what is new among a file's findings to the store, in transactions of bounded size."""

from collections.abc import Callable
from functools import cached_property
from weakref import WeakKeyDictionary

from sessiondb import Client, Error
from sessiondb._formats.findings import (
    Damage,
    Entry,
    Fields,
    ModelCall,
    Original,
    SessionDraft,
    Storable,
    Title,
)
from sessiondb._formats.ledger import Ledger, imported_messages, imported_originals, original_name

from .commit import commit
from .report import Report
from .tool_uses import ToolUses

MAX_FINDINGS_PER_COMMIT = 500
MAX_SESSIONS_PER_COMMIT = 50
MAX_BYTES_PER_COMMIT = 4 * 1024 * 1024

_MAX_ATTEMPTS = 20
LOST_A_RACE = {"SESSION_EXISTS", "STALE_REVISION"}
# These are about what was sent. Any other error, such as a full disk, ends the import.
REFUSED = {"TOO_LARGE", "TOO_DEEP", "INVALID_FIELD", "MESSAGE_EXISTS"}


class _Progress:
    """How far one session has got."""

    def __init__(self, db: Client, session_id: str) -> None:
        self._db = db
        self._session_id = session_id
        self.messages = imported_messages(db, session_id)
        # Only a message makes a session, so what comes before the first one waits here.
        self.early: list[Storable] = []
        self.tool_uses = ToolUses()
        self._last_call: Fields = {}

    def has_seen(self, finding: Storable) -> bool:
        if isinstance(finding, ModelCall):
            # Each line of a reply carries its usage, so most reports say nothing new.
            last, self._last_call = self._last_call, finding.fields | {"timestamp": None}
            return last == self._last_call
        return isinstance(finding, Original) and not self.originals.add(original_name(finding.text))

    @cached_property
    def originals(self) -> Ledger:
        return imported_originals(self._db, self._session_id)


class Writer:
    def __init__(self, db: Client, report: Report, on_damage: Callable[[Damage], None]) -> None:
        self._db = db
        self._report = report
        self._on_damage = on_damage
        # Weak, so that a file of a million conversations holds only those still being read.
        self._progress: WeakKeyDictionary[SessionDraft, _Progress] = WeakKeyDictionary()
        self._queue: list[Storable] = []
        self._queued_sessions: set[str] = set()
        self._queued_bytes = 0

    def add(self, finding: Storable) -> None:
        draft = finding.session
        if (progress := self._progress.get(draft)) is None:
            progress = self._progress[draft] = _Progress(self._db, draft.id)

        if isinstance(finding, Entry):
            if progress.messages.add(finding.fields["id"]):
                early, progress.early = progress.early, []
                for each in (finding, *early):
                    self._enqueue(each)
            else:
                self._report.known_messages += 1
            for use in progress.tool_uses.find(finding):
                self._enqueue(use)
        elif progress.has_seen(finding):
            return
        elif progress.messages:
            self._enqueue(finding)
        else:
            progress.early.append(finding)

    def flush(self) -> None:
        queue, self._queue = self._queue, []
        self._queued_sessions.clear()
        self._queued_bytes = 0
        if queue:
            self._store(queue)

    def _enqueue(self, finding: Storable) -> None:
        self._queue.append(finding)
        self._queued_sessions.add(finding.session.id)
        self._queued_bytes += _rough_size(finding)
        if (
            len(self._queue) >= MAX_FINDINGS_PER_COMMIT
            or len(self._queued_sessions) >= MAX_SESSIONS_PER_COMMIT
            or self._queued_bytes >= MAX_BYTES_PER_COMMIT
        ):
            self.flush()

    def _store(self, findings: list[Storable]) -> None:
        """If the store refuses them, halves them until only the culprits are left out."""
        refusal = self._try_commit(findings)
        if refusal is None:
            return
        if len(findings) == 1:
            self._on_damage(Damage(findings[0].line, _explain(refusal)))
        else:
            middle = len(findings) // 2
            self._store(findings[:middle])
            self._store(findings[middle:])

    def _try_commit(self, findings: list[Storable], attempt: int = 1) -> Error | None:
        try:
            added = commit(self._db, findings)
        except Error as error:
            if error.reason in REFUSED:
                return error.with_traceback(None)
            if error.reason in LOST_A_RACE and attempt < _MAX_ATTEMPTS:
                return self._try_commit(findings, attempt + 1)
            raise
        self._report.new_sessions += added.sessions
        self._report.new_messages += added.messages
        return None


def _rough_size(finding: Storable) -> int:
    if isinstance(finding, Entry):
        return len(finding.fields.get("payload", b"")) + len(finding.fields["content"])
    return len(finding.text) if isinstance(finding, Original | Title) else 0


def _explain(refusal: Error) -> str:
    if refusal.reason == "TOO_LARGE":
        return (
            f"too large to store: it comes to {refusal.amount:,} bytes where the limit is "
            f"{refusal.limit:,}. Shorten it and import again."
        )
    if refusal.reason == "MESSAGE_EXISTS":
        return (
            f"the session holds another message with the id {refusal.message_id!r}. "
            "Import into another namespace to keep both."
        )
    return f"the store refused it: {refusal}"
