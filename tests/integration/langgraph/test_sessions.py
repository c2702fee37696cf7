"""A thread is an ordinary session."""

import pytest
from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage, ToolMessage
from langgraph.checkpoint.serde.encrypted import EncryptedSerializer
from langgraph.graph import MessagesState

from sessiondb.adapters.langgraph import Saver
from tests.cli.commands import Command
from tests.integration.langgraph.graphs import (
    DeltaMessages,
    Review,
    chat,
    on,
    one_node,
    put_state,
    say,
)
from tests.support.helpers import contents, ids, moment

EITHER_CHANNEL = pytest.mark.parametrize("schema", [MessagesState, DeltaMessages])


def test_list_show_search_and_cost(store, saver):
    say(chat(saver), on("trip"), "Book Lisbon", "Add a hotel")
    run = Command(store.target)

    assert "Book Lisbon" in run("list").stdout
    assert "re Add a hotel" in run("show", "trip").stdout
    assert "trip" in run("search", "lisbon").stdout
    assert "220" in run("cost", "trip").stdout


@EITHER_CHANNEL
@pytest.mark.parametrize("durability", ["async", "exit"])
def test_the_transcript_and_cost_follow_each_turn(client, saver, schema, durability):
    graph = chat(saver, schema)
    for turn, text in enumerate("abcdefg", 1):
        said = say(graph, on("t"), text, durability=durability)

        assert contents(client, "t") == contents(client, "t", view="log") == said
        assert client.get_cost("t").total_tokens == 110 * turn


@EITHER_CHANNEL
def test_time_travel_moves_the_live_view_and_the_log_keeps_both_branches(client, saver, schema):
    graph = chat(saver, schema)
    say(graph, on("t"), "a")
    fork = graph.get_state(on("t")).config
    say(graph, on("t"), "b")
    first_branch = graph.get_state(on("t")).config

    assert say(graph, fork, "c") == contents(client, "t") == ["a", "re a", "c", "re c"]
    assert "re b" in contents(client, "t", view="log")
    assert say(graph, first_branch, "d") == contents(client, "t")
    assert client.get_cost("t").total_tokens == 4 * 110


def test_trimming_keeps_the_transcript_and_an_edited_reply_replaces_the_old(client, saver):
    graph = chat(saver)
    say(graph, on("t"), "a", "b")

    graph.update_state(on("t"), {"messages": [RemoveMessage("a"), AIMessage("better", id="re b")]})
    saver.prune(["t"])

    assert contents(client, "t") == ["a", "re a", "b", "better"]


def test_tool_calls_blocks_and_cached_tokens(client, saver):
    call = {"id": "c1", "name": "weather", "args": {"city": "Oslo"}}
    blocks = [{"type": "text", "text": "Looking"}, {"type": "tool_use", **call, "input": {}}]
    usage = {"input_tokens": 100, "output_tokens": 5, "total_tokens": 105}
    usage["input_token_details"] = {"cache_read": 60, "cache_creation": 30}
    history = [
        HumanMessage([{"type": "image", "base64": b"\xff"}, "ok \ud83d"]),
        AIMessage(blocks, tool_calls=[call], usage_metadata=usage),
        ToolMessage("No such city", tool_call_id="c1", name="weather", status="error"),
    ]
    put_state(saver, on("t"), {"tags": ["a"], "history": history})

    asked, reply, result = client.list_messages("t")
    assert (asked.role, asked.content) == ("user", "[image]\n\nok ?")
    assert [(c.id, c.name, "Oslo" in c.arguments) for c in reply.tool_calls] == [
        ("c1", "weather", 1)
    ]
    assert (result.role, result.tool_call_id, result.tool_is_error) == ("tool", "c1", True)
    tokens = client.get_stats().tokens
    assert (tokens.input, tokens.cache_read, tokens.cache_creation, tokens.output) == (
        10,
        60,
        30,
        5,
    )


