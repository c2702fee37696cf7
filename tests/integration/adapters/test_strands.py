import asyncio
import json
import random

import pytest

from tests.integration.adapters.models import strands_model

pytest.importorskip("strands")

from strands import Agent, tool
from strands.agent.conversation_manager import SlidingWindowConversationManager
from strands.session import SnapshotSessionManager
from strands.storage import InMemoryStorage
from strands.types.exceptions import StorageError

from sessiondb.adapters.strands import Storage

LATEST = "session/trip/scopes/agent/default/snapshots/snapshot_latest.json"
SHOWN = "trip@strands/default"


@tool
def weather(city: str) -> str:
    """Tells the weather."""
    return f"Sleet in {city}"


def agent_on(storage, *replies, **options):
    manager = SnapshotSessionManager("trip", storage=storage)
    model = strands_model(*replies)
    agent = Agent(model, tools=[weather], session_manager=manager, callback_handler=None, **options)
    return agent, manager


def snapshot(texts):
    messages = [{"role": "user", "content": [{"text": text}]} for text in texts]
    return json.dumps({"data": {"messages": messages}}).encode()


def shown(client, view="live"):
    return [message.content for message in client.list_messages(SHOWN, view=view)]


async def outcome(storage, name, *arguments):
    try:
        return await getattr(storage, name)(*arguments)
    except StorageError:
        return StorageError


@pytest.mark.parametrize("seed", range(2))
async def test_random_operations_give_what_the_in_memory_storage_gives(client, seed):
    pick, ours, theirs = random.Random(seed), Storage(client), InMemoryStorage()
    pieces = ["a", "a", "b", "/", "/", "//", ".", "-", " ", "\x00", "é", "😀", "\uffff", "..", "\\"]
    odd_snapshots = [b'{"data": {"messages": [1, {"role": "user", "content": [7, {}]}]}}', b"[]"]
    keys = [LATEST, LATEST.replace("trip", " trip"), "k" * 3_000]
    for _ in range(300):
        keys.append("".join(pick.choices(pieces, k=pick.randrange(5))))
        key = pick.choice(keys[:3] + keys[-6:])
        data = pick.choice([b"", b"\xff", b"plain words", snapshot("ab"), *odd_snapshots])
        operation = pick.choice(
            [("write", key, data), ("read", key)] * 3
            + [("delete", key), ("list", key[: pick.randrange(3)])]
        )
        assert await outcome(ours, *operation) == await outcome(theirs, *operation), operation

    assert await ours.list() == await theirs.list()
    assert await ours.search("words") == await theirs.search("words") != []


def test_an_agent_is_restored_and_the_commands_see_the_conversation(store, run):
    storage = Storage(store.target)
    first, _ = agent_on(storage, ("weather", '{"city": "Oslo"}'), "Take a coat")
    first.state.set("city", "Oslo")
    first(
        [{"text": "Weather in Oslo?"}, {"image": {"format": "png", "source": {"bytes": b"\xff"}}}]
    )
    storage.close()

    storage = Storage(store.target)
    second, manager = agent_on(storage, "You asked about Oslo")
    assert (second.messages, second.state.get()) == (first.messages, {"city": "Oslo"})
    second("What did I ask?")

    assert len(second.model.seen[0]) == 5
    assert "Weather in Oslo?" in run("list").stdout
    assert all(text in run("show", "trip").stdout for text in ("weather", "Sleet", "Take a coat"))
    assert "trip" in run("search", "sleet").stdout
    assert "330" in run("cost", "trip").stdout
    assert store.holder.get_cost(SHOWN).own.input_tokens == 180
    assert len(shown(store.holder, "log")) == 6

    asyncio.run(manager.delete_session())
    assert (asyncio.run(storage.list()), list(store.holder.list_sessions())) == ([], [])
    storage.close()


@pytest.mark.filterwarnings("ignore:The conversation_manager parameter")
def test_the_log_keeps_what_the_window_drops_and_time_travel_counts_nothing_twice(client):
    window = SlidingWindowConversationManager(window_size=4)
    agent, manager = agent_on(Storage(client), "a", "b", "c", "d", conversation_manager=window)
    agent("1")
    checkpoint = asyncio.run(manager.save_snapshot(agent, is_latest=False))
    agent("2")
    agent("3")
    assert (shown(client), shown(client, "log")) == (list("2b3c"), list("1a2b3c"))

    asyncio.run(manager.restore_snapshot(agent, snapshot_id=checkpoint))
    agent("4")

    assert shown(client) == list("1a4d")
    assert client.get_cost(SHOWN).own.calls == 4


def test_a_redacted_message_leaves_the_log_and_the_title(client):
    manager = SnapshotSessionManager("trip", storage=Storage(client), save_latest_on="message")
    agent = Agent(strands_model("REDACT"), session_manager=manager, callback_handler=None)

    agent("My PIN is 1234")

    assert shown(client, "log") == ["[redacted]", "REDACT"]
    assert "1234" not in client.get_session(SHOWN).title


async def test_the_live_view_follows_whichever_snapshot_was_written_last(client):
    pick, storage = random.Random(0), Storage(client)
    for _ in range(30):
        rivals = [pick.choices("abcd", k=pick.randrange(7)) for _ in range(2)]
        await asyncio.gather(*(storage.write(LATEST, snapshot(texts)) for texts in rivals))

        assert snapshot(shown(client)) == await storage.read(LATEST)


async def test_what_the_store_refuses_is_a_storage_error(client):
    storage = Storage(client)

    with pytest.raises(StorageError, match="limit"):
        await storage.write("k", bytes(33 * 2**20))
    with pytest.raises(StorageError, match="surrogate"):
        await storage.write("k\ud83d", b"")
    assert await storage.list() == []
