"""Through PgBouncer in transaction mode, where `make test-postgres` runs the behaviour tests."""

import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

import sessiondb
from sessiondb_engine.maintenance.copying import copy_store
from sessiondb_engine.storage.database_url import DatabaseUrl
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, say

SESSION_STATE = """
    SELECT name, setting FROM pg_settings
    UNION ALL SELECT 'prepared', statement FROM pg_prepared_statements
    UNION ALL SELECT 'listening', * FROM pg_listening_channels()
    UNION ALL SELECT 'lock', mode FROM pg_locks WHERE locktype = 'advisory'
    UNION ALL SELECT 'process', pg_backend_pid()::text
"""


@pytest.fixture(scope="module")
def narrow(start_pooler):
    """Everybody takes turns on one connection to the database."""
    with start_pooler(default_pool_size=1) as pooler:
        yield pooler


def as_another_client(pooler, statement):
    import psycopg

    with psycopg.connect(pooler.url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.description and cursor.fetchall()


def test_another_client_of_the_pool_sees_nothing_of_ours(narrow):
    before, url = as_another_client(narrow, SESSION_STATE), narrow.new_store_url()

    with sessiondb.connect(url) as db:
        for _ in range(10):
            say(db, db.create_session().id, "hello")
        assert not db.read_events(cursor=db.read_events().cursor, wait_seconds=0.3).events
        assert as_another_client(narrow, SESSION_STATE) == before
    with sessiondb.connect(url, read_only=True) as db:
        assert db.get_stats().messages == 10

    assert as_another_client(narrow, SESSION_STATE) == before


def test_a_search_path_that_another_client_leaves_behind_leads_to_no_other_store(narrow):
    empty, first, second = (narrow.new_store_url() for _ in range(3))
    for url in (first, second):
        sessiondb.connect(url).close()

    def leave_path_to(url):
        as_another_client(narrow, f"SET search_path = {url.partition('=')[2]}")

    def assert_refused():
        with fails(sessiondb.FailedPrecondition, "STORE_UNUSABLE", match=r"\?schema=NAME"):
            sessiondb.connect(narrow.url).close()

    try:
        leave_path_to(empty)
        assert_refused()

        leave_path_to(first)  # As a pooler's connect_query would.
        with sessiondb.connect(narrow.url) as db:
            db.create_session(session_id="s")
            leave_path_to(second)
            assert db.get_session("s").id == "s"

        sessiondb.connect(f"{narrow.url}?schema=public").close()
        assert_refused()
    finally:
        as_another_client(narrow, "RESET search_path; DROP TABLE IF EXISTS public.sessiondb_rows")


def test_many_callers_take_turns_on_a_pool_of_one(narrow):
    url = narrow.new_store_url()

    def converse(number):
        with sessiondb.connect(
            f"{url}&application_name={number % 2}", namespace=f"n{number}"
        ) as db:
            db.create_session(session_id="s")
            for turn in range(5):
                say(db, "s", str(turn))
            return contents(db, "s"), len(list(db.search("3"))), list(db.check().faults)

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(converse, range(12))) == [(list("01234"), 1, [])] * 12


def test_a_call_that_has_waited_long_for_the_pool_goes_on_when_its_turn_comes(narrow):
    """By then a probe waits behind it, for the same connection."""
    import psycopg

    def is_probing():
        return any(thread.name == "sessiondb-probe" for thread in threading.enumerate())

    with sessiondb.connect(narrow.new_store_url()) as db, ThreadPoolExecutor(1) as pool:
        with psycopg.connect(narrow.url) as hog:
            hog.execute("SELECT")
            creating = pool.submit(db.create_session, session_id="s")
            assert eventually(is_probing)
            assert not creating.done()

        assert creating.result().id == "s"


@pytest.mark.parametrize("pooled", ["waiter", "writer"])
def test_a_wait_is_woken_by_another_process_without_the_clock(
    narrow, postgres, monkeypatch, pooled
):
    monkeypatch.setattr("sessiondb_engine.storage.postgres.notices.POLL_SECONDS", 1e9)
    schema = f"?schema={postgres.new_schema()}"
    urls = {"waiter": postgres.url, "writer": postgres.url} | {pooled: narrow.url}
    with (
        sessiondb.connect(urls["waiter"] + schema) as db,
        sessiondb.connect(urls["writer"] + schema) as other,
        ThreadPoolExecutor(1) as pool,
    ):
        for name in "abc":
            cursor = db.read_events().cursor
            waiting = pool.submit(db.read_events, cursor=cursor, wait_seconds=300)
            with pytest.raises(TimeoutError):
                waiting.result(timeout=0.2)
            other.create_session(session_id=name)

            assert waiting.result(timeout=60).events[0].session_id == name


