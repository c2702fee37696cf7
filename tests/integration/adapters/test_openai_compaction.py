"""The SDK's wrappers do around our session what they do around its own."""

from types import SimpleNamespace

import pytest

from tests.integration.adapters.models import openai_model
from tests.integration.adapters.openai_items import call, output, user

pytest.importorskip("agents")

from agents import Agent, Runner, SQLiteSession
from agents.memory import OpenAIResponsesCompactionSession

from sessiondb.adapters.openai_agents import Session

SUMMARY = {"type": "compaction", "encrypted_content": "abc"}
HISTORY = [user("1"), call("c"), output("c"), user("2"), user("3")]


def compacting(session, meanwhile=None):
    async def compact(**request):
        if meanwhile:
            await meanwhile(session)
        return SimpleNamespace(output=[SUMMARY], usage=None)

    return OpenAIResponsesCompactionSession(
        "s",
        session,
        client=SimpleNamespace(responses=SimpleNamespace(compact=compact)),
        compaction_mode="input",
        should_trigger_compaction=lambda _: True,
    )


async def add(session):
    await session.add_items([user("meanwhile")])


async def add_and_pop(session):
    await add(session)
    await session.pop_item()


async def clear(session):
    await session.clear_session()


async def one_turn(session, wrap):
    """What the model was sent, and what is stored afterwards."""
    model = openai_model("Done")
    await session.add_items(HISTORY)
    await Runner.run(Agent(name="a", model=model), "4", session=wrap(session))
    return model.calls[0].input, await session.get_items(100)


@pytest.mark.parametrize(
    ("limit", "meanwhile", "last"),
    [
        (None, None, [SUMMARY]),
        (None, add, [user("meanwhile")]),
        (None, add_and_pop, [SUMMARY]),
        (None, clear, []),
        (3, None, [SUMMARY]),
        (3, add, [user("meanwhile")]),
    ],
)
async def test_the_runners_compaction_is_that_of_sqlite_session(client, limit, meanwhile, last):
    settings = {"session_settings": {"limit": limit}}
    theirs = SQLiteSession("s", **settings)

    def wrap(session):
        return compacting(session, meanwhile)

    sent, stored = await one_turn(Session("s", client, **settings), wrap)

    assert (sent, stored) == await one_turn(theirs, wrap)
    assert stored[-1:] == last
    assert (output("c") in sent) == (call("c") in sent)
    theirs.close()


async def test_encrypted_items_are_compacted_and_the_expired_ones_dropped(client):
    pytest.importorskip("cryptography")
    from agents.extensions.memory import EncryptedSession

    plain = Session("s", client)
    session = EncryptedSession("s", compacting(plain), encryption_key="key", ttl=600)
    await session.add_items([user("old")])
    stale = await plain.pop_item()
    stale["payload"] = session.cipher.encrypt_at_time(b"{}", 0).decode()
    await plain.add_items([stale] * 9)

    await Runner.run(Agent(name="a", model=openai_model("Done")), "1", session=session)

    assert await session.get_items() == [SUMMARY]
    assert len(await plain.get_items()) == 1


async def test_compaction_does_not_go_around_a_subclass(client):
    class Marking(Session):
        async def add_items(self, items):
            await super().add_items([{**item, "seen": True} for item in items])

    session = Marking("s", client)
    await session.add_items([user("1")])

    await compacting(session).run_compaction({"force": True})

    assert await session.get_items() == [{**SUMMARY, "seen": True}]
