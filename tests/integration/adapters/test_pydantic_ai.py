import asyncio
import dataclasses
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

pytest.importorskip("pydantic_ai", reason="the extra `pydantic-ai` is not installed")

from pydantic_ai import Agent, DeferredToolRequests, RequestUsage, RunUsage, UserError
from pydantic_ai import messages as m
from pydantic_ai.conversation import Conversation
from pydantic_ai.conversation_store import ConversationConflict, InMemoryConversationStore

from sessiondb.adapters.pydantic_ai import ConversationStore
from tests.integration.adapters.models import pydantic_model
from tests.support.processes import python, sidecar
from tests.support.wheel import installed

NOON = datetime(2026, 5, 1, 12, tzinfo=UTC)
TRIP = "trip@pydantic-ai"


@pytest.fixture
def ours(client):
    return ConversationStore(client)


def ask(text):
    return m.ModelRequest([m.UserPromptPart(text, timestamp=NOON)])


def answer(text, **fields):
    return m.ModelResponse([m.TextPart(text)], timestamp=NOON, **fields)


def shown(client, session_id=TRIP):
    return [message.content for message in client.list_messages(session_id)]


async def saved(store, *texts, name="trip", scope=None):
    conversation = await store.load(name) or Conversation(conversation_id=name)
    conversation.messages += map(ask, texts)
    await store.save(conversation, scope=scope)
    return conversation


class Driver:
    """Makes random calls. It knows entries and revisions by the order in which it met them."""

    NAMES = ("a", "b", " c@/ ", "")
    SCOPES = (None, None, None, None, "ana", "")

    def __init__(self, store, seed):
        self.store, self.random = store, random.Random(seed)
        self.entries, self.revisions, self.stale = [], [None], {}

    async def step(self):
        choose = self.random.choice
        name, scope = choose(self.NAMES), choose(self.SCOPES)
        action = choose([self.save] * 5 + [self.branch, self.fork] * 2 + [self.edit, self.remove])
        try:
            outcome = self.plain(await action(name, scope))
        except UserError as error:
            outcome = type(error)
        limit, entry_id = choose([None, None, 0, 1, 2, 5]), choose(self.entries or ["none"])
        try:
            entry = await self.store.read_entry(entry_id)
        except KeyError:
            entry = None
        reads = [
            await self.store.list_conversations(scope=scope, limit=limit),
            await self.store.load_entries(name, limit=limit),
            await self.store.load(choose(self.NAMES), scope=scope),
        ]
        return action.__name__, outcome, self.plain([entry, reads])

    async def save(self, name, scope):
        r = self.random
        conversation = await self.store.load(name, limit=r.choice([None, None, 2]))
        if r.random() < 0.1:
            conversation = self.stale.get(name)
        conversation = conversation or Conversation(conversation_id=name)
        self.stale[name] = dataclasses.replace(conversation, messages=[*conversation.messages])
        if r.random() < 0.25:
            del conversation.messages[r.randint(0, len(conversation.messages)) :]
            conversation.new_message_index = None
        conversation.messages += (self.message() for _ in range(r.randint(0, 4)))
        conversation.usage = RunUsage(requests=r.randint(0, 9), cost=Decimal("0.25"))
        waiting = DeferredToolRequests(approvals=[m.ToolCallPart("rm", {"n": r.random()}, "c")])
        conversation.deferred_tool_requests = r.choice([None, waiting])
        entries = await self.store.save(conversation, scope=scope)
        self.entries += (entry.id for entry in entries)
        return entries

    def message(self):
        text = f"word {self.random.randrange(1000)}"
        results = [m.ToolReturnPart("ls", [text], f"c{n}", timestamp=NOON) for n in range(6)]
        silent = m.ModelRequest([])
        return self.random.choice([ask(text), answer(text), m.ModelRequest(results), silent])

    async def place(self, name):
        record, r = await self.store.read_record(name), self.random
        tips = (record and record.branches) or self.entries or ["none"]
        return r.choice([{"at": r.randint(0, 4)}, {"from_entry": r.choice(tips)}])

    async def branch(self, name, scope):
        record, place = await self.store.read_record(name), await self.place(name)
        revision = record.revision if record and self.random.random() < 0.9 else "stale"
        return await self.store.branch(name, **place, expected_revision=revision, scope=scope)

    async def fork(self, name, scope):
        place = self.random.choice([{}, await self.place(name)])
        new = self.random.choice(self.NAMES)
        if new != name:
            await self.store.delete(new)
        return await self.store.fork(
            name, **place, new_conversation_id=new, scope=scope, source_scope=None
        )

    async def edit(self, name, scope):
        choose = self.random.choice
        details = {"title": choose([None, " Oslo "]), "metadata": choose([None, {"k": [1, 2.5]}])}
        details = dict(self.random.sample(sorted(details.items()), choose([1, 2])))
        expected = choose([{}, {"expected_title": None}])
        return await self.store.update(name, **details, **expected, scope=scope)

    async def remove(self, name, scope):
        return await self.store.delete(name, scope=scope)

    def plain(self, value):
        if isinstance(value, list):
            return [self.plain(each) for each in value]
        if isinstance(value, dict):
            return {self.plain(key): self.plain(each) for key, each in value.items()}
        if type(value).__name__.startswith("Conversation"):
            fields = {f.name: getattr(value, f.name) for f in dataclasses.fields(value)}
            if revision := fields.get("revision"):
                self.revisions += {revision} - {*self.revisions}
                fields["revision"] = self.revisions.index(revision)
            return self.plain(fields | {"updated_at": None})
        return self.entries.index(value) if value in self.entries else value


