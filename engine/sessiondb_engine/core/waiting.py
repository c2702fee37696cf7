"""Requests that wait for something to arrive. They hold no lock, snapshot or thread of their own.

A waiting request is tried on a snapshot whenever the feed has news of its topics: its session, or
else its kinds of event, or else anything. A write goes to the writer only once such a trial finds
what it is waiting for, or something else to change.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Protocol, cast

from google.protobuf.message import Message

from ..errors import Error, Unavailable
from .executor import as_error
from .operations import OPERATIONS
from .text import trim

# Nothing signals another process's commit, so we look for one this often.
_POLL_SECONDS = 0.02
# Nor does anything signal that a lease has expired.
_LAPSE_POLL_SECONDS = 0.1

# A session's id, or a kind of event.
Topic = str | int


class Store(Protocol):
    def version(self) -> int: ...

    def revision(self, namespace: str) -> int: ...

    def topics_changed(self, namespace: str, after: int) -> set[Topic] | None: ...

    def last_lapse(self, namespace: str) -> bytes: ...

    def dry_run(self, namespace: str, request: Message) -> Message: ...

    def dry_write(self, namespace: str, request: Message) -> tuple[Message, bool]: ...

    def submit_once(self, namespace: str, request: Message) -> Future[Message]: ...


def topics_of(request: Message) -> set[Topic]:
    session_id = trim(getattr(request, "session_id", ""))
    return {session_id} if session_id else set(getattr(request, "kinds", ()))


class _Waiter(Future[Message]):
    def __init__(self, namespace: str, request: Message, deadline: float) -> None:
        super().__init__()
        self.namespace = namespace
        self.request = request
        self.deadline = deadline
        self.topics = topics_of(request)
        self.writes = OPERATIONS[type(request)].method.writes
        # The answer to give if time runs out.
        self.fallback: Message | Error | None = None
        # The namespace had nothing for it up to here.
        self.checked_revision = -1
        self.checked_lapse = b""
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

    def has_news(
        self,
        revision_of: Callable[[str], int],
        changed_since: Callable[[str, int], set[Topic] | None],
    ) -> bool:
        """Whether a change since the last call may concern it."""
        before, self.checked_revision = self.checked_revision, revision_of(self.namespace)
        if before == self.checked_revision:
            return False
        changed = changed_since(self.namespace, before) if self.topics and before >= 0 else None
        return changed is None or not self.topics.isdisjoint(changed)

    def has_new_lapse(self, last_lapse: Callable[[str], bytes]) -> bool:
        """Whether a lease has expired since the last call, which may free what it waits for."""
        before, self.checked_lapse = self.checked_lapse, last_lapse(self.namespace)
        return before != self.checked_lapse

    def waits_out(self, error: BaseException | None) -> bool:
        """Whether the error says only "not yet". If so, it is the answer once time runs out."""
        if not isinstance(error, Error) or error.reason != "LEASE_HELD":
            return False
        # A copy, since its traceback would keep the request in memory.
        self.fallback = type(error)(error.reason, error.message, **error.facts)
        return True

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
        self._attempt = None  # It refers back to us, which would keep a large answer in memory.


class WaitingRoom:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._parked: dict[_Waiter, None] = {}  # An ordered set: the longest wait is tried first.
        # Released to wake the thread. Ctrl-C in a commit could leave an Event's own lock taken, and
        # a SimpleQueue waits for ever if its timeout passes before it has begun to wait.
        self._calm = threading.Lock()
        self._thread: threading.Thread | None = None
        self._refusing = 0
        self._closed = False

    def submit(self, namespace: str, request: Message, wait_seconds: float) -> Future[Message]:
        waiter = _Waiter(namespace, request, time.monotonic() + wait_seconds)
        waiter.add_done_callback(self._unpark)
        self._attempt(waiter)
        return waiter

    def wake(self) -> None:
        if self._parked:
            self._stir()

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
            self._stir()
            if self._thread is not None:
                self._thread.join()

    def _attempt(self, waiter: _Waiter) -> None:
        if attempt := waiter.begin_attempt(self._store):
            attempt.add_done_callback(partial(self._settle, waiter))

    def _settle(self, waiter: _Waiter, attempt: Future[Message]) -> None:
        if attempt.cancelled():
            waiter.end_attempt()
        elif (error := attempt.exception()) and not waiter.waits_out(error):
            waiter.finish(error)
        elif not error and waiter.accept(attempt.result()):
            waiter.finish(attempt.result())
        else:
            waiter.end_attempt()
            if not self._park(waiter):
                waiter.finish(_shutting_down())

    def _park(self, waiter: _Waiter) -> bool:
        with self._lock:
            if self._closed or self._refusing or waiter.done():
                return False
            waiter.checked_revision, waiter.checked_lapse = -1, b""
            self._parked[waiter] = None
            if self._thread is None:
                self._thread = threading.Thread(
                    target=self._run, name="sessiondb-waits", daemon=True
                )
                self._thread.start()
        self._stir()
        return True

    def _stir(self) -> None:
        if self._calm.locked():
            with suppress(RuntimeError):  # Another thread came first.
                self._calm.release()

    def _await_stir(self) -> bool:
        return self._calm.acquire(timeout=_POLL_SECONDS if self._parked else -1)

    def _unpark(self, waiter: Future[Message]) -> bool:
        with self._lock:
            return self._parked.pop(cast(_Waiter, waiter), False) is None

    def _snapshot(self) -> list[_Waiter]:
        with self._lock:
            return list(self._parked)

    def _run(self) -> None:
        seen_version, lapses_due = None, 0.0
        while not self._closed:
            stirred = self._await_stir()
            version = self._store.version()
            may_have_changed, seen_version = stirred or version != seen_version, version
            revision_of = cache(self._store.revision)
            changed_since = cache(self._store.topics_changed)
            last_lapse = cache(self._store.last_lapse)
            now = time.monotonic()
            if may_have_lapsed := now >= lapses_due:
                lapses_due = now + _LAPSE_POLL_SECONDS
            for waiter in self._snapshot():
                try:
                    if now >= waiter.deadline:
                        # A last try moves a quiet watcher's cursor past the others' events.
                        if not self._try(waiter):
                            waiter.finish(waiter.fallback)
                    elif (may_have_changed and waiter.has_news(revision_of, changed_since)) or (
                        may_have_lapsed and waiter.writes and waiter.has_new_lapse(last_lapse)
                    ):
                        self._try(waiter)
                except Exception as exception:
                    waiter.finish(as_error(exception))

    def _try(self, waiter: _Waiter) -> bool:
        """Returns whether the waiter has left the room."""
        try:
            if waiter.writes:
                response, changes = self._store.dry_write(waiter.namespace, waiter.request)
            else:
                response, changes = self._store.dry_run(waiter.namespace, waiter.request), False
        except Error as error:
            if waiter.waits_out(error):
                return False
            raise
        # A claim that gets nothing may still fail a task, and its answer says that it has.
        if not (changes or waiter.accept(response)):
            return False
        if not waiter.writes:
            waiter.finish(response)
        elif self._unpark(waiter):
            self._attempt(waiter)
        return True


def _shutting_down() -> Unavailable:
    return Unavailable("STORE_CLOSED", "The store closed during the wait. Call again.")
