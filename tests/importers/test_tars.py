"""TARS workspaces that are old, damaged, large or in odd places."""

import hashlib
import json

import pytest

import sessiondb
from sessiondb import to_json
from sessiondb._transfer import import_paths
from sessiondb._transfer.importing.tars import session_import
from sessiondb_engine import limits
from tests.importers.transcripts import (
    conversations,
    line,
    load,
    revision,
    sessions,
    snapshot,
    write_lines,
)
from tests.importers.workspaces import TIME, said, write_workspace
from tests.support.helpers import contents

HEX = "0123456789abcdef"


def on(day):
    return f"2026-03-{day:02}T00:00:00Z"


def test_the_workspace_may_be_named_in_any_way(embedded, folder):
    root = write_workspace(folder / "ws", a={"lines": [said("Hi")]})
    write_lines(root / "artifacts" / "a" / "chat.jsonl", said("the agent's own"))
    write_lines(root / "workspace" / "artifacts" / "a" / "chat.jsonl", said("the agent's own"))
    write_lines(root / "MEMORY.md", "# Notes")
    inner = root / "sessions"

    ways = [[folder], [root], [inner], [inner / "sessions.json"], sorted(inner.iterdir())]
    for number, paths in enumerate([*ways, [root, inner]]):
        db = embedded.connect(namespace=f"way-{number}")
        assert (load(db, *paths), conversations(db)) == ([], [["Hi"]]), paths
        assert sessions(db)[0].id == "a"


def test_another_format_within_a_workspace_is_still_found(db, folder):
    write_lines(write_workspace(folder, a={}) / "logs" / "x.jsonl", line("user", "1", "Hi"))

    assert (load(db, folder), [each.id for each in sessions(db)]) == ([], ["a", "s1"])


def test_a_transcript_alone_is_not_taken_for_chat(db, folder):
    write_workspace(folder, a={"lines": [said("Hi")]})

    (problem,) = load(db, folder / "sessions" / "a.jsonl")

    assert ("Import its folder" in problem.message, sessions(db)) == (True, [])


@pytest.mark.parametrize("index", [None, "", "{}", "null"])
def test_without_index_entries_there_are_no_sessions(db, folder, index):
    file = write_lines(folder / "sessions" / f"{HEX}.jsonl", said("Hi"))
    if index is not None:
        (file.parent / "sessions.json").write_text(index)

    assert [(each.kind, each.path) for each in load(db, folder)] == [("skipped", file)]
    assert sessions(db) == []


def test_an_unreadable_index_stops_the_import_before_any_write(db, folder):
    index = write_workspace(folder / "ws", **{HEX: {"lines": [said("Hi")]}}) / "sessions"
    index /= "sessions.json"
    write_lines(folder / "a.jsonl", line("user", "1", "Hi"))
    whole = index.read_bytes()

    for broken in (whole[:-9], whole + b"}", b"oops", b"[1]", whole.replace(b"2026", b"\xe9")):
        index.write_bytes(broken)
        with pytest.raises(sessiondb.InvalidArgument, match=r"sessions\.json cannot be read: line"):
            load(db, folder)
    assert sessions(db) == []


def test_legacy_ids_take_in_the_original_path(db, folder):
    old = said(" out ", "tool", tool_name="ls", tool_call_id="c", tool_is_error=True)
    write_workspace(folder, a={"lines": [said("x", id="1"), "", {**old, "timestamp": None}]})

    load(db, folder, tars_original_path="/srv/ws/")

    parts = "/srv/ws/sessions/a.jsonl|1|tool|out|0001-01-01T00:00:00Z|ls|c|true"
    digest = hashlib.sha256(parts.replace("|", "\0").encode()).hexdigest()
    _, message = db.list_messages("a")
    assert (message.id, message.timestamp.ToJsonString()) == (f"legacy_{digest[:24]}", TIME)
    assert (message.tool_args, db.get_stats().tool_calls) == ("{}", 1)


def test_only_the_exact_system_role_makes_a_summary_or_injection(db, folder):
    mark, header = "x [COMPACTION SUMMARY]", "## Active Session Tasks"
    lines = [said(mark, "system"), said(header, "system"), said(mark, "System"), said(header)]
    load(db, write_workspace(folder, a={"lines": lines}))

    kinds = [to_json(each)["kind"] for each in db.list_messages("a")]
    assert kinds == ["summary", "injection", "ordinary", "ordinary"]


def test_the_oldest_keeps_a_role_and_parents_come_before_forks(db, folder):
    worker = {"kind": "worker", "title": "worker:shop", "goal": {"description": "Watch"}}
    write_workspace(
        folder,
        a={"kind": "main", "created_at": on(5)},
        b={"kind": "main", "created_at": on(4)},
        c={**worker, "created_at": on(3)},
        d={**worker, "created_at": on(2)},
        fork={"parent_session_id": "a", "created_at": on(1)},
        orphan={"parent_session_id": "gone", "forked_from_index": 0, "created_at": on(6)},
        loop={"parent_session_id": "loop"},
    )

    problems = load(db, folder)

    created = dict.fromkeys(event.session_id for event in db.read_events(from_oldest=True).events)
    assert list(created) == ["d", "c", "b", "a", "fork", "orphan", "loop"]
    assert [each.kind for each in sessions(db)[:4]] == ["", "main", "", "worker"]
    assert [(each.kind, each.message[:11]) for each in problems] == [
        ("repaired", "session 'c'"),
        ("repaired", "session 'a'"),
    ]
    assert db.get_session("d").goal.description == "Watch"
    orphan = db.get_session("orphan")
    assert (orphan.parent_session_id, orphan.HasField("forked_from_index")) == ("gone", True)


