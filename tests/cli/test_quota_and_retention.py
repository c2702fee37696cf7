from pathlib import Path

import pytest

import sessiondb
from tests.cli.commands import Command
from tests.formats.samples import unpack


@pytest.mark.parametrize(
    ("size", "max_bytes"),
    [("500MB", 5 * 10**8), ("1.5 GiB", 3 * 2**29), ("2k", 2_000), ("123", 123), ("none", None)],
)
def test_a_quota_is_set_in_any_unit(run, size, max_bytes):
    assert run.json("quota", size) == run.json("quota") == {"size_bytes": 0, "max_bytes": max_bytes}


@pytest.mark.parametrize("size", ["0", "lots", "5XB", "1,5GB", "9999999999TB"])
def test_an_unclear_quota_is_refused(run, size):
    assert "500MB, 1.5GiB or none" in run("quota", size, status=2).stderr


def test_the_quota_command_says_when_a_namespace_is_full(run, db):
    db.create_session()

    assert "has no quota" in run("quota").stdout
    assert "are refused" in run("quota", "10").stderr
    assert "Max bytes 10" in " ".join(run("stats").stdout.split())


def test_retention_is_shown_set_and_locked(run):
    assert "for ever. Any writer" in run("retention").stdout
    assert "for 30 days. Only an admin" in run("retention", "30d", "--lock").stdout
    assert "--lock" in run("retention", "90s", status=1).stderr
    assert "minutes or months" in run("retention", "6m", "--lock", status=2).stderr
    assert "or forever" in run("retention", "0d", status=2).stderr

    assert run.json("retention", "forever", "--unlock") == {
        "session_retention_seconds": 0,
        "retention_locked": False,
    }


def test_a_quota_on_an_upgraded_store_survives_maintenance(tmp_path, plain_environment):
    store, backup = tmp_path / "store", tmp_path / "backup"
    store.mkdir()
    unpack(Path(__file__).parents[1] / "formats" / "1", store)
    run = Command(store)
    assert run.json("quota")["size_bytes"] > 10_000
    run("quota", "5MB")
    with sessiondb.connect(store) as db:
        db.create_session(title="An answer for the vacuum to erase", request_id="kept")
        db.delete_session("s")

    run("backup", backup)
    Command(tmp_path / "restored")("restore", backup)
    run("copy", store, tmp_path / "copied")
    run("salvage", tmp_path / "salvaged")
    run("vacuum")

    for name in ("store", "restored", "copied", "salvaged"):
        with sessiondb.connect(tmp_path / name) as db:
            assert db.check().faults == [], name
            stats = db.get_stats()
            assert (stats.size_bytes > 0, stats.max_bytes) == (True, 5 * 10**6), name
