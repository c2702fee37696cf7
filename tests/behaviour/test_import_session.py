import sessiondb
from tests.support.helpers import contents, fails, say, user


def test_a_session_moves_to_another_namespace_whole(store, client, clock):
    client.update_settings(artifact_root="/a")
    main = client.ensure_main().id
    client.append_messages(main, [user("hello", timestamp="2020-01-01T00:00:00.123456789Z")])
    client.set_work_dirs(main, ["/code"], current_dir="/code")
    client.set_goal(main, {"description": "g"})
    client.record_goal_verdict(main, False)
    client.set_critic(main, {"enabled": True})
    feedback = [client.push_critic_feedback(main, text, round=1) for text in "AB"]
    client.set_plan(main, "g")
    client.remove_task(main, client.add_task(main, "gone").id)
    session = client.update_session(
        main,
        **dict.fromkeys(["owner", "project_id", "prompt_override", "upstream_session_id"], "x"),
        **{name: {} for name in ("tool_config", "style_control", "automation_consent")},
        labels={"a": "1"},
        pinned=True,
    )
    messages, tasks = list(client.list_messages(main)), client.get_tasks(main)
    other = store.connect(namespace="other")
    clock.advance(days=1)

    imported = other.import_session(session, messages=messages, tasks=tasks, feedback=feedback)

    assert other.ensure_main() == imported
    session.revision, session.transcript_revision = imported.revision, imported.transcript_revision
    tasks.revision = other.get_tasks(main).revision
    assert (imported, list(other.list_messages(main)), other.get_tasks(main)) == (
        session,
        messages,
        tasks,
    )
    assert [other.take_pending_critic_feedback(main) for _ in "AB"] == feedback


def test_a_second_main_or_worker_becomes_ordinary(client):
    main = client.ensure_main()
    worker = {"kind": "worker", "title": "worker:shop", "goal": {"description": "kept"}}

    first, second = (client.import_session(worker | {"id": name}) for name in "ab")

    assert client.import_session({"id": "m", "kind": "main"}).kind == second.kind == ""
    assert (client.ensure_main().id, client.ensure_worker("shop").id) == (main.id, first.id)
    assert client.modify_goal("a", lambda _: {"description": "new"}).goal.description == "new"


def test_an_import_is_all_or_none(client, sid):
    with fails(sessiondb.AlreadyExists):
        client.import_session({"id": sid})
    with fails(sessiondb.InvalidArgument, match=r"tasks\[0\].id"):
        client.import_session({"id": "new"}, messages=[user("a")], tasks={"tasks": [{}]})
    with fails(sessiondb.FailedPrecondition, "NO_CRITIC"):
        client.import_session({"id": "new"}, feedback=[{"feedback": "for nobody"}])

    assert (client.get_stats().sessions, client.get_stats().messages) == (1, 0)


def test_parts_keep_their_numbers_and_times(client, sid, clock):
    before = client.get_session(sid)
    clock.advance(hours=1)

    client.import_session_parts(
        sid,
        logged_messages=[user("a", seq=2), user("b", seq=3), user("popped", seq=4)],
        unlogged_messages=[user("summary", seq=9, kind="summary")],
        live_ranges=[{"first_seq": 9, "last_seq": 9}, {"first_seq": 3, "last_seq": 3}],
        values=[{"key": ["k"], "data": b"v", "created_at": before.created_at}],
    )

    assert contents(client, sid, view="log") == ["a", "b", "popped"]
    assert contents(client, sid) == ["summary", "b"]
    assert client.get_session(sid).updated_at == before.updated_at
    assert client.get_value(["k"], session_id=sid).created_at == before.created_at
    assert say(client, sid, "next").receipts[0].seq == 10


def test_parts_that_would_spoil_a_session_are_refused(client, sid):
    say(client, sid, "a")
    fork = client.fork_from_message(sid, "a")
    revision = client.read_events().latest_revision

    for field, item in [
        ("logged_messages", user("b")),
        ("logged_messages", user("b", seq=1)),
        ("unlogged_messages", user("b", seq=2, id="a")),
        ("live_ranges", {"first_seq": 1, "last_seq": 1}),
        ("live_ranges", {"first_seq": 2, "last_seq": 2**62}),
        ("values", {"key": ["k"], "ttl_seconds": -1}),
        ("spend", {"day": "soon"}),
        ("spend", {"day": "2026-05-01", "usage": {"input_tokens": -1}}),
        ("spend", {"day": "2026-05-01", "call_id": "m", "usage": {"calls": 2}}),
    ]:
        with fails(sessiondb.InvalidArgument, match=field):
            client.import_session_parts(sid, **{field: [item]})
    with fails(sessiondb.FailedPrecondition, "TRANSCRIPT_NOT_IMPORTABLE"):
        client.import_session_parts(fork.id, logged_messages=[user("b", seq=5)])
    assert client.read_events().latest_revision == revision
