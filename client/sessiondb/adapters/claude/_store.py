"""The session store."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import claude_agent_sdk as sdk

from sessiondb import NotFound
from sessiondb._backoff import retry_conflicts_async
from sessiondb._formats.findings import TitleRank
from sessiondb._formats.messages import title_of, to_json
from sessiondb._formats.names import child_id, scoped_id, stored_name
from sessiondb.types import Value

from .._shared.connection import Connection, Database
from .._shared.listing import every_session, read_each
from .._shared.locks import SessionLocks
from .._shared.owners import checked_owner, claim_async
from .._shared.usage import batch_with_usage
from ._entries import FORMAT, Projected, in_commits, project

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch


_LABELS = {"source": "claude-agent-sdk"}
_HEAD_KEY = ("claude", "head")


@dataclass
class _Head:
    """Written with each batch under compare-and-set. A transcript without one was never written."""

    key: sdk.SessionKey
    summary: dict[str, Any] = field(default_factory=dict)
    title_rank: int = TitleRank.NONE


class SessionStore(sdk.SessionStore):
    """Keeps the Claude Agent SDK's transcripts. Pass it as `ClaudeAgentOptions(session_store=…)`.

    Each transcript is a session, and a subagent's session is spawned by its main one. It runs on
    asyncio.

    Args:
        db: A target as `sessiondb.connect` takes it, or an open client.
        owner: The user that the sessions belong to. Lists then leave out those of other owners.
    """

    def __init__(self, db: Database, *, owner: str | None = None) -> None:
        self._owner = checked_owner(owner)
        self._connection = Connection(db)
        self._db = self._connection.aio
        self._locks = SessionLocks()

    async def append(self, key: sdk.SessionKey, entries: list[sdk.SessionStoreEntry]) -> None:
        """Leaves out an entry whose uuid the transcript has, so a batch may come again."""
        stored_id = _stored_id(key)
        async with self._locks.of(stored_id):
            for each in dict.fromkeys([_main_id(key), stored_id]):
                await claim_async(self._db, each, self._owner)
            for part in in_commits(project(stored_id, entries)):
                await retry_conflicts_async(partial(self._commit, key, part))

    async def load(self, key: sdk.SessionKey) -> list[sdk.SessionStoreEntry] | None:
        """Every entry, whatever has since been compacted, popped or cleared."""

        async def read() -> list[sdk.SessionStoreEntry]:
            log = self._db.list_messages(_stored_id(key), view="log")
            return [json.loads(m.payload) async for m in log if m.payload_format == FORMAT]

        try:
            return await retry_conflicts_async(read) or None
        except NotFound:
            return None

    async def list_sessions(self, project_key: str) -> list[sdk.SessionStoreListEntry]:
        summaries = await self.list_session_summaries(project_key)
        return [{"session_id": each["session_id"], "mtime": each["mtime"]} for each in summaries]

    async def list_session_summaries(self, project_key: str) -> list[sdk.SessionSummaryEntry]:
        project_id = stored_name(project_key)
        sessions = await every_session(self._db, project_id=project_id, spawned_by="")
        if self._owner:
            sessions = [each for each in sessions if each.owner in ("", self._owner)]
        return [
            {
                "session_id": head.key["session_id"],
                "mtime": value.updated_at.ToMilliseconds(),
                "data": head.summary,
            }
            for head, value in await read_each(self._find_head, [each.id for each in sessions])
        ]

    async def delete(self, key: sdk.SessionKey) -> None:
        """A main transcript takes its subpaths and its summary with it."""
        await claim_async(self._db, _main_id(key), self._owner)
        await self._db.delete_session(_stored_id(key))

    async def list_subkeys(self, key: sdk.SessionListSubkeysKey) -> list[str]:
        children = await every_session(self._db, spawned_by=_main_id(key))
        heads = await read_each(self._find_head, [child.id for child in children])
        return sorted(head.key["subpath"] for head, _ in heads)

    async def close(self) -> None:
        """Closes the client, unless it was given one."""
        await self._connection.aclose()

    async def _commit(self, key: sdk.SessionKey, projected: Sequence[Projected]) -> None:
        stored_id = _stored_id(key)
        head, held = await self._find_head(stored_id) or (_Head(key), Value(revision=0))
        new = await self._not_yet_stored(stored_id, projected)
        if not new:
            return
        if not key.get("subpath"):
            earlier = sdk.SessionSummaryEntry(
                session_id=key["session_id"], mtime=0, data=head.summary
            )
            head.summary = sdk.fold_session_summary(earlier, key, [e.entry for e in new])["data"]

        calls = [call for each in new for call in each.calls]
        async with batch_with_usage(self._db, stored_id, calls) as batch:
            _create_if_absent(batch, key, self._owner)
            if title := _take_title(head, new):
                batch.update_session(stored_id, title=title)
            batch.put_value(
                _HEAD_KEY,
                to_json(asdict(head)),
                format="json",
                session_id=stored_id,
                expected_revision=held.revision,
            )
            batch.append_messages(stored_id, [m for each in new for m in each.messages])

    async def _not_yet_stored(
        self, stored_id: str, projected: Sequence[Projected]
    ) -> list[Projected]:
        seen: set[str] = set()
        if ids := [each.message_id for each in projected if each.message_id]:
            with suppress(NotFound):
                seen.update((await self._db.find_message_ids(stored_id, ids)).message_ids)
        new = []
        for each in projected:
            if not each.message_id or each.message_id not in seen:
                seen.add(each.message_id)
                new.append(each)
        return new

    async def _find_head(self, stored_id: str) -> tuple[_Head, Value] | None:
        """With the value that holds it."""
        try:
            value = await self._db.get_value(_HEAD_KEY, session_id=stored_id)
        except NotFound:
            return None
        return _Head(**json.loads(value.data)), value


def _main_id(key: sdk.SessionKey | sdk.SessionListSubkeysKey) -> str:
    return scoped_id(key["session_id"], "claude", key["project_key"])


def _stored_id(key: sdk.SessionKey) -> str:
    subpath = key.get("subpath")
    return child_id(_main_id(key), subpath) if subpath else _main_id(key)


def _create_if_absent(batch: "AsyncBatch", key: sdk.SessionKey, owner: str | None) -> None:
    """A subagent's entries may come first, and its session needs a parent from the start."""
    common: dict[str, Any] = {
        "project_id": stored_name(key["project_key"]),
        "labels": _LABELS,
        "owner": owner,
    }
    batch.create_session(session_id=_main_id(key), exist_ok=True, **common)
    if key.get("subpath"):
        batch.create_session(
            session_id=_stored_id(key),
            kind="subagent",
            hidden=True,
            spawned_by=_main_id(key),
            exist_ok=True,
            **common,
        )


def _take_title(head: _Head, new: Sequence[Projected]) -> str:
    """The first prompt stands until a title comes, and a later title of a rank replaces one."""
    text = ""
    for title in (title for each in new for title in each.titles):
        if title.rank > head.title_rank or TitleRank.PROMPT < title.rank == head.title_rank:
            text, head.title_rank = title_of(title.text, title.rank), title.rank
    return text
