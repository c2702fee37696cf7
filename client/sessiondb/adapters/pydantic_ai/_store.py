"""The conversation store. A conversation is a session, and its record is a value of that."""

import dataclasses
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC
from functools import partial
from typing import NamedTuple

from pydantic_ai import conversation_store
from pydantic_ai.conversation_store import (
    ConversationConflict,
    ConversationDetails,
    ConversationEntry,
    ConversationRecord,
)

from sessiondb import AlreadyExists, NotFound
from sessiondb._backoff import retry_conflicts_async
from sessiondb._formats.findings import Fields, TitleRank
from sessiondb._formats.messages import first_prompt, title_of
from sessiondb._formats.names import scoped_id, stored_name
from sessiondb.types import Message

from .._shared.connection import Connection, Database
from .._shared.listing import every_session, read_each
from .._shared.usage import batch_with_usage
from ._encoding import RECORDS
from ._entries import calls_of, to_entries, to_messages
from ._history import read_branch, shared_length

_SOURCE = "pydantic-ai"
_LABELS = {"source": _SOURCE, "framework_reads": "state"}
_RECORD = (_SOURCE, "record")

# The framework asks for a history by its entry alone, having just read the conversation's record.
_last_read: ContextVar[str] = ContextVar("sessiondb_last_conversation", default="")


class _Stored(NamedTuple):
    record: ConversationRecord
    value_revision: int


