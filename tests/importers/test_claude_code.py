import json

import pytest

from sessiondb._transfer import import_paths
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_ORDINARY, MESSAGE_KIND_SUMMARY
from tests.importers.transcripts import (
    at,
    line,
    load,
    sessions,
    snapshot,
    text,
    tool_result,
    tool_use,
    write_lines,
)
from tests.support.helpers import contents, moment


def test_each_tool_result_is_a_message_and_the_line_is_kept_once(db, file):
    reply = {"id": "msg_1", "model": "opus"}
    results = [
        tool_result("a", "one"),
        tool_result("b", [text("no")], is_error=True),
        text("Go on"),
    ]
    write_lines(
        file,
        line("assistant", "1", [tool_use("a", command="ls")], message=reply),
        line("assistant", "2", [tool_use("b", "Read")], message=reply),
        line("user", "3", results),
    )

    assert load(db, file) == []

    messages = list(db.list_messages("s1"))
    assert [(m.role, m.content, m.group_id, m.tool_call_id, m.tool_name) for m in messages] == [
        ("assistant", "", "msg_1", "", ""),
        ("assistant", "", "msg_1", "", ""),
        ("tool", "one", "3", "a", "Bash"),
        ("tool", "no", "3", "b", "Read"),
        ("user", "Go on", "3", "", ""),
    ]
    assert [m.tool_is_error for m in messages[2:4]] == [False, True]
    assert messages[0].tool_calls[0].arguments == '{"command":"ls"}'
    assert messages[0].metadata["model"] == "opus"
    assert [m.payload for m in messages] == [*file.read_bytes().splitlines(), b"", b""]
    assert messages[0].payload_format == "claude-code"


def test_times_and_labels_come_from_the_source(db, file):
    write_lines(
        file,
        line("user", "1", "first", 1, cwd="/app", gitBranch=""),
        line("user", "2", "latest", 9, cwd="/app/src", gitBranch="fix"),
        line("user", "3", "the clock went back", 5),
        line("user", "4", "no time", timestamp=None),
    )

    load(db, file)

    session = db.get_session("s1")
    assert (moment(session.created_at), moment(session.updated_at)) == (at(1), at(9))
    assert [moment(m.timestamp) for m in db.list_messages("s1")] == [at(1), at(9), at(5), at(5)]
    assert session.labels == {"source": "claude-code", "cwd": "/app", "git_branch": "fix"}


def test_thinking_and_images_stay_out_of_the_text(db, file):
    image = {"type": "image", "source": {"media_type": "image/png", "data": "QUJD"}}
    write_lines(
        file,
        line("assistant", "1", [{"type": "thinking", "thinking": "Hmm"}, text("Look")]),
        line("user", "2", [tool_result("a", [image])]),
    )

    load(db, file)

    thought, picture = db.list_messages("s1")
    assert (thought.content, thought.metadata["thinking"]) == ("Look", "Hmm")
    assert picture.content == "[image: image/png]"
    assert b"QUJD" in picture.payload


def test_a_compaction_summary_is_marked_and_earlier_messages_stay(db, file):
    write_lines(
        file,
        line("assistant", "1", "before"),
        {"type": "system", "subtype": "compact_boundary", "uuid": "2", "sessionId": "s1"},
        line("user", "3", "So far…", isCompactSummary=True),
    )

    load(db, file)

    assert [m.kind for m in db.list_messages("s1")] == [MESSAGE_KIND_ORDINARY, MESSAGE_KIND_SUMMARY]
    assert db.get_session("s1").title == ""


@pytest.mark.parametrize(
    ("direction", "anchor", "head", "tail", "context", "replaced"),
    [
        ("from", "edge", "a", "hook", ["A", "B", "So far", "E"], (3, 4)),
        ("up_to", "sum", "c", "d", ["A", "So far", "C", "D", "E"], (1, 2)),
    ],
)
def test_a_partial_summary_replaces_only_its_part(
    db, file, direction, anchor, head, tail, context, replaced
):
    segment = {"anchorUuid": anchor, "headUuid": head, "tailUuid": tail}
    event = {"type": "system", "sessionId": "s1"}
    boundary = {"subtype": "compact_boundary", "compactMetadata": {"preservedSegment": segment}}
    summary = {"isCompactSummary": True, "summarizeMetadata": {"direction": direction}}
    write_lines(
        file,
        line("user", "a", "A"),
        line("assistant", "b", "B", parentUuid="a"),
        event | {"uuid": "hook", "parentUuid": "b"},
        line("user", "c", "C", parentUuid="hook"),
        line("assistant", "d", "D", parentUuid="c"),
        event | {"uuid": "edge"} | boundary,
        line("user", "sum", "So far", parentUuid="edge", **summary),
        line("assistant", "e", "E", parentUuid="sum"),
    )

    assert load(db, file) == load(db, file, reread=True) == []

    request = db.build_request("s1", "openai_chat", 10_000)
    assert [each["content"] for each in request["messages"]] == context
    (compaction,) = db.list_compactions("s1")
    assert [(run.first_seq, run.last_seq) for run in compaction.replaced] == [replaced]


