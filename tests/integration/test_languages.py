"""Go, TypeScript and Python against real sidecars, and each client's own checks."""

import os
import secrets
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

import sessiondb
from tests.support.certificates import Authority
from tests.support.processes import running, sidecar

# The first run downloads and compiles gRPC.
pytestmark = pytest.mark.timeout(600)

ROOT = Path(__file__).parents[2]
GO, TYPESCRIPT = ROOT / "client/go", ROOT / "client/typescript"
# The clients' own tests start the `sessiondb` that is on PATH.
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
EXAMPLE_OUTPUT = """\
saved: Accept empty input
user: It fails on empty input
assistant: I will reproduce it first
a stale write was refused
"""
PYTHON_PEER = """
import os, sys, sessiondb
part, target = sys.argv[1:]
names = {"namespace": "NAMESPACE", "token": "TOKEN", "ca": "CA"}
names |= {"client_cert": "CERT", "client_key": "KEY"}
with sessiondb.connect(target, **{name: os.environ[key] for name, key in names.items()}) as db:
    if part == "save":
        db.save_tasks("shared", {"plan": {"goal": "naïve 🧪 from python"}})
        print("saved")
    elif part == "review":
        watch = db.watch(kinds="tasks_saved")
        print("ready", flush=True)
        event = next(watch)
        db.push_critic_feedback(event.session_id, f"{event.tasks.plan.goal}, seen by python")
    else:
        feedback = db.take_pending_critic_feedback("shared", wait_seconds=60).feedback
        print(f"{feedback}, taken by python")
"""


def run(*command, cwd=None, **variables):
    if shutil.which(command[0]) is None:
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def go_peer(tmp_path_factory):
    program = tmp_path_factory.mktemp("go") / "peer"
    run("go", "build", "-o", program, "./internal/peer", cwd=GO)
    return [program]


@pytest.fixture(scope="module")
def typescript(tmp_path_factory):
    """A copy of the package, built with `tsc --strict`. Other workers have their own."""
    folder = tmp_path_factory.mktemp("typescript") / "package"
    shutil.copytree(TYPESCRIPT, folder, ignore=shutil.ignore_patterns("node_modules", "dist"))
    run("npm", "ci", "--prefer-offline", "--no-audit", cwd=folder)
    run("npm", "run", "build", "--", "--strict", cwd=folder)
    return folder


@pytest.fixture
def peer(request):
    def command(language):
        if language == "go":
            return request.getfixturevalue("go_peer")
        if language == "typescript":
            return ["node", request.getfixturevalue("typescript") / "dist/test/peer.js"]
        return [sys.executable, "-c", PYTHON_PEER]

    return command


class Guarded:
    """A sidecar that wants mutual TLS and a token."""

    def __init__(self, folder, authority, target):
        self.folder, self.authority, self.target = folder, authority, target

    def admit(self, role="write"):
        """A peer's environment for a new namespace, which holds the session `shared`."""
        namespace, secret = uuid.uuid4().hex, secrets.token_urlsafe()
        with sessiondb.connect(self.folder / "store", namespace=namespace) as db:
            db.create_session(session_id="shared")
            db.set_critic("shared", {"enabled": True})
            db.create_token("peer", secret=secret, role=role)
        cert, key = self.authority.issue(namespace)
        files = {"CA": str(self.authority.cert), "CERT": str(cert), "KEY": str(key)}
        return {"NAMESPACE": namespace, "TOKEN": secret, **files}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded")
    authority = Authority(folder)
    cert, key = authority.issue("server")
    options = ["--listen", "127.0.0.1:0", "--require-token", "--tls-client-ca", authority.cert]
    with sidecar(folder / "store", *options, "--tls-cert", cert, "--tls-key", key) as server:
        yield Guarded(folder, authority, server.target)


@pytest.fixture
def plain_target(short_path):
    with sidecar(short_path / "store") as server:
        yield server.target


