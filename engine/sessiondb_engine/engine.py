"""An open store: takes requests from any thread, and sends each down its path."""

import os
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar

from google.protobuf.message import Message

from sessiondb_proto.v1.store_pb2 import BatchRequest

from . import limits
from .core.buffer import WriteBuffer
from .core.executor import as_error, execute, prepare
from .core.futures import result_of
from .core.hooks import Hooks
from .core.layout import Counter
from .core.leases import last_lapse
from .core.long_work import LongWork, commit_to_finishing, stoppable
from .core.operations import OPERATIONS, Operation
from .core.read_ahead import read_ahead
from .core.series import SeriesRunner
from .core.signals import may_run_a_handler
from .core.times import Clock, time_source
from .core.txn import ReadTxn, WriteTxn
from .core.waiting import Topic, WaitingRoom
from .core.writer import CommitObserver, Writer
from .domains import load_handlers
from .domains.feed.topics import topics_changed
from .errors import Error, FailedPrecondition, InvalidArgument, Unavailable
from .forking import ForkAware, forked_unnoticed
from .methods import BY_REQUEST_TYPE, Method, only_reads
from .opening import Place, has_left, identify, is_replaced, open_storage
from .registry import Registry
from .storage.interface import Snapshot
from .storage.lmdb import failures

T = TypeVar("T")

_READ_THREADS = 4
# These spend most of their time waiting for the network.
_REMOTE_READ_THREADS = 8
_NO_HOOKS = Hooks()
# In place of a process id, from a fork until the child's first use.
_INHERITED = 0
# A larger request may not fit into the journal, and gains little from its caller's thread.
_SMALL_REQUEST_BYTES = 32 * 1024

load_handlers()


