"""One streaming gRPC call on a unix socket of its own, in as little of HTTP/2 as that takes.

grpcio passes each message through several threads, which takes longer than a sidecar needs to
answer it. This reads no headers, so it never learns why a call ended: unary calls find that out.
The frames are those of RFC 9113, and the headers those of RFC 7541.
"""

import socket
import struct
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from sessiondb_engine.limits import MAX_GRPC_MESSAGE_BYTES, MIB

_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
# The length and the type share a word. Then come the flags and the stream.
_FRAME_HEAD = struct.Struct(">IBI")
_SETTING = struct.Struct(">HI")
# Whether the message is compressed, and its length.
_MESSAGE_HEAD = struct.Struct(">BI")

_DATA, _HEADERS, _RST_STREAM, _SETTINGS, _PING, _WINDOW_UPDATE = 0, 1, 3, 4, 6, 8
_END_STREAM, _ACK, _END_HEADERS, _PADDED = 1, 1, 4, 8
_ENABLE_PUSH, _INITIAL_WINDOW_SIZE, _MAX_FRAME_SIZE = 2, 4, 5
_CONNECTION, _CALL = 0, 1

_DEFAULT_WINDOW_BYTES = 65_535
# The largest that every server takes.
_SENT_FRAME_BYTES = 16_384
# We read all the time, so this need only be large enough never to hold the server up.
_OUR_WINDOW_BYTES = 8 * MIB


