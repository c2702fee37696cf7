import asyncio
import random
from datetime import UTC, datetime

import pytest

import sessiondb
from tests.integration.adapters.models import adk_model
from tests.support.helpers import fails

pytest.importorskip("google.adk")

from google.adk.agents import LlmAgent
from google.adk.cli.service_registry import get_service_registry, load_services_module
from google.adk.errors import StaleSessionError
from google.adk.errors.already_exists_error import AlreadyExistsError
from google.adk.errors.session_not_found_error import SessionNotFoundError
from google.adk.events import Event, EventActions
from google.adk.platform import time as platform_time
from google.adk.runners import Runner
from google.adk.sessions import Session
from google.adk.sessions.base_session_service import GetSessionConfig
from google.adk.sessions.sqlite_session_service import SqliteSessionService
from google.genai import types

from sessiondb.adapters.adk import SessionService

KEY = {"app_name": "travel", "user_id": "u1", "session_id": "trip"}
VALUES = [None, 1, 1.0, 0.1 + 0.2, 2**70, "é", {"a": None}, {"b": [1]}, (1, 2), b"hi", b"\xff"]
VALUES += [datetime(2026, 5, 1, tzinfo=UTC), {1: {2}}]
PARTS = [
    types.Part(text="Hello"),
    types.Part(text="Hm", thought=True, thought_signature=b"\xff\xfe"),
    types.Part.from_bytes(data=b"\x89PNG\xff", mime_type="image/png"),
    types.Part.from_function_call(name="weather", args={"city": "Oslo", "unit": None}),
    types.Part.from_function_response(name="weather", response={"sky": "grey"}),
    types.Part(),
]


@pytest.fixture
def service(client):
    return SessionService(client)


def event(text=None, **delta):
    content = text and types.Content(role="user", parts=[types.Part(text=text)])
    return Event(author="user", content=content, actions=EventActions(state_delta=delta))


def texts(session):
    return [each.content.parts[0].text for each in session.events]


async def outcome(awaitable):
    try:
        return await awaitable
    except (AlreadyExistsError, SessionNotFoundError, StaleSessionError) as error:
        return type(error)


def comparable(result):
    return result.model_dump() if hasattr(result, "model_dump") else result


@pytest.mark.parametrize("seed", range(2))
async def test_random_operations_give_what_the_sqlite_service_gives(service, seed):
    pick, now = random.Random(seed), 1_800_000_000.0
    services = (service, SqliteSessionService(":memory:"))
    platform_time.set_time_provider(lambda: now)
    held = []

    def state():
        keys = ["a", "b", "", " a", "app:a", "app:", "user:a", "user:b", "temp:a"]
        return {key: pick.choice(VALUES) for key in pick.sample(keys, pick.randrange(3))}

    def new_event(offset):
        parts = pick.choices(PARTS, k=pick.randrange(4))
        return Event(
            author=pick.choice(["user", "guide"]),
            content=types.Content(role="model", parts=parts) if parts else None,
            actions=EventActions(state_delta=state()),
            partial=pick.random() < 0.1 or None,
            timestamp=now + offset / 7,
        )

    async def on_both(method, **arguments):
        ours, theirs = [await outcome(getattr(each, method)(**arguments)) for each in services]
        assert comparable(ours) == comparable(theirs), (method, arguments)
        if isinstance(ours, Session):
            held.append((ours, theirs))

    for _ in range(250):
        now += 1
        app, user = pick.choice([("a", "b/c"), ("a/b", "c"), ("a", ""), ("a", "b/c")])
        key = {"app_name": app, "user_id": user, "session_id": pick.choice(["s", " s ", "t@x"])}
        chance = pick.random()
        if chance < 0.15 or not held:
            await on_both("create_session", **key, state=state())
        elif chance < 0.6:
            pair, events = pick.choice(held[-3:]), [new_event(n) for n in range(pick.randrange(4))]
            ours, theirs = [
                await outcome(
                    each.append_events(session, [e.model_copy(deep=True) for e in events])
                )
                for each, session in zip(services, pair, strict=True)
            ]
            assert ours == theirs
            assert comparable(pair[0]) == comparable(pair[1])
        elif chance < 0.85:
            config = GetSessionConfig(
                num_recent_events=pick.choice([None, None, 0, 1, 3]),
                after_timestamp=pick.choice([None, now - pick.randrange(40)]),
            )
            await on_both("get_session", **key, config=config)
        elif chance < 0.96:
            await on_both("list_sessions", app_name=app, user_id=pick.choice([None, user]))
            await on_both("get_user_state", app_name=app, user_id=user)
        else:
            await on_both("delete_session", **key)
    await services[1].close()


