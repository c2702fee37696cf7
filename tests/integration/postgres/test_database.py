"""One process on a database: what it opens, and what it does when the database misbehaves."""

import logging
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sessiondb
from tests.cli.commands import Command
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, user

from .relay import relayed

WAITING_FOR_A_NAMESPACE = "SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
LISTENING = "SELECT FROM pg_stat_activity WHERE state = 'idle' AND query LIKE '%LISTEN%'"


@pytest.fixture
def short_patience(monkeypatch):
    monkeypatch.setattr("sessiondb_engine.storage.postgres.connection.SUSPECT_AFTER_SECONDS", 0.2)


def test_racing_openers_make_one_store(url, sql):
    def open_and_write(number):
        # Different URLs, so that each has an engine of its own.
        with sessiondb.connect(f"{url}&application_name=a{number}") as db:
            return db.create_session().id, db.read_events().cursor.partition("-")[0]

    with ThreadPoolExecutor(4) as pool:
        sessions, cursor_marks = zip(*pool.map(open_and_write, range(4)), strict=True)

    assert len(set(cursor_marks)) == 1
    with sessiondb.connect(url) as db:
        assert {session.id for session in db.list_sessions()} == set(sessions)


def test_a_newer_format_and_a_foreign_table_are_refused(url, sql):
    sessiondb.connect(url).close()

    sql("UPDATE sessiondb_rows SET v = '\\x0863'")
    with fails(sessiondb.FailedPrecondition, "NEWER_FORMAT", match="format 99"):
        sessiondb.connect(url)
    sql("DELETE FROM sessiondb_rows")
    with fails(sessiondb.FailedPrecondition, "NOT_A_STORE"):
        sessiondb.connect(url)
    assert sql("SELECT * FROM sessiondb_rows") == []


def test_a_command_that_reads_makes_no_store(url, sql, postgres, plain_environment):
    said = Command(url)("list", status=1).stderr

    assert "There is no store at postgresql://127.0.0.1:" in said
    assert postgres.password not in said
    assert sql("SELECT to_regclass('sessiondb_rows')") == [(None,)]


def test_a_namespace_commits_while_another_is_held_up(url):
    entered, release = threading.Event(), threading.Event()

    def hold_up(txn, change):
        entered.set()
        release.wait()

    with (
        sessiondb.connect(url, namespace="slow") as slow,
        sessiondb.connect(url, namespace="quick") as quick,
        sessiondb.connect(f"{url}&application_name=b", namespace="slow") as rival,
        ThreadPoolExecutor(2) as pool,
    ):
        slow.add_hook("session_created", hold_up)
        held = pool.submit(slow.create_session, session_id="s")
        entered.wait()
        behind = pool.submit(rival.create_session, session_id="s")
        try:
            assert quick.create_session(session_id="s").id == "s"
            assert not held.done()
        finally:
            release.set()
        assert held.result().id == "s"
        assert isinstance(behind.exception(), sessiondb.AlreadyExists)


def test_engines_shut_each_other_out_across_a_restore_and_whatever_their_settings(url, sql):
    entered, release = threading.Event(), threading.Event()

    def hold_up(txn, change):
        entered.set()
        release.wait()

    with sessiondb.connect(url) as old, ThreadPoolExecutor(2) as pool:
        # As `pg_restore --clean` does, this gives the table a new id.
        sql(
            "CREATE TABLE restored (LIKE sessiondb_rows INCLUDING ALL);"
            "INSERT INTO restored TABLE sessiondb_rows; DROP TABLE sessiondb_rows;"
            "ALTER TABLE restored RENAME TO sessiondb_rows"
        )
        old.add_hook("session_created", hold_up)
        settings = (
            "%20-cquote_all_identifiers%3Don%20-cdefault_transaction_isolation%3Dserializable"
        )
        with sessiondb.connect(url + settings) as new:
            held = pool.submit(old.create_session, session_id="a")
            entered.wait()
            behind = pool.submit(new.create_session, session_id="b")
            was_shut_out = eventually(lambda: sql(WAITING_FOR_A_NAMESPACE))
            release.set()
            assert was_shut_out
            held.result(), behind.result()

            assert {session.id for session in new.list_sessions()} == {"a", "b"}


def test_a_role_needs_only_the_documented_privileges(url, sql, role_url):
    sessiondb.connect(url).close()
    modest = role_url("SELECT, INSERT, UPDATE, DELETE")

    with sessiondb.connect(modest) as db:
        db.delete_session(db.create_session().id)
        db.acquire_lease("job", holder="worker", ttl_seconds=60)
    [(name,)] = sql("SELECT current_schema()")
    sql(f"REVOKE USAGE ON SCHEMA {name} FROM {name}")
    with fails(sessiondb.FailedPrecondition, "STORE_UNUSABLE"):
        sessiondb.connect(modest)


