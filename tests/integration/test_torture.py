"""The torture suite in short, and proof that each of its checks can fail."""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from torture import soak
from torture.harness import Failure
from torture.linearizability import IMPOSSIBLE, Call, is_linearizable

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="it reads memory use from /proc"),
    pytest.mark.timeout(400),
]

PRELUDE = """
import time
from dataclasses import replace
from sessiondb_engine import engine, limits
from sessiondb_engine.core import buffer, operations, request_ids, txn
from sessiondb_engine.storage.lmdb import data_file, journal, lmdb_storage
from torture import harness
from torture.__main__ import main

def wrap(owner, name, wrapper):
    original = getattr(owner, name)
    setattr(owner, name, lambda *arguments, **options: wrapper(original, *arguments, **options))

def wrap_handler(name, wrapper):
    (old,) = (each for each in operations.OPERATIONS.values() if each.method.name == name)
    handler = lambda txn, request: wrapper(old.handler, txn, request)
    operations.OPERATIONS[old.method.request_type] = replace(old, handler=handler)
"""


@pytest.fixture
def torture(short_path, monkeypatch):
    """In a process of its own, as this one may have used gRPC, and so cannot fork."""
    monkeypatch.setenv("TMPDIR", str(short_path))

    def run(part, size, sabotage=""):
        program = f"{PRELUDE}\n{textwrap.dedent(sabotage)}\nmain()"
        command = [sys.executable, "-c", program, part, "--size", str(size)]
        return subprocess.run(
            command, cwd=Path(__file__).parents[2], capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("part", "size"),
    [
        ("kills", 32),
        ("power", 700),
        ("errors", 3),
        ("histories", 9),
        ("faults", 2),
        ("damage", 24),
        ("requests", 9),
        ("files", 15),
        ("limits", 1),
        ("backups", 3),
        ("soak", 3),
    ],
)
def test_the_store_holds(torture, part, size):
    result = torture(part, size)

    assert result.returncode == 0, result.stdout + result.stderr
    assert "passed in" in result.stdout


DROP_AN_EVENT = """
def drop_one(read, txn, request):
    page = read(txn, request)
    del page.events[1:2]
    return page
wrap_handler("ReadEvents", drop_one)
"""
SABOTAGE = {
    "was applied twice": ("kills", 18, "request_ids.recall = lambda *_: None"),
    "acknowledged write of": (
        "kills",
        18,
        """
        def forget_the_second(batch, txn, request):
            if request.request_id == "a-2":
                return operations.OPERATIONS[type(request)].method.response_type()
            return batch(txn, request)
        wrap_handler("Batch", forget_the_second)
        """,
    ),
    "half of a batch": (
        "kills",
        18,
        """
        def stop_early(batch, txn, request):
            kept = request.requests[:2] if request.request_id else request.requests
            return batch(txn, type(request)(requests=kept))
        wrap_handler("Batch", stop_early)
        """,
    ),
    "a watch has a gap": ("kills", 4, DROP_AN_EVENT),
    "check found a fault": (
        "kills",
        1,
        "wrap(txn.WriteTxn, 'increment', lambda add, txn, counter, n=1: "
        "add(txn, counter, n + (counter.name == 'MESSAGES')))",
    ),
    "no order of these calls": (
        "histories",
        9,
        "import sessiondb_engine.domains.values.handlers as values\n"
        "values.require_revision = lambda *_: None",
    ),
    "killed reader: the file grew": (
        "faults",
        1,
        "data_file.DataFile.free_dead_readers = lambda _: None",
    ),
    "expected DISK_FULL": ("faults", 1, "lmdb_storage.failures.NO_ROOM = ()"),
    "was in use, as by a hook": (
        "faults",
        1,
        "data_file.DataFile.pause_for_fork = lambda *_: None",
    ),
    "stalled watcher: the watch has a gap": ("faults", 1, DROP_AN_EVENT),
    "a failed hook wrote was kept": (
        "faults",
        1,
        """
        def keep_values(rollback, buffer, mark):
            kept = {key: row for key, row in buffer.changes.items() if b"from the hook" in key}
            rollback(buffer, mark)
            buffer.changes.update(kept)
        wrap(buffer.WriteBuffer, "rollback", keep_values)
        """,
    ),
    "died of SIG": ("damage", 36, "lmdb_storage.require_sound = lambda *_: True"),
    # A reader that ignores the durable end takes a damaged record for the end of the journal.
    "read differently": (
        "damage",
        24,
        "wrap(journal.Journal, '__init__', lambda make, it, store, read_only, **more:"
        " make(it, store, read_only, **more) or setattr(it, 'is_blind', read_only))\n"
        "wrap(journal.Journal, 'header', lambda read, it:"
        " read(it)._replace(sequence=0) if it.is_blind else read(it))",
    ),
    "acknowledged commit is lost": ("power", 700, "journal.Journal.sync = lambda _: None"),
    "does not open after a power cut": ("power", 700, "journal.files.sync = lambda _: None"),
    "no room for one call": ("errors", 12, "journal.Journal.erase = lambda *_: None"),
    # The first if the rival's write meets the killed checkpoint, the second if the audit does.
    "removed, moved or replaced|older than its journal": (
        "kills",
        12,
        "wrap(journal.Journal, 'publish', lambda publish, it, header: "
        "publish(it, header._replace(checkpoint=0)))",
    ),
    "Internal from PutValue": (
        "requests",
        6,
        "wrap_handler('PutValue', lambda put, txn, request: "
        "put(txn, request) if request.data == b'v' else 1 / 0)",
    ),
    "timeline: a traceback or Internal": (
        "files",
        3,
        "from sessiondb._transfer.documents import timelines\ntimelines.malformed = ValueError",
    ),
    "labels: more than 64 was accepted": ("limits", 1, "limits.MAX_LABELS = 65"),
    "was lost": (
        "backups",
        1,
        """
        from torture import backups, workload
        def back_up_another(back_up, store, file):
            workload.prepare(file.with_suffix(".empty"))
            time.sleep(1)
            return back_up(file.with_suffix(".empty"), file)
        wrap(backups, "back_up", back_up_another)
        """,
    ),
    "a process hung": (
        "histories",
        1,
        """
        wrap(harness.Child, "receive", lambda receive, it, wait=1: receive(it, wait and 0.2))
        wrap_handler("CreateSession", lambda *_: time.sleep(60))
        """,
    ),
}


@pytest.mark.parametrize("complaint", SABOTAGE)
def test_a_sabotaged_store_is_caught(torture, complaint):
    result = torture(*SABOTAGE[complaint])

    assert result.returncode == 1
    assert re.search(complaint, result.stdout.partition("FAILED")[2]), result.stdout + result.stderr


def test_a_heap_that_grows_or_is_too_large_is_caught():
    assert soak.require_flat([30.0] * 10 + [90.0] * 30) == (90, 90)
    with pytest.raises(Failure, match="grew"):
        soak.require_flat([60.0 + second for second in range(40)])
    with pytest.raises(Failure, match="reached"):
        soak.require_flat([200.0] * 40)


@pytest.mark.parametrize(("read_started_ns", "is_possible"), [(5, True), (11, False)])
def test_a_stale_read_is_allowed_only_while_the_write_is_under_way(read_started_ns, is_possible):
    def step(state, call):
        if call.name == "put":
            return call.argument
        return state if call.result == state else IMPOSSIBLE

    history = [[Call("put", "new", None, 0, 10)], [Call("get", None, "old", read_started_ns, 20)]]

    assert is_linearizable(history, "old", step) == is_possible
