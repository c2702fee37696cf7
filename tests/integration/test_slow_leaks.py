"""Leaks of a few bytes to a call, which only the allocator's own count shows."""

import os
import platform
from pathlib import Path

import pytest

from tests.support.processes import python
from torture import gauges, soak
from torture.harness import Failure

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it asks glibc's malloc")

# Prints the bytes that each page of a watch leaves behind, in the server and the client together.
PROGRAM = """
import pathlib, sys, grpc
from sessiondb_engine.methods import BY_SNAKE_NAME
from tests.support.blocking import LoopThread
from tests.support.stores import Clock, Store
from torture.gauges import allocated_bytes

store = Store(pathlib.Path(sys.argv[1]), "grpc", Clock(), LoopThread())
db, channel = store.holder, grpc.insecure_channel(store.target)

def open_streams(method):
    streams = [channel.unary_stream(BY_SNAKE_NAME[method].path)(b"") for _ in range(20)]
    for stream in streams:
        next(stream)
    def turn_pages(count):
        for number in range(count // len(streams)):
            db.update_live_state("s", model=str(number % 2))
            for stream in streams:
                next(stream)
    return turn_pages, lambda: [stream.cancel() for stream in streams]

def open_iterator(method):
    watch = getattr(db, method)(idle_seconds=0)
    return lambda count: all(list(watch) is not None for _ in range(count)), lambda: None

for open_watch in (open_iterator, open_streams):
    for method in ("watch", "watch_live_states"):
        turn_pages, close = open_watch(method)
        turn_pages(400)
        before = allocated_bytes()
        turn_pages(2000)
        print((allocated_bytes() - before) / 2000)
        close()
store.check_and_close()
"""


def test_a_watch_keeps_nothing_of_the_pages_that_it_has_passed(tmp_path):
    options = {"env": os.environ | gauges.EXACT, "cwd": Path(__file__).parents[2]}
    with python(PROGRAM, tmp_path, **options) as process:
        per_page = [float(line) for line in process.stdout]

    assert len(per_page) == 4
    assert max(per_page) < 14, per_page  # A cursor is longer than that.


@pytest.mark.parametrize("gauge", [gauges.ALLOCATED, gauges.OBJECTS, gauges.DESCRIPTORS])
def test_the_soak_tells_a_slow_leak_from_a_cache_that_fills_and_empties(gauge):
    allowed = soak.MAX_GROWTH[gauge]
    sawtooth = [10 * allowed * (n % 7) for n in range(200)]

    assert soak.require_flat(sawtooth, gauge) == (0, 0)
    with pytest.raises(Failure, match=f"{gauge} grew"):
        soak.require_flat([each + allowed * n / 80 for n, each in enumerate(sawtooth)], gauge)
