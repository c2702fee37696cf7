"""Ties each handler to the RPC whose name it has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from google.protobuf.message import Message

from ..methods import BY_SNAKE_NAME, Method

Handler = Callable[[Any, Any], Any]
H = TypeVar("H", bound=Callable[[Any, Any], Message])
P = TypeVar("P", bound=Callable[[Any, Any], Callable[[Any], Message]])

# Given a request and its response: None if that answer will do, or else the request to try again
# once the namespace has changed.
Retry = Callable[[Any, Any], Message | None]


@dataclass(frozen=True, slots=True)
class Operation:
    method: Method
    handler: Handler
    retry: Retry | None
    in_series: bool = False


OPERATIONS: dict[type[Message], Operation] = {}


def operation(handler: H, retry: Retry | None = None) -> H:
    """Registers `handler(txn, request)`. It may be run again, so it changes nothing but `txn`."""
    method = BY_SNAKE_NAME[handler.__name__]
    assert method.can_wait == (retry is not None), f"{method.name}: wait_seconds needs a retry rule"
    assert not (method.writes and method.lengthy), f"{method.name} needs prepared_operation"
    OPERATIONS[method.request_type] = Operation(method, handler, retry)
    return handler


def waiting_operation(retry: Retry) -> Callable[[H], H]:
    """Registers the handler of an RPC that has `wait_seconds`."""
    return lambda handler: operation(handler, retry)


def prepared_operation(prepare: P) -> P:
    """Registers a lengthy write.

    `prepare(txn, request)` works on a snapshot, and returns the function that ends the work in a
    write transaction. That function must check that what was prepared still holds.
    """
    method = BY_SNAKE_NAME[prepare.__name__]
    assert (method.writes, method.lengthy) == (True, True), f"{method.name} is no lengthy write"
    OPERATIONS[method.request_type] = Operation(method, prepare, None)
    return prepare


def series_operation(handler: H) -> H:
    """Registers a lengthy `handler(series, request)`, which opens transactions of its own."""
    method = BY_SNAKE_NAME[handler.__name__]
    assert method.lengthy, f"{method.name} is not lengthy"
    OPERATIONS[method.request_type] = Operation(method, handler, None, in_series=True)
    return handler
