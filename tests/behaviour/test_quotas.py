"""A namespace's size and quota. The fixture's closing check compares each count with the rows."""

import random

import pytest

import sessiondb
from sessiondb_engine.core import quotas
from tests.support.helpers import reclaim_all, user

KIB = 1024
QUOTA = 200 * KIB
_noise = random.Random(21)


def noise(size_bytes):
    """It does not compress."""
    return _noise.randbytes(size_bytes)


def heavy(size_bytes):
    return [{"role": "user", "content": "x", "payload": noise(size_bytes)}]


def refused():
    return pytest.raises(sessiondb.LimitExceeded, check=lambda e: e.reason == "QUOTA_EXCEEDED")


def go_over(db, by_bytes):
    """Gives the namespace a session `big`, and a quota that is so much less than it holds."""
    db.create_session(session_id="big")
    db.append_messages("big", heavy(by_bytes + QUOTA))
    db.set_quota(QUOTA)


def test_the_size_is_measured_on_request_and_counted_once_there_is_a_quota(client, sid):
    client.append_messages(sid, heavy(50 * KIB))
    measured = client.measure_stats().size_bytes
    assert 50 * KIB < measured < 53 * KIB
    assert not client.get_stats().HasField("size_bytes")

    counted = client.set_quota(0)
    client.append_messages(sid, heavy(50 * KIB))

    assert (counted.size_bytes, counted.HasField("max_bytes")) == (measured, False)
    assert 100 * KIB < client.get_stats().size_bytes < 104 * KIB


def test_writes_go_on_and_are_counted_while_a_quota_is_being_set(embedded, monkeypatch):
    db, measure = embedded.connect(), quotas.measure_base
    db.put_value("gone", noise(30 * KIB))

    def with_writes_meanwhile(txn):
        db.put_value("new", noise(50 * KIB))
        db.delete_value("gone")
        return measure(txn)

    monkeypatch.setattr(quotas, "measure_base", with_writes_meanwhile)

    assert 50 * KIB < db.set_quota(QUOTA).size_bytes < 52 * KIB


def test_a_full_tenant_can_read_and_delete_and_leaves_another_unaffected(store, client, sid):
    other = store.connect(namespace="default2")
    other.set_quota(QUOTA)
    client.set_quota(QUOTA)
    client.append_messages(sid, heavy(150 * KIB))
    before = client.get_stats()

    with refused() as refusal:
        client.append_messages(sid, heavy(60 * KIB), request_id="again")

    assert (refusal.value.size_bytes, refusal.value.max_bytes) == (before.size_bytes, QUOTA)
    assert client.get_stats() == before
    assert len(list(client.list_messages(sid))) == 1
    other.append_messages(other.create_session().id, heavy(150 * KIB))

    client.delete_session(sid)
    client.create_session(session_id=sid)
    client.append_messages(sid, heavy(60 * KIB), request_id="again")
    assert 60 * KIB < client.get_stats().size_bytes < 65 * KIB


def test_far_past_its_quota_a_namespace_can_shrink_but_not_grow(client, sid):
    for key in "abcd":
        client.put_value(key, noise(KIB if key == "d" else 1))
    client.append_messages(sid, [user("once")], request_id="earlier")
    go_over(client, 1200 * KIB)

    client.append_messages(sid, [user("once")], request_id="earlier")
    client.put_value("d", b"")
    client.delete_value("a")
    with client.batch() as batch:
        batch.delete_value("b")
        batch.delete_value("c")
    for write in (client.create_session, lambda: client.update_session(sid, title="Longer")):
        with refused():
            write()

    client.set_quota(0)
    client.create_session()


def test_far_past_its_quota_it_can_tidy_up_and_keep_its_leases(client, sid):
    client.append_messages(sid, [user("one")])
    client.put_value("cached", b"", ttl_seconds=60)
    client.update_session(sid, pinned=True)
    lease = client.acquire_lease("work")
    consumer = client.create_consumer("reader", from_oldest=True)
    go_over(client, 1200 * KIB)

    client.renew_lease(lease)
    client.renew_value("cached")
    client.update_session(sid, pinned=False)
    client.pop_message(sid)
    client.acknowledge_events(
        "reader", cursor=client.read_events().cursor, expected_cursor=consumer.cursor
    )
    client.update_settings(session_retention_seconds=60)
    client.release_lease(lease)
    with refused():
        client.append_messages(sid, [user("two")])


