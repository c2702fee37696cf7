"""A quota as a framework's user meets it."""

import asyncio

import pytest

from sessiondb_engine.core import quotas
from tests.cli.commands import Command

sqlite = pytest.importorskip("langgraph.checkpoint.sqlite", reason="LangGraph is not installed")
# Only a server's clients give every write an id, and so leave a record that takes room.
over_grpc = pytest.mark.parametrize("store", ["grpc"], indirect=True)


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


@over_grpc
def test_a_full_namespace_can_read_memories_that_reading_renews(client, clock, monkeypatch):
    from sessiondb.adapters.langgraph import Store

    monkeypatch.setattr(quotas, "_LEAST_HEADROOM_BYTES", 2_000)
    store = Store(client, ttl={"default_ttl": 60, "refresh_on_read": True})
    store.put(("users",), "ada", {"likes": "tea"})
    client.set_quota(1)

    for _ in range(30):  # Until the renewals have used up the headroom.
        clock.advance(seconds=1)
        assert store.get(("users",), "ada").value == {"likes": "tea"}
    assert len(store.search(("users",))) == 1


@over_grpc
def test_a_full_namespace_can_delete_branches_and_clear_a_session(client):
    pytest.importorskip("agents", reason="the OpenAI Agents SDK is not installed")
    from sessiondb.adapters.openai_agents import Session

    async def use():
        ownerless = Session("chat", client)
        for text in ("one", "two"):
            await ownerless.add_items([{"role": "user", "content": text}])
        for name in "ab":
            await ownerless.create_branch_from_turn(2, name)
            await ownerless.switch_to_branch("main")
        client.set_quota(1)

        session = Session("chat", client, owner="ada")
        await session.delete_branch("a")
        await session.clear_session()
        return await session.get_items()

    assert asyncio.run(use()) == []
    assert client.get_stats().sessions == 1
