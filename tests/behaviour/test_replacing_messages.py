"""Replacing a run of the live view, finding ids, and messages that go to the log alone."""

import pytest

import sessiondb
from tests.support.helpers import fails, user
from tests.support.transcripts import lettered, texts


@pytest.mark.parametrize(
    ("run", "new", "expected"),
    [("01", "ab", "ab23"), ("12", "a", "0a3"), ("3", "ab", "012ab"), ("0123", "", "")],
)
def test_a_run_gives_way_and_the_log_and_forks_keep_it(client, run, new, expected):
    sid = lettered(client, "UAUA")
    fork = client.fork_from_message(sid, "3")

    answer = client.replace_messages(sid, list(run), [user(text) for text in new])

    assert texts(client.list_messages(sid)) == list(expected)
    assert texts(client.list_messages(sid, view="log")) == list("0123" + new)
    assert texts(client.list_messages(fork.id)) == list("0123")
    assert len(answer.receipts) == len(new)
    session = client.get_session(sid)
    assert (session.message_count, session.transcript_revision) == (len(expected), answer.revision)


def test_a_run_that_has_changed_is_not_replaced(client):
    sid = lettered(client, "UAUA")
    client.pop_message(sid)

    for run in ("23", "3", "02", "10", "x"):
        with fails(sessiondb.Conflict, "TRANSCRIPT_CHANGED"):
            client.replace_messages(sid, list(run), [user("new")])
    with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
        client.replace_messages(sid, [], [user("new")])
    with fails(sessiondb.AlreadyExists, "MESSAGE_EXISTS"):
        client.replace_messages(sid, ["1"], [user("new", id="0")])
    with fails(sessiondb.Conflict, "STALE_REVISION"):
        client.replace_messages(sid, ["1"], [], expected_revision=1)
    assert texts(client.list_messages(sid)) == list("012")


def test_ids_are_found_in_the_log_too_but_not_in_the_rest_of_a_parent(client):
    sid = lettered(client, "UAU")
    fork = client.fork_from_message(sid, "1")
    client.pop_message(sid)

    assert client.find_message_ids(sid, ["2", "x", "0"]).message_ids == ["2", "0"]
    assert client.find_message_ids(fork.id, ["2", "1"]).message_ids == ["1"]


def test_a_log_only_message_keeps_its_place_in_the_log_and_stays_out_of_the_live_view(client, sid):
    note = {"id": "n", "content": "note", "payload": b"{}", "log_only": True}
    client.append_messages(sid, [user("a"), {**note, "id": "m"}, user("b"), note])

    assert client.append_messages(sid, [note]).receipts[0].repeated
    assert texts(client.list_messages(sid)) == ["a", "b"]
    assert texts(client.list_messages(sid, view="log")) == ["a", "note", "b", "note"]
    assert client.get_session(sid).message_count == 2
    assert client.pop_message(sid).content == "b"
