import os
import signal
import tempfile
from functools import partial
from pathlib import Path

import platformdirs
import pytest

from sessiondb_engine.core import signals
from tests.support.blocking import LoopThread
from tests.support.stores import TRANSPORTS, Clock, Store

SAMPLES = Path(__file__).parents[2] / "shared" / "samples"


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="keep each `store` in PostgreSQL")
    parser.addoption("--pooler", action="store_true", help="with --postgres, go through PgBouncer")


def pytest_generate_tests(metafunc):
    marks = metafunc.definition.iter_markers("parametrize")
    if "store" in metafunc.fixturenames and not any("store" in mark.args[0] for mark in marks):
        # The other two differ from these only above the engine.
        few = ["embedded", "asyncio-grpc"]
        chosen = few if metafunc.config.getoption("postgres") else TRANSPORTS
        metafunc.parametrize("store", chosen, indirect=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _cache_folder(tmp_path_factory):
    """A store in PostgreSQL keeps its search index in the user's cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        # Go's build cache is there too, and takes minutes to fill.
        patch.setenv("GOCACHE", os.getenv("GOCACHE", str(platformdirs.user_cache_path("go-build"))))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _harmless_alarm():
    """The handler of pytest-timeout would keep every write off its caller's thread."""
    signals._SIGNALS.remove(signal.SIGALRM)


@pytest.fixture(autouse=True)
def _signal_handlers_restored():
    """So would one that a command left behind, in every later test of this process."""
    before = {n: signal.getsignal(n) for n in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.fixture(scope="session")
def loop():
    # One for the whole run: grpc.aio does not take well to several loops in a process.
    thread = LoopThread()
    yield thread
    thread.close()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg", reason="the extra `postgres` is not installed")
    from tools.postgres import find_programs, throwaway_cluster

    if not (programs := find_programs()):
        pytest.skip("PostgreSQL's initdb is not installed")
    with throwaway_cluster(programs) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def start_pooler(postgres):
    """Takes PgBouncer's settings, and gives a context manager."""
    from tools.pgbouncer import find_program, throwaway_pooler

    if not (program := find_program()):
        pytest.skip("PgBouncer is not installed")
    return partial(throwaway_pooler, program, postgres)


@pytest.fixture(scope="session")
def pooler(start_pooler):
    with start_pooler() as started:
        yield started


@pytest.fixture
def store(request, tmp_path, clock, loop):
    place = tmp_path / "store"
    if request.config.getoption("postgres"):
        door = "pooler" if request.config.getoption("pooler") else "postgres"
        place = request.getfixturevalue(door).new_store_url()
    opened = Store(place, request.param, clock, loop)
    yield opened
    opened.check_and_close()


@pytest.fixture
def embedded(tmp_path, clock, loop):
    """For code that uses the public client alone, where one transport is enough."""
    opened = Store(tmp_path / "store", "embedded", clock, loop)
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
