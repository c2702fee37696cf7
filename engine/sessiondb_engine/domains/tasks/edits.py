"""Adding, changing and removing one task."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import masked_fields, require_text
from sessiondb_engine.errors import FailedPrecondition, quote
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1 import tasks_pb2 as rpc

from .claims import end_claim
from .dependencies import require_no_new_cycle
from .editor import editing_tasks
from .normalise import normalise_task
from .plans import follow_tasks

_NEW_TASKS_FIELDS = {"title", "description", "status", "run_id", "depends_on", "max_attempts"}


@operation
def add_task(txn: WriteTxn, request: rpc.AddTaskRequest) -> pb.Task:
    with editing_tasks(txn, request) as editor:
        task = pb.Task()
        _assign(task, request, _NEW_TASKS_FIELDS)
        blockers = editor.blockers(task)  # Before it has an id, so that it cannot name itself.
        editor.add_task(task)
        follow_tasks(editor, txn.now_ns)
    task.blocked_by.extend(blockers)
    return task


@operation
def update_task(txn: WriteTxn, request: rpc.UpdateTaskRequest) -> pb.Task:
    names = masked_fields(request, never={"session_id", "task_id"})
    with editing_tasks(txn, request) as editor:
        old = editor.find(request.task_id)
        new = clone(old)
        task = new.task
        _assign(task, request, names)
        if "depends_on" in names:
            require_no_new_cycle(editor, old.task, task)
        if task.holder and task.status == pb.TASK_STATUS_PENDING:
            end_claim(task)
        elif task.status != pb.TASK_STATUS_IN_PROGRESS:
            task.holder = ""
        if (old.task.status, task.status) == (pb.TASK_STATUS_FAILED, pb.TASK_STATUS_PENDING):
            task.attempts = 0  # Or it would fail again at once.
        editor.put(old, new)
        follow_tasks(editor, txn.now_ns)
    return editor.in_full(new)


@operation
def remove_task(txn: WriteTxn, request: rpc.RemoveTaskRequest) -> pb.Task:
    with editing_tasks(txn, request) as editor:
        row = editor.find(request.task_id)
        for position in editor.dependents(row.task.id):
            dependent = next(editor.rows(position)).task.id
            raise FailedPrecondition(
                "TASK_HAS_DEPENDENTS",
                f"Task {quote(dependent)} depends on task {quote(row.task.id)}, so that cannot be "
                "removed. Change its depends_on first.",
                dependent_id=dependent,
            )
        task = editor.in_full(row)
        for each in editor.rows(row.position):
            editor.put(each, None)
        follow_tasks(editor, txn.now_ns)
    return task


def _assign(
    task: pb.Task, given: rpc.AddTaskRequest | rpc.UpdateTaskRequest, names: set[str]
) -> None:
    if "title" in names:
        task.title = require_text(given.title, "title")
    if "depends_on" in names:
        task.depends_on[:] = given.depends_on
    for name in names & {"status", "max_attempts", "result"}:
        setattr(task, name, getattr(given, name))
    for name in names & {"description", "run_id"}:
        setattr(task, name, trim(getattr(given, name)))
    normalise_task(task, "")
