import asyncio
import random
from datetime import UTC, datetime

import pytest
from langgraph.store.base import GetOp, InvalidNamespaceError, PutOp, SearchOp
from langgraph.store.memory import InMemoryStore

import sessiondb
from sessiondb.adapters.langgraph import Store
from tests.integration.langgraph.graphs import Review, on, one_node
from tests.support.helpers import fails
from tests.support.stores import START

LABELS = ["a", "ab", "b", "a b", "é"]
FILTERS = [
    None,
    {"n": 1},
    {"n": {"$gt": 1}},
    {"n": {"$gte": 1, "$lt": "3"}},
    {"n": {"$lte": 2.5}, "tag": {"$ne": "x"}},
    {"tag": {"$eq": None}},
    {"deep": {"n": {"$gt": 0}}},
    {"pair": (1, "x")},
]


@pytest.fixture
def memory(client):
    return Store(client)


def keys(items):
    return [item.key for item in items]


def letters(texts):
    return [[text.count(letter) for letter in "abc"] for text in texts]


@pytest.mark.parametrize("seed", range(2))
def test_random_operations_give_what_the_in_memory_store_gives(memory, seed):
    chance = random.Random(seed)
    pick = chance.choice
    reference = InMemoryStore()

    def path(shortest, labels=LABELS):
        return tuple(chance.choices(labels, k=chance.randint(shortest, 2)))

    def gist(item):
        return item and (item.namespace, item.key, item.value)

    def operation():
        n, tag = chance.randrange(4), pick(["x", "y", None])
        value = {"n": n, "tag": tag, "deep": {"n": n % 2}, "pair": [n, tag]}
        place = (path(1), pick(["", "a", "k.1", "\0"]))
        search = SearchOp(path(0), pick(FILTERS), limit=1_000)
        return pick([PutOp(*place, value)] * 3 + [PutOp(*place, None), GetOp(*place), search])

    for step in range(100):
        ops = [operation() for _ in range(pick([1, 4]))]
        results = memory.batch(ops) if step % 2 else asyncio.run(memory.abatch(iter(ops)))
        for op, ours, theirs in zip(ops, results, reference.batch(ops), strict=True):
            if isinstance(op, SearchOp):  # In which order is each store's own affair.
                assert sorted(map(gist, ours)) == sorted(map(gist, theirs))
            else:
                assert gist(ours) == gist(theirs)

        # It goes on listing a namespace that is empty, or was only ever read.
        tidied = InMemoryStore()
        tidied.batch([PutOp(*gist(item)) for item in reference.search((), limit=1_000)])
        options = {"prefix": path(0, [*LABELS, "*"]), "suffix": pick([None, path(1, ["a", "*"])])}
        options |= {"max_depth": pick([None, 1, 2]), "limit": pick([2, 99]), "offset": pick([0, 1])}
        assert memory.list_namespaces(**options) == tidied.list_namespaces(**options)


def test_search_pages_through_the_latest_first(memory, clock):
    for key in "bcab":
        memory.put(("n",), key, {})
        clock.advance(seconds=1)

    assert keys(memory.search(("n",))) == ["b", "a", "c"]
    assert keys(memory.search(("n",), limit=1, offset=1)) == ["a"]
    item = memory.get(("n",), "b")
    assert (item.created_at, (item.updated_at - START).seconds) == (START, 3)


def test_many_items_in_one_batch_hide_no_namespace(memory):
    memory.batch([PutOp(("a",), str(n), {}) for n in range(1_100)] + [PutOp(("a", "b"), "k", {})])

    assert memory.list_namespaces() == [("a",), ("a", "b")]
    assert len(memory.search(("a",), limit=2_000)) == 1_101


def test_values_come_back_exactly(client, memory):
    for value in (
        {"a": 2**70, "b": 1.0, "c": "\0\ud83d"},
        {"at": datetime.now(UTC), "m": {1: b"x"}},
    ):
        memory.put(("n",), "k", value)

        assert repr(memory.get(("n",), "k").value) == repr(value)


def test_comparisons_pass_over_what_cannot_be_compared(memory):
    for key, value in {"none": {}, "date": {"v": "2026-05-01"}, "big": {"v": 2**60 + 1}}.items():
        memory.put(("n",), key, value)

    assert keys(memory.search(("n",), filter={"v": {"$gt": 2**60}})) == ["big"]
    assert keys(memory.search(("n",), filter={"v": {"$gt": "2026-04-30"}})) == ["date"]


def test_a_time_to_live_is_in_minutes_and_reading_renews_it(client, clock):
    memory = Store(client, ttl={"default_ttl": 2})
    for key in ("got", "found", "peeked at", "left"):
        memory.put(("n",), key, {"key": key})
    memory.put(("n",), "for ever", {}, ttl=None)
    memory.put(("brief",), "k", {}, ttl=0.5)

    clock.advance(seconds=119)
    assert memory.get(("n",), "got")
    assert memory.search(("n",), filter={"key": "found"})
    assert memory.get(("n",), "peeked at", refresh_ttl=False)
    clock.advance(seconds=1)

    unrenewing = Store(client, ttl={"refresh_on_read": False})
    assert keys(unrenewing.search(())) == ["for ever", "found", "got"]
    assert memory.list_namespaces() == [("n",)]
    clock.advance(seconds=119)
    assert keys(memory.search(())) == ["for ever"]


def test_a_query_ranks_as_in_the_in_memory_store(client):
    index = {"dims": 3, "embed": letters, "fields": ["text", "notes[*]"]}
    rankings = []
    for memory in (Store(client, index=index), InMemoryStore(index=index)):
        memory.put(("n",), "close", {"text": "aab", "kind": 1})
        memory.put(("n",), "far", {"text": "cc", "kind": 1})
        asyncio.run(memory.aput(("n",), "by note", {"text": "b", "notes": ["c", "a"], "kind": 2}))
        memory.put(("n",), "own field", {"text": "a", "other": "abb"}, index=["other"])
        memory.put(("n",), "unindexed", {"text": "a"}, index=False)
        found = memory.search(("n",), query="a")
        found += asyncio.run(memory.asearch(("n",), query="ac", filter={"kind": 1}, offset=1))
        rankings.append([(item.key, item.score and round(item.score, 5)) for item in found])

    assert rankings[0] == rankings[1]
    assert rankings[0][0] == ("by note", 1)


def test_a_batch_with_a_mistake_writes_nothing(memory):
    for error, mistake in [
        (InvalidNamespaceError, GetOp(("a.b",), "k")),
        (InvalidNamespaceError, PutOp(("",), "k", {})),
        (ValueError, SearchOp((), {"n": {"$in": [1]}})),
        (ValueError, SearchOp((), limit=-1)),
        (ValueError, "get"),
        (sessiondb.InvalidArgument, PutOp(("n",), "\ud83d", {})),
        (sessiondb.InvalidArgument, PutOp(("n",), "k", {}, ttl=-1)),
    ]:
        with pytest.raises(error):
            memory.batch([PutOp(("n",), "good", {}), mistake])
    with fails(sessiondb.LimitExceeded):
        memory.put(("n",), "k" * 9_000, {})

    assert memory.list_namespaces() == []


def test_a_graph_remembers_across_threads_and_their_deletion(saver, memory):
    def remember(state, *, store):
        earlier = store.get(("verdicts",), "last")
        store.put(("verdicts",), "last", state)
        return earlier.value if earlier else state

    graph = one_node(Review, remember, saver, store=memory)
    graph.invoke({"verdict": "first"}, on("t"))
    saver.delete_thread("t")

    assert graph.invoke({"verdict": "second"}, on("u")) == {"verdict": "first"}
