"""`build_request`: within its budget, acceptable to the API, and steady from turn to turn."""

import base64
import json
import random
import re

import pytest

import sessiondb
from sessiondb_engine.domains.context import request as building
from sessiondb_engine.domains.transcripts.segments import MESSAGES
from tests.support import api_rules
from tests.support.helpers import assistant, fails, user
from tests.support.items import (
    FORMATS,
    THINKING,
    anthropic_image,
    as_json,
    conversation,
    conversation_of,
    function_call,
    function_output,
    holding,
    png,
    reasoning,
    text,
    tool_result,
    tool_use,
)
from tests.support.transcripts import call, result

SYSTEM = {"role": "system", "content": "You fix bugs."}
LONG = "HEAD " + "the line of a log file\n" * 2_000 + " TAIL"


@pytest.fixture
def db(embedded):
    return embedded.connect()


def session(db, *messages):
    sid = db.create_session().id
    db.append_messages(sid, messages)
    return sid


def work(count, start=0, words=60):
    return [
        message
        for n in range(start, start + count)
        for message in (call(f"c{n}"), result(f"c{n}", content=f"step {n} " + "word " * words))
    ]


@pytest.mark.parametrize("item_format", FORMATS)
def test_an_oversized_result_is_clipped(db, item_format):
    sid = session(db, SYSTEM, user("Read the log"), call("a"), result("a", content=LONG, id="big"))

    request = db.build_request(sid, item_format, 8_000)

    api_rules.check(request, item_format)
    sent = as_json(request)
    assert all(each in sent for each in ("You fix", "Read the log", "HEAD", "left out", "TAIL"))
    assert 3_000 < request.context.tokens <= 8_000
    assert request.context.clipped_message_ids == ["big"]
    assert json.dumps(LONG) in as_json(db.build_request(sid, item_format, 20_000))


def test_clipping_keeps_the_signed_reply_and_the_other_results(db):
    reply = assistant([THINKING, tool_use("a"), tool_use("b")])
    small = tool_result("a", [anthropic_image()])
    sid = holding(db, [user("U"), reply, user([small, tool_result("b", LONG)])], "anthropic")

    sent = db.build_request(sid, "anthropic", 4_000)["messages"]

    assert (sent[1], sent[2]["content"][0]) == (reply, small)
    assert len(sent[2]["content"][1]["content"]) < len(LONG) // 4


def test_a_reply_that_is_itself_too_large_is_clipped_in_a_way_that_its_api_takes(db):
    def sent(name, *items):
        request = db.build_request(holding(db, [user("U"), *items], name), name, 1_000)
        api_rules.check(request, name)
        return conversation_of(request, name)[1:], [part.kind for part in request.context.left_out]

    answer = user([tool_result("a", "ok")])
    (reply, last), _ = sent("anthropic", assistant([THINKING, tool_use("a", {"f": LONG})]), answer)
    assert (reply["content"][0], last) == (THINKING, answer)

    writing = function_call("a", LONG) | {"id": "fc"}
    items, _ = sent("openai_responses", reasoning("rs"), writing, function_output("a", "ok"))
    assert [item.get("id") for item in items] == ["rs", "fc", None]

    items, left_out = sent("openai_responses", reasoning("rs"), assistant(LONG, id="msg"))
    assert ([item.get("id") for item in items], left_out) == ([None], ["reasoning"])

    search = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {}}
    page = {"type": "web_search_result", "title": "T", "url": "u", "encrypted_content": LONG}
    found = {"type": "web_search_tool_result", "tool_use_id": "s", "content": [page]}
    items, _ = sent("anthropic", assistant([search, found, text("ANSWER")]), user("More"))
    assert items[-2:] == [assistant([text("ANSWER")]), user("More")]


def shell_output(stdout):
    return [{"stdout": stdout, "stderr": "", "outcome": {"type": "exit", "exit_code": 1}}]


