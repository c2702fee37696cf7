import pytest

import sessiondb
from tests.support.helpers import contents, fails, user
from tests.support.waits import waiting


@pytest.fixture
def db(embedded):
    client = embedded.connect()
    client.create_session(session_id="s")
    client.set_critic("s", {"enabled": True})
    return client


def queued(db, sid="s"):
    return [entry.feedback for entry in db.list_pending_critic_feedback(sid)]


def test_feedback_is_offered_again_and_reaches_the_transcript_once(client, sid, clock):
    def deliver(entry):
        with client.batch() as batch:
            batch.append_messages(sid, [user(entry.feedback)])
            batch.acknowledge_critic_feedback(sid, entry.lease)

    client.set_critic(sid, {"enabled": True})
    client.push_critic_feedback(sid, "A")
    client.push_critic_feedback(sid, "B")
    dropped = client.take_pending_critic_feedback(sid, ttl_seconds=30)
    assert client.take_pending_critic_feedback(sid).feedback == "B"

    with waiting(client.take_pending_critic_feedback, sid, ttl_seconds=30) as again:
        clock.advance(seconds=30)
    deliver(again.result())

    for stale in (dropped, again.result()):
        with fails(sessiondb.Conflict, "LEASE_LOST"):
            deliver(stale)
    assert (contents(client, sid), queued(client, sid)) == (["A"], [])


def test_a_lease_on_feedback_ends_with_its_entry(db, clock):
    db.push_critic_feedback("s", "A")
    db.release_lease(db.take_pending_critic_feedback("s", ttl_seconds=30).lease)
    overtaken = db.take_pending_critic_feedback("s", ttl_seconds=30)
    clock.advance(seconds=30)
    assert db.take_pending_critic_feedback("s").feedback == "A"
    db.push_critic_feedback("s", "B")
    cleared = db.take_pending_critic_feedback("s", ttl_seconds=30)
    with fails(sessiondb.InvalidArgument, match="not on this session"):
        db.acknowledge_critic_feedback(db.create_session().id, cleared.lease)
    db.set_critic("s", None)

    for entry in (overtaken, cleared):
        with fails(sessiondb.Conflict, "LEASE_LOST"):
            db.acknowledge_critic_feedback("s", entry.lease)


@pytest.mark.parametrize("terms", [{}, {"ttl_seconds": 30}])
def test_a_review_with_no_verdict_is_offered_again(db, clock, terms):
    def begin():
        return db.begin_critic_review("s", reply="Done.", **terms)

    assert [begin().should_review for _ in range(2)] == [True, False]
    clock.advance(seconds=30)
    second = begin()
    assert db.record_critic_verdict("s", second, False, feedback="Not yet").recorded
    clock.advance(days=1)

    assert (second.should_review, begin().should_review) == (True, False)


@pytest.mark.parametrize("is_of_plan", [True, False])
def test_a_review_with_a_lease_has_one_verdict(db, clock, is_of_plan):
    def begin():
        return db.begin_critic_review("s", reply="Done.", ttl_seconds=5)

    if is_of_plan:
        db.set_plan("s", "g")
        db.propose_plan("s")
    db.release_lease(begin().lease)
    slow = begin()
    assert not begin().should_review
    clock.advance(seconds=5)
    quick = begin()

    for review, text in ((slow, "slow"), (quick, "quick"), (quick, "twice")):
        db.record_critic_verdict("s", review, False, feedback=text)

    assert queued(db) == ["quick"]


def test_an_unfinished_review_and_taken_feedback_are_exported_as_waiting(db):
    db.begin_critic_review("s", reply="Done.")
    db.push_critic_feedback("s", "A")
    db.take_pending_critic_feedback("s", ttl_seconds=30)
    exported = db.export_session("s")
    exported.session.id = "copy"

    db.import_session(exported.session, feedback=exported.feedback)

    assert db.begin_critic_review("copy", reply="Done.").should_review
    assert db.take_pending_critic_feedback("copy").feedback == "A"


def test_pending_fields_are_queued_once(db):
    port = {"enabled": True, "pending_feedback": " A ", "pending_feedback_round": 2}
    for _ in range(2):
        read = db.set_critic("s", port).critic
    assert (read.pending_feedback, read.pending_feedback_round) == ("A", 2)
    db.modify_critic("s", lambda critic: setattr(critic, "max_iterations", 5))
    db.modify_critic("s", lambda critic: setattr(critic, "pending_feedback", "B"))
    assert queued(db) == ["A", "B"]

    db.modify_critic("s", lambda critic: critic.ClearField("pending_feedback"))
    db.set_critic("s", {"pending_feedback_round": 1})
    assert queued(db) == ["A", "B"]

    db.take_pending_critic_feedback("s")
    db.take_pending_critic_feedback("s")
    db.set_critic("s", read)
    assert queued(db) == []
    assert queued(db, db.import_session({"id": "copy", "critic": port}).id) == ["A"]
