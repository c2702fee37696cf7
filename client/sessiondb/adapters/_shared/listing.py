"""Lists for frameworks, which want every session at once and something from each."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from sessiondb import AsyncClient
from sessiondb.types import Session

Key = TypeVar("Key")
Found = TypeVar("Found")

_PAGE_SIZE = 1_000
_READS_AT_ONCE = 32


async def every_session(db: AsyncClient, **filters: Any) -> list[Session]:
    """Also those that are written meanwhile, which a plain walk through the pages would miss."""
    listing = db.list_sessions(**filters, include_hidden=True, page_size=_PAGE_SIZE)
    pages = [page async for page in listing.pages()]
    found = {session.id: session for page in pages for session in page.sessions}
    if len(pages) > 1:  # They have moved to the front.
        newest_ns = max(session.updated_at.ToNanoseconds() for session in found.values())
        async for session in listing:
            if session.updated_at.ToNanoseconds() < newest_ns:
                break
            found[session.id] = session
    return list(found.values())


async def read_each(
    read: Callable[[Key], Awaitable[Found | None]], keys: Sequence[Key]
) -> list[Found]:
    """In order, and without those for which `read` finds nothing."""
    found: list[Found | None] = []
    for start in range(0, len(keys), _READS_AT_ONCE):
        found += await asyncio.gather(*map(read, keys[start : start + _READS_AT_ONCE]))
    return [each for each in found if each is not None]
