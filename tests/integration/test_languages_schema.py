"""What any language can rely on: reflection, and a schema that does not break."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sessiondb
from tests.support.processes import sidecar

ROOT = Path(__file__).parents[2]


def tool(name):
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    return found or pytest.skip(f"{name} is not installed")


def test_the_manuals_grpcurl_commands_work_without_the_proto_files(short_path):
    tool("grpcurl")
    page = (ROOT / "docs/languages.md").read_text()
    script = next(code for code in re.findall(r"```sh\n(.*?)```", page, re.S) if "grpcurl" in code)

    with sidecar(short_path / "store", "--listen", "127.0.0.1:0") as server:
        script = script.replace("127.0.0.1:7070", server.target.removeprefix("grpc://"))
        said = subprocess.check_output(["sh", "-ec", script], cwd=short_path, text=True)
        with sessiondb.connect(server.target, namespace="demo") as db:
            stored = [message.content for message in db.list_messages("s1")]

    assert "sessiondb.v1.TaskService\n" in said
    assert "string request_id = 100;" in said
    listed = json.loads(said[said.rindex("\n{") :])
    assert [message["content"] for message in listed["messages"]] == stored == ["Hello"]


@pytest.mark.parametrize(
    ("file", "field"),
    [("v1/errors.proto", "reason"), ("stored/v1/records.proto", "fingerprint")],
)
def test_the_baseline_catches_a_renumbered_field(tmp_path, file, field):
    shutil.copy(ROOT / "buf.yaml", tmp_path)
    path = shutil.copytree(ROOT / "proto/sessiondb", tmp_path / "proto/sessiondb") / file
    path.write_text(re.sub(rf" {field} = \d+;", f" {field} = 999;", path.read_text()))

    command = [tool("buf"), "breaking", "--against", ROOT / "proto/baseline.binpb"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert done.returncode != 0
    assert re.search(rf'{file}.*"{field}".* was deleted', done.stdout)
