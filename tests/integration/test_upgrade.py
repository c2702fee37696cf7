"""Folders and backups that the real release of format 1 has written, and its processes."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

import sessiondb
from tests.cli.commands import Command
from tests.support import first_release
from tests.support.helpers import contents, fails, say
from tests.support.processes import python

WRITE = """
import sessiondb, sys
try:
    with sessiondb.connect(sys.argv[1]) as db:
        db.create_session(session_id="s", exist_ok=True)
        db.append_messages("s", [{"role": "user", "content": "old"}])
        db.put_value("long" * 500, "key")
        print(db.read_events().cursor, flush=True)
        sys.stdin.read()
except sessiondb.Error as error:
    print(error.reason)
"""
DIE_AT_EACH_CALL = """
import itertools, os, sessiondb, sessiondb_engine.engine, shutil, sys
calls = itertools.count()
def or_die(call):
    return lambda *given: os._exit(9) if next(calls) == fatal else call(*given)
for fatal in itertools.count():
    store = shutil.copytree(f"{sys.argv[1]}/original", f"{sys.argv[1]}/{fatal}")
    if os.fork() == 0:
        for name in ("pwrite", "fsync", "fdatasync", "rename"):
            setattr(os, name, or_die(getattr(os, name)))
        sessiondb.connect(store).close()
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
        break
    print(store, flush=True)
"""


@pytest.fixture(scope="module")
def old_environment(tmp_path_factory):
    source = first_release.unpack(tmp_path_factory.mktemp("release"))
    folders = (source / name for name in ("client", "engine", "proto/python", "service"))
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}


@pytest.fixture
def old_write(old_environment):
    def write(store):
        with python(WRITE, store, env=old_environment, stdin=subprocess.DEVNULL) as process:
            return process.stdout.read().strip()

    return write


def format_of(store):
    return int((store / "FORMAT").read_text().split()[-1])


def test_a_folder_is_upgraded_once_the_old_release_has_left_it(
    tmp_path, old_environment, old_write
):
    with python(WRITE, tmp_path, env=old_environment, stdin=subprocess.PIPE) as old:
        cursor = old.stdout.readline().strip()
        with fails(sessiondb.FailedPrecondition, "UPGRADE_NEEDED"):
            sessiondb.connect(tmp_path)
        with sessiondb.connect(tmp_path, read_only=True) as reader:
            old_write(tmp_path)
            with fails(sessiondb.FailedPrecondition, "UPGRADE_NEEDED"):
                sessiondb.connect(tmp_path)
            assert contents(reader, "s") == ["old", "old"]
        assert format_of(tmp_path) == 1

    with sessiondb.connect(tmp_path) as db:
        say(db, "s", "new")
        assert old_write(tmp_path) == "NEWER_FORMAT"
        assert contents(db, "s") == ["old", "old", "new"]
        assert db.get_value("long" * 500).data == b"key"
        assert len(db.read_events(cursor=cursor).events) == 3
        assert list(db.check(all_namespaces=True).faults) == []


def test_processes_that_start_together_all_get_the_upgraded_store(tmp_path, old_write):
    old_write(tmp_path)
    program = "import sessiondb, sys; print(flush=True); sys.stdin.read()" + WRITE

    with ExitStack() as stack:
        racers = [
            stack.enter_context(python(program, tmp_path, stdin=subprocess.PIPE)) for _ in range(5)
        ]
        for racer in racers:
            racer.stdout.readline()
        for racer in racers:
            racer.stdin.close()
        assert [racer.wait() for racer in racers] == [0] * 5

    with sessiondb.connect(tmp_path) as db:
        assert contents(db, "s") == ["old"] * 6


def test_an_upgrade_that_is_killed_at_any_call_leaves_a_whole_store(tmp_path, old_write):
    old_write(tmp_path / "original")
    formats = []
    with python(DIE_AT_EACH_CALL, tmp_path) as upgrades:
        stores = list(map(Path, upgrades.stdout.read().splitlines()))
    for store in stores:
        formats.append(format_of(store))
        with sessiondb.connect(store, read_only=True) as db:
            assert contents(db, "s") == ["old"]
        # The old release may go on, just until the marker changes.
        if formats[-1] == 1:
            latest_of_format_1 = store
            continue
        with sessiondb.connect(store) as db:
            assert (contents(db, "s"), db.check().fault_count) == (["old"], 0)

    assert set(formats) == {1, 2}
    old_write(latest_of_format_1)
    with sessiondb.connect(latest_of_format_1) as db:
        assert contents(db, "s") == ["old", "old"]


def test_backups_go_both_ways_until_the_upgrade(tmp_path, old_environment, old_write):
    def old_command(store, *words):
        command = [sys.executable, "-m", "sessiondb_service", "--db", tmp_path / store, *words]
        subprocess.run(command, env=old_environment, check=True, capture_output=True)

    old_write(tmp_path / "old")
    old_command("old", "backup", tmp_path / "by old")
    Command(tmp_path / "old")("backup", tmp_path / "by new")
    old_command("back", "restore", tmp_path / "by new")
    Command(tmp_path / "back")("vacuum")
    Command(tmp_path / "new")("restore", tmp_path / "by old")
    Command(tmp_path / "old")("restore", tmp_path / "by old", "--replace")

    for name in ("back", "new", "old"):
        assert format_of(tmp_path / name) == 2
        with sessiondb.connect(tmp_path / name) as db:
            assert (contents(db, "s"), db.check().fault_count) == (["old"], 0)
