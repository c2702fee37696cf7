"""What a server makes of tokens, beyond roles and namespaces."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import grpc
import pytest

import sessiondb
from sessiondb import types
from sessiondb_proto.v1 import feed_pb2
from tests.server.servers import bearing, reason_of
from tests.support.helpers import fails, ids, say


@pytest.fixture
def target(site):
    return site.serve(require_token=True)


def create(db, **fields):
    return db.create_token("made", secret=secrets.token_urlsafe(), role="admin", **fields)


def test_a_server_that_requires_no_token_still_holds_a_caller_to_one(site):
    target = site.serve()

    assert site.connect(target).create_session().id
    with fails(sessiondb.PermissionDenied, "ROLE_DENIED", match="needs the role write"):
        site.connect(target, token=site.secret("read") + "\r\n").create_session()
    with fails(sessiondb.Unauthenticated, "TOKEN_INVALID"):
        site.connect(target, token="mistyped").get_stats()


def test_a_batch_needs_what_its_contents_need(site, target):
    site.holder.create_session(session_id="s")
    db = site.connect(target, token=site.secret("read"))

    with db.batch(independent=True) as batch:
        calls = [batch.delete_session("s"), batch.get_session("s")]
        calls += [batch.create_session(), batch.get_session("ghost"), batch.get_stats()]
    with fails(sessiondb.PermissionDenied) as caught, db.batch() as batch:
        batch.get_session("s")
        batch.delete_session("s")

    assert caught.value.batch_index == 1
    assert (calls[1].result().id, calls[4].result().sessions) == ("s", 1)
    for index, reason in [(0, "ROLE_DENIED"), (2, "ROLE_DENIED"), (3, "SESSION_NOT_FOUND")]:
        with fails(sessiondb.Error, reason):
            calls[index].result()


def test_a_reader_cannot_replay_a_write_for_its_answer(site, target):
    site.connect(target, token=site.secret("write")).create_session(request_id="r")

    with fails(sessiondb.PermissionDenied):
        site.connect(target, token=site.secret("read")).create_session(request_id="r")


def test_an_admin_cannot_grant_more_than_it_has(site, target):
    hidden = {"model": True}
    secret = site.secret("admin", "a", "b", redact=hidden)
    db = site.connect(target, token=secret, namespace="a")

    assert create(db, redact=hidden).namespaces == ["a"]
    assert create(db, namespaces=["b"], redact={"model": True, "branch": True}).redact.branch
    for fields, reason in [
        ({"namespaces": ["a", "c"], "redact": hidden}, "NAMESPACE_DENIED"),
        ({"namespaces": ["*"], "redact": hidden}, "NAMESPACE_DENIED"),
        ({"redact": {"branch": True}}, "FIELD_REDACTED"),
    ]:
        with fails(sessiondb.PermissionDenied, reason):
            create(db, **fields)
        with fails(sessiondb.PermissionDenied, reason), db.batch() as batch:
            create(batch, **fields)
    assert len(list(site.holder.list_tokens())) == 3


def test_an_admin_sees_and_revokes_only_tokens_within_its_namespaces(site, target):
    beyond = [create(site.holder, namespaces=each) for each in (["*"], ["a", "b"], ["b"])]
    db = site.connect(target, token=site.secret("admin", "a"), namespace="a")
    own = create(db)

    with db.batch(independent=True) as batch:
        listed, revoked = batch.list_tokens(), batch.revoke_token(beyond[0].id)

    assert ids(db.list_tokens(page_size=1)) == ids(listed.result().tokens)
    assert [token.namespaces for token in listed.result().tokens] == [["a"], ["a"]]
    with fails(sessiondb.NotFound):
        revoked.result()
    for token in beyond:
        with fails(sessiondb.NotFound):
            db.revoke_token(token.id)
        with fails(sessiondb.PermissionDenied):
            db.revoke_token(token.id, within=token.namespaces)
    assert db.revoke_token(own.id) == own


def test_a_tokens_redaction_adds_to_the_servers(site):
    target = site.serve(redact=types.RedactionPolicy(branch=True))
    site.holder.update_live_state("s", source="src", branch="b", model="m")
    db = site.connect(target, token=site.secret("monitor", redact={"source": True}))

    with db.batch(independent=True) as batch:
        filtered, got = batch.list_live_states(source="src"), batch.get_live_state("s")

    for state in (got.result(), *db.list_live_states(), *next(db.watch_live_states()).states):
        assert (state.source, state.branch, state.model) == ("", "", "m")
    with fails(sessiondb.PermissionDenied, "FIELD_REDACTED"):
        filtered.result()


@pytest.mark.parametrize("through", ["this server", "another server"])
def test_a_revocation_ends_calls_streams_and_waits(site, target, through):
    site.holder.create_session(session_id="s")
    site.holder.set_critic("s", {})
    secret, kept = site.secret("write"), site.secret("read")
    db = site.connect(target, token=secret)
    admin = site.connect(
        target if through == "this server" else site.serve(), token=site.secret("admin")
    )
    watch = site.channel(target).unary_stream(
        "/sessiondb.v1.FeedService/Watch", None, feed_pb2.EventPage.FromString
    )
    streams = [watch(b"", metadata=bearing(each), timeout=60) for each in (secret, kept)]
    with ThreadPoolExecutor(1) as pool:
        take = pool.submit(db.take_pending_critic_feedback, "s", wait_seconds=100)
        for stream in streams:
            next(stream)

        admin.revoke_token(site.holder.verify_token(secret).id)
        say(site.holder, "s", "too late")

        with fails(sessiondb.Unauthenticated):
            db.get_stats()
        with pytest.raises(grpc.RpcError) as caught:
            next(streams[0])
        with fails(sessiondb.Unauthenticated):
            take.result()
    assert reason_of(caught.value) == "TOKEN_INVALID"
    assert len(next(streams[1]).events) == 1


def test_an_idle_stream_ends_when_another_process_revokes_its_token(site, target):
    secret = site.secret("monitor")
    watch = site.channel(target).unary_stream("/sessiondb.v1.LiveService/WatchLiveStates")
    stream = watch(b"", metadata=bearing(secret), timeout=60)
    next(stream)
    threading.Event().wait(0.05)  # Lets the stream park. It must end either way.

    site.holder.revoke_token(site.holder.verify_token(secret).id)

    with pytest.raises(grpc.RpcError, match="revoked"):
        next(stream)


def test_only_an_admin_locks_retention_and_only_the_stores_admin_sets_a_quota(site, target):
    writer, admin, operator = (
        site.connect(target, token=site.secret(*rights))
        for rights in (["write", "*"], ["admin"], ["admin", "*"])
    )
    admin.update_settings(retention_locked=False)
    read = sessiondb.to_json(writer.get_settings())
    writer.update_settings(**read | {"session_retention_seconds": 600})
    admin.update_settings(retention_locked=True)

    with fails(sessiondb.FailedPrecondition, "RETENTION_LOCKED"):
        writer.update_settings(session_retention_seconds=1)
    for locked in (True, False, None):
        with fails(sessiondb.PermissionDenied, "ROLE_DENIED"):
            writer.update_settings(session_retention_seconds=1, retention_locked=locked)
    with fails(sessiondb.PermissionDenied, "ROLE_DENIED"), writer.batch() as batch:
        batch.update_settings(retention_locked=False)
    assert writer.get_settings().session_retention_seconds == 600

    operator.set_quota(10**6)
    for db in (writer, admin):
        with fails(sessiondb.PermissionDenied):
            db.set_quota(0)
    assert writer.get_stats().max_bytes == 10**6


def test_an_admin_cannot_create_a_token_that_outlasts_it(site, target):
    end = datetime.now(UTC) + timedelta(days=1)
    db = site.connect(target, token=site.secret("admin", "*", expires_at=end))

    assert create(db, expires_at=end).expires_at.ToDatetime(UTC) == end
    for later in (None, end + timedelta(seconds=1)):
        with fails(sessiondb.PermissionDenied, "TOKEN_OUTLASTS_CREATOR"):
            create(db, expires_at=later)


@pytest.mark.parametrize("store", ["grpc", "asyncio-grpc"], indirect=True)
def test_an_expiry_ends_calls_watches_and_waits(store, clock):
    secret = secrets.token_urlsafe()
    end = clock.now + timedelta(hours=1)
    store.holder.create_token("brief", secret=secret, role="write", expires_at=end)
    db = store.connect(token=secret)
    db.create_session(session_id="s")
    db.set_critic("s", {})
    watch = iter(db.watch(from_oldest=True, kinds="session_created"))
    next(watch)
    with ThreadPoolExecutor(1) as pool:
        take = pool.submit(db.take_pending_critic_feedback, "s", wait_seconds=100)
        threading.Event().wait(0.05)  # Lets both park. They must end either way.

        clock.advance(hours=1)

        for call in (take.result, lambda: next(watch), db.get_stats):
            with fails(sessiondb.Unauthenticated, "TOKEN_EXPIRED", match="2026-05-01T10:00:00Z"):
                call()
