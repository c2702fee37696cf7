import re

import sessiondb
from sessiondb import types
from tests.support.helpers import assistant, contents, fails, user
from tests.support.transcripts import call, result

LOGIN = [
    message | {"id": str(index), "tokens": 100}
    for index, message in enumerate(
        [
            user("Fix login"),
            assistant("Looking"),
            assistant("Read src/auth.py", tool_calls=[{"id": "c", "name": "read"}]),
            result("c", content="Error: bad token", tool_name="read"),
            assistant("I decided to retry"),
            user("Now add tests"),
            *((user if index % 2 else assistant)("ok") for index in range(6, 15)),
        ]
    )
]


def session_of(client, messages):
    session_id = client.create_session().id
    client.append_messages(session_id, messages)
    return session_id


def shorthand(messages):
    """Such as `0 S6 7`: ids, and for a summary its form and how many messages it stands for."""
    forms = {"Summary": "S", "Compressed": "B"}
    headings = ((re.match(r"\[(\w+): (\d+)", m.content), m.id) for m in messages)
    return " ".join(forms[found[1]] + found[2] if found else name for found, name in headings)


def test_importance(client):
    def score(message, position=5):
        messages = [assistant("")] * 20
        messages[position] = message
        return client.score_importance(messages).importances[position]

    assert (score(user("hi"), 0), score(assistant("hi"), 0), score(assistant(""), 15)) == (
        1,
        0.4,
        1,
    )
    assert (score(result("c", content="build FAILED")), score(result("c", content="42 lines"))) == (
        0.9,
        0.3,
    )
    assert score(assistant("We will use LMDB")) == score(assistant("\uff2cet\u2019s use it")) == 0.8
    assert (score(assistant("def f(): pass")), score(assistant("DEF f"))) == (0.7, 0.4)
    assert score(user("an error?")) == 0.4
    assert (
        score(call("c")) == score(assistant("", tool_name="t")) == score({"role": "system"}) == 0.5
    )
    assert client.score_importance(LOGIN).importances == [
        1,
        0.4,
        0.5,
        0.9,
        0.8,
        *[0.4] * 5,
        *[1] * 5,
    ]


def test_blocks_files_and_key_facts(client):
    def block(*texts, **options):
        return client.summarize_block([assistant(text) for text in texts], **options)

    assert client.summarize_block(LOGIN[1:5]) == types.CompactedBlock(
        summary="debugging",
        original_count=4,
        key_facts=[
            "Modified: src/auth.py",
            "Error: Error: bad token",
            "Decision: I decided to retry",
        ],
        files_discussed=["src/auth.py"],
        tool_call_summary="read(1)",
        tokens_saved=381,
    )
    assert block() == types.CompactedBlock()
    assert block("see a.py, then db.go. https://x.io/y .py").files_discussed == ["a.py", "db.go"]
    assert block("ß\n panic: nil map \nfatal", "panic: nil map").key_facts == [
        "Error: panic: nil map"
    ]
    assert block("style guide " + "é" * 99).key_facts == [f"Convention: style guide {'é' * 88}..."]
    assert (block("import os").summary, block("hm").summary) == ("code discussion", "planning")
    assert block("ОШИБКА", "error", signals={"error": ["ошибка"]}).key_facts == ["Error: ОШИБКА"]
    calls = [{"name": name, "arguments": {"paths": [f"lib/{name}.rs"]}} for name in "baab"]
    busy = client.summarize_block([assistant("", tool_calls=calls)])
    assert (busy.summary, busy.tool_call_summary) == ("tool executions", "a(2), b(2)")
    assert busy.files_discussed == ["lib/b.rs", "lib/a.rs"]


