"""What every save does to a plan, a contract, tasks and evidence. It works in place."""

import math
from collections.abc import MutableSequence
from typing import Any

from sessiondb_engine.core.text import trim
from sessiondb_engine.core.validation import (
    invalid,
    require_id,
    require_json,
    require_known,
    require_not_negative,
)
from sessiondb_engine.errors import InvalidArgument, quote
from sessiondb_proto.v1 import task_pb2 as pb

VERDICTS = (pb.PROOF_STATE_PASSED, pb.PROOF_STATE_FAILED)

_JSON_FIELDS = ("environment", "input", "artifact_digests")
_TYPE_LABELS = {
    pb.EVIDENCE_TYPE_TEST_RESULT: "Test result",
    pb.EVIDENCE_TYPE_IMAGE: "Image",
    pb.EVIDENCE_TYPE_LOG_EXCERPT: "Log excerpt",
    pb.EVIDENCE_TYPE_PR_LINK: "PR link",
    pb.EVIDENCE_TYPE_RELEASE_TAG: "Release tag",
    pb.EVIDENCE_TYPE_COMMAND_OUTPUT_SUMMARY: "Command output",
}
_EVIDENCE_TEXT_FIELDS = tuple(
    field.name
    for field in pb.TaskEvidence.DESCRIPTOR.fields
    if field.type == field.TYPE_STRING and field.name not in _JSON_FIELDS
)


def normalise_tasks(value: pb.SessionTasks) -> None:
    if value.HasField("plan"):
        _default(value.plan, "status", pb.PLAN_STATUS_EXECUTING, "plan")
    if value.HasField("contract"):
        _normalise_contract(value.contract)
    task_ids: set[str] = set()
    evidence_ids: set[str] = set()
    for position, task in enumerate(value.tasks):
        where = f"tasks[{position}]"
        _require_new_id(task, task_ids, where)
        normalise_task(task, where)
        for inner_position, evidence in enumerate(task.evidence):
            inner = f"{where}.evidence[{inner_position}]"
            _require_new_id(evidence, evidence_ids, inner)
            normalise_evidence(evidence, inner)


def normalise_task(task: pb.Task, where: str) -> None:
    """Leaves its id and its evidence alone. With no `where`, its fields are a request's own."""
    _default(task, "status", pb.TASK_STATUS_PENDING, where)
    if task.attempts < 0 or task.max_attempts < 0:
        name = "attempts" if task.attempts < 0 else "max_attempts"
        require_not_negative(getattr(task, name), _field(where, name))
    task.ClearField("blocked_by")
    if task.depends_on:
        field = _field(where, "depends_on")
        task.depends_on[:] = list(
            dict.fromkeys(require_id(each, field) for each in task.depends_on)
        )


def require_independent_verdict(evidence: pb.TaskEvidence) -> None:
    """For evidence that is new or has changed."""
    if evidence.proof_state in VERDICTS and (
        evidence.proof_origin != pb.PROOF_ORIGIN_INDEPENDENT_VERIFIER
        or evidence.verifier_id in ("", evidence.reporter_id)
    ):
        raise InvalidArgument(
            "VERDICT_NOT_INDEPENDENT",
            f"Evidence {quote(evidence.id)} can be passed or failed only with proof_origin "
            "independent_verifier and a verifier_id that is not its reporter_id. A worker's "
            "own result goes in `status`.",
            evidence_id=evidence.id,
        )


def normalise_evidence(evidence: pb.TaskEvidence, where: str) -> None:
    for name in _EVIDENCE_TEXT_FIELDS:
        setattr(evidence, name, trim(getattr(evidence, name)))
    evidence.status = evidence.status.lower()
    _default(evidence, "type", pb.EVIDENCE_TYPE_COMMAND_OUTPUT_SUMMARY, where)
    evidence.type_label = _TYPE_LABELS[evidence.type]
    _default(evidence, "proof_state", pb.PROOF_STATE_REPORTED, where)
    _default(evidence, "proof_origin", pb.PROOF_ORIGIN_LEGACY, where)
    for name in _JSON_FIELDS:
        if text := getattr(evidence, name):
            require_json(text, f"{where}.{name}")


def _normalise_contract(contract: pb.TaskContract) -> None:
    contract.goal, contract.scope = trim(contract.goal), trim(contract.scope)
    for items in (contract.done_criteria, contract.verification_commands, contract.artifacts):
        _drop_blanks(items)
    _default(contract, "status", pb.CONTRACT_STATUS_DRAFT, "contract")
    if not contract.HasField("proof_policy") and (
        contract.verification_commands or contract.artifacts
    ):
        contract.proof_policy.required = True
    if contract.HasField("proof_policy"):
        _normalise_policy(contract.proof_policy)


def _normalise_policy(policy: pb.TaskProofPolicy) -> None:
    policy.verifier = trim(policy.verifier) or "deterministic"
    if policy.failure_state != pb.PROOF_FAILURE_STATE_BLOCKED:
        policy.failure_state = pb.PROOF_FAILURE_STATE_REVIEW
    if not math.isfinite(policy.max_llm_cost_usd):
        field = "contract.proof_policy.max_llm_cost_usd"
        raise invalid(field, f"is {policy.max_llm_cost_usd}. Give a finite number.")
    policy.max_llm_tokens = max(0, policy.max_llm_tokens)
    policy.max_llm_cost_usd = max(0.0, policy.max_llm_cost_usd)
    policy.allow_llm_fallback &= policy.max_llm_tokens > 0 and policy.max_llm_cost_usd > 0


def _default(record: Any, name: str, default: int, where: str) -> None:
    require_known(record, name, _field(where, name))
    if not getattr(record, name):
        setattr(record, name, default)


def _field(where: str, name: str) -> str:
    return f"{where}.{name}" if where else name


def _drop_blanks(items: MutableSequence[str]) -> None:
    items[:] = [item for item in map(trim, items) if item]


def _require_new_id(record: pb.Task | pb.TaskEvidence, seen: set[str], where: str) -> None:
    record.id = require_id(record.id, f"{where}.id")
    if record.id in seen:
        raise invalid(f"{where}.id", f"repeats {quote(record.id)}. Give each its own id.")
    seen.add(record.id)
