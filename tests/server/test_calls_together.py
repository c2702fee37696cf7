"""A client sends concurrent calls in one batch. Each must fare as it would have alone."""

import asyncio
import logging
import secrets
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from tests.support.helpers import contents, user
from tests.support.processes import sidecar


@pytest.fixture
def site(site, caplog):
    """Also makes sure that some of the test's calls did travel together."""
    caplog.set_level(logging.DEBUG, "sessiondb")
    yield site
    methods = {getattr(r, "facts", {}).get("method") for r in caplog.get_records("call")}
    assert "Batch" in methods


def at_once(loop, target, start, **options):
    """The result or the error of each call that `start(db)` makes."""

    async def run():
        async with sessiondb.connect_async(target, **options) as db:
            return await asyncio.gather(*start(db), return_exceptions=True)

    return loop.run(run())


def test_each_gets_its_own_result_or_error(site, loop):
    site.holder.create_session(session_id="s")
    targets = ["s", "missing"] * 20

    outcomes = at_once(
        loop,
        site.serve(),
        lambda db: [db.append_messages(t, [user("hi", id=str(n))]) for n, t in enumerate(targets)],
    )

    assert [each.receipts[0].id for each in outcomes[::2]] == [str(n) for n in range(0, 40, 2)]
    assert {(type(e), e.session_id) for e in outcomes[1::2]} == {(sessiondb.NotFound, "missing")}
    assert len(contents(site.holder, "s")) == 20


@pytest.mark.parametrize(
    ("role", "namespace", "created"),
    [("write", "default", 20), ("read", "default", 0), ("admin", "other", 0)],
)
def test_each_is_held_to_the_tokens_role_and_namespaces(site, loop, role, namespace, created):
    def start(db):
        for _ in range(20):
            yield db.create_session()
            yield db.create_token("mine", secret=secrets.token_urlsafe(), role="admin")

    token = site.secret(role, namespace)
    outcomes = at_once(loop, site.serve(require_token=True), start, token=token)

    assert sum(isinstance(each, sessiondb.PermissionDenied) for each in outcomes) == 40 - created
    assert site.holder.get_stats().sessions == created
    assert len(list(site.holder.list_tokens())) == 1


def test_each_has_its_own_deadline_and_request_id(site, loop):
    release = threading.Event()
    site.holder.add_hook("session_created", lambda txn, change: release.wait())
    target = site.serve()

    try:
        late = at_once(
            loop,
            target,
            lambda db: [db.create_session(session_id=str(n)) for n in range(20)],
            timeout_seconds=0.3,
        )
    finally:
        release.set()

    assert {type(error) for error in late} == {sessiondb.DeadlineExceeded}
    db = site.connect(target)
    for number, error in enumerate(late):
        db.create_session(session_id=str(number), request_id=error.request_id)
    assert db.get_stats().sessions == 20


def test_reads_are_answered_while_a_write_holds_the_lock(site, loop):
    site.holder.create_session(session_id="s")
    release = threading.Event()
    site.holder.add_hook("session_created", lambda txn, change: release.wait())

    def start(db):
        async def read_all():
            reads = map(db.get_session, ["s", "missing"] * 20)
            outcomes = await asyncio.gather(*reads, return_exceptions=True)
            release.set()
            return outcomes

        return [*(db.create_session() for _ in range(5)), read_all()]

    *created, read = at_once(loop, site.serve(), start, timeout_seconds=10)

    assert {session.id for session in read[::2]} == {"s"}
    assert {type(error) for error in read[1::2]} == {sessiondb.NotFound}
    assert len({session.id for session in created}) == 5


@pytest.mark.parametrize(("role", "namespace"), [("monitor", "default"), ("admin", "other")])
def test_each_read_is_held_to_the_token(site, loop, role, namespace):
    site.holder.create_session(session_id="s")

    outcomes = at_once(
        loop,
        site.serve(require_token=True),
        lambda db: map(db.get_session, "s" * 40),
        token=site.secret(role, namespace),
    )

    assert {type(error) for error in outcomes} == {sessiondb.PermissionDenied}


def test_reads_too_large_for_one_answer_are_each_answered(site, loop):
    site.holder.put_value("k", bytes(4 * 2**20))

    values = at_once(loop, site.serve(), lambda db: map(db.get_value, "k" * 40))

    assert {len(value.data) for value in values} == {4 * 2**20}


def test_threads_writes_apply_once_though_the_server_is_killed(short_path):
    under_way = threading.Event()

    def write(name):
        for number in range(20):
            db.append_messages("s", [user(f"{name} {number}")])
            if number == 3:
                under_way.set()

    with (
        sidecar(short_path) as first,
        sessiondb.connect(first.target) as db,
        ThreadPoolExecutor(12) as pool,
    ):
        db.create_session(session_id="s")
        writers = [pool.submit(write, name) for name in range(12)]
        under_way.wait()
        first.kill()
        first.wait()
        with sidecar(short_path):
            assert [writer.result() for writer in writers] == [None] * 12
            stored = contents(db, "s")

    assert sorted(stored) == sorted(f"{name} {n}" for name in range(12) for n in range(20))
