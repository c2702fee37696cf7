"""The formats of the Agents SDK for JavaScript and of Claude Code, which adapters build on."""

import random

import pytest

import sessiondb
from tests.support.helpers import assistant, contents, fails, user
from tests.support.items import FORMATS, conversation, holding, text, tool_result, tool_use

JS = "openai_agents_js"
CALL = {"type": "function_call", "id": "FAKE_ID", "callId": "a", "name": "f", "arguments": "{}"}
RESULT = {"type": "function_call_result", "callId": "a", "name": "f", "output": text("Sleet")}


@pytest.fixture
def db(embedded):
    return embedded.connect()


def entry(uuid, message, **fields):
    return {"type": message["role"], "uuid": uuid, "message": message, **fields}


def test_javascripts_items_come_back_exactly_and_make_a_request(client):
    items = [user("U"), CALL | {"providerData": {"signature": "s"}}, RESULT, user("V"), user("V")]
    sid = holding(client, items, JS)

    marked = client.build_request(sid, JS, 1_000, cache_markers=True)["input"]

    assert (
        list(client.list_items(sid, JS)) == client.build_request(sid, JS, 1_000)["input"] == items
    )
    assert marked[:-1] == items[:-1]
    assert marked[-1]["content"][0]["promptCacheBreakpoint"] == {"mode": "explicit"}
    assert client.build_request(sid, "openai_responses", 1_000)["input"][1:3] == [
        {"type": "function_call", "call_id": "a", "name": "f", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "a", "output": "Sleet"},
    ]


@pytest.mark.parametrize("item_format", FORMATS)
def test_any_conversation_reads_the_same_by_way_of_javascripts_items(db, item_format):
    sid = holding(db, conversation(item_format), item_format)
    direct = holding(db, list(db.list_items(sid, "openai_responses")), "openai_responses")

    by_way_of = holding(db, list(db.list_items(sid, JS)), JS)

    assert list(db.list_items(by_way_of, "anthropic")) == list(db.list_items(direct, "anthropic"))


def test_an_item_of_any_shape_is_refused_or_can_be_read_in_both_spellings(db):
    chance = random.Random(1)
    kinds = """message reasoning function_call_result function_call_output hosted_tool_call unknown
        mcp_call shell_call shell_call_output computer_call_result computer_call_output
        program_output input_image input_file image file audio input_audio refusal text""".split()  # noqa: SIM905
    keys = """role content summary output providerData callId call_id id image file data action
        caller text name input_audio""".split()  # noqa: SIM905

    def value(depth):
        if depth and chance.random() < 0.6:
            made = {key: value(depth - 1) for key in chance.sample(keys, 5)}
            made["type"] = chance.choice(kinds)
            return made if depth == 3 or chance.random() < 0.5 else [made]
        return chance.choice([None, 1, "", [], [7], "a", "user", "assistant"])

    sid, stored = db.create_session().id, 0
    with db.batch(independent=True) as batch:
        tries = [batch.append_items(sid, [value(3)], f) for f in (JS, "openai_responses") * 300]
    for each in tries:
        try:
            stored += len(each.result().receipts)
        except sessiondb.InvalidArgument:
            continue

    assert stored > 100
    assert all(list(db.list_items(sid, name)) for name in (JS, "openai_responses", "anthropic"))


def test_the_last_items_begin_with_a_whole_reply(client):
    items = [user("U"), CALL, CALL | {"callId": "b"}, RESULT, RESULT | {"callId": "b"}, user("V")]
    sid = holding(client, items, JS)

    pages = [next(client.list_items(sid, JS, last=n).pages()) for n in (0, 1, 2, 5, 6, 99)]

    assert [page.first_index for page in pages] == [6, 5, 1, 1, 0, 0]
    assert list(client.list_items(sid, JS, last=2, page_size=1)) == items[1:]
    with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
        list(client.list_items(sid, JS, last=-1))


def test_usage_can_be_left_uncounted_and_a_change_of_type_is_a_change(db):
    def reply(done):
        return {
            "id": "a",
            "role": "assistant",
            "parts": [],
            "metadata": {"usage": usage, "x": done},
        }

    sid, usage = db.create_session().id, {"inputTokens": 5}
    for done in (1, True):
        db.append_items(sid, [reply(done)], "ai_sdk", skip_usage=True)

    assert next(iter(db.list_items(sid, "ai_sdk")))["metadata"]["x"] is True
    assert db.get_cost(sid).total_tokens == 0


def test_the_javascript_sdks_usage_is_read_with_its_cache(db):
    details = [{"cached_tokens": 30}, {"cached_tokens": 10}]
    usage = {"requests": 2, "inputTokens": 100, "outputTokens": 7, "inputTokensDetails": details}

    used = db.record_usage(db.create_session().id, usage=usage).usage

    assert (used.input_tokens, used.cache_read_tokens, used.output_tokens) == (60, 40, 7)


def test_an_entry_is_stored_once_and_counted_on_its_own_day(client, sid):
    usage = {"input_tokens": 100, "output_tokens": 20}
    reply = assistant([tool_use("a"), tool_use("b")], id="msg_1", usage=usage)
    results = user([tool_result("a", "Sleet"), tool_result("b", "Sun")])
    entries = [
        {"type": "tag", "tag": "winter"},
        entry("1", reply, timestamp="2020-05-01T23:00:00-02:00"),
        entry("2", results, toolUseResult={"agentId": "x"}),
        entry("3", reply | {"id": "msg_2"}, forkedFrom={}),
        entry("4", assistant("Odd", usage={"input_tokens": -1})),
    ]
    client.append_items(sid, entries[:2], "claude_code")

    again = client.append_items(sid, [*entries[1:], entries[2]], "claude_code")

    assert [(each.seq, each.repeated) for each in again.receipts] == [
        *((2, True), (3, False), (5, False), (6, False), (3, True))
    ]
    assert list(client.list_items(sid, "claude_code", view="log")) == entries
    messages = list(client.list_messages(sid))
    assert contents(client, sid) == ["", "Sleet", "Sun", "", "Odd"]
    assert messages[1].metadata["subagent"] == f"{sid}/subagents/agent-x"
    assert [(each.day, each.usage.total_tokens) for each in client.list_spend("day")] == [
        ("2020-05-02", 120)
    ]


def test_an_entry_is_an_object_and_no_model_takes_entries(client, sid):
    with pytest.raises(sessiondb.InvalidArgument, match=r"items\[1\] is a list"):
        client.append_items(sid, [{"type": "tag"}, "[]"], "claude_code")
    with pytest.raises(sessiondb.InvalidArgument, match="Use anthropic"):
        client.build_request(sid, "claude_code", 1_000)

    assert list(client.list_messages(sid, view="log")) == []
