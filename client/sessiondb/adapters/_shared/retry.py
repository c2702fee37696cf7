"""Starts a read, or a read and a guarded write, over when another writer gets in between."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sessiondb import Conflict

T = TypeVar("T")

_ATTEMPTS = 100
_PAUSE_STEP_SECONDS = 0.002


async def until_unopposed(attempt: Callable[[], Awaitable[T]]) -> T:
    for losses in range(1, _ATTEMPTS):
        try:
            return await attempt()
        except Conflict:
            await asyncio.sleep(random.uniform(0, losses * _PAUSE_STEP_SECONDS))
    return await attempt()
