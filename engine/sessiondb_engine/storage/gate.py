"""A lock that many may hold together, or one alone."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from weakref import WeakSet


class Gate:
    """Each thread shares it by holding a lock of its own, and `alone` takes them all.

    A count of sharers would not do. Ctrl-C can land between any two steps of Python code and leave
    a count too high for good, whereas `with` on a plain lock always lets go.
    """

    def __init__(self) -> None:
        self._door = threading.RLock()
        self._seats: WeakSet[threading.RLock] = WeakSet()
        self._this_thread = threading.local()

    def shared(self) -> AbstractContextManager[bool]:
        with self._door:
            seat: threading.RLock | None = getattr(self._this_thread, "seat", None)
            if seat is None:
                self._seats.add(seat := threading.RLock())
                self._this_thread.seat = seat
            return seat

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Waits for the sharers, and keeps new ones out."""
        with self._door, ExitStack() as taken:
            for seat in list(self._seats):
                taken.enter_context(seat)
            yield
