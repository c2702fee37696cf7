"""What people and disks do to a folder while it is in use."""

import errno
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import pytest

import sessiondb
from sessiondb_engine.storage.lmdb import lmdb_storage
from sessiondb_proto.v1.sessions_pb2 import CreateSessionRequest
from tests.cli.commands import Command
from tests.support.helpers import contents, fails, say, user
from tests.support.processes import python, sidecar

HOLD_THE_WRITE_LOCK = """
import sessiondb, sys
db = sessiondb.connect(sys.argv[1])
db.add_hook(None, lambda txn, change: (print("holding", flush=True), sys.stdin.read()))
db.put_value("k", "theirs")
"""


@pytest.fixture
def path(short_path):
    with sessiondb.connect(short_path / "store") as db:
        db.create_session(session_id="s")
        say(db, "s", "before")
    shutil.copytree(short_path / "store", short_path / "copy")
    return short_path / "store"


def remove_and_copy_back(path, copy):
    shutil.rmtree(path)
    shutil.copytree(copy, path)


def move_and_copy_back(path, copy):
    path.rename(path.with_name("moved"))
    shutil.copytree(copy, path)


def replace_each_file(path, copy):
    for file in copy.iterdir():
        file.rename(path / file.name)


def overwrite_each_file(path, copy):
    subprocess.run(["cp", *copy.iterdir(), path], check=True)


@pytest.mark.parametrize(
    "mishap", [remove_and_copy_back, move_and_copy_back, replace_each_file, overwrite_each_file]
)
def test_a_store_that_is_restored_over_refuses_writes_and_a_new_client_gets_the_new(path, mishap):
    with sessiondb.connect(path) as old:
        say(old, "s", "discarded by the restore")

        mishap(path, path.with_name("copy"))

        with fails(sessiondb.FailedPrecondition, "STORE_REPLACED"):
            say(old, "s", "refused")
        with sessiondb.connect(path) as new:
            say(new, "s", "after")
            with fails(sessiondb.FailedPrecondition, "STORE_REPLACED"):
                contents(old, "s")
    with sessiondb.connect(path) as db:
        assert contents(db, "s") == ["before", "after"]


@pytest.mark.parametrize("is_written_since", [False, True])
def test_a_copy_that_is_one_commit_older_is_not_built_upon(path, is_written_since):
    program = """
import os, sessiondb, sys
sessiondb.connect(sys.argv[1]).append_messages("s", [{"role": "user", "content": "theirs"}])
os._exit(0)
"""
    with sessiondb.connect(path) as db:
        say(db, "s", "copied")
        subprocess.run(["cp", *path.iterdir(), path.with_name("copy")], check=True)
        db.append_messages("s", [user("lost"), user("to the copy")])
        overwrite_each_file(path, path.with_name("copy"))

        if is_written_since:
            with python(program, path) as other:
                other.wait()
            say(db, "s", "ours")
        else:
            with fails(sessiondb.FailedPrecondition, "STORE_REPLACED"):
                say(db, "s", "ours")

    with sessiondb.connect(path) as db:
        assert contents(db, "s") == ["before", "copied"] + ["theirs", "ours"] * is_written_since
        assert list(db.check().faults) == []


@pytest.mark.parametrize("name", ["FORMAT", "data.mdb", "journal"])
def test_no_write_is_acknowledged_if_a_file_goes_during_it(path, name):
    with sessiondb.connect(path) as db:
        db.add_hook("value_put", lambda txn, change: (path / name).unlink())

        with fails(sessiondb.FailedPrecondition, "STORE_REPLACED", match="may or may not"):
            db.put_value("k", "v")


def test_a_write_that_is_said_not_to_be_written_is_not(path):
    with sessiondb.connect(path) as db:
        (path.with_name("copy") / "lock.mdb").rename(path / "lock.mdb")

        with fails(sessiondb.FailedPrecondition, "STORE_REPLACED", match="Nothing was written"):
            say(db, "s", "refused")

    with sessiondb.connect(path) as db:
        assert contents(db, "s") == ["before"]


def test_health_fails_and_the_log_says_why(path):
    listen = ("--listen", f"unix:{path}.sock")
    with sidecar(path, *listen, stderr=subprocess.PIPE) as server:
        Command(server.target)("health")

        shutil.rmtree(path)

        Command(server.target)("health", status=1)
        server.terminate()
        assert "removed, moved or replaced" in server.stderr.read()


