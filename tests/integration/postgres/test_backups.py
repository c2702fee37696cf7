"""Backups of a store in PostgreSQL, and restores to one."""

import os
import random

import pytest

import sessiondb
from sessiondb_engine.maintenance import backup_series
from sessiondb_engine.maintenance.backups import backup_of
from sessiondb_engine.storage.database_url import DatabaseUrl
from tests.cli.commands import Command
from tests.support import first_release
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, say
from tests.support.processes import sidecar


@pytest.fixture
def cursor(url):
    """Fills the store, and returns a cursor into its feed."""
    with sessiondb.connect(url) as db:
        db.create_session(session_id="s")
        say(db, "s", "kept")
        db.put_value("k" * 4_000, "under a long key")
        return db.read_events().cursor


def test_a_backup_restores_to_either_back_end(url, cursor, postgres, tmp_path):
    other = postgres.new_store_url()

    said = Command(url)("backup", tmp_path / "file").output
    Command(tmp_path / "folder")("restore", tmp_path / "file")
    piped = Command(tmp_path / "folder")("backup", "-").stdout_bytes
    said += Command(other)("restore", "-", input=piped).output

    assert postgres.password not in said
    for target in (tmp_path / "folder", other):
        with sessiondb.connect(target) as db:
            assert (contents(db, "s"), db.check().fault_count) == (["kept"], 0)
            assert db.get_value("k" * 4_000).data == b"under a long key"
            with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
                db.read_events(cursor=cursor)
    assert "already holds data" in Command(url)("restore", tmp_path / "file", status=1).stderr
    refusal = Command(url)("restore", tmp_path / "file", "--replace", status=1)
    assert "new database or schema" in refusal.stderr


def test_a_restore_that_breaks_off_cannot_be_opened_and_can_be_run_again(url, tmp_path):
    with sessiondb.connect(tmp_path / "store") as db:
        db.put_value("k", random.Random(1).randbytes(2**19))
    whole = Command(tmp_path / "store")("backup", "-").stdout_bytes

    assert "cut short" in Command(url)("restore", "-", input=whole[:-5], status=1).stderr
    with fails(sessiondb.FailedPrecondition, "COPY_UNFINISHED"):
        sessiondb.connect(url)

    Command(url)("restore", "-", input=whole)
    with sessiondb.connect(url) as db:
        assert len(db.get_value("k").data) == 2**19


def test_a_backup_that_loses_its_connection_does_not_go_on_from_another_snapshot(url, sql):
    with sessiondb.connect(url) as db:
        for number in range(3):
            db.put_value(f"k{number}", random.Random(number).randbytes(5 * 2**20))

    with backup_of(DatabaseUrl(url)) as pieces:
        next(pieces), next(pieces)
        sql(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE backend_xmin IS NOT NULL AND pid <> pg_backend_pid() "
            "AND backend_type = 'client backend'"
        )
        with pytest.raises(sessiondb.Unavailable):
            list(pieces)


def test_a_backup_by_the_first_release_restores(url, tmp_path):
    with first_release.running(first_release.unpack(tmp_path / "release")) as evaluate:
        evaluate(f"(db := sessiondb.connect('{tmp_path}/old')).create_session(session_id='s')")
        evaluate("db.append_messages('s', [{'role': 'user', 'content': 'old'}]), db.close()")
        evaluate("(Path := __import__('pathlib').Path)")
        evaluate(
            "__import__('importlib').import_module('sessiondb_engine.maintenance.backups')"
            f".back_up(Path('{tmp_path}/old'), Path('{tmp_path}/file'))"
        )
    assert (tmp_path / "file").read_bytes().startswith(b"sessiondb backup, format 1\n")

    Command(url)("restore", tmp_path / "file")

    with sessiondb.connect(url) as db:
        say(db, "s", "new")
        assert (contents(db, "s"), db.check().fault_count) == (["old", "new"], 0)


def test_servers_of_one_database_share_a_schedule_and_can_be_copied_from(url, cursor, tmp_path):
    (place := tmp_path / "backups").mkdir()
    options = ("--listen", "127.0.0.1:0", "--backup-to", place)

    with sidecar(url, *options) as first:
        assert eventually(lambda: backup_series.entries_among(os.listdir(place)))
        with sidecar(url, *options) as second:
            first.terminate()
            assert first.wait() == 0
            both = f"{first.target},{second.target.removeprefix('grpc://')}"
            Command()("copy", both, tmp_path / "copy")
            second.terminate()
            assert second.wait() == 0

    assert len(os.listdir(place)) == 1
    Command(tmp_path / "restored")("restore", place)
    for name in ("copy", "restored"):
        with sessiondb.connect(tmp_path / name) as db:
            assert contents(db, "s") == ["kept"]
