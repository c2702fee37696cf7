import json
import signal
import subprocess

import pytest

from tests.importers.test_codex import UUID, meta, says
from tests.importers.test_other_tools import GEMINI_HEADER, GEMINI_MESSAGES
from tests.importers.transcripts import line, write_lines
from tests.importers.workspaces import said, write_workspace
from tests.support.processes import COMMAND, running

GOOD = line("user", "1", "Hello")


def test_import_says_what_was_new(run, tmp_path):
    file = write_lines(tmp_path / "a.jsonl", GOOD)

    first, second = run("import", file), run("import", file)

    assert (first.stdout, first.stderr) == ("Read 1 file: 1 new message, 1 new session.\n", "")
    assert second.stdout == "Read 1 file: no new messages.\n"


def test_installed_finds_each_tools_transcripts_and_opens_nothing_else(run, tmp_path, monkeypatch):
    home = tmp_path / "home"
    for name in ("CLAUDE_CONFIG_DIR", "COPILOT_HOME", "PI_CODING_AGENT_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path))
    assert "Found no sessions" in run("import", "--installed").stderr
    write_lines(home / ".claude/projects/-code/s1.jsonl", GOOD)
    write_lines(home / ".claude/projects/-code/memory/MEMORY.md", "Notes")
    write_lines(home / ".claude/settings.json", {})
    for name in (".ccr-tip.json", "-17.cast", "/subagents/agent-a.forked-skill.json"):
        write_lines(home / f".claude/projects/-code/{UUID}{name}", {"version": 1})
    write_lines(tmp_path / ".gemini/tmp/code/chats/a.jsonl", GEMINI_HEADER, *GEMINI_MESSAGES)
    write_lines(tmp_path / "codex/archived_sessions/a.jsonl", meta(), says("user", "Hi"))

    assert run.json("import", "--installed")["new_sessions"] == 3
    assert run.json("import", home / ".claude")["unchanged_files"] == 1
    assert "--installed" in run("import", status=2).stderr


def test_damage_is_named_with_its_file_and_line(run, tmp_path):
    file = write_lines(tmp_path / "a.jsonl", GOOD, "oops")
    notes = write_lines(tmp_path / "notes.txt", "Hello")

    result = run("import", file, notes, status=3)

    assert f"{file}:2: damaged: not valid JSON" in result.stderr
    assert "1 new message" in result.stdout


def test_a_skipped_file_has_a_status_of_its_own(run, tmp_path):
    notes = write_lines(tmp_path / "notes.txt", "Hello")

    report = run.json("import", notes, write_lines(tmp_path / "a.jsonl", GOOD), status=4)

    (problem,) = report.pop("problems")
    assert (problem["kind"], problem["path"], problem["line"]) == ("skipped", str(notes), None)
    assert report == {
        "files": 1,
        "unchanged_files": 0,
        "corrected_sessions": 0,
        "notes": 0,
        "new_sessions": 1,
        "new_messages": 1,
        "known_messages": 0,
        "new_items": 0,
        "existing_sessions": 0,
        "repaired": 0,
        "damaged": 0,
        "skipped": 1,
        "unpriced_models": [],
        "unknown_types": {},
    }


def test_a_mistyped_path_imports_nothing(run, db, tmp_path):
    result = run("import", write_lines(tmp_path / "a.jsonl", GOOD), tmp_path / "typo", status=2)

    assert "does not exist" in result.stderr
    assert db.get_stats().sessions == 0


def test_a_repair_is_reported_and_is_no_failure(run, db, tmp_path):
    tasks = {"tasks": [{"id": "1", "status": "done"}]}
    workspace = write_workspace(tmp_path / "ws", ab={"lines": [said("Hi")], "tasks": tasks})

    first, second = run("import", workspace), run("import", workspace)

    assert "repaired: tasks[0].status is the unknown 'done', and became pending." in first.stderr
    assert first.stdout == "Read 3 files: 1 new message, 1 new session.\nMade 1 repair.\n"
    assert "Passed over 1 session that" in second.stdout


def test_the_original_path_changes_legacy_ids(run, db, tmp_path):
    workspace = write_workspace(tmp_path / "ws", ab={"lines": [said("Hi")]})
    ids = set()
    for options in ([], ["--tars-original-path", "/srv/ws"]):
        run("import", workspace, *options)
        ids |= {message.id for message in db.list_messages("ab")}
        db.delete_session("ab")

    assert len(ids) == 2


def test_an_unreadable_tars_index_is_an_error(run, tmp_path):
    index = write_workspace(tmp_path / "ws", ab={}) / "sessions" / "sessions.json"
    index.write_text(index.read_text()[:-4])

    assert "Nothing was imported" in run("import", index, status=1).stderr


def test_prices_come_from_a_file_and_name_what_they_leave_out(run, db, tmp_path):
    def reply(model):
        message = {"id": model, "model": model, "usage": {"output_tokens": 1000}}
        return line("assistant", model, "Hi", message=message)

    source = write_lines(tmp_path / "s.jsonl", reply("big"), reply("other"))
    prices = tmp_path / "prices.json"
    assert "Cannot read the prices" in run("import", source, "--prices", prices, status=1).stderr
    prices.write_text('{"big": {"output": -1}}')
    assert str(prices) in run("import", source, "--prices", prices, status=1).stderr
    assert db.get_stats().sessions == 0

    prices.write_text('{"big": {"output": 25}}', encoding="utf-16")

    assert "do not cover calls to: other." in run("import", source, "--prices", prices).stdout
    assert db.get_cost("s1").total_cost_usd == 0.025


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_follow_shows_a_new_agent_in_top_and_stops_on_a_signal(run, db, tmp_path, stop):
    (folder := tmp_path / "agents").mkdir()
    command = [*COMMAND, "--db", tmp_path / "store", "import", "--follow", folder, "--json"]
    with running(command, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline().startswith("Caught up")
        changes = db.watch(kinds=["live_state_changed"], idle_seconds=30)

        write_lines(folder / "s.jsonl", line("user", "1", "Fix the parser"))

        assert next(iter(changes)).session_id == "s1"
        assert "Fix the parser" in run("top").stdout
        process.send_signal(stop)
        assert (json.load(process.stdout)["new_messages"], process.wait()) == (1, 0)
