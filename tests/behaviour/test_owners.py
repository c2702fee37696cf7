"""Finding what is one owner's, and erasing an owner or a namespace."""

import sessiondb
from tests.support.helpers import contents, fails, ids, say


def fill(db, owner, session_id):
    """Gives an owner one of everything, each with their name in it."""
    secret = f"{owner}-secret"
    db.create_session(session_id=session_id, owner=owner, title=secret, labels={"of": secret})
    db.create_session(session_id=f"{session_id}-sub", spawned_by=session_id, title=secret)
    say(db, session_id, secret)
    db.fork_from_message(session_id, secret, new_session_id=f"{session_id}-fork")
    db.save_tasks(session_id, {"plan": {"goal": secret}})
    db.add_task(session_id, secret * 1_000)  # So large that the feed keeps it apart.
    db.update_live_state(session_id, slug=secret)
    db.put_value([secret], secret.encode(), session_id=session_id)
    db.put_value([secret], secret.encode(), owner=owner)
    db.learn_convention(secret, scope=f"owner:{owner}")
    db.record_usage(session_id, call_id=session_id, model="m", input_tokens=10, cost_usd=1)


def expire_request_ids(store, clock):
    clock.advance(hours=2)
    while store.holder.reclaim().more:
        pass


def test_the_latest_session_and_the_literal_search_take_an_owner(client, clock):
    for session_id, owner in (("a1", "ana"), ("none", ""), ("a2", "ana"), ("b", "bo")):
        clock.advance(minutes=1)
        client.create_session(session_id=session_id, owner=owner)
        say(client, session_id, "zebra")
    client.fork_from_message("b", "zebra", new_session_id="lent")
    client.update_session("lent", owner="ana", hidden=True)

    def found(**filters):
        return [hit.session_id for hit in client.search_messages("zebra", page_size=1, **filters)]

    assert [client.get_latest_session(owner=o).id for o in ("ana", "bo", "")] == ["a2", "b", "none"]
    with fails(sessiondb.NotFound, "SESSION_NOT_FOUND", match="owner 'cy'"):
        client.get_latest_session(owner="cy")
    assert found(owner="ana") == ["lent", "a2", "a1"]
    assert found(owner="") == ["none"]
    assert found(owner="cy") == found(owner="bo", session_id="a1") == []


def test_sessions_are_listed_by_the_time_of_their_last_update(client, clock):
    times = []
    for name in "abcd":
        times.append(clock.advance(hours=1))
        client.create_session(session_id=name, owner="ana", hidden=name == "c")

    def listed(**filters):
        return ids(client.list_sessions(include_hidden=True, page_size=1, **filters))

    assert listed(since=times[1]) == ["d", "c", "b"]
    assert listed(until=times[1]) == ["a"]
    assert listed(since=times[1], until=times[3], owner="ana") == ["c", "b"]
    assert listed(since=times[3], until=times[1]) == []


def test_erasing_an_owner_leaves_nothing_of_theirs_and_all_of_the_others(store, client, clock):
    fill(client, "anastasia", "s1")
    fill(client, "anastasia", "deleted-before")
    client.delete_session("deleted-before")
    client.put_value(["old"], b"anastasia", owner="anastasia", ttl_seconds=1)
    fill(client, "bo", "s2")
    expire_request_ids(store, clock)
    assert len(list(client.search("secret", one_per_session=True))) > 2
    cursor = client.read_events().cursor

    erased = client.erase_owner("anastasia", request_id="r")

    assert (erased.session_count, erased.value_count, erased.lesson_count) == (4, 1, 1)
    assert client.erase_owner("anastasia", request_id="r") == erased
    assert b"anastasia" not in store.all_bytes()
    assert {hit.session_id for hit in client.search("secret anastasia")} == {"s2", "s2-sub"}
    assert sorted(ids(client.list_sessions())) == ["s2", "s2-fork", "s2-sub"]
    assert client.get_value(["bo-secret"], owner="bo").data == b"bo-secret"
    assert [each.scope for each in client.list_lesson_scopes()] == ["owner:bo"]
    assert client.get_stats().tokens.input == 30
    deleted = client.read_events(cursor=cursor, kinds=["session_deleted"]).events
    assert "s1" in {event.session_id for event in deleted}
    saved = client.read_events(from_oldest=True, kinds=["tasks_saved"], session_id="s2").events
    assert saved[0].tasks.plan.goal == "bo-secret"
    assert client.erase_owner("anastasia").session_count == 0
    with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
        client.erase_owner(" ")


def test_a_subagent_of_another_owner_is_kept(embedded):
    db = embedded.connect()
    spawner = ""
    for name, owner in (("a", "ana"), ("a2", ""), ("b", "bo"), ("b2", ""), ("a3", "ana")):
        spawner = db.create_session(session_id=name, owner=owner, spawned_by=spawner).id
        db.record_usage(name, call_id=name, model="m", cost_usd=1)

    assert db.erase_owner("ana").session_count == 3
    assert {each.id: each.spawned_by for each in db.list_sessions()} == {"b": "", "b2": "b"}
    assert [(row.owner, row.usage.cost_usd) for row in db.list_spend("owner") if row.owner] == [
        ("bo", 2)
    ]


def test_an_erasure_that_a_hook_stopped_is_finished_by_the_next(embedded):
    db = embedded.connect()
    with db.batch() as batch:
        for n in range(250):
            batch.create_session(session_id=f"s{n:03}", owner="ana")
    say(db, "s000", *map(str, range(1_500)))

    def hold(txn, change):
        if change.session_id == "s200":
            raise ValueError("on hold")

    subscription = db.add_hook("session_deleted", hold)
    with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED"):
        db.erase_owner("ana")
    left = db.get_stats().sessions
    subscription.cancel()

    assert 0 < left < 250
    assert db.erase_owner("ana").session_count == left
    assert (db.get_stats().sessions, db.get_stats().messages) == (0, 0)


def test_an_erasure_outlives_the_lease_that_it_began_under(embedded):
    db = embedded.connect()
    fill(db, "ana", "s1")
    lost = db.acquire_lease("driver", session_id="s1", holder="w", ttl_seconds=30)
    db.release_lease(lost)
    lease = db.acquire_lease("driver", session_id="s1", holder="w", ttl_seconds=30)

    with fails(sessiondb.Conflict, "LEASE_LOST"):
        db.under(lost).erase_owner("ana")
    assert db.under(lease).erase_owner("ana", request_id="r").session_count == 3


def test_erasing_a_namespace_empties_it_and_no_other(store, client):
    other = store.connect(namespace="default2")
    fill(client, "anastasia", "s1")
    client.put_value(["shared"], b"anastasia")
    client.create_consumer("anastasia")
    fill(other, "bo", "s1")
    assert client.search("secret")
    before = client.read_events()

    with fails(sessiondb.InvalidArgument, "INVALID_FIELD", match="Nothing was erased"):
        client.erase_namespace("default2")
    assert client.erase_namespace("default").session_count == 3

    assert b"anastasia" not in store.all_bytes()
    assert client.get_stats() == sessiondb.types.Stats()
    assert list(client.search("secret")) == []
    assert contents(other, "s1") == ["bo-secret"]
    with fails(sessiondb.OutOfRange, "CURSOR_TRIMMED"):
        client.read_events(cursor=before.cursor)
    assert client.create_session(session_id="s1").revision > before.latest_revision
    say(client, "s1", "a new secret")
    assert [hit.snippet for hit in client.search("secret")] == ["a new secret"]
