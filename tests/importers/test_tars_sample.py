"""The sample workspace, against figures that were worked out independently."""

import json

import pytest

from sessiondb import to_json
from sessiondb_proto.v1 import task_pb2, transcripts_pb2
from tests.importers.transcripts import load, revision

MAIN, FORK, WORKER = "3f9a1c0be47d2a65", "8c21d7e0a95b4f13", "d04e6b7731aa90c2"


@pytest.fixture
def workspace(client, samples):
    assert load(client, samples / "tars") == []
    return samples / "tars"


def assert_holds(stored, given, key=""):
    """Every value of the source is in the stored record."""
    if isinstance(given, dict) and isinstance(stored, str):
        assert json.loads(stored) == given
    elif isinstance(given, dict):
        for name, value in given.items():
            assert_holds(stored[name], value, name)
    elif isinstance(given, list):
        elements = json.loads(stored) if isinstance(stored, str) else stored
        for pair in zip(elements, given, strict=True):
            assert_holds(*pair)
    elif key.endswith("_at"):
        assert stored.rstrip("Z").rstrip("0") == given.rstrip("Z").rstrip("0"), key
    else:
        assert stored == given, key


def test_transcripts_have_their_costs_ids_and_kinds(client, workspace):
    main, fork, worker = (list(client.list_messages(each)) for each in (MAIN, FORK, WORKER))

    figures = [(len(each), sum(m.tokens for m in each)) for each in (main, fork, worker)]
    assert figures == [(8, 317), (10, 313), (4, 25)]
    assert list(client.list_messages(MAIN, view="log")) == main
    assert [m.id for m in worker[:2]] == [
        "legacy_2526a19cc2fbd6c32bb1eda5",
        "legacy_bec3668a6b4be8dc3f130b5d",
    ]
    assert [m.kind for m in main[:3]] == [
        transcripts_pb2.MESSAGE_KIND_SUMMARY,
        transcripts_pb2.MESSAGE_KIND_INJECTION,
        transcripts_pb2.MESSAGE_KIND_ORDINARY,
    ]
    assert main[-1].timestamp.nanos == 667_120_458
    assert (client.get_stats().tool_calls, client.get_stats().tool_results) == (4, 4)
    candidates = client.detect_fork_promotion_candidates(FORK).candidates
    assert [(each.message_index, each.id) for each in candidates] == [
        (6, "fork_prom_4767b69a3fb7fb95"),
        (9, "fork_prom_c94b1ddd489b2257"),
    ]


def test_history_tool_calls_and_compactions(client, workspace):
    main, history = list(client.list_messages(MAIN)), client.load_history(MAIN, 30)

    assert (list(history.messages), history.tokens) == ([main[0], main[1], main[7]], 259)
    # The fork holds copies of the same two calls.
    calls = [(each.tool_name, bool(each.error)) for each in client.list_tool_calls(MAIN)]
    assert calls == [("exec", True), ("read_file", False)]
    assert list(client.list_tool_calls(FORK)) == []
    (snapshot,) = client.list_snapshots(MAIN)
    assert (snapshot.summary, snapshot.created_at) == (main[0].content, main[0].timestamp)


def test_tasks_have_their_next_ids_proof_and_injection_text(client, workspace):
    main, fork = client.get_tasks(MAIN), client.get_tasks(FORK)

    assert main.summary == task_pb2.TaskSummary(
        total=4, pending=1, in_progress=1, completed=1, cancelled=1
    )
    assert [(len(t.tasks), t.next_task_id, t.next_evidence_id) for t in (main, fork)] == [
        (4, "5", "ev_3"),
        (3, "4", "ev_2"),
    ]
    assert main.proof_status == task_pb2.PROOF_STATUS_PASSED
    assert fork.proof_status == task_pb2.PROOF_STATUS_BLOCKED
    injection = client.format_tasks_for_injection(FORK).text
    for name in (MAIN, FORK):
        assert list(client.list_messages(name))[1].content == injection
        given = json.loads((workspace / "sessions" / f"{name}.tasks.json").read_text())
        assert_holds(to_json(client.get_tasks(name)), given)


def test_sessions_keep_every_field_and_a_second_import_writes_nothing(client, workspace):
    before = revision(client)

    assert (load(client, workspace), revision(client)) == ([], before)
    for name, given in json.loads((workspace / "sessions" / "sessions.json").read_text()).items():
        session = client.get_session(name)
        assert_holds(to_json(session), given)
        assert session.artifact_dir == given["work_dirs"][0]
    assert (client.ensure_main().id, client.ensure_worker("shop").id) == (MAIN, WORKER)
    taken = client.take_pending_critic_feedback(MAIN)
    assert (taken.trigger, taken.round, taken.queued_at.nanos) == ("assistant_turn", 1, 904_417_000)
    assert client.take_pending_critic_feedback(MAIN).feedback == ""