def test_what_the_store_has_stays(db, folder):
    main = db.ensure_main()
    db.create_session(session_id="a", title="Mine")
    write_workspace(folder, a={"lines": [said("Hi")]}, b={"kind": "main"})

    report = import_paths(db, [folder])

    assert (report.existing_sessions, report.new_sessions) == (1, 1)
    assert (db.ensure_main().id, contents(db, "a")) == (main.id, [])


def test_damage_is_reported_and_the_rest_arrives(db, folder):
    lines = [said("a", id="1"), "7", said("b", id=" 1 "), '{"role":"us']
    unsafe = {name: {} for name in ("../x", "x\\y", "x/y", " ")}
    write_workspace(folder, a={"lines": lines, "tasks": []}, **unsafe)
    write_lines(folder / "x.jsonl", "outside")

    problems = load(db, folder)

    assert [(each.kind, each.path.name) for each in problems[:4]] == [
        ("damaged", "sessions.json")
    ] * 4
    assert [(each.kind, each.path.name, each.line) for each in problems[4:]] == [
        ("damaged", "a.jsonl", 2),
        ("repaired", "a.jsonl", 3),
        ("damaged", "a.jsonl", 4),
        ("damaged", "a.tasks.json", 1),
    ]
    assert conversations(db) == [["a", "b"]]


def test_odd_settings_are_repaired_and_unknown_keys_are_kept(db, folder):
    write_workspace(
        folder,
        a={
            "hidden": "yes",
            "owner": "ada",
            "pinned_at": "0001-01-01T00:00:00Z",
            "archived_at": "soon",
            "work_dirs": ["relative", "/a/artifacts/b/"],
            "tool_config": {},
            "goal": None,
            "style_control": {"humor": 150, "caution": 10**30},
            "critic": {"status": "Reviewing"},
            "lines": [said("Hi", interim=True)],
        },
    )

    report = import_paths(db, [folder])

    session = to_json(db.get_session("a"))
    assert report.problems == {"repaired": 5}
    assert report.unknown_types == {"Session.owner": 1, "Message.interim": 1}
    assert session.keys() & {"tool_config", "goal", "pinned_at", "archived_at"} == {"tool_config"}
    assert (session["work_dirs"], session["artifact_dir"]) == (["/a/artifacts/b"], "")
    assert (session["style_control"]["humor"], session["critic"]["status"]) == (100, "idle")
    ((_, (message,), (original,), *_),) = snapshot(db)
    assert (json.loads(original)["owner"], json.loads(message.payload)["interim"]) == ("ada", True)


def test_tasks_are_repaired_and_not_refused(db, folder):
    odd = {"id": "", "type": "x", "proof_state": "x", "proof_origin": "x", "input": "text"}
    tasks = [
        {"id": "2", "status": "done", "evidence": [odd, {"id": "ev_4", "proof_state": "passed"}]},
        {"id": "2", "status": " Completed ", "evidence": [{"id": "ev_4"}]},
        {"id": " "},
        {"id": "7"},
    ]
    state = {"plan": {"goal": "G", "status": "x"}, "contract": {"status": "x"}, "tasks": tasks}
    write_workspace(folder, a={"tasks": state}, old={"tasks": {"plan": {}, "tasks": None}})

    problems = load(db, folder)

    stored = to_json(db.get_tasks("a"))
    assert [each.kind for each in problems] == ["repaired"] * 10
    assert (stored["plan"]["status"], stored["contract"]["status"]) == ("executing", "draft")
    assert [(task["id"], task["status"]) for task in stored["tasks"]] == [
        ("2", "pending"),
        ("8", "completed"),
        ("9", "pending"),
        ("7", "pending"),
    ]
    evidence = [each for task in stored["tasks"] for each in task["evidence"]]
    assert [each["id"] for each in evidence] == ["ev_5", "ev_4", "ev_6"]
    repaired = [evidence[0][key] for key in ("type", "proof_state", "proof_origin", "input")]
    assert repaired == ["command_output_summary", "reported", "legacy", '"text"']
    assert to_json(db.get_tasks("old"))["plan"]["status"] == "executing"


def test_what_passes_a_limit_is_left_out_alone(db, folder, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGE_BYTES", 2_000)
    monkeypatch.setattr(limits, "MAX_TASKS_BYTES", 100)
    lines = [said("x" * 3_000), said("y" * 1_500)]
    write_workspace(
        folder, a={"lines": lines, "tasks": {"plan": {"goal": "g" * 200}}}, b={"kind": "k" * 2_000}
    )

    problems = load(db, folder)

    assert [(each.kind, each.path.name) for each in problems] == [
        ("damaged", "a.jsonl"),
        ("repaired", "a.jsonl"),
        ("damaged", "a.tasks.json"),
        ("damaged", "sessions.json"),
    ]
    assert conversations(db) == [["y" * 1_500]]


def test_a_large_transcript_that_was_cut_off_is_finished_by_a_rerun(store, folder, monkeypatch):
    lines = [said(str(n), **({"id": "same"} if n % 2 else {})) for n in range(7)]
    write_workspace(folder, a={"lines": lines})
    whole, db = store.connect(namespace="whole"), store.connect()
    load(whole, folder, tars_original_path="/ws")
    monkeypatch.setattr(session_import, "MAX_MESSAGES_PER_PART", 2)

    def cut_off(request):
        if any(True for _ in db.list_sessions()) and len(contents(db, "a")) == 4:
            raise KeyboardInterrupt

    spy = store.spy()
    spy.before = cut_off
    with pytest.raises(KeyboardInterrupt):
        load(spy.client, folder, tars_original_path="/ws")
    assert contents(db, "a") == ["0", "1", "2", "3"]

    load(db, folder)

    before = revision(db)
    assert snapshot(db) == snapshot(whole)
    assert (load(db, folder), revision(db)) == ([], before)
