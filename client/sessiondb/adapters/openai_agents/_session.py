"""The session."""

import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from agents import TResponseInputItem
from agents.memory import (
    OpenAIResponsesCompactionArgs,
    SessionABC,
    SessionSettings,
    await_session_mutation,
    coerce_session_settings,
    resolve_session_limit,
)
from agents.result import RunResultBase

from sessiondb import Conflict, NotFound
from sessiondb._formats.findings import Fields
from sessiondb._formats.messages import first_prompt, to_json
from sessiondb._formats.openai_agents.items import to_items, to_messages
from sessiondb._formats.openai_agents.layout import LABELS, MAIN, USAGE_KEY, BranchState, usage_key
from sessiondb._formats.openai_agents.usage import TOTALS, calls_of, usage_record
from sessiondb.types import Message

from .._shared.connection import Connection, Database
from .._shared.usage import batch_with_usage
from ._branches import Branches
from ._turns import Turn, as_sqlite_time, split_into_turns

Items = list[TResponseInputItem]

_MAX_LIMIT = 2**63 - 1
_FIRST_WINDOW = 32

logger = logging.getLogger("sessiondb")


class Session(SessionABC):
    """In place of `SQLiteSession` or `AdvancedSQLiteSession`. The first write creates the session.

    A write that is cancelled has settled before the caller goes on.

    Args:
        session_id: Also the session's id in the store.
        db: A target, or an open client. Share one client between many sessions.
        session_settings: As for `SQLiteSession`.
        compactor: Turns the history into a shorter one, for `run_compaction`.
        compact_at: How many items, besides the user's, set the compactor off after a turn.
    """

    def __init__(
        self,
        session_id: str,
        db: Database,
        *,
        session_settings: SessionSettings | dict[str, Any] | None = None,
        compactor: Callable[[Items], Awaitable[Items]] | None = None,
        compact_at: int = 50,
    ) -> None:
        self.session_id = session_id
        self.session_settings = coerce_session_settings(session_settings or SessionSettings())
        self._compactor = compactor
        self._compact_at = compact_at
        self._connection = Connection(db)
        self._db = self._connection.aio
        self._branches = Branches(self._db, session_id)
        self._branch = MAIN

    async def get_items(self, limit: int | None = None, branch_id: str | None = None) -> Items:
        """The newest `limit` items, oldest first and exactly as added. 0 or less gives none."""
        limit = resolve_session_limit(limit, self.session_settings)
        branch = await self._resolve(branch_id)
        if limit is None:
            return to_items(await self._branches.messages(branch))
        if limit <= 0:
            return []
        return to_items(await self._branches.messages(branch, min(limit, _MAX_LIMIT)))[-limit:]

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

    async def get_recent_turns(self, count: int) -> Items:
        """The items of the last turns. Unlike a limit, it never parts a call from its output."""
        if count <= 0:
            return []
        turns = await self._last_turns(await self._resolve(None), count)
        return [item for turn in turns for item in turn.items]

    async def run_compaction(self, args: OpenAIResponsesCompactionArgs | None = None) -> None:
        """Replaces the history with the compactor's, in one commit. The Runner calls it each turn.

        It acts once the history has reached `compact_at`, or on `{"force": True}`. A turn that
        awaits a tool's output, and whatever is added meanwhile, stay after the new items. Forced
        with no compactor, it uses the store's own `compact`.
        """
        is_forced = bool(args and args.get("force"))
        if self._compactor is not None:
            await self._compact_with(self._compactor, is_forced)
        elif is_forced:
            with suppress(NotFound):
                session_id = self._branches.id_of(await self._resolve(None))
                await await_session_mutation(self._db.compact(session_id))

    async def create_branch_from_turn(
        self, turn_number: int, branch_name: str | None = None
    ) -> str:
        """Switches to a new branch with what came before that turn, and returns its name."""
        return await await_session_mutation(
            self._branch_off(lambda turn: turn.number == turn_number, branch_name, f"{turn_number}")
        )

    async def create_branch_from_content(
        self, search_term: str, branch_name: str | None = None
    ) -> str:
        """As `create_branch_from_turn`, from the first turn in which the user said this."""
        return await await_session_mutation(
            self._branch_off(
                lambda turn: turn.mentions(search_term), branch_name, f"containing {search_term!r}"
            )
        )

    async def switch_to_branch(self, branch_id: str) -> None:
        """For this object alone. Raises ValueError if there is no such branch."""
        await self._branches.require(branch_id)
        self._branch = branch_id

    async def delete_branch(self, branch_id: str, force: bool = False) -> None:
        """The current branch needs `force`, and gives way to the main one. No name is reused."""
        if branch_id == MAIN:
            raise ValueError("Cannot delete the 'main' branch. clear_session() empties it.")
        if branch_id == self._branch and not force:
            raise ValueError(
                f"Cannot delete current branch {branch_id!r}. Switch first, or pass force=True."
            )
        await await_session_mutation(self._delete_branch(branch_id))

    async def list_branches(self) -> list[dict[str, Any]]:
        """Oldest first: branch_id, message_count, user_turns, is_current and created_at."""
        current, names = await self._resolve(None), await self._branches.active()
        branches = []
        for name in names:
            messages = await self._branches.messages(name)
            if not messages and names == [MAIN]:
                break
            with suppress(NotFound):
                session = await self._db.get_session(self._branches.id_of(name))
                branches.append(
                    {
                        "branch_id": name,
                        "message_count": len(messages),
                        "user_turns": sum(message.role == "user" for message in messages),
                        "is_current": name == current,
                        "created_at": as_sqlite_time(session.created_at),
                    }
                )
        return branches

    async def get_conversation_turns(self, branch_id: str | None = None) -> list[dict[str, Any]]:
        """What the user said in each turn: turn, content, full_content, timestamp, can_branch."""
        turns = await self._turns(branch_id)
        return [turn.describe(is_brief=True) for turn in turns if turn.number]

    async def find_turns_by_content(
        self, search_term: str, branch_id: str | None = None
    ) -> list[dict[str, Any]]:
        """The turns in which the user said this, in either case."""
        turns = await self._turns(branch_id)
        return [turn.describe(is_brief=False) for turn in turns if turn.mentions(search_term)]

    async def get_conversation_by_turns(
        self, branch_id: str | None = None
    ) -> dict[int, list[dict[str, str | None]]]:
        """The type and tool_name of each item, by turn."""
        return {turn.number: turn.outline() for turn in await self._turns(branch_id)}

    async def get_tool_usage(self, branch_id: str | None = None) -> list[tuple[str, int, int]]:
        """The name of each tool, how often it was called, and in which turn."""
        return [row for turn in await self._turns(branch_id) for row in turn.tool_usage()]

    async def store_run_usage(self, result: RunResultBase, *, model: str | None = None) -> None:
        """Keeps a run's usage with the current turn, and counts each of its calls once in `cost`.

        Args:
            model: What to price the calls as. By default the model that each agent names.
        """
        await await_session_mutation(self._store_usage(result, model))

    async def get_turn_usage(
        self, user_turn_number: int | None = None, branch_id: str | None = None
    ) -> list[dict[str, Any]] | dict[str, Any]:
        """Of one turn, or else a list with each turn's user_turn_number."""
        by_turn = await self._usage_by_turn(await self._resolve(branch_id))
        if user_turn_number is not None:
            return by_turn.get(user_turn_number, {})
        return [{"user_turn_number": number, **usage} for number, usage in by_turn.items()]

    async def get_session_usage(self, branch_id: str | None = None) -> dict[str, int] | None:
        """The sum over the turns of one branch, or else of all. None if none has usage."""
        turns: list[dict[str, Any]] = []
        for branch in [branch_id] if branch_id else await self._branches.active():
            turns += (await self._usage_by_turn(branch)).values()
        totals = {name: sum(turn[name] for turn in turns) for name in TOTALS}
        return {**totals, "total_turns": len(turns)} if turns else None

    async def _atomic_replace_items(self, items: Items) -> bool:
        """OpenAIResponsesCompactionSession looks for this, and otherwise clears and then adds."""
        session_id = self._branches.id_of(await self._resolve(None))
        async with self._db.batch() as batch:
            batch.create_session(session_id=session_id, labels=LABELS, exist_ok=True)
            batch.clear_messages(session_id)
            batch.append_messages(session_id, to_messages(items))
        return True

    async def _resolve(self, branch_id: str | None) -> str:
        """Goes back to the main branch if another object has cleared the session."""
        if branch_id is not None:
            return branch_id
        if (branch := self._branch) == MAIN:
            return MAIN
        if (await self._branches.states()).get(branch, BranchState.CLEARED) == BranchState.CLEARED:
            self._branch = branch = MAIN
        return branch

    async def _append(self, messages: list[Message | Fields]) -> None:
        branch = await self._resolve(None)
        session_id = self._branches.id_of(branch)
        try:
            await self._db.append_messages(session_id, messages)
        except NotFound:
            if branch != MAIN:
                raise ValueError(
                    f"Branch {branch!r} has been deleted, so nothing was added. Switch to another."
                ) from None
            said = (
                each if isinstance(each, dict) else {"role": each.role, "content": each.content}
                for each in messages
            )
            async with self._db.batch() as batch:
                batch.create_session(
                    session_id=session_id, title=first_prompt(said), labels=LABELS, exist_ok=True
                )
                batch.append_messages(session_id, messages)

    async def _pop(self) -> TResponseInputItem | None:
        session_id = self._branches.id_of(await self._resolve(None))
        try:
            message = await self._db.pop_message(session_id)
        except NotFound:
            return None
        if not message.id:
            return None
        items: Items = to_items([message])
        if len(items) > 1:  # A message that something else wrote may stand for several items.
            await self._db.append_messages(session_id, to_messages(items[:-1]))
        return items[-1]

    async def _clear(self) -> None:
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

    async def _branch_off(
        self, is_wanted: Callable[[Turn], bool], name: str | None, wording: str
    ) -> str:
        source = await self._resolve(None)
        shared: list[Message] = []
        for turn in await self._turns(source):
            if turn.number and is_wanted(turn):
                self._branch = await self._branches.create(name, source, shared, turn.number)
                return self._branch
            shared += turn.messages
        raise ValueError(
            f"Branch {source!r} has no user turn {wording}. get_conversation_turns() lists them."
        )

    async def _delete_branch(self, branch: str) -> None:
        await self._branches.delete(branch)
        if self._branch == branch:
            self._branch = MAIN

    async def _turns(self, branch_id: str | None) -> list[Turn]:
        return split_into_turns(await self._branches.messages(await self._resolve(branch_id)))

    async def _last_turns(self, branch: str, count: int) -> list[Turn]:
        """Their numbers count from the start of what was read."""
        window = _FIRST_WINDOW
        while True:
            messages = await self._branches.messages(branch, window)
            turns = split_into_turns(messages)
            if len(messages) < window or turns[-1].number >= count:
                return turns[-count:]
            window *= 4

    async def _store_usage(self, result: RunResultBase, model: str | None) -> None:
        branch = await self._resolve(None)
        session_id = self._branches.id_of(branch)
        for turn in await self._last_turns(branch, 1):
            turn_id = turn.messages[0].id
            calls = calls_of(result, f"{session_id}/{turn_id}", model)
            async with batch_with_usage(self._db, session_id, calls) as batch:
                record = to_json(usage_record(result.context_wrapper.usage))
                batch.put_value(usage_key(turn_id), record, format="json", session_id=session_id)

    async def _usage_by_turn(self, branch: str) -> dict[int, dict[str, Any]]:
        session_id = self._branches.id_of(branch)
        try:
            values = await self._db.list_values(prefix=USAGE_KEY, session_id=session_id)
        except NotFound:
            return {}
        stored = {value.key[-1]: value.data for value in values}
        return {
            turn.number: json.loads(stored[turn.messages[0].id])
            for turn in await self._turns(branch)
            if turn.messages[0].id in stored
        }
