"""One compaction: worked out on a snapshot, and put in place by one guarded write."""

import hashlib
from collections.abc import Callable, Iterator
from itertools import groupby, product
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.keys import pack
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.text import clip
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.errors import Conflict, quote
from sessiondb_proto.stored.v1.records_pb2 import CompactionRecord, Span
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.compaction_pb2 import CompactResult
from sessiondb_proto.v1.snapshots_pb2 import ContextSnapshot
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_SUMMARY, Message

from ..sessions.frameworks import compaction_warning
from ..sessions.records import editing, load_session
from ..snapshots.records import add_snapshot, anchor_messages, is_superseded, load_anchors
from ..transcripts import estimate as tokens
from ..transcripts.prompts import FIRST_REQUEST, LATEST_REQUEST, remember, request_in
from ..transcripts.transcript import Transcript, TranscriptEditor
from .outline import Outline, Piece
from .report import format_report
from .undo import UNDO_RECORDS

Finish = Callable[[WriteTxn], CompactResult]


def fingerprint(transcript: Transcript, length: int) -> bytes:
    """Names the first messages of the live view. Appends leave it as it is; nothing else does."""
    digest = hashlib.blake2b(pack(transcript.record.number), digest_size=16)
    for span in transcript.live.spans(0, min(length, len(transcript.live))):
        digest.update(pack(span.segment, span.first_seq, span.end_seq))
    return digest.digest()


def changed(session_id: str) -> Conflict:
    return Conflict(
        "TRANSCRIPT_CHANGED",
        f"Session {quote(session_id)} was changed by more than an append while its compaction was "
        "being worked out. Nothing was written. Start the compaction again.",
    )


class Job:
    def __init__(self, txn: ReadTxn, transcript: Transcript, length: int) -> None:
        """Covers the first `length` messages of the live view."""
        self.session_id = transcript.record.session.id
        self.length = length
        self.fingerprint = fingerprint(transcript, length)
        self._revision = transcript.revision
        self._warning = compaction_warning(transcript.record.session)
        self._anchor_count = len(anchors := load_anchors(txn, transcript.record))
        self._anchors = anchor_messages(anchors)
        self._all = [_without_payload(each) for each in transcript.live.messages(0, length)]
        self._indexes = [n for n, m in enumerate(self._all) if not is_superseded(m, self._anchors)]
        # What a strategy works on. The anchors are put back in front afterwards.
        self.messages = [self._all[index] for index in self._indexes]

    @property
    def anchor_tokens(self) -> int:
        return tokens.total(self._anchors)

    def finisher(self, outline: Outline, strategy: int, mode: str, request: Any) -> Finish:
        """For a request that has a `phase` and a `dry_run`."""
        _remember_requests(outline.pieces, self.messages)
        body = outline.messages(self.messages)
        view = [*self._anchors, *body] if outline.folded_count else self._all
        result = self._describe(outline, strategy, view)
        if request.dry_run:
            result.messages.extend(view)
        limits.require_answer_size(result.ByteSize())
        if request.dry_run or not outline.folded_count:
            return lambda _: result

        lines = "\n".join(f"{message.role}: {message.content}" for message in body)
        snapshot = ContextSnapshot(
            summary=clip(lines, limits.MAX_SNAPSHOT_BYTES),
            tokens=result.final_tokens,
            phase=request.phase,
        )
        pieces: list[Piece] = [*self._anchors]
        pieces += (self._indexes[p] if isinstance(p, int) else p for p in outline.pieces)
        return lambda txn: self._commit(txn, pieces, mode, snapshot, clone(result))

    def _describe(self, outline: Outline, strategy: Any, view: list[Message]) -> CompactResult:
        before, after = tokens.total(self._all), tokens.total(view)
        result = CompactResult(
            compacted=bool(outline.folded_count),
            strategy=strategy,
            original_count=self.length,
            compacted_count=outline.folded_count,
            final_count=len(view),
            original_tokens=before,
            final_tokens=after,
            tokens_saved=before - after,
            summary=outline.summary,
            blocks=outline.blocks,
            preserved_count=outline.preserved_count,
            revision=self._revision,
            warning=self._warning,
        )
        result.report = format_report(result)
        return result

    def _commit(
        self,
        txn: WriteTxn,
        pieces: list[Piece],
        mode: str,
        snapshot: ContextSnapshot,
        result: CompactResult,
    ) -> CompactResult:
        record = load_session(txn, self.session_id)
        editor = TranscriptEditor(txn, record)
        has_new_anchors = len(load_anchors(txn, record)) != self._anchor_count
        if has_new_anchors or fingerprint(editor, self.length) != self.fingerprint:
            raise changed(self.session_id)

        # The kept end is left out of the edit, so that popping it does not stand in an undo's way.
        replaced, count = self.length, len(pieces)
        while count > 1 and pieces[count - 1] == replaced - 1:
            replaced, count = replaced - 1, count - 1
        undo = CompactionRecord(
            before=editor.live.spans(0, replaced), mode_before=record.session.last_compaction_mode
        )
        spans = list(_spans_of(editor, pieces[:count]))
        editor.replace_start(replaced, spans, feed_pb2.EVENT_KIND_MESSAGES_COMPACTED)
        with editing(txn, record) as session:
            undo.mode_after = session.last_compaction_mode = mode or undo.mode_before
        undo.after.extend(editor.live.spans(0, count))
        txn.insert(UNDO_RECORDS, UNDO_RECORDS.key(record.number, editor.revision), undo)

        result.snapshot_number = add_snapshot(txn, record, snapshot).number
        result.revision = editor.revision
        return result


def _remember_requests(pieces: list[Piece], old: list[Message]) -> None:
    """Has each new summary remember the user's first and latest request up to its end, so that a
    request to a model can still have them."""
    kept_ids = {old[piece].id for piece in pieces if isinstance(piece, int)}
    requests: dict[str, Message] = {}
    read, summaries = 0, []
    for piece in (*pieces, len(old)):
        if not isinstance(piece, int):
            summaries += [piece] if piece.kind == MESSAGE_KIND_SUMMARY else []
        elif summaries:
            for message in old[read:piece]:
                if FIRST_REQUEST not in requests and (first := request_in(message, FIRST_REQUEST)):
                    requests[FIRST_REQUEST] = first
                if latest := request_in(message, LATEST_REQUEST):
                    requests[LATEST_REQUEST] = latest
            for summary, (which, request) in product(summaries, requests.items()):
                if request.id not in kept_ids:
                    remember(summary, which, request)
            read, summaries = piece, []


def _spans_of(editor: TranscriptEditor, pieces: list[Piece]) -> Iterator[Span]:
    places = iter(editor.store_aside([piece for piece in pieces if isinstance(piece, Message)]))

    # Neighbours that stay have the same distance between their old place and their new one.
    def shift(item: tuple[int, Piece]) -> int | None:
        return item[1] - item[0] if isinstance(item[1], int) else None

    for distance, group in groupby(enumerate(pieces), shift):
        positions = [position for position, _ in group]
        if distance is None:
            yield from (next(places) for _ in positions)
        else:
            yield from editor.live.spans(positions[0] + distance, positions[-1] + distance + 1)


def _without_payload(message: Message) -> Message:
    """A fresh copy, or the payload's memory would be kept."""
    if not message.payload:
        return message
    message.ClearField("payload")
    return clone(message)
