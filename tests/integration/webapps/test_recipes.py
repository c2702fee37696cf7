"""The code of docs/recipes.md, run from the built wheel."""

import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path

import httpx
import pytest

from tests.support.processes import running, sidecar
from tests.support.wheel import installed

pytest.importorskip("fastapi", reason="FastAPI is not installed")

PAGE = Path(__file__).parents[3] / "docs" / "recipes.md"
CHAT, CONFTEST, A_TEST = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(), re.S | re.M)
# The model says the user's words, one by one. At `wait` it waits for a file named after them.
MYAPP = """
import asyncio, os
from fastapi import Header

def current_user(x_user: str = Header()):
    return x_user

async def generate(request):
    words = request["messages"][-1]["content"].split(" ")
    for word in words:
        while word == "wait" and not os.path.exists(words[0]):
            await asyncio.sleep(0.02)
        if word == "fail":
            raise RuntimeError("the model is away")
        yield word + " "
"""


@contextmanager
def worker(folder, target, module):
    """Real uvicorn. Yields an HTTP client of the user `ana`, with the server in its `process`."""
    environment = installed()["env"] | {"SESSIONDB_DB": str(target)}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        fd, url = listener.fileno(), f"http://127.0.0.1:{listener.getsockname()[1]}"
        command = [sys.executable, "-m", "uvicorn", f"{module}:app", "--fd", fd]
        with (
            running(
                [*command, "--log-level=error"], cwd=folder, env=environment, pass_fds=[fd]
            ) as process,
            httpx.Client(base_url=url, headers={"X-User": "ana"}, timeout=60, trust_env=False) as c,
        ):
            c.process = process
            yield c


@pytest.fixture(scope="module", params=["folder", "sidecar"])
def site(request, tmp_path_factory):
    """The application's folder and three of its workers, the last of which a test may kill."""
    folder = tmp_path_factory.mktemp("chat")
    (folder / "chat.py").write_text(CHAT)
    (folder / "doomed.py").write_text(CHAT.replace("LEASE_SECONDS = 15", "LEASE_SECONDS = 3"))
    (folder / "myapp.py").write_text(MYAPP)
    with ExitStack() as stack:
        target = folder / "state"
        if request.param == "sidecar":
            target = stack.enter_context(sidecar(target, **installed())).target
        modules = "chat", "chat", "doomed"
        yield folder, *(stack.enter_context(worker(folder, target, each)) for each in modules)


def new_chat(http):
    return f"/chats/{http.post('/chats').json()['id']}"


def send(http, chat, text):
    answer = http.post(f"{chat}/messages", json={"text": text})
    assert answer.status_code == 202
    return f"{chat}/replies/{answer.json()['reply_id']}"


def events(response):
    fields = {}
    for line in response.iter_lines():
        name, _, value = line.partition(": ")
        if name:
            fields[name] = json.loads(value) if name == "data" else value
        elif fields:
            yield fields
            fields = {}


def texts(response):
    return [event["data"] for event in events(response)]


def test_a_reply_survives_a_dropped_connection_and_has_one_driver(site):
    folder, first, second, _ = site
    reply = send(first, chat := new_chat(first), "go two\n\nlines wait é")

    with first.stream("GET", reply) as response:
        seen = list(islice(events(response), 2))
    assert second.post(f"{chat}/messages", json={"text": "me too"}).status_code == 409
    assert reply.endswith(second.get(chat).json()["reply_id"])
    with second.stream("GET", reply, headers={"Last-Event-ID": seen[-1]["id"]}) as response:
        (folder / "go").touch()
        rest = texts(response)

    assert [event["data"] for event in seen] == ["go ", "two\n\nlines "]
    assert rest == ["wait ", "é ", "done"]
    assert texts(first.get(reply)) == ["go ", "two\n\nlines ", *rest]
    stored = [(each["role"], each["content"]) for each in second.get(chat).json()["messages"]]
    assert stored == [("user", "go two\n\nlines wait é"), ("assistant", "go two\n\nlines wait é ")]


def test_users_have_only_their_own_chats(site):
    _, http, *_ = site
    reply, bo = send(http, chat := new_chat(http), "hello"), {"X-User": "bo"}

    assert http.get(chat, headers=bo).status_code == 404
    assert http.get(reply, headers=bo).status_code == 404
    assert http.post(f"{chat}/messages", json={"text": "hi"}, headers=bo).status_code == 404
    assert http.get("/chats", headers=bo).json() == []
    assert chat in [f"/chats/{each['id']}" for each in http.get("/chats").json()]
    assert {http.get(f"/chats/{name}").status_code for name in ("no", "%20", "x" * 2000)} == {404}


def test_a_chat_goes_on_after_its_model_fails_or_its_worker_is_killed(site):
    *_, other, doomed = site
    chat = new_chat(other)
    assert texts(other.get(send(other, chat, "so fail"))) == ["so ", "failed"]

    with other.stream("GET", send(doomed, chat, "never wait")) as response:
        stream = events(response)
        assert next(stream)["data"] == "never "
        doomed.process.kill()
        assert [event["data"] for event in stream] == ["failed"]

    assert texts(other.get(send(other, chat, "again"))) == ["again ", "done"]


def test_the_fixture_serves_its_test(tmp_path):
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "test_draft.py").write_text(A_TEST)
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]

    run = subprocess.run(command, cwd=tmp_path, env=installed()["env"], capture_output=True)

    assert b"1 passed" in run.stdout, run.stdout