class ConversationStore(conversation_store.ConversationStore):
    """Keeps Pydantic AI's conversations. It stands in for `InMemoryConversationStore`.

    A conversation's `scope` is the owner of its session. Deleting a conversation deletes its
    messages, except those that a fork shares. Any thread and any event loop may call it.

    Args:
        db: A target as `sessiondb.connect` takes it, or an open client.
    """

    def __init__(self, db: Database) -> None:
        self._connection = Connection(db)
        self._db = self._connection.aio

    async def read_record(self, conversation_id: str) -> ConversationRecord | None:
        _last_read.set(session_id := _session_id(conversation_id))
        return await self._record_in(session_id)

    async def read_records(
        self, *, scope: str | None = None, limit: int | None = None
    ) -> Sequence[ConversationRecord]:
        filters: Fields = {"labels": {"source": _SOURCE}, "owner": _owner(scope)}
        if limit is None:
            sessions = await every_session(self._db, **filters)
            records = await read_each(self._record_in, [session.id for session in sessions])
        else:
            records = []
            listing = self._db.list_sessions(**filters, include_hidden=True)
            async for page in listing.pages():
                ids = [session.id for session in page.sessions]
                while ids and (wanted := limit - len(records)):
                    records += await read_each(self._record_in, ids[:wanted])
                    del ids[:wanted]
                if len(records) == limit:
                    break
        in_scope = (record for record in records if scope in (None, record.scope))
        return sorted(in_scope, key=lambda record: record.updated_at, reverse=True)

    async def read_entry(self, entry_id: str) -> ConversationEntry:
        """Looks through the conversations, the latest first. Raises KeyError if none has it."""
        return (await self.read_history(entry_id, limit=1))[0]

    async def read_history(
        self, head_id: str | None, *, limit: int | None = None
    ) -> list[ConversationEntry]:
        if head_id is None or limit == 0:
            return []
        return to_entries((await self._find_branch(head_id, limit, _last_read.get()))[1])

    async def write_record(
        self,
        record: ConversationRecord,
        *,
        new_entries: Sequence[ConversationEntry] = (),
        expected_revision: str | None,
    ) -> None:
        """The record, its entries and their usage are one commit."""
        messages = [message for entry in new_entries for message in to_messages(entry)]
        parent_id = new_entries[0].parent_id if new_entries else record.head_id
        write = partial(self._write, record, expected_revision, parent_id, messages)
        try:
            await retry_conflicts_async(partial(write, calls_of(new_entries)))
        except (AlreadyExists, NotFound) as race:
            raise ConversationConflict(record.conversation_id) from race

    async def write_details(
        self,
        conversation_id: str,
        details: ConversationDetails,
        *,
        expected_revision: str,
        expected: ConversationDetails | None = None,
    ) -> ConversationRecord:
        session_id = _session_id(conversation_id)

        async def write() -> ConversationRecord:
            old, revision = await self._require(conversation_id, expected_revision)
            if any(getattr(old, key) != value for key, value in (expected or {}).items()):
                raise ConversationConflict(conversation_id)
            data = RECORDS.dump(record := dataclasses.replace(old, **details))
            async with self._db.batch() as batch:
                batch.put_value(_RECORD, data, session_id=session_id, expected_revision=revision)
                if record.title != old.title:
                    title = _title(record) or _first_prompt(await self._opening(session_id))
                    updated_at = record.updated_at.astimezone(UTC)
                    batch.update_session(session_id, title=title, updated_at=updated_at)
            return RECORDS.load([data])[0]

        try:
            return await retry_conflicts_async(write)
        except NotFound as race:
            raise ConversationConflict(conversation_id) from race

    async def delete_record(self, conversation_id: str, *, expected_revision: str) -> None:
        session_id = _session_id(conversation_id)

        async def delete() -> None:
            _, revision = await self._require(conversation_id, expected_revision)
            async with self._db.batch() as batch:
                batch.delete_value(_RECORD, session_id=session_id, expected_revision=revision)
                batch.delete_session(session_id)

        try:
            await retry_conflicts_async(delete)
        except NotFound as race:
            raise ConversationConflict(conversation_id) from race

    async def close(self) -> None:
        """Closes the client, unless it was given one."""
        await self._connection.aclose()

    async def _write(
        self,
        record: ConversationRecord,
        expected_revision: str | None,
        parent_id: str | None,
        messages: list[Fields],
        calls: list[Fields],
    ) -> None:
        session_id = _session_id(record.conversation_id)
        old, revision = None, 0
        if expected_revision is not None:
            old, revision = await self._require(record.conversation_id, expected_revision)
            record = dataclasses.replace(record, title=old.title, metadata=old.metadata)

        # Unless the new entries simply follow the old, the live view changes to their branch.
        source_id, branch, shown = session_id, list[Message](), list[Message]()
        if parent_id != (old and old.head_id):
            if not old and record.forked_from is not None:
                source_id = _session_id(record.forked_from)
            if parent_id is not None:
                try:
                    source_id, branch = await self._find_branch(parent_id, None, source_id)
                except KeyError:
                    raise ConversationConflict(record.conversation_id) from None
            shown_id = session_id if old else source_id
            seen = (await self._db.get_session(shown_id)).transcript_revision
            shown = await self._db.list_messages(shown_id)
        shared = shared_length(shown, branch)

        changes: Fields = {"updated_at": record.updated_at.astimezone(UTC)}
        if not old:  # A fork does not inherit them all.
            changes["labels"] = _LABELS
        if not old or old.scope != record.scope:
            changes["owner"] = _owner(record.scope)
        if not old or parent_id is None:
            changes["title"] = _title(record) or _first_prompt(branch) or first_prompt(messages)

        async with batch_with_usage(self._db, session_id, calls) as batch:
            if old:
                if left := shown[shared:]:
                    batch.replace_messages(session_id, [each.id for each in left], [])
            elif shared:  # An empty append only checks that `shown` is current.
                batch.append_messages(source_id, [], expected_revision=seen)
                batch.fork_from_message(source_id, branch[shared - 1].id, new_session_id=session_id)
            else:
                batch.create_session(session_id=session_id, labels=_LABELS)
            # Those that the log has already return to the live view, and are not stored again.
            batch.append_messages(session_id, [*branch[shared:], *messages])
            data = RECORDS.dump(record)
            batch.put_value(_RECORD, data, session_id=session_id, expected_revision=revision)
            batch.update_session(session_id, **changes)

    async def _opening(self, session_id: str) -> Sequence[Message]:
        return (await anext(self._db.list_messages(session_id, page_size=10).pages())).messages

    async def _stored(self, session_id: str) -> _Stored | None:
        with suppress(NotFound):
            value = await self._db.get_value(_RECORD, session_id=session_id)
            return _Stored(RECORDS.load([value.data])[0], value.revision)
        return None

    async def _record_in(self, session_id: str) -> ConversationRecord | None:
        stored = await self._stored(session_id)
        return stored.record if stored else None

    async def _require(self, conversation_id: str, revision: str) -> _Stored:
        stored = await self._stored(_session_id(conversation_id))
        if stored is None or stored.record.revision != revision:
            raise ConversationConflict(conversation_id)
        return stored

    async def _find_branch(
        self, head_id: str, limit: int | None, likeliest: str
    ) -> tuple[str, list[Message]]:
        """Any session that has an entry has the same history before it."""
        async for session_id in self._sessions_with(head_id, likeliest):
            if branch := await read_branch(self._db, session_id, head_id, limit):
                return session_id, branch
        raise KeyError(head_id)

    async def _sessions_with(self, entry_id: str, likeliest: str) -> AsyncIterator[str]:
        async def has_entry(session_id: str) -> bool:
            with suppress(NotFound):
                found = await self._db.find_message_ids(session_id, [stored_name(entry_id)])
                return bool(found.message_ids)
            return False

        if likeliest:
            yield likeliest
        for session in await every_session(self._db, labels={"source": _SOURCE}):
            if await has_entry(session.id):
                yield session.id


def _session_id(conversation_id: str) -> str:
    return scoped_id(conversation_id, _SOURCE)


def _owner(scope: str | None) -> str | None:
    return None if scope is None else stored_name(scope)


def _title(record: ConversationRecord) -> str:
    return title_of(record.title or "", TitleRank.CUSTOM)


def _first_prompt(messages: Sequence[Message]) -> str:
    return first_prompt({"role": each.role, "content": each.content} for each in messages)
