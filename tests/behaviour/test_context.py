import sessiondb
from sessiondb import types
from sessiondb._transfer.importing.run import import_paths
from sessiondb_engine.domains.transcripts.segments import MESSAGES
from tests.support.helpers import assistant, contents, fails, ids, user
from tests.support.transcripts import call, lettered, result, texts

SUMMARY = {"role": "system", "kind": "summary", "content": "S"}


def test_history_by_budget(client):
    def history(letters, budget):
        found = client.load_history(lettered(client, letters), budget)
        return "".join(ids(found.messages)), found.tokens, found.compaction_used

    assert history("UAUA", 25) == ("23", 20, False)
    assert history("UAUA", 9) == history("UAUA", 0) == history("UAUA", -1) == ("", 0, False)
    assert history("SIUAUA", 20) == ("0145", 40, True)
    assert history("UASUA", 100) == ("234", 30, True)
    assert history("UATTA", 30) == ("4", 10, False)
    assert history("SUA", 9) == ("0", 10, True)
    assert history("SIIU", 20) == ("0123", 40, True)
    assert history("TUA", 100) == ("012", 30, False)
    assert history("PSUA", 10) == ("013", 30, True)


def test_history_leaves_out_a_result_whose_call_did_not_fit(client, sid):
    client.append_messages(sid, [call("a", tokens=50), user("aside"), result("a"), assistant("A")])

    assert texts(client.load_history(sid, 20).messages) == ["aside", "A"]


def test_the_parts_of_a_context_come_in_order(client):
    sid = lettered(client, "PUASIUA")
    client.save_snapshot(sid, anchors=["never touch prod"])
    client.add_task(sid, "Ship")

    context = client.build_context(sid, 1000)

    tasks = client.format_tasks_for_injection(sid).text
    assert texts(context.messages) == [
        "0",
        "## Anchors\n- never touch prod\n",
        "3",
        tasks,
        "5",
        "6",
    ]
    assert [message.kind for message in context.messages[1:4]] == [
        types.MESSAGE_KIND_ANCHORS,
        types.MESSAGE_KIND_SUMMARY,
        types.MESSAGE_KIND_INJECTION,
    ]
    assert context.tokens == client.estimate_tokens(context.messages).tokens
    assert (context.omitted_count, context.truncated) == (3, False)
    assert context.revision == client.get_session(sid).transcript_revision


def test_what_must_stay_fits_or_the_call_says_what_it_needs(client):
    sid = lettered(client, "PSUA")

    with fails(sessiondb.FailedPrecondition, "BUDGET_TOO_SMALL", match="needs 20 tokens") as caught:
        client.build_context(sid, 19)

    assert caught.value.tokens_needed == 20
    fitted = [client.build_context(sid, budget) for budget in (20, 39, 40)]
    assert [("".join(ids(c.messages)), c.truncated) for c in fitted] == [
        ("01", True),
        ("013", True),
        ("0123", False),
    ]
    with fails(sessiondb.InvalidArgument):
        client.build_context(sid, -1)


def test_the_system_prompt_can_be_overridden(client):
    sid = lettered(client, "PPUP")

    def built(**options):
        return texts(client.build_context(sid, 100, **options).messages)

    assert built() == ["0", "1", "2", "3"]
    client.update_session(sid, prompt_override="the session's")
    assert built() == ["the session's", "2", "3"]
    assert (built(system_prompt="mine"), built(system_prompt="")) == (
        ["mine", "2", "3"],
        ["2", "3"],
    )


def test_a_context_never_starts_with_a_result(client, sid):
    messages = [user("U"), call("c"), result("c"), assistant("A")]
    client.append_messages(sid, [message | {"tokens": 10} for message in messages])

    assert texts(client.build_context(sid, 20).messages) == ["A"]
    assert texts(client.build_context(sid, 30).messages) == ["call(c)", "result(c)", "A"]


