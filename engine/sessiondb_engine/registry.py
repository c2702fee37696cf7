"""The engines that a process has open.

LMDB allows a process one handle on a store, so all its connections to that store share an engine.
"""

import os
import threading
from collections.abc import Hashable
from contextlib import AbstractContextManager
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

E = TypeVar("E")


class Registry(Generic[E]):
    def __init__(self) -> None:
        # By the store's identity. An entry changes only under that store's lock.
        self.engines: dict[Hashable, E] = {}
        self._renew_locks()
        os.register_at_fork(after_in_child=self._renew_locks)

    def lock_for(self, identity: Hashable) -> AbstractContextManager[bool]:
        """One for each store, since opening or closing one can take long."""
        with self._lock:
            return self._locks.setdefault(identity, threading.Lock())

    def remove(self, identity: Hashable, engine: E) -> None:
        """Unless the store was replaced, and a newer engine has taken this one's place."""
        if self.engines.get(identity) is engine:
            del self.engines[identity]

    def _renew_locks(self) -> None:
        self._lock = threading.Lock()
        self._locks: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
