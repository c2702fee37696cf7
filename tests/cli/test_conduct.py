"""What holds for every command."""

import json
import os
import pty
import re
import subprocess
from contextlib import suppress

import pytest

from tests.cli.commands import Command
from tests.importers.transcripts import line, write_lines
from tests.support.helpers import assistant, user
from tests.support.processes import COMMAND, python, running

pytestmark = pytest.mark.usefixtures("plain_environment")

READERS = [["list"], ["stats"], ["check"], ["call", "GetStats"]]
UNRULY = "[bold]a\x1b]0;title\x07\x1b[2J\x9b\r\u202e\x1b[31mb"


@pytest.mark.parametrize("command", [*READERS, ["show", "s1"]], ids=" ".join)
def test_reading_makes_no_store_in_a_mistyped_folder(tmp_path, command):
    (tmp_path / "empty").mkdir()

    for name in ("typo", "empty"):
        assert "There is no store at" in Command(tmp_path / name)(*command, status=1).stderr

    assert [path.name for path in tmp_path.rglob("*")] == ["empty"]


def test_help_cuts_no_summary_short():
    run = Command()
    for group in ([], ["lessons"], ["token"], ["agentwatch"]):
        commands = run(*group, "-h", terminal_width=78).stdout.partition("Commands:")[2]
        assert commands
        assert "..." not in commands


def test_a_slip_of_the_hand_gets_a_hint():
    run = Command()

    assert "Did you mean 'list'?" in run("lst", status=2).stderr
    assert "`sessiondb --db TARGET list`" in run("list", "--db", "x", status=2).stderr


def test_the_default_store_is_empty_until_it_is_written(tmp_path):
    run = Command()
    for command in READERS:
        run(*command)
    assert list(tmp_path.iterdir()) == []

    run.call("CreateSession", {})

    assert run.json("stats")["sessions"] == 1


def test_stored_text_cannot_steer_the_terminal(run, db, tmp_path):
    db.create_session(session_id=UNRULY, title=UNRULY, labels={UNRULY: UNRULY}, kind=UNRULY)
    call = {"id": "c", "name": UNRULY, "arguments": {UNRULY: UNRULY}}
    result = {"role": "tool", "content": UNRULY, "metadata": {"subagent": UNRULY}}
    reply = assistant(UNRULY, tool_calls=[call], metadata={"thinking": UNRULY})
    db.append_messages(UNRULY, [{"role": UNRULY, "content": UNRULY}, reply, result])
    file = write_lines(tmp_path / UNRULY, "not JSON")

    for status, *arguments in [
        (0, "list"),
        (0, "show", UNRULY),
        (0, "show", UNRULY, "--full"),
        (0, "show", UNRULY, "--json"),
        (1, "show", UNRULY + "?"),
        (1, "--db", tmp_path / f"{UNRULY}?", "list"),
        (2, "list", UNRULY),
        (4, "import", file),
    ]:
        output = run(*arguments, status=status, color=True).output
        without_our_styles = re.sub(r"\x1b\[(0|1|2|3[2-6])m", "", output)
        assert without_our_styles.replace("\n", "").isprintable(), arguments
        assert "[bold]a" in output
    assert run.json("list")["sessions"][0]["title"] == UNRULY


def test_a_locale_without_the_characters_gets_valid_json(db, tmp_path):
    db.create_session(title="日本語")
    command = [*COMMAND, "--db", tmp_path / "store", "list", "--json"]

    with running(command, env={**os.environ, "PYTHONIOENCODING": "latin-1"}) as process:
        assert json.load(process.stdout)["sessions"][0]["title"] == "日本語"


def test_a_closed_pipe_ends_the_command_quietly(db, tmp_path):
    db.create_session(session_id="s1")
    db.append_messages("s1", [user("x" * 1_000)] * 500)
    command = [*COMMAND, "--db", tmp_path / "store", "show", "s1"]

    with running(command, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()

        assert (process.stderr.read(), process.wait()) == ("", 141)


def in_shell(script, *arguments, **options):
    """The script runs the command as "$@"."""
    command = ["sh", "-c", script, "sh", *COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize(
    ("script", "status", "said"),
    [
        ('"$@" restore - <&-', 1, "as a backup: it is empty"),
        ('"$@" backup - >&-', 2, "Standard output is closed"),
        ('"$@" stats --json >&- 2>&-', 0, ""),
    ],
)
def test_a_closed_stream_counts_as_empty(db, tmp_path, script, status, said):
    done = in_shell(script, "--db", tmp_path / "store")

    assert done.returncode == status
    assert said in done.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_an_error(db, tmp_path, unbuffered):
    db.create_session(session_id="s1")
    db.append_messages("s1", [user("x" * 3_000)])
    script = 'ulimit -f 1; "$@" --db store export s1 > out'
    variables = {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}

    done = in_shell(script, cwd=tmp_path, env=os.environ | variables)

    assert done.returncode == 1
    assert re.fullmatch("Error: Cannot write all of the output: .*\n", done.stderr)


def test_a_terminal_gets_a_progress_bar_and_still_sees_the_problems(tmp_path):
    file = write_lines(tmp_path / "a.jsonl", line("user", "1", "Hi"), "oops")
    screen, terminal = pty.openpty()
    command = [*COMMAND, "--db", tmp_path / "store", "import", file]

    shown = b""
    with running(command, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal)
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert process.wait() == 3

    assert b"Importing" in shown
    assert b"a.jsonl:2: damaged" in shown


def test_an_embedded_command_loads_neither_grpc_nor_rich(db, tmp_path):
    program = (
        "import sys; from sessiondb_service.cli.main import main\n"
        "main(['--db', sys.argv[1], 'stats'], standalone_mode=False)\n"
        "print('loaded:', *{'grpc', 'rich'} & sys.modules.keys())"
    )
    with python(program, tmp_path / "store") as process:
        assert process.stdout.read().splitlines()[-1] == "loaded:"
