"""A transactional hook that refuses to complete a task without passed proof.

Run it to see the hook at work, or guard a server with it:
    sessiondb serve --hooks examples/require_proof.py
"""

import tempfile

import sessiondb
from sessiondb import types


def require_proof(txn: sessiondb.Transaction, change: sessiondb.Change) -> None:
    was_completed = {t.id for t in change.old.tasks if t.status == types.TASK_STATUS_COMPLETED}
    for task in change.new.tasks:
        is_proved = any(e.proof_state == types.PROOF_STATE_PASSED for e in task.evidence)
        if task.status == types.TASK_STATUS_COMPLETED and not (
            is_proved or task.id in was_completed
        ):
            raise sessiondb.FailedPrecondition(
                "PROOF_REQUIRED",
                f"Task {task.id} has no passed proof. Have it verified first.",
                task_id=task.id,
            )


def register(db: sessiondb.Client) -> None:
    db.add_hook("tasks_saved", require_proof)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sessiondb.connect(folder) as db:
        register(db)
        session_id = db.create_session().id
        task = db.add_task(session_id, "Guard the first token")
        claim = {
            "type": "test_result",
            "command": "pytest",
            "status": "passed",
            "reporter_id": "worker",
        }
        evidence = db.add_evidence(session_id, task.id, claim)

        try:
            db.update_task(session_id, task.id, status="completed")
        except sessiondb.FailedPrecondition as refusal:
            print(f"refused: {refusal}")

        # A verifier runs the command itself, then gives its verdict.
        db.set_proof_state(session_id, evidence.id, "pending")
        db.set_proof_state(
            session_id, evidence.id, "passed", proof_origin="independent_verifier", verifier_id="ci"
        )
        db.update_task(session_id, task.id, status="completed")
        print(f"completed: {db.get_tasks(session_id).summary.completed} task, with proof")


if __name__ == "__main__":
    main()
