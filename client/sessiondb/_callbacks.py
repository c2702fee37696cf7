"""Callbacks: one thread follows the feed and calls them in commit order."""

import atexit
import inspect
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextvars import ContextVar
from dataclasses import dataclass
from typing import cast

from google.protobuf.message import Message

from sessiondb_common.requests import build_request
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.errors import Error, InvalidArgument, OutOfRange
from sessiondb_engine.forking import ForkAware
from sessiondb_proto.v1.feed_pb2 import Event, EventPage, ReadEventsRequest

from ._hooks import Subscription, kind_numbers
from ._transports.base import Transport
from ._watch import POLL_SECONDS, Kinds

_SECONDS_BETWEEN_FAILURES = 1.0

logger = logging.getLogger("sessiondb")

# Unlike its thread, this follows a callback onto an event loop and into the `close` there.
_handling: ContextVar[Event] = ContextVar("sessiondb_handling")
# Those with a thread. `atexit` would keep a slot for each one that was ever registered.
_running: set["Callbacks"] = set()


@atexit.register
def _drain_all() -> None:
    for callbacks in list(_running):
        callbacks.drain()


@dataclass(eq=False)
class _Listener:
    callback: Callable[[Event], object]
    kinds: frozenset[int]
    session_id: str
    after_revision: int

    def wants(self, event: Event) -> bool:
        return (
            event.revision > self.after_revision
            and (not self.kinds or event.kind in self.kinds)
            and self.session_id in ("", event.session_id)
        )


def require_plain_function(callback: object) -> None:
    if not callable(callback) or inspect.iscoroutinefunction(callback):
        raise InvalidArgument(
            "INVALID_CALLBACK", "A callback must be a plain function. For async, use connect_async."
        )


class Callbacks(ForkAware):
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._start_empty()
        self.follow_forks()

    def reset_in_child(self) -> None:
        """The parent calls its callbacks for the child's writes too."""
        _running.discard(self)
        self._start_empty()

    def _start_empty(self) -> None:
        self._pid = os.getpid()
        self._lock = threading.Lock()
        self._listeners: list[_Listener] = []
        # Empty when the feed must be joined anew.
        self._cursor = ""
        self._delivering: Event | None = None
        # The read under way. Setting this to None disowns it: its filter is out of date.
        self._poll: Future[Message] | None = None
        self._draining = threading.Event()
        self._thread: threading.Thread | None = None

    def add(
        self, kinds: Kinds, callback: Callable[[Event], object], session_id: str | None = None
    ) -> Subscription:
        numbers = kind_numbers(kinds)
        request = build_request(ReadEventsRequest, kinds=numbers, session_id=session_id)
        # Under the lock, the thread cannot pass this listener's start before it is listed.
        with self._lock:
            now = cast(EventPage, self._transport.call(request))
            listener = _Listener(callback, numbers, request.session_id.strip(), now.revision)
            self._listeners.append(listener)
            self._disown_poll()
            if self._thread is None:
                self._cursor = now.cursor
                self._thread = threading.Thread(
                    target=self._run, name="sessiondb-callbacks", daemon=True
                )
                self._thread.start()
                _running.add(self)
        return Subscription(lambda: self._remove(listener))

    def drain(self) -> None:
        """Delivers what has been committed so far, and ends the thread."""
        if self._pid != os.getpid():
            return
        _running.discard(self)
        with self._lock:
            self._draining.set()
            self._disown_poll()
            thread = self._thread
        is_in_callback = _handling.get(False) is self._delivering
        if thread is not None and thread is not threading.current_thread() and not is_in_callback:
            thread.join()

    def _remove(self, listener: _Listener) -> None:
        with self._lock:
            self._listeners = [other for other in self._listeners if other is not listener]
            if not self._listeners:
                self._disown_poll()

    def _disown_poll(self) -> None:
        poll, self._poll = self._poll, None
        if poll is not None:
            poll.cancel()

    def _run(self) -> None:
        drain_up_to = None
        while True:
            is_draining = self._draining.is_set()
            with self._lock:
                if not self._listeners:
                    self._thread = None
                    _running.discard(self)
                    return
            try:
                page = self._read_page()
            except OutOfRange as error:
                logger.error("Callbacks fell behind the feed and missed events: %s", error)
                self._cursor = error.oldest_cursor
                continue
            except Error as error:
                if error.reason == "INVALID_CURSOR":
                    logger.error("The store was restored or replaced. Callbacks go on from now.")
                    self._cursor = ""
                    continue
                if error.reason != "CLIENT_CLOSED":
                    logger.warning("Callbacks cannot read the feed: %s", error)
                if is_draining:
                    return
                self._draining.wait(_SECONDS_BETWEEN_FAILURES)
                continue
            if page is None:
                continue
            self._deliver(page)
            if is_draining:
                # Fixed once, or busy writers would keep us here for ever.
                drain_up_to = page.latest_revision if drain_up_to is None else drain_up_to
                if page.revision >= drain_up_to:
                    return

    def _read_page(self) -> EventPage | None:
        """None if the read was disowned."""
        with self._lock:
            if not self._cursor:
                self._rejoin()
            wanted = [listener.kinds for listener in self._listeners]
            request = ReadEventsRequest(
                cursor=self._cursor,
                kinds=cast(list[str], set().union(*wanted)) if all(wanted) else [],
            )
            if self._draining.is_set() or not wanted:
                # A blocking call, as no thread can be started while the interpreter exits.
                page = cast(EventPage, self._transport.call(request))
                self._cursor = page.cursor
                return page
            request.wait_seconds = POLL_SECONDS
            poll = self._poll = self._transport.submit(request)
        try:
            page = cast(EventPage, poll.result())
        except CancelledError:
            return None
        with self._lock:
            if self._poll is not poll:
                return None
            self._cursor = page.cursor
        return page

    def _rejoin(self) -> None:
        now = cast(EventPage, self._transport.call(ReadEventsRequest()))
        self._cursor = now.cursor
        for listener in self._listeners:  # A restored store gives its revisions out again.
            listener.after_revision = now.revision

    def _deliver(self, page: EventPage) -> None:
        for event in page.events:
            self._delivering = event
            _handling.set(event)
            for listener in list(self._listeners):
                if listener.wants(event) and listener in self._listeners:
                    try:
                        listener.callback(clone(event))
                    except BaseException:
                        logger.exception("A callback raised; the write stands")
        self._delivering = None
