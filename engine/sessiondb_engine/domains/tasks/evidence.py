"""Evidence, and how far it has been proved."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone, short_name
from sessiondb_engine.core.times import to_text
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import invalid, require_id, require_known, require_text
from sessiondb_engine.errors import FailedPrecondition, NotFound, quote
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1 import tasks_pb2 as rpc

from .derived import all_evidence
from .edits import find_task
from .normalise import normalise_evidence
from .records import VERDICTS, editing_tasks

# Any state may also turn stale.
_MOVES = {
    (pb.PROOF_STATE_REPORTED, pb.PROOF_STATE_PENDING),
    (pb.PROOF_STATE_STALE, pb.PROOF_STATE_PENDING),
    (pb.PROOF_STATE_PENDING, pb.PROOF_STATE_PASSED),
    (pb.PROOF_STATE_PENDING, pb.PROOF_STATE_FAILED),
}
_PROOF_FIELDS = {"proof_origin", "verifier_id", "verifier", "subject_digest", "rationale"}


@operation
def add_evidence(txn: WriteTxn, request: rpc.AddEvidenceRequest) -> pb.TaskEvidence:
    if not request.evidence.type:
        raise invalid("evidence.type", "is missing. Give one, such as 'test_result'.")
    new = clone(request.evidence)
    normalise_evidence(new, "evidence")
    if not (new.title or new.summary or new.url or new.command or new.path):
        raise invalid("evidence", "says nothing. Give a title, summary, url, command or path.")
    new.created_at = new.created_at or to_text(txn.now_ns)
    with editing_tasks(txn, request) as value:
        new.id = value.next_evidence_id
        find_task(value, request.task_id).evidence.append(new)
    return new


@operation
def remove_evidence(txn: WriteTxn, request: rpc.RemoveEvidenceRequest) -> pb.TaskEvidence:
    with editing_tasks(txn, request) as value:
        task, found = _find(value, request.evidence_id)
        removed = clone(found)
        task.evidence.remove(found)
    return removed


@operation
def set_proof_state(txn: WriteTxn, request: rpc.SetProofStateRequest) -> pb.TaskEvidence:
    require_known(request, "proof_state", "proof_state")
    if not request.proof_state:
        raise invalid("proof_state", "is missing. Give the state to move to.")
    now, target = to_text(txn.now_ns), request.proof_state
    with editing_tasks(txn, request) as value:
        _, evidence = _find(value, request.evidence_id)
        if target != evidence.proof_state:
            _require_move(evidence, target)
            evidence.proof_state, evidence.updated_at = target, now
            for field, given in request.ListFields():
                if field.name in _PROOF_FIELDS:
                    setattr(evidence, field.name, given)
            if target in VERDICTS:
                evidence.observed_at = evidence.observed_at or now
    return evidence


@operation
def mark_stale_evidence(txn: WriteTxn, request: rpc.MarkStaleEvidenceRequest) -> pb.SessionTasks:
    digest = require_text(request.subject_digest, "subject_digest")
    with editing_tasks(txn, request) as value:
        if request.evidence_id:
            checked = [_find(value, request.evidence_id)[1]]
        else:
            checked = [evidence for evidence in all_evidence(value) if evidence.subject_digest]
        for evidence in checked:
            if evidence.subject_digest != digest and evidence.proof_state != pb.PROOF_STATE_STALE:
                evidence.proof_state = pb.PROOF_STATE_STALE
                evidence.updated_at = to_text(txn.now_ns)
    return value


def _find(value: pb.SessionTasks, evidence_id: str) -> tuple[pb.Task, pb.TaskEvidence]:
    evidence_id = require_id(evidence_id, "evidence_id")
    for task in value.tasks:
        for evidence in task.evidence:
            if evidence.id == evidence_id:
                return task, evidence
    raise NotFound(
        "EVIDENCE_NOT_FOUND",
        f"The session has no evidence {quote(evidence_id)}. Call get_tasks for the ids.",
        evidence_id=evidence_id,
    )


def _require_move(evidence: pb.TaskEvidence, target: pb.ProofState) -> None:
    if target != pb.PROOF_STATE_STALE and (evidence.proof_state, target) not in _MOVES:
        state = short_name(pb.ProofState, evidence.proof_state)
        raise FailedPrecondition(
            "PROOF_MOVE_FORBIDDEN",
            f"Evidence {quote(evidence.id)} is {state}, and cannot become "
            f"{short_name(pb.ProofState, target)}. A verdict comes only from pending, and pending "
            "only from reported or stale.",
            proof_state=state,
        )
