"""A database that loses its latest commits gives their revisions out again."""

import pytest

import sessiondb
from tests.support.helpers import fails, say


def cursors_of(db):
    return db.read_events().cursor, db.read_live_changes().cursor


def assert_refused(db, cursors):
    with fails(sessiondb.InvalidArgument, "INVALID_CURSOR", match="failover"):
        db.read_events(cursor=cursors[0])
    with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
        db.read_live_changes(cursor=cursors[1])


def is_held(db, name):
    try:
        db.acquire_lease(name, holder="rival", ttl_seconds=1)
    except sessiondb.Error as error:
        if error.reason != "LEASE_HELD":
            raise
        return True
    return False


def test_a_failover_refuses_the_cursors_that_it_lost_and_voids_every_lease(url, postgres):
    with sessiondb.connect(url) as db:
        db.create_session(session_id="s")
        db.acquire_lease("job", holder="worker", ttl_seconds=3600)
        kept = cursors_of(db)
    with postgres.standby() as standby:
        both = url.replace(f":{postgres.port}/", f":{postgres.port},127.0.0.1:{standby.port}/")
        standby.crash()
        with sessiondb.connect(both) as db:
            for number in range(5):
                say(db, "s", f"lost {number}")
            lost = cursors_of(db)
            postgres.crash()
            standby.start()
            standby.promote()

            for number in range(10):
                say(db, "s", f"new {number}")

            assert_refused(db, lost)
            assert len(db.read_events(cursor=kept[0]).events) == 10
            assert not db.read_live_changes(cursor=kept[1]).snapshot
            assert not is_held(db, "job")


@pytest.mark.parametrize("emptying", ["TRUNCATE", "DELETE FROM"])
def test_so_does_putting_a_dump_back(url, sql, emptying):
    with sessiondb.connect(url) as db:
        db.create_session(session_id="s")
        db.acquire_lease("job", holder="worker", ttl_seconds=3600)
        sql("CREATE TABLE dump AS TABLE sessiondb_rows")
        say(db, "s", "lost")
        lost = cursors_of(db)

        sql(f"{emptying} sessiondb_rows; INSERT INTO sessiondb_rows TABLE dump")
        say(db, "s", "new")

        assert_refused(db, lost)
        assert not is_held(db, "job")


def test_a_restart_and_a_full_vacuum_keep_cursors_and_leases(url, sql, postgres):
    with sessiondb.connect(url) as db:
        db.acquire_lease("job", holder="worker", ttl_seconds=3600)
        cursor = db.read_events().cursor

        sql("VACUUM (FULL, FREEZE) sessiondb_rows")
        postgres.crash()
        postgres.start()

        assert not db.read_events(cursor=cursor).events
        assert is_held(db, "job")
