"""Requests that wait for something to arrive. They hold no lock, snapshot or thread of their own.

Whenever its namespace has changed, a waiting request is tried on a snapshot. A write goes to the
writer only once such a trial says that it would find what it is waiting for.
"""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Protocol

from google.protobuf.message import Message

from ..errors import Unavailable
from .executor import as_error
from .operations import OPERATIONS

# Nothing signals another process's commit, so we look for one this often.
_POLL_SECONDS = 0.02


class Store(Protocol):
    def version(self) -> int: ...

    def revision(self, namespace: str) -> int: ...

    def rehearse(self, namespace: str, request: Message) -> Message: ...

    def submit_once(self, namespace: str, request: Message) -> Future[Message]: ...


class _Waiter(Future[Message]):
    def __init__(self, namespace: str, request: Message, deadline: float) -> None:
        super().__init__()
        self.namespace = namespace
        self.request = request
        self.deadline = deadline
        self.writes = OPERATIONS[type(request)].method.writes
        # The answer to give if time runs out.
        self.fallback: Message | None = None
        self.tried_at_revision = -1
        self._lock = threading.Lock()
        self._attempt: Future[Message] | None = None
        self._is_withdrawn = False

    def cancel(self) -> bool:
        """Fails while a write is under way, or what it takes would be lost. No other follows."""
        with self._lock:
            self._is_withdrawn = True
            attempt = self._attempt
        if attempt is not None and not attempt.cancel() and self.writes:
            return False
        return super().cancel()

    def begin_attempt(self, store: Store) -> Future[Message] | None:
        with self._lock:
            if not self._is_withdrawn:
                self._attempt = store.submit_once(self.namespace, self.request)
            return self._attempt

    def end_attempt(self) -> None:
        """After one that came to nothing."""
        with self._lock:
            self._attempt = None
        if self._is_withdrawn:
            super().cancel()

    def accept(self, response: Message) -> bool:
        """Whether the response is what the request waits for. If not, readies the next try."""
        retry = OPERATIONS[type(self.request)].retry
        assert retry is not None
        next_request = retry(self.request, response)
        if next_request is not None:
            self.request, self.fallback = next_request, response
        return next_request is None

    def finish(self, outcome: Message | BaseException | None) -> None:
        with suppress(InvalidStateError):  # The caller may have cancelled.
            if isinstance(outcome, Message):
                self.set_result(outcome)
            else:
                self.set_exception(outcome)


class WaitingRoom:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._parked: dict[_Waiter, None] = {}  # An ordered set: the longest wait is tried first.
        self._stirred = threading.Event()
        self._thread: threading.Thread | None = None
        self._refusing = 0
        self._closed = False

    def submit(self, namespace: str, request: Message, wait_seconds: float) -> Future[Message]:
        waiter = _Waiter(namespace, request, time.monotonic() + wait_seconds)
        waiter.add_done_callback(lambda _: self._unpark(waiter))
        self._attempt(waiter)
        return waiter

    def wake(self) -> None:
        if self._parked:
            self._stirred.set()

    @contextmanager
    def emptied(self) -> Iterator[None]:
        """Ends every wait with an error that a remote client retries, until the block is over."""
        with self._lock:
            self._refusing += 1
        for waiter in self._snapshot():
            if self._unpark(waiter):  # Or it has gone to the writer, and must hear the outcome.
                waiter.finish(_shutting_down())
        try:
            yield
        finally:
            with self._lock:
                self._refusing -= 1

    def close(self) -> None:
        self._closed = True
        with self.emptied():
            self._stirred.set()
            if self._thread is not None:
                self._thread.join()

    def _attempt(self, waiter: _Waiter) -> None:
        if attempt := waiter.begin_attempt(self._store):
            attempt.add_done_callback(partial(self._settle, waiter))

    def _settle(self, waiter: _Waiter, attempt: Future[Message]) -> None:
        if attempt.cancelled():
            waiter.end_attempt()
        elif attempt.exception():
            waiter.finish(attempt.exception())
        elif waiter.accept(attempt.result()):
            waiter.finish(attempt.result())
        else:
            waiter.end_attempt()
            if not self._park(waiter):
                waiter.finish(_shutting_down())

    def _park(self, waiter: _Waiter) -> bool:
        with self._lock:
            if self._closed or self._refusing or waiter.done():
                return False
            waiter.tried_at_revision = -1
            self._parked[waiter] = None
            if self._thread is None:
                self._thread = threading.Thread(
                    target=self._run, name="sessiondb-waits", daemon=True
                )
                self._thread.start()
        self._stirred.set()
        return True

    def _unpark(self, waiter: _Waiter) -> bool:
        with self._lock:
            return self._parked.pop(waiter, False) is None

    def _snapshot(self) -> list[_Waiter]:
        with self._lock:
            return list(self._parked)

    def _run(self) -> None:
        seen_version = None
        while not self._closed:
            stirred = self._stirred.wait(_POLL_SECONDS if self._parked else None)
            self._stirred.clear()
            version = self._store.version()
            may_have_changed, seen_version = stirred or version != seen_version, version
            revision_of = cache(self._store.revision)
            now = time.monotonic()
            for waiter in self._snapshot():
                try:
                    if may_have_changed and self._try(waiter, revision_of(waiter.namespace)):
                        continue
                    if now >= waiter.deadline:
                        waiter.finish(waiter.fallback)
                except Exception as exception:
                    waiter.finish(as_error(exception))

    def _try(self, waiter: _Waiter, revision: int) -> bool:
        """Returns whether the waiter has left the room."""
        if revision == waiter.tried_at_revision:
            return False
        waiter.tried_at_revision = revision
        response = self._store.rehearse(waiter.namespace, waiter.request)
        if not waiter.accept(response):
            return False
        if not waiter.writes:
            waiter.finish(response)
        elif self._unpark(waiter):
            self._attempt(waiter)
        return True


def _shutting_down() -> Unavailable:
    return Unavailable("STORE_CLOSED", "The store closed during the wait. Call again.")
