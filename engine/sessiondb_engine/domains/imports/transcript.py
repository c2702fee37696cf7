"""Rebuilding a transcript whose messages keep their sequence numbers."""

from collections.abc import Sequence

from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import map_ahead, read_together
from sessiondb_engine.core.validation import invalid
from sessiondb_engine.errors import FailedPrecondition, quote
from sessiondb_proto.v1.feed_pb2 import EVENT_KIND_MESSAGES_APPENDED
from sessiondb_proto.v1.imports_pb2 import ImportSessionPartsRequest, SeqRange
from sessiondb_proto.v1.transcripts_pb2 import Message

from ..sessions.records import store_session
from ..transcripts import segments
from ..transcripts.messages import normalise
from ..transcripts.transcript import TranscriptEditor

# It leaves room for every message that could ever be appended afterwards.
_MAX_SEQ = 2**62


class TranscriptRebuilder(TranscriptEditor):
    def rebuild(self, request: ImportSessionPartsRequest) -> None:
        if not (request.logged_messages or request.unlogged_messages or request.live_ranges):
            return
        record, updated_at = self.record, clone(self.record.session.updated_at)
        if self._segments != [record.number]:
            raise FailedPrecondition(
                "TRANSCRIPT_NOT_IMPORTABLE",
                f"Session {quote(record.session.id)} shares messages with another, or has been "
                "rewritten, so a sequence number might be used twice. Import into a new session.",
            )
        logged = self._store(request.logged_messages, "logged_messages")
        for message in logged:
            self.log.extend(self._txn, record.segment, message.seq, message.seq + 1)
        new = logged + self._store(request.unlogged_messages, "unlogged_messages")
        read_together(self._txn, request.live_ranges, self._has_all)
        for position, run in enumerate(request.live_ranges):
            self._show(run, f"live_ranges[{position}]")

        seqs = [message.seq for message in new]
        seqs += (seq for run in request.live_ranges for seq in (run.first_seq, run.last_seq))
        self._publish(EVENT_KIND_MESSAGES_APPENDED, min(seqs), max(seqs), None, new)
        record.session.updated_at.CopyFrom(updated_at)
        store_session(self._txn, record)

    def _store(self, given: Sequence[Message], field: str) -> list[Message]:
        txn, segment, stored = self._txn, self.record.segment, []
        txn.prefetch(segments.MESSAGES.key(segment, each.seq) for each in given)
        self._read_held(given)
        for position, original in enumerate(given):
            where, seq = f"{field}[{position}]", original.seq
            if not 0 < seq <= _MAX_SEQ or self._has(seq):
                raise invalid(f"{where}.seq", f"is {seq}. Give one from 1 that is not yet used.")
            message = normalise(original, position, seq, txn.now_ns)
            if segments.find_seq(txn, segment, message.id) is not None:
                raise invalid(f"{where}.id", f"repeats {quote(message.id)}. Give each its own id.")
            segments.add_messages(txn, segment, [message])
            self.record.next_seq = max(self.record.next_seq, seq + 1)
            stored.append(message)
        return stored

    def _show(self, run: SeqRange, where: str) -> None:
        first, end = run.first_seq, run.last_seq + 1
        if not self._has_all(run):
            raise invalid(where, "must name messages that are stored. Import those first.")
        shown = self.live.spans(0, len(self.live))
        if any(span.first_seq < end and first < span.end_seq for span in shown):
            raise invalid(where, "names messages that are in the live view. Give each only once.")
        self.live.extend(self._txn, self.record.segment, first, end)

    def _has_all(self, run: SeqRange) -> bool:
        seqs = range(run.first_seq, run.last_seq + 1)
        return 0 < seqs.start < seqs.stop and all(map_ahead(self._txn, self._has, seqs))

    def _has(self, seq: int) -> bool:
        return self._txn.get(segments.MESSAGES.key(self.record.segment, seq)) is not None
