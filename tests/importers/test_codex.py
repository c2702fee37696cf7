"""Codex rollouts."""

import json
import random

import zstandard

from sessiondb._transfer import import_paths
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_ORDINARY, MESSAGE_KIND_SUMMARY
from tests.importers.transcripts import (
    as_lines,
    at,
    conversations,
    load,
    revision,
    sessions,
    snapshot,
    write_lines,
)
from tests.support.helpers import contents

UUID = "019e56c6-7526-7d03-9fd0-d8067191edf9"


def wrapped(kind, minute=0, /, **payload):
    return {"timestamp": at(minute).isoformat(), "type": kind, "payload": payload}


def meta(session_id="c1", **extra):
    return wrapped("session_meta", id=session_id, **extra)


def item(kind, minute=0, **fields):
    return wrapped("response_item", minute, type=kind, **fields)


def event(kind, **fields):
    return wrapped("event_msg", type=kind, **fields)


def says(role, *texts, minute=0):
    parts = [{"type": "input_text", "text": text} for text in texts]
    return item("message", minute, role=role, content=parts)


ROLLOUT = [
    meta(git={"branch": "fix"}),
    says("developer", "Be careful"),
    says("user", "# AGENTS.md instructions", "<environment_context>"),
    wrapped("turn_context", model="gpt-5", turn_id="t1", cwd="/code"),
    says("user", "# Open tabs\n## My request for Codex:\nFix it", minute=1),
    event("user_message", message="Fix it"),
    item("reasoning", 2, summary=[{"text": "Hmm"}], encrypted_content="secret"),
    item("function_call", 2, call_id="a", name="shell", arguments="{oops"),
    item(
        "function_call_output", 3, call_id="a", output='{"output":"no","metadata":{"exit_code":2}}'
    ),
    event("token_count", info=None),
    event("token_count", info={"total_token_usage": {}, "last_token_usage": {"output_tokens": 7}}),
    wrapped("compacted", 4, message="So far", replacement_history=[says("user", "x")["payload"]]),
    wrapped("compacted", 5, message=""),
    event("turn_aborted"),
]
OLD_ROLLOUT = [
    {"id": "old", "timestamp": at(0).isoformat(), "instructions": None},
    {"record_type": "state"},
    says("user", "<environment_context>\n<cwd>/old</cwd>")["payload"],
    *[says("user", "Again")["payload"], {"record_type": "state"}] * 2,
]


def test_items_become_messages_and_their_mirrors_do_not(db, file):
    assert load(db, write_lines(file, *ROLLOUT)) == []

    ((session, messages, originals, *_),) = snapshot(db)
    rules, context, prompt, thought, call, result, summary, marker = messages
    assert (session.id, session.title, len(originals)) == ("c1", "Fix it", 2)
    assert session.labels == {"source": "codex", "cwd": "/code", "git_branch": "fix"}
    assert rules.role == "system"
    assert ["injected" in each.metadata for each in (rules, context, prompt)] == [True, True, False]
    assert thought.metadata == {"thinking": "Hmm", "model": "gpt-5", "turn_id": "t1"}
    assert (call.group_id, call.tool_calls[0].arguments) == (thought.group_id, "{oops")
    assert (result.content, result.tool_name, result.tool_is_error) == ("no", "shell", True)
    assert (summary.kind, marker.kind) == (MESSAGE_KIND_SUMMARY, MESSAGE_KIND_ORDINARY)
    assert json.loads(prompt.payload) == ROLLOUT[4]


def test_the_old_layout_keeps_repeats_and_finds_its_folder(db, file):
    assert load(db, write_lines(file, *OLD_ROLLOUT)) == []

    (session,) = sessions(db)
    assert (session.id, session.title, session.labels["cwd"]) == ("old", "Again", "/old")
    assert (contents(db, "old")[1:], session.updated_at) == (["Again"] * 2, session.created_at)


def test_every_kind_of_call_is_counted_and_paired(db, file):
    parts = [{"type": "input_text", "text": "ok"}, {"type": "input_image", "image_url": "data:x"}]
    write_lines(
        file,
        meta(),
        item("custom_tool_call", call_id="a", name="apply_patch", input="*** Begin"),
        item("custom_tool_call_output", call_id="a", output=parts),
        item("local_shell_call", call_id="b", action={"command": ["ls"]}),
        item("function_call_output", call_id="b", output="Exit code: 1\nOutput:\n"),
        item("tool_search_call", call_id=None, arguments={"query": "mail"}),
        item("tool_search_output", call_id=None, tools=[{"type": "function", "name": "send"}]),
        item("web_search_call", action={"query": "lmdb"}),
        item("image_generation_call", id="ig", revised_prompt="A cat", result="AAAA"),
        item("function_call_output", call_id="lost", output='{"output": 1}'),
    )

    assert load(db, file) == []

    messages = list(db.list_messages("c1"))
    assert [(call.name, call.arguments) for each in messages for call in each.tool_calls] == [
        ("apply_patch", "*** Begin"),
        ("local_shell", '{"command":["ls"]}'),
        ("tool_search", '{"query":"mail"}'),
        ("web_search", '{"query":"lmdb"}'),
        ("image_generation", "A cat"),
    ]
    assert [(m.tool_name, m.content, m.tool_is_error) for m in messages if m.role == "tool"] == [
        ("apply_patch", "ok\n\n[image]", False),
        ("local_shell", "Exit code: 1\nOutput:\n", True),
        ("tool_search", '{"type":"function","name":"send"}', False),
        ("", '{"output": 1}', False),
    ]