def test_input_that_was_queued_mid_turn_is_a_message(db, file):
    queued = {"type": "queued_command", "prompt": "Also the docs"}
    write_lines(file, {"type": "attachment", "uuid": "1", "sessionId": "s1", "attachment": queued})

    load(db, file)

    assert [(m.role, m.content) for m in db.list_messages("s1")] == [("user", "Also the docs")]


def test_a_prompt_that_was_rewound_stays_in_the_log_only(db, file):
    write_lines(
        file, line("user", "a", "Try", parentUuid="0"), line("user", "b", "No", parentUuid="0")
    )

    load(db, file)

    assert [dict(m.metadata) for m in db.list_messages("s1", view="log")] == [{}, {"replaces": "a"}]
    assert [m.content for m in db.list_messages("s1")] == ["No"]


def test_so_does_a_first_prompt_that_was_edited(db, file):
    first = line("user", "a", "Try"), line("assistant", "r", "Tried", parentUuid="a")

    load(db, write_lines(file, *first, line("user", "b", "No")))

    assert [m.content for m in db.list_messages("s1")] == ["No"]


IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "iVBO"}}
CAVEAT = "<local-command-caveat>Run locally</local-command-caveat>"


@pytest.mark.parametrize(
    ("content", "extra"),
    [
        ("<command-name>/init</command-name>", {}),
        ("<task>Try</task>", {}),
        ([IMAGE], {}),
        (CAVEAT, {"isMeta": True}),
    ],
    ids=["a command", "in tags", "an image", "a local command"],
)
@pytest.mark.parametrize("odd_one", "ab")
def test_a_rewind_is_seen_whatever_the_user_entered(db, file, content, extra, odd_one):
    a, b = (
        line("user", each, content, parentUuid="0", **extra)
        if each == odd_one
        else line("user", each, "Plain", parentUuid="0")
        for each in "ab"
    )

    load(db, write_lines(file, a, line("assistant", "r", "Tried", parentUuid="a"), b))

    assert [m.id for m in db.list_messages("s1")] == ["b"]


def test_a_rewind_is_seen_through_an_event_before_the_new_prompt(db, file):
    event = {"type": "system", "subtype": "local_command", "uuid": "e", "parentUuid": "0"}
    a, b = line("user", "a", "Try", parentUuid="0"), line("user", "b", "No", parentUuid="e")

    load(db, write_lines(file, a, event, b))

    assert contents(db, "s1") == ["No"]


@pytest.mark.parametrize(
    "content",
    ["[Request interrupted by user]", "<task-notification>Done</task-notification>", []],
)
def test_what_claude_code_adds_beside_a_prompt_withdraws_nothing(db, file, content):
    added = line("user", "b", content or [tool_result("c", "Done")], parentUuid="0")

    load(db, write_lines(file, line("user", "a", "Try", parentUuid="0"), added))

    assert [m.id for m in db.list_messages("s1")] == ["a", "b"]


def test_a_fork_is_linked_and_leaves_the_calls_that_it_copied_to_its_parent(db, folder):
    def reply(name, **extra):
        message = {"id": f"msg_{name * 20}", "usage": {"input_tokens": 7}}
        return line("assistant", name, "Hi", message=message, **extra)

    # Each file's name sorts before its parent's.
    write_lines(folder / "c.jsonl", reply("c", session="c"))
    for own, copied in (("b", "c"), ("a", "cb")):
        origin = {"forkedFrom": {"sessionId": copied[-1]}}
        copies = (reply(each, session=own, **origin) for each in copied)
        write_lines(folder / f"{own}.jsonl", *copies, reply(own, session=own))

    assert load(db, folder) == []

    assert [db.get_cost(each).own.total_tokens for each in "abc"] == [7, 7, 7]
    fork = db.get_session("a")
    assert (fork.parent_session_id, fork.root_session_id) == ("b", "c")


