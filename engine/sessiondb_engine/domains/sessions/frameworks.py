"""Sessions whose framework reads something other than the live view, as a label says."""

from sessiondb_engine.errors import quote
from sessiondb_proto.v1.session_pb2 import Session

_LABEL = "framework_reads"
_LOG, _STATE = "log", "state"
# The first adapters do not set the label. Their sessions are known by their source.
_SOURCES_WITH_STATE = frozenset({"langgraph", "strands", "adk", "claude-agent-sdk"})


def compaction_warning(session: Session) -> str:
    reads = _reads(session)
    if reads not in (_LOG, _STATE):
        return ""
    what = "the log" if reads == _LOG else "state of its own"
    return (
        f"{_framework(session)} reads {what}, and not the live view, so a compaction does not "
        "shorten what its model is sent. Trim or summarise the conversation in the framework."
    )


def fork_warning(parent: Session) -> str:
    if _reads(parent) != _STATE:
        return ""
    return (
        f"{_framework(parent)} reads state of its own, which a fork does not copy. The fork has "
        "the transcript, but the framework cannot continue it. Branch in the framework for that."
    )


def leave_state_behind(heir: Session) -> None:
    if heir.labels.get(_LABEL) == _STATE:
        del heir.labels[_LABEL]


def _reads(session: Session) -> str:
    has_state = session.labels.get("source") in _SOURCES_WITH_STATE
    return session.labels.get(_LABEL, _STATE if has_state and not session.parent_session_id else "")


def _framework(session: Session) -> str:
    source = session.labels.get("source")
    return f"The framework of session {quote(session.id)}" + (
        f" ({quote(source)})" if source else ""
    )
