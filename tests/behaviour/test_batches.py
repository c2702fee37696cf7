import pytest

import sessiondb
from tests.support.helpers import contents, fails, ids, say, user


def test_each_request_sees_those_before_it(client):
    with client.batch() as batch:
        batch.create_session(session_id="s")
        say(batch, "s", "a", "b")
        batch.pop_message("s")
        fork = batch.fork_from_message("s", "a")
        page = batch.list_messages("s", view="log")
        with fails(sessiondb.FailedPrecondition, "BATCH_NOT_COMMITTED"):
            fork.result()

    assert ids(page.result().messages) == ["a", "b"]
    assert contents(client, fork.result().id) == ["a"]
    with fails(sessiondb.FailedPrecondition, "BATCH_NOT_OPEN"):
        batch.delete_session("s")


def test_one_failure_undoes_the_whole_batch(client, sid):
    cursor = client.read_events().cursor

    with fails(sessiondb.Conflict, "STALE_REVISION") as caught, client.batch() as batch:
        say(batch, sid, "a")
        batch.put_value("k", b"v", expected_revision=7)

    assert (caught.value.batch_index, caught.value.current_revision) == (1, 0)
    assert contents(client, sid) == []
    assert client.read_events(cursor=cursor).events == []


def test_an_exception_in_the_block_sends_nothing(client, sid):
    def change_of_heart():
        with client.batch() as batch:
            say(batch, sid, "a")
            raise KeyError

    with pytest.raises(KeyError):
        change_of_heart()

    assert contents(client, sid) == []


def test_independent_requests_fail_alone(client, sid):
    with client.batch(independent=True) as batch:
        say(batch, sid, "a")
        broken = batch.append_messages(sid, [user("half"), user("other", id="a")])
        last = say(batch, sid, "b")

    with fails(sessiondb.AlreadyExists, "MESSAGE_EXISTS"):
        broken.result()
    assert last.result().receipts[0].seq == 2
    assert contents(client, sid) == ["a", "b"]


def test_nothing_waits_inside_a_batch(client, sid):
    with fails(sessiondb.InvalidArgument, "NOT_IN_TRANSACTION"), client.batch() as batch:
        batch.take_pending_critic_feedback(sid, wait_seconds=1)


def test_a_retried_write_is_stored_once(client, sid):
    first = client.append_messages(sid, [user("hello")], request_id="r1")

    assert client.append_messages(sid, [user("hello")], request_id="r1") == first
    assert contents(client, sid) == ["hello"]


def test_a_retried_take_gets_the_same_entry(client, sid):
    client.set_critic(sid, {})
    for text in "AB":
        client.push_critic_feedback(sid, text)

    takes = [
        client.take_pending_critic_feedback(sid, wait_seconds=wait, request_id="r1").feedback
        for wait in (5, 0)
    ]

    assert takes == ["A", "A"]


def test_request_ids_work_on_a_batch_and_inside_one(client, sid):
    for _ in range(2):
        with client.batch(request_id="outer") as batch:
            batch.append_messages(sid, [user("once")], request_id="inner")
            batch.append_messages(sid, [user("too")])
    client.append_messages(sid, [user("once")], request_id="inner")

    assert contents(client, sid) == ["once", "too"]


def test_a_request_id_cannot_serve_another_request(client, sid):
    client.pop_message(sid, request_id="r1")  # It changed nothing, so the id is still free.
    client.append_messages(sid, [user("a")], request_id="r1")

    with fails(sessiondb.InvalidArgument, "REQUEST_ID_REUSED"):
        client.append_messages(sid, [user("b")], request_id="r1")


def test_a_request_id_is_kept_for_an_hour(client, sid, clock):
    def append():
        client.append_messages(sid, [user("a")], request_id="r1")
        return len(contents(client, sid))

    append()
    clock.advance(minutes=59, seconds=59)
    client.reclaim()
    assert append() == 1
    clock.advance(seconds=1)
    assert append() == 2
