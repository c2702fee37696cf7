"""The search index is a cache: whatever happens to it, a search answers from the store."""

import fcntl
import os
import shutil
import stat
import subprocess
import sys

import pytest

import sessiondb
from sessiondb_engine.maintenance.backups import back_up
from sessiondb_engine.maintenance.restoring import restore
from sessiondb_engine.maintenance.vacuum import vacuum
from tests.support.helpers import reclaim_all, user


@pytest.fixture
def path(tmp_path):
    """A closed store with an index."""
    with sessiondb.connect(tmp_path / "store") as db:
        add(db, "a", "the zebra")
        assert found(db, "zebra") == ["a"]
    return tmp_path / "store"


def add(db, session_id, text):
    db.create_session(session_id=session_id)
    db.append_messages(session_id, [user(text)])


def found(db, query):
    return sorted(hit.session_id for hit in db.search(query))


def index_of(path):
    (folder,) = (each for each in (path / "search").iterdir() if each.is_dir())
    return folder


def files_of(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def test_only_a_search_loads_tantivy_or_makes_an_index(tmp_path):
    program = """
import sys, pathlib, sessiondb
with sessiondb.connect(sys.argv[1]) as db:
    db.append_messages(db.create_session().id, [{"role": "user", "content": "zebra"}])
    for search in (db.search_messages, db.search):
        assert search("zebra")
        print("tantivy" in sys.modules, pathlib.Path(sys.argv[1], "search").exists())
"""
    output = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True)

    assert output.splitlines() == ["False False", "True True"]


def test_the_index_is_private_and_is_left_alone_while_no_text_changes(path):
    everything = [path / "search", *(path / "search").rglob("*")]
    assert {stat.S_IMODE(each.stat().st_mode) for each in everything} == {0o700, 0o600}

    before = files_of(index_of(path))
    with sessiondb.connect(path) as db:
        db.save_tasks("a", {"plan": {"goal": "Feed it"}})
        assert found(db, "zebra") == ["a"]
    assert files_of(index_of(path)) == before


def flip(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 8] ^= 0x55
    file.write_bytes(data)


@pytest.mark.parametrize("damage", [flip, os.unlink, lambda file: os.truncate(file, 0)])
def test_a_damaged_index_is_rebuilt(path, damage):
    with sessiondb.connect(path) as db:
        for pattern in ("meta.json", "*.idx", "*.term", "*.pos", "*.fast", "*.store"):
            damage(max(index_of(path).glob(pattern), key=os.path.getsize))
            assert found(db, '"the zebra"') == ["a"], pattern

        shutil.rmtree(path / "search")
        assert found(db, "zebra") == ["a"]
        assert (index_of(path) / "meta.json").exists()


def test_a_commit_that_was_killed_does_not_block_the_next(path, caplog):
    meta = index_of(path) / "meta.json"
    before = meta.read_bytes()
    with sessiondb.connect(path) as db:
        add(db, "b", "another zebra")
        assert found(db, "zebra") == ["a", "b"]
    meta.write_bytes(before)  # Every file of the commit is there, but this last one.

    with sessiondb.connect(path) as db:
        assert found(db, "zebra") == ["a", "b"]
    assert (caplog.text, meta.read_bytes() == before) == ("", False)


def test_a_search_that_cannot_write_the_index_reads_the_tail(path):
    folder = index_of(path)
    before = files_of(folder)
    with sessiondb.connect(path) as db:
        with folder.with_suffix(".lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            add(db, "b", "another zebra")
            assert found(db, "zebra") == ["a", "b"]
            add(db, "c", "a third zebra")
            db.delete_session("a")
            db.update_session("b", owner="bo")
            assert found(db, "zebra") == ["b", "c"]
            assert [hit.session_id for hit in db.search("zebra", owner="bo")] == ["b"]
            assert files_of(folder) == before

        add(db, "d", "the last zebra")
        assert found(db, "zebra") == ["b", "c", "d"]
        assert files_of(folder) != before


def test_a_read_only_client_sees_new_writes(path):
    with sessiondb.connect(path) as db:
        add(db, "b", "another zebra")

    with sessiondb.connect(path, read_only=True) as db:
        assert found(db, "zebra") == ["a", "b"]


def test_a_search_works_with_nowhere_to_keep_an_index(path, caplog):
    shutil.rmtree(path / "search")
    (path / "search").write_text("in the way")

    with sessiondb.connect(path) as db:
        assert found(db, "zebra") == ["a"]
    assert "kept in memory" in caplog.text


def test_an_index_that_the_feed_has_left_behind_catches_up(tmp_path, clock):
    with sessiondb.connect(tmp_path, clock=clock) as db:
        add(db, "gone", "zebra one")
        add(db, "grown", "horse")
        assert found(db, "zebra") == ["gone"]
        db.delete_session("gone")
        db.append_messages("grown", [user("zebra two")])
        add(db, "new", "zebra three")
        clock.advance(days=2)
        reclaim_all(db)
        assert not db.read_events(from_oldest=True).events

        assert found(db, "zebra") == ["grown", "new"]


def test_an_index_of_a_history_that_was_undone_is_not_believed(path, tmp_path):
    shutil.copytree(path, tmp_path / "earlier", ignore=shutil.ignore_patterns("search"))
    with sessiondb.connect(path) as db:
        add(db, "b", "lost zebra")
        assert found(db, "zebra") == ["a", "b"]
    shutil.copytree(path / "search", tmp_path / "earlier" / "search")

    with sessiondb.connect(tmp_path / "earlier") as db:
        add(db, "b", "horse")
        assert (found(db, "horse"), found(db, "zebra")) == (["b"], ["a"])


def test_a_vacuum_and_a_restore_erase_the_index(path, tmp_path):
    back_up(path, tmp_path / "backup")
    for rebuild in (lambda: vacuum(path), lambda: restore(tmp_path / "backup", path, replace=True)):
        rebuild()
        assert not (path / "search").exists()
        with sessiondb.connect(path) as db:
            assert found(db, "zebra") == ["a"]
