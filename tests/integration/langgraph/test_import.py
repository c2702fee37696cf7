import os
import pickle
import sqlite3
from contextlib import closing
from datetime import datetime

import ormsgpack
import pytest
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.sqlite import SqliteStore
from langgraph.types import Command

from sessiondb._transfer import Report
from sessiondb._transfer.importing.sqlite import langgraph as langgraph_sqlite
from sessiondb.adapters.langgraph import Store
from tests.cli.commands import Command as CommandLine
from tests.integration.langgraph.graphs import DeltaMessages, approval, chat, on, say
from tests.support.helpers import contents, moment


@pytest.fixture
def path(tmp_path):
    (tmp_path / "old").mkdir()
    path = tmp_path / "old" / "100% #1?.sqlite"
    with SqliteSaver.from_conn_string(str(path)) as old:
        say(chat(old), on("chat"), "a", "b" * 9_000)
    return path


def bring_in(client, path):
    report, problems = Report(), []
    langgraph_sqlite.import_file(client, path, report, problems.append)
    return report, [f"{problem.kind}: {problem.message}" for problem in problems]


def alter(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, parameters)


def history_in(path):
    with SqliteSaver.from_conn_string(str(path)) as old:
        return list(old.list(None))


def test_the_saver_gives_the_same_history_and_graphs_carry_on(client, saver, path):
    with SqliteSaver.from_conn_string(str(path)) as old:
        approval(old).invoke({"steps": []}, on("waiting"))
        said = say(chat(old, DeltaMessages), on("delta"), *"abcd")
    before = {each: each.read_bytes() for each in path.parent.iterdir()}

    assert langgraph_sqlite.recognises(path)
    report, problems = bring_in(client, path)

    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before
    assert (report.files, report.new_sessions, report.new_messages, problems) == (1, 3, 12, [])
    assert list(saver.list(None)) == history_in(path)
    assert (contents(client, "delta"), client.get_cost("delta").total_tokens) == (said, 440)
    last_time = datetime.fromisoformat(saver.get(on("chat"))["ts"])
    assert moment(list(client.list_messages("chat"))[-1].timestamp) == last_time
    assert say(chat(saver, DeltaMessages), on("delta"), "e") == [*said, "e", "re e"]
    resumed = approval(saver).invoke(Command(resume="yes"), on("waiting"))
    assert resumed == {"steps": ["left", "right", "yes", "finish"]}


def test_the_command_finds_the_file_in_a_folder(store, saver, path):
    CommandLine(store.target)("import", path.parent)

    assert list(saver.list(None)) == history_in(path)


def test_running_again_adds_only_what_is_new_even_after_a_prune(client, saver, path):
    bring_in(client, path)
    saver.prune(["chat"])

    report, _ = bring_in(client, path)
    assert (report.new_sessions, report.new_messages, report.known_messages) == (0, 0, 4)
    assert len(list(saver.list(None))) == 1

    # Still open, so that the news is only in its write-ahead log.
    with SqliteSaver.from_conn_string(str(path)) as old:
        said = say(chat(old), on("chat"), "c")
        report, problems = bring_in(client, path)
    assert (report.new_messages, problems, contents(client, "chat")) == (2, [], said)
    assert list(saver.list(None)) == history_in(path)[:4]


def test_a_file_from_before_task_paths(client, saver, path):
    alter(path, "ALTER TABLE writes DROP COLUMN task_path")

    assert bring_in(client, path)[1] == []
    assert list(saver.list(None)) == history_in(path)


def test_bad_rows_are_named_and_the_rest_arrive(client, saver, path):
    alter(path, "UPDATE checkpoints SET checkpoint = substr(checkpoint, 1, 40) WHERE rowid = 1")
    alter(path, "UPDATE checkpoints SET thread_id = CAST(x'ff' AS TEXT) WHERE rowid = 2")
    alter(path, "UPDATE checkpoints SET metadata = '{' WHERE rowid = 3")
    alter(path, "UPDATE checkpoints SET checkpoint_ns = ? WHERE rowid = 4", "x" * 9_000)
    alter(path, "UPDATE writes SET value = NULL, type = 'msgpack' WHERE rowid = 1")
    alter(path, "UPDATE writes SET idx = 'first' WHERE rowid = 2")

    problems = sorted(bring_in(client, path)[1])

    assert problems.pop(4).startswith("damaged: row 4 of checkpoints was left out")
    assert problems == [
        "damaged: row 1 of checkpoints was left out: its checkpoint is cut short or damaged.",
        "damaged: row 1 of writes was left out: its value is missing.",
        "damaged: row 2 of checkpoints was left out: its thread_id is not valid text.",
        "damaged: row 2 of writes was left out: its idx is not a whole number.",
        "repaired: row 3 of checkpoints: its metadata is not a JSON object, and was dropped.",
    ]
    assert (len(list(saver.list(None))), len(contents(client, "chat"))) == (3, 4)


def test_nothing_in_the_file_is_built_or_run(client, path, tmp_path):
    trace = tmp_path / "ran"

    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(trace),)

    call = ormsgpack.Ext(0, ormsgpack.packb(["os", "mkdir", str(trace)]))
    state = ormsgpack.packb({"channel_values": {"messages": [call]}, "channel_versions": {}})
    change = "UPDATE checkpoints SET type = ?, checkpoint = ? WHERE rowid = ?"
    alter(path, change, "pickle", pickle.dumps(Maker()), 5)
    alter(path, change, "msgpack", state, 6)
    alter(path, "CREATE VIEW store AS SELECT 'n' prefix, 'k' key, '{}' value, 0 created_at")

    assert bring_in(client, path)[1] == []
    assert (trace.exists(), Store(client).list_namespaces()) == (False, [])


def test_items_of_the_sqlite_store_come_too_and_never_replace_newer_ones(store, client, tmp_path):
    path = tmp_path / "memory.sqlite"
    with SqliteStore.from_conn_string(str(path)) as old:
        old.setup()
        for key, minutes in {"kept": None, "changed": 5, "brief": 5, "expired": 5}.items():
            old.put(("users", "1"), key, {"v": "é"}, ttl=minutes)
    alter(path, "UPDATE store SET expires_at = '2020-01-01 00:00:00' WHERE key = 'expired'")
    memory = Store(client)
    memory.put(("users", "1"), "changed", {"v": "newer"})

    printed = CommandLine(store.target)("import", path).stdout

    assert "3 items of a LangGraph store, 2 new" in printed
    found = {item.key: item.value["v"] for item in memory.search(("users", "1"))}
    assert found == {"kept": "é", "changed": "newer", "brief": "é"}
    assert [value.ttl_seconds for value in client.list_values()] == [300, 0, 0]


def test_other_files_are_not_recognised_and_a_cut_one_is_reported(client, path):
    other, text, cut = (path.with_name(name) for name in ("other", "text", "cut"))
    alter(other, "CREATE TABLE checkpoints (id)")
    text.write_text("checkpoints")
    cut.write_bytes(path.read_bytes()[:30_000])

    assert not any(map(langgraph_sqlite.recognises, [other, text, path.with_name("absent")]))
    assert "Get a whole copy" in bring_in(client, cut)[1][-1]