def test_calls_and_watches_ride_out_a_restart_of_the_pooler(narrow):
    url = narrow.new_store_url()
    with (
        sessiondb.connect(url) as db,
        sessiondb.connect(url, timeout_seconds=0.3) as hasty,
        sessiondb.connect(f"{url}&application_name=watcher") as watcher,
        ThreadPoolExecutor(2) as pool,
    ):
        db.create_session(session_id="s")
        seen = pool.submit(next, watcher.watch(kinds="messages_appended", from_oldest=True))
        narrow.crash()
        try:
            with fails(sessiondb.Unavailable, "DATABASE_UNREACHABLE", match="refused.*pooler"):
                hasty.get_session("s")
            appending = pool.submit(say, db, "s", "kept")
        finally:
            narrow.start()

        appending.result()
        assert contents(db, "s") == ["kept"]
        assert seen.result(timeout=60).first_seq == 1


def test_calls_ride_out_a_restart_of_the_database_behind_it(start_pooler, postgres, url):
    with (
        start_pooler(server_login_retry=0.1) as pooler,
        sessiondb.connect(pooler.new_store_url()) as db,
    ):
        db.create_session(session_id="s")
        postgres.crash()
        postgres.start()

        say(db, "s", "kept")

        assert contents(db, "s") == ["kept"]


def test_a_store_is_copied_in_and_out_through_a_pool_of_one(narrow, tmp_path):
    first, url, back = tmp_path / "first", narrow.new_store_url(), tmp_path / "back"
    with sessiondb.connect(first) as db:
        say(db, db.create_session(session_id="s").id, "moved")

    copy_store(first, DatabaseUrl(url), lambda *_: None)
    copy_store(DatabaseUrl(url), back, lambda *_: None)

    with sessiondb.connect(back) as db:
        assert contents(db, "s") == ["moved"]


@pytest.mark.parametrize(
    "spelling",
    [
        "schema={name}",
        "options=-csearch_path%3D{quoted}",
        "options=-c%20search_path%3D{quoted},public",
        "sslmode=disable&options=--search-path%3D{quoted}",
    ],
)
def test_each_way_to_name_a_schema_reaches_one_store(narrow, postgres, sql, spelling):
    name = f'Ünï "{postgres.new_schema()}" & co'
    identifier = '"' + name.replace('"', '""') + '"'
    sql(f"CREATE SCHEMA {identifier}")
    query = spelling.format(name=quote(name), quoted=quote(identifier.replace(" ", "\\ ")))

    for number, base in enumerate([narrow.url, postgres.url]):
        with sessiondb.connect(f"{base}?{query}") as db:
            assert db.get_stats().sessions == number
            db.create_session()

    assert sql(f"SELECT count(*) > 2 FROM {identifier}.sessiondb_rows") == [(True,)]


def test_other_options_still_reach_a_database_without_a_pooler(url):
    with fails(sessiondb.Unavailable, "DATABASE_UNREACHABLE", match="read-only"):
        sessiondb.connect(f"{url}%20-cdefault_transaction_read_only%3Don")


@pytest.mark.parametrize(
    ("ending", "reason", "advice"),
    [
        ("postgres?options=-cjit%3Doff", "STORE_UNUSABLE", "pooler takes no `options`"),
        ("postgres?schema=absent", "STORE_UNUSABLE", '"absent" does not exist.*CREATE SCHEMA'),
        ("absent", "STORE_UNUSABLE", "no such database.*pooler lists it"),
        ("postgres?schema=", "INVALID_TARGET", "name its schema once"),
        ("postgres?schema=a%00b", "INVALID_TARGET", "name its schema once"),
        ("postgres?schema=a&options=-csearch_path%3Db", "INVALID_TARGET", "name its schema once"),
    ],
)
def test_a_refusal_names_its_cause(narrow, ending, reason, advice):
    with fails(sessiondb.Error, reason, match=advice) as caught:
        sessiondb.connect(narrow.url.removesuffix("postgres") + ending)

    assert "password" not in str(caught.value)


@pytest.mark.parametrize("option", ["schema=", "options=-csearch_path%3D"])
@pytest.mark.parametrize("name", ["absent", "%C3%A9.1"])
def test_a_message_names_a_store_with_its_schema(narrow, option, name):
    with fails(sessiondb.NotFound, match=rf"at postgresql://127[\d.:]+/postgres\?schema={name}\. "):
        sessiondb.connect(f"{narrow.url}?sslmode=disable&{option}{name}", read_only=True)


def test_a_wrong_password_is_named_and_not_shown(narrow, postgres):
    with fails(sessiondb.FailedPrecondition, "STORE_UNUSABLE", match="password") as caught:
        sessiondb.connect(narrow.url.replace(postgres.password, "hunter2"))

    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("setting", "error_type", "advice"),
    [
        ({"pool_mode": "statement"}, sessiondb.FailedPrecondition, "pool_mode to transaction"),
        ({"max_client_conn": 1}, sessiondb.Unavailable, "all the clients that it allows"),
        ({"query_wait_timeout": 0.2}, sessiondb.Unavailable, "raise the pool's size"),
    ],
)
def test_a_poolers_own_limit_is_named(start_pooler, setting, error_type, advice):
    import psycopg

    with start_pooler(default_pool_size=1, **setting) as pooler, psycopg.connect(pooler.url) as hog:
        if "query_wait_timeout" in setting:
            hog.execute("SELECT")
        with fails(error_type, match=advice):
            sessiondb.connect(pooler.new_store_url())
