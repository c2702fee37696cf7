"""What the real server does for monitoring: it sweeps, streams and redacts."""

import base64
import re
from contextlib import contextmanager

import grpc
import pytest

import sessiondb
from sessiondb_proto.v1 import feed_pb2, live_pb2
from tests.support.helpers import fails
from tests.support.live import session_ids
from tests.support.processes import sidecar

EVERYTHING = dict.fromkeys(["working_dir", "branch", "model", "session_id", "source"], True)
SECRETS = {name: f"SECRET-{name}" for name in ("source", "slug", "model", "working_dir", "branch")}
SUBAGENT = {name: f"SECRET-sub-{name}" for name in ("id", "parent_id", "slug", "model")}


@contextmanager
def stream(target, path, request, response_type):
    with grpc.insecure_channel(target) as channel:
        call = channel.unary_stream(f"/sessiondb.v1.{path}", None, response_type.FromString)
        yield call(request.SerializeToString(), timeout=60)


def live_stream(target, **fields):
    request = live_pb2.WatchLiveStatesRequest(**fields)
    return stream(target, "LiveService/WatchLiveStates", request, live_pb2.LiveChanges)


def report_secrets(db):
    for name in "123":
        db.update_live_state(f"SECRET-{name}", **SECRETS, subagents=[SUBAGENT], activity="working")
    db.update_live_state("SECRET-2", terminal=True, end_reason="SECRET-reason")
    db.delete_session("SECRET-3")


def read_every_way(db, cursor, **options):
    return [
        db.get_live_state("SECRET-1", **options),
        *db.list_live_states(page_size=1, **options).pages(),
        db.read_live_changes(page_size=1, **options),
        *db.watch_live_states(idle_seconds=0, **options),
        *db.watch_live_states(cursor=cursor, idle_seconds=0, **options),
    ]


def reveals(response):
    tokens = [getattr(response, name, "") for name in ("cursor", "next_page_token")]
    decoded = b"".join(base64.urlsafe_b64decode(token + "==") for token in tokens)
    return set(re.findall(rb"SECRET-[a-z_0-9-]*", response.SerializeToString() + decoded))


def test_a_request_can_redact_every_read(client):
    cursor = client.read_live_changes().cursor
    report_secrets(client)

    assert all(map(reveals, read_every_way(client, cursor)))
    responses = read_every_way(client, cursor, redact=EVERYTHING)

    assert not any(map(reveals, responses))
    assert list(responses[-1].removed_ids) == [""]


def test_only_the_stores_own_reasons_survive_redaction(client, clock):
    cursor = client.read_live_changes().cursor
    client.update_live_state("a", terminal=True, end_reason="exit")
    client.update_live_state("b")
    clock.advance(hours=1)
    client.sweep_live_states()

    events = client.read_live_changes(cursor=cursor, redact={"branch": True}).events

    reasons = [event.reason for event in events if event.reason]
    assert reasons == ["no data received past stale threshold", "retention expired"]


def test_nothing_gets_round_the_servers_policy(short_path):
    with (
        sidecar(short_path, "--redact", "all") as server,
        sessiondb.connect(server.target) as db,
        sessiondb.connect(short_path) as embedded,
    ):
        cursor = db.read_live_changes().cursor
        report_secrets(db)

        responses = read_every_way(db, cursor, redact={"model": False})
        responses += [db.update_live_state("SECRET-1", request_id="r") for _ in range(2)]
        with db.batch() as batch:
            results = [batch.get_live_state("SECRET-1"), batch.read_live_changes(cursor=cursor)]
            results += [batch.update_live_state("SECRET-1"), batch.list_live_states()]
            feed_pages = [batch.read_events(from_oldest=True)]
        responses += [result.result() for result in results]
        for start in ("", cursor):
            with live_stream(server.target, cursor=start) as pages:
                responses.append(next(pages))
        feed_pages = [feed_pages[0].result(), db.read_events(from_oldest=True)]
        watch = feed_pb2.WatchRequest(from_oldest=True)
        with stream(server.target, "FeedService/Watch", watch, feed_pb2.EventPage) as pages:
            feed_pages.append(next(pages))
        responses += [event.lifecycle for page in feed_pages for event in page.events]

        assert not any(map(reveals, responses))
        assert responses[0].activity == "working"
        assert all(any(event.lifecycle.type for event in page.events) for page in feed_pages)
        assert embedded.get_live_state("SECRET-1").model == "SECRET-model"
        for refused in (
            lambda: db.get_live_state("SECRET-3"),
            lambda: db.update_live_state("SECRET-1", source="SECRET-other"),
            lambda: db.read_live_changes(cursor="SECRET-1"),
        ):
            with pytest.raises(sessiondb.Error) as caught:
                refused()
            assert "SECRET" not in f"{caught.value} {caught.value.facts}"
        with fails(sessiondb.PermissionDenied, "FIELD_REDACTED"):
            db.list_live_states(source="SECRET-source")
        with fails(sessiondb.PermissionDenied), db.batch() as batch:
            batch.list_live_states(source="")


def test_a_request_adds_to_the_servers_policy(short_path):
    with (
        sidecar(short_path, "--redact", "working-dir", "--redact", "model") as server,
        sessiondb.connect(server.target) as db,
    ):
        db.update_live_state("s", **SECRETS)

        (state,) = db.list_live_states(source="SECRET-source", redact={"branch": True})

        assert [getattr(state, name) for name in SECRETS] == ["SECRET-source", "SECRET-slug"] + [
            ""
        ] * 3


@pytest.mark.parametrize("store", ["grpc"], indirect=True)
def test_a_stock_client_gets_a_snapshot_then_changes(store, client):
    client.update_live_state("a", model="m")

    with live_stream(store.target, redact={"model": True}) as pages:
        snapshot = next(pages)
        client.update_live_state("b", model="m")
        changes = next(pages)
    client.update_live_state("c")

    assert (snapshot.snapshot, session_ids(snapshot.states)) == (True, ["a"])
    assert [(state.session_id, state.model) for state in changes.states] == [("b", "")]
    with live_stream(store.target, cursor=changes.cursor) as pages:
        assert session_ids(next(pages).states) == ["c"]


def test_the_server_sweeps_every_namespace_though_one_refuses(short_path):
    (short_path / "veto.py").write_text(
        "def register(db):\n"
        "    db.add_hook('live_state_changed', veto)\n"
        "def veto(txn, change):\n"
        "    assert not (change.namespace == 'a' and change.new.stale)\n"
    )
    cursors = {}
    for namespace in "abc":  # Written while no server runs.
        with sessiondb.connect(short_path / "store", namespace=namespace) as db:
            db.update_settings(
                stale_threshold_seconds=0.01,
                completion_retention_seconds=0,
                sweep_interval_seconds=0.05,
            )
            db.update_live_state("s")
            cursors[namespace] = db.read_live_changes().cursor

    with sidecar(short_path / "store", "--hooks", short_path / "veto.py") as server:
        for namespace in "bc":
            with sessiondb.connect(server.target, namespace=namespace) as db:
                watch = db.watch_live_states(cursor=cursors[namespace], idle_seconds=60)
                assert any(changes.removed_ids for changes in watch)
        server.terminate()
        assert server.wait() == 0