def test_renames_rollbacks_and_unknown_types(db, file):
    write_lines(
        file,
        meta(),
        event("thread_name_updated", thread_name="First"),
        *(says("user", word) for word in "abc"),
        event("thread_rolled_back", num_turns=2),
        says("user", "d"),
        event("thread_name_updated", thread_name="Last"),
        *(wrapped("novel_line"), item("novel_item"), event("novel_event")),
    )

    report = import_paths(db, [file])

    ((session, _, originals, *_),) = snapshot(db)
    _, b, _, d = db.list_messages("c1", view="log")
    assert contents(db, "c1") == ["a", "d"]
    assert (session.title, d.metadata["replaces"], len(originals)) == ("Last", b.id, 5)
    assert report.unknown_types == {"novel_line": 1, "novel_item": 1, "novel_event": 1}


def test_forks_and_subagents_are_linked_whatever_the_order_of_their_files(db, folder):
    spawn = {"subagent": {"thread_spawn": {"parent_thread_id": "fork"}}}
    hello = says("user", "Hello")
    write_lines(folder / "1", meta("agent", source=spawn), hello)
    write_lines(folder / "2", meta("leaf", forked_from_id="fork"), meta("fork"), hello)
    write_lines(folder / "3", meta("fork", forked_from_id="root"), meta("root"), hello)
    write_lines(folder / "4", meta("root"), hello)

    assert load(db, folder) == []

    assert [(s.id, s.parent_session_id, s.root_session_id, s.spawned_by) for s in sessions(db)] == [
        ("agent", "", "agent", "fork"),
        ("fork", "root", "root", ""),
        ("leaf", "fork", "root", ""),
        ("root", "", "root", ""),
    ]
    assert (conversations(db), db.get_session("agent").hidden) == ([["Hello"]] * 4, True)


def test_a_fork_with_a_damaged_header_stays_out_of_its_parent(db, folder):
    file = write_lines(folder / f"rollout-{UUID}.jsonl", '{"ty', meta("root"), says("user", "a"))

    assert [each.line for each in load(db, file)] == [1]
    assert [each.id for each in sessions(db)] == [UUID]


def test_removing_a_damaged_line_repeats_nothing(db, file):
    load(db, write_lines(file, *OLD_ROLLOUT[:2], "oops", *OLD_ROLLOUT[2:]))
    before = revision(db)

    assert (load(db, write_lines(file, *OLD_ROLLOUT)), revision(db)) == ([], before)


def test_zstd_may_have_several_frames_and_says_when_it_is_cut(embedded, file):
    first, rest = (zstandard.compress(as_lines(*p).encode()) for p in (ROLLOUT[:5], ROLLOUT[5:]))
    cases = {
        "whole": (first + rest, 8, []),
        "cut": (first + rest[:-5], 3, ["ends too soon"]),
        "cut-early": (first[:-5], 0, ["ends too soon"]),
        "corrupt": (first + b"oops" * 9, 3, ["is corrupt"]),
    }
    for name, (content, count, faults) in cases.items():
        db = embedded.connect(namespace=name)
        file.write_bytes(content)

        told = [each.message.split(".")[0] for each in load(db, file)]

        assert told == [f"the zstd data {fault}" for fault in faults], name
        assert db.get_stats().messages == count, name


def assert_prefixes_change_nothing(embedded, file, name, content, cuts):
    once = embedded.connect(namespace=name)
    file.write_bytes(content)
    load(once, file)
    expected = snapshot(once)
    for cut in cuts:
        db = embedded.connect(namespace=f"{name}-{cut}")
        for part in (content[:cut], content):
            file.write_bytes(part)
            load(db, file)
        assert snapshot(db) == expected, (name, cut)


def test_any_prefix_and_then_the_whole_equals_the_whole(embedded, file):
    late_folder = [meta(), says("user", "Hi"), wrapped("turn_context", cwd="/late")]
    renamed = [*ROLLOUT, event("thread_name_updated", thread_name="Named")]
    for name, lines in {"new": renamed, "old": OLD_ROLLOUT, "late": late_folder}.items():
        content = as_lines(*lines).encode()
        ends = [n for n, byte in enumerate(content) if byte == ord("\n")]
        assert_prefixes_change_nothing(embedded, file, name, content, [9, *ends, ends[2] + 9])


def test_so_it_is_with_real_rollouts(embedded, file, samples):
    for number, path in enumerate(sorted((samples / "codex").iterdir())):
        content = path.read_bytes()
        cuts = random.Random(number).sample(range(len(content)), 2)
        assert_prefixes_change_nothing(embedded, file, f"sample-{number}", content, cuts)
