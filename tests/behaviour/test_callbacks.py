import queue
import threading

import sessiondb
from tests.support.helpers import fails, say


def plan(goal):
    return {"plan": {"goal": goal}}


def test_tasks_saved_carries_each_saved_value_and_close_drains(store, client, sid):
    client.save_tasks(sid, plan("before registering"))
    listener, heard, release = store.connect(), [], threading.Event()

    def slow(session_id, tasks):
        release.wait()
        heard.append((session_id, tasks))

    listener.on_tasks_saved(slow)
    saved = [client.save_tasks(sid, plan(str(number))) for number in range(5)]
    client.delete_session(sid)
    release.set()
    listener.close()

    assert heard == [(sid, value) for value in saved]


def test_a_callback_reads_the_committed_state_and_may_write(client, sid):
    seen = queue.Queue()

    def react(session_id, tasks):
        say(client, session_id, client.get_tasks(session_id).plan.goal)
        seen.put(client.get_session(session_id).message_count)

    client.on_tasks_saved(react)
    client.save_tasks(sid, plan("g"))

    assert seen.get(timeout=30) == 1


def test_a_rolled_back_write_calls_nobody(client, sid):
    heard = []
    client.on(None, heard.append)

    with fails(sessiondb.NotFound), client.batch() as batch:
        batch.save_tasks(sid, plan("undone"))
        batch.get_session("ghost")
    client.close()

    assert heard == []


def test_callbacks_run_in_order_on_one_thread_and_outlive_an_exception(client, sid, caplog):
    calls = []

    def broken(event):
        calls.append(("broken", event.first_seq, threading.get_ident()))
        raise ValueError("a bug in the callback")

    client.on("messages_appended", broken)
    client.on(
        "messages_appended", lambda e: calls.append(("ok", e.first_seq, threading.get_ident()))
    )
    say(client, sid, "a")
    say(client, sid, "b")
    client.close()

    assert [call[:2] for call in calls] == [("broken", 1), ("ok", 1), ("broken", 2), ("ok", 2)]
    assert len({call[2] for call in calls} - {threading.get_ident()}) == 1
    assert caplog.text.count("ValueError: a bug in the callback") == 2


def test_each_callback_has_its_own_filter_and_start(client, sid):
    client.create_session(session_id="other")
    early, late, cancelled = [], [], []
    client.on(["messages_appended"], early.append, session_id=sid)
    client.on("tasks_saved", cancelled.append).cancel()
    client.save_tasks(sid, plan("too early"))
    client.on("tasks_saved", late.append)

    client.save_tasks(sid, plan("in time"))
    say(client, "other", "elsewhere")
    say(client, sid, "here")
    client.close()

    assert [event.session_id for event in early] == [sid]
    assert [event.tasks.plan.goal for event in late] == ["in time"]
    assert cancelled == []


def test_a_fork_that_copies_tasks_is_heard(client, sid):
    say(client, sid, "m")
    heard = []
    client.on_tasks_saved(lambda session_id, tasks: heard.append(session_id))

    client.fork_from_message(sid, "m")
    client.save_tasks(sid, plan("g"))
    fork = client.fork_from_message(sid, "m")
    client.close()

    assert heard == [sid, fork.id]
