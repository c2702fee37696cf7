"""Creating, reading and updating a session."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.paths import clean_path
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import set_time, stamp
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, masked_fields, optional_id, require_text
from sessiondb_engine.errors import FailedPrecondition, quote
from sessiondb_proto.v1 import sessions_pb2 as pb
from sessiondb_proto.v1.session_pb2 import Session

from . import preferences
from .records import (
    MAIN,
    add_session,
    draft_session,
    editing,
    find_session,
    load_for_edit,
    load_session,
)
from .roles import take_worker_role
from .work_dirs import assign_work_dirs


@operation
def create_session(txn: WriteTxn, request: pb.CreateSessionRequest) -> Session:
    if trim(request.kind) == MAIN:
        raise invalid("kind", "cannot be 'main': there is only one. Call ensure_main.")
    session_id = optional_id(request.session_id, "session_id")
    if request.session_id:
        require_text(session_id, "session_id")
        if request.exist_ok and (existing := find_session(txn, session_id)):
            return existing.session

    record = draft_session(txn, session_id)
    describe_new_session(txn, record.session, request)
    take_worker_role(txn, record)
    return add_session(txn, record)


def describe_new_session(
    txn: ReadTxn, session: Session, given: pb.CreateSessionRequest | Session
) -> None:
    session.title = given.title
    session.kind = optional_id(given.kind, "kind")
    session.hidden = given.hidden
    session.owner = optional_id(given.owner, "owner")
    session.project_id = optional_id(given.project_id, "project_id")
    preferences.set_labels(session, given.labels)
    if given.spawned_by:
        session.spawned_by = load_session(txn, given.spawned_by).session.id
    stamp(session.created_at, given, "created_at", txn.now_ns)


@operation
def get_session(txn: ReadTxn, request: pb.GetSessionRequest) -> Session:
    return load_session(txn, request.session_id).session


@operation
def update_session(txn: WriteTxn, request: pb.UpdateSessionRequest) -> Session:
    names = masked_fields(request, never={"session_id"})
    if request.pinned and request.archived and {"pinned", "archived"} <= names:
        raise invalid("pinned", "and archived cannot both be true. Choose one.")
    with editing(txn, load_for_edit(txn, request), bump="updated_at" not in names) as session:
        for name in names:
            _update_field(session, request, name, txn.now_ns)
    return session


@operation
def set_work_dirs(txn: WriteTxn, request: pb.SetWorkDirsRequest) -> Session:
    with editing(txn, load_for_edit(txn, request)) as session:
        assign_work_dirs(session, request.dirs, request.current_dir)
    return session


@operation
def set_current_dir(txn: WriteTxn, request: pb.SetCurrentDirRequest) -> Session:
    path = clean_path(request.dir, "dir")
    with editing(txn, load_for_edit(txn, request)) as session:
        if path and path not in session.work_dirs:
            raise FailedPrecondition(
                "CWD_NOT_ELIGIBLE",
                f"session: cwd not in eligible work_dirs: {quote(path)}. Choose one of the "
                "session's work_dirs, or add it with set_work_dirs.",
                dir=path,
            )
        session.current_dir = path or next(iter(session.work_dirs), "")
    return session


def _update_field(
    session: Session, request: pb.UpdateSessionRequest, name: str, now_ns: int
) -> None:
    match name:
        case "title":
            session.title = trim(request.title)
        case "owner" | "project_id" | "last_compaction_mode" | "upstream_session_id":
            setattr(session, name, optional_id(getattr(request, name), name))
        case "hidden" | "prompt_override":
            setattr(session, name, getattr(request, name))
        case "labels":
            preferences.set_labels(session, request.labels)
        case "tool_config" | "style_control" | "automation_consent":
            preferences.replace(session, request, name)
            if name != "tool_config" and session.HasField(name):
                set_time(getattr(session, name).updated_at, now_ns)
        case "pinned":
            session.ClearField("archived_at" if request.pinned else "pinned_at")
            if request.pinned:
                set_time(session.pinned_at, now_ns)
        case "archived":
            session.ClearField("pinned_at" if request.archived else "archived_at")
            if request.archived:
                set_time(session.archived_at, now_ns)
        case "updated_at":
            stamp(session.updated_at, request, name, now_ns)
        case _:
            raise AssertionError(f"no rule for updating {name}")
