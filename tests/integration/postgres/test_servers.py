"""Several servers on one database."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import grpc
import httpx
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

import sessiondb
from tests.cli.commands import Command
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, user
from tests.support.processes import COMMAND, running, sidecar
from tests.web.site import fill_with_hostile_text

from .relay import relayed


@pytest.fixture
def servers(url):
    with ExitStack() as stack:
        yield [stack.enter_context(sidecar(url, "--listen", "127.0.0.1:0")) for _ in range(3)]


@pytest.fixture
def clients(servers):
    """Each knows all the servers, and is given another one first."""
    addresses = [server.target.removeprefix("grpc://") for server in servers]
    with ExitStack() as stack:
        yield [
            stack.enter_context(
                sessiondb.connect("grpc://" + ",".join(addresses[n:] + addresses[:n]))
            )
            for n in range(3)
        ]


def test_every_promise_holds_across_servers(servers):
    with ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        one, two, three = clients = [
            stack.enter_context(sessiondb.connect(server.target)) for server in servers
        ]
        one.create_session(session_id="s")
        cursor = one.read_events().cursor

        same_request = pool.map(
            lambda db: db.append_messages("s", [user("once")], request_id="r"), clients
        )
        assert len({response.revision for response in same_request}) == 1
        assert [event.first_seq for event in two.read_events(cursor=cursor).events] == [1]

        with fails(sessiondb.NotFound), three.batch() as batch:
            batch.append_messages("s", [user("half")])
            batch.append_messages("missing", [user("a batch")])
        assert contents(one, "s") == ["once"]

        list(pool.map(lambda db: db.add_task("s", "a task"), clients * 10))
        assert len({task.id for task in two.get_tasks("s").tasks}) == 30

        one.set_critic("s", {"enabled": True})
        takers = [
            pool.submit(db.take_pending_critic_feedback, "s", wait_seconds=30) for db in clients * 2
        ]
        for number in range(6):
            clients[number % 3].push_critic_feedback("s", str(number))
        assert sorted(taker.result().feedback for taker in takers) == list("012345")


def test_nothing_is_lost_or_doubled_when_a_server_is_killed_and_the_database_crashes(
    servers, clients, postgres
):
    clients[0].create_session(session_id="s")
    watches = [db.watch(kinds="messages_appended", idle_seconds=60) for db in clients]
    stop, progress = threading.Event(), threading.Semaphore(0)

    def write(name, db):
        acknowledged = []
        while not stop.is_set():
            text = f"{name} {len(acknowledged)}"
            db.append_messages("s", [user(text)])
            acknowledged.append(text)
            progress.release()
        return acknowledged

    def follow(watch):
        seen = []
        for event in watch:
            if event.session_id == "end":
                return seen
            seen.append(event.first_seq)
        raise AssertionError("the watch fell silent")

    def let_writes_through():
        while progress.acquire(blocking=False):
            pass
        assert all(progress.acquire(timeout=30) for _ in range(60))

    with ThreadPoolExecutor(9) as pool:
        followers = [pool.submit(follow, watch) for watch in watches]
        writers = [pool.submit(write, f"w{n}", clients[n % 3]) for n in range(6)]
        try:
            let_writes_through()
            servers[0].kill()
            let_writes_through()
            postgres.crash()
            postgres.start()
            let_writes_through()
        finally:
            stop.set()
            acknowledged = [writer.result() for writer in writers]
            clients[0].create_session(session_id="end")
            clients[0].append_messages("end", [user("end")])

    stored = contents(clients[0], "s")
    assert sorted(stored) == sorted(text for texts in acknowledged for text in texts)
    for number, texts in enumerate(acknowledged):
        assert [text for text in stored if text.startswith(f"w{number} ")] == texts
    for follower in followers:
        assert follower.result() == list(range(1, len(stored) + 1))
    assert list(clients[1].check(all_namespaces=True).faults) == []


def is_serving(server):
    options = [("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(server.target.removeprefix("grpc://"), options) as channel:
        return HealthStub(channel).Check(HealthCheckRequest()).status == HealthCheckResponse.SERVING


def test_health_fails_while_writes_cannot_succeed_and_the_log_says_why(url, sql, role_url):
    sessiondb.connect(url).close()
    modest = role_url("SELECT, INSERT, UPDATE, DELETE")
    [(name,)] = sql("SELECT current_schema()")
    sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$"
        "BEGIN RAISE disk_full; END $$"
    )
    # Each with how to undo it.
    troubles = [
        (
            f"REVOKE INSERT ON sessiondb_rows FROM {name}",
            f"GRANT INSERT ON sessiondb_rows TO {name}",
        ),
        (
            "CREATE TRIGGER no_room BEFORE INSERT ON sessiondb_rows EXECUTE FUNCTION no_room()",
            "DROP TRIGGER no_room ON sessiondb_rows",
        ),
        ("ALTER SYSTEM SET synchronous_standby_names = 'absent'", "ALTER SYSTEM RESET ALL"),
        ("ALTER SYSTEM SET default_transaction_read_only = on", "ALTER SYSTEM RESET ALL"),
    ]
    with sidecar(modest, "--listen", "127.0.0.1:0", stderr=subprocess.PIPE) as server:
        for trouble, cure in troubles:
            try:
                sql(trouble), sql("SELECT pg_reload_conf()")
                assert eventually(lambda: not is_serving(server)), trouble
            finally:
                sql(cure), sql("SELECT pg_reload_conf()")
            assert eventually(lambda: is_serving(server)), cure
        server.terminate()
        log = server.stderr.read()

    for cause in ("STORE_UNUSABLE", "DISK_FULL", "no answer in", "DATABASE_READ_ONLY"):
        assert cause in log
    assert sql("SELECT count(*) FROM sessiondb_rows") == [(1,)]


def test_health_follows_the_database(url, postgres, plain_environment):
    with (
        relayed(postgres, url) as (relay, through),
        sidecar(through, "--listen", "127.0.0.1:0") as server,
    ):
        run = Command(server.target)
        postgres.crash()
        assert "See its log" in run("health", status=1).stdout
        postgres.start()
        assert eventually(lambda: is_serving(server))
        relay.is_silent = True
        assert "See its log" in run("health", status=1).stdout


def test_a_health_watch_follows_the_database(url, postgres):
    with (
        sidecar(url, "--listen", "127.0.0.1:0") as server,
        grpc.insecure_channel(
            server.target.removeprefix("grpc://"), [("grpc.enable_http_proxy", 0)]
        ) as channel,
    ):

        def watch():
            answers = HealthStub(channel).Watch(HealthCheckRequest(), timeout=40)
            return (answer.status for answer in answers)

        early = watch()
        assert next(early) == HealthCheckResponse.SERVING
        postgres.crash()
        late = watch()
        assert next(early) == next(late) == HealthCheckResponse.NOT_SERVING
        postgres.start()
        assert next(early) == next(late) == HealthCheckResponse.SERVING


def test_the_web_page_shows_a_database_but_not_its_password(url, postgres):
    with sessiondb.connect(url) as db:
        pages = fill_with_hostile_text(db)

    with running([*COMMAND, "--db", url, "ui"]) as ui, httpx.Client(trust_env=False) as http:
        root = ui.stdout.readline().removeprefix("Open ").strip()
        for path, query in pages:
            page = http.get(root + path, params=query, timeout=60)
            assert (page.status_code, postgres.password in page.text) == (200, False)
