"""Who gets an answer, and the command that starts the server."""

import signal
import socket
import subprocess
import sys

import httpx
import pytest

from tests.cli.commands import Command
from tests.support.processes import COMMAND, running
from tests.web.site import Site


def test_nothing_is_shown_without_the_token(site, db):
    db.create_session(title="Private")

    for path in ("/", "/sessions", "/static/page.css", f"{site.root}x/", site.root[:-1], "/é/"):
        response = site.http.get(path)
        assert (response.status_code, "Private" in response.text) == (403, False)
        assert site.root not in response.text
    assert "Private" in site.http.get(site.root, follow_redirects=True).text


@pytest.mark.parametrize(
    ("listening", "accepted", "refused"),
    [
        ("127.0.0.1", ["LOCALHOST:9", "127.0.0.1", "[::1]:9"], ["192.0.2.1", "localhost@a.test"]),
        ("box.test", ["box.test:9"], ["a.box.test", "127.0.0.1.a.test"]),
        ("0.0.0.0", ["192.0.2.1:9"], ["a.test", ""]),
    ],
)
def test_the_host_header_is_checked(db, loop, listening, accepted, refused):
    site = Site(db, loop, listening)

    for host in accepted + refused:
        site.get("static/page.css", 200 if host in accepted else 421, {"Host": host})


def test_every_answer_has_the_policy_and_only_reading_is_allowed(site):
    answers = [
        site.get(""),
        site.get("nowhere", 404),
        site.http.get("/"),
        site.http.post(site.root),
    ]

    assert answers[-1].status_code == 405
    for response in answers:
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert response.headers["Referrer-Policy"] == "no-referrer"


def test_a_password_in_the_target_is_not_shown(db, loop):
    for target in ("postgresql://me:hunter2@db/x", "postgresql://db/x?password=hunter2"):
        assert "hunter2" not in Site(db, loop, target=target).get("").text


def test_the_command_serves_on_loopback_until_interrupted(db, tmp_path):
    db.create_session(title="Fix the parser")

    with running([*COMMAND, "--db", tmp_path / "store", "ui"], stderr=subprocess.PIPE) as process:
        address = process.stdout.readline().split()[-1]
        assert address.startswith("http://127.0.0.1:")
        assert "Fix the parser" in httpx.get(address, timeout=60, trust_env=False).text
        process.send_signal(signal.SIGINT)

        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_the_command_says_why_it_cannot_start(db, tmp_path, monkeypatch):
    run = Command(tmp_path / "store")

    assert "There is no store at" in Command(tmp_path / "typo")("ui", status=1).stderr
    assert "HOST:PORT" in run("ui", "--listen", "70000", status=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in run("ui", "--listen", taken.getsockname()[1], status=1).stderr
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "pip install '.[ui]'" in run("ui", status=1).stderr
