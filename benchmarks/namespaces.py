"""Whether idle namespaces cost anything."""

import os
import time
from pathlib import Path
from statistics import median

import sessiondb

from . import servers
from .tables import markdown

_COUNTS = (100, 3_000)
_IDLE_SECONDS = 15


def table(scratch: Path, rounds: int) -> str:
    stores = [_store_of(scratch, count) for count in _COUNTS]
    openings = (median(_opening_seconds(store) for _ in range(rounds)) for store in stores)
    rows = [
        ["Open, write once and close", *(f"{seconds * 1e3:.0f} ms" for seconds in openings)],
        ["An idle server's share of a core", *(f"{_idle_share(store):.1%}" for store in stores)],
    ]
    return markdown(["", *(f"{count:,} namespaces" for count in _COUNTS)], rows)


def _store_of(scratch: Path, count: int) -> Path:
    with sessiondb.connect(store := scratch / f"namespaces-{count}"):
        for number in range(count):
            with sessiondb.connect(store, namespace=f"tenant-{number}") as db:
                db.create_session()
    return store


def _opening_seconds(store: Path) -> float:
    started = time.perf_counter()
    with sessiondb.connect(store) as db:
        db.create_session()
    return time.perf_counter() - started


def _idle_share(store: Path) -> float:
    with servers.sidecar(store) as (_, pid):
        time.sleep(1)
        before = _cpu_seconds(pid)
        time.sleep(_IDLE_SECONDS)
        return (_cpu_seconds(pid) - before) / _IDLE_SECONDS


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
