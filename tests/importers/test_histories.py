"""Files that today's tools wrote, against figures that were worked out independently."""

import json
import re
import shutil

import pytest

from sessiondb._transfer import ProblemKind
from tests.importers.test_samples import KINDS
from tests.importers.transcripts import load, revision, sessions
from tests.support.stores import Store

CODEX_TOKENS = {
    "d10a1d8": 6_060,
    "134a8f0": 4_040,
    "773c5a5": 18_180,
    "2b74fbe": 27_270,
    "abd9b81": 37_370,
    "76c74cb": 13_130,
    "9aa9596": 15_150,
}
OPUS = {"claude-opus-4-8": {"input": 5, "output": 25}}


def prompts(db, session_id, view="live"):
    messages = db.list_messages(session_id, view=view)
    return [m.content for m in messages if m.role == "user" and "injected" not in m.metadata]


def assert_codex_is_exact(db):
    found = {each.id[-7:]: each for each in sessions(db) if each.labels["source"] == "codex"}
    assert {end: db.get_cost(s.id).own.total_tokens for end, s in found.items()} == CODEX_TOKENS
    assert found["d10a1d8"].title == "My renamed thread"
    assert prompts(db, found["134a8f0"].id) == ["first prompt", "second RUNTOOL", "in the fork"]
    assert prompts(db, found["773c5a5"].id) == ["keep this", "instead this"]
    assert "drop this" in prompts(db, found["773c5a5"].id, "log")
    assert found["76c74cb"].title == "count the zebras"
    assert prompts(db, found["76c74cb"].id)[0].endswith("count the zebras")
    assert "count the zebras" in str(
        list(db.list_items(found["76c74cb"].id, format="openai_responses"))
    )
    assert list(db.list_messages(found["abd9b81"].id))[-1].content.endswith("answer 13")


def assert_claude_code_is_exact(db):
    found = [each for each in sessions(db) if each.labels["source"] == "claude-code"]
    ids = {each.id[:8]: each.id for each in found if not each.spawned_by}
    costs = {start: db.get_cost(each).with_subagents for start, each in ids.items()}
    assert (costs["143dc7e5"].cost_usd, costs["91f826ba"].cost_usd) == (0.1575, 0.255)
    assert (costs["d1930c54"].unpriced_calls, sum(".agent-" in s.id for s in found)) == (1, 1)
    context = db.build_request(ids["91f826ba"], "openai_chat", 10_000)["messages"]
    assert re.findall(r"the story so far|answer \d+", str(context)) == [
        "the story so far",
        "answer 8",
        "answer 10",
    ]


def test_other_tools_and_shapes_give_their_counts(histories, embedded):
    for number, (name, expected) in enumerate(
        json.loads((histories / "expected.json").read_text()).items()
    ):
        db = embedded.connect(namespace=f"history-{number}")
        assert load(db, histories / name) == [], name
        log = [m for each in sessions(db) for m in db.list_messages(each.id, view="log")]
        stats, before = db.get_stats(), revision(db)
        tokens = {kind: getattr(stats.tokens, kind) for kind in KINDS}
        assert expected == {
            "user": sum(m.role == "user" for m in log),
            "assistant": len({m.group_id for m in log if m.role == "assistant"}),
            "tool_calls": stats.tool_calls,
            "tool_results": stats.tool_results,
            "tokens": tokens if stats.HasField("tokens") else None,
        }, name
        items = [i for each in sessions(db) for i in db.list_items(each.id, format="openai_chat")]
        called = [call["id"] for item in items for call in item.get("tool_calls", ())]
        assert called == [item["tool_call_id"] for item in items if item["role"] == "tool"], name
        assert (load(db, histories / name, reread=True), revision(db)) == ([], before), name


def test_codex_and_claude_code_are_exact_and_a_second_import_changes_nothing(histories, db):
    folders = histories / "codex-0.177", histories / "claude-code-2.1.358"

    assert load(db, *folders, prices=OPUS) == []

    assert_codex_is_exact(db)
    assert_claude_code_is_exact(db)
    before = revision(db)
    assert (load(db, *folders, prices=OPUS, reread=True), revision(db)) == ([], before)


def test_the_same_holds_over_grpc(histories, tmp_path, clock, loop):
    store = Store(tmp_path / "store", "grpc", clock, loop)
    try:
        db = store.connect()
        folders = histories / "codex-0.177", histories / "claude-code-2.1.358"
        assert load(db, *folders, prices=OPUS) == []
        assert_codex_is_exact(db)
        assert_claude_code_is_exact(db)
    finally:
        store.check_and_close()


def test_a_fork_is_completed_once_its_parent_is_there(histories, db, folder):
    rollouts = {path.stem[-7:]: path for path in (histories / "codex-0.177").rglob("rollout-*")}
    shutil.copy(rollouts["134a8f0"], folder)
    (problem,) = load(db, folder)
    assert (problem.kind, "was not found" in problem.message) == (ProblemKind.DAMAGED, True)
    (fork,) = sessions(db)

    shutil.copy(rollouts["d10a1d8"], folder)

    assert load(db, folder) == []
    assert prompts(db, fork.id) == ["first prompt", "second RUNTOOL", "in the fork"]
    assert db.get_session(fork.id).title == "first prompt"


@pytest.mark.parametrize(
    ("prices", "words"),
    [(OPUS, "37,400 tokens"), ({"claude-opus-4-8": {"input": 1, "output": 1}}, "$0.2550")],
)
def test_a_total_that_differs_from_ours_is_told(histories, db, prices, words):
    (transcript,) = (histories / "claude-code-2.1.358").glob("*/91f826ba*.jsonl")
    calls = [] if prices is OPUS else [transcript.with_suffix("")]

    (note,) = load(db, transcript, *calls, prices=prices)

    assert (note.kind, words in note.message) == (ProblemKind.NOTE, True)


def test_prompts_that_exist_only_in_the_queue_arrive_once(samples, db):
    load(db, samples / "claude-code" / "long-compacted")

    (session,) = sessions(db)
    *typed, _summary = prompts(db, session.id)
    assert typed == ["check again", "new beads for the epic were added. tackle them"]
    assert session.title == "check again"
