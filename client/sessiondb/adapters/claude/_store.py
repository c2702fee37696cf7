"""The session store."""

import json
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import claude_agent_sdk as sdk

from sessiondb import NotFound
from sessiondb._backoff import retry_conflicts_async
from sessiondb._formats.findings import TitleRank
from sessiondb._formats.messages import title_of, to_json
from sessiondb._formats.names import child_id, scoped_id, stored_name
from sessiondb.types import Value
from sessiondb_engine.providers.claude_code.entries import PAYLOAD_FORMAT
from sessiondb_engine.providers.json_values import text_at

from .._shared.connection import Connection, Database
from .._shared.listing import every_session, read_each
from .._shared.locks import SessionLocks
from .._shared.owners import checked_owner, claim_async

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch


_LABELS = {"source": "claude-agent-sdk"}
_HEAD_KEY = ("claude", "head")
_MAX_BYTES_PER_COMMIT = 8 * 1024 * 1024
_MAX_ENTRIES_PER_COMMIT = 10_000
_RACES = {"STALE_REVISION", "SESSION_EXISTS"}


class _Line(NamedTuple):
    entry: Any
    text: bytes


@dataclass
class _Head:
    """Written with each batch under compare-and-set. A transcript without one was never written."""

    key: sdk.SessionKey
    summary: dict[str, Any] = field(default_factory=dict)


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
        async with self._locks.of(_stored_id(key)):
            for part in _in_commits(entries):
                await retry_conflicts_async(partial(self._commit, key, part), _RACES)

    async def load(self, key: sdk.SessionKey) -> list[sdk.SessionStoreEntry] | None:
        """Every entry, whatever has since been compacted, popped or cleared."""

        async def read() -> list[sdk.SessionStoreEntry]:
            log = self._db.list_messages(_stored_id(key), view="log")
            return [json.loads(m.payload) async for m in log if m.payload_format == PAYLOAD_FORMAT]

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
        if await claim_async(self._db, _main_id(key), self._owner):
            await self._db.delete_session(_stored_id(key))

    async def list_subkeys(self, key: sdk.SessionListSubkeysKey) -> list[str]:
        children = await every_session(self._db, spawned_by=_main_id(key))
        heads = await read_each(self._find_head, [child.id for child in children])
        return sorted(head.key["subpath"] for head, _ in heads)

    async def close(self) -> None:
        """Closes the client, unless it was given one."""
        await self._connection.aclose()

    async def _commit(self, key: sdk.SessionKey, lines: Sequence[_Line]) -> None:
        stored_id = _stored_id(key)
        head, held = await self._find_head(stored_id) or (_Head(key), Value(revision=0))
        new = await self._not_yet_stored(stored_id, lines)
        ids = dict.fromkeys([_main_id(key), stored_id])
        claimed = [each for each in ids if await claim_async(self._db, each, self._owner)]
        if not new:
            return
        earlier = sdk.SessionSummaryEntry(session_id=key["session_id"], mtime=0, data=head.summary)
        summary = sdk.fold_session_summary(earlier, key, [line.entry for line in new])["data"]

        async with self._db.batch() as batch:
            _create_if_absent(batch, key, self._owner, claimed)
            if (title := _title(summary)) != _title(head.summary):
                batch.update_session(stored_id, title=title)
            batch.put_value(
                _HEAD_KEY,
                to_json(asdict(_Head(key, summary))),
                format="json",
                session_id=stored_id,
                expected_revision=held.revision,
            )
            batch.append_items(stored_id, [line.text.decode() for line in new], "claude_code")

    async def _not_yet_stored(self, stored_id: str, lines: Sequence[_Line]) -> list[_Line]:
        """The store would leave the others out itself, but the summary must not have them."""
        ids = [(uuid := text_at(line.entry, "uuid")) and stored_name(uuid) for line in lines]
        seen: set[str] = set()
        if any(ids):
            with suppress(NotFound):
                found = await self._db.find_message_ids(stored_id, filter(None, ids))
                seen.update(found.message_ids)
        new = []
        for message_id, line in zip(ids, lines, strict=True):
            if not message_id or message_id not in seen:
                seen.add(message_id)
                new.append(line)
        return new

    async def _find_head(self, stored_id: str) -> tuple[_Head, Value] | None:
        """With the value that holds it."""
        try:
            value = await self._db.get_value(_HEAD_KEY, session_id=stored_id)
        except NotFound:
            return None
        stored = json.loads(value.data)
        return _Head(stored["key"], stored["summary"]), value


def _main_id(key: sdk.SessionKey | sdk.SessionListSubkeysKey) -> str:
    return scoped_id(key["session_id"], "claude", key["project_key"])


def _stored_id(key: sdk.SessionKey) -> str:
    subpath = key.get("subpath")
    return child_id(_main_id(key), subpath) if subpath else _main_id(key)


def _create_if_absent(
    batch: "AsyncBatch", key: sdk.SessionKey, owner: str | None, claimed: Container[str]
) -> None:
    """A subagent's entries may come first, and its session needs a parent from the start."""
    common: dict[str, Any] = {
        "project_id": stored_name(key["project_key"]),
        "labels": _LABELS,
        "owner": owner,
    }
    batch.create_session(session_id=_main_id(key), exist_ok=_main_id(key) in claimed, **common)
    if key.get("subpath"):
        batch.create_session(
            session_id=_stored_id(key),
            kind="subagent",
            hidden=True,
            spawned_by=_main_id(key),
            exist_ok=_stored_id(key) in claimed,
            **common,
        )


def _title(summary: dict[str, Any]) -> str:
    given = summary.get("custom_title") or summary.get("ai_title")
    return title_of(given, TitleRank.CUSTOM) if given else title_of(summary.get("first_prompt", ""))


def _in_commits(entries: Sequence[Any]) -> Iterator[list[_Line]]:
    """What the SDK mirrors fits in one. A fork or an import may bring a whole session at once."""
    part: list[_Line] = []
    size_bytes = 0
    for line in [_Line(entry, to_json(entry)) for entry in entries]:
        is_full = size_bytes + len(line.text) > _MAX_BYTES_PER_COMMIT
        if part and (is_full or len(part) == _MAX_ENTRIES_PER_COMMIT):
            yield part
            part, size_bytes = [], 0
        part.append(line)
        size_bytes += len(line.text)
    if part:
        yield part
