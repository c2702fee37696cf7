"""A reader that changes nothing."""

import queue
from pathlib import Path

import pytest

import sessiondb
from sessiondb_engine.core import upkeep
from tests.cli.commands import Command
from tests.formats.samples import NOW, unpack
from tests.support.helpers import contents, fails, say
from tests.support.processes import python


def files_of(path):
    return {name: (path / name).read_bytes() for name in ("FORMAT", "data.mdb")} | {
        each.name: each.read_bytes() for each in path.glob("journal")
    }


def test_it_reads_and_refuses_to_write(store, client, sid):
    say(client, sid, "a", "b", "c")
    reader = store.connect(read_only=True)

    with fails(sessiondb.FailedPrecondition, "READ_ONLY"):
        say(reader, sid, "d")

    assert reader.compact(sid, keep_recent=1, dry_run=True).messages
    assert contents(reader, sid) == ["a", "b", "c"]


def test_it_makes_no_store(tmp_path):
    for target in (tmp_path, tmp_path / "typo"):
        with fails(sessiondb.NotFound, "STORE_NOT_FOUND"):
            sessiondb.connect(target, read_only=True)

    assert list(tmp_path.iterdir()) == []


def test_it_runs_no_clean_up_and_follows_other_processes(tmp_path, clock, monkeypatch):
    with sessiondb.connect(tmp_path, clock=clock) as db:
        db.update_settings(session_retention_seconds=3600)
        db.create_session(session_id="old")
    clock.advance(hours=2)
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_STEPS", 0.001)
    before, heard = files_of(tmp_path), queue.Queue()

    with sessiondb.connect(tmp_path, clock=clock, read_only=True) as db:
        assert not db.read_events(wait_seconds=0.1).events
        assert files_of(tmp_path) == before

        db.on("value_put", heard.put)
        program = "import sessiondb, sys; sessiondb.connect(sys.argv[1]).put_value('k', 'v')"
        with python(program, tmp_path) as writer:
            assert heard.get(timeout=30).key == ["k"]
            writer.wait()


def test_writers_come_and_go_beside_it_and_the_first_upgrades(tmp_path):
    unpack(Path(__file__).parents[1] / "formats" / "1", tmp_path)

    with sessiondb.connect(tmp_path, read_only=True, clock=lambda: NOW) as reader:
        before = contents(reader, "s")
        for text in ("one", "two"):
            with sessiondb.connect(tmp_path) as writer:
                say(writer, "s", text)

        assert contents(reader, "s") == [*before, "one", "two"]


@pytest.mark.parametrize("is_format_1", [True, False])
def test_the_commands_that_only_look_change_no_file(tmp_path, is_format_1):
    (path := tmp_path / "store").mkdir()
    unpack(Path(__file__).parents[1] / "formats" / "1", path)
    if not is_format_1:
        sessiondb.connect(path).close()
    before = files_of(path)

    for words in (
        ["list"],
        ["show", "s"],
        ["stats"],
        ["check"],
        ["cost"],
        ["tasks"],
        ["top", "--once"],
        ["token", "list"],
        ["export", "--all"],
        ["call", "GetStats"],
        ["compact", "s", "--dry-run"],
        ["backup", tmp_path / "backup"],
        ["copy", path, tmp_path / "copy"],
    ):
        Command(path)(*words)
        assert files_of(path) == before, words
