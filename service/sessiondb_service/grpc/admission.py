"""Bounds the work in flight, and so every queue behind it. Used on the event loop alone."""

from typing import NoReturn

from sessiondb_engine.errors import Unavailable
from sessiondb_engine.limits import MIB

from .options import ServerOptions


class Admission:
    def __init__(self, options: ServerOptions) -> None:
        self.calls = 0
        self.watches = 0
        self.request_bytes = 0
        self.refusals = {"max-calls": 0, "max-watches": 0, "max-request-mib": 0}
        self._options = options

    def enter(self, is_watch: bool, size_bytes: int) -> None:
        """Watches are counted apart, so that those that sit idle never keep a call out."""
        options = self._options
        # A request is let in alone whatever its size, or it never could be.
        if self.request_bytes and self.request_bytes + size_bytes > options.max_request_mib * MIB:
            self._refuse("max-request-mib", options.max_request_mib, "MiB of requests in flight")
        if is_watch:
            if self.watches >= options.max_watches:
                self._refuse("max-watches", options.max_watches, "open watches and waits")
            self.watches += 1
        else:
            if self.calls >= options.max_calls:
                self._refuse("max-calls", options.max_calls, "calls in flight")
            self.calls += 1
        self.request_bytes += size_bytes

    def leave(self, is_watch: bool, size_bytes: int) -> None:
        self.request_bytes -= size_bytes
        if is_watch:
            self.watches -= 1
        else:
            self.calls -= 1

    def _refuse(self, flag: str, limit: int, what: str) -> NoReturn:
        self.refusals[flag] += 1
        raise Unavailable(
            "OVERLOADED",
            f"The server is at its limit of {limit:,} {what}, and did not start this call. "
            f"Try again shortly, or raise its --{flag}.",
            limit=limit,
        )
