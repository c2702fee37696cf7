"""Transactional hooks: who is registered, and what they are shown."""

import copy
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from google.protobuf.message import Message

from sessiondb_proto.v1.feed_pb2 import Event, EventKind

from ..forking import ForkAware
from .protobufs import short_name


@dataclass(frozen=True)
class Change:
    """A write that has not yet committed. `old` and `new` are copies, or None."""

    namespace: str
    kind: str
    session_id: str
    event: Event
    old: Any
    new: Any

    @classmethod
    def describe(cls, namespace: str, event: Event, revision: int, old: Any, new: Any) -> Self:
        event.revision = revision
        kind = short_name(EventKind, event.kind)
        return cls(namespace, kind, event.session_id, event, copy.deepcopy(old), copy.deepcopy(new))


# Runs a request inside the transaction that the hook is part of.
Execute = Callable[[Message], Message]


@dataclass(frozen=True, eq=False)
class Hook:
    run: Callable[[Execute, Change], None]
    name: str
    # Empty for every kind.
    kinds: frozenset[int]
    # None for every namespace.
    namespace: str | None


class Hooks(ForkAware):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Replaced, never changed, so the writer reads it without the lock.
        self._hooks: tuple[Hook, ...] = ()
        # Prices the calls that come with no cost, in nano-dollars. `serve --prices` sets it.
        self.price: Callable[[Any, datetime], int | None] | None = None
        self.follow_forks()

    def reset_in_child(self) -> None:
        self._lock = threading.Lock()

    def are_registered(self) -> bool:
        return bool(self._hooks)

    def add(self, hook: Hook) -> None:
        with self._lock:
            self._hooks += (hook,)

    def remove(self, hook: Hook) -> None:
        with self._lock:
            self._hooks = tuple(other for other in self._hooks if other is not hook)

    def matching(self, namespace: str, kind: int) -> Sequence[Hook]:
        return self._hooks and [
            hook
            for hook in self._hooks
            if hook.namespace in (None, namespace) and (not hook.kinds or kind in hook.kinds)
        ]