def test_without_its_lock_file_a_store_takes_no_second_process(path):
    program = """
import sessiondb, sys
try: sessiondb.connect(sys.argv[1])
except sessiondb.Error as error: print(error.reason)
"""
    with sessiondb.connect(path) as db:
        (path / "lock.mdb").unlink()

        with python(program, path) as second:
            assert second.stdout.read() == "LOCK_FILE_REMOVED\n"
        say(db, "s", "after")

    with sessiondb.connect(path) as db:
        assert contents(db, "s") == ["before", "after"]


def test_a_holder_of_the_write_lock_is_named_and_keeps_nobody_from_closing(path, caplog):
    with python(HOLD_THE_WRITE_LOCK, path, stdin=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == "holding\n"
        with sessiondb.connect(path, timeout_seconds=1.5) as db:
            with fails(sessiondb.DeadlineExceeded, match=f"Process {holder.pid} holds"):
                say(db, "s", "gave up")
            accepted = db._transport.submit(CreateSessionRequest())

        assert accepted.exception().pid == holder.pid
        assert f"Process {holder.pid} holds" in caplog.text


def test_a_folder_that_was_never_closed_can_be_zipped(path):
    with python("import sessiondb, sys; sessiondb.connect(sys.argv[1]).reclaim()", path) as program:
        assert program.wait() == 0

    archive = shutil.make_archive(path.with_name("archive"), "zip", path)

    with zipfile.ZipFile(archive) as zipped:
        zipped.extractall(path.with_name("unzipped"))
    with sessiondb.connect(path.with_name("unzipped")) as db:
        assert contents(db, "s") == ["before"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems lack the kind of lock")
def test_a_program_that_reads_its_own_folder_keeps_its_snapshots(path):
    program = """
import os, sessiondb, sys
with sessiondb.connect(sys.argv[1]) as db:
    for _ in range(5):  # Each is a checkpoint, which reuses the pages that no reader needs.
        db.put_value("k", os.urandom(300_000))
"""

    def rows_around_a_writer(snapshot):
        before = list(snapshot.scan(b"\x00", b"\xff"))
        with python(program, path) as writer:
            assert writer.wait() == 0
        return before, list(snapshot.scan(b"\x00", b"\xff"))

    with sessiondb.connect(path, read_only=True) as db:
        shutil.make_archive(path.with_name("archive"), "zip", path)

        before, after = db._transport.engine.read_snapshot(rows_around_a_writer)

    assert after == before


def test_what_a_daemon_prints_does_not_land_in_the_store(path):
    program = """
import os, sessiondb, sys
os.closerange(0, 3)
sessiondb.connect(sys.argv[1]).append_messages("s", [{"role": "user", "content": "theirs"}])
print("A warning. " * 20, file=sys.stderr, flush=True)
os._exit(0)
"""
    with python(program, path) as daemon:
        assert daemon.wait() == 0

    with sessiondb.connect(path) as db:
        assert contents(db, "s") == ["before", "theirs"]


@contextmanager
def failing(name, monkeypatch):
    def fail(*_):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    with monkeypatch.context() as patch:
        patch.setattr(os, name, fail)
        yield


@pytest.mark.skipif(not hasattr(os, "fdatasync"), reason="this system syncs in another way")
@pytest.mark.parametrize("call", ["pwrite", "fdatasync"])
def test_an_io_error_is_called_one_and_the_store_goes_on(short_path, monkeypatch, call):
    with sessiondb.connect(short_path) as db:
        db.create_session(session_id="s")

        with failing(call, monkeypatch), fails(sessiondb.Unavailable, "IO_ERROR", match="EIO"):
            db.append_messages("s", [user("once")], request_id="r")

        db.append_messages("s", [user("once")], request_id="r")
    with sessiondb.connect(short_path) as db:
        assert contents(db, "s") == ["once"]


def test_where_lmdbs_lock_outlives_a_killed_checkpoint_writers_are_told(path, monkeypatch):
    program = """
import os, sessiondb, sys
db = sessiondb.connect(sys.argv[1])
write = os.pwrite
os.pwrite = lambda file, data, at: os._exit(0) if len(data) > 100_000 else write(file, data, at)
db.put_value("big", os.urandom(1_000_000))
"""
    monkeypatch.setattr(lmdb_storage, "LMDB_LOCK_OUTLIVES_HOLDER", True)
    with sessiondb.connect(path) as db:
        with python(program, path) as killed:
            killed.wait()

        with fails(sessiondb.FailedPrecondition, "WRITER_KILLED"):
            say(db, "s", "refused")

    with sessiondb.connect(path) as db:
        say(db, "s", "after")
        assert contents(db, "s") == ["before", "after"]
