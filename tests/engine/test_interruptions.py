"""Ctrl-C, a fork or a slow close, each at an awkward moment."""

import fcntl
import itertools
import queue
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from sessiondb_engine.maintenance.vacuum import vacuum
from tests.support.conditions import eventually
from tests.support.processes import python


def finishes(function):
    """On a thread that a hang can be left in."""
    thread = threading.Thread(target=function, daemon=True)
    thread.start()
    thread.join(30)
    return not thread.is_alive()


def is_interrupted_at(step, call):
    steps = itertools.count()

    def interrupt(frame, event, argument):
        # Python takes signals as a function begins and as a built-in one returns. 3.14 also
        # takes them between `__enter__` and its block, where no `with` can let go of a lock.
        returns = event == "c_return" and argument.__name__ != "__enter__"
        if (event == "call" or returns) and next(steps) == step:
            raise KeyboardInterrupt

    try:
        sys.setprofile(interrupt)
        call()
    except (KeyboardInterrupt, RuntimeError):  # `Condition.wait` may turn one into the other.
        pass
    finally:
        sys.setprofile(None)
    return next(steps) > step


@pytest.mark.parametrize(
    "call",
    [("get_value", "k"), ("put_value", "k", "v"), ("put_value", "k", bytes(100_000))],
    ids=["read", "write on the caller's thread", "write on the writer's thread"],
)
def test_ctrl_c_at_any_step_of_a_call_leaves_the_store_working(tmp_path, call):
    def interrupt_and_write(step):
        was_interrupted = is_interrupted_at(step, lambda: getattr(db, call[0])(*call[1:]))
        db.put_value("k", "v")
        return was_interrupted

    db = sessiondb.connect(tmp_path)
    db.put_value("k", "v")
    interruptions = list(itertools.takewhile(interrupt_and_write, itertools.count()))

    assert len(interruptions) > 20
    assert finishes(db.close)


# Python drops an interrupt that lands while it frees a generator.
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_ctrl_c_at_any_step_of_an_append_leaves_it_whole_or_absent_for_all(tmp_path):
    pair = [{"role": "user", "content": "first"}, {"role": "user", "content": "second"}]
    with sessiondb.connect(tmp_path) as db, (tmp_path / "journal").open() as journal:
        sid = db.create_session().id
        latest = 0
        for step in range(800):
            before = db.get_session(sid).message_count
            db.reclaim()
            # One that finds the writer busy has few steps, so a miss does not mean the end.
            if is_interrupted_at(step, lambda: db.append_messages(sid, pair)):
                latest = step
            fcntl.flock(journal, fcntl.LOCK_EX)  # As another process's writer would.
            fcntl.flock(journal, fcntl.LOCK_UN)
            db.append_messages(sid, pair)
            assert db.get_session(sid).message_count - before in (2, 4)

        assert latest > 300  # The commit itself was interrupted, not only a wait for it.
        assert not db.check().faults


def test_ctrl_c_at_any_step_of_a_write_leaves_callbacks_working(tmp_path):
    db, events = sessiondb.connect(tmp_path, timeout_seconds=10), queue.Queue()
    db.on("session_created", events.put)
    assert not db.read_events(wait_seconds=0.05).events  # By now the callback is waiting too.
    latest = 0
    for step in range(600):
        db.reclaim()
        if is_interrupted_at(step, lambda: db.put_value("k", "v")):
            latest = step
        assert finishes(lambda: db.put_value("k", "v"))

    assert latest > 200
    assert db.create_session().id == events.get(timeout=30).session_id
    assert finishes(db.close)


def test_a_signal_handler_can_write_whenever_it_runs(tmp_path):
    steps = itertools.count()

    def send_signal(frame, event, argument):
        if event == "call" and frame.f_code.co_name in ("append_messages", "put_value", "sync"):
            next(steps)
            signal.raise_signal(signal.SIGUSR1)

    with sessiondb.connect(tmp_path, timeout_seconds=10) as db:
        sid = db.create_session().id
        db.reclaim()
        before = signal.signal(signal.SIGUSR1, lambda *_: db.append_messages(sid, [{"role": "x"}]))
        try:
            sys.setprofile(send_signal)
            db.put_value("k", "v")
        finally:
            sys.setprofile(None)
            signal.signal(signal.SIGUSR1, before)

        assert db.get_session(sid).message_count == next(steps) > 0


def test_a_finalizer_that_writes_in_the_middle_of_a_commit_is_refused_at_once(tmp_path):
    reasons = []

    def collect_garbage(frame, event, argument):
        if event == "call" and frame.f_code.co_name == "sync":
            with pytest.raises(sessiondb.Error) as refusal:
                db.put_value("late", "v")
            reasons.append(refusal.value.reason)

    with sessiondb.connect(tmp_path, timeout_seconds=10) as db:
        try:
            sys.setprofile(collect_garbage)
            assert eventually(lambda: db.put_value("k", "v") and reasons)
        finally:
            sys.setprofile(None)

        assert reasons == ["CLIENT_IN_HOOK"]
        assert [value.key for value in db.list_values()] == [["k"]]


def test_a_forked_child_keeps_no_lock_of_its_dead_parent(tmp_path):
    program = """
import os, sessiondb, sys
def fork_and_die(txn, change):
    if os.fork() == 0:
        print("forked", flush=True)
        sys.stdin.read()
    os._exit(0)
db = sessiondb.connect(sys.argv[1])
db.add_hook(None, fork_and_die)
db.create_session()
"""
    with python(program, tmp_path, stdin=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == "forked\n"
        parent.wait()

        with sessiondb.connect(tmp_path) as db:
            assert db.create_session(session_id="s").id == "s"
        vacuum(tmp_path)


def test_a_fork_lets_the_hook_that_it_waits_for_log_and_use_a_pool(tmp_path):
    program = """
import sessiondb  # Before the modules whose own fork handlers take locks.
import logging, os, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
def hook(txn, change):
    in_hook.set()
    time.sleep(0.1)
    ThreadPoolExecutor().submit(logging.getLogger, "app").result()
db, in_hook = sessiondb.connect(sys.argv[1]), threading.Event()
db.add_hook("session_created", hook)
threading.Thread(target=db.create_session).start()
in_hook.wait()
if os.fork() == 0:
    db.put_value("k", "v")
    print(len(list(db.list_sessions())), flush=True)
    os._exit(0)
os.wait()
"""
    with python(program, tmp_path) as parent:
        assert parent.stdout.readline() == "1\n"


@pytest.mark.parametrize(("name", "outcome"), [("other", "opened"), ("own", "CLIENT_IN_HOOK")])
def test_a_closing_store_holds_up_no_connect(tmp_path, name, outcome):
    in_hook, closing, outcomes = threading.Event(), threading.Event(), queue.Queue()

    def note_closing():
        with pytest.raises(sessiondb.Error):
            db.read_events(kinds=["value_put"], wait_seconds=60)
        closing.set()

    def hook(txn, change):
        in_hook.set()
        closing.wait()
        try:
            sessiondb.connect(tmp_path / name).close()
            outcomes.put("opened")
        except sessiondb.Error as error:
            outcomes.put(error.reason)

    db = sessiondb.connect(tmp_path / "own")
    db.add_hook("session_created", hook)
    with ThreadPoolExecutor(2) as pool:
        pool.submit(note_closing)
        pool.submit(db.create_session)
        in_hook.wait()

        assert finishes(db.close)
    assert outcomes.get_nowait() == outcome
