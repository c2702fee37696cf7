import asyncio
import json

import pytest

import sessiondb
from sessiondb import to_json
from tests.cli.commands import Command
from tests.support.helpers import say


@pytest.fixture
def db(embedded):
    db = embedded.connect()
    say(db, db.create_session(session_id="s", labels={"k": "v"}).id, "a", "b", "c")
    return db


def test_a_message_has_readable_enums_times_and_bytes(db, embedded):
    db.put_value(["k"], b"\xff")
    session, task = db.get_session("s"), to_json(db.add_task("s", "Do", status="in_progress"))

    assert task["status"] == "in_progress"
    assert to_json(session)["created_at"] == to_json(session.created_at) == "2026-05-01T09:00:00Z"
    assert (to_json(session)["message_count"], to_json(session.labels)) == (3, {"k": "v"})
    assert "pinned_at" not in to_json(session)
    assert to_json(db.get_value(["k"]))["data"] == {"base64": "/w=="}
    assert to_json(session) == Command(embedded.target).call("GetSession", {"session_id": "s"})


def test_every_kind_of_result_becomes_plain_data(db):
    changes = []
    db.add_hook("session_updated", lambda _, change: changes.append(change))
    with db.batch() as batch:
        renamed = batch.update_session("s", title="New")
    with pytest.raises(sessiondb.NotFound) as missing:
        db.get_session("nope")

    data = to_json(
        {
            "listing": db.list_messages("s", page_size=2),
            "repeated": next(db.list_messages("s").pages()).messages,
            "request": db.build_request("s", format="anthropic", max_tokens=100),
            "others": (renamed, changes[0], missing.value, None),
        }
    )

    assert json.loads(json.dumps(data)) == data
    assert [message["content"] for message in data["listing"]] == ["a", "b", "c"]
    assert data["repeated"] == data["listing"]
    assert data["request"]["messages"][0]["role"] == "user"
    session, change, error, _ = data["others"]
    assert (session["title"], change["new"]["title"], change["old"]["title"]) == ("New", "New", "")
    assert (error["error"], error["facts"]) == ("NotFound", {"session_id": "nope"})


def test_what_is_no_finished_result_is_refused_with_advice(db, embedded):
    async_db = sessiondb.connect_async(embedded.target)
    refused = [(db.watch(), "never end"), (async_db.list_sessions(), "Await"), (db, "Give the")]

    for given, advice in refused:
        with pytest.raises(sessiondb.InvalidArgument, match=advice):
            to_json([given])
    assert str(async_db.list_sessions()).startswith("<AsyncListing of sessions: await it")
    asyncio.run(async_db.close())
