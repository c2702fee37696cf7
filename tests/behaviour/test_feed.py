import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import sessiondb
from sessiondb import types
from tests.support.helpers import contents, fails, moment, reclaim_all, say, user
from tests.support.stores import START


def kinds(events):
    return [types.EventKind.Name(e.kind).removeprefix("EVENT_KIND_").lower() for e in events]


def test_every_change_is_one_event_in_commit_order_without_message_text(client):
    watch = client.watch(idle_seconds=0)
    client.create_session(session_id="s")
    appended = client.append_messages("s", [user("a secret"), user("another secret")])
    client.pop_message("s")
    client.clear_messages("s")
    client.rewrite_messages("s", [user("the last secret")])
    saved = client.save_tasks("s", {"plan": {"goal": "g"}})
    client.set_critic("s", {})
    client.push_critic_feedback("s", "secret advice")
    client.take_pending_critic_feedback("s")
    client.put_value(["a", "b"], b"secret data", owner="ada")
    client.delete_value(["a", "b"], owner="ada")
    client.delete_session("s")

    events = list(watch)

    assert kinds(events) == [
        *("session_created", "messages_appended", "message_popped", "messages_cleared"),
        *("messages_rewritten", "tasks_saved", "session_updated", "feedback_pushed"),
        *("feedback_taken", "value_put", "value_deleted", "session_deleted"),
    ]
    assert [event.revision for event in events] == list(range(1, 13))
    assert [(e.first_seq, e.last_seq) for e in events[1:5]] == [(1, 2), (2, 2), (1, 1), (3, 3)]
    assert (events[1].revision, moment(events[1].timestamp)) == (appended.revision, START)
    assert (events[5].tasks, events[9].key, events[9].owner) == (saved, ["a", "b"], "ada")
    assert not any(b"secret" in event.SerializeToString() for event in events)


def test_a_watch_resumes_with_no_gap_or_repeat(client, sid):
    watch = client.watch()
    start = watch.cursor
    for text in "abc":
        say(client, sid, text)
    assert next(watch).first_seq == 1

    def rest(cursor):
        return [event.first_seq for event in client.watch(cursor=cursor, idle_seconds=0)]

    assert (rest(watch.cursor), rest(start)) == ([2, 3], [1, 2, 3])


def test_a_watch_waits_for_the_next_commit(client, sid):
    watch = client.watch(kinds="tasks_saved")
    with ThreadPoolExecutor() as pool:
        coming = pool.submit(next, watch)
        say(client, sid, "filtered out")

        client.save_tasks(sid, {"plan": {"goal": "g"}})

        assert coming.result().tasks.plan.goal == "g"


def test_a_filtered_watch_still_moves_its_cursor(client, sid):
    client.create_session(session_id="other")
    watch = client.watch(session_id=sid, kinds=["messages_appended"], idle_seconds=0)
    say(client, sid, "wanted")
    say(client, "other", "another session")
    client.save_tasks(sid, {})

    assert [(event.session_id, event.first_seq) for event in watch] == [(sid, 1)]
    assert watch.cursor == client.read_events().cursor


def test_a_slow_reader_catches_up_over_many_pages(client):
    watch = client.watch(idle_seconds=0)
    with client.batch() as batch:
        for number in range(250):
            batch.put_value(str(number), b"")

    assert [int(event.key[0]) for event in watch] == list(range(250))


def test_a_trimmed_cursor_is_an_error_but_the_boundary_is_not(client, sid, clock):
    too_old = client.read_events().cursor
    say(client, sid, "old")
    boundary = client.read_events().cursor
    clock.advance(hours=23, minutes=59)
    say(client, sid, "new")
    reclaim_all(client)
    assert len(client.read_events(cursor=too_old).events) == 2

    clock.advance(minutes=1)
    reclaim_all(client)

    with fails(sessiondb.OutOfRange, "CURSOR_TRIMMED") as caught:
        client.watch(cursor=too_old)
    assert caught.value.oldest_cursor == boundary
    assert [event.first_seq for event in client.read_events(cursor=boundary).events] == [2]
    assert [event.first_seq for event in client.read_events(from_oldest=True).events] == [2]


def test_events_from_a_clock_that_was_ahead_do_not_stop_the_trimming(client, clock):
    clock.advance(days=365)
    for _ in range(7):
        client.put_value("ahead", "v")
    clock.advance(days=-365)
    start = client.read_events().cursor
    for _ in range(10):
        client.put_value("k", "v")
    clock.advance(hours=23)
    reclaim_all(client)
    assert len(client.read_events(cursor=start).events) == 10

    clock.advance(hours=1)
    last = client.put_value("k", "recent").revision
    reclaim_all(client)

    assert [event.revision for event in client.read_events(from_oldest=True).events] == [last]


def test_a_clock_that_falls_behind_trims_nothing(client, clock):
    client.put_value("k", "v")
    clock.advance(days=-365)
    client.put_value("k", "behind")
    reclaim_all(client)

    assert len(client.read_events(from_oldest=True).events) == 2


