"""What an adapter stores can be read as any provider's items, and its usage is read rightly."""

import json

import pytest

from tests.integration.adapters.models import adk_model, strands_model
from tests.integration.adapters.openai_items import call, output, reply, user


def weather(city: str) -> str:
    """Tells the weather."""
    return f"Sleet in {city}"


def assert_carries_over(client, session_id):
    """The session is a question, a call, its result and an answer."""
    request = client.build_request(session_id, format="anthropic", max_tokens=10_000)
    _, called, result, _ = (message["content"] for message in request["messages"])
    assert (called[-1]["name"], called[-1]["id"]) == ("weather", result[0]["tool_use_id"])
    assert "Sleet" in json.dumps(result)


async def test_openai_agents(client):
    pytest.importorskip("agents")
    from sessiondb.adapters.openai_agents import Session

    thought = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "abc"}
    items = [user("Weather?"), thought, call("c"), output("c", "Sleet"), reply("A coat")]
    await Session("s", client).add_items(items)
    client.create_session(session_id="appended")
    client.append_items("appended", items, format="openai_responses")

    assert list(client.list_items("s", format="openai_responses")) == items
    assert await Session("appended", client).get_items() == items
    assert_carries_over(client, "s")


async def test_an_openai_agent_carries_on_from_another_provider(client, sid):
    pytest.importorskip("agents")
    from sessiondb.adapters.openai_agents import Session

    used = {"type": "tool_use", "id": "c", "name": "weather", "input": {}}
    items = [
        user("Weather?"),
        {"role": "assistant", "content": [used]},
        user([{"type": "tool_result", "tool_use_id": "c", "content": "Sleet"}]),
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm"}]},
    ]
    client.append_items(sid, items, format="anthropic")
    session, answer = Session(sid, client), output("c", "Sleet")

    assert await session.get_items() == [user("Weather?"), call("c", arguments="{}"), answer]
    assert await session.get_items(1) == [await session.pop_item()] == [answer]


async def test_adk(client):
    pytest.importorskip("google.adk")
    from google.adk.agents import LlmAgent
    from google.adk.events import Event
    from google.adk.runners import Runner
    from google.genai import types

    from sessiondb.adapters.adk import SessionService

    service = SessionService(client)
    model = adk_model(("weather", {"city": "Oslo"}), "A coat")
    agent = LlmAgent(name="guide", model=model, tools=[weather])
    runner = Runner(agent=agent, app_name="app", session_service=service)
    await service.create_session(app_name="app", user_id="u", session_id="s")
    question = types.UserContent("Weather?")
    events = [e async for e in runner.run_async(user_id="u", session_id="s", new_message=question)]

    _, *items = client.list_items("s@adk/app/u", format="gemini")
    assert [types.Content(**item) for item in items] == [event.content for event in events]
    assert_carries_over(client, "s@adk/app/u")

    # As LiteLlm reports it: the thoughts are a part of the output.
    usage = types.GenerateContentResponseUsageMetadata(
        prompt_token_count=200,
        candidates_token_count=1_000,
        thoughts_token_count=900,
        total_token_count=1_200,
    )
    other = await service.create_session(app_name="app", user_id="u", session_id="t")
    await service.append_event(other, Event(author="guide", usage_metadata=usage))
    assert client.get_cost("t@adk/app/u").own.output_tokens == 1_000


def test_strands(client):
    pytest.importorskip("strands")
    from strands import Agent, tool
    from strands.session import SnapshotSessionManager

    from sessiondb.adapters.strands import Storage

    agent = Agent(
        strands_model(("weather", '{"city": "Oslo"}'), "A coat"),
        tools=[tool(weather)],
        session_manager=SnapshotSessionManager("s", storage=Storage(client)),
        callback_handler=None,
    )
    agent([{"text": "Weather?"}, {"image": {"format": "png", "source": {"bytes": b"\x89PNG"}}}])

    said = [{"role": each["role"], "content": each["content"]} for each in agent.messages]
    assert list(client.list_items("s@strands/default", format="bedrock")) == said
    assert_carries_over(client, "s@strands/default")


def test_langgraph(store):
    pytest.importorskip("langgraph.graph")
    from langchain_core.messages import AIMessage, ToolMessage, convert_to_messages
    from langgraph.graph import START, MessagesState, StateGraph

    from sessiondb.adapters.langgraph import Saver

    client = store.connect(prices={"m": {"output": 1, "tiers": {"fast": {"output": 2}}}})
    thought = {"type": "thinking", "thinking": "Hm", "signature": "abc"}
    replies = [
        AIMessage([thought], tool_calls=[{"id": "c", "name": "weather", "args": {}}]),
        ToolMessage("Sleet", tool_call_id="c"),
        AIMessage(
            "A coat",
            usage_metadata={"input_tokens": 0, "output_tokens": 500, "total_tokens": 500},
            response_metadata={"model": "m", "usage": {"output_tokens": 500, "speed": "fast"}},
        ),
    ]
    builder = StateGraph(MessagesState).add_node("a", lambda _: {"messages": replies})
    graph = builder.add_edge(START, "a").compile(checkpointer=Saver(client))
    state = graph.invoke({"messages": ["Weather?"]}, {"configurable": {"thread_id": "s"}})

    items = list(client.list_items("s", format="langchain"))
    assert items == [message.model_dump() for message in state["messages"]]
    assert convert_to_messages(items)[1].content == [thought]
    assert_carries_over(client, "s")
    assert client.get_cost("s").own.cost_usd == 0.001


def test_record_usage_takes_each_sdks_own_object(client, sid):
    for name in ("agents", "anthropic", "google.genai", "langchain_core"):
        pytest.importorskip(name)
    import agents
    import anthropic
    from google.genai import types
    from langchain_core.messages import AIMessage
    from openai.types import CompletionUsage

    counts = {"input_tokens": 7, "output_tokens": 3}
    gemini = types.GenerateContentResponseUsageMetadata(
        prompt_token_count=7, candidates_token_count=3, traffic_type="ON_DEMAND"
    )
    run = agents.Usage(requests=1, **counts)
    for format, usage in [
        ("openai_chat", CompletionUsage(prompt_tokens=7, completion_tokens=3, total_tokens=10)),
        ("openai_responses", run),
        ("openai_responses", agents.ModelResponse([], run, response_id="__fake_id__")),
        ("anthropic", anthropic.types.Usage(**counts)),
        ("anthropic", anthropic.types.beta.BetaUsage(**counts)),
        ("gemini", gemini),
        ("gemini", types.GenerateContentResponse(usage_metadata=gemini)),
        ("langchain", AIMessage("", usage_metadata=counts | {"total_tokens": 10})),
    ]:
        counted = client.record_usage(sid, usage=usage, format=format).usage
        assert (counted.input_tokens, counted.output_tokens) == (7, 3), usage
    assert client.get_cost(sid).own.calls == 8
