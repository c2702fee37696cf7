import pytest

import sessiondb
from sessiondb import types
from tests.support.helpers import assistant, contents, fails, ids, moment, say, user
from tests.support.transcripts import call, lettered, result, texts

MARKER = "[COMPACTION SUMMARY]"
LAST_TWO = {"keep_recent_tokens": 1}


def test_where_the_cut_falls(client):
    def cut(letters, **options):
        sid = lettered(client, letters)
        done = client.compact(sid, **options)
        view = ids(client.list_messages(sid))
        assert (done.original_count, done.final_count) == (len(letters), len(view))
        assert contents(client, sid, view="log") == [str(n) for n in range(len(letters))]
        if not done.compacted:
            assert (done.compacted_count, done.summary, len(view)) == (0, "", len(letters))
            return None
        return int(next(name for name in view if name.isdigit())), done.compacted_count, len(view)

    assert (cut("UA" * 6, keep_recent=5), cut("UA" * 3, keep_recent=1)) == ((7, 7, 6), None)
    assert cut("UA" * 5, keep_recent_tokens=35) == (7, 7, 4)
    assert cut("UA" * 5, keep_recent_tokens=1) == (8, 8, 3)
    assert cut("UA" * 15, keep_recent_fraction=0.3, keep_recent=5) == (22, 22, 9)
    assert cut("UA" * 15, keep_recent_fraction=0.3) == (10, 10, 21)
    assert cut("UA" * 15, keep_recent_fraction=0.3, keep_recent=5, keep_recent_tokens=12000) is None
    assert cut("UAUATTA", keep_recent_tokens=20) == (3, 3, 5)
    assert cut("SUA", keep_recent_tokens=20) is None
    after = [{"role": "system", "content": "tasks"}, {"role": "system", "content": " "}]
    assert cut("SIUAUA", keep_recent_tokens=20, post_summary_messages=after) == (4, 2, 4)
    assert cut("") is cut("U", keep_recent_fraction=0.5) is None
    assert cut("UA" * 110, keep_recent=999) == (20, 20, 201)


def test_the_built_in_summary(client):
    messages = [
        user("Fix  #42 in `src/db.py` ", timestamp="2026-05-01T09:00:00Z"),
        {"role": "tool", "content": "see lib/x.py", "timestamp": "2026-05-01T09:01:00Z"},
        assistant("We decided on LMDB.", timestamp="2026-05-01T09:02:00.9Z"),
    ]

    summary = client.build_compaction_summary(messages, summary_instructions="storage").summary

    assert summary == (
        f"{MARKER}\nCompacted 3 messages.\nSpan: 2026-05-01T09:00:00Z to 2026-05-01T09:02:00Z\n\n"
        "Requested Focus:\n- storage\n\nTopic:\n- Fix #42 in `src/db.py`\n\n"
        "Key Decisions:\n- [assistant] We decided on LMDB.\n\n"
        "Active Identifiers:\n- `src/db.py`\n- /db\n- #42\n- LMDB\n\n"
        "Current State:\n- [user] Fix #42 in `src/db.py`\n"
    )
    assert client.build_compaction_summary([]).summary == f"{MARKER}\nCompacted 0 messages.\n"
    long = client.build_compaction_summary([{"role": "system", "content": "가" * 61}]).summary
    assert long == f"{MARKER}\nCompacted 1 messages.\n\nCurrent State:\n- [system] {'가' * 60}...\n"


def test_a_compaction_keeps_the_system_prompt_and_anchors_and_saves_a_snapshot(client, clock):
    sid = lettered(client, "PUAUA")
    client.save_snapshot(sid, anchors=["a"])
    later = clock.advance(minutes=1)

    done = client.compact(sid, phase="repair", **LAST_TWO)

    view = list(client.list_messages(sid))
    assert texts(view) == ["## Anchors\n- a\n", "0", done.summary, "3", "4"]
    assert (view[2].kind, moment(view[2].timestamp)) == (types.MESSAGE_KIND_SUMMARY, later)
    session, snapshot = client.get_session(sid), client.get_snapshot(sid)
    assert (session.last_compaction_mode, moment(session.updated_at)) == ("deterministic", later)
    assert (session.transcript_revision, session.message_count) == (done.revision, 5)
    assert snapshot.summary == f"system: 0\nsystem: {done.summary}\nuser: 3\nassistant: 4"
    assert (snapshot.number, snapshot.phase) == (done.snapshot_number, types.PHASE_REPAIR)
    assert snapshot.tokens == done.final_tokens == client.estimate_tokens(view).tokens

    client.save_snapshot(sid, anchors=["b"])
    say(client, sid, "x", "y")
    again = client.compact(sid, **LAST_TWO)
    assert contents(client, sid) == ["## Anchors\n- a\n- b\n", "0", again.summary, "x", "y"]
    assert "Prior Context:\n- Topic:\n- 1\n" in again.summary


