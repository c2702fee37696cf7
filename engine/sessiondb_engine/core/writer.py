"""The threads that write. Requests that arrive together share one durable commit.

Where storage commits namespaces in parallel, each has a queue of its own, and one thread at a time
works on it. Otherwise there is one queue and one thread.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import islice

from google.protobuf.message import Message

from sessiondb_proto.v1.store_pb2 import BatchRequest, ReclaimRequest

from ..errors import Error, Unavailable
from ..limits import MIB
from ..methods import BY_REQUEST_NAME
from ..storage.interface import WRITE_LOCK_HELD, Changes, Snapshot, Storage
from .buffer import WriteBuffer
from .executor import as_error, execute
from .hooks import Hooks
from .operations import OPERATIONS, Operation
from .read_ahead import read_ahead
from .txn import WriteTxn, namespaces_in
from .upkeep import UpkeepSchedule

_MAX_GROUP_REQUESTS = 512
_MAX_GROUP_BYTES = 16 * MIB
_CLEAN_UP_SECONDS_AT_CLOSE = 2.0
# For how long a store that is closing waits for another process's write lock.
_PATIENCE_SECONDS_AT_CLOSE = 2.0
_SECONDS_BEFORE_A_STALL_IS_LOGGED = 5.0
# Operations that are named so can make room, and may use the reserve when the disk is full.
_MAKES_ROOM = ("Delete", "Clear", "Remove", "Pop", "Erase", "Revoke", "Reclaim", "UpdateSettings")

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
        # A partition has a queue for as long as it is ready or being written.
        self._queues: dict[str, deque[_Job]] = {}
        self._ready: deque[str] = deque()
        self._lock = threading.Lock()
        self._arrived = threading.Condition(self._lock)
        self._close_by: float | None = None
        self._is_closing = False
        self._stalled_since: float | None = None
        # Says which process keeps us from the write lock, while one does.
        self.stall = self._logged = ""
        self._upkeep = UpkeepSchedule()
        self._threads = [
            threading.Thread(target=self._run, name="sessiondb-writer", daemon=True)
            for _ in range(storage.parallel_writes)
        ]
        for thread in self._threads:
            thread.start()
        self.thread_ids = {thread.ident for thread in self._threads}

    def submit(self, namespace: str, operation: Operation, request: Message) -> Future[Message]:
        """The future can be cancelled until the write lock is held for it."""
        job = _Job(namespace, operation, request, Future())
        with self._lock:
            if self._close_by is not None:
                raise Unavailable("STORE_CLOSED", "The store has been closed.")
            self._enqueue(job)
        return job.future

    def limit_patience(self) -> None:
        """From now on, writes fail if another process keeps the write lock for long."""
        self._is_closing = True

    def close(self) -> None:
        """Finishes the writes that were accepted, and a little clean-up."""
        self.limit_patience()
        with self._lock:
            self._close_by = time.monotonic() + _CLEAN_UP_SECONDS_AT_CLOSE
            self._arrived.notify_all()
        for thread in self._threads:
            thread.join()
        self.thread_ids = set()  # The system gives them out again.

    def _enqueue(self, job: _Job) -> None:
        partition = job.namespace if len(self._threads) > 1 else ""
        if partition not in self._queues:
            # Ctrl-C must not strand the queue. So this comes first, and wakes two, since an
            # interrupted `notify` leaves behind a dead waiter that swallows a wake-up.
            self._arrived.notify(2)
            self._queues[partition] = deque()
            self._ready.append(partition)
        self._queues[partition].append(job)

    def _run(self) -> None:
        while (partition := self._await_work()) is not None:
            queue = self._queues[partition]
            written = self._commit_group(partition, queue)
            with self._lock:
                for job in written:
                    self._upkeep.note_write(job.namespace, job.left_garbage)
                if queue:
                    self._ready.append(partition)
                else:
                    del self._queues[partition]

    def _await_work(self) -> str | None:
        """The partition that this thread is to write, or None once all is done."""
        while True:
            with self._lock:
                may_clean = self._close_by is None or time.monotonic() < self._close_by
                if not (may_clean and self._upkeep.start_round_if_due()):
                    if may_clean:
                        self._queue_upkeep()
                    if self._ready:
                        return self._ready.popleft()
                    if self._close_by is not None:
                        return None
                    self._arrived.wait(self._upkeep.seconds_until_due())
                    continue
            self._start_upkeep_round()

    def _start_upkeep_round(self) -> None:
        """Without the lock, as storage may be slow to answer and `submit` must not wait."""
        try:
            self._storage.tidy()
            namespaces = self._storage.read(lambda snapshot: list(namespaces_in(snapshot)))
        except (Error, ValueError) as error:  # A garbled key must not end the writer.
            logger.warning("Clean-up failed: %s", error)
        else:
            with self._lock:
                self._upkeep.make_due(namespaces)

    def _queue_upkeep(self) -> None:
        namespace = self._upkeep.take_due()
        if namespace is not None:
            job = _Job(namespace, OPERATIONS[ReclaimRequest], ReclaimRequest(), Future())
            job.future.add_done_callback(_log_failed_upkeep)
            self._enqueue(job)

    def _commit_group(self, partition: str, queue: deque[_Job]) -> list[_Job]:
        """Answers the jobs that it takes from the queue. Returns those that succeeded."""
        group: list[_Job] = []

        def run_group(snapshot: Snapshot) -> Changes:
            buffer = WriteBuffer(snapshot)
            for job in group:  # Not empty only when storage has asked for a second run.
                self._run_job(buffer, job)
            while queue and (room := _MAX_GROUP_REQUESTS - len(group)):
                with self._lock:  # A deque cannot be read through while it grows.
                    wave = list(islice(queue, room))
                read_ahead(buffer, ((job.namespace, job.request) for job in wave))
                for job in _take_jobs(queue, len(wave)):
                    group.append(job)
                    self._run_job(buffer, job)
                    if buffer.size_bytes > _MAX_GROUP_BYTES:
                        return buffer.changes
            return buffer.changes

        try:
            self._storage.write(run_group, partition)
        except BaseException as exception:
            # Even a refusal may have rested on a write that is now lost.
            error = as_error(exception)
            if error.reason == WRITE_LOCK_HELD and self._waits_on(error, queue):
                return []
            group = group or list(_take_jobs(queue, _MAX_GROUP_REQUESTS))
            self._fail(group, error, partition)
        else:
            self._stalled_since, self.stall, self._logged = None, "", ""

        self._on_commit()
        for job in group:
            if isinstance(job.outcome, Message):
                job.future.set_result(job.outcome)
            else:
                job.future.set_exception(job.outcome)
        return [job for job in group if isinstance(job.outcome, Message)]

    def _waits_on(self, error: Error, queue: deque[_Job]) -> bool:
        """Another process has the write lock. Returns whether to try again."""
        now = time.monotonic()
        self._stalled_since = self._stalled_since or now
        waited = now - self._stalled_since
        self.stall = error.message
        with self._lock:  # Those whose callers have gone would pile up.
            wanted = [job for job in queue if not job.future.cancelled()]
            queue.clear()
            queue.extend(wanted)
        gives_up = self._is_closing and waited > _PATIENCE_SECONDS_AT_CLOSE
        if (
            gives_up or waited > _SECONDS_BEFORE_A_STALL_IS_LOGGED
        ) and self._logged != error.message:
            self._logged = error.message
            logger.warning("Writes are held up. %s", error.message)
        return not gives_up

    def _fail(self, group: list[_Job], error: Error, partition: str) -> None:
        """On a full disk, the deletes get a second try."""
        for job in group:
            job.outcome = error
        deletes = [job for job in group if error.reason == "DISK_FULL" and _makes_room(job)]

        def run_deletes(snapshot: Snapshot) -> Changes:
            buffer = WriteBuffer(snapshot)
            for job in deletes:
                self._run_job(buffer, job)
            return buffer.changes

        try:
            if deletes:
                self._storage.write(run_deletes, partition, use_reserve=True)
        except BaseException as exception:
            for job in deletes:
                job.outcome = as_error(exception)

    def _run_job(self, buffer: WriteBuffer, job: _Job) -> None:
        try:
            txn = WriteTxn(buffer, job.namespace, self._now_ns(), self._hooks)
            job.outcome = execute(txn, job.operation, job.request)
            job.left_garbage = txn.left_garbage
        except Exception as exception:
            job.outcome = as_error(exception)


def _makes_room(job: _Job) -> bool:
    methods = [job.operation.method]
    if isinstance(job.request, BatchRequest):
        names = (packed.TypeName() for packed in job.request.requests)
        methods = [BY_REQUEST_NAME[name] for name in names if name in BY_REQUEST_NAME]
    return all(method.name.startswith(_MAKES_ROOM) for method in methods if method.writes)


def _take_jobs(queue: deque[_Job], at_most: int) -> Iterator[_Job]:
    while at_most and queue:
        job = queue.popleft()
        if job.future.set_running_or_notify_cancel():
            at_most -= 1
            yield job


def _log_failed_upkeep(future: Future[Message]) -> None:
    if future.exception():
        logger.warning("Clean-up failed: %s", future.exception())
