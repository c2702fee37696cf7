import hashlib

import pytest

import sessiondb
from sessiondb import types
from tests.support.helpers import fails


@pytest.fixture
def proposed(client, sid):
    client.set_critic(sid, {"enabled": True, "max_iterations": 2})
    client.set_plan(sid, "g")
    client.propose_plan(sid)
    return sid


def queued(client, sid):
    entries = iter(lambda: client.take_pending_critic_feedback(sid), types.PendingCriticFeedback())
    return [(entry.feedback, entry.trigger, entry.round) for entry in entries]


def test_a_plan_is_reviewed_until_its_rounds_run_out(client, proposed):
    for text in ("first", "second"):
        review = client.begin_critic_review(proposed, reply="ignored")
        assert review == types.CriticReview(
            should_review=True, trigger="plan_proposed", signature="proposed@2026-05-01T09:00:00Z"
        )
        verdict = client.record_critic_verdict(proposed, review, False, feedback=text)
        assert (verdict.recorded, verdict.critic.last_feedback) == (True, text)

    assert not client.begin_critic_review(proposed).should_review
    assert client.get_session(proposed).critic.status == types.CRITIC_STATUS_EXHAUSTED
    assert queued(client, proposed) == [
        ("first", "plan_proposed", 1),
        ("second", "plan_proposed", 2),
    ]


def test_an_accepted_plan_is_not_reviewed_again_until_it_moves(client, proposed, clock):
    review = client.begin_critic_review(proposed)
    client.record_critic_verdict(proposed, review, False, feedback="no")

    critic = client.record_critic_verdict(proposed, review, True).critic

    assert critic.status == types.CRITIC_STATUS_SATISFIED
    assert (critic.current_iteration, critic.last_feedback) == (1, "")
    session = client.get_session(proposed)
    clock.advance(minutes=1)
    assert not client.begin_critic_review(proposed).should_review
    assert client.get_session(proposed) == session

    client.add_task(proposed, "done", status="completed")
    review = client.begin_critic_review(proposed)
    assert (review.should_review, review.signature) == (True, "completed@2026-05-01T09:01:00Z")
    critic = client.get_session(proposed).critic
    assert (critic.current_iteration, critic.last_trigger) == (0, "plan_completed")


def test_a_verdict_on_an_outdated_plan_is_dropped(client, proposed):
    outdated = client.begin_critic_review(proposed)
    client.add_task(proposed, "done", status="completed")
    client.begin_critic_review(proposed)
    before = client.get_session(proposed)

    assert not client.record_critic_verdict(proposed, outdated, False, feedback="late").recorded
    assert client.get_session(proposed) == before


def test_each_distinct_reply_is_reviewed_once(client, sid):
    client.set_critic(sid, {"enabled": True})

    review = client.begin_critic_review(sid, reply="Done.", tool_call_ids=["c1", "c2"])
    critic = client.record_critic_verdict(sid, review, False, feedback="Not yet").critic

    assert review.signature == "turn:" + hashlib.sha1(b"Done.c1c2").hexdigest()[:16]
    assert (critic.current_iteration, critic.status) == (0, types.CRITIC_STATUS_REVIEWING)
    assert queued(client, sid) == [("Not yet", "assistant_turn", 1)]
    again = client.begin_critic_review(sid, reply="Done.", tool_call_ids=["c1", "c2"])
    assert (review.should_review, again.should_review) == (True, False)
    silent = [client.begin_critic_review(sid) for _ in range(2)]
    assert [(each.should_review, each.signature) for each in silent] == [(True, "")] * 2


def test_without_an_enabled_critic_nothing_happens(client, proposed):
    review = client.begin_critic_review(proposed)

    for critic in ({"enabled": False}, None):
        before = client.set_critic(proposed, critic)
        assert not client.begin_critic_review(proposed).should_review
        assert not client.record_critic_verdict(proposed, review, True).recorded
        assert client.get_session(proposed) == before


def test_a_bad_verdict_changes_nothing(client, proposed):
    review = client.begin_critic_review(proposed)
    with client.batch() as batch:
        for _ in range(64):
            batch.push_critic_feedback(proposed, "unread")
    before = client.get_session(proposed)

    with fails(sessiondb.InvalidArgument, match="feedback is blank"):
        client.record_critic_verdict(proposed, review, False)
    with fails(sessiondb.InvalidArgument, match="review.trigger"):
        client.record_critic_verdict(proposed, {"trigger": "whim"}, True)
    with fails(sessiondb.LimitExceeded, "FEEDBACK_QUEUE_FULL"):
        client.record_critic_verdict(proposed, review, False, feedback="no room")

    assert client.get_session(proposed) == before
