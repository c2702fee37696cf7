"""One process on a database: what it opens, and what it does when the database misbehaves."""

import logging
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from tests.cli.commands import Command
from tests.support.helpers import contents, fails, user

from .relay import relayed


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


def test_a_commit_whose_answer_is_lost_applies_once(url, postgres):
    with relayed(postgres, url) as (relay, through), sessiondb.connect(through) as db:
        with sessiondb.connect(url) as direct:
            direct.create_session(session_id="s")
        relay.lose_commit_answers = 1

        db.append_messages("s", [user("once")])

        assert relay.lose_commit_answers == 0
        assert contents(db, "s") == ["once"]


def test_a_group_takes_a_few_round_trips_however_large(url, postgres):
    with relayed(postgres, url) as (relay, through), sessiondb.connect(through) as db:
        sessions = [db.create_session().id for _ in range(50)]
        before = relay.round_trips

        with db.batch() as batch:
            for session_id in sessions:
                batch.append_messages(session_id, [user("hi")], request_id=session_id)

        assert 0 < relay.round_trips - before < 25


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


def test_a_commit_that_nobody_announced_is_found_by_polling(url, monkeypatch):
    from sessiondb_engine.storage.postgres.notices import Notices

    monkeypatch.setattr(Notices, "announcement", "SELECT")
    monkeypatch.setattr(Notices, "_hear", lambda self: None)
    assert_a_watcher_sees_another_engines_write(url)


def test_a_notice_wakes_a_watcher_without_polling(url, monkeypatch):
    monkeypatch.setattr("sessiondb_engine.storage.postgres.notices._POLL_SECONDS", 1e9)
    assert_a_watcher_sees_another_engines_write(url)


def assert_a_watcher_sees_another_engines_write(url):
    with sessiondb.connect(url) as db, sessiondb.connect(f"{url}&application_name=b") as other:
        events = db.watch(idle_seconds=20)
        late_write = threading.Timer(0.3, other.create_session, kwargs={"session_id": "s"})
        late_write.start()
        assert next(events).session_id == "s"
        late_write.join()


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
        ("postgresql+psycopg://sessiondb:hunter2@{at}/postgres", sessiondb.InvalidArgument),
    ],
)
def test_no_password_reaches_an_error_or_a_log(postgres, caplog, template, error_type):
    caplog.set_level(logging.DEBUG)

    with fails(error_type) as caught:
        sessiondb.connect(template.format(at=f"127.0.0.1:{postgres.port}"))

    assert "hunter2" not in "".join(traceback.format_exception(caught.value)) + caplog.text
