"""What the adapters stored in format 1 still comes back. `write` is how the sample was made."""

import asyncio
import tempfile
from pathlib import Path

import pytest

import sessiondb
from tests.formats.samples import NOW, pack, unpack
from tests.integration.adapters.openai_items import ODD, USUAL, user

pytest.importorskip("agents")
pytest.importorskip("claude_agent_sdk")
pytest.importorskip("google.adk")
pytest.importorskip("langgraph")
pytest.importorskip("strands")

from google.adk.events import Event, EventActions
from google.genai.types import UserContent
from langgraph.types import Command

from sessiondb.adapters import adk, claude, langgraph, openai_agents, strands
from tests.integration.langgraph import graphs

SAMPLE = Path(__file__).parents[2] / "formats" / "1-adapters"
ITEMS = [*USUAL, *ODD[:5], user("Last")]
ADK_KEY = {"app_name": "travel", "user_id": "u1", "session_id": "trip"}
ADK_STATE = {"own": 1, "app:shared": [2], "user:name": "é"}
CLAUDE_KEY = {"project_key": "p", "session_id": "5b1f0c52-7a3e-4d18-9c60-2e8f4a7d9b31"}
ENTRIES = [
    {"type": "user", "uuid": "1", "message": {"content": "Packing for Oslo"}},
    {"type": "custom-title", "customTitle": "Oslo"},
]
SNAPSHOT_KEY = "session/trip/scopes/agent/default/snapshots/snapshot_latest.json"
SNAPSHOT = b'{"data": {"messages": [{"role": "user", "content": [{"text": "Hi"}]}]}}'
# Long enough to be stored in several chunks.
LONG = graphs.noise(1, 10_000).hex()


async def write(db):
    session = openai_agents.Session("openai", db)
    await session.add_items(ITEMS)
    await session.create_branch_from_turn(2, "side")

    service = adk.SessionService(db)
    event = Event(
        author="user", content=UserContent("Hi"), actions=EventActions(state_delta=ADK_STATE)
    )
    await service.append_event(await service.create_session(**ADK_KEY), event)

    await claude.SessionStore(db).append(CLAUDE_KEY, ENTRIES)
    await claude.SessionStore(db).append({**CLAUDE_KEY, "subpath": "subagents/a"}, ENTRIES[:1])
    await strands.Storage(db).write(SNAPSHOT_KEY, SNAPSHOT)

    saver = langgraph.Saver(db)
    graphs.say(graphs.chat(saver), graphs.on("chat"), LONG, "two")
    graphs.approval(saver).invoke({"steps": []}, graphs.on("paused"))
    langgraph.Store(db).put(("users", "42"), "home", {"city": "Oslo"})


@pytest.fixture
def db(tmp_path):
    unpack(SAMPLE, tmp_path)
    with sessiondb.connect(tmp_path, clock=lambda: NOW) as db:
        yield db
        assert db.check().faults == []


async def test_openai_items_and_branches(db):
    session = openai_agents.Session("openai", db)

    assert await session.get_items() == ITEMS
    assert await session.get_items(branch_id="side") == ITEMS[:1]
    assert [branch["branch_id"] for branch in await session.list_branches()] == ["main", "side"]


async def test_adk_events_and_state(db):
    session = await adk.SessionService(db).get_session(**ADK_KEY)

    assert session.state == ADK_STATE
    assert [event.content.parts[0].text for event in session.events] == ["Hi"]


async def test_claude_entries_and_their_ids(db):
    store = claude.SessionStore(db)
    await store.append(CLAUDE_KEY, ENTRIES[:1])

    assert await store.load(CLAUDE_KEY) == ENTRIES
    assert await store.list_subkeys(CLAUDE_KEY) == ["subagents/a"]


async def test_strands_snapshots(db):
    storage = strands.Storage(db)

    assert await storage.list("session/") == [SNAPSHOT_KEY]
    assert await storage.read(SNAPSHOT_KEY) == SNAPSHOT


def test_langgraph_threads_go_on(db):
    saver = langgraph.Saver(db)

    said = graphs.say(graphs.chat(saver), graphs.on("chat"), "three")
    resumed = graphs.approval(saver).invoke(Command(resume="yes"), graphs.on("paused"))

    assert said[::2] == [LONG, "two", "three"]
    assert resumed["steps"] == ["left", "right", "yes", "finish"]
    assert langgraph.Store(db).get(("users", "42"), "home").value == {"city": "Oslo"}


def test_every_session_gives_a_request_for_another_provider(db):
    sessions = [each for each in db.list_sessions(include_hidden=True) if each.message_count]

    requests = [db.build_request(s.id, format="anthropic", max_tokens=9_000) for s in sessions]

    assert {session.labels["source"] for session in sessions} == {
        *("adk", "claude-agent-sdk", "langgraph", "openai-agents", "strands")
    }
    for session, request in zip(sessions, requests, strict=True):
        said = [m.content for m in db.list_messages(session.id) if m.role == "user"]
        assert all(text.strip()[:5] in str(request) for text in said[:1]), session.id


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with sessiondb.connect(folder, clock=lambda: NOW) as new:
            asyncio.run(write(new))
        pack(Path(folder), SAMPLE)
