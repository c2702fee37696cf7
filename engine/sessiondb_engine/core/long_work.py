"""Runs lengthy requests on threads of their own, and stops one once its caller has gone.

Python cannot stop a thread, so the work looks for itself: at each read of its snapshot, and in
each loop that computes at length, which goes through `while_wanted`.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from ..storage.interface import Row, Snapshot

T = TypeVar("T")

_THREADS = 2


class _Abandoned(BaseException):
    """Not an Exception, so that no handler takes it for a fault to report."""


class _Job:
    """Its future stays pending while it only reads, so that it can still be cancelled."""

    def __init__(self) -> None:
        self.is_abandoned = False
        self.is_finishing = False

    def note_done(self, outcome: Future[Any]) -> None:
        self.is_abandoned = outcome.cancelled()


class _Current(threading.local):
    job: _Job | None = None
    outcome: Future[Any] | None = None


_current = _Current()


class LongWork:
    def __init__(self, name: str) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, name)

    def submit(self, work: Callable[..., T], /, *arguments: object) -> Future[T]:
        """The future can be cancelled until the work ends, or calls `commit_to_finishing`."""
        job, outcome = _Job(), Future[T]()
        outcome.add_done_callback(job.note_done)
        self._pool.submit(_run, job, outcome, lambda: work(*arguments))
        return outcome

    def shutdown(self) -> None:
        self._pool.shutdown()


def while_wanted(items: Iterable[T]) -> Iterable[T]:
    """The same items. In lengthy work, going through them stops once the caller has gone."""
    return items if _current.job is None else _checking(_current.job, items)


def stoppable(snapshot: Snapshot) -> Snapshot:
    """Likewise for the rows of a snapshot."""
    return snapshot if _current.job is None else _StoppableSnapshot(_current.job, snapshot)


def commit_to_finishing() -> None:
    """Called before a write is sent on. Either the caller has gone, or it will hear the outcome."""
    job, outcome = _current.job, _current.outcome
    if job is None or outcome is None or job.is_finishing:
        return
    job.is_finishing = True
    if not outcome.set_running_or_notify_cancel():
        raise _Abandoned


def _run(job: _Job, outcome: Future[T], work: Callable[[], T]) -> None:
    _current.job, _current.outcome = job, outcome
    try:
        if job.is_abandoned:
            return
        try:
            result = work()
        except Exception as exception:
            commit_to_finishing()
            outcome.set_exception(exception)
        else:
            commit_to_finishing()
            outcome.set_result(result)
    except _Abandoned:
        pass
    finally:
        _current.job = _current.outcome = None


def _checking(job: _Job, items: Iterable[T]) -> Iterator[T]:
    for item in items:
        if job.is_abandoned:
            raise _Abandoned
        yield item


class _StoppableSnapshot:
    def __init__(self, job: _Job, snapshot: Snapshot) -> None:
        self._job = job
        self._snapshot = snapshot

    def get(self, key: bytes) -> bytes | None:
        if self._job.is_abandoned:
            raise _Abandoned
        return self._snapshot.get(key)

    def scan(self, start: bytes, end: bytes, reverse: bool = False) -> Iterator[Row]:
        return _checking(self._job, self._snapshot.scan(start, end, reverse))

    def prefetch(self, keys: Iterable[bytes]) -> None:
        self._snapshot.prefetch(keys)
