"""The compaction operations."""

import re

from sessiondb_engine.core.operations import operation, prepared_operation
from sessiondb_engine.core.protobufs import short_name
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import invalid, known_or, optional_id, require_not_negative
from sessiondb_proto.v1 import compaction_pb2 as pb

from ..sessions.records import load_session
from ..transcripts.transcript import Transcript
from . import blocks
from .compressor import Compressor
from .cut import Cut, choose_cut
from .cut_summary import build_summary
from .job import Finish, Job, changed, fingerprint
from .notes import take_notes

_CUT = pb.COMPACTION_STRATEGY_CUT
_BUILT_IN_MODE = "deterministic"
_ONLY_FOR_CUT = {
    "keep_recent",
    "keep_recent_tokens",
    "keep_recent_fraction",
    "summary_instructions",
    "post_summary_messages",
}
_NOT_FOR_CUT = {"max_tokens", "min_messages", "preserve_patterns", "signals"}
_TOKEN = re.compile(r"([0-9]{1,18})-([0-9]{1,18})-([0-9a-f]{32})")


@prepared_operation
def compact(txn: ReadTxn, request: pb.CompactRequest) -> Finish:
    strategy = _strategy(request)
    job = _whole_view(txn, request.session_id)
    if strategy == _CUT:
        outline = Cut(job.messages, choose_cut(job.messages, request)).outline("", request)
    else:
        compressor = Compressor(job.messages, request)
        outline = compressor.compress(strategy, request.max_tokens, job.anchor_tokens)
    return job.finisher(outline, strategy, _BUILT_IN_MODE, request)


@operation
def prepare_compaction(txn: ReadTxn, request: pb.PrepareCompactionRequest) -> pb.PreparedCompaction:
    job = _whole_view(txn, request.session_id)
    position = choose_cut(job.messages, request)
    cut = Cut(job.messages, position)
    return pb.PreparedCompaction(
        token=f"{job.length}-{position}-{job.fingerprint.hex()}" if cut.head else "",
        messages=cut.pruned_head(),
        previous_context=cut.previous_context(),
        original_count=job.length,
    )


@prepared_operation
def commit_compaction(txn: ReadTxn, request: pb.CommitCompactionRequest) -> Finish:
    mode = optional_id(request.mode, "mode")
    token = _TOKEN.fullmatch(request.token)
    if token is None or int(token[2]) >= int(token[1]):
        raise invalid(
            "token", "is not one from prepare_compaction, which gives none if nothing is to fold."
        )
    transcript = Transcript(txn, load_session(txn, request.session_id))
    length, position = int(token[1]), int(token[2])
    if length > len(transcript.live) or fingerprint(transcript, length).hex() != token[3]:
        raise changed(transcript.record.session.id)
    job = Job(txn, transcript, length)
    outline = Cut(job.messages, min(position, len(job.messages))).outline(request.summary, request)
    return job.finisher(outline, _CUT, mode, request)


@operation
def build_compaction_summary(
    txn: ReadTxn, request: pb.BuildCompactionSummaryRequest
) -> pb.BuildCompactionSummaryResponse:
    summary = build_summary(
        request.messages, request.summary_instructions, request.previous_context
    )
    return pb.BuildCompactionSummaryResponse(summary=summary)


@operation
def score_importance(
    txn: ReadTxn, request: pb.ScoreImportanceRequest
) -> pb.ScoreImportanceResponse:
    notes = take_notes(request.messages, request.signals)
    return pb.ScoreImportanceResponse(importances=[note.importance for note in notes])


@operation
def summarize_block(txn: ReadTxn, request: pb.SummarizeBlockRequest) -> pb.CompactedBlock:
    return blocks.describe(take_notes(request.messages, request.signals))


def _whole_view(txn: ReadTxn, session_id: str) -> Job:
    transcript = Transcript(txn, load_session(txn, session_id))
    return Job(txn, transcript, len(transcript.live))


def _strategy(request: pb.CompactRequest) -> int:
    """Refuses an option that the strategy would silently ignore."""
    has_budget = request.HasField("max_tokens")
    default = pb.COMPACTION_STRATEGY_SELECTIVE if has_budget else _CUT
    strategy: int = known_or(pb.CompactionStrategy, request.strategy, default)
    name = short_name(pb.CompactionStrategy, strategy)
    for field, _ in request.ListFields():
        if field.name in (_NOT_FOR_CUT if strategy == _CUT else _ONLY_FOR_CUT):
            raise invalid(field.name, f"does not apply to the {name} strategy. Leave one out.")
    if strategy != _CUT and not has_budget:
        raise invalid("max_tokens", f"is missing. The {name} strategy needs a budget.")
    require_not_negative(request.max_tokens, "max_tokens")
    return strategy
