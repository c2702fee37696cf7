"""Whether a call costs more in a long session, or in a large store, than in a small one."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median

import sessiondb

from . import servers
from .messages import make_messages
from .tables import markdown

CALLS_PER_ROUND = 100
PAGE = 10
_MESSAGES = make_messages(1_000)


@dataclass(frozen=True)
class Filled:
    db: sessiondb.Client
    # Each session's id, and that of its last message.
    sessions: list[tuple[str, str]]


WORKS: dict[str, Callable[[sessiondb.Client, str, str], object]] = {
    "Last 50": lambda db, session, _: list(db.list_messages(session, last=50)),
    "`build_context`, 8,000 tokens": lambda db, session, _: db.build_context(session, 8_000),
    "A page of the session list": lambda db, *_: list(
        islice(db.list_sessions(page_size=PAGE), PAGE)
    ),
    "Ledger read": lambda db, session, _: db.get_cost(session),
    "Durable append": lambda db, session, _: db.append_messages(session, _MESSAGES[:1]),
    "Durable fork": lambda db, session, last: db.fork_from_message(session, last),
}


@contextmanager
def filled(folder: Path, sessions: int, length: int) -> Iterator[Filled]:
    with sessiondb.connect(folder, timeout_seconds=600) as db:
        yield Filled(db, [_fill_session(db, f"s{n}", length) for n in range(sessions)])


def _fill_session(db: sessiondb.Client, session_id: str, length: int) -> tuple[str, str]:
    with db.batch() as batch:
        batch.create_session(session_id=session_id)
        batch.save_snapshot(session_id, anchors=["Never touch production"])
        batch.add_task(session_id, "Ship it")
        batch.record_usage(session_id, model="m", input_tokens=900, cost_usd=0.004)
    for done in range(0, length, len(_MESSAGES)):
        last = db.append_messages(session_id, _MESSAGES[: length - done]).receipts[-1]
    return session_id, last.id


def compare(scratch: Path, rounds: int) -> str:
    with (
        filled(scratch / "short", 1, 1_000) as short,
        filled(scratch / "long", 1, 100_000) as long,
    ):
        names = [name for name in WORKS if "list" not in name]
        by_length = _table(["1,000 messages", "100,000"], names, short, long, rounds)
    with (
        filled(scratch / "small", 10, 100) as small,
        filled(scratch / "large", 10_000, 100) as large,
    ):
        header = ["1,000 messages in 10 sessions", "1,000,000 in 10,000"]
        by_size = _table(header, list(WORKS), small, large, rounds)
    return f"{by_length}\n{by_size}\n{_large_store(scratch / 'large', large.sessions)}"


def _table(header: list[str], names: list[str], small: Filled, large: Filled, rounds: int) -> str:
    choose = random.Random(0).choice

    def seconds(name: str, store: Filled) -> float:
        started = time.perf_counter()
        for _ in range(CALLS_PER_ROUND):
            WORKS[name](store.db, *choose(store.sessions))
        return (time.perf_counter() - started) / CALLS_PER_ROUND

    def row(name: str) -> list[str]:
        pairs = [(seconds(name, small), seconds(name, large)) for _ in range(rounds)]
        on_small, on_large = map(median, zip(*pairs, strict=True))
        times = [f"{each * 1e6:,.0f} µs" for each in (on_small, on_large)]
        return [name, *times, f"{on_large / on_small:.2f}"]

    return markdown(["Work", *header, "Ratio"], map(row, names))


def _large_store(folder: Path, sessions: list[tuple[str, str]]) -> str:
    started = time.perf_counter()
    with sessiondb.connect(folder) as db:
        db.get_stats()
        opening = time.perf_counter() - started
    rows = [["Open it and make a first read", f"{opening * 1e3:.1f} ms"]]
    with servers.sidecar(folder) as (target, pid), sessiondb.connect(target) as db:
        for session in sessions[::10]:
            for work in WORKS.values():
                work(db, *session)
        if (status := Path(f"/proc/{pid}/status")).exists():
            heap_kib = int(status.read_text().partition("RssAnon:")[2].split()[0])
            what = "A server's heap, after each of these calls on 1,000 sessions"
            rows.append([what, f"{heap_kib * 1024 / 1e6:.0f} MB"])
    return markdown(["The store of 1,000,000 messages", "Figure"], rows)
