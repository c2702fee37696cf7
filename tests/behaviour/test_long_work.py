"""Lengthy requests keep nobody else waiting, and stop when their caller has gone."""

import asyncio
import itertools
import logging
import random
import threading
import unicodedata

import pytest

import sessiondb
from sessiondb_engine.core.long_work import LongWork, while_wanted
from sessiondb_engine.core.text import fold
from tests.server.servers import calls_in
from tests.support.conditions import eventually
from tests.support.helpers import contents, say
from tests.support.stores import START, Store


class HoldingClock:
    """A request asks for the time as it begins, so this can hold one up on its own thread."""

    def __init__(self):
        self.held, self.released = threading.Semaphore(0), threading.Event()
        self.to_hold = 0

    def __call__(self):
        if self.to_hold and threading.current_thread().name.startswith("sessiondb-work"):
            self.to_hold -= 1
            self.held.release()
            self.released.wait(60)
        return START


@pytest.mark.parametrize("transport", ["embedded", "grpc"])
def test_cancelled_compactions_hold_up_no_search_and_write_nothing(
    tmp_path, loop, caplog, transport
):
    caplog.set_level(logging.DEBUG, "sessiondb")
    clock = HoldingClock()
    store = Store(tmp_path, transport, clock, loop)
    texts = [str(number) for number in range(30)]
    say(store.holder, store.holder.create_session(session_id="s").id, *texts)

    def server_has_heard():
        return calls_in(caplog).count(("Compact", "CANCELLED")) == 2

    async def main():
        async with sessiondb.connect_async(store.target) as db:
            jobs = []
            for _ in range(2):
                clock.to_hold = 1
                jobs.append(asyncio.create_task(db.compact("s", keep_recent=5)))
                assert await asyncio.to_thread(clock.held.acquire, timeout=60)
            assert len(await db.search_messages("29")) == 1
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)
            assert transport == "embedded" or eventually(server_has_heard)

    try:
        asyncio.run(main())
    finally:
        clock.released.set()
        store.check_and_close()

    with sessiondb.connect(tmp_path) as db:
        assert contents(db, "s") == texts


def test_work_that_would_never_end_stops_once_it_is_cancelled():
    under_way, threads = threading.Event(), LongWork("test")
    work = threads.submit(
        lambda: all(under_way.set() is None for _ in while_wanted(itertools.count()))
    )
    assert under_way.wait(60)

    assert work.cancel()
    threads.shutdown()


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f72\u0f71", "\u0301\uff9e", "\u0f73\u0f71"])
def test_a_long_run_of_combining_marks_is_searched(embedded, marks):
    """Normalised in one piece, this would take many minutes."""
    db, run = embedded.connect(), "a" + marks[0] * 200_000 + marks[1] * 200_000
    db.append_messages(db.create_session().id, [{"role": "tool", "content": f"{run} NEEDLE"}])

    assert len(list(db.search_messages("needle"))) == 1


def test_folding_in_pieces_joins_what_folding_the_whole_would():
    pick = random.Random(0)
    parts = [
        "e\u0301",
        "o\u0323\u0302",
        "\u1112\u1161\u11ab",
        "ｶﾞ",
        "\u0bc6\u0bbe",
        "ß",
        "ﬁ",
        "Σ",
        " ",
    ]
    text = "".join(pick.choices(parts, k=20_000))

    assert fold(text) == unicodedata.normalize("NFKC", text).casefold()