def test_the_cut_moves_before_the_calls(client, sid):
    client.append_messages(
        sid, [user("U"), call("a", "b"), result("a"), result("b"), assistant("A")]
    )

    client.compact(sid, **LAST_TWO)

    assert contents(client, sid)[1:] == ["call(a,b)", "result(a)", "result(b)", "A"]


def test_an_old_summary_inside_a_unit_is_replaced(client, sid):
    old = {"role": "system", "kind": "summary", "content": f"{MARKER}\nS1"}
    messages = [
        user("U1"),
        assistant("A1"),
        user("U2"),
        call("a"),
        old,
        result("a"),
        assistant("A2"),
    ]
    client.append_messages(sid, messages)

    prepared = client.prepare_compaction(sid, keep_recent=5)
    client.commit_compaction(sid, prepared.token, "S2")

    assert (texts(prepared.messages), prepared.previous_context) == (["U1", "A1"], "S1")
    assert contents(client, sid) == [f"{MARKER}\nS2", "U2", "call(a)", "result(a)", "A2"]


def test_calls_that_are_still_running_are_not_folded(client, sid):
    client.append_messages(sid, [call("dead"), user("U"), call("a"), call("b"), call("c")])

    client.compact(sid, **LAST_TWO)

    assert contents(client, sid)[1:] == ["call(a)", "call(b)", "call(c)"]


@pytest.mark.parametrize("options", [LAST_TWO, {"max_tokens": 50}])
def test_a_call_that_the_agent_has_long_since_passed_by_is_folded(client, sid, options):
    steps = [message for n in range(20) for message in (call(f"c{n}"), result(f"c{n}"))]
    client.append_messages(sid, [user("U"), call("dead"), *steps])

    assert client.compact(sid, **options).compacted

    assert "call(dead)" not in contents(client, sid)


def test_many_running_calls_of_one_reply_all_stay(client, sid):
    calls = [call(f"c{n}") for n in range(40)]
    client.append_messages(sid, [user("old"), user("U"), *calls])

    assert client.compact(sid, **LAST_TWO).preserved_count == 40


def test_a_result_that_repeats_its_calls_arguments_ends_the_wait_for_it(client, sid):
    answer = result("a", tool_args="{}")
    client.append_messages(sid, [user("U"), call("a"), answer, assistant("A1"), assistant("A2")])

    client.compact(sid, **LAST_TWO)

    assert contents(client, sid)[1:] == ["A1", "A2"]


@pytest.fixture
def token(client, sid):
    say(client, sid, "m1", "m2", "k1", "k2")
    return client.prepare_compaction(sid, **LAST_TWO).token


def test_what_arrives_while_a_summary_is_written_is_kept(client, sid, token):
    say(client, sid, "m3")
    client.set_critic(sid, {})
    client.push_critic_feedback(sid, "queued meanwhile")
    client.save_snapshot(sid, anchors=["new"])

    first = client.commit_compaction(sid, token, " S ", mode="llm", request_id="r1")

    assert contents(client, sid) == ["## Anchors\n- new\n", f"{MARKER}\nS", "k1", "k2", "m3"]
    assert client.take_pending_critic_feedback(sid).feedback == "queued meanwhile"
    assert client.get_session(sid).last_compaction_mode == "llm"
    assert client.commit_compaction(sid, token, " S ", mode="llm", request_id="r1") == first


