"""A reply's parts, calls and results stay or go together, and an oversized result is clipped."""

import json

import pytest

from sessiondb._transfer.importing.run import import_paths
from tests.support.helpers import assistant, contents, ids, user
from tests.support.items import (
    anthropic_image,
    function_call,
    function_output,
    holding,
    reasoning,
    text,
    tool_result,
    tool_use,
)
from tests.support.transcripts import call, result, texts

LONG = "HEAD " + "x" * 44_000 + " TAIL"
STRATEGIES = ["selective", "summarize", "tiered", "semantic"]


@pytest.fixture
def db(embedded):
    return embedded.connect()


def rounds():
    items = [user("Compare them")]
    for n in range(10):
        calls = [f"{n}a", f"{n}b"]
        items += [reasoning(f"rs_{n}"), *map(function_call, calls)]
        items += [function_output(call_id, "word " * 40) for call_id in calls]
    return items


def stored_at_once(db):
    return holding(db, rounds(), "openai_responses")


def stored_one_by_one(db):
    sid = db.create_session().id
    for item in rounds():
        db.append_items(sid, [item], "openai_responses")
    return sid


def stored_by_the_first_adapter(db):
    messages = list(db.list_messages(stored_at_once(db)))
    for message in messages:
        message.group_id, message.payload_format = "", "openai-agents"
    sid = db.create_session().id
    db.append_messages(sid, messages)
    return sid


def assert_whole_rounds(items):
    names = [item.get("id") or item["call_id"] for item in items if "type" in item]
    for n in range(10):
        assert sum(name in (f"rs_{n}", f"{n}a", f"{n}b") for name in names) in (0, 5)


@pytest.mark.parametrize(
    "store_it", [stored_at_once, stored_one_by_one, stored_by_the_first_adapter]
)
def test_reasoning_stays_with_its_calls(db, store_it):
    sid = store_it(db)
    compactions = [{"strategy": name, "max_tokens": n} for name in STRATEGIES for n in (400, 900)]

    for budget in range(100, 1_500, 70):
        assert_whole_rounds(db.build_request(sid, "openai_responses", budget)["input"])
        for built in (db.build_context(sid, budget), db.load_history(sid, budget)):
            assert_whole_rounds(json.loads(message.payload) for message in built.messages)
    for options in [*compactions, *({"keep_recent": n} for n in range(5, 11))]:
        assert db.compact(sid, **options).compacted
        assert_whole_rounds(db.list_items(sid, "openai_responses"))
        db.undo_compaction(sid)


def test_the_lines_of_a_streamed_reply_stay_together(db):
    sid = db.create_session().id
    reply = [assistant("Looking", group_id="g"), call("a", group_id="g"), result("a")]
    reply += [call("b", group_id="g"), result("b")]
    filler = [user("U"), assistant("A")]
    db.append_messages(sid, [m | {"tokens": 10} for m in [*filler * 2, *reply, *filler]])

    assert [len(db.build_context(sid, budget).messages) for budget in (69, 70)] == [2, 7]
    db.compact(sid, keep_recent=5)
    assert contents(db, sid)[1] == "Looking"


def test_an_oversized_result_is_clipped_in_a_context_and_never_in_the_log(client, sid):
    messages = [{"role": "system", "content": "S"}, user("U"), call("a"), result("a", content=LONG)]
    client.append_messages(sid, messages)

    context = client.build_context(sid, 8_000)
    done = client.compact(sid, max_tokens=8_000)

    for *before, clipped in (texts(context.messages), contents(client, sid)):
        assert before == ["S", "U", "call(a)"]
        assert (clipped[:4], clipped[-4:], "characters left out" in clipped) == (
            "HEAD",
            "TAIL",
            True,
        )
    assert context.clipped_message_ids == [context.messages[-1].id]
    assert max(context.tokens, done.final_tokens) <= 8_000
    assert contents(client, sid, view="log")[-1] == LONG
    client.undo_compaction(sid)
    assert contents(client, sid)[-1] == LONG


def test_an_older_oversized_result_hides_nothing_before_it(db):
    sid = db.create_session().id
    big = [result(name, content=LONG, tokens=30_000) for name in "ab"]
    db.append_messages(sid, [user("U"), call("a", "b"), *big, assistant("A"), user("U2")])

    context = db.build_context(sid, 8_000)

    assert (len(context.messages), len(context.clipped_message_ids)) == (6, 2)
    assert context.tokens <= 8_000


def test_a_result_that_a_compaction_clipped_is_clipped_in_its_item(db):
    picture = tool_result("a", [text("see"), anthropic_image()])
    items = [user("U"), assistant([tool_use("a"), tool_use("b")])]
    sid = holding(db, [*items, user([picture, tool_result("b", LONG)])], "anthropic")

    db.compact(sid, max_tokens=2_000)

    *before, answers = db.list_items(sid, "anthropic")
    assert (before, answers["content"][0]) == (items, picture)
    assert len(answers["content"][1]["content"]) < 8_000


def test_a_compaction_keeps_the_first_typed_request(db, samples):
    import_paths(db, list(samples.glob("codex/*031d3ab5*")))
    (sid,) = ids(db.list_sessions())
    typed = next(m for m in db.list_messages(sid) if m.role == "user" and m.content[0] not in "<#")

    assert db.compact(sid, max_tokens=12_000).compacted

    assert typed.id in ids(db.list_messages(sid))


@pytest.mark.parametrize("strategy", ["selective", "tiered"])
def test_a_messages_own_importance_takes_the_place_of_its_score(db, strategy):
    sid = db.create_session().id
    messages = [assistant(f"small talk {n}", tokens=100) for n in range(30)]
    messages[15]["importance"] = 1
    messages[16] |= {"content": "We decided on this", "importance": 0}
    db.append_messages(sid, [user("U"), *messages])

    db.compact(sid, strategy=strategy, max_tokens=1_200)

    assert db.score_importance(messages).importances[14:17] == [0.4, 1, 0]
    assert {"small talk 15", "We decided on this"} & set(contents(db, sid)) == {"small talk 15"}
