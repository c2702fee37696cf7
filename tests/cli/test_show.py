import pytest

from tests.support.helpers import assistant, user

EXPECTED = """\
Fix it
id        s1
time      2026-05-01 09:00
messages  5
cwd       /app

user  2026-05-01 09:00
  It fails

assistant  09:00
  Looking.
  → Read  a.py
    │ line 0
    │ line 1
    │ line 2
    │ line 3
    │ … 5 more lines

  ← Bash
    failed
    │ (no output)

  Done

SUBAGENT   MSGS  TITLE
s1.helper     0  Explore

Long parts are folded. --full shows them whole.
"""


@pytest.fixture(autouse=True)
def session(db):
    db.create_session(session_id="s1", title="Fix it", labels={"cwd": "/app"})
    db.create_session(session_id="s1.helper", title="Explore", hidden=True, spawned_by="s1")
    call = {"id": "c", "name": "Read", "arguments": {"path": "/app/a.py"}}
    output = "\n".join(f"line {number}" for number in range(9))
    db.append_messages(
        "s1",
        [
            user("It fails"),
            assistant("Looking.", tool_calls=[call]),
            {"role": "tool", "tool_call_id": "c", "content": output},
            {"role": "tool", "tool_call_id": "x", "tool_name": "Bash", "tool_is_error": True},
            assistant("Done"),
        ],
    )


def test_a_transcript(run):
    assert run("show", "s1").stdout == EXPECTED


def test_full_folds_nothing(run):
    output = run("show", "s1", "--full").stdout

    assert "path: /app/a.py" in output
    assert "line 8" in output
    assert "folded" not in output


def test_last_counts_what_it_leaves_out(run):
    output = run("show", "s1", "--last", 1).stdout

    assert "… 4 earlier messages\n\nassistant  2026-05-01 09:00\n  Done" in output


def test_the_log_has_what_was_cleared(run, db):
    db.clear_messages("s1")

    assert "No messages. --log" in run("show", "s1").stdout
    assert "It fails" in run("show", "s1", "--log").stdout


def test_json_has_the_session_its_messages_and_its_subagents(run):
    shown = run.json("show", "s1", "--last", 1)

    assert shown["session"] == run.call("GetSession", {"session_id": "s1"})
    assert [(m["seq"], m["kind"], m["content"]) for m in shown["messages"]] == [
        (5, "ordinary", "Done")
    ]
    assert [each["id"] for each in shown["subagents"]] == ["s1.helper"]


def test_the_beginning_of_an_id_will_do_while_it_is_unique(run, db):
    assert run("show", "s").stdout == EXPECTED
    db.create_session(session_id="s2")
    assert "2 sessions begin with 's'" in run("show", "s", status=1).stderr
    assert "sessiondb list" in run("show", "t", status=1).stderr
