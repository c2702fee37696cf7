"""Forking a session."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.text import clip, squash, trim
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.core.validation import optional_id, require_id
from sessiondb_engine.errors import NotFound, quote
from sessiondb_proto.v1.forks_pb2 import ForkFromMessageRequest
from sessiondb_proto.v1.session_pb2 import Session
from sessiondb_proto.v1.snapshots_pb2 import ContextSnapshot

from ..sessions.frameworks import fork_warning
from ..sessions.inheritance import descend_from
from ..sessions.records import add_session, draft_session, load_session
from ..snapshots.records import add_snapshot, load_anchors
from ..steps.adoption import inherit_steps
from ..tasks.records import adopt_tasks, load_tasks
from ..transcripts.transcript import Transcript, TranscriptEditor

_MAX_TITLE_BYTES = 56


@operation
def fork_from_message(txn: WriteTxn, request: ForkFromMessageRequest) -> Session:
    message_id = require_id(request.message_id, "message_id")
    source = load_session(txn, request.session_id)
    parent, transcript = source.session, Transcript(txn, source)
    place = transcript.find_latest(message_id)
    if place is None:
        raise NotFound(
            "MESSAGE_NOT_FOUND",
            f"message not found: {quote(message_id)} is not in session {quote(parent.id)}. "
            "List the session's messages for their ids.",
            message_id=message_id,
        )

    record = draft_session(txn, optional_id(request.new_session_id, "new_session_id"))
    fork = record.session
    fork.title = trim(request.title) or _default_title(place.message().content, parent.title)
    fork.forked_from_message_id = message_id
    fork.forked_from_index = place.position
    fork.fork_reason = trim(request.reason)
    descend_from(fork, parent, txn.now_ns)
    TranscriptEditor(txn, record).inherit(transcript, place)
    add_session(txn, record)
    adopt_tasks(txn, record, load_tasks(txn, source))
    inherit_steps(txn, record, source)
    if anchors := load_anchors(txn, source):
        add_snapshot(txn, record, ContextSnapshot(anchors=anchors))
    fork.warning = fork_warning(parent)  # Last, as it is no part of the record.
    return fork


def _default_title(content: str, parent_title: str) -> str:
    text = squash(content) or squash(parent_title) or "session"
    if clip(text, _MAX_TITLE_BYTES) != text:
        text = trim(clip(text, _MAX_TITLE_BYTES - 1)) + "..."
    return f"Fork: {text}"
