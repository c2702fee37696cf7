"""The loop of `import --follow`."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sessiondb
from sessiondb._transfer import Follower

from ..presentation.wording import counted
from .output.terminal import note

_POLL_SECONDS = 0.5
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def stop_signals() -> Iterator[Callable[[], bool]]:
    """Yields a function that says whether one has come. A second one has its usual effect."""
    received = []
    earlier = {number: signal.getsignal(number) for number in _SIGNALS}

    def restore() -> None:
        for number, handler in earlier.items():
            signal.signal(number, handler)

    def receive(number: int, _: object) -> None:
        received.append(number)
        restore()

    for number in _SIGNALS:
        signal.signal(number, receive)
    try:
        yield lambda: bool(received)
    finally:
        restore()


def follow_until(follower: Follower, should_stop: Callable[[], bool]) -> None:
    """A server that goes away is waited for, unless it was not there to begin with."""
    follower.poll()
    if not should_stop():
        files = counted(follower.report.files, "file")
        messages = counted(follower.report.new_messages, "new message")
        note(f"Caught up with {files}: {messages}. Following until you press Ctrl-C.")
    is_cut_off = False
    while not should_stop():
        time.sleep(_POLL_SECONDS)
        try:
            follower.poll()
        except (sessiondb.Unavailable, sessiondb.DeadlineExceeded) as error:
            if not is_cut_off:
                note(f"Waiting for the store: {error}")
            is_cut_off = True
        else:
            is_cut_off = False
