"""Backup and restore."""

import os
import random
import secrets
import stat
import subprocess
import threading

import pytest

import sessiondb
from sessiondb_engine.core.layout import STORE_HEADER_KEY
from sessiondb_engine.maintenance import backup_file
from tests.cli.commands import Command
from tests.engine.rows import rows_of
from tests.support.helpers import contents, fails, say
from tests.support.processes import python, sidecar


@pytest.fixture
def path(tmp_path):
    with sessiondb.connect(tmp_path / "store") as db:
        db.create_session(session_id="s")
        say(db, "s", "kept")
        for tail in ("", "a", "b" * 3000, "b" * 3000 + "c"):
            db.put_value("k" * 600 + tail, random.Random(tail).randbytes(3000))
    with sessiondb.connect(tmp_path / "store", namespace="other") as db:
        db.put_value("k", "theirs")
        db.create_token("t", secret=secrets.token_urlsafe(), role="read")
    return tmp_path / "store"


@pytest.fixture
def file(path, tmp_path):
    Command(path)("backup", tmp_path / "copy")
    return tmp_path / "copy"


def test_a_backup_restores_every_row_of_every_namespace(path, tmp_path):
    made = Command(path).json("backup", tmp_path / "copy")
    restored = Command(tmp_path / "new").json("restore", tmp_path / "copy")

    before, after = rows_of(path), rows_of(tmp_path / "new")
    assert before.pop(STORE_HEADER_KEY) != after.pop(STORE_HEADER_KEY)
    assert after == before
    assert made["size_bytes"] == (tmp_path / "copy").stat().st_size
    assert restored["rows"] > 0 == restored["fault_count"]
    modes = {stat.S_IMODE(each.stat().st_mode) for each in tmp_path.glob("new/*")}
    assert modes == {stat.S_IMODE((tmp_path / "copy").stat().st_mode)} == {0o600}


def test_a_dash_is_a_pipe(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    piped = Command(path)("backup", "-").stdout_bytes
    Command(tmp_path / "new")("restore", "-", input=piped)

    assert rows_of(tmp_path / "new").keys() == rows_of(path).keys()
    assert sorted(os.listdir(tmp_path)) == ["new", "store"]
    assert "--json" in Command(path)("backup", "-", "--json", status=2).stderr
    assert "it is empty" in Command(tmp_path / "none")("restore", "-", status=1).stderr
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    "url",
    [
        "s3://key:hush@bucket/b",
        "s3://bucket/b?X-Amz-Signature=hush",
        "https://hush@127.0.0.1/b",
        "s3:/bucket/hush",
        "s3://bucket/../hush",
    ],
)
def test_a_url_that_may_hold_a_secret_is_refused_and_not_shown(path, url):
    for words in (["backup", url], ["restore", url], ["copy", path, url]):
        refusal = Command(path)(*words, status=1).stderr
        assert "go in variables" in refusal or "https:// is not supported" in refusal
        assert "hush" not in refusal


def test_a_backup_does_not_wait_for_a_write_in_progress(path, tmp_path):
    program = """
import sessiondb, sys
db = sessiondb.connect(sys.argv[1])
db.add_hook(None, lambda txn, change: (print("holding", flush=True), sys.stdin.read()))
db.append_messages("s", [{"role": "user", "content": "not yet"}])
"""
    with python(program, path, stdin=subprocess.PIPE) as writer:
        assert writer.stdout.readline() == "holding\n"
        Command(path)("backup", tmp_path / "copy")
        assert "to itself" in Command(path)("vacuum", status=1).stderr
        assert (
            "to itself" in Command(path)("restore", tmp_path / "copy", "--replace", status=1).stderr
        )

    Command(tmp_path / "new")("restore", tmp_path / "copy")
    with sessiondb.connect(tmp_path / "new") as db:
        assert contents(db, "s") == ["kept"]


def test_a_restore_refuses_old_cursors_and_keeps_consumers_in_their_place(path, tmp_path):
    with sessiondb.connect(path) as db:
        cursor, live_cursor = db.create_consumer("c").cursor, db.read_live_changes().cursor
        say(db, "s", "unread")
    Command(path)("backup", tmp_path / "copy")
    Command(path)("restore", tmp_path / "copy", "--replace")

    with sessiondb.connect(path) as db:
        with fails(sessiondb.InvalidArgument, "INVALID_CURSOR", match="before a restore"):
            db.read_events(cursor=cursor)
        with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
            db.read_live_changes(cursor=live_cursor)
        (consumer,) = db.list_consumers()
        (event,) = db.read_events(consumer="c").events
        assert db.acknowledge_events("c", event.cursor, consumer.cursor).cursor == event.cursor


