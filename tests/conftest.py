import os
import tempfile
from pathlib import Path

import pytest

from tests.support.blocking import LoopThread
from tests.support.stores import TRANSPORTS, Clock, Store

SAMPLES = Path(__file__).parents[2] / "shared" / "samples"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def loop():
    # One for the whole run: grpc.aio does not take well to several loops in a process.
    thread = LoopThread()
    yield thread
    thread.close()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(params=TRANSPORTS)
def store(request, tmp_path, clock, loop):
    opened = Store(tmp_path / "store", request.param, clock, loop)
    yield opened
    opened.check_and_close()


@pytest.fixture
def client(store):
    return store.connect()


@pytest.fixture
def sid(client):
    """The id of a new, empty session."""
    return client.create_session(session_id="s1").id


@pytest.fixture
def short_path():
    """A folder whose path leaves room for a socket's name."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.fixture
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("the third-party sample transcripts are not beside the checkout")
    return SAMPLES
