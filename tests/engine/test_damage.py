"""Damage is an error and never wrong data, and what is sound can be kept."""

import os
import shutil

import pytest

import sessiondb
from sessiondb_engine.maintenance.vacuum import vacuum
from tests.cli.commands import Command
from tests.support.helpers import contents, fails, user

TEXTS = [f"text number {number:03}" for number in range(200)]


@pytest.fixture
def path(tmp_path):
    """Vacuumed, so that each row is in the file once."""
    with sessiondb.connect(tmp_path / "store") as db, db.batch() as batch:
        batch.create_session(session_id="s", title="the title")
        batch.append_messages("s", [user(text) for text in TEXTS])
        batch.create_session(session_id="other")
        batch.append_messages("other", [user("untouched")])
        for number in range(10):
            batch.put_value(f"key {number}", f"value {number}")
    vacuum(tmp_path / "store")
    return tmp_path / "store"


def flip(file, text, bit=1):
    """In the last byte of the text's last occurrence."""
    data = bytearray(file.read_bytes())
    data[data.rindex(text) + len(text) - 1] ^= bit
    file.write_bytes(data)


def salvaged(path):
    report = Command(path).json("salvage", path.with_name("new"))
    return report, sessiondb.connect(path.with_name("new"))


def test_a_flipped_bit_is_an_error_that_check_names_and_its_neighbours_still_read(path):
    flip(path / "data.mdb", b"text number 007")

    with sessiondb.connect(path) as db:
        with fails(sessiondb.DataLoss, "RECORD_DAMAGED"):
            contents(db, "s")
        assert contents(db, "s", before_seq=8) == TEXTS[:7]
        assert contents(db, "s", after_seq=8) == TEXTS[8:]
        fault = db.check().faults[0]

    assert (fault.key, "checksum" in fault.problem) == ("numbered/1/message/8", True)
    assert "checksum" in Command(path)("backup", path.with_name("copy"), status=1).stderr


@pytest.mark.parametrize("bit", [1, 2, 4, 0x40])
def test_a_row_whose_key_is_damaged_is_never_taken_for_absent(path, bit):
    data = bytearray((path / "data.mdb").read_bytes())
    data[data.rindex(b"key 4\x00", 0, data.index(b"value 4")) + 4] ^= bit
    (path / "data.mdb").write_bytes(data)

    with sessiondb.connect(path, read_only=True) as db:
        for read in (lambda: db.get_value("key 4"), lambda: list(db.list_values())):
            with fails(sessiondb.DataLoss):
                read()
        assert contents(db, "other") == ["untouched"]

    assert "its key does not match" in Command(path)("check", status=1).stdout


def test_an_export_can_leave_out_a_damaged_session(path, tmp_path):
    flip(path / "data.mdb", b"text number 007")
    run, file = Command(path), tmp_path / "out.jsonl"

    assert "checksum" in run("export", "--all", "-o", file, status=1).stderr
    assert not file.exists()
    assert "'s'" in run("export", "--all", "--skip-damaged", "-o", file, status=1).stderr

    Command(tmp_path / "new")("import", file)
    with sessiondb.connect(tmp_path / "new") as db:
        assert [session.id for session in db.list_sessions()] == ["other"]


def test_a_salvage_keeps_every_other_row_and_leaves_the_store_alone(path):
    flip(path / "data.mdb", b"text number 007")
    flip(path / "data.mdb", b"value 3")
    before = {file.name: file.read_bytes() for file in path.iterdir()}

    report, db = salvaged(path)

    with db:
        texts = contents(db, "s")
        assert "lost to damage" in texts.pop(7)
        assert texts == TEXTS[:7] + TEXTS[8:]
        assert len(list(db.list_values())) == 9
        assert db.check().fault_count == report["fault_count"] == 0
    assert len(report["losses"]) == 2
    assert {file.name: file.read_bytes() for file in path.iterdir()} == before
    assert "already a store" in Command(path)("salvage", path.with_name("new"), status=1).stderr


def test_a_salvage_brings_back_the_messages_of_a_session_whose_record_is_lost(path):
    flip(path / "data.mdb", b"the title")

    report, db = salvaged(path)

    with db:
        assert contents(db, "s") == TEXTS
        assert {session.id for session in db.list_sessions()} == {"s", "other"}
        assert list(db.check().faults) == []
    assert "lost its record" in report["repairs"][0]


def test_a_salvage_reads_a_file_that_cannot_be_opened(path):
    with (path / "data.mdb").open("r+b") as data:
        place = data.read().index(b"text number 100")
        data.seek(place - place % 4096)
        data.write(bytes(4096))
    assert "salvage" in Command(path)("check", status=1).stderr

    report, db = salvaged(path)

    with db:
        kept = [text for text in contents(db, "s") if text in TEXTS]
    assert 100 < len(kept) < 200
    assert report["losses"] == [f"Rows on pages that are garbled or cut off: {200 - len(kept)}"]


@pytest.fixture
def crashed(path, tmp_path):
    """With three commits in its journal."""
    with sessiondb.connect(path) as db:
        for text in ("first", "second", "third"):
            db.append_messages("other", [user(f"{text} in the journal")])
        shutil.copytree(path, tmp_path / "crashed", ignore=shutil.ignore_patterns("lock.mdb"))
    return tmp_path / "crashed"


def test_damage_in_the_middle_of_the_journal_is_not_taken_for_its_end(crashed):
    flip(crashed / "journal", b"second in the")

    with fails(sessiondb.DataLoss, "STORE_DAMAGED", match="journal"):
        sessiondb.connect(crashed)

    report, db = salvaged(crashed)
    with db:
        assert contents(db, "other") == ["untouched", "first in the journal"]
    assert report["losses"] == ["Latest commits that cannot be read: 2"]


@pytest.mark.parametrize("spoil", [os.unlink, lambda file: os.truncate(file, 4096)])
def test_a_store_without_its_whole_journal_is_refused(crashed, spoil):
    spoil(crashed / "journal")

    with fails(sessiondb.DataLoss, "STORE_DAMAGED", match="journal"):
        sessiondb.connect(crashed)

    report, db = salvaged(crashed)
    with db:
        assert contents(db, "s") == TEXTS
    assert "commits" in report["losses"][0]


def test_an_earlier_data_file_is_refused(path):
    earlier = (path / "data.mdb").read_bytes()
    with sessiondb.connect(path) as db:
        db.put_value("k", "later")
    (path / "data.mdb").write_bytes(earlier)

    with fails(sessiondb.DataLoss, "STORE_DAMAGED", match="older than its journal"):
        sessiondb.connect(path)
