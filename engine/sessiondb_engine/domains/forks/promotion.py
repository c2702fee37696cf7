"""Remarks in a fork that may be worth keeping as memory."""

import hashlib
from collections.abc import Iterator
from itertools import islice

from sessiondb_engine import limits
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.text import squash, trim
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.v1 import forks_pb2 as pb
from sessiondb_proto.v1.session_pb2 import Session
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_SUMMARY

from ..sessions.records import load_session
from ..transcripts.messages import role_of
from ..transcripts.transcript import Transcript

_DEFAULT_CANDIDATES = 12
_DEFAULT_SUMMARY_LENGTH = 220
_LOWEST_SUMMARY_LIMIT = 8
_SHORTEST_REMARK = 24

_DECISION = ("decision", "decided", "choose", "chose", "결정", "선택")
_PROCEDURE = (
    *("workflow", "process", "run ", "command", "verify", "test"),
    *("워크플로우", "프로세스", "명령", "검증", "테스트"),
)
_WORTH_KEEPING = (
    *_DECISION,
    *_PROCEDURE,
    *("keep ", "prefer", "remember", "always", "never", "should", "must", "scope"),
    *("선호", "기억", "항상", "절대", "해야", "범위"),
)
_CATEGORIES = {
    "preference": ("prefer", "i want", "i like", "선호", "원해", "좋아"),
    "decision": _DECISION,
    "procedure": _PROCEDURE,
    "fact": _WORTH_KEEPING,
}


@operation
def detect_fork_promotion_candidates(
    txn: ReadTxn, request: pb.DetectForkPromotionCandidatesRequest
) -> pb.DetectForkPromotionCandidatesResponse:
    count, length = request.max_candidates, request.max_summary_length
    limits.require_within(count, limits.MAX_PAGE_SIZE, "The answer", "candidates", "Ask for fewer.")
    limits.require_within(
        length, limits.MAX_SUMMARY_LENGTH, "A summary", "characters", "Ask for less."
    )
    transcript = Transcript(txn, load_session(txn, request.session_id))
    found = _candidates(
        transcript, length if length >= _LOWEST_SUMMARY_LIMIT else _DEFAULT_SUMMARY_LENGTH
    )
    response = pb.DetectForkPromotionCandidatesResponse(
        candidates=islice(found, count if count > 0 else _DEFAULT_CANDIDATES)
    )
    for candidate in response.candidates:
        set_time(candidate.created_at, txn.now_ns)
    return response


def _candidates(transcript: Transcript, max_length: int) -> Iterator[pb.ForkPromotionCandidate]:
    session, log = transcript.record.session, transcript.log
    start = _first_after_fork(transcript)
    for index, message in enumerate(log.messages(start, len(log)), start):
        if role_of(message) not in ("user", "assistant") or trim(message.tool_name):
            continue
        summary = squash(message.content)
        if len(summary) > max_length:
            summary = trim(summary[: max_length - 3]) + "..."
        lowered = summary.lower()
        if len(summary) >= _SHORTEST_REMARK and any(word in lowered for word in _WORTH_KEEPING):
            candidate = _describe(session, message.id, summary)
            candidate.message_index, candidate.role = index, role_of(message)
            yield candidate


def _first_after_fork(transcript: Transcript) -> int:
    """The end of the log, if there is no telling."""
    session, log = transcript.record.session, transcript.log
    if not session.parent_session_id or not len(log):
        return len(log)
    if place := transcript.find(session.forked_from_message_id, views=[log]):
        return place.position + 1
    if next(log.messages(0, 1)).kind == MESSAGE_KIND_SUMMARY:
        return 0
    return session.forked_from_index + 1 if session.HasField("forked_from_index") else len(log)


def _describe(session: Session, message_id: str, summary: str) -> pb.ForkPromotionCandidate:
    lowered = summary.lower()
    category = next(name for name, words in _CATEGORIES.items() if any(w in lowered for w in words))
    identity = "\0".join([session.id, session.parent_session_id, message_id, category, lowered])
    return pb.ForkPromotionCandidate(
        id=f"fork_prom_{hashlib.sha256(identity.encode()).hexdigest()[:16]}",
        category=f"PROMOTION_CATEGORY_{category.upper()}",
        summary=summary,
        message_id=message_id,
        session_id=session.id,
        parent_session_id=session.parent_session_id,
        root_session_id=session.root_session_id,
        forked_from_message_id=session.forked_from_message_id,
        forked_from_index=session.forked_from_index
        if session.HasField("forked_from_index")
        else None,
    )
