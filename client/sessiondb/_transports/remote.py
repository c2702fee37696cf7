"""The gRPC transport, which any thread and any event loop can share. It sees to the retries."""

import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress
from functools import cache, partial
from typing import NoReturn

import grpc
from google.protobuf.message import Message

from sessiondb_common import loops
from sessiondb_common.addresses import Address, Servers
from sessiondb_engine.core.futures import result_of
from sessiondb_engine.errors import FailedPrecondition
from sessiondb_engine.forking import forked

from .attempts import Attempts
from .base import Transport, abandon, client_closed
from .link import Link, Server
from .multiplex import Try
from .retries import Failure, pause_after


class _Caller(threading.local):
    is_in_a_call = False


class GrpcTransport(Transport):
    def __init__(
        self,
        servers: Servers,
        open_channel: Callable[[Address], grpc.Channel],
        namespace: str,
        timeout_seconds: float,
        token: str | None = None,
        read_only: bool = False,
        multiplexes: bool = True,
    ) -> None:
        super().__init__(namespace, timeout_seconds, read_only)
        self._servers = tuple(dict.fromkeys(servers))
        self._target = " or ".join(server.target for server in self._servers)
        self._new_link = partial(Link, self._servers, open_channel, namespace, token, multiplexes)
        # Made on first use. It holds every channel, stream and thread.
        self._link: Link | None = None
        self._linking = threading.Lock()
        self._has_answered = False
        self._caller = _Caller()
        self.follow_forks()

    def call(self, request: Message) -> Message:
        attempts = Attempts(self._admit(request), request, self.timeout_seconds)
        outcome: Future[Message] = Future()
        # A signal handler may have interrupted a call that holds a lock which other threads need.
        interrupts = self._caller.is_in_a_call
        try:
            self._caller.is_in_a_call = True
            self._try(attempts, outcome, alone=interrupts, may_block=True)
            return result_of(outcome)
        except BaseException:  # Such as Ctrl-C.
            abandon(outcome)
            raise
        finally:
            self._caller.is_in_a_call = interrupts

    async def call_async(self, request: Message) -> Message:
        outcome = self.submit(request)
        await loops.wait_for(outcome)
        return result_of(outcome)

    def submit(self, request: Message) -> Future[Message]:
        outcome: Future[Message] = Future()
        self._try(Attempts(self._admit(request), request, self.timeout_seconds), outcome)
        return outcome

    def add_hook(self, hook: object) -> NoReturn:
        raise FailedPrecondition(
            "HOOKS_NEED_THE_STORE",
            "A transactional hook runs in the process that holds the store. Give it to the server "
            "with `sessiondb serve --hooks MODULE`, or use a callback here.",
        )

    def close(self) -> None:
        self._closed = True
        if self._pid == os.getpid():
            with self._linking:
                self._unlink()

    def pause_for_fork(self, resume: ExitStack) -> None:
        """No connection may be shared. gRPC's own fork handlers see to its threads."""
        resume.enter_context(self._linking)
        if self._link is not None and _grpc_follows_forks():
            self._unlink()

    def reset_in_child(self) -> None:
        self._linking = threading.Lock()
        if self._link is None:
            self._pid = os.getpid()

    def _forked(self) -> FailedPrecondition:
        if _grpc_follows_forks():
            return super()._forked()
        return forked("after it had used gRPC with GRPC_ENABLE_FORK_SUPPORT off")

    def _linked(self) -> Link | None:
        """None once the client has closed."""
        with self._linking:
            if self._link is None and not self._closed:
                if _grpc_follows_forks():
                    _keep_grpc_running()
                self._link = self._new_link()
                self._unreleased = self._when_dropped(self._link.close)
            return self._link

    def _unlink(self) -> None:
        """Call with `_linking`. Unless the client has closed, calls go on over a new link."""
        if (link := self._link) is not None:
            self._link = None
            self._unreleased.detach()
            link.close()

    def _try(
        self,
        attempts: Attempts,
        outcome: Future[Message],
        alone: bool = False,
        may_block: bool = False,
    ) -> None:
        if outcome.cancelled():
            return
        if (link := self._link or self._linked()) is None:  # An earlier try may have arrived.
            _settle(outcome, attempts.in_doubt(client_closed()))
            return
        server, left = link.server, attempts.seconds_left()
        deadline = math.inf if left is None else time.monotonic() + left
        end = partial(self._end_try, attempts, outcome, link, server)
        request = attempts.request.SerializeToString()
        call = Try(attempts.method.path, request, deadline, end, attempts.is_quick_write)
        cancel = server.start(call, alone, may_block)
        outcome.add_done_callback(partial(_pass_on_cancellation, [cancel]))

    def _end_try(
        self,
        attempts: Attempts,
        outcome: Future[Message],
        link: Link,
        server: Server,
        result: bytes | Failure | BaseException,
    ) -> None:
        try:
            if isinstance(result, bytes):
                self._has_answered = True
                _settle(outcome, attempts.method.response_type.FromString(result))
            elif not isinstance(result, Failure):  # An interceptor raised it.
                _settle(outcome, result)
            elif not outcome.cancelled():
                if link is not self._link:  # We closed it, so it is no part of an outage.
                    attempts.forget_failures()
                elif result.is_servers_fault:
                    link.move_on_from(server)
                self._retry_later(attempts, outcome, result)
        except Exception as exception:
            # Its traceback would refer to the future, and so keep the request in a cycle.
            _settle(outcome, exception.with_traceback(None))

    def _retry_later(self, attempts: Attempts, outcome: Future[Message], failure: Failure) -> None:
        """Raises the call's error if there is to be no other try."""
        if self._closed:
            raise attempts.in_doubt(client_closed())
        self._has_answered |= failure.sent is not None
        pause = pause_after(failure, attempts, self._target, self._has_answered)
        retry = threading.Timer(pause, self._try, (attempts, outcome, failure.may_be_the_streams))
        retry.name, retry.daemon = "sessiondb-retry", True
        retry.start()


def _grpc_follows_forks() -> bool:
    return os.getenv("GRPC_ENABLE_FORK_SUPPORT", "").lower() not in ("0", "f", "false", "n", "no")


@cache
def _keep_grpc_running() -> grpc.Channel:
    """gRPC shuts down in the background once its last channel has closed, and a fork in the middle
    of that can hang the child or abort the parent. This channel never connects or closes."""
    return grpc.insecure_channel(f"unix:{os.devnull}")


def _settle(outcome: Future[Message], result: Message | BaseException) -> None:
    with suppress(InvalidStateError):  # The caller may have cancelled.
        if isinstance(result, Message):
            outcome.set_result(result)
        else:
            outcome.set_exception(result)


def _pass_on_cancellation(cancels: list[Callable[[], object]], outcome: Future[Message]) -> None:
    cancel = cancels.pop()  # A future keeps its callbacks, and a unary call keeps its request.
    if outcome.cancelled():
        cancel()
