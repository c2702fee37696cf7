"""A conversation's entries in its session.

The log has the entries of every branch, each naming its parent, and Pydantic AI reads that. The
live view shows the current branch.
"""

from collections.abc import Sequence
from contextlib import suppress

from sessiondb import AsyncClient, NotFound
from sessiondb._backoff import retry_conflicts_async
from sessiondb.types import Message

from ._entries import FORMAT, PARENT

# A guess at how much of the log an entry takes, and how fast a guess that falls short grows.
_MESSAGES_PER_ENTRY = 4


async def read_branch(
    db: AsyncClient, session_id: str, head_id: str, limit: int | None
) -> list[Message] | None:
    """The messages of the last `limit` entries up to one. None if the session lacks that entry."""

    async def read() -> list[Message] | None:
        last = None if limit is None else limit * _MESSAGES_PER_ENTRY
        while True:
            log = await db.list_messages(session_id, view="log", last=last)
            branch = _branch_in(log, head_id, limit)
            if branch is not None or last is None or len(log) < last:
                return branch
            last *= _MESSAGES_PER_ENTRY

    with suppress(NotFound):
        return await retry_conflicts_async(read)
    return None


def shared_length(first: Sequence[Message], second: Sequence[Message]) -> int:
    """How many messages they begin with in common."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (a, b) in pairs if a.id != b.id), min(len(first), len(second)))


def _branch_in(log: list[Message], entry_id: str, limit: int | None) -> list[Message] | None:
    """A parent is always stored before its child, so one pass backwards finds them all."""
    found: list[Message] = []
    entries = 0
    for message in reversed(log):
        if message.group_id != entry_id:
            continue
        found.append(message)
        if message.payload_format == FORMAT:
            entry_id, entries = message.metadata[PARENT], entries + 1
            if not entry_id or entries == limit:
                return found[::-1]
    return None