@pytest.mark.parametrize(
    ("encoding", "option"),
    [("SQL_ASCII", ""), ("LATIN1", ""), ("EUC_TW", ""), ("UTF8", "?client_encoding=SQL_ASCII")],
)
def test_the_databases_encoding_does_not_matter(sql, postgres, encoding, option):
    name = f"in_{encoding.lower()}"
    sql(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")

    for _ in range(2):
        with sessiondb.connect(postgres.url.removesuffix("postgres") + name + option) as db:
            db.create_session(session_id="é 中", exist_ok=True)
            db.append_messages("é 中", [user("😀", id="once")])
            db.acquire_lease("job", holder="é", ttl_seconds=0.001, wait_seconds=60)
            assert contents(db, "é 中") == ["😀"]


def test_a_table_that_changes_its_format_under_a_process_is_named_as_the_cause(url, sql):
    with sessiondb.connect(url) as db:
        sql("ALTER TABLE sessiondb_rows RENAME COLUMN key TO something_newer")

        with fails(sessiondb.FailedPrecondition, "FORMAT_CHANGED"):
            db.create_session()


def test_a_commit_whose_answer_is_lost_applies_once(url, postgres):
    with relayed(postgres, url) as (relay, through), sessiondb.connect(through) as db:
        with sessiondb.connect(url) as direct:
            direct.create_session(session_id="s")
        relay.lose_commit_answers = 1

        db.append_messages("s", [user("once")])

        assert relay.lose_commit_answers == 0
        assert contents(db, "s") == ["once"]


def test_a_commit_whose_notice_fails_is_acknowledged(url):
    with sessiondb.connect(url) as db:
        db._transport.engine._storage._notices.announcement = "SELECT 1 / 0", ()

        assert db.create_session(session_id="s").id == db.get_session("s").id


def test_a_commit_that_is_refused_is_not_acknowledged(url, sql):
    with sessiondb.connect(url) as db:
        sql(
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS"
            " $$BEGIN RAISE 'not today'; END$$;"
            "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON sessiondb_rows"
            " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse()"
        )
        with fails(sessiondb.FailedPrecondition, "STORE_UNUSABLE", match="not today"):
            db.create_session()

        assert list(db.list_sessions()) == []


def test_calls_ride_out_a_restart_and_a_database_that_stays_down_is_unavailable(url, postgres):
    with sessiondb.connect(url) as db, sessiondb.connect(url, timeout_seconds=0.3) as hasty:
        db.create_session(session_id="s")
        postgres.crash()

        with fails(sessiondb.Unavailable, "DATABASE_UNREACHABLE", match="Connection refused"):
            hasty.get_session("s")
        with fails(sessiondb.Unavailable, match="request_id="):
            hasty.append_messages("s", [user("refused")])
        with fails(sessiondb.Unavailable, "DATABASE_UNREACHABLE"):
            sessiondb.connect(f"{url}&application_name=new")
        with ThreadPoolExecutor(1) as pool:
            appending = pool.submit(db.append_messages, "s", [user("kept")])
            postgres.start()
            appending.result()
        assert contents(db, "s") == ["kept"]


def test_a_silent_database_is_unavailable_by_the_deadline(url, postgres):
    with (
        relayed(postgres, url) as (relay, through),
        sessiondb.connect(through, timeout_seconds=0.3) as db,
    ):
        relay.is_silent = True
        with fails(sessiondb.Unavailable, "DATABASE_UNREACHABLE", match="did not answer"):
            db.get_stats()
        relay.close()


def test_a_client_closes_while_the_database_is_frozen(url, postgres, short_patience):
    with ThreadPoolExecutor(1) as pool, relayed(postgres, url) as (relay, through):
        db = sessiondb.connect(f"{through}&connect_timeout=2", timeout_seconds=0.3)
        relay.is_silent = True
        with fails(sessiondb.Unavailable):
            db.create_session()

        pool.submit(db.close).result(timeout=15)


def test_a_connection_that_alone_falls_silent_is_replaced(
    url, postgres, short_patience, monkeypatch
):
    monkeypatch.setattr("sessiondb_engine.storage.postgres.connection.GIVE_UP_AFTER_SECONDS", 0.5)
    with (
        relayed(postgres, url) as (relay, through),
        sessiondb.connect(through, timeout_seconds=10) as db,
    ):
        relay.silence_open_connections()

        assert db.get_stats().sessions == 0


def test_a_slow_statement_on_a_healthy_database_is_waited_for(url, sql, short_patience):
    with sessiondb.connect(url) as db:
        sql(
            "CREATE SEQUENCE tries; CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$"
            "BEGIN PERFORM pg_sleep(1.5) WHERE nextval('tries') = 1; RETURN NULL; END $$;"
            "CREATE TRIGGER dawdle AFTER INSERT ON sessiondb_rows EXECUTE FUNCTION dawdle()"
        )
        backends = "SELECT pid FROM pg_stat_activity WHERE application_name = 'sessiondb'"
        before = set(sql(backends))

        db.create_session()

        assert eventually(lambda: before & set(sql(backends)))


def test_a_commit_that_nobody_announced_is_found_by_polling(url, sql, postgres):
    with relayed(postgres, url) as (relay, through):
        relay.loses_notifications = True
        assert_a_watcher_sees_another_engines_write(through, url, sql)


def test_a_notice_wakes_a_watcher_without_polling(url, sql, monkeypatch):
    monkeypatch.setattr("sessiondb_engine.storage.postgres.notices.POLL_SECONDS", 1e9)
    assert_a_watcher_sees_another_engines_write(f"{url}&application_name=b", url, sql)


def assert_a_watcher_sees_another_engines_write(watched, written, sql):
    assert eventually(lambda: not sql(LISTENING))
    with (
        ThreadPoolExecutor(1) as pool,
        sessiondb.connect(watched) as db,
        sessiondb.connect(written) as other,
    ):
        waiting = pool.submit(db.read_events, cursor=db.read_events().cursor, wait_seconds=600)
        assert eventually(lambda: sql(LISTENING))  # Which begins once something waits.
        other.create_session(session_id="s")
        assert waiting.result(timeout=60).events[0].session_id == "s"


@pytest.mark.parametrize(
    ("template", "error_type"),
    [
        ("postgresql://sessiondb:hunter2@{at}/postgres", sessiondb.FailedPrecondition),
        ("postgres://{at}/postgres?user=sessiondb&password=hunter2", sessiondb.FailedPrecondition),
        ("postgresql://sessiondb:hunter2@{at}/postgres?bad=1", sessiondb.InvalidArgument),
        ("postgresql://sessiondb:hunter2%zz@{at}/postgres", sessiondb.InvalidArgument),
        ("postgresql://sessiondb:a@hunter2@{at}/postgres", sessiondb.InvalidArgument),
        ("postgresql://sessiondb:1/hunter2@{at}/postgres", sessiondb.InvalidArgument),
        ("postgresql://sessiondb:hunter2?a@{at}/postgres", sessiondb.FailedPrecondition),
        ("postgresql://{at}/postgres&password=hunter2", sessiondb.InvalidArgument),
        ("postgresql://{at}?password=hunter2@{at}", sessiondb.InvalidArgument),
        ("postgresql://127.0.0.1:hunter2/postgres", sessiondb.InvalidArgument),
        ("postgresql://sessiondb:hunter2@empty..label/postgres", sessiondb.InvalidArgument),
        ("postgresql+psycopg://sessiondb:hunter2@{at}/postgres", sessiondb.InvalidArgument),
    ],
)
def test_no_password_reaches_an_error_or_a_log(postgres, caplog, template, error_type):
    caplog.set_level(logging.DEBUG)

    with fails(error_type) as caught:
        sessiondb.connect(template.format(at=f"127.0.0.1:{postgres.port}"))

    assert "hunter2" not in "".join(traceback.format_exception(caught.value)) + caplog.text


@pytest.mark.parametrize(
    "target",
    [
        "host=127.0.0.1 password=hunter2",
        "jdbc:postgresql://127.0.0.1/agents?password=hunter2",
        '"postgresql://agent:hunter2@127.0.0.1/agents"',
        " postgres://agent:hunter2@127.0.0.1/agents",
        Path("postgresql://agent:hunter2@127.0.0.1/agents"),
        b"postgresql://agent:hunter2@127.0.0.1/agents",
    ],
)
def test_another_spelling_of_a_database_is_no_folder(target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    with fails(sessiondb.InvalidArgument, "INVALID_TARGET") as caught:
        sessiondb.connect(target)

    assert "hunter2" not in str(caught.value)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "emptying",
    [
        "TRUNCATE sessiondb_rows",
        "DELETE FROM sessiondb_rows",
        # A commit that was under way can leave rows of a namespace behind.
        "DELETE FROM sessiondb_rows WHERE get_byte(key, 0) <> 2",
        "DROP TABLE sessiondb_rows",
    ],
)
def test_no_write_is_acknowledged_into_a_table_that_was_emptied(url, sql, emptying):
    with sessiondb.connect(url) as db:
        db.create_session()
        sql(emptying)

        with fails(sessiondb.FailedPrecondition, "STORE_REPLACED"):
            db.create_session()
        assert db._transport.engine.probe_writes().exception().reason == "STORE_REPLACED"

    sql("DROP TABLE IF EXISTS sessiondb_rows")
    with sessiondb.connect(url) as db:
        assert db.create_session().id


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("sslmode=require", "Turn on TLS"),
        ("options=-cdefault_transaction_read_only%3Don", "Name the primary"),
    ],
)
def test_a_running_database_that_refuses_is_not_said_to_be_down(postgres, option, advice):
    with fails(sessiondb.Unavailable, match=advice):
        sessiondb.connect(f"{postgres.url}?{option}")
