"""The thread that renews a lease, and listens for its loss or a request to stop."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import cast

from google.protobuf.message import Message

from sessiondb_engine.core.futures import result_of
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.errors import Conflict, Error, quote
from sessiondb_engine.limits import MAX_WAIT_SECONDS
from sessiondb_proto.v1.leases_pb2 import CheckLeaseRequest, Lease, RenewLeaseRequest

from .._transports.base import Transport, client_closed

# So that two renewals in a row may fail.
_RENEWALS_PER_LIFETIME = 3
_PAUSE_AFTER_FAILURE_SECONDS = 0.1

logger = logging.getLogger("sessiondb")


class Renewer:
    def __init__(self, transport: Transport, lease: Lease, notify: Callable[[], object]) -> None:
        """`notify` is called on its thread, once for a request to stop and once for a loss."""
        self.lease = lease
        self.loss: Error | None = None
        self._transport = transport
        self._notify = notify
        self._ended: Future[Message] = Future()
        self._stop_told = False
        self._interval = min(lease.ttl_seconds / _RENEWALS_PER_LIFETIME, MAX_WAIT_SECONDS)

    def start(self) -> None:
        threading.Thread(target=self._run, name="sessiondb-lease", daemon=True).start()

    def end(self) -> None:
        self._ended.set_result(Lease())

    def _run(self) -> None:
        ttl, now = self.lease.ttl_seconds, time.monotonic()
        # The store's clock may not be ours, so it can only bring the first renewal forward.
        age = ttl - (to_ns(self.lease.expires_at) / 1e9 - time.time())
        renew_at, expires_at = now + self._interval - max(0.0, age), now + ttl
        while not self._ended.done():
            began = time.monotonic()
            try:
                if began < renew_at:
                    self._listen(renew_at - began)
                else:
                    # After a long pause of this process, the lease may well be ours still.
                    patience = max(expires_at - began, self._interval)
                    self._ask(RenewLeaseRequest(lease=self.lease), patience)
                    renew_at, expires_at = began + self._interval, began + ttl
            except Error as error:
                if error.reason in ("LEASE_LOST", "CLIENT_CLOSED"):
                    if not error.facts.get("finished"):
                        self._lose(error)
                    return
                if began >= renew_at and time.monotonic() >= expires_at:
                    self._lose(_not_renewed(self.lease, error))
                    return
                wait([self._ended], _PAUSE_AFTER_FAILURE_SECONDS)

    def _listen(self, seconds: float) -> None:
        lease = self.lease
        if self._stop_told:  # The store would answer at once, so the next renewal must tell.
            wait([self._ended], seconds)
        else:
            check = CheckLeaseRequest(
                lease=lease, session_id=lease.session_id, wait_seconds=seconds
            )
            self._ask(check, seconds)

    def _ask(self, request: Message, seconds: float) -> None:
        call = self._transport.submit(request)
        wait([call, self._ended], min(seconds, threading.TIMEOUT_MAX), FIRST_COMPLETED)
        if call.cancelled():
            raise client_closed()
        if not call.done():
            call.cancel()
            if isinstance(request, RenewLeaseRequest):
                raise Error("DEADLINE_EXCEEDED", "The store did not answer.")
            return
        self.lease = cast(Lease, result_of(call))
        if self.lease.stop_requested and not self._stop_told:
            self._stop_told = True
            self._tell()

    def _lose(self, error: Error) -> None:
        if not self._ended.done():
            self.loss = error.with_traceback(None)
            self._tell()

    def _tell(self) -> None:
        try:
            self._notify()
        except Exception:
            logger.exception("The on_interrupt callback of a lease failed")


def _not_renewed(lease: Lease, cause: Error) -> Conflict:
    return Conflict(
        "LEASE_LOST",
        f"Lease {quote(lease.name)} could not be renewed in time, so someone may have taken it "
        f"over. Stop the work that it covered. The last failure: {cause}",
        lease_id=lease.id,
        finished=0,
    )
