"""Taking a compaction back."""

from sessiondb_engine.core.layout import Part
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.txn import WriteTxn
from sessiondb_engine.errors import FailedPrecondition, quote
from sessiondb_proto.stored.v1.records_pb2 import CompactionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.compaction_pb2 import UndoCompactionRequest, UndoCompactionResponse

from ..sessions.records import editing
from ..transcripts.transcript import TranscriptEditor
from ..transcripts.view import length_of

# Keyed by session and the revision of the compaction.
UNDO_RECORDS = Table(Part.COMPACTION, CompactionRecord)


@operation
def undo_compaction(txn: WriteTxn, request: UndoCompactionRequest) -> UndoCompactionResponse:
    editor = TranscriptEditor.open(txn, request)
    record, live = editor.record, editor.live
    name = quote(record.session.id)
    latest = next(txn.records(UNDO_RECORDS, UNDO_RECORDS.key(record.number), reverse=True), None)
    if latest is None:
        raise FailedPrecondition("NOTHING_TO_UNDO", f"Session {name} has no compaction to undo.")
    key, undo = latest
    length = sum(map(length_of, undo.after))
    if length > len(live) or list(live.spans(0, length)) != list(undo.after):
        raise FailedPrecondition(
            "CANNOT_UNDO",
            f"What the last compaction of session {name} left has since been popped, cleared or "
            "rewritten. To get earlier messages back, fork from one in the log.",
        )

    txn.remove(UNDO_RECORDS, key, undo)
    editor.replace_start(length, undo.before, feed_pb2.EVENT_KIND_COMPACTION_UNDONE)
    with editing(txn, record) as session:
        if session.last_compaction_mode == undo.mode_after:
            session.last_compaction_mode = undo.mode_before
    return UndoCompactionResponse(message_count=len(live), revision=editor.revision)
