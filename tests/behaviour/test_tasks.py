import json

import sessiondb
from sessiondb import types
from tests.support.helpers import fails


def with_evidence(*evidence):
    return {"tasks": [{"id": "1", "evidence": list(evidence)}]}


def test_tasks_that_were_never_saved_are_empty(client, sid):
    value = client.get_tasks(sid)

    assert (value.HasField("plan"), value.HasField("contract"), value.tasks) == (False, False, [])
    assert (value.revision, value.next_task_id, value.next_evidence_id) == (0, "1", "ev_1")


def test_a_save_normalises_stamps_nothing_and_leaves_the_session_alone(client, sid, clock):
    session = client.get_session(sid)
    clock.advance(minutes=1)

    saved = client.save_tasks(
        sid,
        {
            "plan": {"goal": " as typed ", "created_at": "not a time"},
            "contract": {"goal": " g ", "scope": " s ", "done_criteria": [" a ", " ", "a"]},
            "tasks": [{"id": "1"}, {"id": "2", "status": " In_Progress "}],
        },
    )

    assert saved.plan == types.Plan(
        goal=" as typed ", created_at="not a time", status=types.PLAN_STATUS_EXECUTING
    )
    assert saved.contract == types.TaskContract(
        goal="g", scope="s", done_criteria=["a", "a"], status=types.CONTRACT_STATUS_DRAFT
    )
    assert saved.summary == types.TaskSummary(total=2, pending=1, in_progress=1)
    assert client.get_tasks(sid) == saved
    assert client.get_session(sid) == session


def test_proof_policy(client, sid):
    def policy(**contract):
        return client.save_tasks(sid, {"contract": contract}).contract.proof_policy

    review = {"verifier": "deterministic", "failure_state": types.PROOF_FAILURE_STATE_REVIEW}
    assert policy(verification_commands=[" "]) == types.TaskProofPolicy()
    assert policy(artifacts=["a.py"]) == types.TaskProofPolicy(required=True, **review)
    assert policy(artifacts=["a.py"], proof_policy={}) == types.TaskProofPolicy(**review)
    judge = {"allow_llm_fallback": True, "max_llm_tokens": 4000}
    assert policy(proof_policy=judge | {"max_llm_cost_usd": -1}) == types.TaskProofPolicy(
        max_llm_tokens=4000, **review
    )
    assert policy(proof_policy=judge | {"max_llm_cost_usd": 0.25}).allow_llm_fallback


def test_evidence_is_trimmed_but_its_json_is_not(client, sid):
    big = {"exit_code": 0, "n": 2**63 + 1}
    given = {"id": " ev_1 ", "title": " t ", "status": " PASSED ", "environment": " [1.0] "}

    saved = client.save_tasks(sid, with_evidence(given | {"input": big}))

    (evidence,) = saved.tasks[0].evidence
    assert (evidence.id, evidence.title, evidence.status) == ("ev_1", "t", "passed")
    assert (evidence.environment, json.loads(evidence.input)) == (" [1.0] ", big)
    assert (evidence.type, evidence.proof_state, evidence.proof_origin) == (
        types.EVIDENCE_TYPE_COMMAND_OUTPUT_SUMMARY,
        types.PROOF_STATE_REPORTED,
        types.PROOF_ORIGIN_LEGACY,
    )


def test_bad_tasks_are_refused_by_field_and_change_nothing(client, sid):
    before = client.save_tasks(sid, {"plan": {"goal": "kept"}})
    twice = {"tasks": [{"id": n, "evidence": [{"id": "ev_1"}]} for n in "12"]}

    for bad, field in [
        (None, "tasks"),
        ({"plan": {"status": "finished"}}, "plan.status"),
        ({"plan": {"status": 42}}, "plan.status"),
        ({"contract": {"status": "signed"}}, "contract.status"),
        ({"contract": {"proof_policy": {"max_llm_cost_usd": float("nan")}}}, "max_llm_cost_usd"),
        ({"tasks": [{"id": " "}]}, "tasks[0].id"),
        ({"tasks": [{"id": "1"}, {"id": "1 "}]}, "tasks[1].id"),
        (twice, "tasks[1].evidence[0].id"),
        (with_evidence({"id": "e", "type": "video"}), "evidence[0].type"),
        (with_evidence({"id": "e", "proof_state": 9}), "evidence[0].proof_state"),
        (with_evidence({"id": "e", "input": "{oops"}), "evidence[0].input"),
        (with_evidence({"id": "e", "input": "NaN"}), "evidence[0].input"),
    ]:
        with fails(sessiondb.InvalidArgument, "INVALID_FIELD") as caught:
            client.save_tasks(sid, bad)
        assert caught.value.field.endswith(field)

    assert client.get_tasks(sid) == before


def test_concurrent_savers_cannot_overwrite_each_other(client, sid):
    first = client.save_tasks(sid, {"plan": {"goal": "first"}}, expected_revision=0)

    with fails(sessiondb.Conflict) as caught:
        client.save_tasks(sid, {"plan": {"goal": "second"}}, expected_revision=0)

    assert caught.value.current_revision == first.revision
    assert client.get_tasks(sid) == first


def test_next_ids(client, sid):
    def next_ids(*tasks):
        client.save_tasks(sid, {})
        saved = client.save_tasks(sid, {"tasks": tasks})
        return saved.next_task_id, saved.next_evidence_id

    assert next_ids({"id": "1"}, {"id": "7"}, {"id": "t9"}) == ("8", "ev_1")
    assert next_ids({"id": "12abc"}, {"id": "-30"}) == ("13", "ev_1")
    assert next_ids(
        {"id": "a", "evidence": [{"id": "ev_2"}]},
        {"id": "b", "evidence": [{"id": "ev_10"}, {"id": "EV_99"}, {"id": "50"}]},
    ) == ("1", "ev_11")


def test_an_id_is_not_offered_again_after_its_task_is_gone(client, sid):
    client.save_tasks(sid, {"tasks": [{"id": "1"}, {"id": "2"}]})

    assert client.save_tasks(sid, {"tasks": [{"id": "1"}]}).next_task_id == "3"
