"""From format 1 to format 2, beside processes of the real first release."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from tests.cli.commands import Command
from tests.support import first_release
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, say

pytestmark = pytest.mark.usefixtures("plain_environment")

IS_FORMAT_1 = (
    "SELECT FROM pg_attribute WHERE attrelid = 'sessiondb_rows'::regclass AND attname = 'k'"
)


@pytest.fixture(scope="module")
def old_source(tmp_path_factory):
    return first_release.unpack(tmp_path_factory.mktemp("first-release"))


@pytest.fixture
def old(old_source, url):
    """A process of the first release. Its `db` is open, and has written the session `s`."""
    with first_release.running(old_source) as evaluate:
        evaluate(f"globals().update(url={url!r}, db=sessiondb.connect({url!r}))")
        evaluate("db.create_session(session_id='s')")
        evaluate("db.append_messages('s', [{'role': 'user', 'content': 'old', 'id': 'old'}])")
        yield evaluate


def test_a_store_that_nobody_uses_upgrades_when_it_is_opened(old, url, sql, postgres):
    cursor = old("db.read_events().cursor").strip("'")
    old("db.close()")

    with sessiondb.connect(postgres.new_store_url()), sessiondb.connect(url) as db:
        say(db, "s", "new")

        assert contents(db, "s") == ["old", "new"]
        assert [event.first_seq for event in db.read_events(cursor=cursor).events] == [2]
        assert list(db.check(all_namespaces=True).faults) == []
    assert not sql(IS_FORMAT_1)
    assert old("sessiondb.connect(url)") == "STORE_UNUSABLE"


def test_racing_openers_upgrade_it_once(old, url):
    old("db.close()")

    def open_and_write(name):
        with sessiondb.connect(f"{url}&application_name={name}") as db:
            say(db, "s", name)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(open_and_write, "abcd"))

    with sessiondb.connect(url) as db:
        assert sorted(contents(db, "s")) == ["a", "b", "c", "d", "old"]


@pytest.mark.parametrize("option", ["", "&application_name=renamed"])
def test_it_is_left_alone_while_the_old_release_is_connected(old, url, sql, option):
    old(f"db.close(), globals().update(db=sessiondb.connect(url + {option!r}))")

    with fails(sessiondb.FailedPrecondition, "UPGRADE_NEEDED", match="sessiondb upgrade"):
        sessiondb.connect(url)

    assert sql(IS_FORMAT_1)
    assert old("db.create_session(session_id='still').id") == "'still'"
    assert "still" in Command(url)("list", "--json").stdout
    assert sql(IS_FORMAT_1)


def test_the_command_stops_the_old_release_and_loses_none_of_its_writes(old, url):
    acknowledged, under_way = [], threading.Event()

    def keep_writing():
        while (
            answer := old(
                "db.put_value(str(db.get_stats().sessions), 'v') and db.create_session().id"
            )
        )[0] == "'":
            acknowledged.append(answer.strip("'"))
            under_way.set()
        return answer

    with ThreadPoolExecutor(1) as pool, sessiondb.connect(url, read_only=True) as viewer:
        writing = pool.submit(keep_writing)
        assert under_way.wait(60)

        assert Command(url).json("upgrade") == {"format_before": 1, "format_after": 2}

        assert writing.result() == old("db.get_session('s')") == "STORE_UNUSABLE"
        assert {session.id for session in viewer.list_sessions()} == {"s", *acknowledged}
    assert "already" in Command(url)("upgrade").stdout


def test_the_old_release_makes_no_store_of_its_own_beside_a_new_one(old_source, url, sql):
    sessiondb.connect(url).close()

    with first_release.running(old_source) as evaluate:
        assert evaluate(f"sessiondb.connect({url!r})") == "STORE_UNUSABLE"
    assert sql("SELECT count(*) FROM sessiondb_rows") == [(1,)]


def test_only_the_owner_upgrades_it_and_the_grants_stay(old, url, role_url):
    old("db.close()")
    modest = role_url("SELECT, INSERT, UPDATE, DELETE")

    with fails(sessiondb.FailedPrecondition, "UPGRADE_NEEDED", match="owner"):
        sessiondb.connect(modest)
    Command(url)("upgrade")

    with sessiondb.connect(modest) as db:
        say(db, "s", "new")


def test_an_upgrade_that_is_cut_off_changes_nothing(old, url, sql):
    import psycopg

    waiting = "FROM pg_stat_activity WHERE wait_event = 'relation' AND query LIKE '%RENAME%'"
    with psycopg.connect(url) as long_reader, ThreadPoolExecutor(1) as pool:
        long_reader.execute("SELECT FROM sessiondb_rows")
        upgrading = pool.submit(Command(url), "upgrade", status=1)
        assert eventually(lambda: sql(f"SELECT pg_cancel_backend(pid) {waiting}"))
        upgrading.result()

    assert old("db.get_session('s').id") == "'s'"


def test_a_transcript_that_the_old_release_left_in_pieces_forks_and_is_reclaimed(old, url):
    pairs = "[{'role': 'user', 'content': str(n), 'log_only': n % 2 == 1} for n in range(201)]"
    last = old(f"db.append_messages('s', {pairs}).receipts[-1].id").strip("'")
    old(f"db.fork_from_message('s', {last!r}, new_session_id='old fork'), db.close()")
    expected = ["old", *map(str, range(0, 201, 2))]

    with sessiondb.connect(url) as db:
        for parent in ("s", "old fork"):
            db.fork_from_message(parent, last, new_session_id=f"from {parent}")
            assert contents(db, parent) == expected
            db.delete_session(parent)
            assert list(db.check().faults) == []

        assert contents(db, "from s") == contents(db, "from old fork") == expected
        assert db.get_stats().messages == len(expected)


@pytest.mark.parametrize("header", [r"'\xff'", "''"])
def test_a_table_that_is_no_store_is_not_altered(url, sql, header):
    sql(
        "CREATE TABLE sessiondb_rows (k bytea PRIMARY KEY, v bytea);"
        rf"INSERT INTO sessiondb_rows VALUES ('\x14', {header})"
    )

    with fails(sessiondb.FailedPrecondition, "NOT_A_STORE"):
        sessiondb.connect(url)
    assert sql(IS_FORMAT_1)
