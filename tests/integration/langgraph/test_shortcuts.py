"""What the saver remembers between calls saves work, and never changes an answer."""

import enum
from datetime import UTC, datetime

import pytest
from langchain_core.messages import AIMessage, ChatMessage, HumanMessage, SystemMessage, ToolMessage
from langgraph.checkpoint.conformance.test_utils import generate_checkpoint
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import MessagesState

from sessiondb.adapters.langgraph import Saver, _serializing
from tests.integration.langgraph.graphs import USAGE, chat, noise, on, one_node, put_state, say
from tests.support.helpers import contents, user


class Mood(enum.StrEnum):
    GLAD = "glad"


class Note(HumanMessage):
    pass


def usual_messages():
    call = {"name": "look", "args": {"at": [1, 1.0, None, b"\xff"]}, "id": "c"}
    return [
        SystemMessage("Be brief"),
        HumanMessage([{"type": "text", "text": "é\0"}], name="ana"),
        AIMessage("", tool_calls=[call], usage_metadata=USAGE),
        ToolMessage("Found", tool_call_id="c", artifact={"rows": 2}),
    ]


def odd_messages():
    odd = [Mood.GLAD, (1, 2), {1: 2}, {3}, datetime.now(UTC), "\ud83d", HumanMessage("inner")]
    # Loading these changes them, as their validators fill in what the edit left out.
    edited = [AIMessage("a"), ToolMessage("b", tool_call_id="c")]
    edited[0].tool_calls.append({"name": "look", "args": {}, "id": "c"})
    edited[1].content = 5
    return [
        *(AIMessage("", additional_kwargs={"odd": each}) for each in odd),
        *edited,
        *(HumanMessage("", extra=1), Note("mine"), ChatMessage("", role="judge"), "text", None),
    ]


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@pytest.mark.parametrize("options", [{}, {"allowed_msgpack_modules": None}])
def test_messages_are_dumped_and_loaded_exactly_as_the_serializer_does(options):
    serde = JsonPlusSerializer(**options)
    checkpoint = generate_checkpoint(channel_values={"m": [*usual_messages(), *odd_messages()]})
    expected = serde.dumps_typed(checkpoint)

    for _ in range(3):
        assert _serializing.dump_checkpoint(serde, checkpoint) == expected
        ours, theirs = _serializing.load(serde, *expected), serde.loads_typed(expected)
        assert (ours, repr(ours)) == (theirs, repr(theirs))


def test_usual_messages_are_validated_and_dumped_only_at_first(monkeypatch):
    serde = JsonPlusSerializer()
    serialized = serde.dumps_typed(generate_checkpoint(channel_values={"m": usual_messages()}))
    _serializing.load(serde, *serialized)
    for name in ("__init__", "model_dump"):
        for message in _serializing._CLASSES.values():
            monkeypatch.setattr(message, name, None)

    loaded = _serializing.load(serde, *serialized)

    assert [m.type for m in loaded["channel_values"]["m"]] == ["system", "human", "ai", "tool"]
    assert _serializing.dump_checkpoint(serde, loaded) == serialized


def test_an_old_message_that_a_node_changes_in_place_is_saved_as_sqlite_saves_it(saver):
    def meddle(state):
        first, *rest = state["messages"]
        first.content += "!"
        first.additional_kwargs.setdefault("seen", []).append(len(rest))
        return {"messages": [AIMessage("ok", id=str(len(rest)))]} if len(rest) < 4 else {}

    def history(saver):
        graph = one_node(MessagesState, meddle, saver)
        say(graph, on("t"), noise(1, 3_000).hex(), *"abcd", durability="sync")
        return [each.values["messages"] for each in graph.get_state_history(on("t"))]

    with SqliteSaver.from_conn_string(":memory:") as reference:
        assert (ours := history(saver)) == history(reference)
    assert ours[0][0].content.endswith("!" * 5)


def test_a_turn_reads_only_its_checkpoint(store):
    spy = store.spy()
    graph = chat(Saver(spy.client))
    say(graph, on("t"), noise(1, 3_000).hex())
    requests = []
    spy.before = lambda request: requests.append(type(request).__name__)

    say(graph, on("t"), "again")

    assert requests == ["ListValuesRequest", "ListNamedValuesRequest", *["BatchRequest"] * 5]


@pytest.mark.parametrize(
    ("meanwhile", "between"),
    [
        (lambda rival, _: say(chat(rival), on("t"), "b"), ["a", "re a", "b", "re b"]),
        (lambda rival, _: rival.prune(["t"]), ["a", "re a"]),
        (lambda rival, _: rival.delete_thread("t"), []),
        (lambda r, _: (r.delete_thread("t"), say(chat(r), on("t"), "b")), ["b", "re b"]),
        (lambda _, client: client.clear_messages("t"), ["a", "re a"]),
    ],
)
def test_a_saver_notices_what_another_has_done_since(store, client, saver, meanwhile, between):
    say(chat(saver), on("t"), "a")
    meanwhile(Saver(store.connect()), client)

    assert say(chat(saver), on("t"), "z") == contents(client, "t") == [*between, "z", "re z"]


def test_a_late_checkpoint_does_not_take_the_transcript_back(store, client, saver):
    late = generate_checkpoint(checkpoint_id="2", channel_values={"messages": [user("a")]})
    saver.put(on("t"), {**late, "id": "1"}, {}, {})
    put_state(Saver(store.connect()), on("t"), {"messages": [user("a"), user("b")]})
    (shown,) = client.list_named_values(["shown"], prefix="langgraph", session_id="t")

    saver.put(on("t", checkpoint_id="1"), {**late, "id": "10"}, {}, {})

    assert client.get_value(shown.key, session_id="t") == shown
    assert contents(client, "t") == ["a", "b"]
