import asyncio
import json
import random
import threading
from types import SimpleNamespace

import pytest

import sessiondb
from tests.integration.adapters.models import openai_model
from tests.integration.adapters.openai_items import ODD, USUAL, call, output, reply, user
from tests.support.helpers import fails

pytest.importorskip("agents")

from agents import Agent, Runner, SQLiteSession, Usage, function_tool
from agents.extensions.memory import AdvancedSQLiteSession
from agents.memory import OpenAIResponsesCompactionSession
from agents.testing import ModelStep, assistant_message, function_call

from sessiondb.adapters.openai_agents import Session


@function_tool
def weather(city: str) -> str:
    return f"Sleet in {city}"


def step(item, response_id=None):
    usage = Usage(requests=1, input_tokens=100, output_tokens=10, total_tokens=110)
    usage.input_tokens_details.cached_tokens = 40
    return ModelStep(output=[item], usage=usage, response_id=response_id)


async def outcome(session, name, *arguments):
    try:
        result = await getattr(session, name)(*arguments)
    except ValueError:
        return ValueError
    if name in ("list_branches", "get_conversation_turns", "find_turns_by_content"):
        result = [
            {k: v for k, v in row.items() if "_at" not in k and k != "timestamp"} for row in result
        ]
    if name == "list_branches":  # Whether an empty main branch is listed there depends on its past.
        rows = (row for row in result if row["message_count"] or row["branch_id"] != "main")
        return sorted(rows, key=lambda row: row["branch_id"])
    return json.dumps(result)  # This tells 1 from 1.0, and one order of keys from another.


@pytest.mark.parametrize("seed", range(2))
async def test_random_operations_give_what_sqlite_session_gives(client, seed):
    pick = random.Random(seed)
    ids = ["a", " a", "", "a@branch", "long" * 500]
    pairs = [(Session(each, client), SQLiteSession(each)) for each in ids]
    for _ in range(200):
        ours, theirs = pick.choice(pairs)
        operation = pick.choice(
            [("add_items", pick.choices(USUAL + ODD, k=pick.randrange(5)))] * 6
            + [("get_items",), ("get_items", pick.randrange(9)), ("pop_item",)] * 3
            + [("clear_session",)]
        )
        assert await outcome(ours, *operation) == await outcome(theirs, *operation), operation
    for _, theirs in pairs:
        theirs.close()


@pytest.mark.parametrize("seed", range(2))
async def test_branches_turns_and_usage_are_those_of_the_advanced_session(client, seed):
    pick = random.Random(seed)
    ours, theirs = Session("s", client), AdvancedSQLiteSession(session_id="s", create_tables=True)
    names = ["main"]
    for number in range(150):
        usage = Usage(requests=1, input_tokens=number, output_tokens=2, total_tokens=number + 2)
        result = SimpleNamespace(
            context_wrapper=SimpleNamespace(usage=usage), new_items=[], raw_responses=[]
        )
        branch, name = pick.choice(names[-3:]), pick.choice([f"b{number}"] * 5 + names[-1:])
        change = pick.choice(
            [("add_items", pick.choices(USUAL[:3] + USUAL, k=3))] * 10
            + [("pop_item",), ("store_run_usage", result)] * 4
            + [("create_branch_from_turn", pick.randrange(4), name)] * 2
            + [("create_branch_from_content", "oslo", name), ("delete_branch", branch, True)]
            + [("switch_to_branch", branch), ("delete_branch", branch)]
            + [("clear_session",)] * (number % 3 == 0)
        )
        if change == ("switch_to_branch", "main") and not await theirs.get_items(None, "main"):
            continue
        assert await outcome(ours, *change) == await outcome(theirs, *change), change
        names += [name] * change[0].startswith("create")
        queries = [
            ("get_items",),
            ("get_items", 2, branch),
            ("list_branches",),
            ("get_conversation_turns", branch),
            ("find_turns_by_content", "OSLO"),
            ("get_conversation_by_turns",),
            ("get_tool_usage",),
            ("get_turn_usage",),
            ("get_turn_usage", 1, branch),
            ("get_session_usage",),
            ("get_session_usage", branch),
        ]
        for query in pick.sample(queries, 3):
            assert await outcome(ours, *query) == await outcome(theirs, *query), (change, query)
    theirs.close()