def test_an_unanswered_call_gets_an_error_result_that_is_not_stored(client, sid):
    client.append_messages(sid, [user("U"), call("done", "t"), result("done"), user("U2")])

    context = client.build_context(sid, 100)

    made_up = context.messages[3]
    assert (made_up.role, made_up.tool_call_id, made_up.tool_is_error) == ("tool", "t", True)
    assert (made_up.seq, context.unanswered_call_ids) == (0, ["t"])
    assert contents(client, sid, view="log") == ["U", "call(done,t)", "result(done)", "U2"]
    tight = client.build_context(sid, context.tokens - 2)
    assert (texts(tight.messages), tight.unanswered_call_ids) == (["U2"], [])


def test_results_follow_their_own_call_and_an_orphan_costs_nothing(client, sid):
    own_call = {"role": "tool", "content": "both", "tool_call_id": "x", "tool_args": "{}"}
    orphan = result("gone", id="orphan", tokens=10_000)
    client.append_messages(
        sid,
        [call("a"), result("a"), call("a"), call("b"), result("b"), result("a"), own_call, orphan],
    )

    context = client.build_context(sid, 100)

    pairs = ["call(a)", "result(a)"] * 2 + ["call(b)", "result(b)"]
    assert texts(context.messages) == [*pairs, "both"]
    assert (context.orphaned_message_ids, context.truncated) == (["orphan"], False)


def test_a_summary_between_a_call_and_its_result_parts_nothing(client, sid):
    client.append_messages(sid, [user("old"), call("a"), user("aside"), SUMMARY, result("a")])

    assert texts(client.build_context(sid, 100).messages) == ["S", "call(a)", "result(a)"]


def test_the_latest_summary_follows_pops_and_forks(client):
    sid = lettered(client, "USUSU")
    fork = client.fork_from_message(sid, "2").id
    client.pop_message(sid)
    assert ids(client.build_context(sid, 100).messages) == ["3"]
    client.pop_message(sid)

    assert ids(client.build_context(sid, 100).messages) == ["1", "2"]
    assert ids(client.build_context(fork, 100).messages) == ["1", "2"]


def test_a_result_after_a_summary_brings_back_no_call_but_its_own(client):
    def built(*messages):
        sid = client.create_session().id
        client.append_messages(sid, messages)
        context = client.build_context(sid, 100)
        return texts(context.messages), context.orphaned_message_ids

    old = [call("x"), result("x"), result("lost long ago")]

    assert built(*old, SUMMARY, result("gone", id="g"), user("U")) == (["S", "U"], ["g"])
    assert built(call("a", "b"), result("b"), *old, SUMMARY, result("a")) == (
        ["S", "call(a,b)", "result(a)", "result(b)"],
        [],
    )


def test_a_result_that_repeats_its_calls_arguments_still_answers_the_call(client, sid):
    messages = [call("a", "b"), result("a", tool_args="{}"), result("b"), assistant("A")]
    client.append_messages(sid, [message | {"tokens": 10} for message in messages])

    context = client.build_context(sid, 40)

    assert texts(context.messages) == ["call(a,b)", "result(a)", "result(b)", "A"]
    assert context.unanswered_call_ids == []
    roles = [message["role"] for message in sessiondb.to_openai(context)]
    assert roles == ["assistant", "tool", "tool", "assistant"]
    assert texts(client.build_context(sid, 39).messages) == ["result(a)", "A"]


def test_a_context_reads_little_more_than_it_returns(client, sid, monkeypatch):
    client.append_messages(sid, [user("U", tokens=10)] * 500)
    decode, decoded = MESSAGES.decode, []
    monkeypatch.setattr(MESSAGES, "decode", lambda row: decoded.append(row) or decode(row))

    assert len(client.build_context(sid, 100).messages) == 10
    assert 10 <= len(decoded) <= 12


def test_the_history_of_the_tars_sample(store, client, samples):
    import_paths(store.holder, [samples / "tars"])
    stored = ids(client.list_messages("3f9a1c0be47d2a65"))

    history = client.load_history("3f9a1c0be47d2a65", 30)

    assert (ids(history.messages), history.tokens) == ([stored[n] for n in (0, 1, 7)], 259)
