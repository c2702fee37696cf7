import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sessiondb
from sessiondb import types
from sessiondb_engine import limits
from sessiondb_engine.methods import METHODS
from sessiondb_proto.v1 import store_pb2, values_pb2
from tests.support.helpers import assistant, contents, fails, reclaim_all, say, user
from tests.support.waits import waiting


def lost():
    return fails(sessiondb.Conflict, "LEASE_LOST")


def test_the_clock_decides_takeover_and_only_the_token_decides_who_writes(client, sid, clock):
    first = client.acquire_lease("driver", session_id=sid, holder="w1", ttl_seconds=30)
    with fails(sessiondb.Conflict, "LEASE_HELD") as caught:
        client.acquire_lease("driver", session_id=sid, holder="w1")
    assert caught.value.holder == "w1"

    clock.advance(seconds=30)
    say(client.under(first), sid, "expired, but not taken")
    assert client.check_lease(first).expired
    second = client.acquire_lease("driver", session_id=sid, holder="w2")

    assert second.token > first.token
    with lost():
        say(client.under(first), sid, "late")
    with lost():
        client.renew_lease(first)
    assert client.release_lease(first).lost
    say(client.under(second.id), sid, "new holder")
    assert contents(client.under(first), sid) == ["expired, but not taken", "new holder"]


def test_renewal_keeps_the_token_and_stays_off_the_feed(embedded, clock):
    db = embedded.connect()
    lease = db.acquire_lease("driver", ttl_seconds=30)
    revision = db.read_events().latest_revision

    clock.advance(seconds=29)
    renewed = db.renew_lease(lease, ttl_seconds=60)
    clock.advance(seconds=59)

    assert (renewed.id, renewed.token) == (lease.id, lease.token)
    assert db.read_events().latest_revision == revision
    with fails(sessiondb.Conflict, "LEASE_HELD"):
        db.acquire_lease("driver")
    assert [db.release_lease(lease).lost for _ in range(2)] == [False, False]
    assert db.acquire_lease("driver").token > lease.token
    clock.advance(hours=2)
    reclaim_all(db)
    assert db.release_lease(lease).lost


def test_every_write_can_be_fenced():
    writes = [each.request_type.DESCRIPTOR for each in METHODS if each.writes]

    assert [each.name for each in writes if "fence" not in each.fields_by_name] == []


def test_batches_compactions_and_waits_are_fenced(client, sid):
    client.set_critic(sid, {})
    client.append_messages(sid, [user("q " * 50), assistant("a " * 50)] * 10)
    outer, inner = (client.acquire_lease(name) for name in ("outer", "inner"))
    both = client.under(outer).under(inner)
    with both.batch() as batch:
        batch.put_value("k", "v")
    assert both.compact(sid, strategy="cut", keep_recent=8).compacted
    client.release_lease(outer)
    revision = client.read_events().latest_revision

    with lost(), both.batch(independent=True) as batch:
        batch.put_value("k", "w")
    for write in (
        lambda: both.compact(sid, strategy="cut", keep_recent=2),
        lambda: both.take_pending_critic_feedback(sid, wait_seconds=60),
        lambda: both.update_session(sid, title="t"),
        lambda: both.modify_tasks(sid, lambda state: state.tasks.add(id="1")),
    ):
        with lost():
            write()
    assert client.read_events().latest_revision == revision


def test_a_fence_holds_on_one_request_of_a_batch(embedded):
    db, batch = embedded.connect(), store_pb2.BatchRequest(independent=True)
    held, gone = db.acquire_lease("held"), db.acquire_lease("gone")
    db.release_lease(gone)
    for lease in (held, gone):
        batch.requests.add().Pack(values_pb2.PutValueRequest(key=[lease.name], fence=[lease.id]))

    results = embedded.spy().call(batch).results

    assert [each.error.reason for each in results] == ["", "LEASE_LOST"]
    assert [value.key for value in db.list_values()] == [["held"]]


def test_a_retry_gets_its_answer_though_the_lease_has_since_ended(client, sid):
    lease = client.acquire_lease("driver")
    first = client.under(lease).append_messages(sid, [user("once")], request_id="r")
    client.release_lease(lease)

    for db in (client.under(lease), client.under(client.acquire_lease("driver")), client):
        assert db.append_messages(sid, [user("once")], request_id="r") == first


def test_a_wait_ends_with_a_release_or_an_expiry_or_else_in_conflict(client, clock):
    lease = client.acquire_lease("lock")
    with fails(sessiondb.Conflict, "LEASE_HELD"):
        client.acquire_lease("lock", wait_seconds=0.01)

    with waiting(client.acquire_lease, "lock", holder="second") as second:
        client.release_lease(lease)
    with waiting(client.acquire_lease, "lock", holder="third") as third:
        clock.advance(seconds=30)

    assert (second.result().holder, third.result().holder) == ("second", "third")


def test_a_lease_guards_a_read_and_a_write_as_a_file_lock_would(embedded):
    db = embedded.connect()
    db.put_value("count", "0")

    def add_one(_):
        with db.hold(db.acquire_lease("count", wait_seconds=60)) as held:
            held.db.put_value("count", str(int(db.get_value("count").data) + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(20)))

    assert db.get_value("count").data == b"20"