def test_plain_dicts_that_repeat_are_each_a_message(client, saver):
    config, messages = on("t"), []
    for text in ["go", "ok", "go", "ok", "ok"]:
        messages.append({"role": "user", "content": text})
        config = put_state(saver, config, {"messages": messages})

    assert contents(client, "t", view="log") == ["go", "ok", "go", "ok", "ok"]


def test_no_state_is_too_odd_to_be_stored(saver):
    odd = [None, 3, {}, [], {"role": " ", "content": 1}, {"role": "tool", "content": None}]
    odd += [{"role": "ai", "content": {1: b"x"}, "tool_calls": [3, {"function": 4}, {"id": []}]}]
    odd += [{"role": "ai", "content": "", "id": [], "usage_metadata": {"input_tokens": -1}}]
    for messages in (odd, *odd, "text", [{"role": "user", "content": "x" * 2_000_000}]):
        config = put_state(saver, on("t"), {"messages": messages})

        assert saver.get_tuple(config).checkpoint["channel_values"] == {"messages": messages}


def test_a_subgraphs_calls_are_counted_once_whether_or_not_its_messages_are_shared(client, saver):
    inner = chat(None)
    private = one_node(Review, lambda _: {"verdict": say(inner, None, "a")[-1]}, saver)

    private.invoke({"verdict": ""}, on("private"))
    say(one_node(MessagesState, inner, saver), on("shared"), "a", "b")

    assert (contents(client, "private"), client.get_cost("private").total_tokens) == ([], 110)
    assert (len(contents(client, "shared")), client.get_cost("shared").total_tokens) == (4, 220)


@EITHER_CHANNEL
def test_a_copy_has_the_transcript_and_spends_nothing(client, saver, schema):
    said = say(chat(saver, schema), on("t"), *"abcd")

    saver.copy_thread("t", "copy")

    assert contents(client, "copy") == said
    assert (client.get_cost("copy").total_tokens, client.get_stats().tokens.output) == (0, 40)


def test_what_others_do_to_the_transcript_never_reaches_the_thread(client, saver):
    graph = chat(saver)
    say(graph, on("t"), "a")
    client.append_messages("t", [{"role": "system", "content": "note"}])
    say(graph, on("t"), "b")
    assert contents(client, "t") == ["a", "re a", "note", "b", "re b"]

    client.rewrite_messages("t", [])

    assert say(graph, on("t"), "c") == ["a", "re a", "b", "re b", "c", "re c"]


def test_a_session_made_beforehand_keeps_its_settings(client, saver):
    client.create_session(
        session_id="t", title="Mine", owner="o", labels={"team": "x"}, hidden=True
    )

    say(chat(saver), on("t"), "a")

    session = client.get_session("t")
    assert (session.title, session.owner, session.labels["team"]) == ("Mine", "o", "x")
    assert len(list(saver.list(None))) == 3


def test_a_thread_without_messages_still_shows_when_it_was_used(client, saver, clock):
    config = put_state(saver, on("t"), {"n": 1})
    later = clock.advance(hours=1)
    put_state(saver, config, {"n": 2})

    assert moment(client.get_session("t").updated_at) == later


def test_deleting_either_deletes_both_and_other_sessions_are_safe(client, saver, sid):
    graph = chat(saver)
    for thread_id in "tu":
        say(graph, on(thread_id), "a")

    client.delete_session("t")
    saver.delete_thread("u")
    saver.delete_thread(sid)

    assert (list(saver.list(None)), ids(client.list_sessions())) == ([], [sid])
    assert say(graph, on("t"), "b") == ["b", "re b"]


def test_encrypted_state_leaves_no_text_in_the_session(client):
    class Reversed:
        def encrypt(self, plaintext):
            return "reversed", plaintext[::-1]

        def decrypt(self, name, ciphertext):
            return ciphertext[::-1]

    graph = chat(Saver(client, serde=EncryptedSerializer(Reversed())))

    assert say(graph, on("t"), "secret", "b")[0] == "secret"
    assert (contents(client, "t"), client.get_session("t").title) == ([], "")
    assert not any(b"secret" in value.data for value in client.list_values(session_id="t"))
