"""Sends what is new among a file's findings to the store, in transactions of bounded size."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar
from weakref import WeakKeyDictionary

from sessiondb import Client, Error
from sessiondb._formats.description import EDITION, Description
from sessiondb._formats.findings import (
    Damage,
    Entry,
    Fields,
    ModelCall,
    Note,
    Original,
    Rewind,
    SessionDraft,
    Storable,
    Title,
)
from sessiondb._formats.ledger import (
    Ledger,
    Rewinds,
    imported_messages,
    imported_originals,
    original_name,
)

from .commit import commit
from .corrections import correct
from .report import Report
from .rewinds import apply_rewind
from .tool_uses import ToolUses

T = TypeVar("T")

MAX_FINDINGS_PER_COMMIT = 500
MAX_SESSIONS_PER_COMMIT = 50
MAX_BYTES_PER_COMMIT = 4 * 1024 * 1024

_MAX_ATTEMPTS = 20
LOST_A_RACE = {"SESSION_EXISTS", "STALE_REVISION", "TRANSCRIPT_CHANGED"}
# These are about what was sent. Any other error, such as a full disk, ends the import.
REFUSED = {"TOO_LARGE", "TOO_DEEP", "INVALID_FIELD", "MESSAGE_EXISTS"}


class _Progress:
    """How far one session has got."""

    def __init__(self, db: Client, session_id: str, corrects: bool) -> None:
        self._db = db
        self._session_id = session_id
        self.messages = imported_messages(db, session_id)
        self.may_be_wrong = (
            corrects and bool(self.messages) and Description.load(db, session_id).edition < EDITION
        )
        self.is_checked = not self.may_be_wrong
        # Only a message makes a session, so what comes before the first one waits here.
        self.early: list[Storable] = []
        self.tool_uses = ToolUses()
        self._last_call: Fields = {}

    def has_seen(self, finding: Storable) -> bool:
        if isinstance(finding, ModelCall):
            # Each line of a reply carries its usage, so most reports say nothing new.
            call = finding.fields | {"timestamp": None}
            if not self.may_be_wrong:
                call.pop("former_call_id", None)
            last, self._last_call = self._last_call, call
            return last == call
        if isinstance(finding, Rewind):
            return finding.name in self.rewinds.names
        return isinstance(finding, Original) and not self.originals.add(original_name(finding.text))

    @cached_property
    def rewinds(self) -> Rewinds:
        return Rewinds.load(self._db, self._session_id)

    @cached_property
    def originals(self) -> Ledger:
        return imported_originals(self._db, self._session_id)


class Writer:
    def __init__(
        self,
        db: Client,
        report: Report,
        tell: Callable[[Damage | Note], None],
        *,
        corrects: bool = True,
    ) -> None:
        """With `corrects`, a session of an earlier edition is compared with the findings."""
        self._corrects = corrects
        self._db = db
        self._report = report
        self._tell = tell
        # Weak, so that a file of a million conversations holds only those still being read.
        self._progress: WeakKeyDictionary[SessionDraft, _Progress] = WeakKeyDictionary()
        # All that the file has for the sessions that are to be checked against it.
        self._unchecked: dict[SessionDraft, list[Storable]] = {}
        self.has_written = False
        self._queue: list[Storable] = []
        self._queued_sessions: set[str] = set()
        self._queued_bytes = 0

    def add(self, finding: Storable) -> None:
        draft = finding.session
        if (progress := self._progress.get(draft)) is None:
            progress = self._progress[draft] = _Progress(self._db, draft.id, self._corrects)

        if not progress.is_checked:
            if draft not in self._unchecked and len(self._unchecked) >= MAX_SESSIONS_PER_COMMIT:
                self._check(next(iter(self._unchecked)))
            self._unchecked.setdefault(draft, []).append(finding)
        elif isinstance(finding, Entry):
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
        elif isinstance(finding, Rewind):
            self._commit_queue()
            self._attempt(partial(apply_rewind, self._db, finding, progress.rewinds), finding.line)
        elif progress.messages:
            self._enqueue(finding)
        else:
            progress.early.append(finding)

    def flush(self) -> None:
        """Call it at the end of the file, or of what there is of it so far."""
        for draft in list(self._unchecked):
            self._check(draft)
        self._commit_queue()

    def _check(self, draft: SessionDraft) -> None:
        findings, progress = self._unchecked.pop(draft), self._progress[draft]
        progress.is_checked, self.has_written, line = True, True, findings[0].line
        correction = self._attempt(partial(correct, self._db, draft.id, findings), line)
        if correction and correction.note:
            self._tell(Note(line, correction.note))
        elif correction and correction.is_rewritten:
            self._report.corrected_sessions += 1
            progress.messages = imported_messages(self._db, draft.id)
        for finding in correction.findings if correction else findings:
            self.add(finding)

    def _attempt(self, change: Callable[[], T], line: int) -> T | None:
        outcome = _try(change)
        if isinstance(outcome, Error):
            self._tell(Damage(line, _explain(outcome)))
            return None
        return outcome

    def _commit_queue(self) -> None:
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
            self._commit_queue()

    def _store(self, findings: list[Storable]) -> None:
        """If the store refuses them, halves them until only the culprits are left out."""
        outcome = _try(lambda: commit(self._db, findings))
        if not isinstance(outcome, Error):
            self.has_written |= bool(outcome.messages)
            self._report.new_sessions += outcome.sessions
            self._report.new_messages += outcome.messages
        elif len(findings) == 1:
            self._tell(Damage(findings[0].line, _explain(outcome)))
        else:
            middle = len(findings) // 2
            self._store(findings[:middle])
            self._store(findings[middle:])


def _try(change: Callable[[], T], attempt: int = 1) -> T | Error:
    """Its result, or the store's refusal."""
    try:
        return change()
    except Error as error:
        if error.reason in REFUSED:
            return error.with_traceback(None)
        if error.reason in LOST_A_RACE and attempt < _MAX_ATTEMPTS:
            return _try(change, attempt + 1)
        raise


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
