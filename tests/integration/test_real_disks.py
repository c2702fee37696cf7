"""A disk that is really full, and a mount that is really read-only. Each is the test's own."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tests.formats.samples import unpack

pytestmark = pytest.mark.skipif(
    subprocess.run("unshare -rm true", shell=True, capture_output=True).returncode,
    reason="this system gives no private mounts",
)

PRELUDE = """
import os, shutil, subprocess, sys, sessiondb
from pathlib import Path
from tests.cli.commands import Command
from tests.support.helpers import contents, fails, reclaim_all, say
from tests.support.processes import python, sidecar
here = Path(sys.argv[1])
disk = here / "disk"
disk.mkdir()
store = disk / "store"

def mount(*words):
    subprocess.run(["mount", *words], check=True)

def fill_with_junk():
    with open(disk / "junk", "ab", buffering=0) as junk:
        try:
            while junk.write(bytes(4096)): pass
        except OSError: pass

def write_until_full(db, prefix, message_bytes):
    written = 0
    with fails(sessiondb.LimitExceeded, "DISK_FULL"):
        while True:
            name = db.create_session(session_id=f"{prefix}{written // 20}", exist_ok=True).id
            db.append_messages(name, [{"role": "user", "payload": os.urandom(message_bytes)}])
            written += 1
    return written
"""


def run(folder, program):
    command = ["unshare", "-rm", sys.executable, "-c", PRELUDE + textwrap.dedent(program), folder]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def format_1_in(folder):
    folder.mkdir()
    unpack(Path(__file__).parents[1] / "formats" / "1", folder)


@pytest.mark.parametrize("message_bytes", [2100, 100_000])
def test_deletes_get_a_store_out_of_a_full_disk(short_path, message_bytes):
    run(
        short_path,
        f"""
        mount("-t", "tmpfs", "-o", "size=2500k", "tmpfs", disk)
        with sessiondb.connect(store) as db:
            first = write_until_full(db, "a", {message_bytes})
        fill_with_junk()
        with sessiondb.connect(store) as db:
            assert db.get_stats().messages == first
            for session in list(db.list_sessions()):
                db.delete_session(session.id)
            reclaim_all(db)
            assert write_until_full(db, "b", {message_bytes}) > first * 0.6
            assert db.check().fault_count == 0
        """,
    )


def test_a_store_that_is_kept_full_can_always_delete(short_path):
    run(
        short_path,
        """
        mount("-t", "tmpfs", "-o", "size=2500k", "tmpfs", disk)
        with sessiondb.connect(store) as db:
            for turn, message_bytes in enumerate([2100, 9000, 2100, 40_000, 1500] * 3):
                write_until_full(db, f"{turn}-", message_bytes)
                fill_with_junk()
                for session in list(db.list_sessions())[-2:]:
                    db.delete_session(session.id)
                reclaim_all(db)
            assert db.check().fault_count == 0
        """,
    )


def test_health_fails_while_the_disk_is_full(short_path):
    run(
        short_path,
        """
        mount("-t", "tmpfs", "-o", "size=4m", "tmpfs", disk)
        with sidecar(store, stderr=subprocess.PIPE) as server:
            db = sessiondb.connect(server.target)
            fill_with_junk()
            write_until_full(db, "a", 20_000)
            Command(server.target)("health", status=1)
            (disk / "junk").unlink()
            Command(server.target)("health")
            server.terminate()
            assert "is full" in (log := server.stderr.read()), log
        """,
    )


def test_an_upgrade_on_a_full_disk_changes_nothing(short_path):
    format_1_in(short_path / "old")
    run(
        short_path,
        """
        mount("-t", "tmpfs", "-o", "size=4m", "tmpfs", disk)
        shutil.copytree(here / "old", store)
        with sessiondb.connect(store, read_only=True) as db:
            before = contents(db, "s")
        fill_with_junk()
        refusals = 0
        while True:
            try:
                sessiondb.connect(store).close()
                break
            except sessiondb.LimitExceeded:
                refusals += 1
            assert (store / "data.mdb").read_bytes() == (here / "old" / "data.mdb").read_bytes()
            assert (store / "FORMAT").read_text() == "sessiondb format 1\\n"
            os.truncate(disk / "junk", (disk / "junk").stat().st_size - 50_000)
        with sessiondb.connect(store) as db:
            assert refusals and contents(db, "s") == before
        """,
    )


def test_a_read_only_mount_is_read_while_nothing_can_write(short_path):
    format_1_in(short_path / "old")
    run(
        short_path,
        """
        killed = "import os, sessiondb, sys; sessiondb.connect(sys.argv[1]).put_value('k', 'v')"
        with python(killed + "; os._exit(0)", here / "new") as writer:
            writer.wait()
        mount("--bind", here, disk)
        mount("-o", "remount,bind,ro", disk)

        with sessiondb.connect(disk / "old", read_only=True) as db:
            assert contents(db, "s") and db.check().fault_count == 0
        with fails(sessiondb.FailedPrecondition, "STORE_UNUSABLE", match="read_only=True"):
            sessiondb.connect(disk / "new")
        with sessiondb.connect(disk / "new", read_only=True) as db:
            with python(killed + "; print('written')", here / "new") as writer:
                try:
                    sys.exit(f"a writer got in beside a reader without locks: {writer.wait(2)}")
                except subprocess.TimeoutExpired:
                    assert db.get_value("k").data == b"v"
                    db.close()
                assert writer.stdout.read() == "written\\n"
        with sidecar(here / "new"), fails(sessiondb.FailedPrecondition, "STORE_IN_USE"):
            sessiondb.connect(disk / "new", read_only=True)
        """,
    )
