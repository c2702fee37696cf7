"""Lets the tasks of one event loop take turns at a session, in the order in which they ask."""

import asyncio
from weakref import WeakValueDictionary


class SessionLocks:
    def __init__(self) -> None:
        # An asyncio lock belongs to one loop. Revisions guard against other loops and processes.
        self._locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

    def of(self, session_id: str) -> asyncio.Lock:
        return self._locks.setdefault((id(asyncio.get_running_loop()), session_id), asyncio.Lock())