async def test_a_runner_remembers_and_the_commands_see_the_conversation(store, run):
    def weather(city: str, tool_context) -> dict:
        """Tells the weather."""
        tool_context.state["user:city"] = city
        return {"sky": "sleet"}

    model = adk_model(("weather", {"city": "Oslo"}), "Take a coat", "You asked about Oslo")
    agent = LlmAgent(name="guide", model=model, tools=[weather], output_key="advice")
    yielded = []
    for prompt in ("Weather in Oslo?", "What did I ask?"):
        service = SessionService(store.target)
        runner = Runner(
            agent=agent, app_name="travel", session_service=service, auto_create_session=True
        )
        message = types.Content(role="user", parts=[types.Part(text=prompt)])
        async for each in runner.run_async(user_id="u1", session_id="trip", new_message=message):
            yielded.append(each)
        session = await service.get_session(**KEY)
        await service.close()

    assert [each for each in session.events if each.author != "user"] == yielded
    assert session.state == {"user:city": "Oslo", "advice": "You asked about Oslo"}
    assert len(model.requests[-1].contents) == 5
    assert "Weather in Oslo?" in run("list").stdout
    assert all(text in run("show", "trip").stdout for text in ("weather", "sleet", "Take a coat"))
    assert "trip" in run("search", "coat").stdout
    assert "345" in run("cost", "trip").stdout
    (spend,) = store.holder.list_spend(by="model")
    assert (spend.model, spend.usage.input_tokens) == ("scripted-1", 180)


async def test_staleness_goes_by_revision_and_order_by_append(service, client):
    first = await service.create_session(**KEY)
    older = await service.get_session(**KEY)
    neighbour = await service.create_session(**KEY | {"session_id": "other"})

    for text, timestamp in [("1", first.last_update_time), ("2", 5.0), ("3", 1e18)]:
        await service.append_event(first, event(text).model_copy(update={"timestamp": timestamp}))
        await service.append_event(neighbour, event(**{"app:n": text, "user:n": text}))
        client.record_usage("trip@adk/travel/u1", input_tokens=1)
        client.update_session("trip@adk/travel/u1", title=text)
        with pytest.raises(StaleSessionError):
            await service.append_event(older, event("late", n=1, **{"temp:n": 1, "app:late": 1}))

    stored = await service.get_session(**KEY)
    assert (texts(stored), stored.state) == (["1", "2", "3"], {"app:n": "3", "user:n": "3"})
    assert (older.events, older.state) == ([], {})


async def test_a_session_made_anew_is_not_the_one_that_was_held(service):
    held = await service.create_session(**KEY)
    await service.delete_session(**KEY)
    await service.create_session(**KEY)

    with pytest.raises(StaleSessionError):
        await service.append_event(held, event("1"))


async def test_a_session_without_its_marker_goes_by_its_time(service):
    as_json = (await service.create_session(**KEY)).model_dump_json()

    await service.append_event(Session.model_validate_json(as_json), event("1"))

    with pytest.raises(StaleSessionError):
        await service.append_event(Session.model_validate_json(as_json), event("2"))


async def test_tasks_that_share_a_session_take_turns_and_writers_lose_nothing(service, client):
    session = await service.create_session(**KEY, state={"n": 0})
    await asyncio.gather(*(service.append_event(session, event(str(n))) for n in range(5)))
    assert texts(await service.get_session(**KEY)) == list("01234")

    async def add_one():
        own, result = SessionService(client), StaleSessionError
        while result is StaleSessionError:
            held = await own.get_session(**KEY)
            result = await outcome(own.append_event(held, event(n=held.state["n"] + 1)))

    await asyncio.gather(*(add_one() for _ in range(5)))
    assert (await service.get_session(**KEY)).state == {"n": 5}


async def test_a_refused_batch_changes_neither_the_store_nor_the_session(service):
    session = await service.create_session(**KEY)
    too_many = {f"k{n}": n for n in range(1_000)}

    with fails(sessiondb.LimitExceeded, "TOO_LARGE"):
        await service.append_events(session, [event("1", **{"app:a": 1}), event("2", **too_many)])

    assert session == await service.get_session(**KEY)
    assert (session.events, session.state) == ([], {})


async def test_half_an_emoji_comes_back_beside_bytes(service, run):
    session = await service.create_session(**KEY, state={"\ud83d": "\udc00\x00"})
    parts = [
        types.Part(text="ok \ud83d"),
        types.Part.from_function_response(name="read", response={"text": "ok \ud83d"}),
        *PARTS,
    ]
    given = Event(
        author="guide",
        content=types.Content(role="model", parts=parts),
        actions=EventActions(state_delta={"note": "ok \ud83d"}),
        finish_reason=types.FinishReason.STOP,
        long_running_tool_ids={"c1"},
    )

    await service.append_event(session, given)

    stored = await service.get_session(**KEY)
    assert stored.events == [given]
    assert stored.state == {"\ud83d": "\udc00\x00", "note": "ok \ud83d"}
    assert "ok \ufffd" in run("show", "trip").stdout


async def test_events_outlast_a_clear_and_a_fork_is_no_adk_session(service, client):
    session = await service.create_session(**KEY)
    await service.append_events(session, [event("1"), event(n=1)])
    (message,) = client.list_messages("trip@adk/travel/u1")

    client.fork_from_message("trip@adk/travel/u1", message.id)
    client.clear_messages("trip@adk/travel/u1")

    assert (await service.get_session(**KEY)).events == session.events
    assert len((await service.list_sessions(app_name="travel")).sessions) == 1


async def test_the_adk_command_line_finds_it_by_a_scheme(store, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    entry = "{scheme: sessiondb, type: session, class: sessiondb.adapters.adk.from_uri}"
    (tmp_path / "services.yaml").write_text(f"services: [{entry}]")
    load_services_module(str(tmp_path))

    uri = f"sessiondb://{store.target}"
    service = get_service_registry().create_session_service(uri, agents_dir=str(tmp_path))
    await service.create_session(**KEY)
    await service.close()

    assert store.holder.get_session("trip@adk/travel/u1").owner == "u1"
