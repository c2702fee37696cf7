"""Ties each handler to the RPC whose name it has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from google.protobuf.message import Message

from ..methods import BY_SNAKE_NAME, Method

Handler = Callable[[Any, Any], Message]
H = TypeVar("H", bound=Handler)

# Given a request and its response: None if that answer will do, or else the request to try again
# once the namespace has changed.
Retry = Callable[[Any, Any], Message | None]


@dataclass(frozen=True, slots=True)
class Operation:
    method: Method
    handler: Handler
    retry: Retry | None


OPERATIONS: dict[type[Message], Operation] = {}


def operation(handler: H, retry: Retry | None = None) -> H:
    """Registers `handler(txn, request)`. It may be run again, so it changes nothing but `txn`."""
    method = BY_SNAKE_NAME[handler.__name__]
    assert method.can_wait == (retry is not None), f"{method.name}: wait_seconds needs a retry rule"
    OPERATIONS[method.request_type] = Operation(method, handler, retry)
    return handler


def waiting_operation(retry: Retry) -> Callable[[H], H]:
    """Registers the handler of an RPC that has `wait_seconds`."""
    return lambda handler: operation(handler, retry)
