"""The snapshot, and the stream that follows it."""

import random
from concurrent.futures import ThreadPoolExecutor

import sessiondb
from tests.support.helpers import fails, reclaim_all, say
from tests.support.live import apply_changes, session_ids, transitions


def test_a_snapshot_then_each_changed_session_once(client):
    client.update_live_state("a")
    watch = client.watch_live_states(idle_seconds=0)
    for name in "bab":
        client.update_live_state(name, message_count_delta=1)
    say(client, "a", "not a monitor's to see")

    snapshot, changes = watch

    assert (snapshot.snapshot, session_ids(snapshot.states), list(snapshot.events)) == (
        True,
        ["a"],
        [],
    )
    assert (changes.snapshot, [event.session_id for event in changes.events]) == (False, [*"bab"])
    assert [(state.session_id, state.message_count) for state in changes.states] == [
        ("b", 2),
        ("a", 1),
    ]


def test_a_watch_resumes_from_its_cursor(client):
    client.update_live_state("a")
    watch = client.watch_live_states(idle_seconds=0)
    assert watch.cursor == ""  # The snapshot has not been yielded.
    next(watch)
    client.update_live_state("b")

    resumed = client.watch_live_states(cursor=watch.cursor, idle_seconds=0)

    assert [event[:2] for event in transitions(resumed)] == [("b", "discovered")]
    assert list(client.watch_live_states(cursor=resumed.cursor, idle_seconds=0)) == []


def test_a_wait_ends_with_a_live_change_and_no_other(store, client, sid):
    snapshot = client.read_live_changes(wait_seconds=60)

    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(client.read_live_changes, cursor=snapshot.cursor, wait_seconds=60)
        say(store.holder, sid, "a")
        store.holder.update_live_state(sid)

        assert session_ids(waiting.result().states) == [sid]


def test_a_slow_reader_misses_nothing_and_ends_with_the_live_list(client, clock):
    choose = random.Random(5)
    client.update_settings(stale_threshold_seconds=60)
    for name in "abcdef":
        client.update_live_state(name)
    start = client.read_events().cursor
    page, copy, events = client.read_live_changes(page_size=2), {}, []

    def take_in():
        apply_changes(copy, page)
        events.extend(page.events)
        return client.read_live_changes(cursor=page.cursor, page_size=2)

    for _ in range(80):
        name = choose.choice("abcdefgh")
        if choose.random() < 0.15:
            client.delete_session(name)
        else:
            client.update_live_state(name, message_count_delta=1, terminal=choose.random() < 0.4)
        clock.advance(seconds=7)
        client.sweep_live_states()
        if choose.random() < 0.4:
            page = take_in()
    while page.more or page.events or page.states or page.removed_ids:
        page = take_in()

    assert copy == {state.session_id: state for state in client.list_live_states()}
    feed = client.watch(cursor=start, idle_seconds=0)
    assert events == [event.lifecycle for event in feed if event.HasField("lifecycle")]
    assert len({event.type for event in events}) == 6


def test_a_cursor_must_be_ours_and_still_kept(store, client, clock):
    cursor = client.read_live_changes().cursor
    client.update_live_state("s")
    foreign = store.connect(namespace="other").read_live_changes().cursor

    for wrong in ("x", "é", "AAAA", cursor[4:], foreign, client.read_events().cursor):
        with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
            client.read_live_changes(cursor=wrong)
    clock.advance(days=2)
    reclaim_all(client)
    with fails(sessiondb.OutOfRange, "CURSOR_TRIMMED"):
        client.watch_live_states(cursor=cursor)
    assert session_ids(client.read_live_changes().states) == ["s"]
