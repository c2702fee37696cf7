"""The one thread that writes. Requests that arrive together share one durable commit."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass

from google.protobuf.message import Message

from sessiondb_proto.v1.store_pb2 import ReclaimRequest

from ..errors import Error, Unavailable
from ..limits import MIB
from ..storage.interface import Changes, Snapshot, Storage
from .buffer import WriteBuffer
from .executor import as_error, execute
from .hooks import Hooks
from .operations import OPERATIONS, Operation
from .txn import WriteTxn
from .upkeep import UpkeepSchedule

_MAX_GROUP_REQUESTS = 512
_MAX_GROUP_BYTES = 16 * MIB
_CLEAN_UP_SECONDS_AT_CLOSE = 2.0

logger = logging.getLogger("sessiondb")


@dataclass(slots=True)
class _Job:
    namespace: str
    operation: Operation
    request: Message
    future: Future[Message]
    # Held back until the commit.
    outcome: Message | Error | None = None
    left_garbage: bool = False


class Writer:
    def __init__(
        self,
        storage: Storage,
        hooks: Hooks,
        now_ns: Callable[[], int],
        on_commit: Callable[[], None],
    ) -> None:
        self._storage = storage
        self._hooks = hooks
        self._now_ns = now_ns
        self._on_commit = on_commit
        self._queue: deque[_Job] = deque()
        self._lock = threading.Lock()
        self._arrived = threading.Condition(self._lock)
        self._close_by: float | None = None
        self._upkeep = UpkeepSchedule()
        self.thread = threading.Thread(target=self._run, name="sessiondb-writer", daemon=True)
        self.thread.start()

    def submit(self, namespace: str, operation: Operation, request: Message) -> Future[Message]:
        """The future can be cancelled until the write lock is held for it."""
        job = _Job(namespace, operation, request, Future())
        with self._lock:
            if self._close_by is not None:
                raise Unavailable("STORE_CLOSED", "The store has been closed.")
            self._queue.append(job)
            self._arrived.notify()
        return job.future

    def close(self) -> None:
        """Finishes the writes that were accepted, and a little clean-up."""
        with self._lock:
            self._close_by = time.monotonic() + _CLEAN_UP_SECONDS_AT_CLOSE
            self._arrived.notify()
        self.thread.join()

    def _run(self) -> None:
        while self._await_work():
            self._commit_group()

    def _await_work(self) -> bool:
        while True:
            if self._close_by is None or time.monotonic() < self._close_by:
                self._queue_upkeep()
            with self._lock:
                if self._queue:
                    return True
                if self._close_by is not None:
                    return False
                self._arrived.wait(self._upkeep.seconds_until_due())

    def _queue_upkeep(self) -> None:
        if self._upkeep.start_round_if_due():
            try:
                self._storage.tidy()
            except Error as error:
                logger.warning("Clean-up failed: %s", error)
        namespace = self._upkeep.take_due()
        if namespace is not None:
            job = _Job(namespace, OPERATIONS[ReclaimRequest], ReclaimRequest(), Future())
            job.future.add_done_callback(_log_failed_upkeep)
            self._queue.append(job)

    def _commit_group(self) -> None:
        group: list[_Job] = []

        def run_group(snapshot: Snapshot) -> Changes:
            buffer = WriteBuffer(snapshot)
            for job in group:  # Not empty only when storage has asked for a second run.
                self._run_job(buffer, job)
            for job in self._take_jobs(_MAX_GROUP_REQUESTS - len(group)):
                group.append(job)
                self._run_job(buffer, job)
                if buffer.size_bytes > _MAX_GROUP_BYTES:
                    break
            return buffer.changes

        try:
            self._storage.write(run_group)
        except BaseException as exception:
            # Even a refusal may have rested on a write that is now lost.
            error = as_error(exception)
            for job in group or self._take_jobs(_MAX_GROUP_REQUESTS):
                job.future.set_exception(error)
            return

        self._on_commit()
        for job in group:
            if isinstance(job.outcome, Message):
                self._upkeep.note_write(job.namespace, job.left_garbage)
                job.future.set_result(job.outcome)
            else:
                job.future.set_exception(job.outcome)

    def _take_jobs(self, at_most: int) -> Iterator[_Job]:
        while at_most and self._queue:
            job = self._queue.popleft()
            if job.future.set_running_or_notify_cancel():
                at_most -= 1
                yield job

    def _run_job(self, buffer: WriteBuffer, job: _Job) -> None:
        try:
            txn = WriteTxn(buffer, job.namespace, self._now_ns(), self._hooks)
            job.outcome = execute(txn, job.operation, job.request)
            job.left_garbage = txn.left_garbage
        except Exception as exception:
            job.outcome = as_error(exception)


def _log_failed_upkeep(future: Future[Message]) -> None:
    if future.exception():
        logger.warning("Clean-up failed: %s", future.exception())