def test_any_other_change_meanwhile_is_a_conflict(client):
    for change in (
        client.clear_messages,
        client.pop_message,
        lambda sid: client.rewrite_messages(sid, list(client.list_messages(sid))),
        lambda sid: client.compact(sid, **LAST_TWO),
    ):
        sid = lettered(client, "UAUA")
        token = client.prepare_compaction(sid, **LAST_TWO).token
        change(sid)
        say(client, sid, "later")
        before = contents(client, sid)

        with fails(sessiondb.Conflict, "TRANSCRIPT_CHANGED"):
            client.commit_compaction(sid, token, "S")
        assert contents(client, sid) == before


def test_a_blank_summary_falls_back_to_the_built_in_one(client, sid, token):
    done = client.commit_compaction(sid, token, " \n")

    assert "Topic:\n- m1\n- m2\n" in done.summary
    assert contents(client, sid) == [done.summary, "k1", "k2"]


def test_a_summariser_is_not_given_long_tool_output_or_payloads(client, sid):
    outputs = [
        result("", content="é" * 101, tool_name="cat", payload=b"x"),
        result("", content="é" * 100),
    ]
    client.append_messages(sid, [user("U"), *outputs, user("k1"), user("k2")])

    head = client.prepare_compaction(sid, **LAST_TWO).messages

    assert texts(head) == ["U", "[tool:cat] output cleared (202 chars)", "é" * 100]
    assert (head[1].payload, client.prepare_compaction(sid).token) == (b"", "")


def test_a_dry_run_shows_the_result_and_writes_nothing(client):
    sid = lettered(client, "UAUA")
    cursor = client.read_events().cursor

    dry_run = client.compact(sid, dry_run=True, **LAST_TWO)

    assert client.read_events(cursor=cursor).events == []
    client.compact(sid, **LAST_TWO)
    assert texts(dry_run.messages) == contents(client, sid)


def test_undo_goes_back_one_compaction_at_a_time_and_keeps_later_changes(client):
    sid = lettered(client, "UAUA")
    client.compact(sid, **LAST_TWO)
    once = contents(client, sid)
    say(client, sid, "x", "y")
    client.compact(sid, **LAST_TWO)
    client.pop_message(sid)
    say(client, sid, "z")

    client.undo_compaction(sid)
    assert contents(client, sid) == [*once, "x", "z"]
    undone = client.undo_compaction(sid)

    assert (contents(client, sid), undone.message_count) == ([*"0123xz"], 6)
    assert client.get_session(sid).last_compaction_mode == ""
    with fails(sessiondb.FailedPrecondition, "NOTHING_TO_UNDO"):
        client.undo_compaction(sid)


def test_undo_does_not_bring_back_what_was_cleared_or_rewritten(client):
    for change in (client.clear_messages, lambda sid: client.rewrite_messages(sid, [user("new")])):
        sid = lettered(client, "UAUA")
        client.compact(sid, **LAST_TWO)
        change(sid)

        with fails(sessiondb.FailedPrecondition, "CANNOT_UNDO"):
            client.undo_compaction(sid)


def test_forks_and_repeats_after_a_compaction(client):
    sid = lettered(client, "UAUA")
    summary = client.compact(sid, **LAST_TWO).summary

    from_live, from_log = (client.fork_from_message(sid, name) for name in "21")
    assert say(client, sid, "0").receipts[0].repeated
    assert contents(client, sid, after_seq=3) == ["3"]
    client.delete_session(sid)

    assert (contents(client, from_live.id), from_live.forked_from_index) == ([summary, "2"], 1)
    assert (contents(client, from_log.id), from_log.forked_from_index) == (["0", "1"], 1)


def test_hooks_see_a_compaction_and_may_veto_it(store, client):
    sid, seen = lettered(client, "UAUA"), []

    def refuse(txn, change):
        seen.append((len(change.old), len(change.new)))
        raise ValueError("not now")

    store.holder.add_hook("messages_compacted", refuse)

    with fails(sessiondb.FailedPrecondition, "HOOK_REJECTED"):
        client.compact(sid, **LAST_TWO)
    assert (seen, contents(client, sid), list(client.list_snapshots(sid))) == (
        [(4, 3)],
        [*"0123"],
        [],
    )


