"""Reading and storing task state whole."""

from typing import Any

from sessiondb_engine.core.leases import Leases, find_held
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_short
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_TASKS_SAVED, Event
from sessiondb_proto.v1.leases_pb2 import LEASE_KIND_TASK
from sessiondb_proto.v1.task_pb2 import SessionTasks

from ..sessions.records import load_session
from .dependencies import require_sound_graph
from .derived import all_evidence, derive
from .editor import TaskEditor, list_plan, require_tasks_revision, require_tasks_size
from .normalise import normalise_tasks, require_independent_verdict
from .rows import HEADS, WHOLE
from .rows import load_tasks as load_tasks

# A state that is only ever saved whole is quickest kept so. These bound what its first edit costs.
_KEPT_WHOLE_BYTES = 64 * 1024
_KEPT_WHOLE_TASKS = 256


def load_for_edit(txn: ReadTxn, request: Any) -> tuple[SessionRecord, SessionTasks]:
    """For a request that has a `session_id` and an `expected_revision`."""
    record = load_session(txn, request.session_id)
    value = load_tasks(txn, record)
    require_tasks_revision(request, record, value.revision)
    return record, value


def store_tasks(
    txn: WriteTxn,
    record: SessionRecord,
    old: SessionTasks,
    new: SessionTasks,
    restart_ids: bool = False,
) -> SessionTasks:
    """Normalises `new` in place, and stores it."""
    fence = (find_held(txn, lease_id) for lease_id in txn.fence)
    here = LEASE_KIND_TASK, record.session.id
    own = {lease.name for lease in fence if lease and (lease.kind, lease.session_id) == here}
    kept = _prepare(old, new, SessionTasks() if restart_ids else old, own)
    earlier = {evidence.id: evidence for evidence in all_evidence(old)}
    for evidence in all_evidence(new):
        if evidence != earlier.get(evidence.id):
            require_independent_verdict(evidence)
    for task in old.tasks if old.summary.in_progress else ():
        if task.holder and task.id not in kept:
            Leases(txn, record, LEASE_KIND_TASK).revoke(txn, task.id)
    _write(txn, record, old, new)
    return new


def adopt_tasks(txn: WriteTxn, record: SessionRecord, given: SessionTasks) -> None:
    """Gives a new session task state from elsewhere, whose verdicts are taken as they stand."""
    if not is_empty(given):
        old, new = load_tasks(txn, record), clone(given)
        _prepare(old, new, given, own=set())
        _write(txn, record, old, new)


def is_empty(value: SessionTasks) -> bool:
    return not (value.tasks or value.HasField("plan") or value.HasField("contract"))


def _prepare(old: SessionTasks, new: SessionTasks, marks: SessionTasks, own: set[str]) -> set[str]:
    """Returns the ids of the tasks whose claims go on. The caller holds those on `own`."""
    require_tasks_size(new.ByteSize())
    require_short(marks.next_task_id, "next_task_id")
    require_short(marks.next_evidence_id, "next_evidence_id")
    normalise_tasks(new)
    require_sound_graph(new.tasks)
    kept = set()
    if claimed := [task for task in new.tasks if task.holder]:
        held = {_claim_on(task, old, own) for task in old.tasks}
        for task in claimed:
            if _claim_on(task, new, own) in held:
                kept.add(task.id)
                continue
            task.holder = ""
            if task.status == pb.TASK_STATUS_IN_PROGRESS:  # With no claim, it would stay so.
                task.status = pb.TASK_STATUS_PENDING
    derive(new, marks)
    return kept


def _claim_on(task: pb.Task, state: SessionTasks, own: set[str]) -> tuple[object, ...]:
    """Reworded by anyone but its holder, a task may be other work under the same id."""
    wording = () if task.id in own else (task.title, state.plan.goal)
    return task.id, task.status, task.holder, task.attempts, *wording


def _write(txn: WriteTxn, record: SessionRecord, old: SessionTasks, new: SessionTasks) -> None:
    new.revision, number = txn.next_revision, record.number
    is_large = new.ByteSize() > _KEPT_WHOLE_BYTES or len(new.tasks) > _KEPT_WHOLE_TASKS
    if is_large or txn.get(HEADS.key(number)) is not None:
        editor = TaskEditor(txn, record)
        editor.replace(new)
        editor.commit(even_unchanged=True)
        return
    txn.save(WHOLE, WHOLE.key(number), new)
    list_plan(txn, record, new)
    txn.publish(
        Event(kind=EVENT_KIND_TASKS_SAVED, session_id=record.session.id, tasks=new), old, new
    )
