"""The threads that write. Requests that arrive together share one durable commit.

Where storage commits namespaces in parallel, each has a queue of its own, and one thread at a time
works on it. Otherwise there is one queue and one thread. While that is idle, a caller that may
block commits its own write, which spares two changes of thread.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue

from google.protobuf.message import Message

from sessiondb_proto.v1.store_pb2 import BatchRequest, ReclaimRequest

from ..errors import Error, Unavailable
from ..limits import MIB
from ..methods import BY_REQUEST_NAME
from ..storage.interface import WRITE_LOCK_HELD, Changes, LocalStorage, Snapshot, Storage
from .buffer import WriteBuffer
from .executor import as_error, execute
from .futures import successor_of
from .hooks import Hooks
from .operations import OPERATIONS, Operation
from .read_ahead import read_ahead
from .txn import WriteTxn
from .upkeep import Patrol, UpkeepSchedule

_MAX_GROUP_REQUESTS = 512
_MAX_GROUP_BYTES = 16 * MIB
_CLEAN_UP_SECONDS_AT_CLOSE = 2.0
# For how long a store that is closing waits for another process's write lock.
_PATIENCE_SECONDS_AT_CLOSE = 2.0
_SECONDS_BEFORE_A_STALL_IS_LOGGED = 5.0
# Operations that are named so can make room, and may use the reserve when the disk is full.
_MAKES_ROOM = ("Delete", "Clear", "Remove", "Pop", "Erase", "Revoke", "Reclaim", "UpdateSettings")

logger = logging.getLogger("sessiondb")


# Told of each commit: how many seconds it took, and the namespace of each request in it.
CommitObserver = Callable[[float, Sequence[str]], None]


@dataclass(slots=True)
class _Write:
    namespace: str
    operation: Operation
    request: Message
    # Held back until the commit.
    outcome: Message | Error | None = None
    left_garbage: bool = False


@dataclass(slots=True)
class _Job(_Write):
    """A write in a queue. One that its caller commits is spared the making of a future."""

    future: Future[Message] = field(default_factory=Future)


class Writer:
    def __init__(
        self,
        storage: Storage,
        hooks: Hooks,
        now_ns: Callable[[], int],
        on_commit: CommitObserver,
    ) -> None:
        self._storage = storage
        self._local = storage if isinstance(storage, LocalStorage) else None
        self._hooks = hooks
        self._now_ns = now_ns
        self._on_commit = on_commit
        # A partition has a queue for as long as it is ready or being written.
        self._queues: dict[str, deque[_Job]] = {}
        # None only wakes a thread. Unlike a Condition, this is quick and is safe under Ctrl-C.
        self._ready: SimpleQueue[str | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._close_by: float | None = None
        self._is_closing = False
        self._stalled_since: float | None = None
        # Says which process keeps us from the write lock, while one does.
        self.stall = self._logged = ""
        self._upkeep, self._patrol = UpkeepSchedule(), Patrol()
        self._threads = [
            threading.Thread(target=self._run, name="sessiondb-writer", daemon=True)
            for _ in range(storage.parallel_writes)
        ]
        for thread in self._threads:
            thread.start()
        # Those on which a call, as from a hook or a finalizer, would wait for its own thread.
        self.thread_ids = {thread.ident for thread in self._threads}

    def submit(self, namespace: str, operation: Operation, request: Message) -> Future[Message]:
        """The future can be cancelled until the write lock is held for it."""
        job = _Job(namespace, operation, request)
        with self._lock:
            if self._close_by is not None:
                raise Unavailable("STORE_CLOSED", "The store has been closed.")
            self._enqueue(job)
        return job.future

    def try_write(self, namespace: str, operation: Operation, request: Message) -> Message | None:
        """Commits on the calling thread. None if it has to be submitted instead.

        Hooks always run on the writer's thread, so that a slow one cannot outlast a deadline.
        """
        if self._queues or self._is_closing or self._hooks.are_registered() or not self._local:
            return None
        write, started = _Write(namespace, operation, request), time.perf_counter()
        this_thread = threading.get_ident()
        try:
            self.thread_ids.add(this_thread)
            if not self._local.write_if_free(lambda rows: self._run_all(rows, [write])):
                return None
            self._on_commit(time.perf_counter() - started, (namespace,))
        except Error as error:
            if error.reason == "DISK_FULL" and _makes_room(write):
                return None
            raise
        except Exception as exception:
            raise as_error(exception) from exception
        except BaseException:  # The writer will publish a record that Ctrl-C has left unpublished.
            self._note_write(namespace, left_garbage=True)
            raise
        finally:
            self.thread_ids.discard(this_thread)
        if isinstance(write.outcome, Error):
            raise successor_of(write.outcome)
        self._note_write(namespace, write.left_garbage)
        return write.outcome

    def limit_patience(self) -> None:
        """From now on, writes fail if another process keeps the write lock for long."""
        self._is_closing = True

    def close(self) -> None:
        """Finishes the writes that were accepted, and a little clean-up."""
        self.limit_patience()
        with self._lock:
            self._close_by = time.monotonic() + _CLEAN_UP_SECONDS_AT_CLOSE
        self._ready.put(None)
        for thread in self._threads:
            thread.join()
        self.thread_ids = set()  # The system gives them out again.

    def _enqueue(self, job: _Job) -> None:
        partition = job.namespace if len(self._threads) > 1 else ""
        if partition in self._queues:
            self._queues[partition].append(job)
        else:
            self._queues[partition] = deque([job])
            self._ready.put(partition)

    def _note_write(self, namespace: str, left_garbage: bool) -> None:
        with self._lock:
            if self._upkeep.note_write(namespace, left_garbage):
                self._ready.put(None)

    def _run(self) -> None:
        while (partition := self._await_work()) is not None:
            self._commit_group(partition, self._queues[partition])
        self._ready.put(None)  # For the next thread.

    def _await_work(self) -> str | None:
        """The partition that this thread is to write, or None once all is done."""
        while True:
            with self._lock:
                is_closed = self._close_by is not None
                may_clean = self._close_by is None or time.monotonic() < self._close_by
                starts_round = may_clean and self._upkeep.start_round_if_due()
                if may_clean and not starts_round:
                    self._queue_upkeep()
                seconds = 0 if is_closed else self._upkeep.seconds_until_due()
            if starts_round:
                self._start_upkeep_round()
                continue
            try:
                if (partition := self._ready.get(timeout=seconds)) is not None:
                    return partition
            except Empty:
                if is_closed:
                    return None

    def _start_upkeep_round(self) -> None:
        """Without the lock, as storage may be slow to answer and `submit` must not wait."""
        try:
            if self._upkeep.round_tidies:
                self._storage.tidy()
            namespaces = self._storage.read(self._patrol.next_leg)
        except (Error, ValueError) as error:  # A garbled key must not end the writer.
            logger.warning("Clean-up failed: %s", error)
        else:
            with self._lock:
                self._upkeep.make_due(namespaces, self._patrol.is_under_way)

    def _queue_upkeep(self) -> None:
        namespace = self._upkeep.take_due()
        if namespace is not None:
            job = _Job(namespace, OPERATIONS[ReclaimRequest], ReclaimRequest())
            job.future.add_done_callback(_log_failed_upkeep)
            self._enqueue(job)

    def _commit_group(self, partition: str, queue: deque[_Job]) -> None:
        """Answers the jobs that it takes from the queue, and gives the partition back."""
        group: list[_Job] = []
        started = time.perf_counter()

        def run_group(snapshot: Snapshot) -> Changes:
            buffer = WriteBuffer(snapshot)
            for job in group:  # Not empty only when storage has asked for a second run.
                self._execute(buffer, job)
            while queue and (room := _MAX_GROUP_REQUESTS - len(group)):
                with self._lock:  # A deque cannot be read through while it grows.
                    wave = list(islice(queue, room))
                read_ahead(buffer, ((job.namespace, job.request) for job in wave))
                for job in _take_jobs(queue, len(wave)):
                    group.append(job)
                    self._execute(buffer, job)
                    if buffer.size_bytes > _MAX_GROUP_BYTES:
                        return buffer.changes
            return buffer.changes

        try:
            self._storage.write(run_group, partition)
        except BaseException as exception:
            # Even a refusal may have rested on a write that is now lost.
            error = as_error(exception)
            if error.reason == WRITE_LOCK_HELD and self._waits_on(error, queue):
                self._ready.put(partition)
                return
            group = group or list(_take_jobs(queue, _MAX_GROUP_REQUESTS))
            self._fail(group, error, partition)
        else:
            self._stalled_since, self.stall, self._logged = None, "", ""

        self._on_commit(time.perf_counter() - started, [job.namespace for job in group])
        with self._lock:  # Before the answers, so that a lone caller finds the writer idle.
            for job in group:
                if isinstance(job.outcome, Message):
                    self._upkeep.note_write(job.namespace, job.left_garbage)
            if queue:
                self._ready.put(partition)
            else:
                del self._queues[partition]
        for job in group:
            if isinstance(job.outcome, Message):
                job.future.set_result(job.outcome)
            else:
                job.future.set_exception(job.outcome)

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
        try:
            if deletes:
                run_deletes = partial(self._run_all, writes=deletes)
                self._storage.write(run_deletes, partition, use_reserve=True)
        except BaseException as exception:
            for job in deletes:
                job.outcome = as_error(exception)

    def _run_all(self, snapshot: Snapshot, writes: Sequence[_Write]) -> Changes:
        buffer = WriteBuffer(snapshot)
        for write in writes:
            self._execute(buffer, write)
        return buffer.changes

    def _execute(self, buffer: WriteBuffer, write: _Write) -> None:
        try:
            txn = WriteTxn(buffer, write.namespace, self._now_ns(), self._hooks)
            write.outcome = execute(txn, write.operation, write.request)
            write.left_garbage = txn.left_garbage
        except Exception as exception:
            write.outcome = as_error(exception)


def _makes_room(write: _Write) -> bool:
    methods = [write.operation.method]
    if isinstance(write.request, BatchRequest):
        names = (packed.TypeName() for packed in write.request.requests)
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