def test_bad_compactions_are_refused(client, sid, token):
    for options, field in [
        ({"keep_recent_fraction": float("nan")}, "keep_recent_fraction"),
        ({"strategy": "cut", "max_tokens": 10}, "max_tokens"),
        ({"strategy": "tiered"}, "max_tokens"),
        ({"max_tokens": -1}, "max_tokens"),
        ({"max_tokens": 10, "keep_recent": 5}, "keep_recent"),
        ({"max_tokens": 10, "preserve_patterns": [""]}, "preserve_patterns"),
    ]:
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD") as caught:
            client.compact(sid, **options)
        assert caught.value.field == field
    with fails(sessiondb.InvalidArgument, match="token"):
        client.commit_compaction(sid, "", "S")
    with fails(sessiondb.AlreadyExists, "MESSAGE_EXISTS"):
        client.commit_compaction(sid, token, "S", post_summary_messages=[user("again", id="m1")])
    with fails(sessiondb.Conflict):
        client.commit_compaction(lettered(client, "UAUA"), token, "S")
    assert contents(client, sid) == ["m1", "m2", "k1", "k2"]


def test_a_dry_run_refuses_a_post_summary_message_with_no_role(client):
    sid, given = lettered(client, "UAUA"), [{"content": "Plan"}]

    with fails(sessiondb.InvalidArgument, match=r"post_summary_messages\[0\].role"):
        client.compact(sid, post_summary_messages=given, dry_run=True, **LAST_TWO)


def test_an_id_that_a_compaction_wrote_is_not_stored_twice(client):
    sid, reminder = lettered(client, "UAUA"), user("reminder", id="r")
    client.compact(sid, post_summary_messages=[reminder], **LAST_TWO)
    say(client, sid, *"abc")
    client.compact(sid, **LAST_TWO)

    assert client.append_messages(sid, [reminder]).receipts[0].repeated
    with fails(sessiondb.AlreadyExists, "MESSAGE_EXISTS"):
        client.append_messages(sid, [user("another", id="r")])
    client.undo_compaction(sid)
    assert ids(client.list_messages(sid))[1:] == list("r23abc")


def test_a_compacted_view_that_was_cleared_can_be_put_back_whole(client):
    sid = lettered(client, "UAUA")
    client.compact(sid, **LAST_TWO)
    view = list(client.list_messages(sid))
    client.clear_messages(sid)

    receipts = client.append_messages(sid, view).receipts

    assert list(client.list_messages(sid)) == view
    assert not any(receipt.repeated for receipt in receipts)
    assert contents(client, sid, view="log") == list("0123")


def test_a_cut_of_a_few_short_messages_says_that_it_saves_nothing(client):
    sid = lettered(client, "UAUA")

    done = client.compact(sid, dry_run=True, **LAST_TWO)

    assert done.compacted
    assert done.tokens_saved == done.original_tokens - done.final_tokens < 0


def test_the_sections_of_the_built_in_summary_are_bounded(client):
    said = [f"plan #{n}" for n in (0, *range(14))]

    summary = client.build_compaction_summary(
        [assistant(text) for text in said], summary_instructions="f" * 241
    ).summary

    sections = dict(part.split(":\n") for part in summary.rstrip().split("\n\n")[1:])
    assert {title: text.split("\n") for title, text in sections.items()} == {
        "Requested Focus": [f"- {'f' * 240}..."],
        "Key Decisions": [f"- [assistant] plan #{n}" for n in range(5)],
        "Active Identifiers": [f"- #{n}" for n in range(12)],
        "Current State": ["- [assistant] plan #13"],
    }


def test_the_previous_context_loses_its_heading_and_is_clipped_between_characters(client, sid):
    earlier = f"{MARKER}\nCompacted 9 messages.\nSpan: then\n\n{'가' * 267}"
    client.append_messages(sid, [{"role": "system", "kind": "summary", "content": earlier}])
    say(client, sid, *"abc")

    assert client.prepare_compaction(sid, **LAST_TWO).previous_context == "가" * 266 + "..."


def test_a_token_does_not_serve_a_new_session_of_the_same_id(client, sid):
    say(client, sid, *"abcd")
    token = client.prepare_compaction(sid, **LAST_TWO).token
    client.delete_session(sid)
    client.create_session(session_id=sid)
    say(client, sid, *"abcd")

    with fails(sessiondb.Conflict, "TRANSCRIPT_CHANGED"):
        client.commit_compaction(sid, token, "Of the old one")
