"""Many watchers, many writers and a run of mishaps on one server. Nothing may pile up."""

import asyncio
import itertools
import multiprocessing
import os
import random
import time
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import grpc

import sessiondb
from sessiondb_engine.methods import BY_SNAKE_NAME
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_MESSAGES_APPENDED, Event, EventPage, WatchRequest

from . import gauges, mishaps
from .harness import (
    PATIENCE_SECONDS,
    Child,
    Figures,
    Line,
    isolated,
    require,
    require_sound,
    server,
    target_of,
)

WRITERS = 200
MAX_RESIDENT_MEGABYTES = 200
# From the second quarter of the run, when it has warmed up, to the last.
MAX_GROWTH = {
    gauges.RESIDENT: 10,
    gauges.ALLOCATED: 1,  # Python's table of interned strings can grow once, by half of that.
    gauges.OBJECTS: 2_000,
    gauges.THREADS: 10,  # Each connection's stream ends and begins again, with its threads.
    gauges.DESCRIPTORS: 2,
}
_STEADY_FROM_SECONDS = 600
_CONNECTIONS = 20
_READINGS = 200


class _Pace(NamedTuple):
    watchers: int
    seconds_between_appends: float  # For each writer, on average.
    seconds_between_mishaps: float


# A short run is still filling its caches and pools, so it is judged only by its size.
_BURST = _Pace(1000, 1, 0)
# Slow enough that calls do not queue, which would look like growth.
_STEADY = _Pace(400, 40, 0.9)

# How many times something took each number of milliseconds. Unlike a list, it stops growing.
Timings = Counter[int]


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    """`size` is in seconds."""
    if size < _STEADY_FROM_SECONDS:
        return _soak(folder, size, _BURST, chance)
    os.environ.update(gauges.EXACT)  # Only a new process heeds it.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_soak, folder, size, _STEADY, chance).result()


def _soak(folder: Path, size: int, pace: _Pace, chance: random.Random) -> Figures:
    store, logs = (
        folder / "store",
        {name: folder / f"{name}.jsonl" for name in ("server", "client")},
    )
    target, interval = target_of(store), max(0.25, size / _READINGS)
    recorder = folder / "recorder.py"
    recorder.write_text(
        f"import pathlib, {gauges.__name__} as gauges\n"
        f"def register(db): gauges.record(pathlib.Path({str(logs['server'])!r}), {interval})"
    )

    def be_the_client(_: Line) -> tuple[list[int], Timings, int]:
        gauges.record(logs["client"], interval)
        return asyncio.run(_use_all(target, size, pace, chance))

    with server(store, "--hooks", str(recorder), "--hooks", mishaps.__name__):
        isolated(partial(_prepare, target))
        with Child(lambda line: asyncio.run(_watch_all(target, pace.watchers, line))) as watchers:
            watchers.receive()
            began = time.monotonic()
            with Child(be_the_client) as client:
                written, latencies, mishap_count = client.receive(size + PATIENCE_SECONDS)
            watchers.send(written)
            delays = watchers.receive(2 * PATIENCE_SECONDS)
        isolated(lambda: require_sound(sessiondb.connect(store)), PATIENCE_SECONDS + size)

    figures: Figures = {
        "watchers": pace.watchers,
        "writers": WRITERS,
        "appends": latencies.total(),
        "events delivered": delays.total(),
        "rounds of refused, cancelled or abandoned calls": mishap_count,
        "append, median and 99th percentile": _spread(latencies),
        "commit to watcher, likewise": _spread(delays),
    }
    for process, log in logs.items():
        for gauge, readings in gauges.read(log, began, began + size).items():
            if pace == _STEADY:
                early, late = require_flat(readings, gauge, process)
                three = ", ".join(f"{round(n, 2):,}" for n in (early, late, max(readings)))
                figures[f"{process}, {gauge}: second quarter, last, most"] = three
            elif gauge == gauges.RESIDENT:
                figures[f"{process}, {gauge}: most"] = round(_require_small(readings, process))
    return figures


