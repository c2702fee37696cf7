"""A client that was made before a fork, in the built wheel, with the programs that really fork."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

import sessiondb
from tests.support.conditions import eventually
from tests.support.processes import running, sidecar
from tests.support.wheel import installed

FORKS = Path(__file__).with_name("forks.py")
EVERYWHERE = [
    "pool_while_threads_write_and_search",
    "callbacks_watches_and_waits_resume_in_the_parent_only",
    "a_lease_stays_the_parents",
    "asyncio_clients_grandchildren_and_new_clients",
    "subprocesses_pause_nothing",
]
EMBEDDED = ["hooks_guard_both", "a_child_keeps_no_lock_of_a_parent_killed_in_a_write"]
FOLDER = ["a_child_forked_during_a_hook_is_refused", "a_store_that_has_gone_is_not_made_anew"]
PROGRAMS = {
    "folder": EVERYWHERE + EMBEDDED + FOLDER,
    "sidecar": ["grpc_outlives_the_last_client", *EVERYWHERE, "a_wait_outlasts_many_forks"],
    "postgres": EVERYWHERE + EMBEDDED,
}
# The parent has used the client by the time it forks.
AT_IMPORT = """
import os, sessiondb
db = sessiondb.connect(os.environ["SESSIONDB_DB"])
db.create_session(session_id="s", title=str(os.getpid()))

def say():
    db.append_messages("s", [{"role": "user", "content": str(os.getpid())}])
"""
WSGI = """
def app(environ, start_response):
    say()
    start_response("200 OK", [])
    return [str(os.getpid()).encode()]
"""
CELERY = """
from celery import Celery
app = Celery(broker="filesystem://")
folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], "queue")
app.conf.broker_transport_options = folders | {"polling_interval": 0.05}
task = app.task(say, name="say")
for _ in range(4):
    task.delay()
"""
on_a_folder_and_a_sidecar = pytest.mark.parametrize("target", ["folder", "sidecar"], indirect=True)


@pytest.fixture
def target(request, short_path):
    if request.param == "sidecar":
        with sidecar(short_path, **installed()) as server:
            yield server.target
    elif request.param == "postgres":
        yield request.getfixturevalue("postgres").new_store_url()
    else:
        yield str(short_path)


@contextmanager
def family(arguments, target, folder, **options):
    """A Python program, none of whose descendants outlives the block."""
    environment = installed()["env"] | {"SESSIONDB_DB": target, "XDG_CACHE_HOME": str(folder)}
    environment |= options.pop("env", {})
    options |= {"cwd": folder, "env": environment, "start_new_session": True}
    with running([sys.executable, *arguments], **options) as parent:
        try:
            yield parent
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)


def writers(db):
    return [int(message.content) for message in db.list_messages("s")]


def run_programs(names, target, folder, **env):
    quiet = ["-W", "ignore::DeprecationWarning"]  # Python 3.12 warns of a fork beside threads.
    # gRPC says, as mere information, that a fork has met one of its threads at work.
    env["GRPC_VERBOSITY"] = "error"
    arguments = [*quiet, FORKS, target, *names]
    with family(arguments, target, folder, stderr=subprocess.STDOUT, env=env) as run:
        return run.communicate(timeout=100)[0], run.returncode


@pytest.mark.parametrize(("target", "names"), PROGRAMS.items(), indirect=["target"], ids=PROGRAMS)
def test_programs_that_fork(target, names, tmp_path):
    assert run_programs(names, target, tmp_path) == ("", 0)


@pytest.mark.parametrize("target", ["sidecar"], indirect=True)
def test_a_fork_with_grpcs_support_for_it_off(target, tmp_path):
    names = ["a_child_is_refused_if_grpc_cannot_fork"]
    assert run_programs(names, target, tmp_path, GRPC_ENABLE_FORK_SUPPORT="false") == ("", 0)


@on_a_folder_and_a_sidecar
def test_gunicorn_with_preload(target, tmp_path):
    pytest.importorskip("gunicorn", reason="gunicorn is not installed")
    (tmp_path / "site_.py").write_text(AT_IMPORT + WSGI)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        fd, url = listener.fileno(), f"http://127.0.0.1:{listener.getsockname()[1]}"
        command = ["-m", "gunicorn", "site_:app", "--preload", "--bind", f"fd://{fd}"]
        options = ["--workers", 2, "--threads", 2, "--no-control-socket"]
        with (
            family([*command, *options], target, tmp_path, pass_fds=[fd]) as master,
            httpx.Client(timeout=60, trust_env=False, headers={"Connection": "close"}) as http,
        ):
            answered = [int(http.get(url).text) for _ in range(4)]
            for _ in range(2):  # So that a worker which is forked later must answer.
                os.kill(killed := answered[-1], signal.SIGKILL)
                assert eventually(lambda pid=killed: not Path(f"/proc/{pid}").exists())
                answered.append(int(http.get(url).text))
            master.kill()
            master.wait()

            with sessiondb.connect(target) as db:
                assert db.get_session("s").title == str(master.pid)
                assert {*answered} <= {*writers(db)} - {master.pid}
                db.update_session("s", title="The dead master holds no lock")
                assert not db.check().faults


@on_a_folder_and_a_sidecar
def test_celery_with_prefork(target, tmp_path):
    pytest.importorskip("celery", reason="Celery is not installed")
    (tmp_path / "queue").mkdir()
    (tmp_path / "jobs.py").write_text(AT_IMPORT + CELERY)
    command = ["-m", "celery", "--quiet", "--app", "jobs", "worker", "--pool", "prefork"]
    options = ["--concurrency", 2, "--max-tasks-per-child", 1, "--hostname", "test@localhost"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    with (
        sessiondb.connect(target) as db,
        family([*command, *options, *alone], target, tmp_path) as main,
    ):
        assert eventually(lambda: db.list_sessions() and len(writers(db)) == 4)

        assert db.get_session("s").title == str(main.pid)
        assert len({*writers(db)} - {main.pid}) == 4