async def test_random_operations_give_the_same_as_the_in_memory_store(ours, client, store):
    seed = 1 if store.target.startswith("unix:") else 2
    real, model = Driver(ours, seed), Driver(InMemoryConversationStore(), seed)
    succeeded = Counter()

    for number in range(200):
        action, outcome, reads = await model.step()
        assert await real.step() == (action, outcome, reads), number
        succeeded[action] += not isinstance(outcome, type)
        name = Driver.NAMES[number % 2]
        if entries := await ours.load_entries(name):
            groups = [each.group_id for each in client.list_messages(f"{name}@pydantic-ai")]
            assert list(dict.fromkeys(groups)) == [entry.id for entry in entries]

    assert len(succeeded) == 5
    assert min(succeeded.values()) >= 5


PROGRAM = """
import asyncio, os, sys
from pydantic_ai import Agent, DeferredToolRequests, ModelResponse, RequestUsage
from pydantic_ai import TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from sessiondb.adapters.pydantic_ai import ConversationStore

def reply(messages, _):
    last = messages[-1].parts[-1]
    is_result = last.part_kind == "tool-return"
    part = TextPart(f"{last.content}, as asked: {messages[0].parts[-1].content}") if is_result \\
        else ToolCallPart("book", {"city": "Oslo"})
    return ModelResponse([part], usage=RequestUsage(input_tokens=100, output_tokens=10))

agent = Agent(FunctionModel(reply), output_type=[str, DeferredToolRequests])

@agent.tool_plain(requires_approval=True)
def book(city: str) -> str:
    return f"Booked {city}"

store = ConversationStore(sys.argv[1])

async def main():
    if paused := await store.load("trip"):
        approved = paused.deferred_tool_requests.build_results(approve_all=True)
        result = await agent.run(conversation=paused, deferred_tool_results=approved)
    else:
        result = await agent.run("Book a trip", conversation_id="trip")
    await store.save(result)
    print(result.output if paused else "paused", result.conversation.usage.requests)

for _ in range(2):  # Each turn has a process of its own.
    if not os.fork():
        sys.exit(asyncio.run(main()))
    os.wait()
"""


def test_a_paused_agent_resumes_in_another_process_from_the_wheel(short_path):
    options = installed()
    with sidecar(short_path, **options) as server, python(PROGRAM, server.target, **options) as run:
        said = list(run.stdout)

    assert said == ["paused 1\n", "Booked Oslo, as asked: Book a trip 2\n"]


async def test_a_conversation_is_shown_searched_and_counted_once(ours, client, run):
    model = pydantic_model(("weather", {"city": "Oslo"}), "Take a coat", "And boots")
    agent = Agent(model, system_prompt="Be brief")

    @agent.tool_plain
    def weather(city: str) -> dict:
        return {"sky": "sleet"}

    await ours.save(await agent.run("What to pack?", conversation_id="trip"), scope="ana")
    await ours.save(await agent.run("More?", conversation=await ours.load("trip")))
    await ours.fork("trip", new_conversation_id="copy")
    edited = await ours.load("trip")
    edited.messages[0], edited.new_message_index = ask("What to bring?"), None
    assert len(await ours.save(edited)) == 6

    assert len(model.seen[-1]) == 5
    assert shown(client, "copy@pydantic-ai")[:3] == ["Be brief", "What to pack?", ""]
    assert shown(client)[:4] == ["What to bring?", "", '{"sky":"sleet"}', "Take a coat"]
    assert "weather" in run("show", "trip").stdout
    assert TRIP in {hit.session_id for hit in client.search("sleet", owner="ana")}
    request = client.build_request(TRIP, format="openai_chat", max_tokens=1000)
    assert request["messages"][2]["tool_call_id"] == request["messages"][1]["tool_calls"][0]["id"]
    (row,) = client.list_spend("model")
    usage = row.usage
    assert (usage.calls, usage.input_tokens, usage.cache_read_tokens) == (3, 180, 120)
    assert client.get_cost(TRIP).total_tokens == 330


