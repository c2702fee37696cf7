"""Looking at a store in PostgreSQL without changing it."""

import sessiondb
from tests.support.helpers import contents, fails, say


def test_it_makes_no_store(url, sql):
    with fails(sessiondb.NotFound, "STORE_NOT_FOUND"):
        sessiondb.connect(url, read_only=True)

    assert sql("SELECT to_regclass('sessiondb_rows')") == [(None,)]


def test_it_needs_only_select_and_changes_no_row(url, sql, role_url):
    with sessiondb.connect(url) as db:
        say(db, db.create_session(session_id="s").id, "a needle")
        db.put_value("expired", "v", ttl_seconds=0.001)
        db.acquire_lease("job", holder="worker", ttl_seconds=3600)
    before = sql("SELECT xmin::text, * FROM sessiondb_rows")

    with sessiondb.connect(role_url("SELECT"), read_only=True) as db:
        assert contents(db, "s") == ["a needle"]
        assert len(list(db.search_messages("needle"))) == len(list(db.search("needle"))) == 1
        assert [lease.holder for lease in db.list_leases()] == ["worker"]
        assert not db.compact("s", dry_run=True).compacted
        assert list(db.check().faults) == []
        with fails(sessiondb.FailedPrecondition, "READ_ONLY"):
            say(db, "s", "refused")

    assert sql("SELECT xmin::text, * FROM sessiondb_rows") == before


def test_a_writer_can_join_a_reader_in_its_process(url):
    sessiondb.connect(url).close()

    with sessiondb.connect(url, read_only=True) as reader, sessiondb.connect(url) as writer:
        events = reader.watch(idle_seconds=60)
        writer.create_session(session_id="s")

        assert next(events).session_id == "s"


def test_it_reads_and_watches_a_standby(url, postgres):
    with sessiondb.connect(url) as primary, postgres.standby() as standby:
        on_standby = url.replace(f":{postgres.port}/", f":{standby.port}/")
        with sessiondb.connect(on_standby, read_only=True) as db:
            events = db.watch(kinds="session_created", idle_seconds=60)
            primary.acquire_lease("job", holder="worker", ttl_seconds=3600)
            primary.create_session(session_id="s")

            assert next(events).session_id == "s"
            assert [lease.holder for lease in db.list_leases()] == ["worker"]
        with fails(sessiondb.Unavailable, "DATABASE_UNREACHABLE", match="read-only"):
            sessiondb.connect(on_standby)
