"""Transactional hooks, as users write them."""

import inspect
import threading
from collections.abc import Callable
from typing import Self, TypeVar, cast

from google.protobuf.message import Message

from sessiondb_common.requests import build_request
from sessiondb_engine import limits
from sessiondb_engine.core.hooks import Change, Execute, Hook
from sessiondb_engine.errors import FailedPrecondition, InvalidArgument
from sessiondb_proto.v1.feed_pb2 import ReadEventsRequest

from ._generated.operations import Operations
from ._watch import Kinds

R = TypeVar("R", bound=Message)


class Subscription:
    """A registered hook or callback. It lasts until `cancel`, or until its client closes."""

    def __init__(self, cancel: Callable[[], None]) -> None:
        self._cancel = cancel

    def cancel(self) -> None:
        """Removes the hook or callback. Leaving a `with` block does the same."""
        self._cancel()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()


class Transaction(Operations):
    """What a hook is given. Its calls join the write that set the hook off."""

    def __init__(self, execute: Execute) -> None:
        self._execute = execute
        self._thread: int | None = threading.get_ident()

    def _call(self, request: Message, response_type: type[R]) -> R:
        if self._thread != threading.get_ident():
            raise FailedPrecondition(
                "TRANSACTION_ENDED",
                "A hook's `txn` works only inside that hook, on its thread. Use the client here.",
            )
        limits.require_request_size(request.ByteSize())
        return cast(R, self._execute(request))


HookFunction = Callable[[Transaction, Change], object]


def kind_numbers(kinds: Kinds) -> frozenset[int]:
    return frozenset(build_request(ReadEventsRequest, kinds=kinds).kinds)


def make_hook(kinds: Kinds, function: HookFunction, namespace: str | None) -> Hook:
    if not callable(function) or inspect.iscoroutinefunction(function):
        raise InvalidArgument(
            "INVALID_HOOK",
            "A hook runs inside the write, so it must be a plain function of (txn, change). "
            "For async work, use a callback.",
        )

    def run(execute: Execute, change: Change) -> None:
        txn = Transaction(execute)
        try:
            function(txn, change)
        finally:
            txn._thread = None

    name = getattr(function, "__name__", type(function).__name__)
    return Hook(run, name, kind_numbers(kinds), namespace)
