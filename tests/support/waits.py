"""A call that waits, on a thread of its own."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sessiondb_engine import engine


def parked():
    """How many calls wait in this process's stores."""
    return sum(len(each._waiting._parked) for each in list(engine._registry.engines.values()))


@contextmanager
def waiting(call, *arguments, **options):
    """Yields the call's future once the store has parked it. At the end, it is done."""
    before = parked()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(call, *arguments, wait_seconds=60, **options)
        while parked() <= before:
            assert not future.done(), f"it did not wait: {future.result()}"
            time.sleep(0.001)
        yield future
        future.exception(30)
