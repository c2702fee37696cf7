"""Items in a format other than their own, and the providers' real payloads."""

import json

import pytest

from sessiondb._transfer.importing.run import import_paths
from tests.support import api_rules
from tests.support.helpers import assistant, user
from tests.support.items import (
    ANSWER,
    ASKED,
    FORMATS,
    KEYS,
    OUTPUTS,
    PNG,
    PNG_URL,
    SAID,
    SECRET,
    THOUGHT,
    anthropic_image,
    as_json,
    conversation,
    conversation_of,
    function_call,
    holding,
    text,
    tool_result,
    tool_use,
)

ITEMS_OF_A_RESPONSE = {
    "anthropic": lambda response: [assistant(response["content"])],
    "openai_chat": lambda response: [response["choices"][0]["message"]],
    "openai_responses": lambda response: response["output"],
    "gemini": lambda response: [response["candidates"][0]["content"]],
    "bedrock": lambda response: [response["output"]["message"]],
}


@pytest.fixture
def db(embedded):
    return embedded.connect()


@pytest.mark.parametrize("source", FORMATS)
def test_text_calls_results_and_images_carry_over_and_the_rest_is_named(db, source):
    sid = holding(db, conversation(source), source)
    for target in set(FORMATS) - {source}:
        request, listing = db.build_request(sid, target, 100_000), db.list_items(sid, target)

        api_rules.check(request, target)
        sent = as_json(request)
        assert all(each in sent for each in (ASKED, PNG, SAID, "Oslo", ANSWER, *OUTPUTS.values()))
        assert not any(each in sent for each in (THOUGHT, SECRET, "hologram"))
        assert [part.kind for part in request.context.left_out] == ["reasoning", "hologram"]
        assert next(listing.pages()).left_out == request.context.left_out
        assert list(db.list_items(holding(db, listing, target), target)) == list(listing)


@pytest.mark.parametrize("item_format", ITEMS_OF_A_RESPONSE)
def test_real_requests_and_responses_come_back_equal(db, samples, item_format):
    paths = sorted((samples.parent / "providers" / item_format).glob("*.request.json"))
    for number, path in enumerate(paths):
        items = json.loads(path.read_text())[KEYS.get(item_format, "messages")]
        response = json.loads(
            path.with_name(path.name.replace(".request.", ".response.")).read_text()
        )
        sid = holding(db, items, item_format)

        assert list(db.list_items(sid, item_format)) == items, path.name
        request = db.build_request(sid, item_format, 1_000_000)
        assert conversation_of(request, item_format) == items, path.name
        db.append_items(sid, [response], item_format)
        expected = items + ITEMS_OF_A_RESPONSE[item_format](response)
        assert list(db.list_items(sid, item_format)) == expected, path.name
        other = [each for each in FORMATS if each != item_format][number % 6]
        api_rules.check(db.build_request(sid, other, 1_000_000), other)
    assert paths


def test_imported_transcripts_give_their_own_reasoning_and_images(db, samples):
    import_paths(db, [samples / "claude-code/image-result", *samples.glob("codex/*01997e76*")])
    codex, claude = "01997e76-d124-7592-9cac-2ec05abbca08", "8a2518dd-ff41-4d5f-83a1-407b03598cc6"

    to_claude = db.build_request(claude, "anthropic", 1_000_000)
    to_codex = db.build_request(codex, "openai_responses", 1_000_000)

    api_rules.anthropic(to_claude)
    api_rules.openai_responses(to_codex)
    assert '"type": "base64"' in as_json(to_claude)
    assert sum("encrypted_content" in item for item in to_codex["input"]) > 50
    assert "data:image/" in as_json(db.build_request(claude, "openai_chat", 1_000_000))


@pytest.mark.parametrize(
    ("fields", "item_format", "item"),
    [
        (
            {"payload": {"type": "assistant", "message": assistant([text("A")], id="m", usage={})}},
            ("claude-code", "anthropic"),
            assistant([text("A")]),
        ),
        (
            {
                "payload": {
                    "type": "response_item",
                    "payload": function_call("a") | {"internal_x": 1},
                }
            },
            ("codex", "openai_responses"),
            function_call("a"),
        ),
        (
            {"payload": assistant("A", reasoning_content="R", timestamp="2026-01-01")},
            ("chat-message", "openai_chat"),
            assistant("A", reasoning_content="R"),
        ),
        (
            {"payload": assistant(None, id="m", phase="final"), "content": "A"},
            ("openai-agents/outline", "openai_responses"),
            assistant("A", id="m", phase="final"),
        ),
        (
            {"payload": {"content": {"role": "model", "parts": [{"thought_signature": SECRET}]}}},
            ("adk", "gemini"),
            {"role": "model", "parts": [{"thought_signature": SECRET}]},
        ),
    ],
)
def test_payloads_that_the_first_release_stored_are_items(db, fields, item_format, item):
    sid, payload = db.create_session().id, json.dumps(fields["payload"])
    stored = assistant("") | fields | {"payload": payload, "payload_format": item_format[0]}
    db.append_messages(sid, [stored])

    assert list(db.list_items(sid, item_format[1])) == [item]