async def test_a_runner_remembers_and_the_commands_see_the_conversation(store, run):
    model = openai_model(
        step(function_call("weather", {"city": "Oslo"}, call_id="c1"), "resp_" + "a" * 24),
        step(assistant_message("Take a coat")),
        step(assistant_message("You asked about Oslo")),
    )
    agent = Agent(name="guide", model=model, tools=[weather])
    for prompt in ("Weather in Oslo?", "What did I ask?"):
        session = Session("trip", store.target)
        result = await Runner.run(agent, prompt, session=session)
        await session.store_run_usage(result, model="gpt-test")
        await session.store_run_usage(result, model="gpt-test")
        items = await session.get_items()
        session.close()

    assert items == result.to_input_list()
    assert model.calls[-1].input == items[:-1]
    assert len(items) == 6
    assert "Weather in Oslo?" in run("list").stdout
    assert all(text in run("show", "trip").stdout for text in ("weather", "Sleet", "Take a coat"))
    assert "trip" in run("search", "sleet").stdout
    assert "330" in run("cost", "trip").stdout
    own = store.holder.get_cost("trip").own
    assert (own.calls, own.input_tokens, own.cache_read_tokens) == (3, 180, 120)


async def test_calls_are_priced_as_the_model_of_the_agent_that_made_them(store):
    kinds = ("input", "output", "cache_read")
    db = store.connect(prices={"a": dict.fromkeys(kinds, 1), "b": dict.fromkeys(kinds, 2)})
    first = openai_model(step(function_call("transfer_to_second", {}, call_id="c1")))
    second = openai_model(step(assistant_message("Done")))
    first.model, second.model = "a", "b"
    agent = Agent(name="first", model=first, handoffs=[Agent(name="second", model=second)])
    session = Session("s", db)

    await session.store_run_usage(await Runner.run(agent, "Go", session=session))

    spend = {row.model: row.usage for row in db.list_spend(by="model")}
    assert 2 * spend["a"].cost_nano_usd == spend["b"].cost_nano_usd > 0


async def test_limits(client):
    session = Session("s", client, session_settings={"limit": 2})
    items = [user("1"), call("c"), output("c"), reply("2"), user("3"), *[reply("4")] * 1_100]
    await session.add_items(items)

    assert await session.get_items() == items[-2:]
    assert await session.get_items(0) == await session.get_items(-1) == []
    assert await session.get_items(1_103) == items[2:]
    assert await session.get_items(10**30) == items
    assert await session.get_recent_turns(1) == items[4:]
    assert await session.get_recent_turns(2) == await session.get_recent_turns(9) == items


async def test_text_is_stored_once_and_each_hot_path_is_one_call(store, client):
    spy = store.spy()
    session = Session("s", spy.client)
    await session.add_items([user("needle"), reply("needle"), output("c", "needle")])
    sent = []
    spy.before = sent.append

    await session.add_items([call("c", arguments="needle"), {"content": "needle", "role": "user"}])
    await session.get_items(50)

    assert len(sent) == 2
    assert [m.SerializeToString().count(b"needle") for m in client.list_messages("s")] == [1] * 5


async def test_an_item_that_cannot_be_stored_takes_the_others_with_it(client):
    session = Session("s", client)
    large = {"type": "reasoning", "summary": [{"text": "x" * 20 * 2**20}]}

    with pytest.raises(TypeError, match="not JSON serializable"):
        await session.add_items([user("a"), {"role": "user", "content": object()}])
    with fails(sessiondb.LimitExceeded, "TOO_LARGE"):
        await session.add_items([user("a"), user("x" * 33 * 2**20)])
    await session.add_items([large])

    assert await session.get_items() == [large]


async def test_a_cancelled_write_has_settled_when_its_caller_goes_on(store, client):
    has_begun, may_end = threading.Event(), threading.Event()
    store.holder.add_hook("messages_appended", lambda *_: has_begun.set() or may_end.wait(30))
    session = Session("s", client)
    adding = asyncio.create_task(session.add_items([user("a")]))
    await asyncio.to_thread(has_begun.wait)

    adding.cancel()
    for _ in range(20):
        await asyncio.sleep(0)
    was_waiting = not adding.done()
    may_end.set()

    with pytest.raises(asyncio.CancelledError):
        await adding
    assert was_waiting
    assert await session.get_items() == [user("a")]


