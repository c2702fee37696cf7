"""What expires is removed without anybody asking."""

import random

import pytest

import sessiondb
from sessiondb_engine.core import upkeep, writer
from sessiondb_engine.core.keys import unpack
from sessiondb_engine.core.layout import Space
from tests.engine.rows import rows_of
from tests.support.conditions import eventually


@pytest.fixture(autouse=True)
def _time_to_clean_up(monkeypatch):
    monkeypatch.setattr(writer, "_CLEAN_UP_SECONDS_AT_CLOSE", 60)


def leave_things_to_expire(db):
    """More of each than one step removes."""
    with db.batch() as batch:
        for number in range(600):
            batch.put_value(str(number), b"", ttl_seconds=60, request_id=f"r{number}")


def spaces_of(path, namespace):
    keys = map(unpack, rows_of(path))
    return {key[1] for key in keys if key[0] == namespace}


def wait_until_bare(db):
    assert eventually(lambda: db.check().checked_rows <= 3)  # Three counters stay.


def test_an_idle_embedded_store_cleans_up(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_STEPS", 0.01)
    with sessiondb.connect(tmp_path, clock=clock) as db:
        leave_things_to_expire(db)
        assert db.check().checked_rows > 3000

        clock.advance(days=2)

        wait_until_bare(db)
    assert spaces_of(tmp_path, "default") == {Space.COUNTER}


def test_a_process_that_only_reads_cleans_up_in_time(tmp_path, clock, monkeypatch):
    with sessiondb.connect(tmp_path, clock=clock) as db:
        leave_things_to_expire(db)
    clock.advance(days=2)
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_STEPS", 0.01)

    with sessiondb.connect(tmp_path, clock=clock) as db:
        wait_until_bare(db)


def test_one_write_of_a_short_lived_process_cleans_every_namespace(tmp_path, clock):
    with sessiondb.connect(tmp_path, namespace="other", clock=clock) as db:
        leave_things_to_expire(db)
    assert spaces_of(tmp_path, "other") > {Space.REQUEST, Space.EVENT, Space.VALUE}
    clock.advance(days=2)

    with sessiondb.connect(tmp_path, clock=clock) as db:
        db.put_value("k", b"")

    assert spaces_of(tmp_path, "other") == {Space.COUNTER}


def leave_many_namespaces_to_expire(path, clock):
    with sessiondb.connect(path, clock=clock):
        for number in range(70):
            with sessiondb.connect(path, namespace=f"n{number:02}") as db:
                db.put_value("k", b"", ttl_seconds=60)
    clock.advance(days=2)


def test_short_lived_processes_reach_every_one_of_many_namespaces(tmp_path, clock, monkeypatch):
    leave_many_namespaces_to_expire(tmp_path, clock)
    monkeypatch.setattr(upkeep, "_chance", random.Random(1))

    for _ in range(15):
        with sessiondb.connect(tmp_path, clock=clock) as db:
            db.put_value("k", b"")

    keys = map(unpack, rows_of(tmp_path))
    assert {key[0] for key in keys if key[1:2] == (Space.VALUE,)} == {"default"}


def test_clean_up_reaches_the_last_of_many_idle_namespaces(tmp_path, clock, monkeypatch):
    leave_many_namespaces_to_expire(tmp_path, clock)
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_LEGS", 0.01)

    with sessiondb.connect(tmp_path, clock=clock) as db:
        db.put_value("k", b"")
        with sessiondb.connect(tmp_path, namespace="n69") as last:
            wait_until_bare(last)


def test_a_long_patrol_does_not_put_off_the_checkpoint_of_an_idle_store(tmp_path, monkeypatch):
    monkeypatch.setattr(upkeep.Patrol, "is_under_way", True)
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_STEPS", 0.05)

    with sessiondb.connect(tmp_path) as db:
        db.put_value("k", b"needle")

        assert eventually(lambda: b"needle" in (tmp_path / "data.mdb").read_bytes())


def test_retention_is_applied_unasked(tmp_path, clock):
    with sessiondb.connect(tmp_path, clock=clock) as db:
        db.update_settings(session_retention_seconds=3600)
        db.create_session(session_id="old")
    clock.advance(hours=2)

    with sessiondb.connect(tmp_path, clock=clock) as db:
        db.create_session(session_id="new")

    with sessiondb.connect(tmp_path, clock=clock) as db:
        assert [session.id for session in db.list_sessions()] == ["new"]
