"""Programs that fork with a client open. Run as `forks.py TARGET NAME…`, away from pytest."""

import asyncio
import logging
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import sessiondb
from sessiondb_engine import forking

target = sys.argv[1]


def in_child(work, status=0, meanwhile=lambda: None):
    if not (pid := os.fork()):
        try:
            work()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    meanwhile()
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == status


def reason_of(work):
    try:
        work()
    except sessiondb.Error as error:
        return error.reason
    return None


def say(text):
    return db.append_messages("s", [{"role": "user", "content": str(text)}]).receipts[0].id


def said():
    return [message.content for message in db.list_messages("s")]


def pool_while_threads_write_and_search():
    done = threading.Event()

    def write(name):
        count = 0
        while not done.is_set():
            say(f"{name} {count} " + "x" * 3000)
            count += 1
        return count

    def search():
        while not done.is_set():
            list(db.search("child", page_size=1000))
        return 0

    with ThreadPoolExecutor() as threads:
        counts = [threads.submit(write, "a"), threads.submit(write, "b"), threads.submit(search)]
        try:
            with multiprocessing.get_context("fork").Pool(3, maxtasksperchild=1) as pool:
                ids = pool.map(say, [f"child {number}" for number in range(12)], chunksize=1)
        finally:
            done.set()

    assert len(set(ids)) == 12
    assert len(said()) == len(set(said())) == 12 + sum(count.result() for count in counts)
    assert len(list(db.search("child"))) == 12
    in_child(lambda: say("needle") and next(iter(db.search("needle"))))
    assert not db.check().faults


def callbacks_watches_and_waits_resume_in_the_parent_only():
    calls = multiprocessing.get_context("fork").SimpleQueue()
    db.on("messages_appended", lambda _: calls.put("parent"))
    watch = db.watch(kinds="messages_appended")
    db.set_critic("s", {"enabled": True})

    def child():
        db.on("messages_appended", lambda _: calls.put("child"))
        say("hello")
        db.push_critic_feedback("s", "Again")
        db.close()

    with ThreadPoolExecutor() as threads:
        event = threads.submit(next, watch)
        taken = threads.submit(db.take_pending_critic_feedback, "s", wait_seconds=60)
        time.sleep(0.2)
        in_child(child)
        assert (event.result().session_id, taken.result().feedback) == ("s", "Again")
    db.close()

    assert sorted([calls.get(), calls.get()]) == ["child", "parent"]
    assert calls.empty()


def a_wait_outlasts_many_forks():
    with (
        sessiondb.connect(target, namespace=namespace, timeout_seconds=3) as hasty,
        ThreadPoolExecutor() as thread,
    ):
        event = thread.submit(next, hasty.watch(kinds="messages_appended"))
        for _ in range(12):
            time.sleep(0.3)
            in_child(os.getpid)
        say("at last")
        assert event.result().session_id == "s"


def a_child_is_refused_if_grpc_cannot_fork():
    def child():
        assert reason_of(db.get_stats) == "FORKED"
        db.close()

    in_child(child)
    assert say("the parent goes on")


def grpc_outlives_the_last_client():
    """Run it first. A fork during gRPC's shutdown hangs a child too seldom to try for that."""
    db.close()
    assert sys.modules["sessiondb._transports.remote"]._keep_grpc_running.cache_info().currsize
    in_child(lambda: sessiondb.connect(target).get_stats())


def a_lease_stays_the_parents():
    with db.hold(db.acquire_lease("driver", ttl_seconds=3)) as held:
        if not (pid := os.fork()):
            held.db.put_value("k", "from the child")
            sys.exit()  # This leaves the block, and closes the client.
        assert os.waitpid(pid, 0)[1] == 0
        before = db.check_lease(held.lease).expires_at.ToNanoseconds()
        while db.check_lease(held.lease).expires_at.ToNanoseconds() == before:
            time.sleep(0.05)
    assert not db.list_leases()
    assert db.get_value("k").data == b"from the child"


