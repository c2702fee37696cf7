import json

import pytest

from tests.support.helpers import assistant, contents, user
from tests.support.transcripts import call


@pytest.fixture(autouse=True)
def session(db):
    db.create_session(session_id="s1")
    turns = [user(f"question {n} \x1b[31m", tokens=50) for n in range(12)]
    db.append_messages("s1", [*turns, assistant("the answer"), call("t")])


def test_context_says_what_it_left_out(run):
    output = run("context", "s1", "--max-tokens", "100").stdout

    assert ("question 11" in output, "question 10" in output, "\x1b" in output) == (
        True,
        False,
        False,
    )
    assert "Left out: 11 messages that did not fit" in output
    assert "Given an error result: t." in output


def test_context_as_a_request(run):
    printed = json.loads(run("context", "s1", "--format", "gemini").stdout)

    assert [content["role"] for content in printed["contents"]] == ["user", "model", "user"]


def test_context_as_json(run):
    def printed(*options):
        return json.loads(
            run("context", "s1", "--max-tokens", "30", "--system-prompt", "Hi", *options).stdout
        )

    assert printed("--json")["unanswered_call_ids"] == ["t"]
    assert printed("--for", "openai")["messages"][0] == {"role": "system", "content": "Hi"}
    assert printed("--for", "anthropic")["system"] == "Hi"


def test_compact_dry_run_and_undo(run, db):
    before = contents(db, "s1")

    assert (
        "Would compact with tiered: 14 →"
        in run("compact", "s1", "--strategy", "tiered", "--max-tokens", "200", "--dry-run").stdout
    )
    assert contents(db, "s1") == before
    assert "Nothing to fold" in run("compact", "s1").stdout
    assert json.loads(run("compact", "s1", "--keep", "5", "--json").stdout)["final_count"] == 6
    assert "has 14 messages" in run("compact", "s1", "--undo").stdout
    assert contents(db, "s1") == before


def test_refusals_name_the_cause(run):
    for arguments, said in [
        (["compact", "s1", "--max-tokens", "5"], "needs 51 tokens"),
        (["compact", "s1", "--undo", "--max-tokens", "0"], "--undo takes no other option"),
        (["compact", "s1", "--undo"], "no compaction to undo"),
        (["context", "s1", "--max-tokens", "0", "--system-prompt", "Hi"], "Raise max_tokens"),
    ]:
        assert said in run(*arguments, status=2 if said.startswith("--") else 1).stderr


def test_compact_says_when_the_framework_will_not_see_it(db, run):
    assert run("compact", "s1", "--dry-run").stderr == ""
    db.update_session("s1", labels={"source": "langgraph"})

    assert "('langgraph') reads state of its own" in run("compact", "s1").stderr
    assert "own" in json.loads(run("compact", "s1", "--json").stdout)["warning"]
