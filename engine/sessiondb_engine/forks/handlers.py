"""Forking a session."""

from sessiondb_proto.v1.forks_pb2 import ForkFromMessageRequest
from sessiondb_proto.v1.session_pb2 import Session

from ..core.operations import operation
from ..core.text import clip, squash, trim
from ..core.txn import WriteTxn
from ..core.validation import optional_id, require_id
from ..errors import NotFound, quote
from ..sessions import preferences
from ..sessions.critic_rules import inherit_critic
from ..sessions.records import add_session, draft_session, load_session
from ..sessions.work_dirs import assign_work_dirs
from ..tasks.records import adopt_tasks, load_tasks
from ..transcripts.transcript import Transcript, TranscriptEditor

_MAX_TITLE_BYTES = 56


@operation
def fork_from_message(txn: WriteTxn, request: ForkFromMessageRequest) -> Session:
    message_id = require_id(request.message_id, "message_id")
    source = load_session(txn, request.session_id)
    parent = source.session
    place = Transcript(txn, source).find(message_id)
    if place is None:
        raise NotFound(
            "MESSAGE_NOT_FOUND",
            f"message not found: {quote(message_id)} is not in session {quote(parent.id)}. "
            "List the session's messages for their ids.",
            message_id=message_id,
        )

    record = draft_session(txn, optional_id(request.fork_id, "fork_id"))
    fork = record.session
    fork.title = trim(request.title) or _default_title(place.message().content, parent.title)
    fork.parent_session_id = parent.id
    fork.root_session_id = parent.root_session_id
    fork.forked_from_message_id = message_id
    fork.forked_from_index = place.position
    fork.fork_reason = trim(request.reason)
    _inherit_settings(fork, parent, txn.now_ns)
    TranscriptEditor(txn, record).inherit(place.view.spans(0, place.position + 1), source.next_seq)
    add_session(txn, record)
    adopt_tasks(txn, record, load_tasks(txn, source))
    return fork


def _inherit_settings(fork: Session, parent: Session, now_ns: int) -> None:
    fork.owner = parent.owner
    fork.labels.update(parent.labels)
    fork.project_id = parent.project_id
    fork.prompt_override = parent.prompt_override
    fork.last_compaction_mode = parent.last_compaction_mode
    for name in ("tool_config", "style_control"):
        preferences.replace(fork, parent, name)

    def own(path: str) -> str:
        return fork.artifact_dir if path == parent.artifact_dir else path

    assign_work_dirs(fork, [own(path) for path in parent.work_dirs], own(parent.current_dir))
    inherit_critic(fork, parent, now_ns)


def _default_title(content: str, parent_title: str) -> str:
    text = squash(content) or squash(parent_title) or "session"
    if clip(text, _MAX_TITLE_BYTES) != text:
        text = trim(clip(text, _MAX_TITLE_BYTES - 1)) + "..."
    return f"Fork: {text}"