def test_each_strategy_on_one_transcript(client):
    def compact(strategy, budget, **options):
        sid = session_of(client, LOGIN)
        done = client.compact(sid, strategy=strategy, max_tokens=budget, **options)
        view = list(client.list_messages(sid))
        assert done.final_tokens == sum(message.tokens for message in view)
        assert done.tokens_saved == sum(block.tokens_saved for block in done.blocks)
        assert len(contents(client, sid, view="log")) == 15
        return shorthand(view), done.final_tokens, done.preserved_count

    def since(first):
        return " ".join(map(str, range(first, 15)))

    assert compact("tiered", 1500) == (since(0), 1500, 7)
    assert compact("summarize", 1400) == (f"0 S6 {since(7)}", 939, 6)
    assert compact("summarize", 1400, preserve_patterns=["bad token"]) == (
        f"0 S1 2 3 S3 {since(7)}",
        1126,
        7,
    )
    assert compact("summarize", 1400, min_messages=2)[0] == "0 S12 13 14"
    assert compact("selective", 1400) == (f"0 S1 2 3 4 S5 {since(10)}", 916, 7)
    assert compact("unheard of", 1400) == compact(None, 1400) == compact("selective", 1400)
    assert compact("tiered", 1400) == (f"0 B5 S4 {since(10)}", 646, 6)
    assert compact("semantic", 1400) == (f"0 S3 {since(4)}", 1231, 6)
    assert compact("selective", 700) == (f"0 S9 {since(10)}", 639, 6)
    assert compact("selective", 500) == (f"0 B11 {since(12)}", 438, 4)
    assert compact("selective", 200) == ("0 14", 200, 2)
    with fails(sessiondb.FailedPrecondition, "BUDGET_TOO_SMALL") as caught:
        compact("selective", 199)
    assert caught.value.tokens_needed == 200


def test_a_folded_run_stays_in_its_place_in_a_context(client):
    sid = session_of(client, LOGIN)

    done = client.compact(sid, strategy="summarize", max_tokens=1400, min_messages=10)

    context = client.build_context(sid, 2000).messages
    assert list(context) == list(client.list_messages(sid))
    assert (context[1].kind, context[1].in_place, context[1].tokens) == (
        types.MESSAGE_KIND_SUMMARY,
        True,
        39,
    )
    assert context[1].content == (
        "[Summary: 4 messages compressed]\nTool calls: 1\nFiles: src/auth.py\nKey facts:\n"
        "- Modified: src/auth.py\n- Error: Error: bad token\n- Decision: I decided to retry\n"
    )
    assert done.report == (
        "Compression: 15 messages → 12 (20% reduction, saved 361 tokens)\n"
        "Preserved: last 6 messages verbatim\nSummarized: 1 blocks (debugging)\n"
        "Key facts retained: 3\n"
    )


def test_the_report(client):
    facts = [assistant(" ".join(f"{name}.py" for name in names)) for names in ("abcd", "efg")]
    kept = [user("KEEP", tokens=1)] * 6
    first_run = [
        call("c") | {"content": "failed"},
        facts[0] | {"content": "a.py b.py c.py"},
        result("c"),
    ]
    second_run = [facts[1], *[assistant("")] * 25]
    folded = [message | {"tokens": 400} for message in first_run + second_run]
    folded[-1]["tokens"] = 1267
    sid = session_of(client, [user("go"), *folded[:3], *kept, *folded[3:], *[user("ok")] * 9])

    done = client.compact(
        sid, strategy="summarize", max_tokens=200, min_messages=9, preserve_patterns="KEEP"
    )

    assert done.report.splitlines() == [
        "Compression: 45 messages → 18 (60% reduction, saved 12,400 tokens)",
        "Preserved: last 10 messages verbatim",
        "Summarized: 2 blocks (debugging, planning)",
        "Key facts retained: 7",
    ]


def test_anchors_come_off_the_budget_and_go_first(client):
    sid = session_of(client, [{"role": "system", "id": "prompt", "tokens": 50}, *LOGIN])
    client.save_snapshot(sid, anchors=["x" * 26])

    with fails(sessiondb.FailedPrecondition) as caught:
        client.compact(sid, max_tokens=259)
    client.compact(sid, max_tokens=caught.value.tokens_needed)

    anchors, *rest = client.list_messages(sid)
    assert (caught.value.tokens_needed, anchors.kind) == (260, types.MESSAGE_KIND_ANCHORS)
    assert shorthand(rest) == "prompt 0 14"
    assert not client.compact(sid, max_tokens=260).compacted


