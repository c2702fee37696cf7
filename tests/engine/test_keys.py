"""Properties of the codec, the write buffer and long keys, against Python's own ordering."""

import tempfile
from pathlib import Path

import lmdb
from hypothesis import given, settings
from hypothesis import strategies as st

from sessiondb_engine.core.buffer import WriteBuffer
from sessiondb_engine.core.keys import end_of, pack, unpack
from sessiondb_engine.storage.lmdb.lmdb_storage import LmdbStorage

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

texts = st.text("a\x00\x01é\uffff😀", max_size=3)
tuples = st.tuples(st.integers(-(2**70), 2**70), texts, st.integers(-300, 300), texts)
# Lengths around one, two and three splits of a long key.
keys = st.builds(
    lambda length, tail: b"k" * length + tail,
    st.sampled_from([1, 509, 510, 511, 995, 996, 997, 1600]),
    st.sampled_from([b"", b"\x00", b"k", b"\xff", b"\xff\xff", b"kz"]),
)
writes = st.dictionaries(keys, st.none() | st.binary(max_size=1), max_size=15)


@seeded
@given(st.lists(tuples, min_size=2, max_size=20))
def test_packed_tuples_sort_as_tuples_and_unpack(items):
    assert [unpack(key) for key in sorted(pack(*item) for item in items)] == sorted(items)
    first, *others = items
    for other in others:
        prefix = pack(0, first[1])
        assert (prefix <= pack(0, *other[1:]) < end_of(prefix)) == (other[1] == first[1])


@seeded
@given(st.lists(st.tuples(writes, writes, keys, keys), min_size=1, max_size=3))
def test_storage_and_the_buffer_over_it_behave_as_a_sorted_dict(rounds):
    model = {}

    def compare(view, start, end):
        rows = sorted((k, v) for k, v in model.items() if v is not None and start <= k < end)
        assert list(view.scan(start, end)) == rows
        assert list(view.scan(start, end, reverse=True)) == rows[::-1]
        assert {key: view.get(key) for key in model} == model

    def play(snapshot, kept, undone, start, end):
        compare(snapshot, start, end)
        buffer = WriteBuffer(snapshot)
        for key, value in kept.items():
            buffer.set(key, value)
        model.update(kept)
        mark = buffer.mark()
        for key, value in undone.items():
            buffer.set(key, value)
        list(buffer.scan(start, end))
        buffer.rollback(mark)
        compare(buffer, start, end)
        return buffer.changes

    with tempfile.TemporaryDirectory() as path:
        storage = LmdbStorage(Path(path), {})
        for each in rounds:
            storage.write(lambda snapshot, each=each: play(snapshot, *each))
            if len(each[0]) % 2:  # Moves these from the journal to the data file.
                storage.close()
                storage = LmdbStorage(Path(path), {})
        storage.read(lambda snapshot: compare(snapshot, b"a", b"z"))
        storage.write(lambda _: dict.fromkeys(model))
        storage.close()
        with lmdb.open(path) as env:
            assert env.stat()["entries"] == 1  # The journal's position.
