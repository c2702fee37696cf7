"""The examples run as they stand."""

import subprocess
import sys
from pathlib import Path

import sessiondb
from tests.support.helpers import fails
from tests.support.processes import sidecar

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"


def run(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def test_worker_and_critic(short_path):
    expected = [
        "worker: proposed a plan",
        "critic: Add a regression test (round 1)",
        "critic: approved the plan, with 2 tasks",
    ]

    assert run(EXAMPLES / "worker_and_critic.py").splitlines() == expected
    with sidecar(short_path) as server:
        assert run(EXAMPLES / "worker_and_critic.py", server.target).splitlines() == expected


def test_require_proof(short_path):
    assert run(EXAMPLES / "require_proof.py").splitlines() == [
        "refused: Task 1 has no passed proof. Have it verified first.",
        "completed: 1 task, with proof",
    ]
    with (
        sidecar(short_path, "--hooks", EXAMPLES / "require_proof.py") as server,
        sessiondb.connect(server.target) as db,
        fails(sessiondb.FailedPrecondition, "PROOF_REQUIRED"),
    ):
        db.add_task(db.create_session().id, "t", status="completed")