def test_unknown_types_are_counted_and_kept(db, file):
    novelty = {"type": "hologram", "sessionId": "s1", "depth": 3}
    bookkeeping = {"type": "progress", "sessionId": "s1"}
    write_lines(file, novelty, bookkeeping, line("assistant", "1", [{"type": "scent"}]))

    report = import_paths(db, [file])

    assert (report.unknown_types, report.problems) == ({"hologram": 1, "scent": 1}, {})
    assert contents(db, "s1") == ["[scent]"]
    [(_, _, originals, *_)] = snapshot(db)
    assert [json.loads(each) for each in originals] == [novelty]


def test_a_repeated_uuid_is_kept_once_but_lines_without_one_are_all_kept(db, file):
    again = line("user", None, "again")
    write_lines(file, line("user", "1", "first"), line("user", "1", "changed"), again, again)

    assert load(db, file) == []
    assert contents(db, "s1") == ["first", "again", "again"]


def test_a_line_goes_to_the_session_that_it_names_or_else_the_latest(db, file):
    write_lines(
        file,
        line("user", "1", "a", session=None),
        line("user", "2", "b"),
        line("user", "3", "c", session="s2"),
        line("user", "4", "d", session=None),
    )

    load(db, file)

    assert (contents(db, "s1"), contents(db, "s2")) == (["a", "b"], ["c", "d"])


def test_half_an_emoji_comes_back_exactly_in_the_payload(db, file):
    source = json.dumps(line("user", "1", [tool_result("a", "ok \ud83d"), text("hi \ud83d")]))
    write_lines(file, source)

    assert load(db, file) == []

    result, _ = db.list_messages("s1")
    assert (result.content, result.payload) == ("ok \ufffd", source.encode())
    assert [session.title for session in sessions(db)] == ["hi \ufffd"]


@pytest.mark.parametrize(
    "odd", [7, True, None, {}, [None], [7], [[]], [{"type": 7}], [{"type": "tool_use", "id": []}]]
)
def test_content_of_any_shape_arrives(db, file, odd):
    write_lines(
        file,
        line("assistant", "1", odd, cwd=odd, timestamp=odd, toolUseResult=odd),
        line("user", "2", [tool_result(odd, odd)], parentUuid=odd, toolUseResult=odd),
        {"type": odd, "sessionId": odd},
    )

    assert load(db, file) == []
    assert db.get_session("s1").message_count == 2


SUMMARY = {"type": "summary", "summary": "From a summary", "leafUuid": "1"}


def generated(title):
    return {"type": "ai-title", "aiTitle": title, "sessionId": "s1"}


@pytest.mark.parametrize(
    ("extra", "title"),
    [
        ([], "Fix the parser"),
        ([SUMMARY], "From a summary"),
        ([{**SUMMARY, "leafUuid": "elsewhere"}], "Fix the parser"),
        ([generated("Early"), generated("Late"), SUMMARY], "Late"),
        ([{"type": "custom-title", "customTitle": "Mine"}, generated("Late")], "Mine"),
    ],
)
def test_the_best_title_wins(db, file, extra, title):
    write_lines(file, *extra, line("user", "1", " Fix\n the parser "), line("user", "2", "Next"))

    load(db, file)

    assert db.get_session("s1").title == title


def test_the_first_prompt_is_one_that_a_person_typed(db, file):
    command = "<command-name>/{}</command-name>\n<command-args>{}</command-args>"
    write_lines(
        file,
        line("user", "1", "Caveat", isMeta=True),
        line("user", "2", command.format("clear", "")),
        line("user", "3", [text("<ide_opened_file>a.py</ide_opened_file>")]),
        line("user", "4", command.format("review", "x" * 100)),
    )

    load(db, file)

    assert db.get_session("s1").title == "/review " + "x" * 71 + "…"
    messages = list(db.list_messages("s1"))
    assert ["injected" in m.metadata for m in messages] == [True, False, True, False]
    assert messages[1].content == "/clear"


@pytest.mark.parametrize("summary_file", ["a.jsonl", "z.jsonl"])
def test_a_summary_titles_a_session_of_another_file(db, folder, summary_file):
    write_lines(folder / "m.jsonl", line("user", "1", "Hello"))
    write_lines(folder / summary_file, SUMMARY)

    assert load(db, folder) == []
    assert [(each.id, each.title) for each in sessions(db)] == [("s1", "From a summary")]
