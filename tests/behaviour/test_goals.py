from concurrent.futures import ThreadPoolExecutor

import sessiondb
from sessiondb import types
from tests.support.helpers import fails, moment
from tests.support.stores import START


def test_a_goal_is_normalised(client, sid):
    def goal(**fields):
        return client.set_goal(sid, {"description": " g "} | fields).goal

    assert (goal().description, moment(goal().created_at)) == ("g", START)
    assert goal(description="가" * 667).description == "가" * 666
    assert [goal(max_auto_continues=n).max_auto_continues for n in (0, 7, 99)] == [3, 7, 20]
    assert [goal(auto_continue_count=n).auto_continue_count for n in (-1, 99)] == [0, 99]
    assert goal().status == goal(status="bogus").status == types.GOAL_STATUS_ACTIVE
    assert goal(status=" exhausted ").status == types.GOAL_STATUS_EXHAUSTED
    assert goal(created_at="2020-01-01T00:00:00.000000001Z").created_at.nanos == 1
    for nothing in ({"description": " "}, None):
        goal()
        assert not client.set_goal(sid, nothing).HasField("goal")


def test_only_main_and_ordinary_sessions_take_a_goal(client, clock):
    worker = client.ensure_worker("shop")
    clock.advance(minutes=1)

    assert client.set_goal(client.ensure_main().id, {"description": "g"}).HasField("goal")
    for goal in ({"description": "g"}, None):
        with fails(sessiondb.FailedPrecondition, "SESSION_KIND_UNSUPPORTED"):
            client.set_goal(worker.id, goal)
    assert client.clear_goal(worker.id) == worker


def test_unmet_verdicts_use_up_the_turns(client, sid, clock):
    client.set_goal(sid, {"description": "g", "max_auto_continues": 2})

    def judge():
        clock.advance(minutes=1)
        verdict = client.record_goal_verdict(sid, False)
        judged_at = moment(verdict.goal.last_judged_at).minute
        return verdict.should_continue, verdict.goal.auto_continue_count, judged_at

    assert [judge() for _ in range(4)] == [(True, 1, 1), (True, 2, 2), (False, 2, 3), (False, 2, 3)]
    session = client.get_session(sid)
    assert (session.goal.status, moment(session.updated_at).minute) == (
        types.GOAL_STATUS_EXHAUSTED,
        3,
    )


def test_a_met_goal_stays_until_it_is_cleared(client, sid):
    client.set_goal(sid, {"description": "g"})

    assert not client.record_goal_verdict(sid, True).should_continue
    assert client.get_session(sid).goal.status == types.GOAL_STATUS_SATISFIED
    assert not client.clear_goal(sid).HasField("goal")
    assert client.record_goal_verdict(sid, False) == types.RecordGoalVerdictResponse()


def test_racing_judges_grant_no_more_turns_than_allowed(client, sid):
    client.set_goal(sid, {"description": "g"})

    with ThreadPoolExecutor(8) as pool:
        verdicts = pool.map(lambda _: client.record_goal_verdict(sid, False), range(8))

    assert sum(verdict.should_continue for verdict in verdicts) == 3
