"""The one main session, and the one worker of each project."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import optional_id, require_id
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.session_pb2 import Session
from sessiondb_proto.v1.sessions_pb2 import EnsureMainRequest, EnsureWorkerRequest

from .critic_rules import inherit_critic
from .records import MAIN, SESSIONS, WORKER, add_session, draft_session, editing, role_key

_WORKER_TITLE = "worker:"


def find_by_role(txn: ReadTxn, kind: str, project_id: str = "") -> SessionRecord | None:
    key = txn.get(role_key(kind, project_id))
    return None if key is None else txn.follow(SESSIONS, key)


def take_worker_role(txn: ReadTxn, record: SessionRecord) -> bool:
    """Makes a new worker its project's own. Returns False if another has that place."""
    session = record.session
    if session.kind != WORKER:
        return True
    project_id = session.project_id
    if session.title.startswith(_WORKER_TITLE):
        project_id = optional_id(session.title.removeprefix(_WORKER_TITLE), "title") or project_id
    if project_id and find_by_role(txn, WORKER, project_id):
        return False
    record.worker_of_project = project_id
    session.project_id = session.project_id or project_id
    return True


@operation
def ensure_main(txn: WriteTxn, request: EnsureMainRequest) -> Session:
    if record := find_by_role(txn, MAIN):
        return _with_hidden(txn, record, False)
    record = draft_session(txn)
    record.session.kind = record.session.title = MAIN
    return add_session(txn, record)


@operation
def ensure_worker(txn: WriteTxn, request: EnsureWorkerRequest) -> Session:
    project_id = require_id(request.project_id, "project_id")
    if record := find_by_role(txn, WORKER, project_id):
        return _with_hidden(txn, record, True)
    record = draft_session(txn)
    session = record.session
    session.kind, session.title, session.hidden = WORKER, _WORKER_TITLE + project_id, True
    session.project_id = record.worker_of_project = project_id
    if main := find_by_role(txn, MAIN):
        inherit_critic(session, main.session, txn.now_ns)
    return add_session(txn, record)


def _with_hidden(txn: WriteTxn, record: SessionRecord, hidden: bool) -> Session:
    with editing(txn, record, bump=False) as session:
        session.hidden = hidden
    return session
