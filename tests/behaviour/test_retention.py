"""Sessions are deleted by age, where the namespace asks for that."""

import pytest

import sessiondb
from tests.support.helpers import contents, fails, ids, reclaim_all, say

pytestmark = pytest.mark.parametrize("store", ["embedded", "grpc"], indirect=True)

WEEK = 7 * 86_400


def survivors(client):
    reclaim_all(client)
    return sorted(ids(client.list_sessions(include_hidden=True)))


def create(client, *names, **fields):
    with client.batch() as batch:
        for name in names:
            batch.create_session(session_id=name, **fields)


def test_sessions_are_kept_for_ever_unless_the_namespace_says_otherwise(store, client, sid, clock):
    store.connect(namespace="other").update_settings(session_retention_seconds=1)
    clock.advance(days=3650)

    assert client.get_settings().session_retention_seconds == 0
    assert survivors(client) == [sid]
    with fails(sessiondb.InvalidArgument, match="session_retention_seconds"):
        client.update_settings(session_retention_seconds=-1)


def test_an_old_session_goes_unless_it_is_pinned(client, clock):
    client.update_settings(session_retention_seconds=WEEK)
    create(client, "old", "pinned", "archived")
    create(client, "hidden", hidden=True)
    client.update_session("pinned", pinned=True)
    client.update_session("archived", archived=True)
    say(client, "old", "shared")
    clock.advance(seconds=WEEK - 1)
    client.fork_from_message("old", "shared", new_session_id="fork")
    assert len(survivors(client)) == 5

    clock.advance(seconds=1)

    assert survivors(client) == ["fork", "pinned"]
    assert contents(client, "fork") == ["shared"]
    deleted = client.read_events(from_oldest=True, kinds="session_deleted").events
    assert sorted(event.session_id for event in deleted) == ["archived", "hidden", "old"]


@pytest.mark.parametrize("days_ago", [0, 3])
def test_any_write_keeps_a_session_even_one_from_before_the_setting(client, clock, days_ago):
    create(client, "idle", "live", "tasks", "usage", "values")
    clock.advance(days=30)
    client.update_live_state("live", source="x")
    client.save_tasks("tasks", {"plan": {"goal": "g"}})
    client.record_usage("usage", input_tokens=1)
    client.put_value("k", b"", session_id="values")
    client.import_session({"id": "imported", "updated_at": "2020-01-01T00:00:00Z"})
    clock.advance(days=days_ago)
    reclaim_all(client)

    client.update_settings(session_retention_seconds=WEEK)

    assert survivors(client) == ["imported", "live", "tasks", "usage", "values"]
    clock.advance(days=7)
    assert survivors(client) == []


def test_a_session_and_its_subagents_stay_or_go_together(client, clock):
    client.update_settings(session_retention_seconds=WEEK)
    create(client, "a", "b", "c", "d")
    for name in "abcd":
        create(client, f"{name}1", spawned_by=name)
    client.update_session("a1", pinned=True)
    clock.advance(days=6)
    say(client, "b1", "busy")
    say(client, "c", "busy")
    clock.advance(days=2)

    assert survivors(client) == ["a", "a1", "b", "b1", "c", "c1"]


def test_steps_are_bounded_and_get_past_any_number_of_spared_sessions(client, clock):
    create(client, *(f"z{number}" for number in range(25)))
    create(client, "pinned")
    create(client, *(f"sub{number}" for number in range(250)), spawned_by="pinned")
    client.update_session("pinned", pinned=True)
    clock.advance(days=8)

    counts = []
    with client.batch() as batch:  # So that no unasked step comes in between.
        batch.update_settings(session_retention_seconds=WEEK)
        for _ in range(6):
            batch.reclaim()
            counts.append(batch.get_stats())

    assert [count.result().sessions for count in counts] == [276, 276, 266, 256, 251, 251]


def test_a_hook_can_keep_a_session_without_holding_up_the_rest(store, client, clock):
    def keep_the_first(txn, change):
        if change.session_id == "a":
            raise ValueError("under legal hold")

    store.holder.add_hook("session_deleted", keep_the_first)
    client.update_settings(session_retention_seconds=WEEK)
    create(client, "a", "b")
    clock.advance(days=8)

    assert survivors(client) == ["a"]
