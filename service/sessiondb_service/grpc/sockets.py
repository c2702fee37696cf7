"""Choosing a unix socket, and making sure that it is ours alone."""

import fcntl
import hashlib
import os
import socket
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sessiondb_common.addresses import SocketAddress, fits_a_socket
from sessiondb_engine.errors import FailedPrecondition


def default_socket(store: Path) -> SocketAddress:
    """In the store's own private folder or, if that path is too long, in a short one."""
    path = store / "sessiondb.sock"
    if fits_a_socket(path):
        return SocketAddress(path)
    folder = Path(tempfile.gettempdir(), f"sessiondb-{os.geteuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    path = folder / f"{hashlib.sha256(os.fsencode(store.resolve())).hexdigest()[:16]}.sock"
    if status.st_uid != os.geteuid() or status.st_mode & 0o077 or not fits_a_socket(path):
        raise cannot_listen(f"unix:{path}", "its folder is not private, or its path is too long")
    return SocketAddress(path)


@contextmanager
def reserve(address: SocketAddress) -> Iterator[None]:
    """gRPC would replace a live socket without a word, so a lock beside it decides who has it."""
    path = address.path
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = os.open(f"{path}.lock", os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    except OSError as error:
        raise cannot_listen(address.target, str(error.strerror)) from None
    try:
        # Or one run under sudo would keep the folder's own user from serving.
        with suppress(OSError):
            if os.geteuid() == 0 and os.fstat(lock).st_nlink == 1:
                os.fchown(lock, path.parent.stat().st_uid, -1)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise cannot_listen(address.target, "another server is running there") from None
        if os.path.lexists(path):
            if not stat.S_ISSOCK(path.lstat().st_mode):
                raise cannot_listen(address.target, "a file that is not a socket has that name")
            with socket.socket(socket.AF_UNIX) as probe:
                probe.settimeout(1)
                if probe.connect_ex(str(path)) == 0:
                    raise cannot_listen(address.target, "another program is listening there")
        yield
    finally:
        os.close(lock)


def cannot_listen(target: str, cause: str) -> FailedPrecondition:
    return FailedPrecondition(
        "CANNOT_LISTEN",
        f"Cannot listen on {target}: {cause}. Choose another address with --listen.",
    )
