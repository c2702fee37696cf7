"""Several processes on one folder, and processes that end badly."""

import os
import queue
import random
import subprocess
from contextlib import ExitStack

import pytest

import sessiondb
from sessiondb_engine.core import waiting
from sessiondb_engine.storage.lmdb import data_file
from tests.support.helpers import contents, fails, say
from tests.support.processes import python, sidecar

APPEND_WHEN_TOLD = """
import sessiondb, sys
print("ready", flush=True)
sys.stdin.read()
with sessiondb.connect(sys.argv[1]) as db:
    db.create_session(session_id="s", exist_ok=True)
    for number in range(40):
        db.append_messages("s", [{"role": "user", "content": f"{sys.argv[2]} {number}"}])
"""

APPEND_PAIRS = """
import itertools, sessiondb, sys
db = sessiondb.connect(sys.argv[1])
for number in itertools.count(db.get_session("s").message_count, 2):
    db.append_messages("s", [{"role": "user", "content": str(number + n)} for n in (0, 1)])
    print(number + 2, flush=True)
"""

HOLD_THE_WRITE_LOCK = """
import sessiondb, sys
db = sessiondb.connect(sys.argv[1])
db.add_hook(None, lambda txn, change: (print("holding", flush=True), sys.stdin.read()))
db.append_messages("s", [{"role": "user", "content": "e3"}, {"role": "user", "content": "e4"}])
"""


def output_of(program, *arguments):
    with python(program, *arguments) as process:
        output = process.stdout.read()
        assert process.wait() == 0
    return output.split()


def test_eight_processes_append_to_one_new_store(tmp_path):
    with ExitStack() as stack:
        writers = [
            stack.enter_context(
                python(APPEND_WHEN_TOLD, tmp_path / "new", n, stdin=subprocess.PIPE)
            )
            for n in range(8)
        ]
        assert [writer.stdout.readline() for writer in writers] == ["ready\n"] * 8
        for writer in writers:
            writer.stdin.close()
        assert [writer.wait() for writer in writers] == [0] * 8

    with sessiondb.connect(tmp_path / "new") as db:
        stored = [text.split() for text in contents(db, "s")]
        for name in map(str, range(8)):
            assert [int(number) for writer, number in stored if writer == name] == list(range(40))
        assert list(db.check().faults) == []


def test_a_killed_writer_loses_no_acknowledged_write_and_tears_none(tmp_path):
    with sessiondb.connect(tmp_path) as db:
        db.create_session(session_id="s")
    for appends in random.Random(1).sample(range(1, 40), 4):
        with python(APPEND_PAIRS, tmp_path) as writer:
            printed = [writer.stdout.readline() for _ in range(appends)]
            writer.kill()
            acknowledged = int([*printed, *writer.stdout][-1])

        with sessiondb.connect(tmp_path) as db:
            stored = contents(db, "s")
            assert len(stored) in (acknowledged, acknowledged + 2)
            assert stored == [str(number) for number in range(len(stored))]
            assert list(db.check().faults) == []


def test_a_stalled_writer_gives_a_deadline_and_its_death_frees_the_store(tmp_path):
    with (
        sessiondb.connect(tmp_path) as db,
        sessiondb.connect(tmp_path, timeout_seconds=0.1) as hasty,
    ):
        db.create_session(session_id="s")
        say(db, "s", "e1", "e2")
        with python(HOLD_THE_WRITE_LOCK, tmp_path, stdin=subprocess.PIPE) as holder:
            assert holder.stdout.readline() == "holding\n"
            assert contents(db, "s") == ["e1", "e2"]
            with fails(sessiondb.DeadlineExceeded, match="Nothing was written"):
                say(hasty, "s", "gave up")

        say(db, "s", "e5")

        assert contents(db, "s") == ["e1", "e2", "e5"]


def test_callbacks_hear_other_processes_and_the_map_follows_them(tmp_path, monkeypatch):
    monkeypatch.setattr(data_file, "INITIAL_MAP_BYTES", 2**20)
    program = """
import os, sessiondb, sys
sessiondb.connect(sys.argv[1]).put_value("big", os.urandom(4 * 2**20))
"""
    heard = queue.Queue()
    with sessiondb.connect(tmp_path) as db:
        db.on("value_put", heard.put)

        output_of(program, tmp_path)

        assert heard.get(timeout=30).key == ["big"]
        assert len(db.get_value("big").data) == 4 * 2**20


def test_callbacks_are_delivered_at_exit_without_a_close(tmp_path):
    program = """
import sessiondb, sys
db = sessiondb.connect(sys.argv[1])
db.on_tasks_saved(lambda session_id, tasks: print(tasks.plan.goal))
db.save_tasks(db.create_session().id, {"plan": {"goal": "heard"}})
"""
    assert output_of(program, tmp_path) == ["heard"]


def test_an_async_client_can_be_closed_at_exit(tmp_path):
    program = """
import asyncio, atexit, sessiondb, sys
db = sessiondb.connect_async(sys.argv[1])
atexit.register(lambda: print(asyncio.run(db.close())))
"""
    assert output_of(program, tmp_path) == ["None"]


def test_a_forked_child_uses_its_parents_client_and_harms_nothing(tmp_path):
    program = """
import os, sessiondb, sys
db = sessiondb.connect(sys.argv[1])
if os.fork() == 0:
    db.create_session(session_id="child")
    db.close()
    sys.exit()
os.wait()
db.create_session(session_id="parent")
print(*sorted(session.id for session in db.list_sessions()), sep="\\n")
"""
    assert output_of(program, tmp_path) == ["child", "parent"]


@pytest.mark.parametrize("limit_bytes", [200_000, 8192])
def test_a_full_disk_refuses_the_write_and_writes_resume(tmp_path, limit_bytes):
    program = """
import os, resource, sessiondb, signal, sys
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
db = sessiondb.connect(sys.argv[1])
db.put_value("k", "before")
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]), -1))
for attempt in range(2):
    try:
        db.put_value("k", os.urandom(1_000_000))
    except sessiondb.LimitExceeded as error:
        print(error.reason, db.get_value("k").data.decode())
    resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
print(len(db.get_value("k").data), db.check().fault_count)
"""
    assert output_of(program, tmp_path, limit_bytes) == ["DISK_FULL", "before", "1000000", "0"]


def test_a_store_opens_under_a_limit_on_address_space(tmp_path):
    program = """
import resource, sessiondb, sys
resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, -1))
print(sessiondb.connect(sys.argv[1]).create_session(session_id="fits").id)
"""
    assert output_of(program, tmp_path) == ["fits"]


def test_each_transport_imports_only_its_own_libraries(tmp_path):
    program = """
import sessiondb, sys
sessiondb.connect(sys.argv[1]).close()
print(*sorted({"click", "grpc", "lmdb", "rich"} & sys.modules.keys()))
"""
    assert output_of(program, tmp_path) == ["lmdb"]
    assert output_of(program, f"unix:{os.devnull}") == ["grpc"]


def test_a_look_during_another_processs_commit_does_not_hide_it(short_path, monkeypatch):
    monkeypatch.setattr(waiting, "_POLL_SECONDS", 0.0001)
    heard = queue.SimpleQueue()
    with (
        sidecar(short_path) as server,
        sessiondb.connect(server.target) as writer,
        sessiondb.connect(short_path) as watcher,
    ):
        watcher.on("session_created", heard.put)
        for _ in range(100):
            created = writer.create_session()
            assert heard.get(timeout=20).session_id == created.id