async def test_compaction_keeps_what_is_added_meanwhile_and_a_call_that_awaits_output(client):
    async def compactor(items):
        assert items == [user("1"), reply("2")]
        await Session("s", client).add_items([output("c")])
        return [{"type": "compaction", "encrypted_content": "abc"}]

    session = Session("s", client, compactor=compactor)
    await session.add_items([user("1"), reply("2"), user("3"), call("c")])

    await session.run_compaction()
    assert len(await session.get_items()) == 4
    await session.run_compaction({"force": True})

    compacted = {"type": "compaction", "encrypted_content": "abc"}
    assert await session.get_items() == [compacted, user("3"), call("c"), output("c")]
    assert [m.content for m in client.list_messages("s", view="log")][:2] == ["1", "2"]


async def test_compaction_replaces_history_neither_with_nothing_nor_after_a_clear(client):
    async def says_nothing(items):
        return []

    async def meets_a_clear(items):
        await Session("s", client).clear_session()
        return [user("summary")]

    await Session("s", client).add_items([user("1"), reply("2")])

    with pytest.raises(ValueError, match="no items"):
        await Session("s", client, compactor=says_nothing).run_compaction({"force": True})
    assert len(await Session("s", client).get_items()) == 2
    with fails(sessiondb.Conflict, "TRANSCRIPT_CHANGED"):
        await Session("s", client, compactor=meets_a_clear).run_compaction({"force": True})
    assert await Session("s", client).get_items() == []


async def test_the_runner_sets_compaction_off(client):
    async def compactor(items):
        return [user(f"{len(items)} items")]

    session = Session("s", client, compactor=compactor, compact_at=2)
    agent = Agent(name="a", model=openai_model("one", "two"))

    await Runner.run(agent, "first", session=session)
    assert len(await session.get_items()) == 2
    await Runner.run(agent, "second", session=session)

    assert await session.get_items() == [user("4 items")]


async def test_with_no_compactor_force_uses_the_stores_own(client):
    session = Session("s", client)
    items = [item for n in range(60) for item in (user(f"q{n} " * 300), reply(f"a{n} " * 300))]
    await session.add_items(items)

    await session.run_compaction({"force": True})

    summary, *kept = await session.get_items()
    assert summary["role"] == "system"
    assert 0 < len(kept) < len(items)
    assert kept == items[-len(kept) :]


async def test_the_sdks_compaction_session_replaces_history_in_one_commit(store, client):
    async def compact(**request):
        return SimpleNamespace(output=[user("summary")], usage=None)

    def refuse_summary(txn, change):
        if change.new[0].content == "summary":
            raise RuntimeError("the disk is full")

    openai = SimpleNamespace(responses=SimpleNamespace(compact=compact))
    session = OpenAIResponsesCompactionSession("s", Session("s", client), client=openai)
    await session.add_items([user("1"), reply("2")])
    revision = client.get_session("s").transcript_revision

    refusing = store.holder.add_hook("messages_appended", refuse_summary)
    with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED"):
        await session.run_compaction({"force": True})
    assert client.get_session("s").transcript_revision == revision
    refusing.cancel()
    await session.run_compaction({"force": True})

    assert await session.get_items() == [user("summary")]


async def test_messages_that_something_else_wrote_become_items(client, sid):
    calls = [{"id": "c", "name": "weather", "arguments": "{}"}]
    client.append_messages(sid, [{"role": "assistant", "content": "Wait", "tool_calls": calls}])
    session = Session(sid, client)
    said = {"role": "assistant", "content": "Wait"}

    assert await session.get_items() == [said, call("c", arguments="{}")]
    assert await session.get_items(1) == [await session.pop_item()] == [call("c", arguments="{}")]
    assert await session.get_items() == [said]


async def test_another_objects_delete_or_clear_reaches_a_branch(client):
    one, other = Session("s", client), Session("s", client)
    await one.add_items([user("1"), user("2")])
    names = [await one.create_branch_from_turn(1), await other.create_branch_from_turn(1)]
    assert names[0] != names[1]

    await other.delete_branch(names[0])
    with pytest.raises(ValueError, match="has been deleted"):
        await one.add_items([user("lost?")])
    await one.clear_session()
    await other.add_items([user("3")])

    assert await one.get_items() == [user("3")]


async def test_no_id_opens_another_sessions_branch(client):
    session = Session("s", client)
    await session.add_items([user("1"), user("2")])
    await session.create_branch_from_turn(2, "x")

    assert client.get_session("s@branch/x").message_count == 1
    assert await Session("s@branch/x", client).get_items() == []
