"""Carries open stores and clients over a fork of the process.

A child has only the thread that forked, and must share no handle, lock or connection with its
parent. So whatever has one takes part here: it may pause before the fork, and it forgets the
parent's things in the child. `subprocess` runs none of this, unless it is given a `preexec_fn`.
"""

import os
import threading
from contextlib import AbstractContextManager, ExitStack, suppress
from importlib import import_module
from weakref import WeakValueDictionary

from .errors import FailedPrecondition
from .rwlock import RWLock

# What a fork waits for may itself be waiting for the fork, as a hook that uses a Pool does.
MAX_FORK_WAIT_SECONDS = 10


class ForkAware:
    def follow_forks(self) -> None:
        """Call it once the other two methods would work."""
        with postponing_forks():
            _aware[id(self)] = self

    def pause_for_fork(self, resume: ExitStack) -> None:
        """The parent unwinds `resume` after the fork. TimeoutError lets the fork go ahead."""

    def reset_in_child(self) -> None:
        """No other thread runs yet, and those of the parent may have left any lock taken."""


def postponing_forks() -> AbstractContextManager[bool]:
    """For work that holds files or locks which no ForkAware object knows of."""
    return _gate.shared()


def forked(circumstance: str) -> FailedPrecondition:
    return FailedPrecondition(
        "FORKED",
        f"This process was forked {circumstance}, so it cannot use what its parent had open. Start "
        "workers with the 'spawn' method, or connect only after the fork.",
    )


def forked_unnoticed() -> FailedPrecondition:
    return forked("without Python's fork handlers")


def _everyone() -> list[ForkAware]:
    return [each for ref in _aware.valuerefs() if (each := ref()) is not None]


def _pause() -> None:
    _this_thread.resume = resume = ExitStack()
    with suppress(TimeoutError):
        resume.enter_context(_gate.exclusive(MAX_FORK_WAIT_SECONDS))
    for each in _everyone():
        with suppress(TimeoutError):
            each.pause_for_fork(resume)


def _resume() -> None:
    vars(_this_thread).pop("resume", ExitStack()).close()


def _reset() -> None:
    global _gate
    _gate = RWLock()
    vars(_this_thread).clear()
    for each in _everyone():
        each.reset_in_child()


_gate = RWLock()
_aware: WeakValueDictionary[int, ForkAware] = WeakValueDictionary()
_this_thread = threading.local()
# This module and `logging` take locks before a fork, which what we wait for may need. The handler
# that is registered last runs first.
import_module("concurrent.futures.thread")
os.register_at_fork(before=_pause, after_in_parent=_resume, after_in_child=_reset)
