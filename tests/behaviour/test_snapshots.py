import sessiondb
from sessiondb import types
from tests.support.helpers import contents, fails, moment, say
from tests.support.stores import START
from tests.support.transcripts import texts


def test_anchors_gather_and_resume_brings_them_back(client, sid):
    first = client.save_snapshot(sid, anchors=["a", "b"], phase="localize")
    second = client.save_snapshot(sid, anchors=["b", "c"], summary="done", phase="repair")
    client.add_task(sid, "carried over")

    resumed = client.resume_session(sid, new_session_id="next")

    assert resumed.text == "## Anchors\n- a\n- b\n- c\n## Summary\ndone\n"
    assert (first.number, first.anchors, moment(first.created_at)) == (1, ["a", "b"], START)
    assert (second.number, second.tokens) == (2, len(resumed.text) // 4)
    assert (client.get_snapshot(sid), client.get_snapshot(sid, number=1)) == (second, first)
    second.session_id, second.number = "next", 1
    assert resumed.snapshot == client.get_snapshot("next") == second
    assert (resumed.session, resumed.session.parent_session_id) == (client.get_session("next"), sid)
    anchors, summary, tasks = texts(client.build_context("next", 1000).messages)
    assert (anchors + summary, "carried over" in tasks) == (resumed.text, True)


def test_resuming_from_an_earlier_snapshot(client, sid):
    client.save_snapshot(sid, anchors=["a"])
    client.save_snapshot(sid, anchors=["later"])

    resumed = client.resume_session(sid, number=1)

    assert (resumed.text, contents(client, resumed.session.id)) == ("## Anchors\n- a\n", [])


def test_snapshots_are_listed_newest_first_and_by_phase(client, sid):
    for phase in ("repair", "bogus", "repair"):
        client.save_snapshot(sid, phase=phase)

    listed = list(client.list_snapshots(sid, page_size=1))

    assert [(s.number, s.tokens) for s in listed] == [(3, 0), (2, 0), (1, 0)]
    assert listed[1].phase == types.PHASE_UNSPECIFIED
    assert [s.number for s in client.list_snapshots(sid, phase="repair", page_size=1)] == [3, 1]


def test_bad_snapshots_and_resumes_change_nothing(client, sid):
    for call in (client.get_snapshot, client.resume_session):
        with fails(sessiondb.NotFound, "SNAPSHOT_NOT_FOUND"):
            call(sid)
    for bad in ({"anchors": ["a", ""]}, {"tokens": -1}):
        with fails(sessiondb.InvalidArgument):
            client.save_snapshot(sid, **bad)
    with fails(sessiondb.LimitExceeded):
        client.save_snapshot(sid, anchors=["x" * 2**20])

    assert client.save_snapshot(sid).anchors == []
    with fails(sessiondb.AlreadyExists):
        client.resume_session(sid, new_session_id=sid)
    assert client.get_stats().sessions == 1


def test_a_fork_keeps_the_anchors(client, sid):
    say(client, sid, "m")
    client.save_snapshot(sid, anchors=["a"], summary="of a later time")

    fork = client.fork_from_message(sid, "m").id

    assert texts(client.build_context(fork, 100).messages) == ["## Anchors\n- a\n", "m"]
