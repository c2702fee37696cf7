"""Whatever is written, and wherever its writers are killed, the index equals a rebuilt one."""

import random
import shutil
import time
from collections import Counter

import tantivy

import sessiondb
from tests.support.processes import python

SUMMARY = sessiondb.types.MessageKind.MESSAGE_KIND_SUMMARY
WORDS = [f"word{n}" for n in range(12)]
OWNERS = ["ana", "bo"]

WORKER = f"""
import contextlib, random, sys
import sessiondb
from sessiondb_engine.domains.search._index import updating

generator = random.Random(sys.argv[2])
choose = generator.choice
def text(): return " ".join(generator.sample({WORDS}, 3))
def messages(): return [dict(role="user", content=text()) for _ in range(generator.randint(1, 6))]
def name(): return f"s{{generator.randrange(10)}}"
def fork():
    parent = name()
    at = choose(list(db.list_messages(parent)))
    db.fork_from_message(parent, at.id, new_session_id=name(), title=choose(["", text()]))
def search():
    # A step of no length stops after one message, and so leaves much half done.
    updating.STEP_SECONDS = choose([0, 0.002, 2])
    db.search(text())

with sessiondb.connect(sys.argv[1]) as db:
    operations = [
        *[lambda: db.create_session(session_id=name(), title=text(), owner=choose({OWNERS}))] * 2,
        *[lambda: db.append_messages(name(), messages())] * 6,
        *[fork] * 3,
        *[search] * 5,
        *[lambda: db.delete_session(name())] * 2,
        lambda: db.update_session(name(), title=text(), owner=choose({OWNERS})),
        lambda: db.rewrite_messages(name(), messages()),
        lambda: db.pop_message(name()),
        lambda: db.compact(name(), keep_recent=1),
    ]
    while True:
        for _ in range(40):
            with contextlib.suppress(
                sessiondb.NotFound, sessiondb.AlreadyExists, sessiondb.Conflict, IndexError
            ):
                choose(operations)()
        print(flush=True)
"""


def documents(store):
    """Every document but the one with the feed's position, as its numbers and its words."""
    (folder,) = (each for each in (store / "search").iterdir() if each.is_dir())
    index = tantivy.Index.open(str(folder))
    searcher = index.searcher()

    def rows(query):
        hits = [address for _, address in searcher.search(query, 100_000).hits]
        fields = "place", "digest", "time_us", "session", "own_segment", "inherited_count"
        return Counter(zip(*(searcher.fast_field_values(f, hits) for f in fields), strict=True))

    queries = {word: tantivy.Query.term_query(index.schema, "text", word) for word in WORDS}
    return {word: rows(query) for word, query in {**queries, "": tantivy.Query.all_query()}.items()}


def answers(db):
    """Checks on the way that the ranked search finds the messages that the literal one does."""
    logs = ((s.id, db.list_messages(s.id, view="log")) for s in db.list_sessions())
    # A fork can have one in its log, where only the ranked search looks for it.
    summaries = {(id_, m.seq) for id_, log in logs for m in log if m.kind == SUMMARY}

    def messages(hits):
        places = ((hit.session_id, hit.seq) for hit in hits if hit.seq)
        return sorted(place for place in places if place not in summaries)

    found = {}
    for owner in (None, *OWNERS):
        for word in WORDS[2:6]:
            found[owner, word] = messages(db.search(word, owner=owner))
            assert found[owner, word] == messages(db.search_messages(word, owner=owner))
    return found


def test_the_index_equals_a_rebuilt_one(tmp_path):
    seed = 17
    generator, store, copy = random.Random(seed), tmp_path / "store", tmp_path / "copy"
    sessiondb.connect(store).close()
    total = 0
    for turn in range(4):
        with (
            python(WORKER, store, f"{seed} {turn} a") as first,
            python(WORKER, store, f"{seed} {turn} b") as second,
        ):
            for worker in (first, second) * 2:
                assert worker.stdout.readline(), "a worker failed"
            time.sleep(generator.random() / 10)
            assert first.poll() is second.poll() is None

        with sessiondb.connect(store) as db:
            kept = answers(db)
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(store, copy, ignore=shutil.ignore_patterns("search"))
        with sessiondb.connect(copy) as db:
            assert answers(db) == kept
        assert documents(store) == documents(copy)
        total += sum(map(len, kept.values()))
    assert total > 100
