"""What every transport does."""

import _thread
import os
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from google.protobuf.message import Message

from sessiondb_engine import limits
from sessiondb_engine.core.hooks import Hook
from sessiondb_engine.errors import FailedPrecondition
from sessiondb_engine.forking import ForkAware, forked_unnoticed
from sessiondb_engine.methods import BY_REQUEST_TYPE, Method, only_reads
from sessiondb_engine.unknown_fields import require_known_fields
from sessiondb_proto.v1.store_pb2 import BatchRequest

DEFAULT_TIMEOUT_SECONDS = 30.0


class Transport(ForkAware, ABC):
    """Each way to send raises, or ends its future with, sessiondb errors only."""

    # If not, a server says which fields it knows.
    _holds_the_store = False

    def __init__(self, namespace: str, timeout_seconds: float, read_only: bool = False) -> None:
        self.namespace = namespace
        self.timeout_seconds = timeout_seconds
        # None makes this client's hooks guard every namespace, as a server's must.
        self.hook_namespace: str | None = namespace
        self.read_only = read_only
        self._pid = os.getpid()
        self._closed = False

    @abstractmethod
    def call(self, request: Message) -> Message: ...

    @abstractmethod
    async def call_async(self, request: Message) -> Message: ...

    @abstractmethod
    def submit(self, request: Message) -> Future[Message]:
        """Starts a call that another thread may cancel."""

    @abstractmethod
    def add_hook(self, hook: Hook) -> Callable[[], None]:
        """Returns a function that removes it again."""

    @abstractmethod
    def close(self) -> None: ...

    def require_closable(self) -> None:
        """Raises where closing would wait for the calling thread itself."""

    def _when_dropped(self, release: Callable[[], None]) -> "weakref.finalize[..., Transport]":
        """Has `release` called if this is never closed. It must not refer to the transport."""
        finalizer = weakref.finalize(self, _release_elsewhere, release, self._pid)
        finalizer.atexit = False
        return finalizer

    def _forked(self) -> FailedPrecondition:
        return forked_unnoticed()

    def _admit(self, request: Message) -> Method:
        if self._closed:
            raise client_closed()
        if self._pid != os.getpid():
            raise self._forked()
        method = BY_REQUEST_TYPE[type(request)]
        if self.read_only and method.writes and not _changes_nothing(request):
            raise FailedPrecondition(
                "READ_ONLY",
                f"{method.name} writes, and this client was opened with read_only=True. Connect "
                "without it.",
            )
        wire = request.SerializeToString()
        limits.require_request_size(len(wire))
        if method.can_wait:
            limits.require_wait(method.wait_seconds(request))
        if method.writes and self._holds_the_store:
            require_known_fields(request, wire)
        return method


def _changes_nothing(write: Message) -> bool:
    return (
        only_reads(write) if isinstance(write, BatchRequest) else getattr(write, "dry_run", False)
    )


def _release_elsewhere(release: Callable[[], None], pid: int) -> None:
    # The garbage collector runs on any thread, under any lock, even those of `threading`.
    if pid == os.getpid():
        with suppress(RuntimeError):  # The interpreter is exiting.
            _thread.start_new_thread(release, ())


def abandon(future: Future[Message]) -> None:
    """Cancels a call whose wait was interrupted."""
    # Ctrl-C inside a future's method can leave its lock held, and the thread that answers stuck.
    with suppress(RuntimeError):
        future._condition.release()
    future.cancel()


def client_closed() -> FailedPrecondition:
    return FailedPrecondition("CLIENT_CLOSED", "The client has been closed. Connect again.")
