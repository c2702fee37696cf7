"""Reading and saving task state whole."""

from sessiondb_proto.v1.task_pb2 import SessionTasks
from sessiondb_proto.v1.tasks_pb2 import GetTasksRequest, SaveTasksRequest

from ..core.operations import operation
from ..core.protobufs import clone
from ..core.txn import ReadTxn, WriteTxn
from ..core.validation import invalid, require_revision
from ..errors import quote
from ..sessions.records import load_session
from .records import is_empty, load_tasks, store_tasks


@operation
def get_tasks(txn: ReadTxn, request: GetTasksRequest) -> SessionTasks:
    return load_tasks(txn, load_session(txn, request.session_id))


@operation
def save_tasks(txn: WriteTxn, request: SaveTasksRequest) -> SessionTasks:
    if not request.HasField("tasks"):
        raise invalid("tasks", "is missing. To remove everything, save an empty value.")
    record = load_session(txn, request.session_id)
    old, new = load_tasks(txn, record), clone(request.tasks)
    require_revision(request, old.revision, f"The task state of {quote(record.session.id)}")
    return store_tasks(txn, record, old, new, marks=SessionTasks() if is_empty(new) else old)
