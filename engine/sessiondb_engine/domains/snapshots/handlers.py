"""The snapshot operations."""

from collections.abc import Iterator

from sessiondb_engine.core import paging
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import optional_id
from sessiondb_engine.errors import NotFound, quote
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import snapshots_pb2 as pb
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_SUMMARY

from ..sessions.inheritance import descend_from
from ..sessions.records import add_session, draft_session, load_session
from ..tasks.records import adopt_tasks, load_tasks
from ..transcripts.messages import made_up
from ..transcripts.transcript import TranscriptEditor
from .records import SNAPSHOTS, add_snapshot, complete, latest_number, load_anchors, resume_text


@operation
def save_snapshot(txn: WriteTxn, request: pb.SaveSnapshotRequest) -> pb.ContextSnapshot:
    given = pb.ContextSnapshot(
        summary=request.summary,
        anchors=request.anchors,
        phase=request.phase,
        tokens=request.tokens,
        created_at=request.created_at if request.HasField("created_at") else None,
    )
    return add_snapshot(txn, load_session(txn, request.session_id), given)


@operation
def get_snapshot(txn: ReadTxn, request: pb.GetSnapshotRequest) -> pb.ContextSnapshot:
    return _load(txn, load_session(txn, request.session_id), request)


@operation
def list_snapshots(txn: ReadTxn, request: pb.ListSnapshotsRequest) -> pb.ListSnapshotsResponse:
    record = load_session(txn, request.session_id)
    anchors, prefix = load_anchors(txn, record), SNAPSHOTS.key(record.number)
    before = paging.read_token(txn, request)

    def rows() -> Iterator[tuple[bytes, pb.ContextSnapshot | None]]:
        for key, stored in txn.records(SNAPSHOTS, prefix, before and prefix + before, reverse=True):
            is_wanted = not request.HasField("phase") or stored.snapshot.phase == request.phase
            yield key[len(prefix) :], complete(stored, record, anchors) if is_wanted else None

    return paging.answer(txn, request, pb.ListSnapshotsResponse(), rows())


@operation
def resume_session(txn: WriteTxn, request: pb.ResumeSessionRequest) -> pb.ResumeSessionResponse:
    source = load_session(txn, request.session_id)
    snapshot = _load(txn, source, request)
    record = draft_session(txn, optional_id(request.new_session_id, "new_session_id"))
    record.session.title, record.session.fork_reason = source.session.title, "resume"
    descend_from(record.session, source.session, txn.now_ns)
    add_session(txn, record)
    adopt_tasks(txn, record, load_tasks(txn, source))
    snapshot = add_snapshot(txn, record, snapshot)
    if snapshot.summary:
        summary = made_up("system", resume_text([], snapshot.summary), MESSAGE_KIND_SUMMARY)
        TranscriptEditor(txn, record).append([summary])
    text = resume_text(snapshot.anchors, snapshot.summary)
    return pb.ResumeSessionResponse(session=record.session, snapshot=snapshot, text=text)


def _load(
    txn: ReadTxn, record: SessionRecord, request: pb.GetSnapshotRequest | pb.ResumeSessionRequest
) -> pb.ContextSnapshot:
    number = request.number if request.HasField("number") else latest_number(txn, record)
    stored = txn.load(SNAPSHOTS, SNAPSHOTS.key(record.number, number))
    if stored is None:
        raise NotFound(
            "SNAPSHOT_NOT_FOUND",
            f"Session {quote(record.session.id)} has no snapshot{f' {number}' * bool(number)}. "
            "Call list_snapshots to see what it has, or save_snapshot to make one.",
        )
    return complete(stored, record, load_anchors(txn, record))
