"""The clients' shared stream, where the other end is not today's server."""

import asyncio
import os
import secrets
import shutil

import pytest

import sessiondb
from tests.integration.test_languages import EXAMPLE_OUTPUT, GO, run
from tests.support import first_release
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, say
from tests.support.processes import running, sidecar
from tests.support.streams import open_stream, streams_of

pytestmark = pytest.mark.timeout(600)

PROXY = """
const http2 = require("node:http2"), net = require("node:net");
const [front, back, manner] = process.argv.slice(1);
const upstream = http2.connect("http://localhost", { createConnection: () => net.connect(back) });
function pass(near, headers) {
  near.on("error", () => {});
  const shared = headers[":path"].endsWith("/Multiplex");
  if (shared && manner === "holds it back") return;
  if (shared && manner === "refuses it") {
    near.respond({ ":status": 403 });
    return near.end("<html>Forbidden</html>");
  }
  const far = upstream.request(headers).on("error", () => near.close());
  let trailers = {}, seen = 0;
  near.pipe(far);
  near.on("close", () => far.close(http2.constants.NGHTTP2_CANCEL));
  far.on("trailers", (given) => (trailers = given));
  far.on("response", (given, flags) => {
    if (near.closed) return;
    const endStream = Boolean(flags & http2.constants.NGHTTP2_FLAG_END_STREAM);
    if (endStream) return near.respond(given, { endStream });
    near.respond(given, { waitForTrailers: true });
    near.on("wantTrailers", () => near.sendTrailers(trailers));
    far.pipe(near);
    far.on("data", () => shared && manner === "cuts it" && ++seen === 3 && near.destroy());
  });
}
const proxy = http2.createServer().on("stream", pass);
proxy.listen(front, () => console.log("ready"));
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return first_release.unpack(tmp_path_factory.mktemp("released"))


@pytest.fixture
def old_target(released, short_path):
    folders = (str(released / name) for name in ("client", "engine", "proto/python", "service"))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    with sidecar(short_path / "store", env=environment, cwd=released) as server:
        assert (short_path / "store/FORMAT").read_text().split()[-1] == "1"
        yield server.target


def test_python_falls_back_on_the_first_releases_server(old_target):
    with sessiondb.connect(old_target) as db:
        db.create_session(session_id="s")
        assert eventually(lambda: streams_of(db)[-1].has_ended)
        for number in range(20):
            say(db, "s", str(number))

        assert contents(db, "s") == [str(number) for number in range(20)]
        assert not any(stream.has_opened for stream in streams_of(db))
        with fails(sessiondb.FailedPrecondition, "UNKNOWN_METHOD"):
            list(db.list_rules())


def test_go_falls_back_on_the_first_releases_server(old_target):
    assert run("go", "run", "./example", cwd=GO, SESSIONDB_DB=old_target) == EXAMPLE_OUTPUT


def test_the_first_releases_client_still_reads_errors(released, short_path):
    with sidecar(short_path) as server, first_release.running(released) as evaluate:
        said = evaluate(f"sessiondb.connect({server.target!r}).get_session('ghost')")

    assert said == "SESSION_NOT_FOUND"


@pytest.mark.parametrize("manner", ["carries it", "cuts it", "refuses it", "holds it back"])
def test_each_write_is_applied_once_through_a_proxy(short_path, manner):
    if shutil.which("node") is None:
        pytest.skip("node is not installed")
    front = short_path / "front"
    texts = [secrets.token_hex(size) for size in (1, 10, 100, 3_000, 40_000) * 6]

    async def write(db):
        for start in range(0, len(texts), 5):
            some = ([{"role": "user", "content": text}] for text in texts[start : start + 5])
            await asyncio.gather(*(db.append_messages("s", each) for each in some))

    with (
        sidecar(short_path / "store") as server,
        running(["node", "-e", PROXY, front, server.target.removeprefix("unix:"), manner]) as proxy,
    ):
        assert proxy.stdout.readline() == "ready\n"
        with sessiondb.connect(f"unix:{front}") as db:
            db.create_session(session_id="s")
            stream = open_stream(db) if manner in ("carries it", "cuts it") else None
            asyncio.run(write(sessiondb.AsyncClient(db._transport)))

            assert sorted(contents(db, "s")) == sorted(texts)
            assert stream is None or stream.has_ended == (manner == "cuts it")
