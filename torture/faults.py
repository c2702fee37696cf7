"""Things that go wrong around a store. Each must give a clear error, and no signal or hang."""

import logging
import os
import random
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import grpc

import sessiondb
from sessiondb_engine.maintenance.backups import back_up
from sessiondb_engine.maintenance.vacuum import vacuum
from sessiondb_engine.methods import BY_SNAKE_NAME
from sessiondb_engine.storage.lmdb.files import DATA_FILE
from sessiondb_engine.storage.lmdb.lmdb_storage import LmdbStorage
from sessiondb_proto.v1.feed_pb2 import EventPage, WatchRequest
from sessiondb_proto.v1.multiplex_pb2 import MultiplexCall
from sessiondb_proto.v1.values_pb2 import GetValueRequest

from . import stages
from .harness import (
    Child,
    Failure,
    Figures,
    Line,
    heap_megabytes,
    isolated,
    refused,
    require,
    require_sound,
    server,
    target_of,
)
from .streams import RawStream

_TEXTS = [f"m{number}" for number in range(1, 13)]


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    """`size` is how often each fault is repeated on its store."""
    figures: Figures = {}
    for name, fault in _FAULTS.items():
        store = folder / fault.__name__.lstrip("_")
        isolated(partial(_prepare, store))
        try:
            figures[name] = isolated(partial(fault, store, size))
            isolated(partial(_require_usable, store))
        except Failure as failure:
            raise Failure(f"{name}: {failure}") from None
    return figures


def _prepare(store: Path) -> None:
    with sessiondb.connect(store) as db:
        db.create_session(session_id="s")
        db.append_messages("s", [{"role": "user", "content": text} for text in _TEXTS])


def _require_unchanged(db: sessiondb.Client) -> None:
    stored = [message.content for message in db.list_messages("s")]
    require(stored == _TEXTS, "a write that failed changed the transcript")


def _require_usable(store: Path) -> None:
    with sessiondb.connect(store) as db:
        _require_unchanged(db)
        db.put_value("after", "the fault")
        require_sound(db)


def _limit_files(size_bytes: int) -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, resource.RLIM_INFINITY))


