import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from sessiondb import types
from tests.support.conditions import eventually
from tests.support.helpers import fails, moment, say
from tests.support.waits import parked, waiting


@pytest.fixture
def reviewed(client, sid):
    client.set_critic(sid, {"enabled": True})
    return sid


def test_a_critic_is_normalised(client, sid, clock):
    def critic(**fields):
        return client.set_critic(sid, fields).critic

    assert [critic(max_iterations=n).max_iterations for n in (-1, 0, 4, 9)] == [3, 3, 4, 5]
    assert [critic(current_iteration=n).current_iteration for n in (-1, 2, 9)] == [0, 2, 3]
    assert critic().status == critic(status=42).status == types.CRITIC_STATUS_IDLE
    assert critic(last_feedback=" " + "가" * 2000).last_feedback == "가" * 1333
    assert critic(last_trigger=" t ").last_trigger == "t"
    later = clock.advance(minutes=1)
    session = client.set_critic(sid, {})
    assert moment(session.critic.updated_at) == moment(session.updated_at) == later
    assert not client.set_critic(sid, None).HasField("critic")


def test_feedback_is_taken_in_order_and_once(client, reviewed, clock):
    first = client.push_critic_feedback(reviewed, " A ", trigger=" plan_proposed ", round=1)
    later = clock.advance(minutes=1)
    second = client.push_critic_feedback(reviewed, "B", round=-4)

    shown = client.get_session(reviewed).critic
    assert (shown.pending_feedback, shown.pending_feedback_trigger) == ("A", "plan_proposed")
    assert (shown.pending_feedback_round, shown.pending_feedback_count) == (1, 2)
    assert (second.round, moment(second.queued_at)) == (0, later)
    taken = [client.take_pending_critic_feedback(reviewed) for _ in range(3)]
    assert taken == [first, second, types.PendingCriticFeedback()]
    assert not client.get_session(reviewed).critic.HasField("pending_feedback_at")


def test_listing_feedback_leaves_it_waiting(client, reviewed):
    other = client.create_session().id
    client.set_critic(other, {})
    client.push_critic_feedback(other, "Elsewhere")
    pushed = [client.push_critic_feedback(reviewed, text) for text in "ABC"]

    assert list(client.list_pending_critic_feedback(reviewed, page_size=2)) == pushed
    assert client.take_pending_critic_feedback(reviewed) == pushed[0]
    assert list(client.list_pending_critic_feedback(reviewed)) == pushed[1:]
    with fails(sessiondb.NotFound):
        list(client.list_pending_critic_feedback("nobody"))


def test_an_empty_take_writes_nothing(client, sid, clock):
    before = client.get_session(sid)
    clock.advance(minutes=1)

    assert client.take_pending_critic_feedback(sid).feedback == ""
    assert client.take_pending_critic_feedback(sid, wait_seconds=0.01).feedback == ""
    assert client.get_session(sid) == before


def test_push_needs_text_a_critic_and_room(client, sid):
    with fails(sessiondb.FailedPrecondition, "NO_CRITIC"):
        client.push_critic_feedback(sid, "text")
    client.set_critic(sid, {})
    with fails(sessiondb.InvalidArgument, match="feedback is blank"):
        client.push_critic_feedback(sid, " \n")
    with client.batch() as batch:
        for number in range(64):
            batch.push_critic_feedback(sid, str(number))

    with fails(sessiondb.LimitExceeded, "FEEDBACK_QUEUE_FULL"):
        client.push_critic_feedback(sid, "one too many")

    assert client.take_pending_critic_feedback(sid).feedback == "0"
    assert client.push_critic_feedback(sid, "room again").feedback


def test_clearing_the_critic_empties_the_queue_but_disabling_does_not(client, reviewed):
    client.push_critic_feedback(reviewed, "A")

    assert client.set_critic(reviewed, {"enabled": False}).critic.pending_feedback == "A"
    client.set_critic(reviewed, None)
    client.set_critic(reviewed, {"enabled": True})

    assert client.take_pending_critic_feedback(reviewed).feedback == ""


def test_a_waiting_take_blocks_no_writer_and_gets_the_next_entry(client, reviewed):
    with waiting(client.take_pending_critic_feedback, reviewed) as take:
        say(client, reviewed, "other writes go on")
        client.push_critic_feedback(reviewed, "at last")

    assert take.result().feedback == "at last"


def test_a_wait_ends_when_its_session_is_deleted(client, reviewed):
    with waiting(client.take_pending_critic_feedback, reviewed) as take:
        client.delete_session(reviewed)

    assert isinstance(take.exception(), sessiondb.NotFound)


def test_a_wait_ends_with_its_client_and_takes_nothing_afterwards(store, client, reviewed):
    leaver, before = store.connect(), parked()
    with waiting(leaver.take_pending_critic_feedback, reviewed) as take:
        leaver.close()

    assert take.exception().reason == "CLIENT_CLOSED"
    assert eventually(lambda: parked() <= before)  # The server has heard of it.
    client.push_critic_feedback(reviewed, "still here")
    assert client.take_pending_critic_feedback(reviewed).feedback == "still here"


def test_a_take_that_its_clients_close_overtakes_loses_nothing(store, client, reviewed):
    taking, release = threading.Event(), threading.Event()
    store.holder.add_hook("feedback_taken", lambda txn, change: (taking.set(), release.wait()))
    client.push_critic_feedback(reviewed, "precious")
    leaver = store.connect()
    with ThreadPoolExecutor() as pool:
        take = pool.submit(leaver.take_pending_critic_feedback, reviewed, wait_seconds=60)
        taking.wait()
        leaver.close()
        release.set()

    if error := take.exception():  # A server's answer can no longer arrive.
        assert "may have been applied" in str(error)
        taken = client.take_pending_critic_feedback(reviewed, request_id=error.request_id)
    else:
        taken = take.result()
    assert taken.feedback == "precious"


def test_racing_takers_each_get_different_entries_and_miss_none(client, reviewed):
    def take_five(_):
        takes = (client.take_pending_critic_feedback(reviewed, wait_seconds=60) for _ in range(5))
        return [int(entry.feedback) for entry in takes]

    with ThreadPoolExecutor(8) as pool:
        hauls = pool.map(take_five, range(8))
        for number in range(40):
            client.push_critic_feedback(reviewed, str(number))

        assert sorted(number for haul in hauls for number in haul) == list(range(40))
