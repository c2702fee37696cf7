"""A client sends concurrent calls on one stream. Each must fare as it would have alone."""

import asyncio
import gc
import logging
import os
import secrets
import signal
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import grpc
import pytest

import sessiondb
from sessiondb_proto.v1.feed_pb2 import ReadEventsRequest
from sessiondb_proto.v1.sessions_pb2 import CreateSessionRequest
from sessiondb_service.grpc import multiplex
from tests.server.servers import calls_in
from tests.support.conditions import eventually
from tests.support.helpers import contents, fails, user
from tests.support.processes import sidecar
from tests.support.streams import open_stream, streams_of
from tests.support.waits import waiting


@pytest.fixture
def target(site):
    return site.serve()


def at_once(loop, target, start, **options):
    """The result or the error of each call that `start(db)` makes."""

    async def run():
        async with sessiondb.connect_async(target, **options) as db:
            await asyncio.to_thread(open_stream, db._blocking)
            return await asyncio.gather(*start(db), return_exceptions=True)

    return loop.run(run())


def test_each_gets_its_own_result_or_error(site, target, loop):
    site.holder.create_session(session_id="s")
    targets = ["s", "missing"] * 20

    outcomes = at_once(
        loop,
        target,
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


def test_each_has_its_own_deadline_and_request_id(site, target, loop):
    release = threading.Event()
    site.holder.add_hook("session_created", lambda txn, change: release.wait())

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


def test_reads_are_answered_while_a_write_holds_the_lock(site, target, loop):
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

    *created, read = at_once(loop, target, start, timeout_seconds=10)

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


def test_reads_too_large_for_one_answer_are_each_answered(site, target, loop):
    site.holder.put_value("k", bytes(4 * 2**20))

    values = at_once(loop, target, lambda db: map(db.get_value, "k" * 24))

    assert {len(value.data) for value in values} == {4 * 2**20}


def test_an_answer_that_found_no_room_on_the_stream_is_fetched_alone(site, target, monkeypatch):
    db = site.connect(target, timeout_seconds=10)
    open_stream(db)
    monkeypatch.setattr(multiplex, "MAX_UNREAD_BYTES", -1)

    db.create_session()

    assert db.get_stats().sessions == 1


def test_a_burst_of_writes_waits_in_the_client_and_holds_up_no_read(site, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "sessiondb")
    monkeypatch.setattr("sessiondb._transports.multiplex._WRITES_AT_ONCE", 4)
    db = site.connect(site.serve(max_calls=8))
    open_stream(db)
    release = threading.Event()
    site.holder.add_hook("session_created", lambda txn, change: release.wait())

    try:
        writes = [db._transport.submit(CreateSessionRequest(session_id=str(n))) for n in range(40)]
        assert db.get_stats().sessions == 0
        for write in writes[4:20]:
            write.cancel()
    finally:
        release.set()

    kept = {write.result().id for write in writes[:4] + writes[20:]}
    assert {session.id for session in db.list_sessions()} == kept
    assert "OVERLOADED" not in {outcome for _, outcome in calls_in(caplog)}


def test_writes_that_are_given_up_make_way_for_later_ones(site, target, monkeypatch):
    monkeypatch.setattr("sessiondb._transports.multiplex._WRITES_AT_ONCE", 1)
    db = site.connect(target)
    open_stream(db)
    release = threading.Event()
    site.holder.add_hook("session_created", lambda txn, change: release.wait())

    try:
        first, second = (db._transport.submit(CreateSessionRequest(session_id=n)) for n in "12")
        first.cancel()
    finally:
        release.set()

    assert second.result().id == "2"


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_threads_writes_apply_once_though_the_server_restarts(short_path, stop):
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
        open_stream(db)
        writers = [pool.submit(write, name) for name in range(12)]
        under_way.wait()
        getattr(first, stop)()
        first.wait()
        with sidecar(short_path):
            assert [writer.result() for writer in writers] == [None] * 12
            stored = contents(db, "s")

    assert sorted(stored) == sorted(f"{name} {n}" for name in range(12) for n in range(20))


def test_requests_of_every_size_arrive_whole(site, target, loop):
    values = {
        str(size): secrets.token_bytes(size) for size in (1, 16_384, 70_000, 2**20 - 99, 2**21)
    }

    at_once(loop, target, lambda db: [db.put_value(*item) for item in [*values.items()] * 3])

    assert {key: site.holder.get_value(key).data for key in values} == values


def test_a_cancelled_wait_ends_on_the_server(site, target, caplog):
    caplog.set_level(logging.DEBUG, "sessiondb")
    db = site.connect(target)
    stream = open_stream(db)
    wait = db._transport.submit(ReadEventsRequest(cursor=db.read_events().cursor, wait_seconds=600))
    db.get_stats()

    wait.cancel()

    assert eventually(lambda: ("ReadEvents", "CANCELLED") in calls_in(caplog))
    assert not stream.has_ended


def test_an_old_stream_finishes_its_wait_while_a_new_one_takes_over(site, target):
    db = site.connect(target)
    old = open_stream(db)

    with waiting(db.read_events, cursor=db.read_events().cursor) as wait:
        (served,) = (
            each for each in gc.get_objects() if type(each) is multiplex._Stream and each._running
        )
        served._loop.call_soon_threadsafe(served._ask_to_close)
        assert eventually(lambda: old.is_closing)
        assert open_stream(db) is not old
        assert not old.has_ended
        db.create_session()

    assert len(wait.result().events) == 1
    assert eventually(lambda: old.has_ended)


def test_a_frozen_server_holds_up_neither_a_deadline_nor_closing(short_path):
    with sidecar(short_path) as server, sessiondb.connect(server.target) as db:
        open_stream(db)
        server.send_signal(signal.SIGSTOP)
        os.waitpid(server.pid, os.WUNTRACED)
        db._transport.timeout_seconds = 0.05

        for _ in range(2):  # The first fills the socket.
            with fails(sessiondb.DeadlineExceeded, match="may have been applied"):
                db.put_value("k", bytes(1_000_000))


def test_closing_ends_the_streams_threads(site, target):
    before = set(threading.enumerate())
    db = site.connect(target)
    open_stream(db)
    db.get_stats()
    names = ("sessiondb-receiver", "sessiondb-deadlines")
    threads = [each for each in set(threading.enumerate()) - before if each.name in names]

    db.close()

    assert threads
    assert eventually(lambda: not any(each.is_alive() for each in threads))


def test_a_closed_stream_leaves_nothing_of_grpcs_for_a_forked_child_to_collect(site, target):
    db = site.connect(target)
    rpc = weakref.ref(open_stream(db)._rpc)

    gc.disable()
    try:
        db.close()
        assert eventually(lambda: rpc() is None)
    finally:
        gc.enable()


@pytest.mark.timeout(60)
@pytest.mark.parametrize("closes", [False, True])
def test_a_signal_handler_can_write_and_close_in_the_middle_of_a_call(site, target, closes):
    db = site.connect(target, timeout_seconds=10)
    stream = open_stream(db)
    send_write = stream._send_write

    def save_state(*_):
        db.create_session(session_id="saved")
        if closes:
            db.close()

    def interrupted(number):  # It runs under the stream's lock.
        signal.raise_signal(signal.SIGUSR1)
        send_write(number)

    stream._send_write = interrupted
    previous = signal.signal(signal.SIGUSR1, save_state)
    try:
        with fails(sessiondb.FailedPrecondition, "CLIENT_CLOSED") if closes else nullcontext():
            db.put_value("k", b"interrupted")
    finally:
        signal.signal(signal.SIGUSR1, previous)

    assert site.holder.get_session("saved").id == "saved"


@pytest.mark.timeout(60)
@pytest.mark.parametrize("interceptors", [None, []])
def test_a_signal_cannot_meet_grpcio_starting_its_thread(site, target, monkeypatch, interceptors):
    """Ctrl-C there would leave the channel without that thread, and a handler's call would hang."""
    spin, starters = grpc._channel._run_channel_spin_thread, set()

    def record(state):
        starters.add(threading.current_thread())
        spin(state)

    monkeypatch.setattr(grpc._channel, "_run_channel_spin_thread", record)
    db = site.connect(target, interceptors=interceptors)

    db.get_stats()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(db.get_stats).result()

    assert starters
    assert threading.main_thread() not in starters


class Recorder(grpc.UnaryUnaryClientInterceptor):
    def __init__(self):
        self.seen = []

    def intercept_unary_unary(self, continuation, details, request):
        if details.method.endswith("DeleteSession"):
            raise PermissionError("not here")
        self.seen.append((details.method.rpartition("/")[2], threading.current_thread()))
        return continuation(details, request)


def test_interceptors_see_every_call_on_its_callers_thread(site, target):
    db = site.connect(target, interceptors=[recorder := Recorder()])

    for _ in range(20):
        db.get_stats()

    assert recorder.seen == [("GetStats", threading.current_thread())] * 20
    assert streams_of(db) == []
    with fails(sessiondb.NotFound, "SESSION_NOT_FOUND"):
        db.get_session("ghost")
    with pytest.raises(PermissionError, match="not here"):
        db.delete_session("s")
    with fails(sessiondb.InvalidArgument, "INVALID_FIELD", match="embedded"):
        sessiondb.connect(site.path, interceptors=[recorder])