def test_the_room_for_tidying_up_is_bounded_and_shrinks_with_the_namespace(embedded):
    db = embedded.connect()
    db.put_value("large", noise(100 * KIB))
    db.put_value("huge", noise(2000 * KIB))
    db.set_quota(QUOTA)
    db.delete_value("huge")

    with refused():
        for number in range(15):  # Each stores the value once more, as its answer.
            with db.batch(request_id=str(number)) as batch:
                batch.update_settings(session_retention_seconds=1e6 + number)
                batch.get_value("large")

    assert QUOTA < db.get_stats().size_bytes <= QUOTA + 1024 * KIB


def test_a_batch_is_judged_whole_unless_it_is_independent(client, sid):
    go_over(client, 1)

    with client.batch(independent=True) as batch:
        append, pop = batch.append_messages(sid, [user("no")]), batch.pop_message("big")
    with refused():
        append.result()
    assert pop.result()

    with refused(), client.batch() as batch:
        batch.delete_session(sid)
        batch.put_value("smuggled", noise(10 * KIB))
    with client.batch() as batch:
        batch.append_messages(sid, heavy(10 * KIB))
        batch.delete_session("big")
    assert client.get_stats().messages == 1


@pytest.mark.parametrize("independent", [False, True])
def test_the_answers_kept_for_retries_count(embedded, independent):
    db = embedded.connect()
    db.put_value("large", noise(1100 * KIB))
    db.put_value("small", b"")
    db.set_quota(QUOTA)

    with refused(), db.batch(independent=independent, request_id="kept") as batch:
        batch.delete_value("small")
        batch.get_value("large")


def test_the_feed_counts_until_it_is_trimmed(embedded, clock):
    db = embedded.connect()
    db.create_session(session_id="s")
    db.set_quota(db.measure_stats().size_bytes + 2 * KIB)

    def retitle():
        for number in range(100):
            db.update_session("s", title=f"{number:3}")

    with refused():
        retitle()
    clock.advance(days=2)
    reclaim_all(db)

    db.update_session("s", title="room again")


def test_an_erasure_that_finds_nothing_stores_nothing(client):
    go_over(client, 1)
    before = client.get_stats()

    client.erase_owner("nobody", request_id="x" * 1000)

    assert client.get_stats() == before


def test_what_a_hook_writes_counts_but_cannot_block_a_delete(store, client, sid):
    go_over(client, 1)
    for kind in ("session_created", "session_deleted"):
        store.holder.add_hook(kind, lambda txn, _: txn.put_value("log", noise(2 * QUOTA)))

    client.delete_session("big")
    client.delete_value("log")

    with refused():
        client.create_session()


def test_erasing_a_namespace_gives_the_room_back_and_keeps_the_quota(client):
    go_over(client, 1)

    client.erase_namespace("default")

    stats = client.get_stats()
    assert (stats.size_bytes < KIB, stats.max_bytes) == (True, QUOTA)
    with refused():
        client.put_value("large", noise(QUOTA))


def test_a_negative_quota_is_refused(client):
    with pytest.raises(sessiondb.InvalidArgument, match="max_bytes is -1"):
        client.set_quota(-1)


def test_a_locked_retention_changes_only_together_with_its_lock(client):
    client.update_settings(session_retention_seconds=600, retention_locked=True)

    for seconds in (1, None):
        with pytest.raises(sessiondb.FailedPrecondition, match="retention is locked"):
            client.update_settings(session_retention_seconds=seconds)
    assert client.update_settings(session_retention_seconds=600, artifact_root="/a").artifact_root

    settings = client.update_settings(session_retention_seconds=60, retention_locked=True)
    assert (settings.session_retention_seconds, settings.retention_locked) == (60, True)
    client.update_settings(retention_locked=False)
    assert client.update_settings(session_retention_seconds=1).session_retention_seconds == 1
