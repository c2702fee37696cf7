import pytest

import sessiondb
from sessiondb_engine.maintenance import copying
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
    assert "folder or database" in run("copy", "unix:/s", tmp_path / "b", status=2).stderr
    assert not (tmp_path / "b").exists()


def test_a_copy_that_differs_cannot_be_opened_until_it_is_made_again(
    run, source, tmp_path, monkeypatch
):
    write = copying._write
    with monkeypatch.context() as patch:
        patch.setattr(copying, "_write", lambda to, rows: write(to, {**rows, b"\x02stray": b""}))
        assert "differs" in run("copy", source, tmp_path / "copy", status=1).stderr
    with fails(sessiondb.FailedPrecondition, "COPY_UNFINISHED"):
        sessiondb.connect(tmp_path / "copy")

    assert "Copied and verified" in run("copy", source, tmp_path / "copy").stdout


def test_a_write_during_the_copy_is_reported(run, source, tmp_path, monkeypatch):
    write = copying._write

    def write_and_disturb(to, rows):
        write(to, rows)
        with python(
            "import sessiondb, sys; sessiondb.connect(sys.argv[1]).create_session()", source
        ) as other:
            assert other.wait() == 0

    monkeypatch.setattr(copying, "_write", write_and_disturb)
    assert "lacks those writes" in run("copy", source, tmp_path / "copy").stdout
