"""Child processes, and how a part reports.

A part's own process never opens a store or a channel, so that a crash cannot end it. Its children
do, and being forked, they start in milliseconds.
"""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import sessiondb
from sessiondb_service.cli.main import main

T = TypeVar("T")
Figures = dict[str, object]

# Longer than this without a sign of life is a hang, even on a busy machine.
PATIENCE_SECONDS = 120.0
FORK = multiprocessing.get_context("fork")


class Failure(Exception):
    """sessiondb broke a promise."""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Failure(problem)


def require_sound(db: sessiondb.Client) -> None:
    for fault in db.check(all_namespaces=True).faults:
        raise Failure(f"check found a fault: {fault.namespace}: {fault.key} {fault.problem}")


@contextmanager
def refused(reason: str) -> Iterator[None]:
    try:
        yield
    except sessiondb.Error as error:
        require(error.reason == reason, f"expected {reason}, but got {error.reason}: {error}")
    else:
        raise Failure(f"expected {reason}, but the call succeeded")


@dataclass(frozen=True)
class _Ended:
    result: object = None
    problem: str | None = None


class Line:
    """One end of the pipe between a child and its parent. Any thread may send."""

    def __init__(self, connection: Any) -> None:
        self.connection = connection
        self._lock = threading.Lock()

    def send(self, message: object) -> None:
        with self._lock:
            self.connection.send(message)

    def receive(self) -> Any:
        return self.connection.recv()


class Child:
    """Runs `work(line)` in a fork. It is killed at the end of a `with` block."""

    def __init__(self, work: Callable[[Line], object]) -> None:
        ours, theirs = FORK.Pipe()
        self._process = FORK.Process(target=_run_child, args=(work, Line(theirs)))
        self._process.start()
        theirs.close()
        self._connection = ours
        self.pid = cast(int, self._process.pid)

    def send(self, message: object) -> None:
        self._connection.send(message)

    def receive(self, patience_seconds: float | None = PATIENCE_SECONDS) -> Any:
        """The next message, or what the work returned."""
        require(self._connection.poll(patience_seconds), "a process hung")
        try:
            return _opened(self._connection.recv())
        except EOFError:
            raise Failure(f"a process died of {self._cause_of_death()}") from None

    def received(self) -> Iterator[Any]:
        """The messages that have already arrived."""
        while self._connection.poll():
            try:
                yield _opened(self._connection.recv())
            except (EOFError, ConnectionResetError):
                return

    def await_kill(self) -> None:
        cause = self._cause_of_death()
        if cause != "SIGKILL":
            list(self.received())  # Raises the child's own failure, if it had one.
            raise Failure(f"a process that was to be killed ended by {cause}")

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._process.close()
        self._connection.close()

    def _cause_of_death(self) -> str:
        self._process.join(PATIENCE_SECONDS)
        status = self._process.exitcode
        if status is None:
            return "a hang"
        return signal.Signals(-status).name if status < 0 else f"exit status {status}"


def isolated(work: Callable[[], T], patience_seconds: float | None = PATIENCE_SECONDS) -> T:
    """Runs work in a child, so that a signal or a hang becomes a Failure."""
    with Child(lambda _: work()) as child:
        return cast(T, child.receive(patience_seconds))


def serve(store: Path, *options: str) -> None:
    """Becomes `sessiondb serve`."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    os.environ["SESSIONDB_LOG_LEVEL"] = "error"
    main(
        ["--db", str(store), "serve", "--listen", target_of(store), *options], standalone_mode=False
    )


def target_of(store: Path) -> str:
    return f"unix:{store}.sock"


@contextmanager
def server(store: Path, *options: str) -> Iterator[Child]:
    with Child(lambda _: serve(store, *options)) as child:
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while not _is_listening(store):
            list(child.received())
            require(time.monotonic() < give_up_at, "the server did not start")
            time.sleep(0.02)
        yield child


def heap_megabytes(pid: int) -> float:
    """Resident memory that no file backs, so not the store's map. Linux only."""
    status = Path(f"/proc/{pid}/status").read_text()
    require("RssAnon:" in status, "the server died")
    return int(status.partition("RssAnon:")[2].split()[0]) * 1024 / 1e6


def _is_listening(store: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(target_of(store).removeprefix("unix:")) == 0


def _opened(message: object) -> object:
    if not isinstance(message, _Ended):
        return message
    if message.problem is not None:
        raise Failure(message.problem)
    return message.result


def _run_child(work: Callable[[Line], object], line: Line) -> None:
    def fail(error: BaseException | None) -> None:
        is_explained = isinstance(error, Failure)
        problem = str(error) if is_explained else "".join(traceback.format_exception(error))
        line.send(_Ended(problem=problem))
        os._exit(1)

    threading.excepthook = lambda caught: fail(caught.exc_value)
    try:
        line.send(_Ended(work(line)))
    except Exception as error:
        fail(error)
    os._exit(0)