class Engine(ForkAware):
    """Get one from `open_engine`, and `release` it, with the same `read_only`, when done."""

    def __init__(
        self, identity: Hashable, place: Place, clock: Clock | None, read_only: bool
    ) -> None:
        self.clock = clock
        self.hooks = Hooks()
        # Called on the thread that has committed, so they must be quick and must not raise.
        self.commit_observers: list[CommitObserver] = []
        self._identity = identity
        self.place = place.resolve() if isinstance(place, Path) else place
        self.now_ns = time_source(clock)
        self._users = self._writing_users = 0
        self._open(place, read_only)
        self.follow_forks()

    def _open(self, place: Place, read_only: bool) -> None:
        """Makes all that belongs to one process. A forked child does it again on first use."""
        self._storage = storage = open_storage(place, read_only)
        self.is_remote = storage.is_remote
        self._is_storage_read_only = read_only
        # Held while read-only storage is exchanged for writable.
        self._reopening = threading.Lock()
        read_threads = _REMOTE_READ_THREADS if storage.is_remote else _READ_THREADS
        self._readers = ThreadPoolExecutor(read_threads, "sessiondb-reader")
        # Apart from the readers and from each other, so that none keeps another kind waiting.
        self._long_reads, self._long_writes = LongWork("sessiondb-work"), LongWork("sessiondb-work")
        self._waiting: WaitingRoom = WaitingRoom(self)
        # None while every user is read-only, so that no clean-up runs either.
        self._writer: Writer | None = None
        self._series = SeriesRunner(place, self._on_snapshot, self._submit_write, self.now_ns)
        storage.listen(self._waiting.wake)
        if self._writing_users:
            self._start_writer()
        self._pid = os.getpid()

    def submit(self, namespace: str, request: Message) -> Future[Message]:
        """Starts any unary request, and never blocks."""
        self.require_usable()
        wait_seconds = BY_REQUEST_TYPE[type(request)].wait_seconds(request)
        if not wait_seconds:
            return self.submit_once(namespace, request)
        limits.require_wait(wait_seconds)
        return self._waiting.submit(namespace, request, wait_seconds)

    def read(self, namespace: str, request: Message) -> Message:
        """Runs a read on the calling thread. It does not wait."""
        self.require_usable()
        return self.dry_run(namespace, request)

    def try_write(self, namespace: str, request: Message) -> Message | None:
        """Commits a write on the calling thread, which waits for the disk but for nobody else.

        None if it must go to `submit` instead. Then nothing was written.
        """
        self.require_usable()
        operation, writer = OPERATIONS[type(request)], self._writer
        method = operation.method
        if (
            writer is None
            or method.lengthy
            or method.wait_seconds(request)
            or request.ByteSize() > _SMALL_REQUEST_BYTES
            or not _writes(method, request)
            or may_run_a_handler()
        ):
            return None
        return writer.try_write(namespace, operation, request)

    def require_usable(self) -> None:
        if self._pid != os.getpid():
            with _registry.lock_for(self._identity):
                self._open_if_inherited()
        self.require_outside_hook()

    def require_outside_hook(self) -> None:
        if (writer := self._writer) and threading.get_ident() in writer.thread_ids:
            raise FailedPrecondition(
                "CLIENT_IN_HOOK",
                "A hook called the client, which would wait for the hook's own transaction. "
                "Call the `txn` that the hook is given. A finalizer that the garbage collector "
                "runs during a write is refused in the same way.",
            )

    def refusing_waits(self) -> AbstractContextManager[None]:
        """Ends every wait, and refuses new ones for as long as the block runs."""
        return self._waiting.emptied()

    def probe_writes(self) -> Future[None]:
        """Ends with the error that a write would meet, if there is reason to expect one."""
        return self._readers.submit(self._storage.require_writable)

    def stall(self) -> str:
        """Says which process keeps the writes waiting, if one does."""
        writer = self._writer
        return writer.stall if writer else ""

    def is_replaced(self) -> bool:
        if self._pid != os.getpid():
            is_current = self._users and _registry.engines.get(self._identity) is self
            return not is_current or has_left(self.place, self._identity)
        return is_replaced(self._storage, self.place)

    def reset_in_child(self) -> None:
        """It keeps its users and its hooks."""
        self._pid, self._writer = _INHERITED, None

    def add_user(self, read_only: bool) -> None:
        """Call with the store's lock in the registry."""
        self._open_if_inherited()
        if not (read_only or self._writer):
            if self._is_storage_read_only:
                self._reopen_for_writing()
            self._start_writer()
        self._users += 1
        self._writing_users += not read_only

    def release(self, read_only: bool = False) -> None:
        with _registry.lock_for(self._identity):
            self._users -= 1
            self._writing_users -= not read_only
            if self._pid != os.getpid():  # Nothing is open.
                return
            if self._users:
                if not self._writing_users:
                    self._close_writer()
                return
            try:
                if self._writer:
                    self._writer.limit_patience()
                self._waiting.close()
                self._long_reads.shutdown()
                self._long_writes.shutdown()
                self._series.close()
                self._close_writer()
                self._readers.shutdown()
                self._storage.close()
            finally:
                _registry.remove(self._identity, self)

    def _note_commit(self, seconds: float, namespaces: Sequence[str]) -> None:
        self._waiting.wake()
        for observe in self.commit_observers[:] if namespaces else ():
            observe(seconds, namespaces)

    def _open_if_inherited(self) -> None:
        if self._pid == _INHERITED:
            if isinstance(self.place, Path) and self.is_replaced():
                raise failures.replaced(self.place)
            self._open(self.place, read_only=not self._writing_users)
        elif self._pid != os.getpid():
            raise forked_unnoticed()

    def _start_writer(self) -> None:
        self._writer = Writer(self._storage, self.hooks, self.now_ns, self._note_commit)

    def _close_writer(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def _reopen_for_writing(self) -> None:
        """The read-only storage must close first: LMDB allows one handle, an upgrade no other."""
        with self._reopening:
            self._storage.close()
            try:
                self._storage = open_storage(self.place)
                self._is_storage_read_only = False
            except BaseException:
                self._storage = open_storage(self.place, read_only=True)
                raise
            finally:
                self._storage.listen(self._waiting.wake)

    def _submit_write(
        self, namespace: str, operation: Operation, request: Message
    ) -> Future[Message]:
        if (writer := self._writer) is None:
            raise Unavailable("STORE_CLOSED", "The store has been closed.")
        return writer.submit(namespace, operation, request)

    def _read(self, work: Callable[[Snapshot], T]) -> T:
        storage = self._storage
        try:
            return storage.read(work)
        except Unavailable:
            with self._reopening:
                if self._storage is storage:
                    raise
        return self._storage.read(work)

    def submit_once(self, namespace: str, request: Message) -> Future[Message]:
        operation = OPERATIONS[type(request)]
        writes = _writes(operation.method, request)
        if writes and not operation.method.lengthy:
            return self._submit_write(namespace, operation, request)
        run = self._prepare_and_write if writes else self.dry_run
        if operation.in_series:
            run = self._series.run
        long_work = self._long_writes if writes else self._long_reads
        pool = long_work if operation.method.lengthy else self._readers
        try:
            return pool.submit(run, namespace, request)
        except RuntimeError:  # A pool takes no work once the main thread has ended.
            answered: Future[Message] = Future()
            try:
                answered.set_result(run(namespace, request))
            except Error as error:
                answered.set_exception(error)
            return answered

    def dry_run(self, namespace: str, request: Message) -> Message:
        """Runs a request on a snapshot. What it writes is dropped, and no hook sees it."""
        return self._run_on_snapshot(namespace, OPERATIONS[type(request)], request)

    def dry_write(self, namespace: str, request: Message) -> tuple[Message, bool]:
        """The dry run of a write, and whether it would put a change on the feed."""

        def run(snapshot: Snapshot) -> tuple[Message, bool]:
            txn = self._uncommitted(snapshot, namespace, request)
            revision = txn.next_revision
            return execute(txn, OPERATIONS[type(request)], request), txn.next_revision > revision

        return self._on_snapshot(run)

    def _uncommitted(self, snapshot: Snapshot, namespace: str, request: Message) -> WriteTxn:
        buffer = WriteBuffer(snapshot)
        read_ahead(buffer, [(namespace, request)])
        return WriteTxn(buffer, namespace, self.now_ns(), _NO_HOOKS)

    def _run_on_snapshot(self, namespace: str, operation: Operation, request: Message) -> Message:
        def run(snapshot: Snapshot) -> Message:
            if operation.method.writes:
                return execute(self._uncommitted(snapshot, namespace, request), operation, request)
            if self.is_remote:
                read_ahead(snapshot, [(namespace, request)], writes=False)
            response: Message = operation.handler(
                ReadTxn(snapshot, namespace, self.now_ns()), request
            )
            if operation.method.lengthy:  # Other reads are paged or bounded as they go.
                limits.require_answer_size(response.ByteSize())
            return response

        return self._on_snapshot(run)

    def _prepare_and_write(self, namespace: str, request: Message) -> Message:
        def run(snapshot: Snapshot) -> Operation:
            txn = ReadTxn(snapshot, namespace, self.now_ns())
            return prepare(txn, OPERATIONS[type(request)], request)

        prepared = self._on_snapshot(run)
        if getattr(request, "dry_run", False):
            return self._run_on_snapshot(namespace, prepared, request)
        commit_to_finishing()
        return result_of(self._submit_write(namespace, prepared, request))

    def _on_snapshot(self, work: Callable[[Snapshot], T]) -> T:
        try:
            return self._read(lambda snapshot: work(stoppable(snapshot)))
        except Error:
            raise
        except Exception as exception:
            raise as_error(exception) from exception

    def read_snapshot(self, work: Callable[[Snapshot], T]) -> T:
        """For work on the rows as a whole, such as a backup. It runs on the calling thread."""
        return self._read(work)

    def size_bytes(self) -> int:
        return self._storage.size_bytes()

    def version(self) -> int:
        return self._storage.version()

    def topics_changed(self, namespace: str, after: int) -> set[Topic] | None:
        return self._read(lambda rows: topics_changed(ReadTxn(rows, namespace, 0), after))

    def last_lapse(self, namespace: str) -> bytes:
        return self._storage.read(lambda rows: last_lapse(ReadTxn(rows, namespace, self.now_ns())))

    def revision(self, namespace: str) -> int:
        return self._read(lambda rows: ReadTxn(rows, namespace, 0).counter(Counter.REVISION))


_registry: Registry[Engine] = Registry()


def open_engine(place: Place, clock: Clock | None = None, read_only: bool = False) -> Engine:
    identity = identify(place, create=not read_only)
    # Before the lock, whose holder may be waiting for the very hook that is calling.
    if engine := _registry.engines.get(identity):
        engine.require_outside_hook()
    with _registry.lock_for(identity):
        engine = _registry.engines.get(identity)
        if engine is None or engine.is_replaced():
            engine = _registry.engines[identity] = Engine(identity, place, clock, read_only)
        if clock is not None and clock != engine.clock:
            raise InvalidArgument(
                "CLOCK_MISMATCH",
                f"This process already has {place} open with another clock. Pass the same one.",
            )
        engine.add_user(read_only)
        return engine


def _writes(method: Method, request: Message) -> bool:
    return method.writes and not (isinstance(request, BatchRequest) and only_reads(request))