def asyncio_clients_grandchildren_and_new_clients():
    aio = sessiondb.connect_async(target, namespace=namespace)
    asyncio.run(aio.get_session("s"))

    def child():
        in_child(lambda: say("before the child's first call"))
        asyncio.run(aio.append_messages("s", [{"role": "user", "content": "asyncio"}]))
        in_child(lambda: say("after it"))
        db.close()
        with sessiondb.connect(target, namespace=namespace) as new:
            new.append_messages("s", [{"role": "user", "content": "new"}])
        asyncio.run(aio.close())

    in_child(child)

    assert said() == ["before the child's first call", "asyncio", "after it", "new"]
    asyncio.run(aio.close())


def subprocesses_pause_nothing():
    pauses = []

    class Witness(forking.ForkAware):
        def pause_for_fork(self, resume):
            pauses.append(1)

    (witness := Witness()).follow_forks()
    subprocess.run(["true"], check=True)
    assert not pauses
    # grpcio restarts its poller in the child, and aborts if the descriptors are closed under it.
    subprocess.run(["true"], check=True, preexec_fn=os.getpid, close_fds=False)
    assert pauses
    assert say(witness)


def hooks_guard_both():
    def veto(txn, change):
        raise ValueError("no")

    def is_guarded():
        with sessiondb.connect(target, namespace=namespace) as new:
            assert reason_of(new.create_session) == "HOOK_REJECTED"
        assert reason_of(db.create_session) == "HOOK_REJECTED"

    db.add_hook("session_created", veto)
    in_child(is_guarded)
    is_guarded()


def a_child_keeps_no_lock_of_a_parent_killed_in_a_write():
    reading, writing = os.pipe()

    def parent():
        say("kept")
        time.sleep(0.3)  # Clean-up ends, so that the next write needs no new connection.
        if not os.fork():
            os.close(writing)
            os.read(reading, 1)
            os._exit(0)
        db.add_hook(None, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        say("lost")

    in_child(parent, status=-signal.SIGKILL)

    with sessiondb.connect(target, namespace=namespace, timeout_seconds=8) as soon:
        soon.append_messages("s", [{"role": "user", "content": "next"}])
    assert said() == ["kept", "next"]
    os.close(writing)


def a_child_forked_during_a_hook_is_refused():
    def is_refused(generations=2):
        assert reason_of(db.get_stats) == "FORKED"
        assert reason_of(lambda: sessiondb.connect(target)) == "FORKED"
        if generations > 1:
            in_child(lambda: is_refused(generations - 1))
        db.close()

    def fork_on_another_thread(txn, change):
        with ThreadPoolExecutor() as thread:
            thread.submit(in_child, is_refused).result()

    with db.add_hook("messages_appended", lambda *_: in_child(is_refused)):
        say("in a hook")
    data_file = sys.modules["sessiondb_engine.storage.lmdb.data_file"]
    with (
        db.add_hook("messages_appended", fork_on_another_thread),
        mock.patch.object(data_file, "MAX_FORK_WAIT_SECONDS", 0.1),
    ):
        say("beside one")
    in_child(lambda: say("afterwards"))

    assert said() == ["in a hook", "beside one", "afterwards"]


def a_store_that_has_gone_is_not_made_anew():
    logging.disable()  # Clean-up says so too.
    emptied = multiprocessing.get_context("fork").Event()

    def empty():
        for file in os.scandir(target):
            shutil.rmtree(file) if file.is_dir() else os.unlink(file)
        emptied.set()

    def child():
        emptied.wait()
        assert reason_of(db.create_session) == "STORE_REPLACED"
        with sessiondb.connect(target) as new:
            new.create_session()
            assert reason_of(db.create_session) == "STORE_REPLACED"

    in_child(child, meanwhile=empty)
    in_child(lambda: None)

    assert reason_of(db.create_session) == "STORE_REPLACED"


for namespace in sys.argv[2:]:
    with sessiondb.connect(target, namespace=namespace) as db:
        db.create_session(session_id="s")
        globals()[namespace]()
