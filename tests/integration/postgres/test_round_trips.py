"""A call's round trips do not grow with its rows, and fetching ahead changes no result."""

import os
import time
from collections import Counter
from contextlib import contextmanager

import pytest

import sessiondb
from sessiondb_engine.core.txn import namespaces_in
from sessiondb_engine.methods import BY_SNAKE_NAME
from tests.support.helpers import contents, ids, user
from tests.support.stores import Clock

from .relay import relayed
from .survey import tour

FEW, MANY = 8, 32
# These walk over all rows, or work in steps. The larger store takes them one step further.
IN_STEPS = {"check", "erase_namespace", "erase_owner", "search that builds the index"}


@pytest.fixture(autouse=True)
def _nothing_by_the_clock(monkeypatch):
    """Such round trips would be counted too."""
    monkeypatch.setattr("sessiondb_engine.storage.remote._QUIET_SECONDS", 1e6)
    monkeypatch.setattr("sessiondb_engine.domains.search._index.updating.STEP_SECONDS", 1e6)
    monkeypatch.setattr("sessiondb_engine.core.upkeep._SECONDS_BETWEEN_STEPS", 1e6)
    monkeypatch.setattr("sessiondb_engine.core.upkeep.UpkeepSchedule.note_write", lambda *_: False)


@contextmanager
def counted(postgres, url, **options):
    """Yields a client, a context manager that counts on the wire under a name, and the counts."""
    counts = Counter()
    with relayed(postgres, url) as (relay, through), sessiondb.connect(through, **options) as db:

        @contextmanager
        def measure(name):
            before = relay.round_trips
            yield
            counts[name] = relay.round_trips - before

        yield db, measure, counts


def test_no_operation_takes_more_round_trips_for_more_rows(postgres):
    def survey(size):
        url, clock = postgres.new_store_url(), Clock()
        with counted(postgres, url, clock=clock) as (db, measure, counts):
            tour(db, size, clock, measure)
        return counts

    few, many = survey(FEW), survey(MANY)

    # A stream is a series of the reads that are surveyed, or a plain scan.
    unary = {name for name, method in BY_SNAKE_NAME.items() if not method.streams}
    assert unary - {case.split()[0] for case in few} == set()
    slack = dict.fromkeys(IN_STEPS, MANY - FEW - 1)
    grown = {case: (few[case], n) for case, n in many.items() if n > few[case] + slack.get(case, 5)}
    assert grown == {}


def test_large_calls_take_few_round_trips(postgres, url):
    with counted(postgres, url) as (db, measure, counts):
        db.create_session(session_id="s")
        with db.batch() as batch:
            for n in range(200):
                batch.create_session(session_id=f"s{n}", spawned_by="s")
                batch.append_messages(f"s{n}", [user("hi")])
        db.import_lessons({"insights": [{"content": f"parse {n}"} for n in range(500)]})

        with measure("append"):
            db.append_messages("s", [user("hi", id=f"m{n}") for n in range(500)])
        with measure("lone append"):
            db.append_messages("s", [user("hi")])
        with measure("primer"):
            assert db.build_session_primer("parse", max_tokens=100).omitted_count > 400
        with measure("delete"):
            assert db.delete_session("s").deleted_count == 201

    assert counts["lone append"] == 2
    assert counts <= Counter({"lone append": 2, "append": 4, "primer": 10, "delete": 20})


def test_namespaces_are_listed_in_few_round_trips(postgres, url, sql):
    sessiondb.connect(url).close()
    sql(
        r"INSERT INTO sessiondb_rows SELECT '\x02' || convert_to('n' || n, 'UTF8') || '\x00'"
        r" || row, '' FROM generate_series(1, 3000) AS n, unnest('{a,b}'::bytea[]) AS row"
    )
    with counted(postgres, url) as (db, measure, counts), measure("list"):
        listed = db._transport.engine.read_snapshot(lambda rows: list(namespaces_in(rows)))
        assert listed == sorted(f"n{n}" for n in range(1, 3001))

    assert counts["list"] <= 4


def test_skipping_finds_values_that_hold_a_nul_or_are_long(url):
    values = ["a", "a\0", "a\0b", "a\0\0", "b", "c" * 600, "c" * 600 + "d", "e"]
    with sessiondb.connect(url) as db:
        for value in values * 2:
            db.create_session(labels={"l": value})

        listed = [session.labels["l"] for session in db.list_sessions(one_per_label="l")]

    assert sorted(listed) == sorted(values)


def test_a_trial_runs_no_hook_and_leaves_no_trace(url):
    seen = []
    with sessiondb.connect(url) as db:
        db.add_hook("messages_appended", lambda txn, change: seen.append(change.session_id))

        with db.batch() as batch:
            for name in "abcdef":
                batch.create_session(session_id=name)
                batch.append_messages(name, [user(name, id=name)])
                batch.record_usage(name, call_id=name, input_tokens=1)

        assert seen == list("abcdef")
        assert db.get_stats().tokens.input == db.get_stats().messages == 6
        assert len(db.read_events(from_oldest=True).events) == 18
        assert not db.check().faults


def test_rows_that_are_too_large_to_fetch_together_still_arrive(url, monkeypatch):
    monkeypatch.setattr("sessiondb_engine.storage.postgres.rows._MAX_FETCH_BYTES", 4_000)
    monkeypatch.setattr("sessiondb_engine.storage.remote._MAX_KEPT_BYTES", 20_000)
    texts = [os.urandom(5_000 if n % 3 else 5).hex() for n in range(30)]
    with sessiondb.connect(url) as db:
        db.create_session(session_id="s")
        for n, text in enumerate(texts):
            db.append_messages("s", [user(text), user("aside", log_only=n % 2 == 1)][: 1 + n % 2])
            db.put_value(str(n), text)
            db.create_session(session_id=f"s{n:02}", title=text[:900], spawned_by="s")

        assert contents(db, "s") == texts
        assert [v.data.decode() for v in db.list_named_values(list(map(str, range(30))))] == texts
        assert sorted(ids(db.list_sessions(spawned_by="s"))) == [f"s{n:02}" for n in range(30)]
        assert db.delete_session("s").deleted_count == 31
        assert not db.check().faults


def test_long_work_on_rows_that_are_all_fetched_keeps_its_transaction(url, monkeypatch):
    from sessiondb_engine.storage.postgres import transaction

    hasty = transaction._SET_UP_WRITE.replace("timeout', '15s'", "timeout', '1s'")
    assert hasty != transaction._SET_UP_WRITE
    with sessiondb.connect(url) as db:
        names = [db.create_session().id for _ in range(20)]
        monkeypatch.setattr(transaction, "_SET_UP_WRITE", hasty)
        monkeypatch.setattr("sessiondb_engine.storage.remote._QUIET_SECONDS", 0.01)
        db.add_hook("messages_appended", lambda txn, change: time.sleep(0.07))

        with db.batch() as batch:
            for name in names:
                batch.append_messages(name, [user("hi")], request_id=name)

        assert db.get_stats().messages == 20
