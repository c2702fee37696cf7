"""Taking in an agent's report."""

from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.times import set_time, to_ns
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.errors import AlreadyExists
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.live_pb2 import UpdateLiveStateRequest
from sessiondb_proto.v1.live_state_pb2 import LiveState

from ..sessions.records import add_session, draft_session, find_session, store_session
from .lifecycle import PARENT_REASON, Monitored
from .merging import IDLE, merge_report, newly_finished_slugs
from .records import LIVE_STATES, Facet, facet_key, is_active
from .reports import read_report


@operation
def update_live_state(txn: WriteTxn, request: UpdateLiveStateRequest) -> LiveState:
    report = read_report(request)
    session = _find_or_add_session(txn, report.session_id)
    key = LIVE_STATES.key(session.number)
    monitored = Monitored(txn, key, txn.load(LIVE_STATES, key))
    old, state = monitored.stored, monitored.state
    if old is None:
        state.session_id, state.source = report.session_id, report.source
        set_time(state.started_at, txn.now_ns)
    elif report.source not in ("", old.source):
        # It names neither the id nor a source, which a redaction policy may hide.
        raise AlreadyExists(
            "SOURCE_MISMATCH",
            "This session is monitored under another source. Nothing was written. Give each "
            "source ids of its own, or leave source out.",
        )

    merge_report(monitored.record, report, txn.now_ns)
    if state.compaction_count > (old.compaction_count if old else 0):
        session.compacted_revision = txn.next_revision
        store_session(txn, session)
    _make_transitions(monitored, report, txn.now_ns)
    for slug in newly_finished_slugs(old, state) if old else ():
        namesakes = txn.scan(facet_key(Facet.ACTIVE_BY_SOURCE_AND_SLUG, state.source, slug))
        for _, other in list(namesakes):
            if other != key:
                Monitored.at(txn, other).end(PARENT_REASON, txn.now_ns)
    return state


def _find_or_add_session(txn: WriteTxn, session_id: str) -> SessionRecord:
    session = find_session(txn, session_id)
    if session is None:
        session = draft_session(txn, session_id)
        add_session(txn, session)
    return session


def _make_transitions(monitored: Monitored, report: UpdateLiveStateRequest, now_ns: int) -> None:
    state = monitored.state
    if not is_active(state) and not report.activity:
        state.activity = IDLE
    if monitored.stored is None or not report.terminal:
        monitored.activate()
    if not report.terminal:
        return
    if is_active(state):
        ended_at_ns = to_ns(report.ended_at) if report.HasField("ended_at") else now_ns
        monitored.end(report.end_reason, ended_at_ns)
    else:
        monitored.stay_ended()
