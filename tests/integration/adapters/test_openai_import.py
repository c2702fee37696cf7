import sqlite3
from contextlib import closing

import pytest

from tests.integration.adapters.models import openai_model
from tests.integration.adapters.openai_items import ODD, USUAL, reply, user

pytest.importorskip("agents")

from agents import Agent, Runner, SQLiteSession, Usage
from agents.extensions.memory import AdvancedSQLiteSession
from agents.testing import ModelStep, assistant_message

from sessiondb.adapters.openai_agents import Session


@pytest.fixture
def path(tmp_path):
    (tmp_path / "old #1?").mkdir()
    return tmp_path / "old #1?" / "conversations.db"


async def write(path, session_id, items, **options):
    with closing(SQLiteSession(session_id, path, **options)) as session:
        await session.add_items(items)
        return await session.get_items()


def files_beside(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


async def test_the_adapter_returns_the_files_items_and_the_file_is_untouched(client, run, path):
    expected = {
        "trip": await write(path, "trip", USUAL + USUAL),
        " trip": await write(path, " trip", ODD[:-1]),
        "own": await write(path, "own", USUAL, sessions_table="s", messages_table="m"),
    }
    before = files_beside(path)

    first, second = run.json("import", path), run.json("import", path)

    assert {name: await Session(name, client).get_items() for name in expected} == expected
    assert (first["new_sessions"], second["new_messages"]) == (3, 0)
    assert files_beside(path) == before
    assert client.get_session("trip").title == "Hello"


async def test_a_file_in_use_gives_what_is_only_in_its_wal(client, run, path, tmp_path):
    with closing(SQLiteSession("s", path)) as old:
        await old.add_items([user("1"), reply("2")])
        copy = tmp_path / "copy"
        copy.mkdir()
        for name in (path.name, f"{path.name}-wal"):
            (copy / name).write_bytes(path.with_name(name).read_bytes())
        assert b"msg_1" not in (copy / path.name).read_bytes()

        assert run.json("import", copy)["new_messages"] == 2
        assert await Session("s", client).pop_item() == reply("2")
        await old.add_items([user("3")])
        report = run.json("import", path.parent)

    assert (report["files"], report["new_messages"], report["problems"]) == (1, 1, [])
    assert await Session("s", client).get_items() == [user("1"), user("3")]


async def test_bad_rows_are_reported_and_the_rest_arrives(client, run, path):
    await write(path, "s", [user("1")])
    with closing(sqlite3.connect(path)) as connection, connection:
        for bad in ("'{'", "'null'", "CAST(x'22ff22' AS TEXT)", "x'ff'"):
            connection.execute(f"INSERT INTO agent_messages VALUES (NULL, 's', {bad}, 'never')")
        connection.execute("INSERT INTO agent_messages VALUES (NULL, 's', '{}', NULL)")

    report = run.json("import", path, status=3)

    assert [problem["line"] for problem in report["problems"]] == [2, 3, 4, 5]
    assert await Session("s", client).get_items() == [user("1"), {}]


async def test_items_that_have_left_the_file_stay_and_that_is_told(client, run, path):
    await write(path, "s", [user("1"), user("2")])
    run("import", path)
    with closing(SQLiteSession("s", path)) as old:
        await old.pop_item()

    assert "keeps items of an earlier import" in run("import", path).stderr
    client.delete_session("s")
    assert run.json("import", path)["problems"] == []
    assert await Session("s", client).get_items() == [user("1")]


async def test_a_damaged_or_foreign_database_is_named(run, path):
    await write(path, "s", [user("x" * 5_000)] * 20)
    garbled = path.with_name("garbled.db")
    garbled.write_bytes(path.read_bytes().replace(b"AUTOINCREMENT", b"AUTOINCREMEN\xf0"))
    path.write_bytes(path.read_bytes()[:20_000])
    with closing(sqlite3.connect(other := path.with_name("shop.db"))) as connection:
        connection.execute("CREATE TABLE orders (id)")

    assert "malformed" in run("import", path, status=3).stderr
    assert "malformed" in run("import", garbled, status=3).stderr
    assert "an SQLite file, but" in run("import", other, status=4).stderr


async def test_branches_and_usage_come_along(client, run, path):
    usage = Usage(requests=1, input_tokens=7, output_tokens=2, total_tokens=9)
    step = ModelStep(output=[assistant_message("ok")], usage=usage)
    agent = Agent(name="a", model=openai_model(step, step, step))
    with closing(AdvancedSQLiteSession(session_id="s", db_path=path, create_tables=True)) as old:
        for prompt in ("one", "two", "other"):
            if prompt == "other":
                await old.create_branch_from_turn(2, "side")
            await old.store_run_usage(await Runner.run(agent, prompt, session=old))

        run("import", path)
        run("import", path)

        new = Session("s", client)
        for branch in ("main", "side"):
            await new.switch_to_branch(branch)
            assert await new.get_items() == await old.get_items(branch_id=branch)
            assert await new.get_turn_usage() == await old.get_turn_usage(branch_id=branch)
            assert await new.get_conversation_by_turns() == await old.get_conversation_by_turns(
                branch
            )
    assert client.get_stats().tokens.input == 21


async def test_a_folder_with_both_kinds_of_sqlite_file_is_imported_whole(client, run, path):
    theirs = pytest.importorskip("langgraph.checkpoint.sqlite")
    from langgraph.checkpoint.base import empty_checkpoint

    from sessiondb.adapters.langgraph import Saver

    await write(path, "s", [user("1")])
    thread, checkpoint = (
        {"configurable": {"thread_id": "t", "checkpoint_ns": ""}},
        empty_checkpoint(),
    )
    with theirs.SqliteSaver.from_conn_string(str(path.with_name("graph.db"))) as saver:
        saver.put(thread, checkpoint, {}, {})

    assert run.json("import", path.parent)["files"] == 2
    assert await Session("s", client).get_items() == [user("1")]
    assert Saver(client).get(thread)["id"] == checkpoint["id"]
