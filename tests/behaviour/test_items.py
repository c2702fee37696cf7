"""Items go in, and come back exactly in their own format."""

import json

import pytest

import sessiondb
from tests.support.helpers import assistant, contents, fails, ids, user
from tests.support.items import (
    FORMATS,
    OUTPUTS,
    THINKING,
    THOUGHT,
    anthropic_image,
    conversation,
    conversation_of,
    function_call,
    function_output,
    holding,
    reasoning,
    text,
    tool_result,
    tool_use,
)


@pytest.fixture
def db(embedded):
    return embedded.connect()


def response(*blocks, response_id="msg_1", output_tokens=20):
    usage = {"input_tokens": 100, "output_tokens": output_tokens}
    return assistant(list(blocks), type="message", id=response_id, model="claude", usage=usage)


def ui(message_id, *parts, role="assistant"):
    return {"id": message_id, "role": role, "parts": list(parts)}


def test_every_format_comes_back_exactly(client):
    for item_format in FORMATS:
        items = conversation(item_format)
        sid = holding(client, items, item_format)

        request = client.build_request(sid, format=item_format, max_tokens=100_000)

        assert list(client.list_items(sid, format=item_format)) == items
        assert list(client.list_items(sid, format=item_format, page_size=1)) == items
        assert conversation_of(request, item_format) == items
        assert (request.context.truncated, request.context.left_out) == (False, [])


def test_a_reply_and_its_cost_are_one_commit(client, sid):
    reply = response(THINKING, tool_use("a"))

    stored = client.append_items(sid, [user("U"), reply], format="anthropic")

    assert list(client.list_items(sid, "anthropic")) == [user("U"), assistant(reply["content"])]
    assert client.get_cost(sid).total_tokens == stored.usage.total_tokens == 120
    assert [receipt.seq for receipt in stored.receipts] == [1, 2]
    with fails(sessiondb.Conflict):
        client.append_items(sid, [response(response_id="2")], "anthropic", expected_revision=1)
    assert client.get_cost(sid).total_tokens == 120


def test_batches_and_hooks_have_the_same_calls(db):
    sid, seen = db.create_session().id, []
    db.add_hook(
        "messages_appended",
        lambda txn, _: seen.append(
            (list(txn.list_items(sid, "gemini")), txn.build_request(sid, "gemini", 100))
        ),
    )

    with db.batch() as batch:
        batch.append_items(sid, [user("U")], format="openai_chat")
        request = batch.build_request(sid, format="openai_chat", max_tokens=100)

    said = [{"role": "user", "parts": [{"text": "U"}]}]
    assert request.result() == {"messages": [user("U")]}
    assert seen == [(said, {"contents": said})]


@pytest.mark.parametrize("item_format", FORMATS)
def test_an_item_is_also_readable_messages(db, item_format):
    sid = db.create_session().id
    for item in conversation(item_format):
        db.append_items(sid, item, format=item_format)

    messages = list(db.list_messages(sid))

    calls = [call for message in messages for call in message.tool_calls]
    results = [message for message in messages if message.role == "tool"]
    assert [json.loads(call.arguments)["city"] for call in calls] == ["Oslo", "Lima"]
    assert [(m.tool_call_id, m.tool_name, m.content) for m in results] == [
        (call.id, "weather", output) for call, output in zip(calls, OUTPUTS.values(), strict=True)
    ]
    assert len({call.id for call in calls}) == 2
    assert messages[1].metadata["thinking"] == THOUGHT
    assert messages[0].tokens > 300, "the image counts"


def test_geminis_results_pair_by_name_and_then_in_order(db):
    def said(role, key, *names):
        return {"role": role, "parts": [{key: {"name": name}} for name in names]}

    sid = holding(db, [said("model", "function_call", "a", "b", "a")], "gemini")
    db.append_items(sid, [said("user", "function_response", "b")], "gemini")
    db.append_items(sid, [said("user", "function_response", "a", "a")], "gemini")

    reply, *results = db.list_messages(sid)
    assert [m.tool_call_id for m in results] == [reply.tool_calls[n].id for n in (1, 0, 2)]


def test_json_stays_exact(db):
    odd = {"big": 2**70, "one": 1.0, "half": "ok \ud83d", "z": {"": [None]}, "a": "\0"}
    items = [user("ok \ud83d"), assistant([tool_use("a", odd)])]
    sid = holding(db, items, "anthropic")

    assert json.dumps(list(db.list_items(sid, "anthropic"))) == json.dumps(items)
    assert contents(db, sid)[0] == "ok \ufffd"
    assert db.build_request(sid, "anthropic", 1000)["messages"][0] == user("ok \ufffd")


def test_other_languages_get_base64_where_python_gets_bytes(db):
    sid = holding(db, conversation("bedrock")[:1], "bedrock")

    image = json.loads(db.build_context(sid, 1000, format="bedrock").request)["messages"][0]

    assert image["content"][1]["image"]["source"] == {"bytes": anthropic_image()["source"]["data"]}