def test_an_image_that_a_result_cannot_hold_follows_all_the_results(db):
    results = [tool_result("a", [anthropic_image()]), tool_result("b", "x")]
    items = [user("U"), assistant([tool_use("a"), tool_use("b")]), user(results)]

    sent = db.build_request(holding(db, items, "anthropic"), "openai_chat", 10_000)["messages"]

    assert [message["role"] for message in sent] == ["user", "assistant", "tool", "tool", "user"]
    assert sent[-1]["content"][-1] == {"type": "image_url", "image_url": {"url": PNG_URL}}


def test_media_that_a_format_cannot_take_leaves_a_note(db):
    audio = {"type": "input_audio", "input_audio": {"data": "UklGRg==", "format": "wav"}}
    linked = {"type": "image_url", "image_url": {"url": "https://example.com/a.png"}}
    sid = holding(db, [user([audio, linked])], "openai_chat")

    claude, bedrock = (db.build_request(sid, name, 10_000) for name in ("anthropic", "bedrock"))

    assert claude["messages"][0]["content"] == [
        text("[audio: audio/wav]"),
        {"type": "image", "source": {"type": "url", "url": "https://example.com/a.png"}},
    ]
    assert bedrock["messages"][0]["content"][1] == {"text": "[image] https://example.com/a.png"}
    assert [p.kind for r in (claude, bedrock) for p in r.context.left_out] == ["audio", "image"]


def test_no_two_documents_have_one_name_for_bedrock(db):
    pdf = {"filename": "a.pdf", "file_data": "data:application/pdf;base64,JVBERi0="}
    sid = holding(db, [user([{"type": "file", "file": pdf}] * 2)], "openai_chat")

    (sent,) = db.build_request(sid, "bedrock", 10_000)["messages"]

    assert [block["document"]["name"] for block in sent["content"]] == ["a pdf", "a pdf (2)"]


def test_a_tool_that_the_provider_ran_is_owed_no_result(db):
    search = {"type": "web_search_call", "id": "ws_1", "action": {"query": "q"}}
    mcp = {"type": "mcp_call", "id": "mcp_1", "name": "ask", "arguments": "{}", "output": "42"}
    items = [user("U"), search, mcp, assistant("A")]
    sid = holding(db, items, "openai_responses")

    foreign = db.build_request(sid, "openai_chat", 1000)

    assert db.build_request(sid, "openai_responses", 1000)["input"] == items
    assert db.build_context(sid, 1000).unanswered_call_ids == []
    assert [message["content"] for message in foreign["messages"]] == ["U", None, "42", "A"]
    assert [part.kind for part in foreign.context.left_out] == ["web_search"]


def test_a_ui_message_goes_to_a_model_step_by_step(db):
    def step(call_id, **state):
        return [{"type": "step-start"}, {"type": "tool-ls", "toolCallId": call_id, **state}]

    parts = [
        *step("a", state="output-available", input={}, output={"files": 2}),
        *step("b", state="output-error", input={}, errorText="denied"),
        {"type": "data-progress", "data": 1},
        *step("c", state="input-streaming"),
        text("Done"),
    ]
    old = {"toolCallId": "d", "toolName": "ls", "state": "result", "args": {}, "result": "none"}
    items = [
        {"id": "1", "role": "user", "parts": [text("U")]},
        {"id": "2", "role": "assistant", "parts": parts},
        user("U2"),
        assistant("Empty", toolInvocations=[old]),
    ]
    sid = holding(db, items, "ai_sdk")

    sent = db.build_request(sid, "openai_chat", 1000)["messages"]

    assert list(db.list_items(sid, "ai_sdk")) == items
    api_rules.ai_sdk(db.build_request(sid, "ai_sdk", 1000))
    assert [message["content"] for message in sent] == [
        *("U", None, '{"files":2}', None, "denied", "Done"),
        *("U2", None, "none", "Empty"),
    ]


def test_another_models_call_in_the_current_turn_is_marked_for_gemini(db):
    exchange = [assistant([tool_use("a")]), user([tool_result("a", "x")])]
    sid = holding(db, [user("U"), *exchange, assistant("A"), user("U2"), *exchange], "anthropic")

    sent = db.build_request(sid, "gemini", 1000)["contents"]

    signatures = [each["parts"][0].get("thoughtSignature") for each in (sent[1], sent[-2])]
    assert signatures == [None, "skip_thought_signature_validator"]