def require_flat(
    readings: list[float], gauge: str = gauges.RESIDENT, process: str = "server"
) -> tuple[float, float]:
    """Compares the least of each quarter. Caches fill and empty, but a leak lifts the floor."""
    quarter = len(readings) // 4
    early, late = min(readings[quarter : 2 * quarter]), min(readings[-quarter:])
    if gauge == gauges.RESIDENT:
        _require_small(readings, process)
    is_flat = late - early <= MAX_GROWTH[gauge]
    require(is_flat, f"the {process}'s {gauge} grew from {round(early, 2):,} to {round(late, 2):,}")
    return early, late


def _require_small(resident: list[float], process: str) -> float:
    most = max(resident)
    require(most < MAX_RESIDENT_MEGABYTES, f"the {process}'s resident memory reached {most:.0f} MB")
    return most


def _spread(timings: Timings) -> str:
    ordered = sorted(timings.elements())
    return ", ".join(f"{ordered[len(ordered) * rank // 100]} ms" for rank in (50, 99))


def _prepare(target: str) -> None:
    with sessiondb.connect(target) as db:
        mishaps.prepare(db)
        with db.batch() as batch:
            for writer in range(WRITERS):
                batch.create_session(session_id=str(writer))


async def _use_all(
    target: str, seconds: int, pace: _Pace, chance: random.Random
) -> tuple[list[int], Timings, int]:
    """Returns each writer's number of appends, how long they took, and the number of mishaps."""
    clients = [sessiondb.connect_async(target) for _ in range(_CONNECTIONS)]
    end = time.monotonic() + seconds
    written, latencies = [0] * WRITERS, Timings()

    async def goes_on_after(pause_seconds: float) -> bool:
        await asyncio.sleep(min(pause_seconds, end - time.monotonic()))
        return time.monotonic() < end

    async def write(writer: int) -> None:
        while await goes_on_after(chance.uniform(0, 2 * pace.seconds_between_appends)):
            message = {"role": "user", "content": chance.randbytes(250).hex()}
            started = time.monotonic()
            await clients[writer % _CONNECTIONS].append_messages(str(writer), [message])
            latencies[round((time.monotonic() - started) * 1000)] += 1
            written[writer] += 1

    async def follow() -> None:
        async for _ in await clients[0].watch(idle_seconds=seconds):
            pass

    async def have_mishaps() -> int:
        count = 0
        for mishap in itertools.cycle(mishaps.Mishaps(target, chance).all):
            if not await goes_on_after(pace.seconds_between_mishaps):
                break
            await mishap()
            count += 1
        return count

    following = asyncio.create_task(follow())
    mishap_count, _ = await asyncio.gather(
        have_mishaps(), asyncio.gather(*map(write, range(WRITERS)))
    )
    if not following.cancel():
        following.result()
    return written, latencies, mishap_count


async def _watch_all(target: str, count: int, line: Line) -> Timings:
    """Each watcher follows one writer's session on a stream. Returns the events' delays."""
    options = [("grpc.use_local_subchannel_pool", 1)]
    channels = [grpc.aio.insecure_channel(target, options) for _ in range(_CONNECTIONS)]
    seen = [0] * count
    delays = Timings()

    async def open_stream(watcher: int) -> AsyncIterator[Event]:
        request = WatchRequest(
            session_id=str(watcher % WRITERS), kinds=[EVENT_KIND_MESSAGES_APPENDED]
        )
        watch: Any = channels[watcher % _CONNECTIONS].unary_stream(BY_SNAKE_NAME["watch"].path)
        pages = aiter(watch(request.SerializeToString()))
        await anext(pages)
        return (event async for page in pages for event in EventPage.FromString(page).events)

    async def follow(watcher: int, events: AsyncIterator[Event]) -> None:
        async for event in events:
            seen[watcher] += 1
            delays[round((time.time_ns() - event.timestamp.ToNanoseconds()) / 1e6)] += 1
            require(event.first_seq == seen[watcher], "a watch has a gap or a repeat")

    streams = [await open_stream(watcher) for watcher in range(count)]
    following = asyncio.gather(*map(follow, range(count), streams))
    line.send("watching")
    written = await asyncio.to_thread(line.receive)
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while seen != [written[watcher % WRITERS] for watcher in range(count)]:
        if following.done():
            following.result()
        require(time.monotonic() < give_up_at, "a watcher did not get every event")
        await asyncio.sleep(0.1)
    following.cancel()
    await asyncio.wait([following])
    following.exception()
    return delays