@pytest.mark.parametrize(
    ("item_format", "item", "cause"),
    [
        ("anthropic", {"role": "tool", "content": "x"}, "its role is 'tool'"),
        ("anthropic", assistant("x", tool_calls=[]), 'it has "tool_calls"'),
        ("anthropic", user([{"text": "x"}]), r'content\[0\] has no "type"'),
        ("anthropic", user([text("x", "input_text")]), "belongs to another format"),
        ("anthropic", user([tool_use("a")]), "only the assistant has"),
        ("anthropic", assistant([{"type": "tool_use", "name": "x"}]), 'has no "id"'),
        ("anthropic", {"role": "user"}, 'it has no "content"'),
        ("openai_chat", assistant([tool_use("a")]), "It may be in the anthropic format"),
        ("openai_chat", {"role": "tool", "content": "x"}, 'it has no "tool_call_id"'),
        ("openai_chat", user(7), "is a number, not a string or a list"),
        ("openai_chat", {"choices": [{"delta": {}}]}, "one chunk of a stream"),
        ("openai_responses", {"type": "function_call", "name": "x"}, 'it has no "call_id"'),
        ("openai_responses", {"type": "human", "content": "x"}, "langchain format"),
        ("openai_responses", {}, 'it has no "role"'),
        ("gemini", user("x"), 'it has "content"'),
        ("gemini", ui("1", text("x"), role="user"), r'parts\[0\] has "type"'),
        ("bedrock", user([text("x")]), "belongs to another format"),
        ("bedrock", user("x"), "is a string, not a list"),
        ("ai_sdk", {"role": "user", "parts": [{"text": "x"}]}, "gemini format"),
        ("ai_sdk", user([tool_result("a", "x")]), "belongs to another format"),
        ("langchain", {"type": "remove", "id": "1"}, "RemoveMessage"),
        ("langchain", ["human", "x"], "it is a list, not an object"),
        ("openai_chat", "hello", "is not JSON"),
        ("openai_chat", '{"role": "user", "content": "x", "n": 1e999}', "too large"),
        ("openai_chat", user("x", n=float("nan")), "cannot be written as JSON"),
        ("openai_chat", user(object()), "cannot be written as JSON"),
    ],
)
def test_an_item_of_another_format_is_refused_and_nothing_is_stored(db, item_format, item, cause):
    sid = db.create_session().id

    with fails(sessiondb.InvalidArgument, match=cause) as caught:
        db.append_items(sid, [conversation(item_format)[0], item], format=item_format)

    assert caught.value.field == "items[1]"
    assert contents(db, sid, view="log") == []


def test_limits_and_arguments_are_checked(db):
    sid, deep = db.create_session().id, {}
    for _ in range(200):
        deep = {"in": deep}

    with fails(sessiondb.LimitExceeded, "TOO_DEEP"):
        db.append_items(sid, [user("x", extra=deep)], "openai_chat")
    with fails(sessiondb.InvalidArgument, match="Use one of: openai_chat, openai_responses"):
        db.list_items(sid, "openai")
    with fails(sessiondb.InvalidArgument, match="format is missing"):
        db.append_items(sid, [], None)
    with fails(sessiondb.InvalidArgument, match="from 0 to 1"):
        db.append_items(sid, [user("x")], "openai_chat", importance=2)
    with fails(sessiondb.InvalidArgument, match="call append_items"):
        db.append_messages(sid, conversation("anthropic"))


def test_a_message_is_saved_again_under_its_id(client, sid):
    asked, later = ui("u1", text("U"), role="user"), ui("u2", text("U2"), role="user")
    tool = {"type": "tool-weather", "toolCallId": "a", "input": {}}
    drafts = [
        ui("a1", text("Lo")),
        ui("a1", text("Looking"), tool | {"state": "input-available"}),
        ui("a1", text("Looking"), tool | {"state": "output-available", "output": "cold"}),
    ]
    for draft in drafts:
        client.append_items(sid, [asked, draft], format="ai_sdk")
    client.append_items(sid, [later], format="ai_sdk")
    final = ui("a1", text("Never mind"))

    stored = client.append_items(sid, [asked, final, later], format="ai_sdk")

    assert [receipt.repeated for receipt in stored.receipts] == [True, False, True]
    assert list(client.list_items(sid, "ai_sdk")) == [asked, final, later]
    assert list(client.list_items(sid, "ai_sdk", view="log")) == [asked, *drafts, later, final]
    assert contents(client, sid) == ["U", "Never mind", "U2"]


def test_ids_that_differ_by_half_a_surrogate_pair_are_two_items(db):
    items = [ui("a\ud83d", text("1")), ui("a\ud83e", text("2"))]
    sid = holding(db, items, "ai_sdk")

    db.append_items(sid, items, "ai_sdk")

    assert list(db.list_items(sid, "ai_sdk", view="log")) == items
    assert contents(db, sid) == ["1", "2"]


