"""The branches of one OpenAI Agents session."""

import json
import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import TYPE_CHECKING

from sessiondb import AlreadyExists, AsyncClient, Conflict, NotFound
from sessiondb._backoff import retry_conflicts_async
from sessiondb._formats.messages import to_json
from sessiondb._formats.openai_agents.layout import (
    BRANCHES_KEY,
    LABELS,
    MAIN,
    BranchState,
    branch_key,
    branch_session_id,
)
from sessiondb.types import Message

from .._shared.owners import claim_async

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch


class Branches:
    def __init__(self, db: AsyncClient, session_id: str, owner: str | None) -> None:
        self._db = db
        self._owner = owner
        self._is_claimed = owner is None
        self._session_id = session_id
        self._main_id = branch_session_id(session_id, MAIN)

    def id_of(self, branch: str) -> str:
        return self._main_id if branch == MAIN else branch_session_id(self._session_id, branch)

    async def write(self, add_to: Callable[["AsyncBatch"], object], title: str = "") -> None:
        """In one commit, which creates the main branch unless it exists."""

        async def attempt() -> None:
            self._is_claimed = self._owner is None  # What was claimed may have been deleted.
            is_claimed = await self.claim()
            async with self._db.batch() as batch:
                batch.create_session(
                    session_id=self._main_id,
                    title=title,
                    owner=self._owner,
                    labels=LABELS,
                    exist_ok=is_claimed,
                )
                add_to(batch)

        await retry_conflicts_async(attempt, {"SESSION_EXISTS"})

    async def claim(self) -> bool:
        """Gives the owner the branches that have none. False if the owner has yet to begin it."""
        if not self._is_claimed and await claim_async(self._db, self._main_id, self._owner):
            for branch in (await self.active())[1:]:
                await claim_async(self._db, self.id_of(branch), self._owner)
            self._is_claimed = True
        return self._is_claimed

    async def messages(self, branch: str, last: int | None = None) -> list[Message]:
        """Of the live view. A branch that is not there has none."""
        try:
            return await retry_conflicts_async(lambda: self._read(branch, last))
        except NotFound:
            return []

    async def states(self) -> dict[str, str]:
        """Of every branch that there has been but the main one, oldest first."""
        try:
            values = await self._db.list_values(prefix=BRANCHES_KEY, session_id=self._main_id)
        except NotFound:
            return {}
        values.sort(key=lambda value: value.revision)
        return dict(json.loads(value.data) for value in values)

    async def active(self) -> list[str]:
        states = await self.states()
        return [MAIN, *(name for name, state in states.items() if state == BranchState.ACTIVE)]

    async def require(self, branch: str) -> None:
        if branch not in await self.active():
            raise ValueError(f"Branch {branch!r} does not exist. list_branches() names them all.")

    async def create(
        self, name: str | None, source: str, shared: Sequence[Message], turn_number: int
    ) -> str:
        """`shared` is the start of the source's live view."""
        if name is not None:
            if name == MAIN or not await self._create_if_unused(name, source, shared):
                raise ValueError(f"Branch ID {name!r} has already been used. Choose a new one.")
            return name
        name = stem = f"branch_from_turn_{turn_number}_{int(time.time())}"
        suffixes = count(2)
        while not await self._create_if_unused(name, source, shared):
            name = f"{stem}_{next(suffixes)}"
        return name

    async def delete(self, branch: str) -> None:
        await self.require(branch)
        await self.claim()
        async with self._db.batch() as batch:
            batch.delete_session(self.id_of(branch))
            state = to_json([branch, BranchState.DELETED])
            batch.put_value(branch_key(branch), state, format="json", session_id=self._main_id)

    async def clear(self) -> None:
        """Empties the main branch and deletes the others."""
        _, *others = await self.active()
        try:
            async with self._db.batch() as batch:
                batch.clear_messages(self._main_id)
                for name in others:
                    batch.delete_session(self.id_of(name))
                    state = to_json([name, BranchState.CLEARED])
                    key = branch_key(name)
                    batch.put_value(key, state, format="json", session_id=self._main_id)
        except NotFound:
            return

    async def _read(self, branch: str, last: int | None) -> list[Message]:
        return await self._db.list_messages(self.id_of(branch), last=last)

    async def _create_if_unused(self, name: str, source: str, shared: Sequence[Message]) -> bool:
        new_id, source_id = self.id_of(name), self.id_of(source)
        await self.claim()
        owner = (await self._db.get_session(source_id)).owner
        try:
            async with self._db.batch() as batch:
                batch.put_value(
                    branch_key(name),
                    to_json([name, BranchState.ACTIVE]),
                    format="json",
                    session_id=self._main_id,
                    expected_revision=0,
                )
                if shared:
                    batch.fork_from_message(
                        source_id, shared[-1].id, new_session_id=new_id, title=name
                    )
                else:
                    lineage = {"parent_session_id": source_id, "root_session_id": self._main_id}
                    fields = {"id": new_id, "title": name, "owner": owner, "labels": LABELS}
                    batch.import_session(fields | lineage)
        except (AlreadyExists, Conflict):
            return False
        return True
