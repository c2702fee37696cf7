import pytest

from tests.importers.transcripts import (
    at,
    line,
    load,
    sessions,
    tool_result,
    tool_use,
    write_lines,
)
from tests.support.helpers import contents, moment

PARENT = [
    line("user", "1", "Survey the code", 0, cwd="/app"),
    line("assistant", "2", [tool_use("t", "Task", prompt="Look around")], 1),
    line("user", "3", [tool_result("t", "Done")], 5, toolUseResult={"agentId": "a7"}),
]
SUBAGENT = [
    line("user", "4", "Look around", 2, isSidechain=True, agentId="a7"),
    line("assistant", "5", "Done", 3, isSidechain=True, agentId="a7"),
]


def assert_family(db):
    parent, child = sessions(db)
    assert (parent.id, parent.title, parent.hidden) == ("s1", "Survey the code", False)
    assert (parent.labels["cwd"], moment(parent.updated_at)) == ("/app", at(5))
    assert (child.kind, child.hidden, child.spawned_by) == ("subagent", True, "s1")
    assert (child.title, contents(db, child.id)) == ("Look around", ["Look around", "Done"])
    assert list(db.list_messages("s1"))[-1].metadata["subagent"] == child.id


@pytest.mark.parametrize("place", ["agent-a7.jsonl", "s1/subagents/agent-a7.jsonl"])
def test_a_subagent_file_becomes_a_hidden_session(db, folder, place):
    write_lines(folder / "s1.jsonl", *PARENT)
    write_lines(folder / place, *SUBAGENT).with_suffix(".meta.json").write_text('{"agentType": 1}')

    assert load(db, folder) == []

    assert_family(db)
    assert moment(db.get_session("s1").created_at) == at(0)


def test_an_empty_parent_stands_in_until_its_own_file_comes(db, folder):
    load(db, write_lines(folder / "agent-a7.jsonl", *SUBAGENT))
    assert [(s.message_count, s.spawned_by) for s in sessions(db)] == [(0, ""), (2, "s1")]

    load(db, write_lines(folder / "s1.jsonl", *PARENT))

    assert_family(db)


def test_interleaved_sidechains_are_told_apart_by_their_parents(db, file):
    calls = [tool_use("x", "Task", prompt="Left"), tool_use("y", "Task", prompt="Right")]
    write_lines(
        file,
        line("assistant", "1", calls),
        line("user", "r1", "Right", isSidechain=True),
        line("user", "l1", "Left", isSidechain=True),
        {"type": "progress", "uuid": "r2", "parentUuid": "r1", "isSidechain": True},
        line("assistant", "l2", "left done", isSidechain=True, parentUuid="l1"),
        line("assistant", "r3", "right done", isSidechain=True, parentUuid="r2"),
        line("user", "2", [tool_result("x", "L"), tool_result("y", "R")]),
    )

    load(db, file)

    _, left, right = db.list_messages("s1")
    assert contents(db, left.metadata["subagent"]) == ["Left", "left done"]
    assert contents(db, right.metadata["subagent"]) == ["Right", "right done"]
    assert [each.spawned_by for each in sessions(db)] == ["", "s1", "s1"]
