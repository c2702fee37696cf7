"""The real server as an operator meets it: variables, logs, metrics, probes and signals."""

import json
import logging
import os
import queue
import subprocess
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner

import sessiondb
from sessiondb_service.cli.commands.serve import serve
from sessiondb_service.cli.main import main
from sessiondb_service.grpc.logs import LineFormatter
from tests.cli.commands import Command
from tests.support.certificates import Authority
from tests.support.helpers import contents, fails, say
from tests.support.metrics import scrape
from tests.support.processes import sidecar

# It breaks a handler, so that the text of a message gets into an unexpected exception.
FAULTY_HOOKS = """
from sessiondb_engine.core.operations import OPERATIONS, Operation
from sessiondb_proto.v1.transcripts_pb2 import EstimateTokensRequest as Request

def register(db):
    OPERATIONS[Request] = Operation(OPERATIONS[Request].method, lambda _, r: int(str(r)), None)
"""
SLOW_HOOKS = """
import sys

def register(db):
    db.add_hook("messages_appended", lambda *_: (print("held", flush=True), sys.stdin.readline()))
"""


def test_every_flag_of_serve_has_its_variable():
    variables = {option.opts[0]: option.envvar for option in serve.params}

    assert variables["--tls-client-ca"] == "SESSIONDB_TLS_CLIENT_CA"
    assert all(variables.values())


def test_a_server_set_up_by_variables_logs_and_counts_but_tells_no_secret(short_path):
    authority = Authority(short_path)
    cert, key = authority.issue("server")
    (short_path / "faulty.py").write_text(FAULTY_HOOKS)
    store = short_path / "store"
    secret = Command(store)("token", "create", "root", "--role", "admin").stdout.strip()
    variables = {
        "SESSIONDB_LISTEN": "localhost:0",
        "SESSIONDB_TLS_CERT": str(cert),
        "SESSIONDB_TLS_KEY": str(key),
        "SESSIONDB_REQUIRE_TOKEN": "true",
        "SESSIONDB_REDACT": "model,branch",
        "SESSIONDB_METRICS": "127.0.0.1:0",
        "SESSIONDB_LOG_LEVEL": "DEBUG",
        "SESSIONDB_HOOKS": str(short_path / "faulty.py"),
    }
    with (
        sidecar(store, env=os.environ | variables, stderr=subprocess.PIPE) as server,
        sessiondb.connect(server.target, token=secret, ca=authority.cert) as db,
        sessiondb.connect(server.target, token="PRIVATE-wrong", ca=authority.cert) as stranger,
    ):
        assert db.update_live_state("s", model="m", branch="b").model == ""
        say(db, "s", "PRIVATE words")
        with fails(sessiondb.Internal) as unexpected:
            db.estimate_tokens([{"role": "user", "content": "PRIVATE words"}])
        with fails(sessiondb.Unauthenticated) as refused:
            stranger.get_stats()
        credentials = {"SESSIONDB_TOKEN": secret, "SESSIONDB_CA": str(authority.cert)}
        made = Command(server.target).json(
            "token", "create", "t", "--role", "read", env=credentials
        )
        probe = credentials | {"SESSIONDB_LISTEN": server.target.removeprefix("grpcs://")}
        assert Command(store)("health", env=probe).stdout == f"{server.target} is serving.\n"
        metrics = scrape(json.loads(server.stderr.readline())["url"])
        server.terminate()
        log = server.stderr.read()

    told = f"{log} {metrics} {unexpected.value} {refused.value}"
    assert [text for text in ("PRIVATE", secret, made["secret"]) if text in told] == []
    records = {(each := json.loads(line))["message"]: each for line in log.splitlines()}
    assert records["A request failed unexpectedly"]["exceptions"][0]["type"] == "ValueError"
    assert "faulty.py" in records["A request failed unexpectedly"]["exceptions"][0]["stack"][-1]
    assert records["Refused a call"]["reason"] == "TOKEN_INVALID"
    assert records["Created a token"]["token_id"] == made["id"]
    assert list(records)[-2:] == ["Draining", "Stopped"]
    assert metrics["sessiondb_calls_total", "OK", "AppendMessages"] == 1
    assert metrics["sessiondb_calls_total", "UNAUTHENTICATED", "GetStats"] == 1
    assert metrics["sessiondb_call_seconds_count", "AppendMessages"] == 1
    assert metrics["sessiondb_calls_in_flight",] == 0


def test_no_form_of_log_record_gives_an_exceptions_text():
    veto = sessiondb.FailedPrecondition("HOOK_REJECTED", "PRIVATE", hook="guard")
    veto.__cause__ = KeyError("PRIVATE")
    records = [
        {"msg": "Failed: %s", "args": (veto,)},
        {"msg": "Failed", "exc_info": (type(veto), veto, None)},
        {"msg": ValueError("PRIVATE")},
        {"msg": "%d\nforged line", "args": ("PRIVATE",)},
        {"name": "asyncio", "msg": "Task failed\nfuture: <Task exception=KeyError('PRIVATE')>"},
    ]

    for as_json in (True, False):
        lines = [LineFormatter(as_json).format(logging.makeLogRecord(each)) for each in records]
        assert not any("PRIVATE" in line or "\n" in line for line in lines)
        assert "Failed: FailedPrecondition HOOK_REJECTED by guard" in lines[0]
        assert "KeyError" in lines[1]


def test_sigterm_lets_a_call_in_flight_finish_while_probes_fail(short_path):
    (short_path / "slow.py").write_text(SLOW_HOOKS)
    store, pipes = short_path / "store", {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (
        sidecar(store, "--hooks", short_path / "slow.py", **pipes) as server,
        sessiondb.connect(server.target) as db,
        ThreadPoolExecutor(1) as pool,
    ):
        assert Command(store).json("health")["servers"][0]["serving"]
        append = pool.submit(say, db, db.create_session().id, "in flight")
        assert server.stdout.readline() == "held\n"

        server.terminate()
        assert any("Draining" in line for line in server.stderr)
        while CliRunner().invoke(main, ["--db", str(store), "health"]).exit_code == 0:
            pass
        server.stdin.close()

        assert append.result().revision
        assert server.wait() == 0
    assert "sessiondb serve" in Command(store)("health", status=1).stdout


def test_calls_watches_and_callbacks_move_on_when_a_server_dies(site, loop):
    heard, survivor = queue.Queue(), site.serve().removeprefix("grpc://")
    with (
        sidecar(site.path, "--listen", "127.0.0.1:0") as doomed,
        ThreadPoolExecutor(2) as pool,
    ):
        target = f"{doomed.target},{survivor}"
        db = site.connect(target)
        db.create_session(session_id="s")
        db.on("messages_appended", heard.put)
        watch = db.watch(kinds="messages_appended")
        watched = pool.submit(lambda: [next(watch).first_seq for _ in range(40)])
        writer = pool.submit(lambda: [say(db, "s", str(number)) for number in range(39)])
        called = [heard.get(timeout=60).first_seq for _ in range(5)]

        doomed.kill()
        doomed.wait()
        writer.result()
        say(db, "s", "39")

        called += [heard.get(timeout=60).first_seq for _ in range(35)]
        assert watched.result() == called == list(range(1, 41))
    assert contents(db, "s") == [str(number) for number in range(40)]
    latecomer = sessiondb.connect_async(target)
    assert loop.run(latecomer.get_stats()).messages == 40
    loop.run(latecomer.close())
    probed = Command(target).json("health", status=1)["servers"]
    assert [server["serving"] for server in probed] == [False, True]
