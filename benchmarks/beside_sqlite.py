"""Durable appends and tail reads, beside the OpenAI Agents SDK's SQLiteSession."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from agents import SQLiteSession

import sessiondb

from .messages import make_messages
from .tables import markdown

TAIL = 50
# Both stores hold this many sessions of this length before the clock starts.
SESSIONS = 32
MESSAGES_PER_SESSION = 300


@dataclass(frozen=True)
class Conversation:
    append: Callable[[list[Any]], Awaitable[object]]
    tail: Callable[[], Awaitable[Sequence[object]]]


Opener = Callable[[Path], AbstractAsyncContextManager[list[Conversation]]]


@asynccontextmanager
async def ours(folder: Path) -> AsyncIterator[list[Conversation]]:
    async with sessiondb.connect_async(folder / "store") as db:

        async def start() -> Conversation:
            session_id = (await db.create_session()).id
            return Conversation(
                lambda messages: db.append_messages(session_id, messages),
                lambda: db.list_messages(session_id, last=TAIL),
            )

        yield [await start() for _ in range(SESSIONS)]


@asynccontextmanager
async def sqlite(folder: Path) -> AsyncIterator[list[Conversation]]:
    """As shipped: write-ahead log, synced at every commit."""
    sessions = [SQLiteSession(str(n), folder / "sessions.db") for n in range(SESSIONS)]
    try:
        yield [Conversation(each.add_items, partial(each.get_items, TAIL)) for each in sessions]
    finally:
        for session in sessions:
            session.close()


async def appends_per_second(conversations: list[Conversation], each: int) -> float:
    messages = make_messages(each)

    async def write(conversation: Conversation) -> None:
        for message in messages:
            await conversation.append([message])

    started = time.perf_counter()
    await asyncio.gather(*map(write, conversations))
    return len(conversations) * each / (time.perf_counter() - started)


async def reads_per_second(conversations: list[Conversation], each: int) -> float:
    started = time.perf_counter()
    for _ in range(each):
        for conversation in conversations:
            if len(await conversation.tail()) != TAIL:
                raise AssertionError("a read came back short")
    return len(conversations) * each / (time.perf_counter() - started)


WORKLOADS: dict[str, Callable[[list[Conversation]], Awaitable[float]]] = {
    "Durable append, one writer": lambda all_: appends_per_second(all_[:1], 1000),
    f"Durable append, {SESSIONS} asyncio tasks": lambda all_: appends_per_second(all_, 100),
    f"Read of the last {TAIL}": lambda all_: reads_per_second(all_, 50),
}


async def compare(scratch: Path, rounds: int) -> str:
    rates: dict[tuple[str, Opener], list[float]] = {}
    history = make_messages(MESSAGES_PER_SESSION)
    for number in range(rounds):
        # The order alternates, so that neither always meets a warm or a busy disk.
        openers: list[Opener] = [ours, sqlite] if number % 2 else [sqlite, ours]
        for position, opener in enumerate(openers):
            folder = scratch / f"{number}-{position}"
            folder.mkdir()
            async with opener(folder) as conversations:
                for conversation in conversations:
                    await conversation.append(history)
                for name, workload in WORKLOADS.items():
                    rates.setdefault((name, opener), []).append(await workload(conversations))

    def cell(values: list[float]) -> str:
        return f"{median(values):,.0f}/s ({min(values):,.0f} to {max(values):,.0f})"

    def row(name: str) -> list[str]:
        mine, theirs = rates[name, ours], rates[name, sqlite]
        return [name, cell(mine), cell(theirs), f"{median(mine) / median(theirs):.2f}"]

    return markdown(["Work", "sessiondb", "SQLiteSession", "Ratio"], map(row, WORKLOADS))
