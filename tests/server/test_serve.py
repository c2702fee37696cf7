"""The real `sessiondb serve`, in a process of its own."""

import os
import queue
import signal
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from tests.support.helpers import contents, fails, say, user
from tests.support.processes import COMMAND, sidecar


def refusal(store, *arguments):
    command = [*COMMAND, "--db", str(store), "serve", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode in (1, 2)
    assert "Traceback" not in result.stderr
    return result.stderr


def test_the_default_socket_is_private_and_has_one_server(short_path):
    with sidecar(short_path / "50% #?") as server, sessiondb.connect(server.target) as db:
        path = short_path / "50% #?" / "sessiondb.sock"
        assert server.target == f"unix:{path}"
        assert stat.S_IMODE(path.stat().st_mode) == 0o600

        assert "another server is running" in refusal(
            short_path / "other", "--listen", server.target
        )
        assert db.create_session(session_id="s").id == "s"


def test_a_store_with_a_long_path_gets_a_short_socket(tmp_path, short_path):
    environment = os.environ | {"TMPDIR": str(short_path)}
    with sidecar(tmp_path / ("x" * 120), env=environment) as server:
        assert server.target.startswith(f"unix:{short_path}")
        with sessiondb.connect(server.target) as db:
            assert db.get_stats().sessions == 0


def test_loopback_tcp_has_one_server_and_ignores_proxies(short_path, monkeypatch):
    with (
        sidecar(short_path / "a", "--listen", "localhost:0") as server,
        socket.create_server(("127.0.0.1", 0)) as silent_proxy,
    ):
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{silent_proxy.getsockname()[1]}")
        with sessiondb.connect(server.target) as db:
            assert db.get_stats().sessions == 0
        port = server.target.rpartition(":")[2]
        assert "in use" in refusal(short_path / "b", "--listen", f"localhost:{port}")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--listen", "nonsense"], "is not an address"),
        (["--listen", "unix:{store}/FORMAT"], "not a socket"),
        (["--hooks", "no_such_module"], "cannot import no_such_module"),
        (["--hooks", "json"], "has no function register"),
    ],
)
def test_serve_refuses(short_path, arguments, said):
    assert said in refusal(short_path, *(each.format(store=short_path) for each in arguments))


def test_hooks_from_a_file_guard_every_namespace(short_path):
    (short_path / "guard.py").write_text(
        "def register(db):\n"
        "    db.add_hook('session_deleted', keep)\n"
        "def keep(txn, change):\n"
        "    raise PermissionError(f'{change.namespace} keeps its sessions')\n"
    )
    with (
        sidecar(short_path / "store", "--hooks", short_path / "guard.py") as server,
        sessiondb.connect(server.target, namespace="team") as db,
    ):
        with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED", match="team keeps its sessions"):
            db.delete_session(db.create_session().id)
        with fails(sessiondb.FailedPrecondition, "HOOKS_NEED_THE_STORE"):
            db.add_hook(None, print)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_calls_ride_out_a_restart_and_apply_once(short_path, ending):
    heard = queue.Queue()

    def write(db, name):
        for number in range(60):
            db.append_messages("s", [user(f"{name}{number}")])

    with (
        sidecar(short_path) as first,
        sessiondb.connect(first.target) as db,
        ThreadPoolExecutor(5) as pool,
    ):
        db.create_session(session_id="s")
        db.set_critic("s", {})
        db.on("messages_appended", heard.put)
        take = pool.submit(db.take_pending_critic_feedback, "s", wait_seconds=60)
        writers = [pool.submit(write, db, name) for name in "abcd"]
        events = [heard.get(timeout=30) for _ in range(10)]

        first.send_signal(ending)
        assert first.wait() == (0 if ending == signal.SIGTERM else -signal.SIGKILL)
        assert (short_path / "sessiondb.sock").exists() == (ending == signal.SIGKILL)

        with sidecar(short_path):
            for writer in writers:
                writer.result()
            db.push_critic_feedback("s", "after the restart")
            assert take.result().feedback == "after the restart"
            assert sorted(contents(db, "s")) == sorted(f"{a}{n}" for a in "abcd" for n in range(60))
            events += [heard.get(timeout=30) for _ in range(230)]
            assert [event.first_seq for event in events] == list(range(1, 241))
            db.close()


def test_an_absent_server_is_unavailable(short_path):
    with (
        sessiondb.connect(f"unix:{short_path}/none", timeout_seconds=0.3) as db,
        fails(sessiondb.Unavailable, "SERVER_UNREACHABLE", match="sessiondb serve"),
    ):
        say(db, "s", "hello")


def test_it_can_stop_when_its_input_ends(short_path):
    with sidecar(short_path, "--exit-with-stdin", stdin=subprocess.PIPE) as server:
        print("ignored", file=server.stdin, flush=True)
        with sessiondb.connect(server.target) as db:
            assert db.get_stats().sessions == 0

        server.stdin.close()

        assert server.wait() == 0
