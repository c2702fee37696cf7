"""Creating, reading and updating a session."""

from collections.abc import Mapping

from sessiondb_proto.v1.session_pb2 import Session
from sessiondb_proto.v1.sessions_pb2 import (
    CreateSessionRequest,
    GetSessionRequest,
    UpdateSessionRequest,
)

from .. import limits
from ..core.operations import operation
from ..core.text import trim
from ..core.times import require_time, set_time
from ..core.txn import ReadTxn, WriteTxn
from ..core.validation import invalid, masked_fields, optional_id, require_short, require_text
from .records import (
    add_session,
    draft_session,
    editing,
    find_session,
    load_session,
    require_session_revision,
)


@operation
def create_session(txn: WriteTxn, request: CreateSessionRequest) -> Session:
    kind = optional_id(request.kind, "kind")
    if kind == "main":
        raise invalid("kind", "cannot be 'main', which is reserved. Choose another.")
    session_id = optional_id(request.session_id, "session_id")
    if request.session_id:
        require_text(session_id, "session_id")
        if request.exist_ok and (existing := find_session(txn, session_id)):
            return existing.session

    record = draft_session(txn, session_id)
    session = record.session
    session.title = request.title
    session.kind = kind
    session.hidden = request.hidden
    session.owner = optional_id(request.owner, "owner")
    session.project_id = optional_id(request.project_id, "project_id")
    _set_labels(session, request.labels)
    if request.spawned_by:
        session.spawned_by = load_session(txn, request.spawned_by).session.id
    if request.HasField("created_at"):
        set_time(session.created_at, require_time(request.created_at, "created_at"))
    return add_session(txn, record)


@operation
def get_session(txn: ReadTxn, request: GetSessionRequest) -> Session:
    return load_session(txn, request.session_id).session


@operation
def update_session(txn: WriteTxn, request: UpdateSessionRequest) -> Session:
    names = masked_fields(request, never={"session_id"})
    if request.pinned and request.archived and {"pinned", "archived"} <= names:
        raise invalid("pinned", "and archived cannot both be true. Choose one.")
    record = load_session(txn, request.session_id)
    require_session_revision(request, record)
    with editing(txn, record, bump="updated_at" not in names) as session:
        for name in names:
            _update_field(session, request, name, txn.now_ns)
    return session


def _update_field(session: Session, request: UpdateSessionRequest, name: str, now_ns: int) -> None:
    match name:
        case "title":
            session.title = trim(request.title)
        case "owner" | "project_id" | "last_compaction_mode" | "upstream_session_id":
            setattr(session, name, optional_id(getattr(request, name), name))
        case "hidden" | "prompt_override":
            setattr(session, name, getattr(request, name))
        case "labels":
            _set_labels(session, request.labels)
        case "pinned":
            session.ClearField("archived_at" if request.pinned else "pinned_at")
            if request.pinned:
                set_time(session.pinned_at, now_ns)
        case "archived":
            session.ClearField("pinned_at" if request.archived else "archived_at")
            if request.archived:
                set_time(session.archived_at, now_ns)
        case "updated_at":
            is_given = request.HasField("updated_at")
            moment = require_time(request.updated_at, name) if is_given else now_ns
            set_time(session.updated_at, moment)
        case _:
            raise AssertionError(f"no rule for updating {name}")


def _set_labels(session: Session, labels: Mapping[str, str]) -> None:
    limits.require_within(len(labels), limits.MAX_LABELS, "The session", "labels", "Use fewer.")
    session.labels.clear()
    for name, value in labels.items():
        require_text(name, "A label's name")
        session.labels[require_short(name, "A label's name")] = require_short(value, "A label")
