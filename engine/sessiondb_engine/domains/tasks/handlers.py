"""Reading, saving and listing task state whole."""

from sessiondb_engine.core import paging
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import map_ahead
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid
from sessiondb_engine.storage.interface import Row
from sessiondb_proto.v1 import tasks_pb2 as pb
from sessiondb_proto.v1.task_pb2 import SessionTasks

from ..sessions.order import EITHER, Facet, facet_key, plan_time, scan_in_order
from ..sessions.records import SESSIONS, load_session
from . import texts
from .derived import is_all_done
from .records import is_empty, load_for_edit, load_tasks, store_tasks


@operation
def get_tasks(txn: ReadTxn, request: pb.GetTasksRequest) -> SessionTasks:
    return load_tasks(txn, load_session(txn, request.session_id))


@operation
def save_tasks(txn: WriteTxn, request: pb.SaveTasksRequest) -> SessionTasks:
    if not request.HasField("tasks"):
        raise invalid("tasks", "is missing. To remove everything, call clear_tasks.")
    record, old = load_for_edit(txn, request)
    return store_tasks(txn, record, old, clone(request.tasks), restart_ids=is_empty(request.tasks))


@operation
def format_tasks_for_injection(
    txn: ReadTxn, request: pb.FormatTasksForInjectionRequest
) -> pb.TasksText:
    return pb.TasksText(
        text=texts.injection(load_tasks(txn, load_session(txn, request.session_id)))
    )


@operation
def get_archive_summary(txn: ReadTxn, request: pb.GetArchiveSummaryRequest) -> pb.TasksText:
    return pb.TasksText(text=texts.archive(load_tasks(txn, load_session(txn, request.session_id))))


@operation
def list_sessions_with_plans(
    txn: ReadTxn, request: pb.ListSessionsWithPlansRequest
) -> pb.ListSessionsWithPlansResponse:
    facets = (
        [Facet.ACTIVE_PLAN] if request.active_only else [Facet.ACTIVE_PLAN, Facet.FINISHED_PLAN]
    )
    entries = scan_in_order(
        txn,
        map(facet_key, facets),
        hidden=EITHER if request.include_hidden else [False],
        after=paging.read_token(txn, request),
    )

    def describe(entry: Row) -> tuple[bytes, pb.SessionWithPlanTasks]:
        position, key = entry
        record = txn.follow(SESSIONS, key)
        value = load_tasks(txn, record)
        return position, pb.SessionWithPlanTasks(
            session=record.session,
            tasks=value,
            updated_at=plan_time(record),
            stale_completed=value.plan_active and is_all_done(value.summary),
        )

    rows = map_ahead(txn, describe, entries, paging.page_size(request))
    return paging.answer(txn, request, pb.ListSessionsWithPlansResponse(), rows)
