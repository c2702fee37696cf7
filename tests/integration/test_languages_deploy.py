"""The deployment files' settings start a server that answers its probe and stops cleanly."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import COMMAND, running

DEPLOY = Path(__file__).parents[2] / "deploy"
VARIABLE = re.compile(r"(SESSIONDB_\w+)(?:=|\s+value: )(\S+)")


@pytest.mark.parametrize("name", ["Dockerfile", "kubernetes.yaml", "sessiondb.service"])
def test_a_server_runs_with_the_files_variables(name, short_path):
    servers_part = (DEPLOY / name).read_text().partition("      containers:")[0]
    variables = {
        key: re.sub(r"^(unix:)?/", rf"\1{short_path}/", value).replace(":7070", ":0")
        for key, value in VARIABLE.findall(servers_part)
    }
    documented = "".join(
        subprocess.check_output([*COMMAND, *words, "--help"], text=True)
        for words in ([], ["serve"])
    )
    assert {"SESSIONDB_DB", "SESSIONDB_LISTEN"} <= variables.keys()
    assert variables.keys() <= set(re.findall(r"SESSIONDB_\w+", documented))

    with running([*COMMAND, "serve"], env=os.environ | variables) as server:
        target = server.stdout.readline().removeprefix("Serving on ").strip()
        if not target.startswith("unix:"):
            variables["SESSIONDB_LISTEN"] = target
        said = subprocess.check_output([*COMMAND, "health"], env=os.environ | variables, text=True)
        server.terminate()

        assert said == f"{target} is serving.\n"
        assert server.wait() == 0
    assert (short_path / "var/lib/sessiondb/store/FORMAT").exists()