def test_a_fork_and_its_parent_save_their_own_versions(db):
    sid = holding(db, [ui("a", text("1")), ui("a", text("2"))], "ai_sdk")
    fork = db.fork_from_message(sid, "a").id
    assert contents(db, fork) == ["2"]

    for session_id, words in [(sid, "3"), (sid, "4"), (fork, "5"), (fork, "6")]:
        db.append_items(session_id, [ui("a", text(words))], "ai_sdk")

    assert (contents(db, sid), contents(db, fork)) == (["4"], ["6"])


def test_saving_the_whole_history_again_undoes_no_compaction_but_does_a_clear(db):
    history = [ui(f"m{n}", text(f"{n}"), role=("user", "assistant")[n % 2]) for n in range(12)]
    sid = holding(db, history, "ai_sdk")
    db.compact(sid, keep_recent=5)
    compacted = contents(db, sid)
    history[1] = ui("m1", text("edited"))

    db.append_items(sid, history, "ai_sdk")

    assert contents(db, sid) == compacted
    assert contents(db, sid, view="log")[-1] == "edited"
    db.append_items(sid, history, "ai_sdk")
    assert contents(db, sid) == compacted
    db.undo_compaction(sid)
    db.append_items(sid, history, "ai_sdk")
    assert list(db.list_items(sid, "ai_sdk")) == history
    db.clear_messages(sid)
    db.append_items(sid, history, "ai_sdk")
    assert list(db.list_items(sid, "ai_sdk")) == history


def test_a_reply_that_was_popped_after_a_compaction_can_be_written_anew(db):
    sid = holding(db, [ui(f"m{n}", text(f"{n}")) for n in range(12)], "ai_sdk")
    db.compact(sid, keep_recent=5)
    db.pop_message(sid)

    db.append_items(sid, [ui("m11", text("again"))], "ai_sdk")

    assert contents(db, sid)[-2:] == ["10", "again"]


def test_a_response_replaces_only_the_last_reply_with_its_id(db):
    sid = holding(db, [user("U"), response(text("Hel"), output_tokens=1)], "anthropic")

    db.append_items(sid, [response(text("Hello"))], "anthropic")
    db.append_items(sid, [response(text("Hello"))], "anthropic")
    assert (contents(db, sid), db.get_cost(sid).total_tokens) == (["U", "Hello"], 120)

    db.append_items(sid, [user("U2"), response(text("Again"))], "anthropic")
    db.append_items(sid, [response(text("and on"))], "anthropic")
    assert contents(db, sid) == ["U", "Hello", "U2", "Again", "and on"]


def test_placeholder_and_borrowed_ids_replace_nothing(db):
    items = [
        function_call("a") | {"id": "__fake_id__"},
        function_call("b") | {"id": "__fake_id__"},
        reasoning("rs_1"),
        {"type": "item_reference", "id": "rs_1"},
        function_call("c") | {"id": "c"},
        function_output("c", "x") | {"id": "c"},
    ]

    assert list(db.list_items(holding(db, items, "openai_responses"), "openai_responses")) == items


def test_what_a_pop_or_a_fork_leaves_of_an_item_is_still_an_item(db):
    results = [tool_result("a", [anthropic_image()]), tool_result("b", "x")]
    sid = holding(db, [user([*results, text("and?")])], "anthropic")
    fork = db.fork_from_message(sid, ids(db.list_messages(sid))[0]).id

    db.pop_message(sid)

    assert list(db.list_items(sid, "anthropic")) == [user(results)]
    assert list(db.list_items(fork, "anthropic")) == [user(results[:1])]


def test_a_payload_that_is_no_item_leaves_the_message_as_it_is(db):
    sid = db.create_session().id
    payloads = [b"\xff", b"[]", b"{}", b'{"type": 1}', b"null"]
    names = ["anthropic", "claude-code", "codex", "openai-agents/outline", "chat-message", "adk"]
    db.append_messages(
        sid, [user("U", payload=p, payload_format=n) for p in payloads for n in names]
    )

    assert list(db.list_items(sid, "openai_chat")) == [user("U")] * 30


def test_the_output_of_to_openai_goes_in_and_comes_out_the_same(db):
    source = holding(db, conversation("anthropic"), "anthropic")
    converted = sessiondb.to_openai(db.build_context(source, 10_000))
    sid = holding(db, converted, "openai_chat")

    assert list(db.list_items(sid, "openai_chat")) == converted
    assert db.build_request(sid, "openai_chat", 10_000)["messages"] == converted
    assert sessiondb.to_openai(db.build_context(sid, 10_000)) == converted
    assert sessiondb.to_anthropic(db.list_messages(source))["messages"] == conversation("anthropic")
