"""Figures that have no peer: the delay to a watcher, start-up, import speed and disk."""

import subprocess
import time
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles

import sessiondb

from . import servers
from .messages import make_messages
from .tables import markdown

_EVENTS = 300


def measure(scratch: Path, rounds: int, transcripts: Path | None) -> str:
    store = scratch / "operations"
    with sessiondb.connect(store) as db:
        rows = [["Commit to callback, in the writing process", _delay(db, db)]]
    with (
        servers.sidecar(store) as (target, _),
        sessiondb.connect(target) as writer,
        sessiondb.connect(target) as remote,
        sessiondb.connect(store) as on_folder,
    ):
        rows.append(["Commit to callback, through a sidecar", _delay(writer, remote)])
        rows.append(["Commit to callback, in another process", _delay(writer, on_folder)])
    starts = [_seconds_to_run("--db", store, "stats") for _ in range(rounds)]
    rows.append(["`sessiondb stats`, start to end", f"{median(starts) * 1e3:.0f} ms"])
    if transcripts:
        rows += _import_and_disk(scratch / "imported", transcripts)
    return markdown(["Measure", "Figure"], rows)


def _delay(writer: sessiondb.Client, watcher: sessiondb.Client) -> str:
    """From the time that the event carries, which is taken before its commit begins."""
    delays: SimpleQueue[int] = SimpleQueue()
    session_id, message = writer.create_session().id, make_messages(1)
    subscription = watcher.on(
        "messages_appended",
        lambda event: delays.put(time.time_ns() - event.timestamp.ToNanoseconds()),
    )
    milliseconds = []
    for number in range(_EVENTS):
        time.sleep(0.003 + number % 20 / 1e3)  # Out of step with any poll.
        writer.append_messages(session_id, message)
        milliseconds.append(delays.get() / 1e6)
    subscription.cancel()
    return f"{median(milliseconds):.1f} ms, p99 {quantiles(milliseconds, n=100)[-1]:.1f} ms"


def _import_and_disk(store: Path, transcripts: Path) -> list[list[str]]:
    files = [path for path in transcripts.rglob("*") if path.suffix in (".json", ".jsonl")]
    source_bytes = sum(path.stat().st_size for path in files)
    seconds = _seconds_to_run("--db", store, "import", transcripts)
    _seconds_to_run("--db", store, "vacuum")
    stored_bytes = (store / "data.mdb").stat().st_size
    source = f"{source_bytes / 1e6:.1f} MB of real transcripts"
    return [
        [f"`sessiondb import` of {source}", f"{seconds:.1f} s"],
        [
            "Their store after `vacuum`",
            f"{stored_bytes / 1e6:.1f} MB, {stored_bytes / source_bytes:.2f} of the files",
        ],
    ]


def _seconds_to_run(*arguments: object) -> float:
    started = time.perf_counter()
    done = subprocess.run([*servers.COMMAND, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode in (1, 2):  # An import that skips something has a status of its own.
        raise RuntimeError(done.stderr)
    return time.perf_counter() - started
