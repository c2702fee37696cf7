"""What is refused, cancelled or dropped leaves nothing behind."""

import gc
import os
import threading
import weakref
from contextlib import contextmanager, suppress

import pytest
from google.protobuf.message import Message

import sessiondb
from tests.support.conditions import eventually
from tests.support.helpers import fails


@contextmanager
def left_in_cycles():
    """The types of what the block leaves for the garbage collector, which may come very late."""
    found = set()
    gc.collect()
    gc.disable()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        yield found
        gc.collect()
        found.update(map(type, gc.garbage))
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()


def refuse(txn, change):
    raise ValueError("no")


def refused_batch(client):
    with client.batch() as batch:
        batch.put_value("k", "v", session_id="missing")


@pytest.mark.parametrize("store", ["embedded", "grpc"], indirect=True)
def test_a_refused_request_is_freed_at_once(store, client, sid):
    store.holder.add_hook("tasks_saved", refuse)
    refusals = [
        lambda: client.put_value("k", b"x" * 100_000, session_id="missing"),
        lambda: client.get_session("missing"),
        lambda: client.save_tasks(sid, {"plan": {"goal": "Vetoed"}}),
        lambda: client.compact("missing"),
        lambda: client.take_pending_critic_feedback("missing", wait_seconds=1),
        lambda: refused_batch(client),
    ]

    with left_in_cycles() as garbage:
        for call in refusals:
            with suppress(sessiondb.NotFound, sessiondb.FailedPrecondition):
                call()
                pytest.fail("it was accepted")
        client.put_value("k", "The writer has moved on")

    messages = {each.__name__ for each in garbage if issubclass(each, Message)}
    assert messages <= {"ErrorDetail"}


def test_a_veto_still_shows_where_it_was_raised(embedded):
    db = embedded.connect()
    db.add_hook("value_put", refuse)

    with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED") as caught:
        db.put_value("k", "v")

    assert isinstance(caught.value.__cause__, ValueError)


@pytest.mark.parametrize("register", ["add_hook", "on"])
def test_a_cancelled_subscription_lets_go_of_its_function(embedded, register):
    db, alive = embedded.connect(), weakref.WeakSet()
    for _ in range(20):
        alive.add(function := lambda *_: None)
        getattr(db, register)("tasks_saved", function).cancel()
    del function

    assert eventually(lambda: not alive)


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="it counts descriptors in /proc")
@pytest.mark.parametrize("store", ["grpc"], indirect=True)
def test_clients_that_are_dropped_give_back_their_threads_and_descriptors(store, tmp_path, loop):
    def use_and_drop(number):
        for target in (tmp_path / f"own-{number}", store.target):
            sessiondb.connect(target).put_value("k", "v")
            loop.run(sessiondb.connect_async(target).put_value("k", "v"))

    def held():
        return threading.active_count() + len(os.listdir("/proc/self/fd"))

    use_and_drop(0)
    before = held()
    for number in range(1, 9):
        use_and_drop(number)

    assert eventually(lambda: held() <= before)


def test_what_a_dropped_client_made_goes_on_working(tmp_path):
    heard = threading.Event()
    watch = sessiondb.connect(tmp_path).watch(idle_seconds=30)
    callback = sessiondb.connect(tmp_path).on("value_put", lambda event: heard.set())
    hook = sessiondb.connect(tmp_path).add_hook("session_created", refuse)
    gc.collect()

    with callback, hook, sessiondb.connect(tmp_path) as db:
        db.put_value("k", "v")
        with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED"):
            db.create_session()

        assert next(watch).revision == 1
        assert heard.wait(30)
