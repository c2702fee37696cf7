"""The end of a session's history, for OpenAIResponsesCompactionSession to replace."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from agents.memory import await_session_mutation
from agents.memory.session import _CompactionSnapshot

from sessiondb import AsyncClient, NotFound
from sessiondb._backoff import retry_conflicts_async
from sessiondb._formats.openai_agents.items import to_items, to_messages
from sessiondb.types import Message

IsExpired = Callable[[Any], bool]


async def take_snapshot(
    db: AsyncClient, session_id: str, limit: int, is_expired: IsExpired | None
) -> _CompactionSnapshot | None:
    """The last `limit` items. As in SQLiteSession, they are replaced only while they are the last.

    `is_expired` picks items at the start of the history, which go in the same commit.
    """
    try:
        messages, _ = await retry_conflicts_async(lambda: _live(db, session_id, limit + 1))
    except NotFound:
        return None
    # A message that something else wrote may stand for several items.
    places = [(n, item) for n, message in enumerate(messages) for item in to_items([message])]
    hidden = max(0, len(places) - limit)

    async def replace_suffix(start: int, output: list[Any]) -> bool:
        if hidden + start >= len(places):
            return False
        first = places[hidden + start][0]
        kept = [item for n, item in places[: hidden + start] if n == first]
        old_ids, new = [message.id for message in messages[first:]], to_messages(kept + output)

        async def attempt() -> bool:
            live, revision = await _live(db, session_id, None if is_expired else len(old_ids))
            earlier, last = live[: -len(old_ids)], live[-len(old_ids) :]
            if [message.id for message in last] != old_ids:
                return False
            async with db.batch() as batch:
                batch.replace_messages(session_id, old_ids, new, expected_revision=revision)
                if is_expired and (expired_ids := _expired_ids(earlier, is_expired)):
                    batch.replace_messages(session_id, expired_ids, [])
            return True

        try:
            return await await_session_mutation(retry_conflicts_async(attempt))
        except NotFound:
            return False

    is_whole = not hidden and len(messages) <= limit
    return _CompactionSnapshot([item for _, item in places[hidden:]], is_whole, replace_suffix)


async def _live(db: AsyncClient, session_id: str, last: int | None) -> tuple[list[Message], int]:
    pages = [page async for page in db.list_messages(session_id, last=last).pages()]
    return [message for page in pages for message in page.messages], pages[0].revision


def _expired_ids(messages: list[Message], is_expired: IsExpired) -> list[str]:
    expired = takewhile(lambda message: all(map(is_expired, to_items([message]))), messages)
    return [message.id for message in expired]
