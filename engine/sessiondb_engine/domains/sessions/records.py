"""Finding and storing session records."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.layout import Counter, Part, Space
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import require_id, require_revision
from sessiondb_engine.errors import AlreadyExists, NotFound, quote
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.session_pb2 import Session

from ..settings.handlers import load_settings
from ..transcripts import segments
from .order import order_keys
from .work_dirs import artifact_dir, assign_work_dirs

MAIN = "main"
WORKER = "worker"

_BY_ID = pack(Space.SESSION_BY_ID)


def role_key(kind: str, project_id: str = "") -> bytes:
    """Where the one main session is listed, or the one worker of a project."""
    return pack(Space.SESSION_BY_ROLE, kind, project_id)


def _index(key: bytes, record: SessionRecord) -> list[bytes]:
    session = record.session
    keys = [_BY_ID + pack(session.id), *order_keys(record)]
    if session.kind == MAIN or record.worker_of_project:
        keys.append(role_key(session.kind, record.worker_of_project))
    if session.root_session_id != session.id:
        keys.append(pack(Space.FORK_BY_ROOT, session.root_session_id, record.number))
    return keys


SESSIONS = Table(Part.SESSION, SessionRecord, _index)


def find_session(txn: ReadTxn, session_id: str) -> SessionRecord | None:
    key = txn.get(_BY_ID + pack(require_id(session_id, "session_id")))
    return None if key is None else txn.follow(SESSIONS, key)


def load_session(txn: ReadTxn, session_id: str) -> SessionRecord:
    record = find_session(txn, session_id)
    if record is None:
        raise NotFound(
            "SESSION_NOT_FOUND",
            f"session not found: {quote(session_id)} is not in namespace {txn.namespace!r}. "
            "Check the id, or create the session first.",
            session_id=session_id,
        )
    return record


def load_for_edit(txn: ReadTxn, request: Any) -> SessionRecord:
    """For a request that has a `session_id` and an `expected_revision`."""
    record = load_session(txn, request.session_id)
    require_session_revision(request, record)
    return record


def require_session_revision(request: Any, record: SessionRecord) -> None:
    require_revision(request, record.session.revision, f"Session {quote(record.session.id)}")


def draft_session(txn: WriteTxn, session_id: str = "") -> SessionRecord:
    """A record for a new session. Fill it in, then pass it to `add_session`."""
    if session_id and find_session(txn, session_id):
        raise AlreadyExists(
            "SESSION_EXISTS",
            f"Session {quote(session_id)} already exists. Choose another id; create_session can "
            "also return the existing one with exist_ok.",
            session_id=session_id,
        )
    while not session_id or find_session(txn, session_id):
        session_id = secrets.token_hex(8)
    number = txn.increment(Counter.NUMBER)
    record = SessionRecord(number=number, segment=number, next_seq=1)
    session = record.session
    session.id = session.root_session_id = session_id
    set_time(session.created_at, txn.now_ns)
    set_time(session.updated_at, txn.now_ns)
    session.artifact_dir = artifact_dir(load_settings(txn).artifact_root, session_id)
    assign_work_dirs(session, [], "")
    return record


def add_session(txn: WriteTxn, record: SessionRecord) -> Session:
    record.session.transcript_revision = txn.next_revision
    txn.increment(Counter.SESSIONS)
    segments.hold_own_segment(txn, record)
    publish_session(txn, record, feed_pb2.EVENT_KIND_SESSION_CREATED, None, record.session)
    return record.session


@contextmanager
def editing(txn: WriteTxn, record: SessionRecord, bump: bool = True) -> Iterator[Session]:
    """Stores and publishes what the body does to the session, unless that is nothing."""
    old = clone(record.session)
    yield record.session
    if record.session != old:
        if bump:
            set_time(record.session.updated_at, txn.now_ns)
        publish_session(txn, record, feed_pb2.EVENT_KIND_SESSION_UPDATED, old, record.session)


def publish_session(
    txn: WriteTxn, record: SessionRecord, kind: feed_pb2.EventKind, old: Any, new: Any
) -> None:
    """Stores the record at a new revision, as a change of this kind."""
    session = record.session
    limits.require_within(
        session.ByteSize(),
        limits.MAX_SESSION_BYTES,
        f"The record of session {quote(session.id)}",
        "bytes",
        "Keep large data in messages or values.",
    )
    session.revision = txn.next_revision
    if kind == feed_pb2.EVENT_KIND_SESSION_CREATED:
        txn.insert(SESSIONS, SESSIONS.key(record.number), record)
    else:
        store_session(txn, record)
    txn.publish(feed_pb2.Event(kind=kind, session_id=session.id), old, new)


def store_session(txn: WriteTxn, record: SessionRecord) -> None:
    txn.save(SESSIONS, SESSIONS.key(record.number), record)


@checks(SESSIONS)
def _check_session(txn: ReadTxn, key: bytes, record: SessionRecord) -> Iterator[str]:
    session = record.session
    if max(session.revision, session.transcript_revision) > txn.counter(Counter.REVISION):
        yield "has a revision that was never given out"
    if session.spawned_by and not find_session(txn, session.spawned_by):
        yield "was spawned by a session that is gone"
