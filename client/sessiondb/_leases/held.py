"""A lease that is kept alive for the length of a `with` block."""

import asyncio
import inspect
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import contextmanager, suppress
from functools import partial
from typing import Generic, Self, TypeVar, cast

from google.protobuf.message import Message

from sessiondb_common import loops
from sessiondb_engine.core.validation import invalid
from sessiondb_engine.errors import Conflict, Error, quote
from sessiondb_proto.v1.leases_pb2 import Lease, ReleaseLeaseRequest, ReleaseLeaseResponse

from .._transports.base import Transport
from .renewer import Renewer

C = TypeVar("C")


class _Held(Generic[C]):
    def __init__(
        self,
        db: C,
        transport: Transport,
        lease: Lease,
        on_interrupt: Callable[[Self], object] | None,
    ) -> None:
        if inspect.iscoroutinefunction(on_interrupt):
            raise invalid("on_interrupt", "must be a plain function. It may start a task.")
        self.db = db
        """The client under this lease."""
        self._transport = transport
        self._on_interrupt = on_interrupt and partial(on_interrupt, self)
        self._renewer = Renewer(transport, lease, self._interrupt)
        self._sleepers: set[Future[None]] = set()
        # A forked child may leave the block too, but the lease is not its to release.
        self._pid = os.getpid()

    @property
    def lease(self) -> Lease:
        """As the store last gave it."""
        return self._renewer.lease

    @property
    def lost(self) -> bool:
        """The lease has been taken away, or could not be renewed before it expired."""
        return self._renewer.loss is not None

    @property
    def stop_requested(self) -> bool:
        """Someone has asked the holder to stop. `lease.stop_reason` says why."""
        return self.lease.stop_requested

    @property
    def interrupted(self) -> bool:
        """Either of those two."""
        return self.lost or self.stop_requested

    def _interrupt(self) -> None:
        for sleeper in list(self._sleepers):
            with suppress(InvalidStateError):
                sleeper.set_result(None)
        if self._on_interrupt:
            self._call_back(self._on_interrupt)

    def _call_back(self, callback: Callable[[], object]) -> None:
        callback()

    @contextmanager
    def _interruption(self) -> Iterator[Future[None]]:
        """A future that is done once the holder has been interrupted."""
        sleeper: Future[None] = Future()
        self._sleepers.add(sleeper)
        try:
            with suppress(InvalidStateError):
                if self.interrupted:
                    sleeper.set_result(None)
            yield sleeper
        finally:
            self._sleepers.discard(sleeper)

    def _release(self) -> ReleaseLeaseRequest:
        self._renewer.end()
        return ReleaseLeaseRequest(lease=self.lease)

    def _conclude(self, released: Message | None, error_type: object) -> None:
        """With no answer from the store, the lease is left to expire."""
        renewer = self._renewer
        if released is not None:
            is_lost = cast(ReleaseLeaseResponse, released).lost
            renewer.loss = (renewer.loss or _taken_away(self.lease)) if is_lost else None
        if renewer.loss and error_type is None:
            raise renewer.loss


class HeldLease(_Held[C]):
    """Made by `Client.hold`."""

    def wait(self, timeout_seconds: float | None = None) -> bool:
        """Sleeps until the holder is interrupted, or for this long. Returns `interrupted`."""
        with self._interruption() as interruption:
            wait([interruption], timeout_seconds)
        return self.interrupted

    def __enter__(self) -> Self:
        self._renewer.start()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._pid != os.getpid():
            return
        released = None
        with suppress(Error):
            released = self._transport.call(self._release())
        self._conclude(released, error_type)


class AsyncHeldLease(_Held[C]):
    """Made by `AsyncClient.hold`. A thread renews it, so a busy event loop does not lose it."""

    async def wait(self, timeout_seconds: float | None = None) -> bool:
        """As `HeldLease.wait`."""
        with self._interruption() as interruption:
            await loops.wait_for(interruption, timeout_seconds)
        return self.interrupted

    def _call_back(self, callback: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(callback)

    async def __aenter__(self) -> Self:
        self._loop = asyncio.get_running_loop()
        self._renewer.start()
        return self

    async def __aexit__(self, error_type: object, *_: object) -> None:
        if self._pid != os.getpid():
            return
        released = None
        with suppress(Error):
            released = await self._transport.call_async(self._release())
        self._conclude(released, error_type)


def _taken_away(lease: Lease) -> Conflict:
    return Conflict(
        "LEASE_LOST",
        f"Lease {quote(lease.name)} was lost before its block ended, so someone else may have done "
        "the same work. Writes that were made under it are safe.",
        lease_id=lease.id,
        finished=0,
    )
