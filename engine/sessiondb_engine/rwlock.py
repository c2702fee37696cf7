"""A lock that many may hold together, or one alone."""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any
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
        lock: Any = getattr(self._this_thread, "lock", None)
        if lock is None or not lock._is_owned():  # A sharer must not wait for who waits for it.
            with self._entry:
                if lock is None:
                    self._thread_locks.add(lock := threading.RLock())
                    self._this_thread.lock = lock
        return lock  # type: ignore[no-any-return]

    def is_shared_here(self) -> bool:
        lock: Any = getattr(self._this_thread, "lock", None)
        return lock is not None and lock._is_owned()

    @contextmanager
    def exclusive(self, seconds: float = threading.TIMEOUT_MAX) -> Iterator[None]:
        """Waits for the sharers, and keeps new ones out. Raises TimeoutError."""
        began = time.monotonic()

        def take(lock: threading.RLock) -> None:
            if not lock.acquire(timeout=max(0, seconds - (time.monotonic() - began))):
                raise TimeoutError
            taken.callback(lock.release)

        with ExitStack() as taken:
            take(self._entry)
            for lock in list(self._thread_locks):
                take(lock)
            yield
