"""A lock that many may hold together, or one alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Gate:
    """`with gate` shares it; `with gate.alone()` waits for the sharers and keeps new ones out."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)
        self._sharers = 0
        self._shut = False

    def __enter__(self) -> None:
        with self._lock:
            while self._shut:
                self._changed.wait()
            self._sharers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._sharers -= 1
            if self._shut:
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self._changed:
            self._changed.wait_for(lambda: not self._shut)
            self._shut = True
            try:
                self._changed.wait_for(lambda: not self._sharers)
                yield
            finally:
                self._shut = False
                self._changed.notify_all()
