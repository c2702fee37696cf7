"""Awaits another thread's future, waking the event loop once for a whole group of them."""

import asyncio
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import Any


class _Mailbox:
    """Waking a loop is a system call that gives up the GIL, which is dear in a group commit."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self._finished: deque[asyncio.Future[None]] = deque()
        self._is_wake_pending = False

    def post(self, signal: asyncio.Future[None]) -> None:
        self._finished.append(signal)
        if not self._is_wake_pending:
            self._is_wake_pending = True
            with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
                self.loop.call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        self._is_wake_pending = False
        while self._finished:
            _raise(self._finished.popleft())


_this_thread = threading.local()


def _raise(signal: asyncio.Future[None]) -> None:
    if not signal.done():
        signal.set_result(None)


async def wait_for(future: Future[Any], timeout_seconds: float | None = None) -> None:
    """Returns when the future is done or the time is up. Being cancelled cancels the future."""
    loop = asyncio.get_running_loop()
    mailbox: _Mailbox | None = getattr(_this_thread, "mailbox", None)
    if mailbox is None or mailbox.loop is not loop:
        mailbox = _this_thread.mailbox = _Mailbox(loop)
    signal = loop.create_future()
    future.add_done_callback(lambda _: mailbox.post(signal))
    timer = None if timeout_seconds is None else loop.call_later(timeout_seconds, _raise, signal)
    try:
        await signal
    except BaseException:
        future.cancel()
        raise
    finally:
        if timer is not None:
            timer.cancel()
