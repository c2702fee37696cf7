"""Seeded random transcripts and budgets: no overrun, no orphan, no lost anchor, no lost log."""

import json
import random
import re

import sessiondb
from sessiondb import types
from tests.support.helpers import assistant, contents, ids, user
from tests.support.transcripts import call, result

WORDS = [
    "ok",
    "error",
    "we decided",
    "def ",
    "src/a.py",
    "b.go",
    "世界",
    "\n",
    "Now ",
    " ",
    "x" * 60,
]
STRATEGIES = ["cut", "summarize", "selective", "tiered", "semantic"]


class Agent:
    """Calls tools in parallel, answers them late or never, and now and then answers no call."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.running = []
        self.made = 0

    def messages(self, count):
        return [self.message() | {"content": self.text()} for _ in range(count)]

    def text(self):
        return " ".join(self.random.choices(WORDS, k=self.random.randint(0, 12)))

    def message(self):
        roll = self.random.random()
        if self.running and roll < 0.6:
            return result(self.running.pop(self.random.randrange(len(self.running))))
        if roll < 0.25:
            self.made += 3
            new = [f"c.{self.made + n}" for n in range(self.random.randint(1, 3))]
            self.running += new
            return call(*new, group_id=self.random.choice(["", "g"]))
        if roll < 0.3:
            return result("no call")
        if roll < 0.65:
            self.running.clear()
            return user("")
        return assistant("") if roll < 0.95 else {"role": "system"}


def called(messages):
    return [made.id for message in messages for made in message.tool_calls]


def answered(messages):
    return [message.tool_call_id for message in messages if message.role == "tool"]


def assert_openai_would_accept(messages):
    awaited = []
    for message in messages:
        if message["role"] == "tool":
            assert message["tool_call_id"] == awaited.pop(0)
        else:
            assert not awaited
            awaited = [made["id"] for made in message.get("tool_calls", [])]
            assert message["content"] or awaited
    assert not awaited


def assert_anthropic_would_accept(request):
    awaited = []
    for position, message in enumerate(request["messages"]):
        blocks = message["content"]
        assert message["role"] == ("user", "assistant")[position % 2]
        assert [block.get("tool_use_id") for block in blocks[: len(awaited)]] == awaited
        assert all(block["type"] != "tool_result" for block in blocks[len(awaited) :])
        assert blocks
        assert all(block["text"].strip() for block in blocks if block["type"] == "text")
        awaited = [block["id"] for block in blocks if block["type"] == "tool_use"]
        assert all(re.fullmatch("[a-zA-Z0-9_-]+", call_id) for call_id in awaited)
    assert not awaited
    json.dumps(request)


def within(budget, attempt):
    """The outcome at this budget or, if that is refused, at the one that the refusal names."""
    try:
        return budget, attempt(budget)
    except sessiondb.FailedPrecondition as refusal:
        needed = refusal.tokens_needed
    assert needed > budget
    return needed, attempt(needed)


def check_context(client, sid, budget, anchors):
    budget, context = within(budget, lambda n: client.build_context(sid, n))
    view = list(client.list_messages(sid))

    assert client.estimate_tokens(context.messages).tokens == context.tokens <= budget
    assert answered(context.messages) == called(context.messages)
    assert set(context.unanswered_call_ids).isdisjoint(answered(view))
    carried = [m.content for m in context.messages if m.kind == types.MESSAGE_KIND_ANCHORS]
    assert carried == ["## Anchors\n" + "".join(f"- {a}\n" for a in anchors)] * bool(anchors)
    for messages in (context, view):
        assert_openai_would_accept(sessiondb.to_openai(messages))
        assert_anthropic_would_accept(sessiondb.to_anthropic(messages))


def check_compaction(client, sid, strategy, budget):
    if strategy == "cut":
        done = client.compact(sid, keep_recent_tokens=budget + 1)
    else:
        budget, done = within(
            budget, lambda n: client.compact(sid, strategy=strategy, max_tokens=n)
        )
        assert client.estimate_tokens(list(client.list_messages(sid))).tokens <= budget
    view, log = (list(client.list_messages(sid, view=name)) for name in ("live", "log"))

    paired = set(called(log)) & set(answered(log))
    assert paired & set(called(view)) == paired & set(answered(view))
    assert [name for name in ids(log) if name in ids(view)] == [
        n for n in ids(view) if n in ids(log)
    ]
    return done.compacted


def test_contexts_and_compactions_keep_their_promises(request, client):
    for number in range(6):
        agent = Agent(f"{number} {request.node.callspec.id}")
        sid, anchors, views, said = client.create_session().id, [], [], []
        for strategy in agent.random.sample(STRATEGIES, 3):
            messages = agent.messages(agent.random.randint(1, 40))
            client.append_messages(sid, messages)
            said += [message["content"] for message in messages]
            if agent.random.random() < 0.5:
                anchors.append(f"anchor {len(anchors)}")
                client.save_snapshot(sid, anchors=anchors[-1:])
                client.add_task(sid, "open")
            before = ids(client.list_messages(sid))
            if check_compaction(client, sid, strategy, agent.random.randint(0, 600)):
                views.append(before)
            for budget in (agent.random.randint(0, 400), 10_000):
                check_context(client, sid, budget, anchors)

        assert contents(client, sid, view="log") == said
        for before in reversed(views):
            client.undo_compaction(sid)
            assert ids(client.list_messages(sid))[: len(before)] == before
        assert contents(client, sid) == said
