"""`serve --backup-to`, with a folder. tests/integration has the object store."""

import errno
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import sessiondb
from sessiondb_engine.engine import open_engine
from sessiondb_engine.maintenance import backup_series
from sessiondb_engine.storage.lmdb import folder
from sessiondb_service.backup_schedule import BackupSchedule, prepare_folder
from tests.cli.commands import Command
from tests.support.conditions import eventually
from tests.support.helpers import fails


@pytest.fixture(autouse=True)
def _process_left_alone(monkeypatch):
    """Some tests run `serve` in this process, up to its refusal."""
    monkeypatch.setattr("sessiondb_service.cli.commands.serve.start_logging", lambda *_: None)
    monkeypatch.setattr("sys.setswitchinterval", lambda _: None)


@pytest.fixture
def place(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


@pytest.fixture
def back_up(tmp_path, place):
    """Writes a value to the named store, and takes one scheduled backup of it."""

    def take(store, text, keep=2):
        with sessiondb.connect(tmp_path / store) as db:
            db.put_value("k", text)
            engine = open_engine(tmp_path / store)
            try:
                schedule = BackupSchedule(engine, place, 3_600, keep)
                schedule._back_up(schedule._series())
            finally:
                engine.release()

    return take


@pytest.fixture
def restored(tmp_path, place):
    """Starts the named store from the backups, and returns its value."""

    def start(store):
        prepare_folder(tmp_path / store, place, restore_if_empty=True)
        with sessiondb.connect(tmp_path / store) as db:
            return db.get_value("k").data.decode()

    return start


def entries(place):
    return backup_series.entries_among(os.listdir(place))


def numbers(place):
    return [entry.number for entry in entries(place)]


def test_the_last_few_are_kept_across_restores_and_nothing_else_is_deleted(
    back_up, restored, place
):
    back_up("a", "1")
    others = {"mine.backup", entries(place)[0].name + ".copy", ".backup-mine.backup-x.partial"}
    for name in (*others, f".backup-{entries(place)[0].name}-x.partial"):
        (place / name).touch()
    back_up("a", "2")
    assert restored("b") == "2"
    back_up("b", "3")
    assert restored("c") == "3"
    back_up("c", "4", keep=3)
    assert numbers(place) == [2, 3, 4]

    back_up("c", "5", keep=1)

    assert set(os.listdir(place)) == others | {entries(place)[0].name}
    assert restored("d") == "5"


def test_a_server_that_would_start_empty_beside_backups_does_not_start(back_up, place, tmp_path):
    back_up("a", "good")
    sessiondb.connect(tmp_path / "made early").close()
    before = os.listdir(place)

    empty = Command(tmp_path / "new")("serve", "--backup-to", place, status=1)
    other = Command(tmp_path / "made early")(
        "serve", "--backup-to", place, "--restore-if-empty", status=1
    )

    assert "Pass --restore-if-empty" in empty.stderr
    assert not (tmp_path / "new").exists()
    assert "backups of another store" in other.stderr
    assert os.listdir(place) == before


def test_two_servers_spare_each_others_backups_and_neither_is_chosen(
    back_up, restored, place, caplog
):
    back_up("a", "shared")
    restored("b")
    for store in "abbab":
        back_up(store, store, keep=1)

    assert [len({e.store_id for e in entries(place)}), numbers(place)[-2:]] == [2, [5, 6]]
    assert "give each its own --backup-to" in caplog.text
    with fails(sessiondb.FailedPrecondition, "BACKUPS_DIVERGED"):
        restored("c")

    back_up("b", "alone", keep=1)
    assert restored("c") == "alone"
    assert 5 in numbers(place)


def test_a_clock_that_goes_back_changes_neither_the_order_nor_the_schedule(
    back_up, restored, place, tmp_path
):
    back_up("a", "old")
    (first,) = entries(place)
    future = first._replace(taken_at=datetime.now(UTC) + timedelta(days=9))
    (place / first.name).rename(place / future.name)

    with sessiondb.connect(tmp_path / "a") as db:
        db.put_value("k", "new")
        schedule = BackupSchedule(engine := open_engine(tmp_path / "a"), place, 3_600, 1)
        with schedule.running():
            assert eventually(lambda: numbers(place) == [2])
            assert restored("b") == "new"
        engine.release()


def test_a_restart_takes_no_early_backup_and_a_stop_takes_a_last_one(
    back_up, restored, place, tmp_path
):
    back_up("a", "old")

    with sessiondb.connect(tmp_path / "a") as db:
        schedule = BackupSchedule(engine := open_engine(tmp_path / "a"), place, 3_600, 5)
        with schedule.running():
            assert eventually(lambda: schedule.last_good_at)
            assert schedule.last_good_at == entries(place)[0].taken_at.timestamp()
            db.put_value("k", "new")
        engine.release()

    assert (numbers(place), restored("b")) == ([1, 2], "new")


def test_of_two_servers_of_one_store_one_stands_by(back_up, place, tmp_path):
    back_up("a", "old")
    engine = open_engine(tmp_path / "a")
    first, second = (BackupSchedule(engine, place, 3_600, 5) for _ in range(2))
    for schedule in (first, second):
        assert 3_000 < schedule._back_up_if_due() <= 3_600

    next_of_first = first._back_up_if_due()
    next_of_second = second._back_up_if_due()
    engine.release()

    assert numbers(place) == [1, 2]
    assert next_of_first + 1_000 < next_of_second < 2 * 3_600


def test_failures_are_counted_and_delete_nothing(back_up, place, tmp_path, caplog):
    back_up("a", "good")
    place.rename(tmp_path / "unmounted")

    schedule = BackupSchedule(engine := open_engine(tmp_path / "a"), place, 0.01, 5)
    with schedule.running():
        assert eventually(lambda: schedule.failures > 1)
        assert not schedule.last_good_at
        with fails(sessiondb.FailedPrecondition, "BACKUP_UNWRITABLE"):
            prepare_folder(tmp_path / "b", place, restore_if_empty=True)
        (tmp_path / "unmounted").rename(place)
        assert eventually(lambda: numbers(place)[-1] > 1)
    engine.release()

    assert "A backup failed" in caplog.text


def test_a_full_place_keeps_its_backups_and_is_named_in_the_log(
    back_up, place, tmp_path, caplog, monkeypatch
):
    def no_room(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    back_up("a", "good")
    before = os.listdir(place)
    schedule = BackupSchedule(engine := open_engine(tmp_path / "a"), place, 0.01, 1)
    monkeypatch.setattr("sessiondb_engine.maintenance.backup_places._read_back", no_room)
    with fails(sessiondb.LimitExceeded, "DISK_FULL"), schedule.running():
        assert eventually(lambda: schedule.failures)
    engine.release()

    logged = next(each for each in caplog.records if each.message == "A backup failed")
    assert str(place) in logged.facts["problem"]
    assert os.listdir(place) == before


def test_a_damaged_latest_backup_is_not_passed_over_unasked(back_up, restored, place, tmp_path):
    back_up("a", "older")
    back_up("a", "latest")
    older, latest = (place / entry.name for entry in entries(place))
    os.truncate(latest, latest.stat().st_size - 9)

    with fails(sessiondb.DataLoss, "BACKUP_DAMAGED", match=f"restore {older}"):
        restored("b")

    Command(tmp_path / "b")("restore", older)
    back_up("b", "goes on", keep=1)
    assert restored("c") == "goes on"
    assert latest.exists()


def test_a_restore_that_was_cut_off_at_its_last_step_is_done_again(back_up, restored, tmp_path):
    back_up("a", "kept")
    restored("b")
    (tmp_path / "b" / "FORMAT").rename(tmp_path / "b" / folder.UNFINISHED_MARKER)

    assert restored("b") == "kept"


def test_a_store_is_never_restored_over(back_up, restored, tmp_path):
    back_up("a", "backed up")
    with sessiondb.connect(tmp_path / "a") as db:
        db.put_value("k", "newer")
    assert restored("a") == "newer"

    (tmp_path / "a" / "FORMAT").unlink()
    with fails(sessiondb.DataLoss, "STORE_DAMAGED"):
        restored("a")


def test_a_folder_of_backups_stands_for_its_latest(back_up, place, tmp_path):
    run = Command(tmp_path / "b")
    assert "no scheduled backup" in run("restore", place, status=1).stderr
    back_up("a", "1")
    back_up("a", "2")

    assert entries(place)[-1].name in run("restore", place).stderr


def test_options_that_would_back_up_nothing_are_refused(place, tmp_path):
    run = Command(tmp_path / "store")
    (place / "by hand.backup").touch()

    for words, why, status in [
        (["--restore-if-empty"], "need --backup-to", 2),
        (["--backup-keep", "3"], "need --backup-to", 2),
        (["--backup-to", place, "--metrics", ":9090"], "such as 127.0.0.1:9090", 2),
        (["--backup-to", "-"], "not a file", 2),
        (["--backup-to", tmp_path / "store"], "own folder", 2),
        (["--backup-to", tmp_path / "store" / "backups"], "own folder", 2),
        (["--backup-to", "~/no such folder"], f"Cannot list {Path.home()}", 1),
        (["--backup-to", tmp_path / "typo"], "Cannot list", 1),
        (["--backup-to", place, "--restore-if-empty"], "by hand.backup", 1),
    ]:
        assert why in run("serve", *words, status=status).stderr
    assert not (tmp_path / "store").exists()
