import json
import os
import pty
import termios
import time

import sessiondb
from tests.support.processes import COMMAND, running


def test_top_prints_one_table_with_whoever_needs_the_user_first(run, db, clock, monkeypatch):
    db.update_live_state("killed", activity="working", subagents=[{"id": "unseen"}])
    clock.advance(minutes=10)
    db.update_live_state("done", terminal=True)
    db.update_live_state(
        "s1",
        source="claude",
        slug="parser",
        activity="working",
        current_tool="Bash",
        context_tokens=50_000,
        max_context_tokens=200_000,
        message_count_delta=1200,
        working_dir="/src",
        branch="main",
        subagents=[{"id": "a", "activity": "idle"}, {"id": "b", "activity": "terminal"}],
    )
    db.update_live_state("[red]\x1b[2J", source="codex", activity="waiting")
    monkeypatch.setattr(time, "time", lambda: clock.now.timestamp() + 5)
    revision = db.read_events().latest_revision

    assert [" ".join(line.split()) for line in run("top").stdout.splitlines()] == [
        "AGENT SOURCE STATE TOOL CONTEXT MSGS CALLS SEEN MODEL WHERE",
        r"[red]\x1b[2J codex waiting 0 0 5s",
        "parser claude working Bash 50k 25% 1,200 0 5s /src (main)",
        "└ a idle 0 0",
        "killed stale 0 0 10m",
        "done ended 0 0 5s",
    ]
    (state,) = run.json("top", "--source", "claude")["states"]
    assert (state["session_id"], state["lifecycle"], len(state["subagents"])) == ("s1", "active", 2)
    assert db.read_events().latest_revision == revision


def test_top_says_why_it_is_empty(run):
    assert "update_live_state" in run("top").stdout
    assert "without --source" in run("top", "--source", "codex").stdout
    assert run.json("top") == {"states": []}


def test_top_on_a_terminal_keeps_up_until_q(tmp_path):
    screen, terminal = pty.openpty()
    modes = termios.tcgetattr(terminal)
    command = [*COMMAND, "--db", tmp_path, "top", "--interval", "0.1"]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}

    def wait_for(text):
        shown = b""
        while text not in shown:
            shown += os.read(screen, 4096)

    # `running` gives the child a pipe, so a shell points its output at the terminal.
    on_terminal = ["sh", "-c", 'exec "$@" >&0', "sh", *command]
    with (
        sessiondb.connect(tmp_path) as db,
        running(on_terminal, stdin=terminal, env=environment) as process,
    ):
        wait_for(b"No agents")
        db.update_live_state("[red]\x1b[2J", activity="waiting")
        wait_for(rb"[red]\x1b[2J")
        os.write(screen, b"q")
        wait_for(b"\x1b[?1049l")  # The usual screen is back.
        assert process.wait() == 0
    assert termios.tcgetattr(terminal) == modes
    os.close(screen)
    os.close(terminal)


def test_agentwatch_files_go_in_and_out(run, tmp_path):
    (tmp_path / "in.json").write_text('{"sessionId": "s", "messageCountDelta": 2}')

    assert run("agentwatch", "import", tmp_path / "in.json").stdout == "Imported 1 record.\n"
    assert run.json("agentwatch", "export", tmp_path / "out.json") == {"exported": 1}

    assert json.loads((tmp_path / "out.json").read_text())[0]["messageCount"] == 2
    assert "Cannot write" in run("agentwatch", "export", tmp_path / "no" / "x", status=1).stderr


def test_call_follows_the_live_stream(run, db):
    db.update_live_state("s", model="m")

    output = run("call", "WatchLiveStates", '{"redact": {"model": true}}', "--idle-seconds", 0)

    assert [(s["session_id"], s["model"]) for s in json.loads(output.stdout)["states"]] == [
        ("s", "")
    ]
