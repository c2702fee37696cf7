"""A quota as a framework's user meets it."""

import pytest

from tests.cli.commands import Command

sqlite = pytest.importorskip("langgraph.checkpoint.sqlite", reason="LangGraph is not installed")


def test_an_import_stops_at_the_quota_and_a_thread_can_still_be_deleted(embedded, tmp_path):
    from sessiondb.adapters.langgraph import Saver
    from tests.integration.langgraph.graphs import chat, on, say

    db, run, file = embedded.holder, Command(embedded.path), tmp_path / "old.sqlite"
    with sqlite.SqliteSaver.from_conn_string(str(file)) as old:
        say(chat(old), on("chat"), *"abcdef")
        history = list(old.list(None))
    db.set_quota(5_000)

    said = run("import", file, status=1).stderr
    assert (said.count("would pass its quota"), "left out" in said) == (1, False)

    db.set_quota(0)
    run("import", file)
    assert list(Saver(db).list(None)) == history

    full = db.set_quota(1).size_bytes
    Saver(db).delete_thread("chat")
    assert db.get_stats().size_bytes < full / 2