def test_a_run_is_not_folded_into_something_dearer(client):
    sid = session_of(client, [user("go"), assistant("a", id="tiny"), *LOGIN[4:]])

    client.compact(sid, strategy="selective", max_tokens=1000)

    assert shorthand(client.list_messages(sid)).split()[1:4] == ["tiny", "4", "S5"]


def test_a_brief_summary_takes_back_as_much_as_the_budget_has_room_for(client):
    outputs = [
        result("", content=f"error {n} in f{n}.py\nfatal {n}", tokens=100) for n in range(12)
    ]
    messages = [user("go", tokens=1), *outputs, user("last", tokens=1)]

    def summary(budget, strategy="summarize"):
        options = {"strategy": strategy, "max_tokens": budget, "min_messages": 1, "dry_run": True}
        return client.compact(session_of(client, messages), **options).messages[1].content

    shortest = (
        "[Compressed: 12 messages into brief summary]\nFiles touched: f0.py, f1.py, f2.py, f3.py, "
        "f4.py{}\n- Modified: f0.py\n- Error: error 0 in f0.py\n- Modified: f1.py\n{}"
    )
    assert summary(41) == shortest.format("", "")
    assert summary(56) == shortest.format(
        ", f11.py, f10.py", "- Error: error 11 in f11.py\n- Error: fatal 11\n"
    )


def test_facts_come_through_one_compaction_after_another_unchanged(client):
    sid = session_of(client, [user("go")])
    facts = []
    for n in range(3):
        said = [f"We decided on plan {n}", f"error {n}", f"error {n} again", f"see f{n}.py"]
        client.append_messages(sid, [*(assistant(text, tokens=500) for text in said), user("next")])
        facts += [f"Decision: {said[0]}", f"Error: {said[1]}", f"Error: {said[2]}"]
        facts += [f"Modified: f{n}.py"]

        done = client.compact(sid, strategy="summarize", max_tokens=400, min_messages=1)

        assert [block.key_facts for block in done.blocks] == [facts]
    assert done.blocks[0].files_discussed == ["f0.py", "f1.py", "f2.py"]


def test_what_an_earlier_summary_stands_for_goes_first_and_that_summary_stays(client):
    """As in an imported transcript, which keeps what its agent had compacted away."""
    summary = user("The story so far") | {"kind": "summary"}
    earlier = [user("Fix login"), call("a"), result("a", content="Error: no"), call("b")]
    later = [result("b", content="ok"), *(assistant("I decided to go on") for _ in range(8))]
    messages = [
        message | {"id": str(index), "tokens": 100}
        for index, message in enumerate([*earlier, summary, *later])
    ]
    for strategy in ("selective", "summarize", "tiered", "semantic"):
        for budget in (1_300, 700):
            session_id = session_of(client, messages)
            before = client.build_context(session_id, max_tokens=5_000)

            done = client.compact(session_id, strategy=strategy, max_tokens=budget)

            after = client.build_context(session_id, max_tokens=5_000)
            assert shorthand(client.list_messages(session_id)).startswith("0 3 4 5 ")
            assert shorthand(after.messages).startswith("4 3 5 ")
            assert after.tokens <= before.tokens
            assert done.final_tokens <= budget
            assert done.blocks[0].original_count == 2
            client.undo_compaction(session_id)
            assert client.build_context(session_id, max_tokens=5_000).messages == before.messages


def test_anchors_over_the_budget_of_an_empty_transcript_are_refused(client, sid):
    client.save_snapshot(sid, summary="So far", anchors=["a long anchor " * 50])

    with fails(sessiondb.FailedPrecondition, "BUDGET_TOO_SMALL"):
        client.compact(sid, strategy="tiered", max_tokens=5)
