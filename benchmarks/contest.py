"""Runs the same work on several stores, in alternating rounds."""

import asyncio
import shutil
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence, Sized
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import Any

TAIL = 50
# Every store holds this many sessions of this length before the clock starts.
SESSIONS = 32
MESSAGES_PER_SESSION = 200
SECONDS_PER_ROUND = 0.7


@dataclass(frozen=True)
class Conversation:
    append: Callable[[list[Any]], Awaitable[object]]
    tail: Callable[[], Awaitable[Sized]]
    # How a store takes a provider's items and gives a model's input, if not by those two.
    append_items: Callable[[list[Any]], Awaitable[object]] | None = None
    model_input: Callable[[], Awaitable[Sized]] | None = None


Opener = Callable[[Path], AbstractAsyncContextManager[list[Conversation]]]


@dataclass
class Score:
    rates: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return median(self.rates)

    def __str__(self) -> str:
        p99_ms = quantiles(self.latencies, n=100, method="inclusive")[-1] * 1e3
        spread = f"{min(self.rates):,.0f} to {max(self.rates):,.0f}"
        return f"{self.rate:,.0f}/s ({spread}), p99 {p99_ms:,.1f} ms"

    async def time(self, callers: Sequence[Callable[[], Awaitable[object]]]) -> None:
        """One round: each caller makes its next call as soon as the last is answered."""

        async def repeat(call: Callable[[], Awaitable[object]]) -> None:
            while (before := time.perf_counter()) < started + SECONDS_PER_ROUND:
                await call()
                self.latencies.append(time.perf_counter() - before)

        earlier, started = len(self.latencies), time.perf_counter()
        await asyncio.gather(*map(repeat, callers))
        self.rates.append((len(self.latencies) - earlier) / (time.perf_counter() - started))


Work = Callable[[Score, list[Conversation], list[Any]], Awaitable[None]]


async def all_append(score: Score, conversations: list[Conversation], messages: list[Any]) -> None:
    supply = cycle(messages)

    def caller(conversation: Conversation) -> Callable[[], Awaitable[object]]:
        return lambda: conversation.append([next(supply)])

    await score.time([caller(each) for each in conversations])


async def one_appends(score: Score, conversations: list[Conversation], messages: list[Any]) -> None:
    await all_append(score, conversations[:1], messages)


async def one_appends_beside_a_busy_thread(
    score: Score, conversations: list[Conversation], messages: list[Any]
) -> None:
    done = threading.Event()

    def spin() -> None:
        while not done.is_set():
            sum(range(100))

    thread = threading.Thread(target=spin)
    thread.start()
    try:
        await one_appends(score, conversations, messages)
    finally:
        done.set()
        thread.join()


async def one_reads(score: Score, conversations: list[Conversation], messages: list[Any]) -> None:
    turns = cycle(conversations)

    async def read() -> None:
        if len(await next(turns).tail()) != TAIL:
            raise AssertionError("a read came back short")

    await score.time([read])


async def one_takes_first_turns(
    score: Score, conversations: list[Conversation], messages: list[Any]
) -> None:
    """One in each session. A process remembers some of its work on a session for later turns."""
    supply, started = cycle(messages), time.perf_counter()
    for conversation in conversations:
        before = time.perf_counter()
        await _take_turn(conversation, supply)
        score.latencies.append(time.perf_counter() - before)
    score.rates.append(len(conversations) / (time.perf_counter() - started))


async def one_takes_turns(
    score: Score, conversations: list[Conversation], messages: list[Any]
) -> None:
    turns, supply = cycle(conversations), cycle(messages)
    await score.time([lambda: _take_turn(next(turns), supply)])


async def _take_turn(conversation: Conversation, supply: Iterator[Any]) -> None:
    """Stores a prompt, reads what the model is to be given, and stores the reply."""
    append = conversation.append_items or conversation.append
    await append([next(supply)])
    if not await (conversation.model_input or conversation.tail)():
        raise AssertionError("a model's input came back empty")
    await append([{**next(supply), "role": "assistant"}])


async def hold(
    scratch: Path,
    rounds: int,
    openers: Sequence[Opener],
    works: Sequence[Work],
    messages: list[Any],
) -> Mapping[tuple[Opener, Work], Score]:
    scores = {(opener, work): Score() for opener in openers for work in works}
    for number in range(rounds):
        # The order alternates, so that none always meets a warm or a busy disk.
        for opener in openers if number % 2 else reversed(openers):
            folder = scratch / "contest"
            folder.mkdir()
            async with opener(folder) as conversations:
                supply = cycle(messages)
                for conversation in conversations:
                    await conversation.append(list(islice(supply, MESSAGES_PER_SESSION)))
                for work in works:
                    await work(scores[opener, work], conversations, messages)
            shutil.rmtree(folder)
    return scores
