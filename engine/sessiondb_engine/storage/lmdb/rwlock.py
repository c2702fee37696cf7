"""A lock that many may hold together, or one alone."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from weakref import WeakSet


class RWLock:
    """Each thread shares it by holding a lock of its own, and `exclusive` takes them all.

    A count of sharers would not do. Ctrl-C can land between any two steps of Python code and leave
    a count too high for good, whereas `with` on a plain lock always lets go.
    """

    def __init__(self) -> None:
        self._entry = threading.RLock()
        self._thread_locks: WeakSet[threading.RLock] = WeakSet()
        self._this_thread = threading.local()

    def shared(self) -> AbstractContextManager[bool]:
        with self._entry:
            lock: threading.RLock | None = getattr(self._this_thread, "lock", None)
            if lock is None:
                self._thread_locks.add(lock := threading.RLock())
                self._this_thread.lock = lock
            return lock

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Waits for the sharers, and keeps new ones out."""
        with self._entry, ExitStack() as taken:
            for lock in list(self._thread_locks):
                taken.enter_context(lock)
            yield
