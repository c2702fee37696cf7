"""The session."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from agents import TResponseInputItem
from agents.memory import (
    OpenAIResponsesCompactionArgs,
    SessionABC,
    SessionSettings,
    await_session_mutation,
    coerce_session_settings,
    resolve_session_limit,
)
from agents.memory.session import _CompactionSnapshot

from sessiondb import Conflict, NotFound
from sessiondb._formats.findings import Fields
from sessiondb._formats.messages import first_prompt
from sessiondb._formats.openai_agents.items import to_items, to_messages
from sessiondb._formats.openai_agents.layout import MAIN
from sessiondb.types import Message

from .._shared.connection import Connection, Database
from .._shared.owners import checked_owner
from ._advanced import AdvancedMethods, Items
from ._snapshots import IsExpired, take_snapshot

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch

_MAX_LIMIT = 2**63 - 1

logger = logging.getLogger("sessiondb")


class Session(AdvancedMethods, SessionABC):
    """Keeps the conversation of an OpenAI Agents SDK run. Pass it to `Runner.run(session=…)`.

    It stands in for `SQLiteSession` and `AdvancedSQLiteSession`. The first write creates the
    session. If a write is cancelled, it has either happened or not by the time the caller goes on.

    Args:
        session_id: Also the session's id in the store.
        db: A target as `sessiondb.connect` takes it, or an open client. Many sessions can share
            one client.
        owner: The user that the session belongs to.
        session_settings: As for `SQLiteSession`.
        compactor: Turns the history into a shorter one, for `run_compaction`.
        compact_at: How many items, besides the user's, set the compactor off after a turn.
    """

    def __init__(
        self,
        session_id: str,
        db: Database,
        *,
        owner: str | None = None,
        session_settings: SessionSettings | dict[str, Any] | None = None,
        compactor: Callable[[Items], Awaitable[Items]] | None = None,
        compact_at: int = 50,
    ) -> None:
        self.session_id = session_id
        self.session_settings = coerce_session_settings(session_settings or SessionSettings())
        self._compactor = compactor
        self._compact_at = compact_at
        owner = checked_owner(owner)
        self._connection = Connection(db)
        super().__init__(self._connection.aio, session_id, owner)

    async def get_items(self, limit: int | None = None, branch_id: str | None = None) -> Items:
        """The newest `limit` items, oldest first and exactly as added. 0 or less gives none."""
        limit = resolve_session_limit(limit, self.session_settings)
        # Told of the limit, the Runner drops an output whose call the limit cut off.
        if window := self._take_history_window():
            window.limit = limit
        branch = await self._resolve(branch_id)
        if limit is None:
            return to_items(await self._branches.messages(branch))
        if limit <= 0:
            return []
        last = limit
        while True:  # Another provider's reasoning is a message, but no item.
            messages = await self._branches.messages(branch, min(last, _MAX_LIMIT))
            items: Items = to_items(messages)
            if len(items) >= limit or len(messages) < last:
                return items[-limit:]
            last *= 2

    _windowed_get_items = get_items

    async def add_items(self, items: Items) -> None:
        """All or none."""
        if messages := to_messages(items):
            await await_session_mutation(self._append(messages))

    async def pop_item(self) -> TResponseInputItem | None:
        """Takes the last item off the current branch. The session's log keeps it."""
        return await await_session_mutation(self._pop())

    async def clear_session(self) -> None:
        """Empties the main branch, whose log keeps the items, and deletes the other branches."""
        await await_session_mutation(self._clear())

    def close(self) -> None:
        """Closes the client, unless it was given one."""
        self._connection.close()

    async def run_compaction(self, args: OpenAIResponsesCompactionArgs | None = None) -> None:
        """Replaces the history with the compactor's, in one commit. The Runner calls it each turn.

        It acts once the history has reached `compact_at`, or on `{"force": True}`. A turn that
        awaits a tool's output, and whatever is added meanwhile, stay after the new items. Forced
        with no compactor, it uses the store's own `compact`.
        """
        is_forced = bool(args and args.get("force"))
        if not await self._branches.claim():
            return
        if self._compactor is not None:
            await self._compact_with(self._compactor, is_forced)
        elif is_forced:
            with suppress(NotFound):
                session_id = self._branches.id_of(await self._resolve(None))
                await await_session_mutation(self._db.compact(session_id))

    async def _get_compaction_snapshot(
        self, limit: int, *, prune_prefix: IsExpired | None = None
    ) -> _CompactionSnapshot | None:
        """OpenAIResponsesCompactionSession calls this when the Runner sets it off."""
        if self._transforms_items():
            return None
        session_id = self._branches.id_of(await self._resolve(None))
        return await take_snapshot(self._db, session_id, limit, prune_prefix)

    async def _atomic_replace_items(self, items: Items) -> bool:
        """It calls this when its user sets it off. Given False, it clears and then adds."""
        if self._transforms_items():
            return False
        session_id = self._branches.id_of(await self._resolve(None))

        def replace(batch: "AsyncBatch") -> None:
            batch.clear_messages(session_id)
            batch.append_messages(session_id, to_messages(items))

        await self._branches.write(replace)
        return True

    def _transforms_items(self) -> bool:
        """A subclass may change items on their way in or out, and must not be gone around."""
        ours = (Session.get_items, Session.add_items)
        return (type(self).get_items, type(self).add_items) != ours

    async def _append(self, messages: list[Message | Fields]) -> None:
        branch = await self._resolve(None)
        session_id = self._branches.id_of(branch)
        with suppress(NotFound):
            if await self._branches.claim():
                await self._db.append_messages(session_id, messages)
                return
        if branch != MAIN:
            raise ValueError(
                f"Branch {branch!r} has been deleted, so nothing was added. Switch to another."
            )
        said = (
            each if isinstance(each, dict) else {"role": each.role, "content": each.content}
            for each in messages
        )
        await self._branches.write(
            lambda batch: batch.append_messages(session_id, messages), first_prompt(said)
        )

    async def _pop(self) -> TResponseInputItem | None:
        if not await self._branches.claim():
            return None
        session_id = self._branches.id_of(await self._resolve(None))
        items: Items = []
        while not items:
            try:
                message = await self._db.pop_message(session_id)
            except NotFound:
                return None
            if not message.id:
                return None
            items = to_items([message])
        if len(items) > 1:  # A message that something else wrote may stand for several items.
            await self._db.append_messages(session_id, to_messages(items[:-1]))
        return items[-1]

    async def _clear(self) -> None:
        if await self._branches.claim():
            await self._branches.clear()
        self._branch = MAIN

    async def _compact_with(
        self, compactor: Callable[[Items], Awaitable[Items]], is_forced: bool
    ) -> None:
        branch = await self._resolve(None)
        turns = await self._turns(branch)
        if turns and turns[-1].awaits_a_result():
            turns.pop()
        old = [message for turn in turns for message in turn.messages]
        if not old or not (is_forced or sum(m.role != "user" for m in old) >= self._compact_at):
            return
        new = to_messages(await compactor(to_items(old)) or [])
        if not new:
            raise ValueError("The compactor returned no items, so the history was left as it was.")
        session_id, ids = self._branches.id_of(branch), [message.id for message in old]
        try:
            await await_session_mutation(self._db.replace_messages(session_id, ids, new))
        except (Conflict, NotFound):
            if is_forced:
                raise
            logger.warning("Session %r changed while it was compacted, and is kept.", session_id)
