import pytest

import sessiondb
from sessiondb_engine.maintenance.copying import copy_store
from tests.support.helpers import contents, fails, say
from tests.support.processes import python


@pytest.fixture
def source(tmp_path):
    with sessiondb.connect(tmp_path / "source") as db:
        db.create_session(session_id="s")
        say(db, "s", "a", "b")
        db.create_session(session_id="long " * 200 + "id")
    return tmp_path / "source"


def test_a_copy_holds_every_namespace_and_refuses_the_sources_cursors(run, source, tmp_path):
    with sessiondb.connect(source, namespace="other") as other:
        other.create_session(session_id="elsewhere")

    assert run.json("copy", source, tmp_path / "copy")["source_changed"] is False

    with sessiondb.connect(tmp_path / "copy") as copy, sessiondb.connect(source) as original:
        assert list(copy.list_sessions()) == list(original.list_sessions())
        assert contents(copy, "s") == ["a", "b"]
        assert copy.check(all_namespaces=True) == original.check(all_namespaces=True)
        with fails(sessiondb.InvalidArgument, "INVALID_CURSOR"):
            copy.read_events(cursor=original.read_events().cursor)


def test_a_copy_never_overwrites_and_needs_a_real_source(run, source, tmp_path):
    run("copy", source, tmp_path / "copy")

    assert "already holds data" in run("copy", source, tmp_path / "copy", status=1).stderr
    assert "is the source too" in run("copy", source, source, status=1).stderr
    assert "There is no store" in run("copy", tmp_path / "no", tmp_path / "b", status=1).stderr
    assert "folder or database" in run("copy", source, "unix:/s", status=2).stderr
    assert not (tmp_path / "b").exists()


def test_a_copy_that_differs_cannot_be_opened_until_it_is_made_again(run, source, tmp_path):
    program = """
import pathlib, sys
from sessiondb_engine.opening import open_storage
open_storage(pathlib.Path(sys.argv[1]), for_copy=True).write(lambda _: {b"\\x02stray": b""})
"""
    with fails(sessiondb.DataLoss, "COPY_DIFFERS"):
        copy_store(source, tmp_path / "copy", run_while_copying(program, tmp_path / "copy"))
    with fails(sessiondb.FailedPrecondition, "COPY_UNFINISHED"):
        sessiondb.connect(tmp_path / "copy")

    assert "Copied and verified" in run("copy", source, tmp_path / "copy").stdout


def test_a_write_during_the_copy_is_reported(source, tmp_path):
    program = "import sessiondb, sys; sessiondb.connect(sys.argv[1]).create_session()"

    assert copy_store(source, tmp_path / "copy", run_while_copying(program, source)).source_changed


def run_while_copying(program, store):
    def progress(stage, *_):
        if stage == "Copying":
            with python(program, store) as other:
                assert other.wait() == 0

    return progress
