"""Opening a store, and refusing what is not a sound one."""

import os
import socket
import stat
import subprocess
from contextlib import suppress

import lmdb.verify
import pytest

import sessiondb
from sessiondb_engine.maintenance.vacuum import vacuum
from sessiondb_engine.storage.lmdb import data_file, folder
from sessiondb_service.grpc.sockets import default_socket, reserve
from tests.support.helpers import contents, fails, say
from tests.support.processes import python


@pytest.fixture
def path(tmp_path):
    """A closed store with some data."""
    with sessiondb.connect(tmp_path / "deep" / "store") as db:
        db.create_session(session_id="s")
        db.append_messages("s", [{"payload": os.urandom(900), "content": "kept"}] * 200)
    return tmp_path / "deep" / "store"


def test_a_store_is_private_and_keeps_its_data(path):
    modes = {each.name: stat.S_IMODE(each.stat().st_mode) for each in (path, *path.iterdir())}

    assert modes == {"store": 0o700} | dict.fromkeys(
        ["FORMAT", "data.mdb", "journal", "lock.mdb"], 0o600
    )
    with sessiondb.connect(str(path)) as db:
        assert contents(db, "s") == ["kept"] * 200


def test_connections_by_different_paths_share_the_store(path, tmp_path):
    (tmp_path / "link").symlink_to(path)

    with sessiondb.connect(tmp_path / "link") as second:
        with sessiondb.connect(path) as first:
            say(first, "s", "new")
        assert contents(second, "s", last=1) == ["new"]
        with fails(sessiondb.InvalidArgument, "CLOCK_MISMATCH"):
            sessiondb.connect(path, clock=lambda: None)


@pytest.mark.parametrize("name", ["notes.txt", "data.mdb", "FORMAT"])
def test_a_foreign_folder_is_refused_and_left_alone(tmp_path, name):
    (tmp_path / name).write_text("someone else's")

    for target in (tmp_path, tmp_path / name):
        with fails(sessiondb.FailedPrecondition, "NOT_A_STORE"):
            sessiondb.connect(target)

    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {name: "someone else's"}


def test_what_a_server_leaves_behind_blocks_neither_a_new_store_nor_its_owner(short_path):
    with suppress(OSError):  # For root, it is then as under sudo in another user's folder.
        os.chown(short_path, 12345, 12345)
    with reserve(address := default_socket(short_path)), socket.socket(socket.AF_UNIX) as left:
        left.bind(str(address.path))

    assert (short_path / "sessiondb.sock.lock").stat().st_uid == short_path.stat().st_uid
    with sessiondb.connect(short_path) as db:
        assert db.create_session(session_id="s").id == "s"


def test_a_creation_that_was_cut_off_starts_again(tmp_path):
    (tmp_path / "FORMAT.new").touch()
    (tmp_path / "data.mdb").write_bytes(b"half")

    with sessiondb.connect(tmp_path) as db:
        assert db.create_session(session_id="s").id == "s"


@pytest.mark.parametrize("marker", [2, 3])
def test_a_newer_format_is_refused(tmp_path, monkeypatch, marker):
    with monkeypatch.context() as newer:
        newer.setattr(folder, "FORMAT_VERSION", 3)
        sessiondb.connect(tmp_path).close()
    (tmp_path / "FORMAT").write_text(f"sessiondb format {marker}\n")

    with fails(sessiondb.FailedPrecondition, "NEWER_FORMAT", match="Upgrade sessiondb"):
        sessiondb.connect(tmp_path)


@pytest.mark.parametrize("kept_bytes", [0, 100, 4096, 5000, 8192, 100_000])
def test_a_truncated_file_is_refused(path, kept_bytes):
    os.truncate(path / "data.mdb", kept_bytes)

    with fails(sessiondb.DataLoss, "STORE_DAMAGED"):
        sessiondb.connect(path)

    assert (path / "data.mdb").stat().st_size == kept_bytes


def test_a_missing_garbled_or_swapped_file_is_refused(path):
    data = path / "data.mdb"
    for spoil in (
        lambda: data.write_bytes(b"garbage!" * 4096),
        data.unlink,
        lambda: lmdb.open(str(path)).close(),
    ):
        spoil()
        with fails(sessiondb.DataLoss, "STORE_DAMAGED"):
            sessiondb.connect(path)


def test_a_garbled_page_is_found_before_lmdb_can_abort_on_it(path):
    with (path / "data.mdb").open("r+b") as data:
        place = data.read().index(b"kept")
        data.seek(place - place % 4096)
        data.write(bytes(512))
    os.utime(path / "data.mdb", (1, 1))  # The clock may not have ticked since the last commit.

    for _ in range(2):
        with fails(sessiondb.DataLoss, "STORE_DAMAGED"):
            sessiondb.connect(path)


def test_a_store_that_nothing_else_has_touched_opens_without_a_walk(path, monkeypatch):
    walks = []
    vacuum(path)
    monkeypatch.setattr(lmdb.verify, "verify", lambda where: walks.append(where) or [])
    for _ in range(2):
        with sessiondb.connect(path) as db:
            db.put_value("k", b"")
    assert walks == []

    os.utime(path / "data.mdb", (1, 1))
    for _ in range(2):
        sessiondb.connect(path).close()
    assert walks == [str(path)]


def test_a_large_file_is_not_walked_while_another_process_may_want_to_write(path, monkeypatch):
    program = """
import os, sessiondb, sys
with sessiondb.connect(sys.argv[1]) as db:
    print(db.put_value("big", os.urandom(9 * 2**20)).revision, flush=True)
    sys.stdin.read()
"""
    walks = []
    monkeypatch.setattr(lmdb.verify, "verify", lambda where: walks.append(where) or [])
    with python(program, path, stdin=subprocess.PIPE) as writer:
        writer.stdout.readline()
        os.utime(path / "data.mdb", (1, 1))
        for read_only in (True, False):
            sessiondb.connect(path, read_only=read_only).close()
        assert walks == []

    sessiondb.connect(path).close()
    assert walks == [str(path)]


def test_a_sound_file_that_is_short_opens(path):
    vacuum(path)  # It leaves no spare room at the file's end.

    def is_short(env):
        return (env.info()["last_pgno"] + 1) * env.stat()["psize"] > (
            path / "data.mdb"
        ).stat().st_size

    with lmdb.open(str(path), map_size=2**30) as env:
        for size in range(2000, 20000, 2000):
            with env.begin(write=True) as txn:
                for number in range(size):
                    txn.put(b"\xfe%09d" % number, bytes(100))
                for number in range(size):
                    txn.delete(b"\xfe%09d" % number)
            if is_short(env):
                break
        assert is_short(env)

    with sessiondb.connect(path) as db:
        assert len(contents(db, "s")) == 200


def test_the_map_grows_by_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(data_file, "INITIAL_MAP_BYTES", 2**20)
    data = os.urandom(5 * 2**20)

    with sessiondb.connect(tmp_path) as db:
        db.put_value("big", data)

        assert db.get_value("big").data == data
        assert len(db.read_events(from_oldest=True).events) == 1