def _full_disk(store: Path, size: int) -> str:
    """The disk fills while a compaction commits, at another point of the commit each time."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    logging.disable()  # The log may be a file too.
    with sessiondb.connect(store) as db:
        for number in range(size):
            token = db.prepare_compaction("s", keep_recent=1).token
            size_bytes = (store / DATA_FILE).stat().st_size
            summary = os.urandom(min(size_bytes, 2_000_000) + 300_000).hex()
            compact = partial(db.commit_compaction, "s", token, summary)
            _limit_files(size_bytes + number * 7_001 % 200_000)
            with refused("DISK_FULL"):
                compact()
            _require_unchanged(db)
            _limit_files(resource.RLIM_INFINITY)
            compact()
            db.undo_compaction("s")
    _limit_files(100_000)
    for work in (partial(vacuum, store), partial(back_up, store, store.with_suffix(".backup"))):
        with refused("DISK_FULL"):
            work()
    _limit_files(0)
    with refused("DISK_FULL"):
        sessiondb.connect(store.with_suffix(".new"))
    return f"{size} compactions, a vacuum, a backup and a new store refused; writes resumed"


def _killed_reader(store: Path, size: int) -> str:
    """Its snapshot would keep every later page from being used again."""

    def die_reading(_: object) -> None:
        with closing(LmdbStorage(store, {})) as storage:
            storage.read(lambda snapshot: stages.die())

    def keep_open(line: Line) -> None:
        with sessiondb.connect(store):
            line.send("open")
            line.receive()

    def overwrite() -> int:
        with sessiondb.connect(store) as db:
            before = (store / DATA_FILE).stat().st_size
            for _ in range(30):
                db.put_value("k", os.urandom(300_000))
            return (store / DATA_FILE).stat().st_size - before

    # With the store kept open, as the last to close it would clear the table of readers.
    with Child(keep_open) as holder:
        holder.receive()
        for _ in range(size):
            with Child(die_reading) as reader:
                reader.await_kill()
        grown_bytes = isolated(overwrite)
    require(grown_bytes < 2_000_000, f"the file grew by {grown_bytes:,} bytes")
    return f"after {size} of them, 9 MB of overwrites grew the file by {grown_bytes / 1e6:.1f} MB"


def _forked_process(store: Path, size: int) -> str:
    with sessiondb.connect(store) as db:

        def use_it() -> None:
            db.create_session()
            db.close()

        for number in range(size):
            isolated(use_it)
            db.put_value("k", str(number))
            with refused("STORE_IN_USE"):
                vacuum(store)
        require(len(list(db.list_sessions())) == 1 + size, "a child's write is lost")
    return f"{size} children wrote through the parent's client; the parent went on"


def _stalled_watcher(store: Path, size: int) -> str:
    """It opens a stream and stops reading, while far more is written than any buffer holds."""
    saves, goal = 25 * size + 200, "x" * 200_000

    def write_past_it(pid: int) -> float:
        with (
            sessiondb.connect(target_of(store), timeout_seconds=20) as db,
            grpc.insecure_channel(target_of(store), [("grpc.http2.bdp_probe", 0)]) as channel,
        ):
            watch: Any = channel.unary_stream(BY_SNAKE_NAME["watch"].path)
            pages = map(EventPage.FromString, watch(WatchRequest().SerializeToString()))
            revision = next(pages).revision
            heaps = []
            for number in range(saves):
                last = db.save_tasks("s", {"plan": {"goal": f"{number}{goal}"}}).revision
                heaps.append(heap_megabytes(pid))
            while revision < last:
                for event in next(pages).events:
                    require(event.revision == (revision := revision + 1), "the watch has a gap")
        return heaps[-1] - heaps[saves // 4]

    with server(store) as child:
        grown = isolated(partial(write_past_it, child.pid))
    behind = saves * len(goal) / 1e6
    require(grown < behind / 3, f"the server's heap grew by {grown:.0f} MB")
    return f"{behind:.0f} MB behind, it grew the heap by {grown:.1f} MB and then missed nothing"


def _unread_answers(store: Path, size: int) -> str:
    """A client asks on one stream for far more than the server may keep, and reads only later."""
    count, value = 600 + 20 * size, os.urandom(1 << 20)
    get, body = BY_SNAKE_NAME["get_value"], GetValueRequest(key=["large"]).SerializeToString()

    def ask(pid: int) -> float:
        with (
            sessiondb.connect(target_of(store), timeout_seconds=20) as db,
            grpc.insecure_channel(target_of(store), [("grpc.http2.bdp_probe", 0)]) as channel,
            closing(RawStream(channel)) as stream,
        ):
            db.put_value("large", value)
            heaps = [heap_megabytes(pid)]
            calls = [MultiplexCall(number=n, method=get.path, request=body) for n in range(count)]
            for first in range(0, count, 20):
                stream.send(*calls[first : first + 20])
                db.get_value("large")  # Other clients are still served.
                heaps.append(heap_megabytes(pid))
            numbers = sorted(answer.number for answer in islice(stream.answers, count))
            require(numbers == list(range(count)), "a call was not answered exactly once")
        return max(heaps) - heaps[0]

    with server(store) as child:
        grown = isolated(partial(ask, child.pid))
    require(grown < count / 2, f"the server's heap grew by {grown:.0f} MB")
    return (
        f"asked for {count:,} MiB, it grew the heap by {grown:.0f} MB and then answered each call"
    )


def _raising_hook(store: Path, size: int) -> str:
    def recurse() -> None:
        recurse()

    def interrupt() -> None:
        raise KeyboardInterrupt

    with sessiondb.connect(store) as db:
        misdeeds: list[tuple[Callable[[], object], str]] = [
            (lambda: 1 / 0, "HOOK_REJECTED"),
            (sys.exit, "HOOK_REJECTED"),
            (interrupt, "HOOK_REJECTED"),
            (recurse, "HOOK_REJECTED"),
            (db.create_session, "CLIENT_IN_HOOK"),
            (db.close, "CLIENT_IN_HOOK"),
        ]
        for misdeed, reason in misdeeds * size:

            def hook(
                txn: sessiondb.Transaction, _: object, then: Callable[[], object] = misdeed
            ) -> None:
                txn.put_value("from the hook", b"")
                then()

            subscription = db.add_hook("messages_appended", hook)
            with refused(reason):
                db.append_messages("s", [{"role": "user", "content": "vetoed"}])
            subscription.cancel()
            require(not list(db.list_values()), "what a failed hook wrote was kept")
    return f"{len(misdeeds) * size} writes refused and undone"


_FAULTS: dict[str, Callable[[Path, int], str]] = {
    "full disk": _full_disk,
    "killed reader": _killed_reader,
    "forked process": _forked_process,
    "stalled watcher": _stalled_watcher,
    "unread answers": _unread_answers,
    "hook that raises": _raising_hook,
}
