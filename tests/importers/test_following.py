"""Keeping up with files as agents write them."""

import os

import pytest

from sessiondb import Unavailable
from sessiondb._formats.files.source import Source
from sessiondb._transfer import Listener
from sessiondb._transfer.importing.following import Follower
from tests.importers.test_codex import ROLLOUT, event, meta, says
from tests.importers.test_running_again import CHAT, TRANSCRIPT
from tests.importers.transcripts import (
    as_lines,
    line,
    load,
    revision,
    snapshot,
    tool_result,
    tool_use,
    write_lines,
)
from tests.importers.workspaces import said, write_workspace
from tests.support.helpers import contents


def follow(db, folder):
    """A function that polls once, and returns every problem so far."""
    problems, listener = [], Listener()
    listener.on_problem = problems.append
    follower = Follower(db, [folder], listener)
    return lambda: follower.poll(search=True) or problems


def add(file, *records):
    with file.open("a") as out:
        out.write(as_lines(*records))


def numbered(*numbers):
    return [line("user", str(number), f"m{number}", number) for number in numbers]


@pytest.mark.parametrize(
    "source",
    [
        as_lines(*TRANSCRIPT[1:]).encode(),
        as_lines(*ROLLOUT).encode(),
        as_lines(*CHAT).encode("utf-16"),
    ],
    ids=["claude-code", "codex", "chat"],
)
def test_a_file_written_in_scraps_gives_what_one_import_does(embedded, db, folder, file, source):
    poll = follow(db, folder)

    for start in range(0, len(source), 97):
        with file.open("ab") as out:
            out.write(source[start : start + 97])
        poll()

    once = embedded.connect(namespace="once")
    assert (poll(), load(once, file)) == ([], [])
    assert snapshot(db) == snapshot(once)


def test_a_growing_file_is_not_read_again_and_an_idle_poll_writes_nothing(
    db, folder, file, monkeypatch
):
    poll = follow(db, folder)
    file.write_text(as_lines(*numbered(1)).rstrip())
    poll()
    monkeypatch.delattr(Source, "__enter__")

    add(file, "", "{broken", *numbered(2))
    assert [(each.line, each.kind) for each in poll()] == [(2, "damaged")]

    before = revision(db)
    assert (len(poll()), revision(db), contents(db, "s1")) == (1, before, ["m1", "m2"])


def test_a_file_that_is_cut_written_over_or_removed_loses_nothing(db, folder, file):
    poll = follow(db, folder)

    for numbers in [(1, 2), (3,), (4, 5, 6), ()]:
        write_lines(file, *numbered(*numbers))
        poll()
    file.unlink()
    folder.rmdir()
    poll()
    write_lines(file, *numbered(1, 7))

    assert (poll(), contents(db, "s1")) == ([], [f"m{n}" for n in range(1, 8)])


def test_a_deleted_session_comes_back_whole_when_its_file_grows(db, folder, file):
    poll = follow(db, folder)
    write_lines(file, *numbered(1))
    poll()
    db.delete_session("s1")

    add(file, *numbered(2))
    poll()

    assert contents(db, "s1") == ["m1", "m2"]


def test_a_poll_that_fails_is_made_up_for(db, folder, file):
    def refuse(*_):
        raise Unavailable("GONE", "The server has gone.")

    poll = follow(db, folder)
    write_lines(file, *numbered(1))
    poll()
    add(file, *numbered(2))
    with db.add_hook("messages_appended", refuse), pytest.raises(Unavailable):
        poll()

    poll()

    assert contents(db, "s1") == ["m1", "m2"]


def test_what_cannot_be_followed_is_told_once(db, folder):
    write_workspace(folder / "tars", a={"lines": [said("Hi")]})
    (folder / "notes.md").write_text("Notes")
    poll = follow(db, folder)

    poll(), poll()

    assert [each.path.name for each in poll()] == ["sessions", "notes.md"]
    assert db.get_stats().sessions == 0


def test_live_state_tracks_the_agent_and_its_subagents(db, folder, file):
    def state():
        assert poll() == []
        (only,) = db.list_live_states()
        return only

    poll = follow(db, folder)
    usage = {
        "id": "m",
        "model": "big",
        "usage": {"cache_read_input_tokens": 90, "output_tokens": 10},
    }
    add(file, line("user", "1", "Fix it", cwd="/app", gitBranch="fix"))
    add(file, line("assistant", "2", [tool_use("t", "Task")], message=usage))
    busy = state()
    assert (busy.source, busy.slug, busy.working_dir, busy.branch) == (
        "claude",
        "Fix it",
        "/app",
        "fix",
    )
    assert (busy.activity, busy.current_tool, busy.model) == ("working", "Task", "big")
    assert (busy.context_tokens, busy.message_count, busy.tool_call_count) == (100, 2, 1)

    side = {"isSidechain": True, "agentId": "x"}
    add(folder / "agent-x.jsonl", line("assistant", "3", [tool_use("g", "Grep")], **side))
    assert [(s.id, s.activity, s.current_tool) for s in state().subagents] == [
        ("agent-x", "working", "Grep")
    ]

    add(folder / "agent-x.jsonl", line("assistant", "4", "Found", **side))
    add(file, line("user", "5", [tool_result("t", "Found")]), line("assistant", "6", "Done"))
    done = state()
    assert (done.activity, done.current_tool, done.subagents[0].activity) == (
        "waiting",
        "",
        "terminal",
    )

    poll = follow(db, folder)
    assert state().message_count == done.message_count == 4


def test_a_codex_agent_works_until_its_turn_ends(db, folder, file):
    poll = follow(db, folder)
    info = {"total_token_usage": {}, "last_token_usage": {"input_tokens": 50}}
    add(file, meta(), event("task_started"), says("user", "Go"), says("assistant", "Looking"))
    add(file, event("token_count", info={**info, "model_context_window": 200}))
    poll()
    state = db.get_live_state("c1")
    assert (state.source, state.activity, state.context_utilization) == ("codex", "working", 0.25)

    add(file, event("task_complete"))
    poll()

    assert db.get_live_state("c1").activity == "waiting"


def test_old_files_are_not_live_and_silent_agents_are_swept(db, folder, file, clock):
    db.update_live_state("silent")
    clock.advance(hours=1)
    os.utime(write_lines(file, *numbered(1)), (0, 0))

    follow(db, folder)()

    assert contents(db, "s1") == ["m1"]
    assert [state.session_id for state in db.list_live_states()] == ["silent"]
    events = db.read_events(from_oldest=True, kinds=["live_state_changed"]).events
    assert "stale" in events[-1].lifecycle.reason


def test_the_unfinished_line_of_a_chat_file_waits_however_long_it_takes(db, folder, file):
    poll = follow(db, folder)
    text = as_lines({"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"})
    file.write_text(text[:-5])

    assert (poll(), poll(), poll()) == ([], [], [])

    file.write_text(text)
    assert (poll(), db.get_stats().messages) == ([], 2)


def test_an_agent_that_waits_for_its_user_stays_listed(db, folder, file, clock):
    poll = follow(db, folder)
    add(file, line("user", "1", "Hi"), line("assistant", "2", "Hello"))
    add(folder / "busy.jsonl", line("user", "1", "Work", session="busy"))
    poll()

    clock.advance(seconds=360)
    poll()

    assert (db.get_live_state("s1").activity, db.get_live_state("busy").stale) == ("waiting", True)
