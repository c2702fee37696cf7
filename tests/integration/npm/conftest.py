"""The TypeScript client as users get it: packed, and installed beside the real frameworks.

The files of `project/` are copied to a folder outside the checkout, and run there against a
sidecar. To keep what npm downloads between runs, name a folder in SESSIONDB_TEST_NPM.
"""

import fcntl
import json
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import pytest

import sessiondb
from tests.cli.commands import Command
from tests.support.processes import running, sidecar
from tools.npm import has_node

PROJECT = Path(__file__).parent / "project"
CLIENT = Path(__file__).parents[3] / "client/typescript"
INSTALL = ("npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")


def pytest_collection_modifyitems(items):
    for item in items:
        if "npm" in item.fixturenames:  # Any of them may be the one that waits for the install.
            item.add_marker(pytest.mark.timeout(900))


def run(folder, *command, env=None, given=None):
    done = subprocess.run(
        list(map(str, command)), cwd=folder, env=env, input=given, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def refresh(source, copy):
    copy.mkdir(parents=True, exist_ok=True)
    for path in copy.iterdir():
        if path.name != "node_modules":
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    left_out = shutil.ignore_patterns("node_modules", "dist")
    shutil.copytree(source, copy, ignore=left_out, dirs_exist_ok=True)


def install(package, project):
    refresh(CLIENT, package)
    run(package, *INSTALL)
    run(package, "npm", "pack")
    (tarball,) = package.glob("*.tgz")
    refresh(PROJECT, project)
    # npm takes a tarball whose name it has seen for the one that it installed then.
    run(project, *INSTALL, tarball.rename(package / f"{uuid.uuid4().hex}.tgz"))


@pytest.fixture(scope="session")
def npm_folder(tmp_path_factory, worker_id):
    """The installed project. Workers share it, and the first to ask installs it."""
    if not has_node():
        pytest.skip("Node and npm are not installed")
    of_run = tmp_path_factory.getbasetemp()
    of_run = of_run if worker_id == "master" else of_run.parent
    folder = Path(os.environ.get("SESSIONDB_TEST_NPM", of_run / "npm"))
    with (of_run / "npm.lock").open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        lock.seek(0)
        if not lock.read():
            install(folder / "package", folder / "project")
            lock.write("installed")
    return folder / "project"


@pytest.fixture(scope="session")
def npm_target():
    with tempfile.TemporaryDirectory() as folder, sidecar(Path(folder) / "store") as server:
        yield server.target
        Command(server.target)("check")


class Project:
    """Runs programs in the installed project. They find the sidecar in SESSIONDB_DB, and this
    test's namespace in SESSIONDB_NAMESPACE. `db` and `command` reach the same namespace."""

    def __init__(self, folder, target, home):
        self.folder, self.target, self.namespace = folder, target, uuid.uuid4().hex
        self.db = sessiondb.connect(target, namespace=self.namespace)
        self.command = Command(target)
        self._home = home
        # Nothing else is passed on, so that no framework finds a key or a user's own files.
        self.environment = {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "PYTHONPATH": os.environ.get("PYTHONPATH", ""),
            "HOME": str(home),
            "CLAUDE_CONFIG_DIR": str(home / "claude"),
            "OPENAI_AGENTS_DISABLE_TRACING": "1",
            "NO_COLOR": "1",
            "SESSIONDB_DB": target,
            "SESSIONDB_NAMESPACE": self.namespace,
        }

    def run(self, *command, given=None, **variables):
        """What the command prints. It must succeed."""
        return run(self.folder, *command, env=self.environment | variables, given=given)

    def start(self, *command):
        """A child to talk to, for a `with`."""
        return running(command, cwd=self.folder, env=self.environment, stdin=subprocess.PIPE)

    def prove(self, name, **variables):
        """Runs a file of vitest's, and returns how many tests it has. Each must run and pass."""
        path = self._home / "report.json"
        reporters = ("--reporter=default", "--reporter=json", f"--outputFile={path}")
        patience = ("--testTimeout=120000", "--hookTimeout=120000")
        self.run("node_modules/.bin/vitest", "run", name, *reporters, *patience, **variables)
        report = json.loads(path.read_text())
        assert report["numPassedTests"] == report["numTotalTests"] > 0, "A proof did not run."
        return report["numPassedTests"]

    def check_types(self, *names, emit=False):
        """Compiles files as a strict project would, against the frameworks' own types."""
        strict = ("--noEmit", str(not emit).lower(), "--strict", "--skipLibCheck", "--ignoreConfig")
        modern = ("--module", "nodenext", "--target", "es2023", "--types", "node")
        self.run("node_modules/.bin/tsc", *strict, *modern, *names)


@pytest.fixture
def npm(npm_folder, npm_target, tmp_path, monkeypatch):
    project = Project(npm_folder, npm_target, tmp_path)
    monkeypatch.setenv("SESSIONDB_NAMESPACE", project.namespace)
    with project.db:
        yield project
