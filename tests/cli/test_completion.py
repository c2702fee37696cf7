"""What Tab offers, in a real bash."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

_TAB = """
eval "$(sessiondb completion bash)"
COMP_WORDS=(sessiondb "$@") COMP_CWORD=$#
_sessiondb_completion sessiondb
printf '%s\\n' "${COMPREPLY[@]}"
"""


@pytest.fixture
def tab(plain_environment):
    if sys.platform != "linux" or not shutil.which("bash"):
        pytest.skip("needs bash 4.4 or later")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def press(*words):
        command = ["bash", "-c", _TAB, "bash", *map(str, words)]
        environment = {**os.environ, "PATH": path}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        assert done.stderr == ""
        return done.stdout.split()

    return press


def test_commands_options_and_methods_complete(tab):
    assert tab("sav") == ["savings"]
    assert tab("show", "--la") == ["--last"]
    assert tab("call", "CreateSe") == ["CreateSession"]
    assert tab("call", "create_se") == ["create_session"]


def test_ids_complete_unless_the_shell_would_interpret_them(tab, db, tmp_path):
    for session_id in ("fix-1", "fix $(date)", "fix\n2", "other"):
        db.create_session(session_id=session_id)

    assert tab("--db", tmp_path / "store", "show", "fi") == ["fix-1"]


def test_completing_makes_no_store_and_asks_no_server(tab, tmp_path):
    assert tab("show", "") == []
    for target in (tmp_path / "typo", f"unix:{tmp_path}/none.sock", "wrong://"):
        assert tab("--db", target, "show", "") == []
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_get_their_script(run, shell):
    assert f"_SESSIONDB_COMPLETE={shell}_complete" in run("completion", shell).stdout
