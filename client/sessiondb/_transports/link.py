"""A client's connections. A try goes on a stream if one is open, and otherwise as a unary call."""

import math
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import grpc

from sessiondb_common.addresses import Address, Servers
from sessiondb_engine.methods import NAMESPACE_METADATA, TOKEN_METADATA

from .multiplex import SHARED_BYTES, Stream, Try
from .retries import CONNECTION_LOST, Failure, failure_of

# Between streams that carry nothing, as on an older server. The pause doubles each time.
_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 60.0
_CLOSING_SECONDS = 0.5


class Link:
    def __init__(
        self,
        addresses: Servers,
        open_channel: Callable[[Address], grpc.Channel],
        namespace: str,
        token: str | None,
        multiplexes: bool,
    ) -> None:
        self._servers = [
            Server(open_channel(address), namespace, token, multiplexes) for address in addresses
        ]
        # Every call goes here until one fails.
        self.server = self._servers[0]

    def move_on_from(self, server: "Server") -> None:
        # Of the calls that fail together, only the first moves on.
        if self.server is server:
            self.server = self._servers[(self._servers.index(server) + 1) % len(self._servers)]

    def close(self) -> None:
        """The tries under way, and any later ones, end as if the connection had been lost."""
        for server in self._servers:
            server.close()


class Server:
    def __init__(
        self,
        channel: grpc.Channel,
        namespace: str,
        token: str | None,
        multiplexes: bool,
    ) -> None:
        self._channel = channel
        self._unary = cache(channel.unary_unary)
        token = token.strip() if token else ""
        self._metadata: tuple[tuple[str, str], ...] = ((NAMESPACE_METADATA, namespace),)
        if token:
            self._metadata += ((TOKEN_METADATA, f"Bearer {token}"),)
        self._lock = threading.RLock()  # A signal handler may close the client.
        # The last takes new calls. Any before it are waiting for their answers.
        self._streams: list[Stream] = []
        self._multiplexes = multiplexes
        self._opened_at = self._pause_seconds = 0.0
        self._is_closed = False

    def start(self, call: Try, alone: bool, may_block: bool) -> Callable[[], object]:
        """Returns a function that cancels the try."""
        if self._multiplexes and not alone and len(call.request) <= SHARED_BYTES:
            if (streams := self._streams) and (cancel := streams[-1].start(call)):
                self._pause_seconds = 0.0
                return cancel
            self._open_stream_if_due()
        try:
            # A signal that interrupts the start of a call in the background can wedge the channel.
            if not may_block or threading.current_thread() is not threading.main_thread():
                return self._start_alone(call)
            call.end(self._run_alone(call))
        except ValueError:
            if not self._is_closed:
                raise
            call.end(CONNECTION_LOST)
        return lambda: None

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for stream in self._streams:
            stream.close()
        if not any(stream.is_sending for stream in self._streams):
            self._channel.close()
        else:  # gRPC waits for a half-sent message, and a frozen server never takes the rest.
            closer = threading.Thread(
                target=self._channel.close, name="sessiondb-close", daemon=True
            )
            closer.start()
            closer.join(_CLOSING_SECONDS)
        for stream in self._streams:
            stream.join(_CLOSING_SECONDS)

    def _start_alone(self, call: Try) -> Callable[[], object]:
        rpc = self._unary(call.path).future(*self._arguments_of(call))
        rpc.add_done_callback(partial(_end_alone, [call.end]))
        return rpc.cancel

    def _run_alone(self, call: Try) -> bytes | Failure:
        try:
            response: bytes = self._unary(call.path)(*self._arguments_of(call))
        except grpc.RpcError as error:
            return failure_of(error)
        return response

    def _arguments_of(self, call: Try) -> tuple[bytes, float | None, tuple[tuple[str, str], ...]]:
        seconds = None if call.deadline == math.inf else max(0, call.deadline - time.monotonic())
        return call.request, seconds, self._metadata

    def _open_stream_if_due(self) -> None:
        with self._lock:
            if self._is_closed or (self._streams and not self._streams[-1].is_closing):
                return
            if (now := time.monotonic()) < self._opened_at + self._pause_seconds:
                return
            pause = 2 * self._pause_seconds or _FIRST_PAUSE_SECONDS
            self._opened_at, self._pause_seconds = now, min(pause, _LONGEST_PAUSE_SECONDS)
            stream = Stream(self._channel, self._metadata)
            self._streams = [*(each for each in self._streams if not each.has_ended), stream]


def _end_alone(ends: list[Callable[[Any], None]], rpc: Any) -> None:
    end = ends.pop()  # A failed call is its own exception, in a cycle that would keep the request.
    if rpc.cancelled():
        end(CONNECTION_LOST)
    elif (error := rpc.exception()) is None:
        end(rpc.result())
    else:
        end(failure_of(error) if isinstance(error, grpc.RpcError) else error)
