import random
from datetime import UTC, datetime
from decimal import Decimal
from uuid import uuid4

import pytest
from langgraph.checkpoint.conformance.test_utils import generate_checkpoint
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.serde.types import ERROR, RESUME
from langgraph.checkpoint.sqlite import SqliteSaver

import sessiondb
from sessiondb.adapters.langgraph import Saver
from tests.integration.langgraph.graphs import noise, on, put_state
from tests.support.helpers import fails


def values_of(saver, config):
    return saver.get_tuple(config).checkpoint["channel_values"]


@pytest.mark.parametrize("seed", range(2))
def test_random_operations_give_what_the_sqlite_saver_gives(saver, seed):
    chance = random.Random(seed)
    pick = chance.choice
    ids = [f"{n:03}" for n in range(12)]
    with SqliteSaver.from_conn_string(":memory:") as reference:

        def both(method, *arguments, **options):
            results = [getattr(each, method)(*arguments, **options) for each in (saver, reference)]
            ours, theirs = map(list, results) if method == "list" else results
            assert ours == theirs

        for step in range(120):
            thread, namespace = pick(["a", "a ", ""]), pick(["", "sub:1", "sub:1|" + "x" * 600])
            # Unique, as the order of equal ids in two namespaces is nobody's promise.
            some_id = f"{pick(ids)}{thread}.{len(namespace)}"
            place = on(thread, checkpoint_ns=namespace)
            exact = on(thread, checkpoint_ns=namespace, checkpoint_id=some_id)
            value = noise(0, pick([0, 900, 9_000])) + noise(step, 20)
            if (roll := chance.random()) < 0.35:
                checkpoint = generate_checkpoint(checkpoint_id=some_id, channel_values={"v": value})
                parent = on(thread, checkpoint_ns=namespace, checkpoint_id=pick([None, *ids]), by=1)
                both("put", parent, checkpoint, {"step": step % 3, "note": "a\0b"}, {})
            elif roll < 0.6:
                channels = pick([["v"], ["v", "w"] * 6, [ERROR], [RESUME, ERROR]])
                writes = [(channel, [n, value]) for n, channel in enumerate(channels)]
                both("put_writes", exact, writes, pick("xyz"), pick(["", "p", "q"]))
            elif roll < 0.62:
                both("delete_thread", thread)
            elif roll < 0.8:
                both("get_tuple", pick([place, exact]))
            else:
                options = {
                    "filter": pick([None, {"step": 1}, {"by": 1}]),
                    "limit": pick([None, 0, 2]),
                }
                both(
                    "list",
                    pick([None, on(thread), place, exact]),
                    before=pick([None, exact]),
                    **options,
                )
        both("list", None)


def test_values_and_metadata_come_back_exactly(saver):
    values = {
        "odd": {1: b"\0\xff", "when": datetime.now(UTC)},
        "sum": Decimal("0.10"),
        "big": 2**63,
    }
    config = put_state(saver, on(thread_id := uuid4()), values, cost=Decimal(1), ratio=1.0)
    sent = [None, b"", bytearray(b"ab"), "\0", {1, 2}]
    saver.put_writes(config, [("c", each) for each in sent], "task")

    found = saver.get_tuple(on(str(thread_id)))

    assert repr(found.checkpoint["channel_values"]) == repr(values)
    assert repr(found.metadata) == repr({"cost": Decimal(1), "ratio": 1.0})
    assert repr([value for _, _, value in found.pending_writes]) == repr(sent)


@pytest.mark.parametrize("data", [bytes(300_000), b"ab" * 150_000, noise(1, 300_000)], ids=range(3))
def test_bytes_of_any_regularity_come_back(saver, data):
    for size in (0, 511, 513, 16_385, 50_000, len(data)):
        assert values_of(saver, put_state(saver, on("t"), {"v": data[:size]})) == {"v": data[:size]}


def test_a_state_too_large_for_a_stock_grpc_message(saver):
    values = {"v": noise(1, 5_000_000)}
    put_state(saver, on("t"), values)

    assert values_of(saver, on("t")) == values


def test_a_state_too_large_for_one_value_or_one_batch(tmp_path):
    values = {"v": noise(1, 100_000) * 340}
    with Saver(tmp_path) as saver:
        put_state(saver, on("t"), values)
        saver.copy_thread("t", "copy")

        assert values_of(saver, on("copy")) == values


def test_any_thread_id_is_its_own_thread(saver):
    thread_ids = [
        "a",
        " a",
        "a\n",
        "",
        " ",
        "\ud83d",
        "\ud83e",
        "\ufffd",
        "x" * 2000,
        "é/😀",
        "\x1c",
    ]
    for thread_id in thread_ids:
        put_state(saver, on(thread_id), {"v": ascii(thread_id)})

    found = {t.config["configurable"]["thread_id"]: t.checkpoint for t in saver.list(None)}

    assert {key: each["channel_values"]["v"] for key, each in found.items()} == {
        thread_id: ascii(thread_id) for thread_id in thread_ids
    }


def test_a_copy_with_an_allowlist_shares_the_store(client):
    saver = Saver(client, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
    copy = saver.with_allowlist([("app", "Thing")])
    put_state(copy, on("t"), {"v": 1})

    assert copy.serde is not saver.serde
    assert values_of(saver, on("t")) == {"v": 1}


def test_a_listing_holds_nothing_open_and_passes_over_what_is_pruned_meanwhile(saver):
    for n in range(4):
        put_state(saver, on("t"), {"v": noise(n, 9_000)})
    listing = saver.list(on("t"))
    next(listing)

    saver.prune(["t"])

    assert list(listing) == []


def test_writes_that_await_their_checkpoint_survive_a_prune(saver):
    for n in range(2):
        put_state(saver, on("t"), {"v": n})
    saver.put_writes(on("t", checkpoint_id="z"), [("v", noise(1, 9_000))], "task")

    saver.prune(["t"])
    saver.put(on("t"), generate_checkpoint(checkpoint_id="z"), {}, {})

    assert saver.get_tuple(on("t")).pending_writes == [("task", "v", noise(1, 9_000))]


def test_a_missing_chunk_is_an_error_and_not_a_shorter_state(client, saver):
    put_state(saver, on("t"), {"v": noise(1, 9_000)})
    client.delete_values(["langgraph", "chunk"], session_id="t")

    with fails(sessiondb.DataLoss, "CHECKPOINT_DAMAGED"):
        saver.get_tuple(on("t"))
    with fails(sessiondb.DataLoss, "CHECKPOINT_DAMAGED"):
        saver.copy_thread("t", "copy")


def test_mistakes_are_named_and_change_nothing(saver):
    put_state(saver, on("t"), {"v": 1})

    with fails(sessiondb.InvalidArgument, match="keep_latest, delete"):
        saver.prune(["t"], strategy="all")
    with fails(sessiondb.InvalidArgument, match="thread_ids must be a list"):
        saver.prune("thread", strategy="delete")
    with fails(sessiondb.InvalidArgument, match="no thread_id"):
        saver.get_tuple({"configurable": {}})
    assert values_of(saver, on("t")) == {"v": 1}
