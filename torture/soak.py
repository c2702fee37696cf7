"""1,000 watchers and 200 writers on one server, whose heap must stay flat and small."""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Any

import grpc

import sessiondb
from sessiondb_engine.methods import BY_SNAKE_NAME
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_MESSAGES_APPENDED, Event, EventPage, WatchRequest

from .harness import (
    PATIENCE_SECONDS,
    Child,
    Figures,
    Line,
    heap_megabytes,
    isolated,
    require,
    require_sound,
    server,
    target_of,
)

WRITERS = 200
WATCHERS = 1000
MAX_HEAP_MEGABYTES = 200
# Between the second quarter of the run, when it has warmed up, and the last.
MAX_GROWTH_MEGABYTES = 10
_CONNECTIONS = 20
_MEAN_PAUSE_SECONDS = 1.0
_SAMPLES = 200


def run(folder: Path, size: int, chance: random.Random) -> Figures:
    """`size` is in seconds."""
    store = folder / "store"
    target = target_of(store)
    with server(store) as child:
        isolated(partial(_prepare, target))
        with Child(lambda line: asyncio.run(_watch_all(target, line))) as watchers:
            watchers.receive()
            with Child(lambda _: asyncio.run(_write_all(target, size, chance))) as writers:
                heaps = []
                for _ in range(_SAMPLES):
                    time.sleep(size / _SAMPLES)
                    heaps.append(heap_megabytes(child.pid))
                latencies = writers.receive()
            watchers.send([len(each) for each in latencies])
            delays = watchers.receive(2 * PATIENCE_SECONDS)
        isolated(lambda: require_sound(sessiondb.connect(store)), PATIENCE_SECONDS + size)

    early, late = require_flat(heaps)
    times = [seconds for each in latencies for seconds in each]
    return {
        "watchers": WATCHERS,
        "writers": WRITERS,
        "appends": len(times),
        "events delivered": len(delays),
        "append, median and 99th percentile": _spread(times),
        "commit to watcher, likewise": _spread(delays),
        "heap, second quarter and last": f"{early:.0f} MB, {late:.0f} MB",
        "heap at its largest": f"{max(heaps):.0f} MB",
    }


def require_flat(heaps: list[float]) -> tuple[float, float]:
    quarter = len(heaps) // 4
    early, late = statistics.mean(heaps[quarter : 2 * quarter]), statistics.mean(heaps[-quarter:])
    require(max(heaps) < MAX_HEAP_MEGABYTES, f"the heap reached {max(heaps):.0f} MB")
    is_flat = late - early < MAX_GROWTH_MEGABYTES
    require(is_flat, f"the heap grew from {early:.0f} MB to {late:.0f} MB")
    return early, late


def _spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    return ", ".join(f"{ordered[len(ordered) * rank // 100] * 1000:.0f} ms" for rank in (50, 99))


def _prepare(target: str) -> None:
    with sessiondb.connect(target) as db, db.batch() as batch:
        for writer in range(WRITERS):
            batch.create_session(session_id=str(writer))


async def _write_all(target: str, seconds: int, chance: random.Random) -> list[list[float]]:
    """How long each append of each writer took."""
    clients = [sessiondb.connect_async(target) for _ in range(_CONNECTIONS)]
    end = time.monotonic() + seconds

    async def write(writer: int) -> list[float]:
        latencies: list[float] = []
        while True:
            await asyncio.sleep(chance.uniform(0, 2 * _MEAN_PAUSE_SECONDS))
            if (started := time.monotonic()) >= end:
                return latencies
            message = {"role": "user", "content": chance.randbytes(250).hex()}
            await clients[writer % _CONNECTIONS].append_messages(str(writer), [message])
            latencies.append(time.monotonic() - started)

    return await asyncio.gather(*map(write, range(WRITERS)))


async def _watch_all(target: str, line: Line) -> list[float]:
    """Each watcher follows one writer's session on a stream. Returns each event's delay."""
    options = [("grpc.use_local_subchannel_pool", 1)]
    channels = [grpc.aio.insecure_channel(target, options) for _ in range(_CONNECTIONS)]
    seen = [0] * WATCHERS
    delays: list[float] = []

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
            delays.append(time.time() - event.timestamp.ToNanoseconds() / 1e9)
            require(event.first_seq == seen[watcher], "a watch has a gap or a repeat")

    streams = [await open_stream(watcher) for watcher in range(WATCHERS)]
    following = asyncio.gather(*map(follow, range(WATCHERS), streams))
    line.send("watching")
    written = await asyncio.to_thread(line.receive)
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while seen != [written[watcher % WRITERS] for watcher in range(WATCHERS)]:
        if following.done():
            following.result()
        require(time.monotonic() < give_up_at, "a watcher did not get every event")
        await asyncio.sleep(0.1)
    following.cancel()
    await asyncio.wait([following])
    following.exception()
    return delays
