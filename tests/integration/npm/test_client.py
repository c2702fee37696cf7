"""The client itself, under the tools that its users load, bundle, trace and compile it with."""

import json
import os
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import sessiondb
from tests.support import first_release
from tests.support.processes import sidecar

README = Path(__file__).parents[3] / "client/typescript/README.md"
TOUR = {
    "messages": 10,
    "status": "IN_PROGRESS",
    "data": "hi",
    "names": ["NotFound"] * 3,
    "kinds": [True, True, False],
    "reason": "SESSION_NOT_FOUND",
}
THINKING = {"type": "thinking", "thinking": "I need the tool.", "signature": "c2lnbmVk"}
CALL = {"type": "tool_use", "id": "toolu_1", "name": "weather", "input": {"city": "Oslo"}}


def examples_in(readme):
    return "\n".join(re.findall(r"```ts\n(.*?)```", readme.read_text(), re.DOTALL))


@pytest.mark.parametrize("program", ["required.cjs", "imported.mjs", "mixed.mjs"])
def test_it_loads_as_either_kind_of_module_and_as_both(npm, program):
    # Node 20.19 and later can require an ES module, which would hide a missing CommonJS build.
    said = npm.run("node", "--no-experimental-require-module", f"client/{program}")

    assert json.loads(said) == TOUR


def test_it_loads_under_jest(npm, tmp_path):
    seen = tmp_path / "seen.json"
    jest = ("node_modules/.bin/jest", f"--cacheDirectory={tmp_path}")

    npm.run(*jest, "--testMatch", "**/client/jest.cjs", SEEN=str(seen))

    assert json.loads(seen.read_text()) == TOUR


@pytest.mark.parametrize(("source", "kind"), [("imported.mjs", "esm"), ("required.cjs", "cjs")])
def test_a_minified_bundle_runs_with_no_packages_beside_it(npm, tmp_path, source, kind):
    options = ("--bundle", "--minify", "--platform=node", f"--format={kind}")
    npm.run(
        "node_modules/.bin/esbuild", f"client/{source}", *options, f"--outfile={tmp_path}/{source}"
    )

    assert json.loads(npm.run("node", tmp_path / source)) == TOUR


def test_opentelemetry_gets_a_span_for_each_call(npm):
    spans = json.loads(npm.run("node", "--import", "./client/tracing.mjs", "client/traced.mjs"))

    assert spans == [["CreateSession", False]] * 20 + [["GetSession", True]]


def test_the_sdks_own_objects_are_items_and_they_take_the_requests(npm):
    npm.check_types("client/sdks.test.ts")

    assert npm.prove("client/sdks.test.ts") == 5


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return first_release.unpack(tmp_path_factory.mktemp("released"))


def test_what_compiled_against_the_first_release_still_does(npm, released):
    source, copy = released / "client/typescript", npm.folder / "first-release"
    for part in ("src", "test", "example"):  # Without its package.json, "sessiondb" is today's.
        shutil.copytree(source / part, copy / part)
    (copy / "readme.ts").write_text(examples_in(source / "README.md"))
    programs = [copy / "readme.ts", *copy.glob("test/*.ts"), *copy.glob("example/*.ts")]

    npm.check_types("client/compatible.ts", "client/typed.cts", *programs)


def test_it_calls_the_first_releases_server(npm, released, short_path):
    folders = (str(released / name) for name in ("client", "engine", "proto/python", "service"))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}

    with sidecar(short_path / "store", env=environment, cwd=released) as server:
        said = npm.run("node", "client/imported.mjs", SESSIONDB_DB=server.target)

    assert json.loads(said) == TOUR
    assert (short_path / "store/FORMAT").read_text().split()[-1] == "1"


class Model(BaseHTTPRequestHandler):
    """Anthropic's Messages API: it calls the tool, and then answers."""

    def do_POST(self):
        self.server.requests.append(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        turn = len(self.server.requests)
        content = [THINKING, CALL] if turn == 1 else [{"type": "text", "text": "3 degrees."}]
        reply = {"type": "message", "id": f"msg_{turn}", "role": "assistant", "content": content}
        reply |= {"model": "claude-sonnet-4-5", "usage": {"input_tokens": 100, "output_tokens": 20}}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


@pytest.fixture
def model():
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_the_readme_compiles_and_prints_what_it_says(npm, model, tmp_path):
    program = examples_in(README)
    (npm.folder / "readme.ts").write_text(f"process.chdir({json.dumps(str(tmp_path))});\n{program}")
    npm.check_types("readme.ts")
    npm.run("node_modules/.bin/esbuild", "readme.ts", "--target=node20", "--outfile=readme.mjs")
    url = f"http://127.0.0.1:{model.server_port}"

    said = npm.run("node", "readme.mjs", ANTHROPIC_BASE_URL=url, ANTHROPIC_API_KEY="dummy")

    promised = re.findall(r"console\.log\(.*\); // (.*)", program)
    assert [line for line in said.splitlines() if line in promised] == promised
    first, second = model.requests
    assert set(first) == {"model", "max_tokens", "tools", "messages"}
    assert second["messages"][1] == {"role": "assistant", "content": [THINKING, CALL]}
    assert second["messages"][2]["content"][0]["tool_use_id"] == CALL["id"]
    with sessiondb.connect(tmp_path / "state") as db:
        (session,) = db.list_sessions()
        assert db.get_cost(session.id).total_tokens == 240
