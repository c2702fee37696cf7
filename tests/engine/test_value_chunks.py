"""What deduplicated values leave on disk, and what happens when some of it is lost."""

import random

import pytest

import sessiondb
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Part, numbered
from sessiondb_engine.domains.values import chunking
from sessiondb_engine.maintenance.salvage import salvage
from tests.engine.rows import change_rows, rows_of, value_bytes
from tests.support.helpers import fails

NOISE = random.Random(0).randbytes(1_000_000)


def put(path, **values):
    with sessiondb.connect(path) as db:
        db.create_session(session_id="s", exist_ok=True)
        for key, data in values.items():
            db.put_value(key, data, deduplicate=True, session_id="s")
    chunking.recent.clear()


def keys_in(path, part):
    return [key for key in rows_of(path) if key.startswith(pack("default") + numbered(1, part))]


def test_what_a_change_adds_hardly_depends_on_the_size_of_the_value(tmp_path):
    def cost_of_changes(data):
        put(path := tmp_path / str(len(data)), first=data)
        before, places = value_bytes(path), [len(data) * n // 6 for n in range(1, 6)]
        put(path, **{f"v{at}": data[at // 100 : at] + b"!" + data[at:] for at in places})
        return value_bytes(path) - before

    assert cost_of_changes(NOISE) < 2 * cost_of_changes(NOISE[:50_000]) < 100_000


def test_remembered_leaves_are_cut_as_fresh_ones_are():
    chunking.split(NOISE[:100_000])
    edits = [NOISE[:at] + b"!" + NOISE[at + 1 : 90_000] for at in range(1, 90_000, 4_567)]
    for data in edits:
        with_memory = chunking.split(data)
        chunking.recent.clear()
        assert chunking.split(data) == with_memory


def test_the_last_delete_leaves_no_chunk(tmp_path):
    put(tmp_path, a=NOISE[:90_000], b=NOISE[5:99_000])
    with sessiondb.connect(tmp_path) as db:
        db.delete_values([], session_id="s")

    assert value_bytes(tmp_path) == 0


@pytest.mark.parametrize(
    ("part", "finding"),
    [(Part.VALUE_CHUNK, "needs a chunk that is missing"), (Part.VALUE_CHUNK_USES, "miscounted")],
)
def test_the_checker_finds_a_missing_row(tmp_path, part, finding):
    put(tmp_path, a=NOISE[:90_000])
    lost = keys_in(tmp_path, part)[0]
    change_rows(tmp_path, lambda _: {lost: None})

    with sessiondb.connect(tmp_path) as db:
        assert [finding in fault.problem for fault in db.check().faults] == [True]
        if part == Part.VALUE_CHUNK:
            with fails(sessiondb.DataLoss, "RECORD_DAMAGED"):
                db.get_value("a", session_id="s")
        assert db.delete_value("a", session_id="s").deleted_count == 1


def test_a_salvage_drops_only_the_values_that_need_a_lost_chunk(tmp_path):
    put(path := tmp_path / "old", short=NOISE[:30_000], long=NOISE[:90_000])
    for file in (path / "data.mdb", path / "journal"):
        file.write_bytes(file.read_bytes().replace(NOISE[60_000:60_008], bytes(8)))

    report = salvage(path, tmp_path / "new")

    with sessiondb.connect(tmp_path / "new") as db:
        chunking.recent.clear()
        assert [v.data for v in db.list_values(session_id="s")] == [NOISE[:30_000]]
        assert list(db.check().faults) == []
    assert any("1, the first at 'long'" in repair for repair in report.repairs)