@pytest.mark.parametrize(
    ("saver", "reviewer", "taker"),
    [
        ("go", "typescript", "python"),
        ("typescript", "python", "go"),
        ("python", "go", "typescript"),
    ],
)
def test_one_saves_tasks_another_sees_the_event_and_the_third_takes_the_feedback(
    peer, guarded, saver, reviewer, taker
):
    variables = guarded.admit()

    def start(language, part):
        return running([*peer(language), part, guarded.target], env=ENVIRONMENT | variables)

    with start(taker, "take") as taking, start(reviewer, "review") as reviewing:
        assert reviewing.stdout.readline() == "ready\n"
        assert run(*peer(saver), "save", guarded.target, **variables) == "saved\n"
        feedback = taking.stdout.read()

    assert feedback == f"naïve 🧪 from {saver}, seen by {reviewer}, taken by {taker}\n"


@pytest.mark.parametrize("language", ["go", "typescript"])
def test_a_token_is_kept_to_its_role_and_namespace(peer, guarded, language):
    writer, reader = guarded.admit(), guarded.admit("read")
    refused = {
        "TOKEN_REQUIRED": writer | {"TOKEN": ""},
        "TOKEN_INVALID": writer | {"TOKEN": secrets.token_urlsafe()},
        "NAMESPACE_DENIED": writer | {"NAMESPACE": reader["NAMESPACE"]},
        "ROLE_DENIED": reader,
    }
    for reason, variables in refused.items():
        said = run(*peer(language), "save", guarded.target, **variables)
        assert said.startswith(f"error {reason} ")


@pytest.mark.parametrize("language", ["go", "typescript"])
def test_tls_needs_trust_on_both_sides(peer, guarded, language, tmp_path):
    variables = guarded.admit() | {"IMPATIENT": "1"}
    stranger = Authority(tmp_path, "stranger")
    no_tls = {"CA": "", "CERT": "", "KEY": ""}
    for target, change, advice in [
        (guarded.target, {"CA": str(stranger.cert)}, "its CA"),
        (guarded.target, {"CERT": "", "KEY": ""}, "client certificate"),
        (guarded.target.replace("grpcs", "grpc"), no_tls, "use grpcs://"),
    ]:
        said = run(*peer(language), "save", target, **variables | change)
        assert said.startswith("error SERVER_UNREACHABLE ")
        assert advice in said
        assert variables["TOKEN"] not in said


def test_go_is_formatted_and_vetted():
    assert run("gofmt", "-l", ".", cwd=GO) == ""
    run("go", "vet", "./...", cwd=GO)


def test_the_go_client_passes_its_own_tests():
    said = run("go", "test", "-count=1", "-v", "-bench=.", "-benchtime=32x", ".", cwd=GO)

    assert "--- PASS: TestAWriteWhoseAnswerIsLostInARestartIsAppliedOnce" in said
    assert "appends/s" in said


def test_the_typescript_client_passes_its_own_tests(typescript):
    assert "lost in a restart is applied once" in run("npm", "test", cwd=typescript)


def test_the_go_example_runs(plain_target):
    assert run("go", "run", "./example", cwd=GO, SESSIONDB_DB=plain_target) == EXAMPLE_OUTPUT


def test_the_typescript_example_runs(typescript, plain_target):
    said = run("npm", "run", "--silent", "example", cwd=typescript, SESSIONDB_DB=plain_target)

    assert said == EXAMPLE_OUTPUT


def test_the_rule_that_go_sets_guards_every_process(short_path, plain_target):
    pytest.importorskip("cel_expr_python", reason="the extra `rules` is not installed")

    said = run("go", "run", "./example/requireproof", cwd=GO, SESSIONDB_DB=plain_target)

    assert said.splitlines() == [
        "RULE_REJECTED: A task needs passed proof to be completed. Have it verified first.",
        "completed, with proof: Guard the first token",
    ]
    with (
        sessiondb.connect(short_path / "store") as db,
        pytest.raises(sessiondb.FailedPrecondition, match="needs passed proof"),
    ):
        db.add_task(db.create_session().id, "t", status="completed")