def test_nothing_is_overwritten_unasked(path, file, tmp_path):
    with sessiondb.connect(path) as db:
        say(db, "s", "newer")
    rows, first_backup = rows_of(path), file.read_bytes()
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "data.mdb").write_text("someone else's")

    assert "--replace" in Command(path)("restore", file, status=1).stderr
    assert "--replace" in Command(path)("backup", file, status=1).stderr
    assert "own folder" in Command(path)("backup", path / "data.mdb", "--replace", status=1).stderr
    assert "exists" in Command(path)("backup", tmp_path / "notes", "--replace", status=1).stderr
    refusal = Command(tmp_path / "notes")("restore", file, "--replace", status=1)

    assert "not a sessiondb store" in refusal.stderr
    assert (tmp_path / "notes" / "data.mdb").read_text() == "someone else's"
    assert (rows_of(path), file.read_bytes()) == (rows, first_backup)
    Command(path)("backup", file, "--replace")
    assert file.read_bytes() != first_backup


def test_a_damaged_backup_is_refused_before_anything_changes(path, file, tmp_path):
    rows, whole, chance = rows_of(path), file.read_bytes(), random.Random(1)
    spoiled = [whole[:size] for size in (0, 10, 27, 40, len(whole) // 2, len(whole) - 1)]
    spoiled.append(whole + whole)  # As `backup - >> file` makes it.
    for place in chance.sample(range(len(whole)), 20):
        spoiled.append(whole[:place] + bytes([whole[place] ^ 0x10]) + whole[place + 1 :])

    for data in spoiled:
        file.write_bytes(data)
        for target in (path, tmp_path / "new"):
            refusal = Command(target)("restore", file, "--replace", status=1)
            assert "Nothing was changed" in refusal.stderr
        refusal = Command(path)("restore", "-", "--replace", input=data, status=1)
        assert "standard input" in refusal.stderr

    assert rows_of(path) == rows
    assert not (tmp_path / "new").exists()


def test_a_backup_of_a_newer_format_is_refused(file, tmp_path):
    file.write_bytes(file.read_bytes().replace(b"format 2", b"format 3", 1))

    assert "Upgrade sessiondb" in Command(tmp_path / "new")("restore", file, status=1).stderr


def test_a_backup_with_faults_is_restored_only_on_request(file, tmp_path):
    rows = [row for row in backup_file.decode([file.read_bytes()], file) if b"kept" not in row[0]]
    file.write_bytes(b"".join(backup_file.encode(rows, 2)))
    run = Command(tmp_path / "new")

    assert "missing from the index" in run("restore", file, status=1).stderr
    assert os.listdir(tmp_path / "new") == []
    assert run.json("restore", file, "--accept-faults")["fault_count"] > 0


@pytest.mark.parametrize("name", ["data.mdb", "journal", "FORMAT"])
@pytest.mark.parametrize("spoil", [os.unlink, lambda file: os.truncate(file, 10)])
def test_a_restore_replaces_a_store_that_cannot_be_opened(path, file, spoil, name):
    spoil(path / name)
    assert "damaged" in Command(path)("vacuum", status=1).stderr
    assert "damaged" in Command(path)("backup", file, "--replace", status=1).stderr

    Command(path)("restore", file, "--replace")

    with sessiondb.connect(path) as db:
        assert contents(db, "s") == ["kept"]


def test_a_target_that_is_no_store_is_explained(path, file, tmp_path):
    for words in (["restore", file], ["vacuum"]):
        assert "server's own --db" in Command(f"unix:{tmp_path}/s")(*words, status=2).stderr
    refusal = Command("postgresql://me:secret@localhost/db")("vacuum", status=2).stderr
    assert "For PostgreSQL" in refusal
    assert "secret" not in refusal
    for words in (["backup", tmp_path / "other"], ["vacuum"]):
        assert "no store at" in Command(tmp_path / "typo")(*words, status=1).stderr
    assert "Cannot write" in Command(path)("backup", tmp_path / "no" / "file", status=1).stderr
    assert sorted(os.listdir(tmp_path)) == ["copy", "store"]


def test_callbacks_go_on_when_their_server_comes_back_restored(path, file, short_path, caplog):
    listen, heard = ("--listen", f"unix:{short_path}/s"), threading.Event()
    with sidecar(path, *listen) as first, sessiondb.connect(first.target) as db:
        db.append_messages("s", [{"role": "user", "content": "lost"}])
        db.on("value_put", lambda event: heard.set())
        first.kill()
        first.wait()
        Command(path)("restore", file, "--replace")

        with sidecar(path, *listen):
            writes = (db.put_value("k", str(number)) for number in range(600))
            assert any(heard.wait(0.05) for _ in writes)
            db.close()

    assert "restored or replaced" in caplog.text
