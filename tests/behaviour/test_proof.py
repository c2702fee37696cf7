import pytest

import sessiondb
from sessiondb import types
from tests.support.helpers import fails, say

INDEPENDENT = {"proof_origin": "independent_verifier", "verifier_id": "checker"}
STATES = ["reported", "pending", "passed", "failed", "stale"]


@pytest.fixture
def add(client, sid):
    """Adds a test result to task 1."""
    client.add_task(sid, "t")
    return lambda **fields: client.add_evidence(
        sid, "1", {"type": "test_result", "title": "t"} | fields
    )


def test_adding_and_removing_evidence(client, sid, add):
    client.add_task(sid, "other")
    first = add(id="ignored")
    second = client.add_evidence(sid, "2", {"type": "pr_link", "url": " u ", "created_at": "mine"})

    assert (first.id, first.created_at, first.type_label) == (
        "ev_1",
        "2026-05-01T09:00:00Z",
        "Test result",
    )
    assert (second.id, second.url, second.created_at, second.type_label) == (
        "ev_2",
        "u",
        "mine",
        "PR link",
    )
    assert client.remove_evidence(sid, "ev_2") == second
    assert add().id == "ev_3"
    for bad in ({"type": ""}, {"type": 99}, {"title": " ", "rationale": "not enough"}):
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD"):
            add(**bad)
    with fails(sessiondb.NotFound, "EVIDENCE_NOT_FOUND"):
        client.remove_evidence(sid, "ev_2")
    with fails(sessiondb.NotFound, "TASK_NOT_FOUND"):
        client.add_evidence(sid, "9", first)


def test_every_move_from_every_proof_state(client, sid, add):
    allowed = {
        ("reported", "pending"),
        ("stale", "pending"),
        ("pending", "passed"),
        ("pending", "failed"),
    }
    for before in STATES:
        for after in STATES:
            evidence = add(proof_state=before, **INDEPENDENT)
            if before == after:
                assert client.set_proof_state(sid, evidence.id, after, rationale="x") == evidence
            elif after == "stale" or (before, after) in allowed:
                moved = client.set_proof_state(sid, evidence.id, after, rationale=" why ")
                assert (STATES[moved.proof_state - 1], moved.rationale) == (after, "why")
                assert moved.updated_at == "2026-05-01T09:00:00Z"
                assert bool(moved.observed_at) == (after in ("passed", "failed"))
            else:
                with fails(sessiondb.FailedPrecondition, "PROOF_MOVE_FORBIDDEN"):
                    client.set_proof_state(sid, evidence.id, after)


def test_a_worker_cannot_pass_its_own_evidence(client, sid, add):
    pending = add(proof_state="pending", reporter_id="worker", status="passed")

    def forge(tasks):
        tasks.tasks[0].evidence[0].proof_state = types.PROOF_STATE_PASSED

    for attempt in (
        lambda: add(proof_state="failed", proof_origin="worker_report", verifier_id="checker"),
        lambda: add(proof_state="passed", proof_origin="independent_verifier"),
        lambda: client.set_proof_state(
            sid, pending.id, "passed", **INDEPENDENT | {"verifier_id": " worker "}
        ),
        lambda: client.modify_tasks(sid, forge),
    ):
        with fails(sessiondb.InvalidArgument, "VERDICT_NOT_INDEPENDENT"):
            attempt()

    assert client.get_tasks(sid).tasks[0].evidence == [pending]
    assert client.set_proof_state(sid, pending.id, "passed", **INDEPENDENT).verifier_id == "checker"


def test_imported_and_forked_verdicts_stand_until_they_are_changed(client):
    legacy = {"tasks": [{"id": "1", "evidence": [{"id": "ev_1", "proof_state": "passed"}]}]}
    client.import_session({"id": "old"}, tasks=legacy)
    say(client, "old", "m")
    fork = client.fork_from_message("old", "m").id

    assert client.add_task(fork, "an unrelated edit").id == "2"
    tasks = client.get_tasks(fork)
    tasks.tasks[0].evidence[0].command = "make test"
    with fails(sessiondb.InvalidArgument, "VERDICT_NOT_INDEPENDENT"):
        client.save_tasks(fork, tasks)


def test_proof_status(client, sid, add):
    def status():
        return types.ProofStatus.Name(client.get_tasks(sid).proof_status).removeprefix(
            "PROOF_STATUS_"
        )

    def verify(command, state="passed"):
        add(command=command, proof_state=state, subject_digest=f"sha256:{command}", **INDEPENDENT)
        return status()

    assert status() == "NOT_REQUIRED"
    client.set_contract(sid, {"verification_commands": ["a", "b"]})
    add(command="b", status="passed", proof_origin="worker_report")
    assert [verify("a"), verify("b")] == ["REVIEW", "PASSED"]

    marked = client.mark_stale_evidence(sid, "sha256:b")
    assert [STATES[e.proof_state - 1] for e in marked.tasks[0].evidence] == [
        "reported",
        "stale",
        "passed",
    ]
    assert status() == "REVIEW"
    # The newest is the highest number, and ev_10 is higher than ev_9.
    assert [verify("a", "failed") for _ in range(6)] + [verify("a")] == ["REVIEW"] * 6 + ["PASSED"]

    client.set_contract(sid, {"proof_policy": {"required": True, "failure_state": " Blocked "}})
    assert [status(), verify("anything", "failed")] == ["PASSED", "BLOCKED"]
    client.set_contract(sid, {"proof_policy": {"required": True, "failure_state": "other"}})
    assert status() == "REVIEW"


def test_one_piece_of_evidence_can_be_marked_stale(client, sid, add):
    add(subject_digest="old")
    add(subject_digest="old")

    marked = client.mark_stale_evidence(sid, "new", evidence_id="ev_2")

    assert [STATES[e.proof_state - 1] for e in marked.tasks[0].evidence] == ["reported", "stale"]
    assert client.mark_stale_evidence(sid, "old") == marked


def test_the_verifiers_default_target(client, sid):
    def target(*statuses):
        tasks = [{"id": str(n), "status": status} for n, status in enumerate(statuses)]
        return client.save_tasks(sid, {"tasks": tasks}).verification_task_id

    assert target("completed", "pending", "in_progress", "in_progress") == "2"
    assert (target("completed", "pending"), target("cancelled", "completed"), target()) == (
        "1",
        "0",
        "",
    )