class SocketCall:
    """Like grpcio's call: it sends `requests` on a thread, and iterating gives the responses."""

    def __init__(
        self,
        path: Path,
        method: str,
        requests: Iterator[bytes],
        metadata: Iterable[tuple[str, str]],
    ) -> None:
        """Never blocks. Raises OSError if nothing takes the connection."""
        self._socket = socket.socket(socket.AF_UNIX)
        try:
            self._socket.setblocking(False)
            self._socket.connect(str(path))
            self._socket.sendall(_opening(method, metadata))
            self._socket.setblocking(True)
        except OSError:
            self._socket.close()
            raise
        # Keeps frames whole, and the socket open under whoever is writing one.
        self._writing = threading.Lock()
        self._closing = threading.Lock()
        # How much the server lets us send. The sender waits for both to be above zero.
        self._windows = {_CONNECTION: _DEFAULT_WINDOW_BYTES, _CALL: _DEFAULT_WINDOW_BYTES}
        self._initial_window = _DEFAULT_WINDOW_BYTES
        self._windows_changed = threading.Condition(threading.Lock())
        self._has_ended = False
        threading.Thread(
            target=self._send_all, args=(requests,), name="sessiondb-sender", daemon=True
        ).start()

    def __iter__(self) -> Iterator[bytes]:
        """Ends with the call, whatever its status. Raises OSError if the connection breaks."""
        try:
            with open(self._socket.fileno(), "rb", MIB // 4, closefd=False) as incoming:
                yield from _messages_in(self._data_in(incoming))
        finally:
            self.cancel()
            with self._writing, self._closing:
                self._socket.close()

    def cancel(self) -> None:
        with self._closing, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        with self._windows_changed:
            self._has_ended = True
            self._windows_changed.notify()

    def _data_in(self, incoming: BinaryIO) -> Iterator[bytes]:
        unacknowledged = 0
        while True:
            word, flags, stream = _FRAME_HEAD.unpack(_read(incoming, _FRAME_HEAD.size))
            kind, payload = word & 0xFF, _read(incoming, word >> 8)
            if kind == _DATA:
                yield payload[1 : len(payload) - payload[0]] if flags & _PADDED else payload
                unacknowledged += len(payload)
                if unacknowledged > _OUR_WINDOW_BYTES // 2:
                    self._write(_more(_CONNECTION, unacknowledged) + _more(_CALL, unacknowledged))
                    unacknowledged = 0
            elif kind == _WINDOW_UPDATE:
                self._widen(stream, int.from_bytes(payload))
            elif kind == _PING and not flags & _ACK:
                self._write(_frame(_PING, _ACK, _CONNECTION, payload))
            elif kind == _SETTINGS and not flags & _ACK:
                self._apply(dict(_SETTING.iter_unpack(payload)))
            # GOAWAY needs nothing: the call may finish, and the server then hangs up.
            if kind == _RST_STREAM or (kind in (_DATA, _HEADERS) and flags & _END_STREAM):
                return

    def _apply(self, settings: dict[int, int]) -> None:
        before = self._initial_window
        self._initial_window = settings.get(_INITIAL_WINDOW_SIZE, before)
        # What was sent under a larger window must go out before we agree to a smaller one.
        with self._writing:
            self._widen(_CALL, self._initial_window - before)
            self._socket.sendall(_frame(_SETTINGS, _ACK, _CONNECTION))

    def _widen(self, stream: int, size_bytes: int) -> None:
        with self._windows_changed:
            self._windows[stream] += size_bytes
            self._windows_changed.notify()

    def _send_all(self, requests: Iterator[bytes]) -> None:
        try:
            for request in requests:
                self._send(memoryview(_MESSAGE_HEAD.pack(False, len(request)) + request))
                del request  # The next may be long in coming.
            self._write(_frame(_DATA, _END_STREAM, _CALL))
        except OSError:
            self.cancel()

    def _send(self, data: memoryview) -> None:
        while data:
            with self._writing:
                if count := self._take_room(min(len(data), _SENT_FRAME_BYTES)):
                    self._socket.sendall(_frame(_DATA, 0, _CALL, data[:count]))
            data = data[count:]
            if not count:
                self._await_room()

    def _take_room(self, wanted: int) -> int:
        with self._windows_changed:
            count = max(0, min(wanted, *self._windows.values()))
            self._windows[_CONNECTION] -= count
            self._windows[_CALL] -= count
        return count

    def _await_room(self) -> None:
        with self._windows_changed:
            while min(self._windows.values()) <= 0:
                if self._has_ended:
                    raise BrokenPipeError
                self._windows_changed.wait()

    def _write(self, frames: bytes) -> None:
        with self._writing:
            self._socket.sendall(frames)


def _read(incoming: BinaryIO, size_bytes: int) -> bytes:
    if len(data := incoming.read(size_bytes)) < size_bytes:
        raise ConnectionResetError
    return data


def _messages_in(pieces: Iterator[bytes]) -> Iterator[bytes]:
    held = bytearray()
    for piece in pieces:
        held += piece
        while len(held) >= _MESSAGE_HEAD.size:
            is_compressed, length = _MESSAGE_HEAD.unpack_from(held)
            if is_compressed or length > MAX_GRPC_MESSAGE_BYTES:  # Such as a proxy's error page.
                return
            if len(held) < (end := _MESSAGE_HEAD.size + length):
                break
            yield bytes(memoryview(held)[_MESSAGE_HEAD.size : end])
            del held[:end]


def _opening(method: str, metadata: Iterable[tuple[str, str]]) -> bytes:
    settings = {_ENABLE_PUSH: 0, _INITIAL_WINDOW_SIZE: _OUR_WINDOW_BYTES, _MAX_FRAME_SIZE: MIB}
    headers = [
        (":method", "POST"),
        (":scheme", "http"),
        (":path", method),
        (":authority", "localhost"),
        ("content-type", "application/grpc"),
        ("te", "trailers"),
        *metadata,
    ]
    # 0x10 begins a header that is spelled out, and that no table may keep.
    block = b"".join(b"\x10" + _string(name) + _string(value) for name, value in headers)
    return (
        _PREFACE
        + _frame(_SETTINGS, 0, _CONNECTION, b"".join(_SETTING.pack(*s) for s in settings.items()))
        + _more(_CONNECTION, _OUR_WINDOW_BYTES - _DEFAULT_WINDOW_BYTES)
        + _frame(_HEADERS, _END_HEADERS, _CALL, block)
    )


def _string(text: str) -> bytes:
    """A length of 127 or more goes on in further bytes, seven bits to each."""
    length, rest = [min(len(text), 127)], len(text) - 127
    while rest >= 128:
        length.append(rest & 127 | 128)
        rest >>= 7
    if rest >= 0:
        length.append(rest)
    return bytes(length) + text.encode("ascii")


def _more(stream: int, size_bytes: int) -> bytes:
    return _frame(_WINDOW_UPDATE, 0, stream, size_bytes.to_bytes(4))


def _frame(kind: int, flags: int, stream: int, payload: bytes | memoryview = b"") -> bytes:
    return _FRAME_HEAD.pack(len(payload) << 8 | kind, flags, stream) + payload