def test_putting_an_old_copy_of_a_folder_back_ends_only_the_cursors_that_it_lacks(tmp_path, clock):
    store, copy = tmp_path / "store", tmp_path / "copy"
    with sessiondb.connect(store, clock=clock) as db:
        db.put_value("k", "kept")
        kept = db.read_events().cursor
    shutil.copytree(store, copy)
    with sessiondb.connect(store, clock=clock) as db:
        db.put_value("k", "same")
        lost, lost_live = db.read_events().cursor, db.read_live_changes().cursor

    with sessiondb.connect(copy, clock=clock) as db:
        db.put_value("k", "same")
        assert len(db.read_events(cursor=kept).events) == 1
        for _ in ("with its event", "once that is trimmed"):
            with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
                db.read_events(cursor=lost)
            with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
                db.read_live_changes(cursor=lost_live)
            clock.advance(days=2)
            reclaim_all(db)


def test_bad_watches_are_refused(client):
    future_cursor = client.read_events().cursor + "9"
    for cursor in ("nonsense", "", future_cursor):
        with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
            client.watch(cursor=cursor)
    for bad in ({"kinds": "task_saved"}, {"kinds": [99]}, {"consumer": "c", "from_oldest": True}):
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
            client.watch(**bad)
    with fails(sessiondb.NotFound, "CONSUMER_NOT_FOUND"):
        client.watch(consumer="nobody")


def test_consumers_are_created_listed_and_deleted(client, sid):
    from_now = client.create_consumer("b")
    client.create_consumer("a", from_oldest=True)

    with fails(sessiondb.AlreadyExists, "CONSUMER_EXISTS"):
        client.create_consumer("b")
    assert client.create_consumer("b", from_oldest=True, exist_ok=True) == from_now
    assert kinds(client.watch(consumer="a", idle_seconds=0)) == ["session_created"]
    assert kinds(client.watch(consumer="b", idle_seconds=0)) == []
    assert [consumer.name for consumer in client.list_consumers(page_size=1)] == ["a", "b"]
    assert [client.delete_consumer("a").deleted_count for _ in range(2)] == [1, 0]


def test_acknowledging_in_a_batch_gives_exactly_once_effects(client, sid):
    start = client.create_consumer("notifier").cursor
    client.save_tasks(sid, {})
    page = client.read_events(consumer="notifier", kinds="tasks_saved")

    def handle():
        with client.batch() as batch:
            batch.append_messages(sid, [user("the plan changed")])
            batch.acknowledge_events("notifier", page.cursor, start)

    handle()
    with fails(sessiondb.Conflict, "STALE_CURSOR") as caught:
        handle()

    assert contents(client, sid) == ["the plan changed"]
    assert caught.value.current_cursor == client.get_consumer("notifier").cursor == page.cursor
    assert client.read_events(consumer="notifier", kinds="tasks_saved").events == []
    with fails(sessiondb.InvalidArgument, match="before the consumer's own"):
        client.acknowledge_events("notifier", start, page.cursor)


def test_trimming_waits_a_week_for_a_consumer(client, sid, clock):
    client.create_consumer("slow")
    say(client, sid, "a")

    clock.advance(days=6, hours=23)
    reclaim_all(client)
    assert kinds(client.read_events(from_oldest=True).events) == ["messages_appended"]
    say(client, sid, "b")
    clock.advance(days=1)
    reclaim_all(client)

    with fails(sessiondb.OutOfRange):
        client.read_events(consumer="slow")
    assert client.read_events(from_oldest=True).events == []


def test_a_sessions_events_are_those_of_the_whole_feed_from_any_cursor(client, clock):
    pick = random.Random(0)
    for name in "abc":
        client.create_session(session_id=name)

    for round_number in range(4):
        with client.batch() as batch:
            for _ in range(pick.randrange(50, 100)):
                batch.put_value("k", pick.randbytes(4), session_id=pick.choice("aaaabbc"))
        if round_number == 1:  # So that the feed begins in the middle of a block.
            clock.advance(days=2)
            reclaim_all(client)
            continue
        every = client.read_events(from_oldest=True, page_size=1000).events
        for start in pick.sample(range(len(every)), 5):
            kinds = ["session_created", "value_put"]
            page = client.read_events(cursor=every[start].cursor, kinds=kinds, page_size=999)
            assert page.events == every[start + 1 :]
            for name in "abc":
                page = client.read_events(
                    cursor=every[start].cursor, session_id=name, page_size=999
                )

                assert page.events == [e for e in every[start + 1 :] if e.session_id == name]
                assert page.cursor == every[-1].cursor


def test_events_that_were_read_and_rolled_back_leave_no_trace(client):
    for name in "ab":
        client.create_session(session_id=name)
    cursor = client.read_events().cursor

    with fails(sessiondb.NotFound), client.batch() as batch:
        say(batch, "a", "undone")
        batch.read_events(cursor=cursor, session_id="a")
        batch.get_session("missing")
    say(client, "b", "kept")

    assert len(client.read_events(cursor=cursor, session_id="a").events) == 0
    assert len(client.read_events(cursor=cursor, session_id="b").events) == 1


def test_a_wait_for_one_session_ends_with_a_cursor_past_the_others(client, sid):
    cursor = client.read_events().cursor
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(client.read_events, cursor=cursor, session_id=sid, wait_seconds=60)
        for _ in range(3):
            client.create_session()
        appended = say(client, sid, "mine")
        page = waiting.result(timeout=30)

    assert [event.revision for event in page.events] == [appended.revision] == [page.revision]


def test_a_blank_session_is_no_filter_by_mistake(client):
    for read in (client.read_events, client.list_tool_profiles, partial(client.list_spend, "day")):
        with fails(sessiondb.InvalidArgument, match="session_id is blank"):
            list(read(session_id=""))
