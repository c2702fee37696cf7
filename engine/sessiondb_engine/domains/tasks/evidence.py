"""Evidence, and how far it has been proved."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone, short_name
from sessiondb_engine.core.times import to_text
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import invalid, require_known, require_text
from sessiondb_engine.errors import FailedPrecondition, quote
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1 import tasks_pb2 as rpc

from .editor import editing_tasks
from .normalise import VERDICTS, normalise_evidence, require_independent_verdict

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
    with editing_tasks(txn, request) as editor:
        editor.add_evidence(editor.find(request.task_id), new)
        require_independent_verdict(new)
    return new


@operation
def remove_evidence(txn: WriteTxn, request: rpc.RemoveEvidenceRequest) -> pb.TaskEvidence:
    with editing_tasks(txn, request) as editor:
        row = editor.find_evidence(request.evidence_id)
        editor.put(row, None)
    return row.evidence


@operation
def set_proof_state(txn: WriteTxn, request: rpc.SetProofStateRequest) -> pb.TaskEvidence:
    require_known(request, "proof_state", "proof_state")
    if not request.proof_state:
        raise invalid("proof_state", "is missing. Give the state to move to.")
    now, target = to_text(txn.now_ns), request.proof_state
    with editing_tasks(txn, request) as editor:
        old = editor.find_evidence(request.evidence_id)
        new = clone(old)
        evidence = new.evidence
        if target != evidence.proof_state:
            _require_move(evidence, target)
            evidence.proof_state, evidence.updated_at = target, now
            for field, given in request.ListFields():
                if field.name in _PROOF_FIELDS:
                    setattr(evidence, field.name, given)
            if target in VERDICTS:
                evidence.observed_at = evidence.observed_at or now
            normalise_evidence(evidence, "")
            require_independent_verdict(evidence)
            editor.put(old, new)
    return evidence


@operation
def mark_stale_evidence(txn: WriteTxn, request: rpc.MarkStaleEvidenceRequest) -> pb.SessionTasks:
    digest = require_text(request.subject_digest, "subject_digest")
    with editing_tasks(txn, request) as editor:
        if request.evidence_id:
            checked = [editor.find_evidence(request.evidence_id)]
        else:
            checked = [row for row in editor.rows() if row.evidence.subject_digest]
        for old in checked:
            new = clone(old)
            evidence = new.evidence
            if evidence.subject_digest != digest and evidence.proof_state != pb.PROOF_STATE_STALE:
                evidence.proof_state = pb.PROOF_STATE_STALE
                evidence.updated_at = to_text(txn.now_ns)
                editor.put(old, new)
    return editor.state()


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
