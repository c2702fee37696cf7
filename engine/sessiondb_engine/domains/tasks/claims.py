"""Handing each task to one worker at a time."""

from collections.abc import Iterator

from sessiondb_engine.core import leases
from sessiondb_engine.core.operations import waiting_operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.stored.v1.work_records_pb2 import TaskRow
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1.leases_pb2 import LEASE_KIND_TASK, Lease
from sessiondb_proto.v1.tasks_pb2 import ClaimTaskRequest, TaskClaim

from ..leases.changes import on_release
from ..sessions.records import load_session
from .derived import FINISHED_PLAN
from .editor import TaskEditor


@waiting_operation(retry=lambda request, claim: None if claim.task.id else request)
def claim_task(txn: WriteTxn, request: ClaimTaskRequest) -> TaskClaim:
    terms = leases.terms_of(request, txn.now_ns)
    editor, claim = TaskEditor(txn, load_session(txn, request.session_id)), TaskClaim()
    named = editor.find(request.task_id) if request.task_id else None
    outline = editor.outline
    if not outline.HasField("plan") or outline.plan.status == pb.PLAN_STATUS_EXECUTING:
        for old in _candidates(editor, named):
            new = clone(old)
            task = new.task
            end_claim(task)
            is_ready = task.status == pb.TASK_STATUS_PENDING and not editor.blockers(task)
            if is_ready:
                task.status, task.holder = pb.TASK_STATUS_IN_PROGRESS, terms.holder
                task.attempts = min(task.attempts + 1, 2**31 - 1)
            editor.put(old, new)
            if is_ready:
                claim.lease.CopyFrom(editor.claims.grant(txn, task.id, terms))
                claim.task.CopyFrom(editor.in_full(new))
                break
    elif outline.plan.status in FINISHED_PLAN:  # No claim will ever take these over.
        for lease in editor.claims.lapsed():
            _give_back(editor, lease)
    editor.commit()
    claim.summary.CopyFrom(editor.counts.summary)
    return claim


def end_claim(task: pb.Task) -> None:
    """Leaves an unfinished task to the next worker, if it may have another."""
    is_spent = 0 < task.max_attempts <= task.attempts
    task.status, task.holder = pb.TASK_STATUS_FAILED if is_spent else pb.TASK_STATUS_PENDING, ""


def _candidates(editor: TaskEditor, named: TaskRow | None) -> Iterator[TaskRow]:
    """Tasks that nobody is working on. One that is passed over must cease to be ready."""
    if named is None:
        yield from (editor.find(lease.name) for lease in editor.claims.lapsed())
        yield from iter(editor.first_ready, None)
    elif named.task.status == pb.TASK_STATUS_PENDING or (
        named.task.holder and not editor.claims.live(named.task.id)
    ):
        yield named


@on_release(LEASE_KIND_TASK)
def _release(txn: WriteTxn, record: SessionRecord, lease: Lease) -> None:
    editor = TaskEditor(txn, record)
    _give_back(editor, lease)
    editor.commit()


def _give_back(editor: TaskEditor, lease: Lease) -> None:
    old = editor.find(lease.name)
    new = clone(old)
    end_claim(new.task)
    editor.put(old, new)