def test_leases_belong_to_their_session_and_namespace(embedded):
    db = embedded.connect()
    sid = db.create_session().id
    say(db, sid, "m")
    lease, shared = db.acquire_lease("driver", session_id=sid), db.acquire_lease("driver")
    db.acquire_lease("driver", session_id=db.fork_from_message(sid, "m").id)
    assert list(db.list_leases(session_id=sid)) == [lease]
    with lost():
        embedded.connect(namespace="other").under(shared).create_session()

    db.delete_session(sid)
    db.create_session(session_id=sid)

    with lost():
        say(db.under(lease), sid, "late")
    assert list(db.list_leases(session_id=sid)) == []
    assert list(db.list_leases()) == [shared]


def test_a_lease_from_a_clock_far_ahead_does_not_stick(embedded, clock):
    db = embedded.connect()
    sid = db.create_session().id
    db.add_task(sid, "t")
    clock.advance(days=365)
    db.acquire_lease("driver")
    db.claim_task(sid)

    clock.advance(days=-365)

    assert db.acquire_lease("driver").id
    assert db.claim_task(sid).task.attempts == 2


@pytest.mark.parametrize("ttl_seconds", [0, -1, float("nan"), float("inf"), 1e12])
def test_a_bad_time_to_live_is_refused_even_with_nothing_to_take(embedded, ttl_seconds):
    db = embedded.connect()
    sid = db.create_session().id

    for take in (db.acquire_lease, db.claim_task, db.take_pending_critic_feedback):
        with fails(sessiondb.InvalidArgument, match="ttl_seconds"):
            take(sid, ttl_seconds=ttl_seconds)


def test_no_lease_is_never_taken_for_no_fence(embedded):
    db = embedded.connect()
    nothing = db.claim_task(db.create_session().id)

    for given in (nothing.lease, "", None, nothing):
        for use in (db.under, db.hold):
            with fails(sessiondb.InvalidArgument, match="lease"):
                use(given)
    with lost():
        db.under("made-up").create_session()


def test_hold_renews_hears_of_a_stop_and_releases(store, client, sid, clock, monkeypatch):
    # Often, and yet with a whole lifetime for each renewal to be answered in.
    monkeypatch.setattr("sessiondb._leases.renewer._RENEWALS_PER_LIFETIME", 1_200)
    db, told = sessiondb.connect(store.target), threading.Event()
    lease = db.acquire_lease("driver", session_id=sid, ttl_seconds=60)

    with db, db.hold(lease, on_interrupt=lambda _: told.set()) as held:
        for _ in range(2):
            clock.advance(seconds=61)
            while client.check_lease(lease).expired:
                assert not held.wait(0.01)
        assert client.request_stop("driver", session_id=sid, reason="Enough").lease_count == 1
        assert held.wait(60)
        assert told.wait(60)
        assert (held.stop_requested, held.lease.stop_reason) == (True, "Enough")
        held.db.close()
        say(held.db, sid, "tidied")

    assert list(client.list_leases(session_id=sid)) == []
    assert not client.acquire_lease("driver", session_id=sid).stop_requested
    assert client.request_stop("nobody").lease_count == 0


def test_hold_tells_of_a_loss_but_not_of_its_own_finish(embedded):
    db = embedded.connect()
    sid = db.create_session().id
    db.add_task(sid, "first")
    db.add_task(sid, "second")

    with db.hold(db.claim_task(sid).lease) as held:
        held.db.update_task(sid, "1", status="completed")
        assert not held.wait(0.05)
    with lost(), db.hold(db.claim_task(sid).lease) as held:
        db.set_plan(sid, "Another")
        assert held.wait(60)
    assert held.lost


def test_the_async_client_holds_a_lease(embedded, loop):
    async def drive():
        told = []
        async with sessiondb.connect_async(embedded.target) as db:
            sid = (await db.create_session()).id
            lease = await db.acquire_lease("driver", session_id=sid)
            with lost():
                async with db.hold(lease, on_interrupt=told.append) as held:
                    assert not await held.wait(0)
                    await held.db.add_task(sid, "t")
                    await db.request_stop(None, session_id=sid)
                    assert await held.wait(60)
                    await db.delete_session(sid)
            return held, told

    held, told = loop.run(drive())

    assert (held.stop_requested, held.lost, told[0]) == (True, True, held)


def test_renewing_a_value_can_be_guarded(client, clock):
    mine = client.put_value("lease", "A", ttl_seconds=30, expected_revision=0)
    clock.advance(seconds=30)
    theirs = client.put_value("lease", "B", ttl_seconds=30, expected_revision=0)

    with fails(sessiondb.Conflict, "STALE_REVISION"):
        client.renew_value("lease", expected_revision=mine.revision)

    assert client.renew_value("lease", expected_revision=theirs.revision).ttl_seconds == 30


def test_lease_changes_reach_hooks_and_the_feed(embedded):
    db, seen = embedded.connect(), []
    db.add_hook("lease_changed", lambda _, change: seen.append((bool(change.old), change.new)))
    lease = db.acquire_lease("driver")
    db.release_lease(lease)

    assert seen == [(False, lease), (True, None)]
    events = db.read_events(from_oldest=True).events
    assert [(e.kind, e.name) for e in events] == [(types.EVENT_KIND_LEASE_CHANGED, "driver")] * 2


def test_a_write_is_under_a_limited_number_of_leases(embedded):
    db = embedded.connect()
    for number in range(limits.MAX_FENCE_LEASES):
        db = db.under(db.acquire_lease(str(number)))

    with fails(sessiondb.LimitExceeded, match="fence"):
        db.under(db.acquire_lease("one more")).create_session()
