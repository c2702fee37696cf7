"""Ctrl-C, a fork or a slow close, each at an awkward moment."""

import itertools
import queue
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from sessiondb_engine.maintenance.vacuum import vacuum
from tests.support.processes import python


def finishes(function):
    """On a thread that a hang can be left in."""
    thread = threading.Thread(target=function, daemon=True)
    thread.start()
    thread.join(30)
    return not thread.is_alive()


@pytest.mark.parametrize("call", [("get_value", "k"), ("put_value", "k", "v")], ids=lambda c: c[0])
def test_ctrl_c_at_any_step_of_a_call_leaves_the_store_working(tmp_path, call):
    def is_interrupted_at(step):
        steps = itertools.count()

        def interrupt(frame, event, argument):
            # Python takes signals as a function begins and as a built-in one returns. 3.14 also
            # takes them between `__enter__` and its block, where no `with` can let go of a lock.
            returns = event == "c_return" and argument.__name__ != "__enter__"
            if (event == "call" or returns) and next(steps) == step:
                raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            getattr(db, call[0])(*call[1:])
        except (KeyboardInterrupt, RuntimeError):  # `Condition.wait` may turn one into the other.
            pass
        finally:
            sys.setprofile(None)
        db.put_value("k", "v")
        return next(steps) > step

    db = sessiondb.connect(tmp_path)
    db.put_value("k", "v")
    interruptions = list(itertools.takewhile(is_interrupted_at, itertools.count()))

    assert len(interruptions) > 20
    assert finishes(db.close)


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
