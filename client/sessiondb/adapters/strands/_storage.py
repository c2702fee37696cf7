"""The storage."""

import builtins
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from strands import storage
from strands.storage.storage import _NamespacedStorage
from strands.types.exceptions import StorageError

import sessiondb
from sessiondb._backoff import retry_conflicts_async
from sessiondb._formats.messages import first_prompt
from sessiondb.types import Message

from .._shared.connection import Connection, Database
from .._shared.owners import checked_owner, claim_async, needs_owner
from .._shared.usage import batch_with_usage
from ._transcript import (
    LABELS,
    Conversation,
    follow,
    needs_new_title,
    read_conversation,
    session_id_for,
)

_PREFIX = "strands"
_PAGE_SIZE = 1_000
_SLASHES = re.compile("/+")
_REFUSED = re.compile(r"\\|(^|/)\.\.(/|\Z)|[\ud800-\udfff]")

logger = logging.getLogger("sessiondb")


class Storage(storage.Storage[str, str]):
    """Keeps what Strands stores by key, such as an agent's snapshots.

    It stands in for `LocalFileStorage`, and has the same rules for keys. Any thread and any event
    loop may call it.

    Args:
        db: A target as `sessiondb.connect` takes it, or an open client.
        owner: The user that the data belongs to. Each owner has keys of their own.
    """

    def __init__(self, db: Database, *, owner: str | None = None) -> None:
        self._owner = checked_owner(owner)
        self._connection = Connection(db)
        self._db = self._connection.aio

    async def write(self, key: str, data: bytes) -> None:
        """An agent's latest snapshot also updates a session of its messages, in the same commit."""
        key = _clean_key(key)
        session_id = session_id_for(key)
        with _as_storage_error("write", key):
            if session_id and (conversation := read_conversation(session_id, bytes(data))):
                try:
                    write = partial(self._write_snapshot, key, data, session_id, conversation)
                    await retry_conflicts_async(write)
                    return
                except (sessiondb.InvalidArgument, sessiondb.LimitExceeded) as refusal:
                    logger.warning("Session %r cannot show its snapshot: %s", session_id, refusal)
            await self._db.put_value((_PREFIX, key), data, owner=self._owner)

    async def read(self, key: str) -> bytes | None:
        with _as_storage_error("read", key), suppress(sessiondb.NotFound):
            return (await self._db.get_value((_PREFIX, _clean_key(key)), owner=self._owner)).data
        return None

    async def delete(self, key: str) -> None:
        """An agent's latest snapshot takes its session with it."""
        key = _clean_key(key)
        session_id = session_id_for(key)
        with _as_storage_error("delete", key):
            if session_id and not await claim_async(self._db, session_id, self._owner):
                session_id = None
            async with self._db.batch() as batch:
                batch.delete_value((_PREFIX, key), owner=self._owner)
                if session_id:
                    batch.delete_session(session_id)

    async def list(self, query: str = "") -> builtins.list[str]:
        """The keys that start with this text, in ascending order."""
        with _as_storage_error("list", query):
            listing = self._db.list_values(
                prefix=[_PREFIX],
                starts_with=_clean(query),
                keys_only=True,
                owner=self._owner,
                page_size=_PAGE_SIZE,
            )
            return [value.key[1] async for value in listing]

    def namespace(self, prefix: str) -> storage.Storage[str, str]:
        """A view that puts this prefix before every key."""
        return _NamespacedStorage(self, prefix)

    def close(self) -> None:
        """Closes the client, unless it was given one."""
        self._connection.close()

    async def _write_snapshot(
        self, key: str, data: bytes, session_id: str, conversation: Conversation
    ) -> None:
        try:
            session = await self._db.get_session(session_id)
            shown: builtins.list[Message] = await self._db.list_messages(session_id)
        except sessiondb.NotFound:
            session, shown = None, []
        title = first_prompt(conversation.messages)
        try:
            calls = conversation.calls_beyond(shown)
            async with batch_with_usage(self._db, session_id, calls) as batch:
                if session is None:
                    batch.create_session(
                        session_id=session_id, title=title, owner=self._owner, labels=LABELS
                    )
                else:
                    if needs_owner(session, self._owner):
                        batch.update_session(
                            session_id, owner=self._owner, expected_revision=session.revision
                        )
                    # An empty append only checks that `shown` is current.
                    revision = session.transcript_revision
                    batch.append_messages(session_id, [], expected_revision=revision)
                    if title != session.title and needs_new_title(session, shown, conversation):
                        batch.update_session(session_id, title=title)
                follow(batch, session_id, shown, conversation.messages)
                batch.put_value((_PREFIX, key), data, owner=self._owner)
        except (sessiondb.AlreadyExists, sessiondb.NotFound) as race:
            raise sessiondb.Conflict(race.reason, str(race)) from race


def _clean(text: str) -> str:
    if _REFUSED.search(text):
        raise StorageError(
            f"Invalid storage key {text!r}: it may have no backslash, no '..' segment and no half "
            "of a surrogate pair."
        )
    return _SLASHES.sub("/", text).lstrip("/")


def _clean_key(key: str) -> str:
    if not (cleaned := _clean(key).rstrip("/")):
        raise StorageError("Storage key must not be empty")
    return cleaned


@contextmanager
def _as_storage_error(verb: str, key: str) -> Iterator[None]:
    try:
        yield
    except sessiondb.Error as error:
        raise StorageError(f"Failed to {verb} {key[:200]!r}: {error}") from error