async def test_caches_costs_and_rejected_attempts_are_counted(ours, client):
    usage = RequestUsage(
        input_tokens=100, cache_write_tokens=30, cache_write_1h_tokens=20, cost=Decimal("0.5")
    )
    rejected = m.ModelRequestAttempt(
        model_name="small",
        outcome="rejected",
        timestamp=NOON,
        duration=timedelta(1),
        usage=RequestUsage(output_tokens=7),
    )
    reply = answer("Hi", model_name="big", usage=usage, failed_attempts=[rejected])

    await ours.save(Conversation(conversation_id="trip", messages=[reply]))

    big, small = (row.usage for row in client.list_spend("model"))
    assert (big.input_tokens, big.cache_write_5m_tokens, big.cache_write_1h_tokens) == (70, 10, 20)
    assert (big.cost_nano_usd, small.output_tokens, small.unpriced_calls) == (500_000_000, 7, 1)


@pytest.mark.parametrize("text", ["plain \0 é", "half \ud83d"])
async def test_what_is_odd_comes_back_whole(ours, client, text):
    image = m.BinaryImage(b"\x89PNG\xff", media_type="image/png")
    parts = [
        m.ThinkingPart(text, signature="s"),
        m.FilePart(image),
        m.ToolCallPart("t", {"k": text}),
    ]
    results = [m.ToolReturnPart("t", [{"k": text}, image]), m.ToolReturnPart("t", None)]
    messages = [
        m.ModelRequest([m.UserPromptPart([text, image, m.ImageUrl("https://a.test/a.png")])]),
        m.ModelResponse(parts),
        m.ModelRequest(results),
    ]

    await ours.save(Conversation(conversation_id=text, messages=messages), scope=text)
    await ours.update(text, title=text * 500)

    assert (await ours.load(text, scope=text)).messages == messages
    assert [each.title for each in await ours.list_conversations(scope=text)] == [text * 500]
    (session,) = client.list_sessions()
    assert shown(client, session.id)[0].endswith("[image: image/png]\n\n[image]")


async def test_of_saves_that_race_one_wins_and_no_update_is_lost(ours, client):
    await saved(ours, "first")
    copies = [await ours.load("trip") for _ in range(8)]
    for number, copy in enumerate(copies):
        copy.messages.append(ask(str(number)))

    updates = [ours.update("trip", title="Oslo"), ours.update("trip", metadata={"k": 1})]
    outcomes = await asyncio.gather(*map(ours.save, copies), *updates, return_exceptions=True)

    assert sum(isinstance(each, ConversationConflict) for each in outcomes) == 7
    assert len(list(client.list_messages(TRIP, view="log"))) == 2
    record = await ours.read_record("trip")
    assert (record.title, record.metadata) == ("Oslo", {"k": 1})
    assert client.get_session(TRIP).title == "Oslo"
    await ours.update("trip", title=None)
    assert client.get_session(TRIP).title == "first"


async def test_a_fork_shares_only_its_own_history_and_outlives_its_source(ours, client):
    conversation = await saved(ours, "kept", "abandoned", scope="ana")
    await ours.branch("trip", at=1, expected_revision=conversation.revision)
    await saved(ours, "later")

    await ours.fork("trip", new_conversation_id="copy", scope="bo", source_scope="ana")
    client.erase_owner("ana")

    assert await ours.load("trip") is None
    assert (await ours.load("copy")).messages == [ask("kept"), ask("later")]
    fork = client.get_session("copy@pydantic-ai")
    assert (fork.owner, fork.parent_session_id) == ("bo", TRIP)
    assert client.compact(fork.id, strategy="tiered", max_tokens=1000).warning
    assert [each.content for each in client.list_messages(fork.id, view="log")] == ["kept", "later"]


async def test_changes_to_the_live_view_do_not_reach_the_framework(ours, client):
    texts = [f"{number} " + "word " * 50 for number in range(12)]
    await saved(ours, *texts)
    client.compact(TRIP, strategy="tiered", max_tokens=200)
    assert shown(client) != texts

    conversation = await saved(ours, "more")
    await ours.fork("trip", new_conversation_id="copy")
    await ours.branch("trip", at=11, expected_revision=conversation.revision)

    assert (await ours.load("copy")).messages == [*map(ask, texts), ask("more")]
    assert (await ours.load("trip")).messages == [*map(ask, texts[:11])]
    assert shown(client) == texts[:11]


async def test_a_turn_costs_the_same_however_much_is_stored(store):
    spy = store.spy()
    ours = ConversationStore(spy.client)
    await saved(ours, *map(str, range(1500)))
    for number in range(5):
        await saved(ours, "other", name=str(number))
    spy.responses.clear()

    conversation = await ours.load("trip", limit=2)
    conversation.messages.append(ask("more"))
    await ours.save(conversation)

    assert conversation.messages == [ask("1498"), ask("1499"), ask("more")]
    assert len(spy.responses) == 5
    assert sum(response.ByteSize() for response in spy.responses) < 10_000
