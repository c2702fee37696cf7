"""Branches, turns and usage, with the methods of AdvancedSQLiteSession."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from agents import TResponseInputItem
from agents.memory import await_session_mutation
from agents.result import RunResultBase

from sessiondb import AsyncClient, NotFound
from sessiondb._formats.messages import to_json
from sessiondb._formats.openai_agents.layout import MAIN, USAGE_KEY, BranchState, usage_key
from sessiondb._formats.openai_agents.usage import TOTALS, calls_of, usage_record
from sessiondb.types import Message

from .._shared.usage import batch_with_usage
from ._branches import Branches
from ._turns import Turn, as_sqlite_time, split_into_turns

Items = list[TResponseInputItem]

_FIRST_WINDOW = 32


class AdvancedMethods:
    def __init__(self, db: AsyncClient, session_id: str, owner: str | None) -> None:
        self._db = db
        self._branches = Branches(db, session_id, owner)
        self._branch = MAIN

    async def get_recent_turns(self, count: int) -> Items:
        """The items of the last turns. Unlike a limit, it never parts a call from its output."""
        if count <= 0:
            return []
        turns = await self._last_turns(await self._resolve(None), count)
        return [item for turn in turns for item in turn.items]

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

    async def _resolve(self, branch_id: str | None) -> str:
        """Goes back to the main branch if another object has cleared the session."""
        if branch_id is not None:
            return branch_id
        if (branch := self._branch) == MAIN:
            return MAIN
        if (await self._branches.states()).get(branch, BranchState.CLEARED) == BranchState.CLEARED:
            self._branch = branch = MAIN
        return branch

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
