"""A relay in front of the test's own database, which can lose an answer or fall silent."""

import socket
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, upstream_port):
        self.lose_commit_answers = 0
        self.is_silent = False
        self.loses_notifications = False
        self.round_trips = 0
        self._upstream = ("127.0.0.1", upstream_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = [self._listener]
        self._silenced = set()
        self._thawed = None
        _start(self._accept)

    def silence_open_connections(self):
        self._silenced = set(self._sockets)

    def stall_at_a_large_row(self, until):
        """Stops reading from the database in the middle of one, as a frozen client would."""
        self._thawed = until

    def close(self):
        _cut(*self._sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                try:
                    far = socket.create_connection(self._upstream)
                except ConnectionRefusedError:
                    _cut(near)
                    continue
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._sockets += [near, far]
                _start(self._pass_on, near, far)
                _start(self._pass_on, far, near)

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if self._thawed and len(data) > 30_000:
                    self._thawed.wait()
                is_commit_answer = b"COMMIT\0" in data and b"NOTIFY\0" in data
                if is_commit_answer and self.lose_commit_answers:
                    self.lose_commit_answers -= 1
                    break
                if self.loses_notifications and data[:4] == b"A\0\0\0":  # NotificationResponse
                    continue
                # ReadyForQuery. Nobody waits for the end of a transaction that wrote nothing.
                is_awaited = b"COMMIT\0" not in data or is_commit_answer
                self.round_trips += is_awaited and data[-6:-1] == b"Z\0\0\0\5"
                if not self.is_silent and source not in self._silenced:
                    sink.sendall(data)
        _cut(source, sink)


def _start(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()


@contextmanager
def relayed(postgres, url):
    """Yields the relay, and the URL that leads through it."""
    relay = Relay(postgres.port)
    try:
        yield relay, url.replace(f":{postgres.port}/", f":{relay.port}/") + "&sslmode=disable"
    finally:
        relay.close()
