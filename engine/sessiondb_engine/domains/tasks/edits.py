"""Adding, changing and removing one task."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import masked_fields, require_id, require_text
from sessiondb_engine.errors import NotFound, quote
from sessiondb_proto.v1 import task_pb2 as pb
from sessiondb_proto.v1 import tasks_pb2 as rpc

from .plans import follow_tasks
from .records import editing_tasks


def find_task(value: pb.SessionTasks, task_id: str) -> pb.Task:
    task_id = require_id(task_id, "task_id")
    for task in value.tasks:
        if task.id == task_id:
            return task
    raise NotFound(
        "TASK_NOT_FOUND",
        f"The session has no task {quote(task_id)}. Call get_tasks for the ids.",
        task_id=task_id,
    )


@operation
def add_task(txn: WriteTxn, request: rpc.AddTaskRequest) -> pb.Task:
    with editing_tasks(txn, request) as value:
        task = value.tasks.add(id=value.next_task_id)
        _assign(task, request, {"title", "description", "status", "run_id"})
        follow_tasks(value, txn.now_ns)
    return task


@operation
def update_task(txn: WriteTxn, request: rpc.UpdateTaskRequest) -> pb.Task:
    names = masked_fields(request, never={"session_id", "task_id"})
    with editing_tasks(txn, request) as value:
        task = find_task(value, request.task_id)
        _assign(task, request, names)
        follow_tasks(value, txn.now_ns)
    return task


@operation
def remove_task(txn: WriteTxn, request: rpc.RemoveTaskRequest) -> pb.Task:
    with editing_tasks(txn, request) as value:
        task = clone(find_task(value, request.task_id))
        value.tasks.remove(task)
        follow_tasks(value, txn.now_ns)
    return task


def _assign(
    task: pb.Task, given: rpc.AddTaskRequest | rpc.UpdateTaskRequest, names: set[str]
) -> None:
    if "title" in names:
        task.title = require_text(given.title, "title")
    if "status" in names:
        task.status = given.status or pb.TASK_STATUS_PENDING
    for name in names & {"description", "run_id"}:
        setattr(task, name, trim(getattr(given, name)))
