"""The servers that are measured, as child processes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

COMMAND = [sys.executable, "-m", "sessiondb_service"]


@contextmanager
def child(*command: object) -> Iterator["subprocess.Popen[str]"]:
    arguments = [str(word) for word in command]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def first_line(process: "subprocess.Popen[str]") -> str:
    assert process.stdout is not None
    if not (line := process.stdout.readline()):
        raise RuntimeError(f"{process.args!r} did not start")
    return line.strip()


@contextmanager
def socket_path() -> Iterator[Path]:
    """The folder that is being measured may have too long a path for a socket."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "socket")


@contextmanager
def sidecar(store: object, listen: str | None = None) -> Iterator[tuple[str, int]]:
    """Yields the server's target and its process id."""
    with (
        socket_path() as path,
        child(*COMMAND, "--db", store, "serve", "--listen", listen or f"unix:{path}") as process,
    ):
        yield first_line(process).removeprefix("Serving on "), process.pid


@contextmanager
def redis(folder: Path) -> Iterator[Path]:
    """As durable as Redis gets: its log is synced before each answer."""
    durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
    with (
        socket_path() as path,
        child("redis-server", "--port", 0, "--unixsocket", path, "--dir", folder, *durable) as it,
    ):
        while not path.exists():
            if it.poll() is not None:
                raise RuntimeError("redis-server did not start")
            time.sleep(0.01)
        yield path