def with_marks(value):
    """With "clipped" in the place of each text that was."""
    if isinstance(value, dict):
        return {key: with_marks(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(with_marks, value))
    is_clipped = re.search("HEAD.*left out.*TAIL", str(value), re.DOTALL)
    return "clipped" if is_clipped else value


@pytest.mark.parametrize(
    ("item_format", "reply", "answer"),
    [
        (
            "openai_responses",
            {"type": "shell_call", "call_id": "a", "action": {"commands": ["cat log"]}},
            lambda said: {
                "type": "shell_call_output",
                "call_id": "a",
                "output": shell_output(said),
            },
        ),
        (
            "openai_responses",
            {"type": "apply_patch_call", "call_id": "a", "operation": {"type": "delete_file"}},
            lambda said: (
                function_output("a", said) | {"type": "apply_patch_call_output", "status": "failed"}
            ),
        ),
        (
            "openai_responses",
            function_call("a") | {"namespace": "crm"},
            lambda said: function_output("a", said) | {"namespace": "crm"},
        ),
        (
            "openai_chat",
            assistant(None, function_call={"name": "read", "arguments": "{}"}),
            lambda said: {"role": "function", "name": "read", "content": said},
        ),
        (
            "anthropic",
            assistant([tool_use("a") | {"toolset_name": "browser"}]),
            lambda said: user([tool_result("a", said) | {"toolset_name": "browser"}]),
        ),
    ],
)
def test_a_clipped_result_has_the_shape_that_its_call_needs(db, item_format, reply, answer):
    sid = holding(db, [user("U"), reply, answer(LONG)], item_format)

    sent = conversation_of(db.build_request(sid, item_format, 3_000), item_format)

    assert with_marks(sent) == [user("U"), reply, answer("clipped")]


def test_a_clipped_call_keeps_its_signature(db):
    def reply(arguments):
        function = {"name": "write", "arguments": arguments}
        signed = {"extra_content": {"google": {"thought_signature": "c2ln"}}}
        return assistant(None, tool_calls=[{"id": "a", "function": function, **signed}])

    answer = {"role": "tool", "tool_call_id": "a", "content": "ok"}
    sid = holding(db, [user("U"), reply(json.dumps({"text": LONG})), answer], "openai_chat")

    sent = db.build_request(sid, "openai_chat", 3_000)["messages"]

    assert with_marks(sent) == [user("U"), reply("clipped"), answer]


def test_a_hosted_calls_large_output_does_not_take_the_agents_result_with_it(db):
    hosted = {"type": "mcp_call", "id": "mcp_1", "name": "read", "arguments": "{}", "output": LONG}
    items = [user("U"), hosted, function_call("a"), function_output("a", "ok")]

    request = db.build_request(holding(db, items, "openai_responses"), "openai_responses", 3_000)

    api_rules.openai_responses(request)
    assert with_marks(request["input"][-2:]) == [function_output("mcp_1", "clipped"), items[-1]]


def test_no_budget_parts_reasoning_from_the_item_that_followed_it(db):
    said = assistant([text("word " * 40, "output_text")], type="message", id="msg")
    items = [user("U"), reasoning("rs"), said, function_call("a"), function_output("a", "ok")]
    sid = holding(db, items, "openai_responses")

    for budget in range(60, 260, 10):
        sent = db.build_request(sid, "openai_responses", budget)["input"]
        assert (reasoning("rs") in sent) == (said in sent) == (items[-1] in sent)
    assert sent == items


def test_a_request_of_many_short_blocks_is_clipped(db):
    passages = [text(f"Passage {n} of the manual") for n in range(600)]
    sid = holding(db, [user([text("HEAD"), *passages, text("TAIL")])], "anthropic")

    request = db.build_request(sid, "anthropic", 2_000)

    assert with_marks(request["messages"]) == [user([text("clipped")])]
    assert 1_000 < request.context.tokens <= 2_000


def test_an_artifact_takes_no_room(db):
    reply = {"type": "ai", "content": "", "tool_calls": [{"id": "a", "name": "find", "args": {}}]}
    answer = {"type": "tool", "tool_call_id": "a", "content": "Found", "artifact": [LONG]}
    items = [user("U"), reply, answer]

    assert db.build_request(holding(db, items, "langchain"), "langchain", 500)["messages"] == items


def test_reasoning_images_and_tools_are_counted(db):
    def cost(*blocks, role=user, **options):
        sid = holding(db, [user("U"), role([*blocks, text("x")])], "anthropic")
        return db.build_request(sid, "anthropic", 100_000, **options).context.tokens

    photo = anthropic_image(base64.b64encode(png(1500, 1000)).decode())
    tools = [{"name": "weather", "description": "word " * 500, "input_schema": {}}]

    assert cost(THINKING | {"thinking": "word " * 500}, role=assistant) > cost() + 500
    assert cost() + 300 < cost(anthropic_image()) < cost() + 350
    assert cost() + 2_000 < cost(photo) < cost() + 2_050
    assert cost(tools=tools) > cost() + 500
    with fails(sessiondb.InvalidArgument, match="only applies with a format"):
        db.build_context(session(db), 100, tools=tools)


def test_a_callers_own_count_is_respected(db):
    sid = session(db, user("U"), *(assistant(f"{n}", tokens=400) for n in range(50)))

    assert len(db.build_request(sid, "openai_chat", 2_000)["messages"]) < 8


def test_cache_markers_end_the_system_prompt_and_the_stable_part(db):
    sid = session(db, SYSTEM, user("U"), call("a"), result("a"))
    db.add_task(sid, "Ship")

    def built(item_format):
        return db.build_request(sid, item_format, 1_000, cache_markers=True)

    marker, point = {"type": "ephemeral"}, {"cachePoint": {"type": "default"}}
    assert built("anthropic")["system"] == [text("You fix bugs.") | {"cache_control": marker}]
    answer, plan = built("anthropic")["messages"][-1]["content"]
    assert (answer["cache_control"], "Ship" in plan["text"], len(plan)) == (marker, True, 2)
    assert built("bedrock")["system"][-1] == built("bedrock")["messages"][-1]["content"][1] == point
    for item_format, key in [("openai_chat", "breakpoint"), ("ai_sdk", "cacheControl")]:
        messages = built(item_format).get("system", []) + built(item_format)["messages"]
        assert [key in as_json(each) for each in messages] == [True, False, False, True, False]
    assert db.build_request(sid, "ai_sdk", 1_000)["system"] == "You fix bugs."
    assert "cache" not in as_json(db.build_request(sid, "anthropic", 1_000))


def test_stored_cache_markers_never_add_up_to_too_many(db):
    marked = [text("x") | {"cache_control": {"type": "ephemeral", "ttl": "1h"}}]
    sid = holding(db, [SYSTEM, *[user(marked), assistant("A")] * 6, user("U")], "anthropic")

    request = db.build_request(sid, "anthropic", 10_000, cache_markers=True)

    api_rules.anthropic(request)
    assert request["system"][0]["cache_control"]["ttl"] == "1h"


INJECTED = [
    "<never_seen_before a='1'>\nrules <b>here</b>\n</never_seen_before>",
    "# RULES.md instructions for /repo\n\n<X>\nQuote <X> as </X> does.\n</X>",
    "<one>1</one>\n<two/>",
    "[Request interrupted by user]",
]


@pytest.mark.parametrize("strategy", [None, "cut", "selective", "summarize"])
def test_the_first_and_the_latest_typed_request_are_always_there(db, strategy):
    noise = [user(each) for each in INJECTED]
    first, latest = user("FIRST request"), user("<note>x</note> LATEST request")
    sid = session(
        db, SYSTEM, *noise, first, *work(40), user("Other"), latest, *noise, *work(40, 40)
    )
    for start in (80, 120) if strategy else ():
        db.compact(sid, strategy=strategy, **({} if strategy == "cut" else {"max_tokens": 1_000}))
        db.append_messages(sid, work(40, start))
    fork = db.fork_from_message(sid, next(iter(db.list_messages(sid, last=1))).id).id

    for session_id in (sid, fork):
        sent = db.build_request(session_id, "openai_chat", 1_500)["messages"]
        assert [message for message in sent if message["role"] == "user"] == [first, latest]
        assert sent[-1]["role"] == "tool"


def test_a_cleared_request_does_not_come_back(db):
    sid = session(db, user("OLD"), *work(30))
    db.compact(sid)
    db.clear_messages(sid)
    db.append_messages(sid, [user("<task>NEW</task>"), *work(30)])

    sent = as_json(db.build_request(sid, "anthropic", 1_000))

    assert ("OLD" in sent, "NEW" in sent) == (False, True)


def test_only_a_system_prompt_makes_a_budget_too_small(db):
    summary = {"role": "system", "kind": "summary", "content": LONG}
    sid = session(db, user(f"FIRST {LONG}"), summary, *work(3), user(f"LATEST {LONG}"))
    db.add_task(sid, "word " * 2_000)

    for budget in (150, 600, 5_000):
        request = db.build_request(sid, "anthropic", budget)
        assert request.context.tokens <= budget
        assert all(each in as_json(request) for each in ("FIRST", "LATEST"))
    with fails(sessiondb.FailedPrecondition, "BUDGET_TOO_SMALL") as caught:
        db.build_request(sid, "anthropic", 5_000, system_prompt=LONG)
    needed = caught.value.tokens_needed
    assert db.build_request(sid, "anthropic", needed, system_prompt=LONG)["system"] == LONG


def test_a_request_that_was_just_typed_gets_all_the_room(db):
    document = "word " * 3_300
    sid = session(db, user("U"), *work(20), user(document))

    assert db.build_request(sid, "openai_chat", 4_000)["messages"][-1] == user(document)


@pytest.mark.parametrize("blank", ["", " \n"])
def test_a_blank_message_does_not_end_a_request_on_the_assistant(db, blank):
    messages = [user("U"), assistant("A"), user(blank)]
    sessions = [session(db, *messages), holding(db, messages, "anthropic")]

    assert sessiondb.to_anthropic(messages)["messages"][-1]["role"] == "user"
    for sid in sessions:
        for item_format in ("anthropic", "bedrock", "gemini", "openai_chat"):
            request = db.build_request(sid, item_format, 1_000)
            api_rules.check(request, item_format)
            assert conversation_of(request, item_format)[-1]["role"] == "user"


@pytest.mark.parametrize(
    "pasted",
    [
        lambda plan: {"role": "system", "content": plan},
        lambda plan: user(plan),
        lambda plan: user(f"Before\n\n{plan}\nAfter"),
    ],
)
def test_a_pasted_plan_is_said_once_and_as_it_is_now(db, pasted):
    sid = session(db, user("U"), assistant("A"))
    tasks = [{"id": "1", "title": "Reproduce"}, {"id": "2", "title": "Repair"}]
    db.save_tasks(sid, {"plan": {"goal": "Fix\nit"}, "tasks": tasks})
    message = pasted(db.format_tasks_for_injection(sid).text)
    db.append_messages(sid, [message, user("Go on")])
    db.update_task(sid, "1", status="completed")

    request = db.build_request(sid, "openai_chat", 1_000)

    sent = as_json(request)
    assert (sent.count("Active Plan"), sent.count("Reproduce"), sent.count("Repair")) == (1, 0, 1)
    assert request["messages"][-1]["content"] == db.format_tasks_for_injection(sid).text
    assert all((word in sent) == (word in message["content"]) for word in ("Before", "After"))


@pytest.mark.parametrize("item_format", FORMATS)
def test_a_call_with_no_result_is_answered_in_its_own_format(db, item_format):
    items = conversation(item_format)
    called = next(n for n, item in enumerate(items) if "3 degrees" in as_json(item))
    sid = holding(db, items[:called], item_format)

    request = db.build_request(sid, item_format, 10_000)

    api_rules.check(request, item_format)
    assert conversation_of(request, item_format)[:called] == items[:called]
    assert as_json(request).count("outcome is unknown") == 2
    assert len(request.context.unanswered_call_ids) == 2


def test_what_an_api_would_refuse_of_its_own_items_is_repaired(db):
    claude = [
        *(assistant("Hello"), user([text("x"), tool_result("gone", "x")]), assistant([])),
        *(user("U"), assistant([THINKING]), user("U"), assistant([tool_use("a"), tool_use("b")])),
        *(user([text("U"), tool_result("b", [text("")])]), user([tool_result("a", "x")])),
        *(assistant([text(""), tool_use("a")]), user([tool_result("a", "again")])),
    ]
    custom = {"type": "custom_tool_call", "call_id": "c", "name": "patch", "input": "x"}
    custom["id"] = "__fake_id__"
    click = {"type": "computer_call", "id": "cu_1", "call_id": "d", "action": {}}
    gpt = [user("U"), reasoning("rs_1"), user("U"), custom, user("U"), reasoning("rs_2"), click]

    api_rules.anthropic(db.build_request(holding(db, claude, "anthropic"), "anthropic", 10_000))
    request = db.build_request(holding(db, gpt, "openai_responses"), "openai_responses", 10_000)
    api_rules.openai_responses(request)
    assert request["input"][-2] == function_call("d") | {"name": "computer"}


def test_a_reply_with_nothing_in_it_is_not_sent(db):
    items = [user("U"), assistant(None, refusal=None, tool_calls=None), user("Again")]
    sid = holding(db, items, "openai_chat")

    assert db.build_request(sid, "openai_chat", 500)["messages"] == [user("U"), user("Again")]
    assert list(db.list_items(sid, "openai_chat")) == items


def test_the_chunks_of_a_gemini_stream_are_all_sent_and_in_order(db):
    asked, reply, answers, _ = conversation("gemini")
    chunks = [{"role": "model", "parts": [part]} for part in [*reply["parts"], {"text": ""}]]
    sid = holding(db, [asked], "gemini")

    for chunk in chunks:
        db.append_items(sid, [{"responseId": "r", "candidates": [{"content": chunk}]}], "gemini")
    db.append_items(sid, [answers], "gemini")

    assert db.build_request(sid, "gemini", 5_000)["contents"] == [asked, *chunks, answers]


def test_a_paused_reply_stays_last_and_stays_with_its_result(db):
    began = assistant([{"type": "server_tool_use", "id": "s", "name": "web_search", "input": {}}])
    ended = assistant([{"type": "web_search_tool_result", "tool_use_id": "s", "content": []}])
    sid = holding(db, [user("U"), began], "anthropic")
    db.add_task(sid, "Ship")

    assert db.build_request(sid, "anthropic", 1_000)["messages"] == [user("U"), began]
    db.append_items(sid, [ended], "anthropic")
    assert db.build_request(sid, "anthropic", 1_000)["messages"][:3] == [user("U"), began, ended]


@pytest.mark.parametrize("seed", range(4))
def test_any_mixture_of_formats_makes_an_acceptable_request(db, seed):
    roll, sid = random.Random(seed), session(db, SYSTEM)
    for turn in range(8):
        source = roll.choice(FORMATS)
        items = conversation(source)
        items = items[: roll.randint(1, len(items))]
        db.append_items(
            sid,
            [
                item | {"id": f"i{turn}.{n}"} if "id" in item else item
                for n, item in enumerate(items)
            ],
            source,
        )
        db.append_messages(sid, work(roll.randrange(3), turn * 3, roll.choice([5, 500, 3_000])))
        if roll.random() < 0.3:
            roll.choice([db.pop_message, lambda s: db.compact(s, keep_recent=5)])(sid)
        for target in roll.sample(FORMATS, 3):
            budget = roll.choice([300, 1_000, 3_000, 50_000])
            request = db.build_request(sid, target, budget, cache_markers=seed % 2 == 0)
            api_rules.check(request, target)
            assert request.context.tokens <= budget


def test_a_request_reads_no_more_of_a_long_run_than_of_a_short_one(db, monkeypatch):
    def run(first, count):
        calls = [f"c{n}" for n in range(first, first + count)]
        steps = ([reasoning(f"rs_{n}"), function_call(n), function_output(n, "ok")] for n in calls)
        return [user("Go on"), *(item for step in steps for item in step)]

    sid = holding(db, run(0, 500) + run(500, 1), "openai_responses")
    decode, decoded = MESSAGES.decode, set()
    monkeypatch.setattr(MESSAGES, "decode", lambda row: decoded.add(row) or decode(row))

    assert db.build_request(sid, "openai_responses", 500).context.truncated
    assert len(decoded) < 500


@pytest.mark.parametrize("seed", range(4))
def test_passing_over_old_messages_changes_no_request(db, monkeypatch, seed):
    roll, sid = random.Random(seed), session(db, SYSTEM, user("Fix it"))
    reach, counts = building.out_of_reach, []
    oddities = [
        [call("unanswered")],
        [result("orphan")],
        [call("no id of an API's"), result("no id of an API's")],
        [call("again"), result("again")],
        [assistant("Done"), user(" ")],
        [call("large"), result("large", content=LONG)],
    ]

    def noted(*arguments):
        counts.append((found := reach(*arguments))[0])
        return found

    for turn in range(25):
        db.append_messages(sid, [user("Go on"), *work(roll.randrange(6), 6 * turn)])
        if roll.random() < 0.2:
            db.append_messages(sid, roll.choice(oddities))
        asked = sid, roll.choice(FORMATS), roll.choice([600, 1_500])
        monkeypatch.setattr(building, "out_of_reach", lambda *_: (0, []))
        expected = db.build_request(*asked).context
        monkeypatch.setattr(building, "out_of_reach", noted)
        assert db.build_request(*asked).context == expected

    assert sum(map(bool, counts)) > 2
