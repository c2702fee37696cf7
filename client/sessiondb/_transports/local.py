"""The embedded transport: straight to an engine in this process."""

import asyncio
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial

from google.protobuf.message import Message

from sessiondb_common import loops
from sessiondb_engine.core.futures import result_of
from sessiondb_engine.core.hooks import Hook
from sessiondb_engine.engine import Engine
from sessiondb_engine.errors import DeadlineExceeded
from sessiondb_engine.methods import Method
from sessiondb_proto.v1.context_pb2 import BuildContextRequest

from .base import Transport, abandon, client_closed

_SECONDS_BETWEEN_YIELDS = 0.001

# A hook guards other clients' writes too, so it keeps its own client open even if that is dropped.
_with_hooks: set["LocalTransport"] = set()


class LocalTransport(Transport):
    _holds_the_store = True

    def __init__(
        self, engine: Engine, namespace: str, timeout_seconds: float, read_only: bool = False
    ) -> None:
        """Takes over one reference to the engine."""
        super().__init__(namespace, timeout_seconds, read_only)
        self.engine = engine
        self._hooks: set[Hook] = set()
        self._hooks_lock = threading.Lock()
        self._next_yield = 0.0
        self._waits: set[Future[Message]] = set()
        self._unreleased = self._when_dropped(partial(engine.release, read_only))
        self.follow_forks()

    def reset_in_child(self) -> None:
        """Its hooks guard the child's writes too. Its waits are the parent's."""
        self._pid, self._hooks_lock, self._waits = os.getpid(), threading.Lock(), set()
        if self._unreleased.detach():
            self._unreleased = self._when_dropped(partial(self.engine.release, self.read_only))

    def call(self, request: Message) -> Message:
        method = self._admit(request)
        if _is_quick_read(method, request):
            return self.engine.read(self.namespace, request)
        if (response := self.engine.try_write(self.namespace, request)) is not None:
            return response
        return self._attempt(method, request, self._seconds_allowed(method, request))

    async def call_async(self, request: Message) -> Message:
        method = self._admit(request)
        if _is_quick_read(method, request) and not _would_stall_a_loop(request):
            if time.monotonic() > self._next_yield:  # A loop of reads must not starve other tasks.
                await asyncio.sleep(0)
                self._next_yield = time.monotonic() + _SECONDS_BETWEEN_YIELDS
            return self.engine.read(self.namespace, request)
        return await self._attempt_async(method, request, self._seconds_allowed(method, request))

    def submit(self, request: Message) -> Future[Message]:
        return self._start(self._admit(request), request)

    def add_hook(self, hook: Hook) -> Callable[[], None]:
        if self._closed:
            raise client_closed()
        with self._hooks_lock:
            self._hooks.add(hook)
            _with_hooks.add(self)
        self.engine.hooks.add(hook)
        return lambda: self._remove_hook(hook)

    def require_closable(self) -> None:
        if self._pid == os.getpid() and not self._closed:
            self.engine.require_outside_hook()

    def close(self) -> None:
        if self._pid != os.getpid() or not self._unreleased.detach():
            return
        self._closed = True
        for future in list(self._waits):
            future.cancel()
        try:
            self.engine.release(self.read_only)
        finally:
            for hook in list(self._hooks):
                self._remove_hook(hook)

    def _remove_hook(self, hook: Hook) -> None:
        self.engine.hooks.remove(hook)
        with self._hooks_lock:
            self._hooks.discard(hook)
            if not self._hooks:
                _with_hooks.discard(self)

    def _attempt(self, method: Method, request: Message, seconds: float | None) -> Message:
        future = self._start(method, request)
        try:
            with suppress(TimeoutError, CancelledError):
                future.exception(seconds)
        except BaseException:  # Such as Ctrl-C.
            abandon(future)
            raise
        return self._outcome(method, future)

    async def _attempt_async(
        self, method: Method, request: Message, seconds: float | None
    ) -> Message:
        future = self._start(method, request)
        await loops.wait_for(future, seconds)
        return self._outcome(method, future)

    def _start(self, method: Method, request: Message) -> Future[Message]:
        future = self.engine.submit(self.namespace, request)
        if method.wait_seconds(request):
            self._waits.add(future)
            future.add_done_callback(self._waits.discard)
            if self._closed:
                future.cancel()
        return future

    def _seconds_allowed(self, method: Method, request: Message) -> float | None:
        return None if method.lengthy else self.timeout_seconds + method.wait_seconds(request)

    def _outcome(self, method: Method, future: Future[Message]) -> Message:
        if future.done():
            try:
                return result_of(future)
            except CancelledError:
                raise client_closed() from None
        never_began = future.cancel()
        raise DeadlineExceeded(
            "DEADLINE_EXCEEDED",
            f"{method.name} did not finish in {self.timeout_seconds:g} s. "
            + ("Nothing was written. " if never_began else "It may still be applied. ")
            + (self.engine.stall() or "Look for a slow hook."),
        )


def _is_quick_read(method: Method, request: Message) -> bool:
    return not (method.writes or method.lengthy or method.wait_seconds(request))


def _would_stall_a_loop(request: Message) -> bool:
    """Putting a large context into a provider's format takes tens of milliseconds."""
    return isinstance(request, BuildContextRequest) and bool(request.format)
