"""The checker runs after each of these, and counts every use of every chunk."""

import random
from unittest.mock import Mock

import pytest

import sessiondb
from sessiondb_engine.domains.values import chunking
from tests.support.helpers import fails, reclaim_all

NOISE = random.Random(0).randbytes(120_000)


@pytest.fixture
def put(client):
    client.create_session(session_id="s")
    return lambda key, data, **options: client.put_value(
        key, data, deduplicate=True, session_id="s", **options
    )


def held(client):
    chunking.recent.clear()  # As another process would read them.
    return {value.key[0]: value.data for value in client.list_values(session_id="s")}


def test_bytes_of_any_size_and_regularity_come_back_from_every_read(client, put):
    sizes = (0, 511, 513, 16_384, 16_385, 120_000)
    patterns = (bytes(120_000), b"ab" * 60_000, NOISE, NOISE[:3_000] * 40)
    given = {f"{n} {size}": each[:size] for n, each in enumerate(patterns) for size in sizes}
    receipts = [put(key, data) for key, data in given.items()]

    assert {(each.data, each.deduplicated) for each in receipts} == {(b"", True)}
    assert held(client) == given
    assert client.get_value("2 120000", session_id="s").data == NOISE
    assert [v.data for v in client.list_named_values(["2 120000"], session_id="s")] == [NOISE]
    assert not any(v.data for v in client.list_values(keys_only=True, session_id="s"))


def test_a_page_is_bounded_by_whole_values_and_reads_no_others(client, put, monkeypatch):
    for key in "abcde":
        put(key, NOISE)
    monkeypatch.setattr("sessiondb_engine.limits.MAX_PAGE_BYTES", 250_000)
    monkeypatch.setattr(chunking, "join", join := Mock(wraps=chunking.join))

    for listing in (
        client.list_values(session_id="s"),
        client.list_named_values(list("abcde"), session_id="s"),
    ):
        pages = [[value.data for value in page.values] for page in listing.pages()]
        assert pages == [[NOISE] * 2, [NOISE] * 2, [NOISE]]
    assert join.call_count == 10


def test_values_that_share_chunks_are_replaced_deleted_and_expire_each_alone(client, put, clock):
    chance, data, model, brief = random.Random(1), NOISE[:40_000], {}, set()
    for _ in range(60):
        key, place, roll = chance.choice("abcde"), chance.randrange(len(data)), chance.random()
        data = data[:place] + chance.randbytes(300) + data[place + chance.randrange(600) :]
        brief.discard(key)
        model[key] = data
        if roll < 0.5:
            put(key, data)
        elif roll < 0.7:
            put(key, data, ttl_seconds=1)
            client.renew_value(key, ttl_seconds=60, session_id="s")
            brief.add(key)
        elif roll < 0.8:
            client.put_value(key, data, session_id="s")
        else:
            client.delete_values(key, session_id="s")
            clock.advance(minutes=2)
            model = {k: v for k, v in model.items() if k not in (key, *brief)}
            brief.clear()
            if roll < 0.9:
                reclaim_all(client)
        assert held(client) == model


def test_a_failed_batch_leaves_no_chunk_for_a_later_put_to_count_on(client, put):
    with fails(sessiondb.Conflict), client.batch() as batch:
        batch.put_value("a", NOISE, deduplicate=True, session_id="s")
        batch.put_value("b", b"", expected_revision=7, session_id="s")
    put("c", NOISE)

    assert held(client) == {"c": NOISE}


def test_hooks_see_whole_values(store, client, put):
    seen = []
    for kind in ("value_put", "value_deleted"):
        store.holder.add_hook(
            kind, lambda _, c: seen.append([v and v.data for v in (c.old, c.new)])
        )

    put("a", NOISE)
    put("a", NOISE[::-1])
    client.delete_value("a", session_id="s")

    assert seen == [[None, NOISE], [NOISE, NOISE[::-1]], [NOISE[::-1], None]]


def test_deleting_a_session_spares_the_same_data_in_another(client, put):
    client.create_session(session_id="other")
    client.put_value("a", NOISE, deduplicate=True, session_id="other")
    put("a", NOISE)

    client.delete_session("other")
    reclaim_all(client)

    assert held(client) == {"a": NOISE}


def test_only_a_sessions_values_are_deduplicated(client):
    with fails(sessiondb.InvalidArgument, match="Give a session_id"):
        client.put_value("a", NOISE, deduplicate=True, owner="ana")
    assert list(client.list_values(owner="ana")) == []
