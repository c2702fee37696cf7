"""Stores a run of findings in one transaction, with the record of having stored them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from sessiondb import Client, NotFound, types
from sessiondb._formats.description import DESCRIPTION_KEY, EDITION, Description
from sessiondb._formats.findings import (
    Entry,
    Fields,
    ModelCall,
    Original,
    SessionDraft,
    Storable,
    Title,
    ToolUse,
)
from sessiondb._formats.ledger import ORIGINALS_KEY, ledger_page, original_name

from .compactions import COMPACTIONS_KEY, as_snapshot, is_compaction

if TYPE_CHECKING:
    from sessiondb._batch import Batch


class Added(NamedTuple):
    sessions: int
    messages: int


def commit(db: Client, findings: Sequence[Storable]) -> Added:
    """All or none, and no write at all if they change nothing."""
    by_session: dict[SessionDraft, list[Storable]] = {}
    for finding in findings:
        by_session.setdefault(finding.session, []).append(finding)
    with db.batch() as batch:
        plan = _Plan(db, batch)
        for draft in sorted(by_session, key=lambda draft: bool(draft.spawned_by)):
            plan.add(draft, by_session[draft])
    receipts = (receipt for append in plan.appends for receipt in append().receipts)
    return Added(len(plan.created), sum(not receipt.repeated for receipt in receipts))


class _Plan:
    def __init__(self, db: Client, batch: "Batch") -> None:
        self._db = db
        self._batch = batch
        self.created: set[str] = set()
        self.appends: list[Callable[[], types.AppendMessagesResponse]] = []

    def add(self, draft: SessionDraft, findings: list[Storable]) -> None:
        messages = [each.fields for each in findings if isinstance(each, Entry)]
        times = [message["timestamp"] for message in messages if message.get("timestamp")]
        stored = self._find(draft.id)
        description = Description.load(self._db, draft.id) if stored else Description()
        earlier_title, earlier_json = description.title, description.as_json()
        for title in (each for each in findings if isinstance(each, Title)):
            description.consider_title(title)
        if not (draft.is_incomplete or description.label_names):  # No import has written to it.
            description.edition = EDITION
        labels = description.take_new_labels(draft.labels)

        changes: dict[str, Any] = {}
        if stored is None:
            self._create(draft, description.title, labels, times[0] if times else None)
        else:
            if stored.title == earlier_title != description.title:
                changes["title"] = description.title
            if labels.keys() - stored.labels.keys():
                changes["labels"] = {**labels, **stored.labels}
            # The time never moves back, and a new title alone does not move it.
            if (times and stored.message_count) or (changes and not messages):
                times.append(stored.updated_at.ToDatetime(UTC))
        if times:
            changes["updated_at"] = max(times)

        self._append(draft.id, messages)
        self._account(draft.id, findings)
        for message in filter(is_compaction, messages):
            self._save_snapshot(draft.id, message)
        if changes:
            revision = stored.revision if stored else None
            self._batch.update_session(draft.id, **changes, expected_revision=revision)
        if (as_json := description.as_json()) != earlier_json:
            self._batch.put_value(DESCRIPTION_KEY, as_json, format="json", session_id=draft.id)
        for original in (each for each in findings if isinstance(each, Original)):
            key = (*ORIGINALS_KEY, original_name(original.text))
            self._batch.put_value(key, original.text, format=original.format, session_id=draft.id)

    def _account(self, session_id: str, findings: list[Storable]) -> None:
        """The store counts each call once, so these need no ledger."""
        for call in (each for each in findings if isinstance(each, ModelCall)):
            self._batch.record_usage(session_id, **call.fields)
        if uses := [each.fields for each in findings if isinstance(each, ToolUse)]:
            self._batch.import_session_parts(session_id, tool_calls=_without_overtaken(uses))

    def _save_snapshot(self, session_id: str, message: Fields) -> None:
        key = (*COMPACTIONS_KEY, original_name(message["id"]))
        with suppress(NotFound):
            self._db.get_value(key, session_id=session_id)
            return
        sums_up_all = message.get("kind") == "summary" and not message.get("in_place")
        summary = message["content"] if sums_up_all else ""
        self._batch.save_snapshot(session_id, **as_snapshot(summary, message.get("timestamp")))
        self._batch.put_value(key, b"", session_id=session_id, expected_revision=0)

    def _append(self, session_id: str, messages: list[Fields]) -> None:
        if messages:
            self.appends.append(self._batch.append_messages(session_id, messages).result)
            key, page = ledger_page(message["id"] for message in messages)
            self._batch.put_value(key, page, session_id=session_id)

    def _create(
        self, draft: SessionDraft, title: str, labels: dict[str, str], at: datetime | None
    ) -> None:
        parent_id = draft.spawned_by
        if parent_id and parent_id not in self.created and not self._find(parent_id):
            # The link can only be made now, so an empty session waits for the parent's own file.
            self._create(SessionDraft(parent_id), "", {"source": labels["source"]}, at)
            self._batch.update_session(parent_id, updated_at=at)
        self._batch.import_session(
            {
                "id": draft.id,
                "title": title,
                "labels": labels,
                "kind": "subagent" if parent_id else "",
                "hidden": bool(parent_id),
                "spawned_by": parent_id,
                "parent_session_id": draft.forked_from,
                "root_session_id": draft.root_id,
                "created_at": at,
            }
        )
        self.created.add(draft.id)

    def _find(self, session_id: str) -> types.Session | None:
        try:
            return self._db.get_session(session_id)
        except NotFound:
            return None


def _without_overtaken(uses: list[Fields]) -> list[Fields]:
    """A call whose result is in the same commit is stored once, in the call's place."""
    kept: list[Fields] = []
    unanswered: dict[str, int] = {}
    for use in uses:
        if "output_tokens" not in use:
            unanswered[use["tool_call_id"]] = len(kept)
            kept.append(use)
        elif use["tool_call_id"] in unanswered:
            kept[unanswered.pop(use["tool_call_id"])] = use
        else:
            kept.append(use)
    return kept
