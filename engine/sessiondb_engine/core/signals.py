"""Tells whether a program's own code could run in the middle of ours."""

import signal
import threading
from importlib import import_module

# `signal.getsignal` wraps this in an enum, which is slow to do for every write.
_handler_of = import_module("_signal").getsignal
_SIGNALS = [int(number) for number in signal.valid_signals()]
_HARMLESS: tuple[list[object], ...] = ([], [signal.default_int_handler])


def may_run_a_handler() -> bool:
    """Whether a signal could run more on this thread than a raise of KeyboardInterrupt.

    Such a handler may call the store, and would then wait for the write that it has interrupted.
    """
    return (
        threading.get_ident() == threading.main_thread().ident
        and list(filter(callable, map(_handler_of, _SIGNALS))) not in _HARMLESS
    )
