import json

import pytest

from sessiondb_engine.methods import METHODS
from tests.cli.commands import Command
from tests.support.helpers import user
from tests.support.stores import Store


@pytest.mark.parametrize(
    "name", ["CreateSession", "create_session", "/sessiondb.v1.SessionService/CreateSession"]
)
def test_an_answer_has_schema_names_numbers_and_times(run, name):
    session = run.call(name, {"session_id": "s1", "created_at": "2025-01-01T02:00:00+02:00"})

    assert (session["id"], session["revision"], session["message_count"]) == ("s1", 1, 0)
    assert session["created_at"] == "2025-01-01T00:00:00Z"
    assert "pinned_at" not in session


def test_the_request_may_come_from_standard_input(run, db):
    run("call", "CreateSession", "-", input='{"session_id": "é"}'.encode("utf-16"))

    assert db.get_session("é").id == "é"


def test_what_is_printed_can_be_sent_back(run, db):
    db.create_session(session_id="a")
    db.create_session(session_id="b")
    db.append_messages("a", [user("x", payload=b"\xff\0", kind="summary"), user("y", payload="é")])
    db.save_tasks("a", {"plan": {"status": "executing"}, "tasks": [{"id": "1"}]})
    messages = run.call("ListMessages", {"session_id": "a"})["messages"]
    tasks = run.call("GetTasks", {"session_id": "a"})

    run.call("AppendMessages", {"session_id": "b", "messages": messages})
    saved = run.call("SaveTasks", {"session_id": "b", "tasks": tasks})

    assert [each["payload"] for each in messages] == [{"base64": "/wA="}, "é"]
    assert list(db.list_messages("b")) == list(db.list_messages("a"))
    assert (saved["plan"]["status"], saved["tasks"]) == ("executing", tasks["tasks"])


def test_null_clears_a_field_of_an_update(run, db):
    db.create_session(session_id="s1", title="Old", owner="ada")

    session = run.call("UpdateSession", {"session_id": "s1", "title": None})

    assert (session["title"], session["owner"]) == ("", "ada")


@pytest.mark.parametrize("transport", ["embedded", "grpc"])
@pytest.mark.usefixtures("plain_environment")
def test_batch_and_watch(transport, tmp_path, clock, loop):
    store = Store(tmp_path / "store", transport, clock, loop)
    run = Command(store.target)
    requests = [
        {"@type": "CreateSession", "session_id": "s1"},
        {"@type": "get_session", "session_id": "absent"},
        {"@type": "AppendMessages", "session_id": "s1", "messages": [user("Hi")]},
    ]
    watch = json.dumps({"from_oldest": True, "kinds": ["messages_appended"]})
    try:
        results = run.call("Batch", {"requests": requests, "independent": True})["results"]
        events = run("call", "Watch", watch, "--idle-seconds", 0).stdout.splitlines()
    finally:
        store.check_and_close()

    assert (results[0]["response"]["@type"], results[0]["response"]["id"]) == ("Session", "s1")
    assert results[1]["error"]["facts"] == {"session_id": {"text": "absent"}}
    assert [json.loads(each)["kind"] for each in events] == ["messages_appended"]


@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        (["GetSesion"], 1, "Did you mean GetSession?"),
        (["GetSession", "{session_id: s1}"], 2, "line 1, column 2"),
        (["GetSession", "[]"], 1, "must be a JSON object"),
        (["UpdateSession", '{"sessionId": "s1"}'], 1, "Did you mean session_id?"),
        (["GetSession", '{"session_id": "s1"}'], 1, "session not found"),
        (["ListMessages", '{"view": "all"}'], 1, "Use one of: live, log"),
        (["PutValue", '{"data": {"base64": "*"}}'], 1, "valid base64"),
        (["Batch", '{"requests": [{}]}'], 1, '"@type"'),
        (["GetStats", "--idle-seconds", "1"], 2, "is for Watch"),
    ],
)
def test_a_mistake_is_explained(run, arguments, status, advice):
    assert advice in run("call", *arguments, status=status).stderr


def test_with_no_method_it_lists_them_all(run):
    names = [method.name for method in METHODS]

    assert [row.split()[0] for row in run("call").stdout.splitlines()[1:]] == names
    assert [each["name"] for each in run.json("call")["methods"]] == names
