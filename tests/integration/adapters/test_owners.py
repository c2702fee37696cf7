"""Each adapter gives what it stores to its owner."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import sessiondb
from tests.integration.adapters.openai_items import user
from tests.support.helpers import contents, fails


def owners(client):
    return {each.id: each.owner for each in client.list_sessions(include_hidden=True)}


async def test_openai_sessions_and_their_branches(client):
    pytest.importorskip("agents")
    from sessiondb.adapters.openai_agents import Session

    new, old = Session("new", client, owner="ana"), Session("old", client)
    for session in (new, old):
        await session.add_items([user("1"), user("2")])
        await session.create_branch_from_turn(1, "empty")
    await Session("old", client, owner="ana").add_items([user("3")])

    assert list(owners(client).values()) == ["ana"] * 4
    stranger = Session("new", client, owner="bo")
    for write in (stranger.add_items([user("4")]), stranger.pop_item(), stranger.clear_session()):
        with fails(sessiondb.FailedPrecondition, "OWNER_MISMATCH"):
            await write
    assert client.get_session("new").message_count == 2
    with fails(sessiondb.InvalidArgument, match="owner is blank"):
        Session("s", client, owner="")


async def test_claude_transcripts_and_their_subagents(client):
    pytest.importorskip("claude_agent_sdk")
    from sessiondb.adapters.claude import SessionStore

    anas, bos = SessionStore(client, owner="ana"), SessionStore(client, owner="bo")
    key = {"project_key": "p", "session_id": "a"}
    entries = [{"type": "user", "uuid": "1", "message": {"content": "Hello"}}]
    await anas.append(key | {"subpath": "sub"}, entries)
    await anas.append(key, entries)
    await bos.append(key | {"session_id": "b"}, entries)

    assert owners(client) == {"a@claude/p": "ana", "a@claude/p/sub": "ana", "b@claude/p": "bo"}
    assert [each["session_id"] for each in await bos.list_sessions("p")] == ["b"]
    for write in (bos.append(key, entries), bos.delete(key)):
        with fails(sessiondb.FailedPrecondition, "OWNER_MISMATCH"):
            await write


async def test_strands_keys_and_sessions(client):
    pytest.importorskip("strands")
    from strands.types.exceptions import StorageError

    from sessiondb.adapters.strands import Storage

    anas, bos = Storage(client, owner="ana"), Storage(client, owner="bo")
    key = "session/trip/scopes/agent/default/snapshots/snapshot_latest.json"
    snapshot = json.dumps({"data": {"messages": [{"role": "user", "content": []}]}}).encode()
    await anas.write(key, snapshot)
    await anas.namespace("team").write("note", b"hers")

    assert owners(client) == {"trip@strands/default": "ana"}
    assert (await anas.list(), await bos.list()) == ([key, "team/note"], [])
    assert (await anas.read("team/note"), await bos.read("team/note")) == (b"hers", None)
    assert list(client.list_values()) == []
    with pytest.raises(StorageError, match="another owner"):
        await bos.write(key, snapshot)
    await anas.delete(key)
    assert (await anas.list(), owners(client)) == (["team/note"], {})


def test_langgraph_threads_and_items(client):
    pytest.importorskip("langgraph.graph")
    from langgraph.graph import START, MessagesState, StateGraph

    from sessiondb.adapters.langgraph import Saver, Store

    saver = Saver(client, owner=lambda config: config["configurable"].get("user_id"))
    store = Store(client, owner=lambda names: names[1] if names[:1] == ("users",) else None)
    builder = StateGraph(MessagesState).add_node("idle", lambda _: {}).add_edge(START, "idle")
    graph = builder.compile(checkpointer=saver)

    def say(thread_id, **options):
        graph.invoke({"messages": ["Hi"]}, {"configurable": {"thread_id": thread_id, **options}})

    say("new", user_id="ana")
    say("old")
    say("old", user_id="bo")
    saver.copy_thread("new", "copy")
    store.put(("users", "ana"), "home", {"city": "Oslo"}, ttl=5)
    store.put(("shared",), "rule", {"text": "Be kind"})

    assert owners(client) == {"new": "ana", "copy": "ana", "old": "bo"}
    with fails(sessiondb.FailedPrecondition, "OWNER_MISMATCH"):
        say("new", user_id="bo")
    assert [value.key[-1] for value in client.list_values(owner="ana")] == ["home"]
    assert store.search(("users", "ana"))[0].value == store.get(("users", "ana"), "home").value
    assert store.list_namespaces(prefix=("users", "ana")) == [("users", "ana")]
    assert store.list_namespaces() == [("shared",)]
    store.delete(("users", "ana"), "home")
    assert list(client.list_values(owner="ana")) == []


def openai_write(db, name, owner):
    pytest.importorskip("agents")
    from sessiondb.adapters.openai_agents import Session

    asyncio.run(Session(name, db, owner=owner).add_items([user(owner)]))


def claude_write(db, name, owner):
    pytest.importorskip("claude_agent_sdk")
    from sessiondb.adapters.claude import SessionStore

    entry = {"type": "user", "uuid": owner, "message": {"role": "user", "content": owner}}
    key = {"project_key": "p", "session_id": name}
    asyncio.run(SessionStore(db, owner=owner).append(key, [entry]))


def strands_write(db, name, owner):
    pytest.importorskip("strands")
    from sessiondb.adapters.strands import Storage

    key = f"session/{name}/scopes/agent/default/snapshots/snapshot_latest.json"
    snapshot = {"data": {"messages": [{"role": "user", "content": [{"text": owner}]}]}}
    asyncio.run(Storage(db, owner=owner).write(key, json.dumps(snapshot).encode()))


def langgraph_write(db, name, owner):
    pytest.importorskip("langgraph.graph")
    from sessiondb.adapters.langgraph import Saver
    from tests.integration.langgraph.graphs import on, put_state

    put_state(Saver(db, owner=owner), on(name), {"messages": [user(owner)]})


@pytest.mark.parametrize("write", [openai_write, claude_write, strands_write, langgraph_write])
@pytest.mark.parametrize("exists", [False, True])
def test_of_two_owners_who_begin_a_session_at_once_only_one_writes(store, client, write, exists):
    """Bo writes just before Ana's first call, then before her second, and so on."""
    spy = store.spy()

    def race(name, calls_before):
        calls, refusals = count(), []

        def attempt(db, owner):
            try:
                write(db, name, owner)
            except Exception as error:
                refusals.append((owner, "another owner" in str(error)))

        def interrupt(_):
            if next(calls) == calls_before:
                with ThreadPoolExecutor() as pool:
                    pool.submit(attempt, client, "bo").result()

        spy.before = interrupt
        attempt(spy.client, "ana")
        return refusals if next(calls) > calls_before else None

    write(client, "NAME", "ana")
    (pattern,) = owners(client)
    for calls_before in count():
        session_id = pattern.replace("NAME", name := f"n{calls_before}")
        if exists:
            client.create_session(session_id=session_id)
        if (refusals := race(name, calls_before)) is None:
            break
        session = client.get_session(session_id)
        assert refusals == [("bo" if session.owner == "ana" else "ana", True)]
        assert contents(client, session_id) == [session.owner]
        assert exists or session.title == session.owner
    assert calls_before > 1


async def test_an_openai_session_that_was_absent_is_checked_again(client):
    pytest.importorskip("agents")
    from sessiondb.adapters.openai_agents import Session

    anas, bos = Session("s", client, owner="ana"), Session("s", client, owner="bo")
    await bos.clear_session()
    await anas.add_items([user("1"), user("2")])
    await anas.create_branch_from_turn(1, "other")

    for write in (
        bos.add_items([user("3")]),
        bos.run_compaction({"force": True}),
        bos.delete_branch("other"),
    ):
        with fails(sessiondb.FailedPrecondition, "OWNER_MISMATCH"):
            await write
    assert contents(client, "s") == ["1", "2"]
