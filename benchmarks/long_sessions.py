"""Whether a long session costs more to use than a short one."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import sessiondb

from .messages import make_messages
from .tables import markdown

LENGTHS = (1_000, 100_000)
CALLS_PER_ROUND = 50


def compare(scratch: Path, rounds: int) -> str:
    thousand = make_messages(1_000)
    with (
        sessiondb.connect(scratch / "short") as short,
        sessiondb.connect(scratch / "long") as long,
    ):
        last_ids = {}
        for db, length in zip((short, long), LENGTHS, strict=True):
            db.create_session(session_id="s")
            db.save_snapshot("s", anchors=["Never touch production"])
            db.add_task("s", "Ship it")
            for _ in range(length // len(thousand)):
                last_ids[db] = db.append_messages("s", thousand).receipts[-1].id

        workloads: dict[str, Callable[[sessiondb.Client], object]] = {
            "`build_context`, 8,000 tokens": lambda db: db.build_context("s", 8_000),
            "Read of the last 50": lambda db: list(db.list_messages("s", last=50)),
            "Durable fork": lambda db: db.fork_from_message("s", last_ids[db]),
            "Durable append": lambda db: db.append_messages("s", thousand[:1]),
        }

        def row(name: str) -> list[str]:
            seconds: dict[sessiondb.Client, list[float]] = {short: [], long: []}
            for _ in range(rounds):
                for db, samples in seconds.items():
                    started = time.perf_counter()
                    for _ in range(CALLS_PER_ROUND):
                        workloads[name](db)
                    samples.append((time.perf_counter() - started) / CALLS_PER_ROUND)
            on_short, on_long = median(seconds[short]), median(seconds[long])
            return [
                name,
                f"{on_short * 1e6:,.0f} µs",
                f"{on_long * 1e6:,.0f} µs",
                f"{on_long / on_short:.2f}",
            ]

        header = ["Work", *(f"{length:,} messages" for length in LENGTHS), "Ratio"]
        return markdown(header, map(row, workloads))
