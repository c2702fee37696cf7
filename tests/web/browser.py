"""What the tests in a real browser share. Importing it skips them where Playwright is absent."""

from contextlib import contextmanager

import pytest

from tests.support.processes import COMMAND, running

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


@contextmanager
def serving_page(target):
    """Runs `sessiondb ui`. Yields the process, with the page's `address`."""
    with running([*COMMAND, "--db", target, "ui"]) as process:
        process.address = process.stdout.readline().split()[-1]
        yield process
