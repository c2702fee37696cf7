"""Creating a session whole, with the ids and times that it had elsewhere."""

from typing import Any

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.paths import clean_path
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import require_time, set_time, stamp
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import optional_id, require_id, require_not_negative
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.imports_pb2 import (
    ExportSessionRequest,
    ExportSessionResponse,
    ImportSessionRequest,
)
from sessiondb_proto.v1.session_pb2 import Session

from ..critic import queue
from ..critic.review import forget_unfinished_review
from ..goals.handlers import assign_goal
from ..sessions import preferences
from ..sessions.critic_rules import normalise_critic
from ..sessions.handlers import describe_new_session
from ..sessions.records import MAIN, add_session, draft_session, load_session, store_session
from ..sessions.roles import find_by_role, take_worker_role
from ..sessions.work_dirs import assign_work_dirs
from ..tasks.records import adopt_tasks, load_tasks
from ..transcripts.transcript import TranscriptEditor

_SHORT_TEXTS = (
    "parent_session_id",
    "forked_from_message_id",
    "last_compaction_mode",
    "upstream_session_id",
)


@operation
def import_session(txn: WriteTxn, request: ImportSessionRequest) -> Session:
    given = request.session
    record = draft_session(txn, require_id(given.id, "session.id"))
    session = record.session
    describe_new_session(txn, session, given)
    _take_settings(session, given, txn.now_ns)
    _settle_role(txn, record)
    _restore_times(session, given, txn.now_ns)
    add_session(txn, record)

    TranscriptEditor(txn, record).append(request.messages)
    shown = [queue.entry_in(given.critic)] if trim(given.critic.pending_feedback) else []
    for entry in request.feedback or shown:
        queue.push(txn, record, entry)
    adopt_tasks(txn, record, request.tasks)
    _restore_times(session, given, txn.now_ns)  # Those writes have stamped the present.
    store_session(txn, record)
    return session


@operation
def export_session(txn: ReadTxn, request: ExportSessionRequest) -> ExportSessionResponse:
    record = load_session(txn, request.session_id)
    forget_unfinished_review(txn, record)
    waiting = txn.records(queue.FEEDBACK, queue.FEEDBACK.key(record.number))
    return ExportSessionResponse(
        session=record.session,
        tasks=load_tasks(txn, record),
        feedback=[entry for _, entry in waiting],
    )


def _take_settings(session: Session, given: Session, now_ns: int) -> None:
    for name in _SHORT_TEXTS:
        setattr(session, name, optional_id(getattr(given, name), name))
    session.root_session_id = optional_id(given.root_session_id, "root_session_id") or session.id
    session.fork_reason, session.prompt_override = trim(given.fork_reason), given.prompt_override
    if given.HasField("forked_from_index"):
        require_not_negative(given.forked_from_index, "forked_from_index")
        session.forked_from_index = given.forked_from_index
    for name in ("tool_config", "style_control", "automation_consent"):
        preferences.replace(session, given, name)
    session.artifact_dir = clean_path(given.artifact_dir, "artifact_dir") or session.artifact_dir
    assign_work_dirs(session, given.work_dirs, given.current_dir)
    assign_goal(session, given.goal, now_ns)
    if given.HasField("critic"):
        session.critic.CopyFrom(normalise_critic(given.critic, now_ns))


def _settle_role(txn: WriteTxn, record: SessionRecord) -> None:
    is_second_main = record.session.kind == MAIN and find_by_role(txn, MAIN)
    if is_second_main or not take_worker_role(txn, record):
        record.session.kind = ""


def _restore_times(session: Any, given: Any, now_ns: int) -> None:
    stamp(session.updated_at, given, "updated_at", now_ns)
    for name in ("critic", "style_control", "automation_consent"):
        if given.HasField(name):
            stamp(getattr(session, name).updated_at, getattr(given, name), "updated_at", now_ns)
    # A session cannot be both, and the archive wins.
    for name in ("archived_at", "pinned_at"):
        if given.HasField(name):
            set_time(getattr(session, name), require_time(getattr(given, name), name))
            break
