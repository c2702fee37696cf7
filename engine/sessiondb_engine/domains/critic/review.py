"""The review loop: when a review is due, and what its verdict does."""

import hashlib

from sessiondb_engine.core import leases
from sessiondb_engine.core.ids import uuid7
from sessiondb_engine.core.leases import Leases
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, require_text
from sessiondb_engine.errors import quote
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import critic_pb2 as pb
from sessiondb_proto.v1 import session_pb2, task_pb2
from sessiondb_proto.v1.leases_pb2 import LEASE_KIND_REVIEW, Lease
from sessiondb_proto.v1.session_pb2 import SessionCritic

from ..leases.changes import on_release
from ..sessions.critic_rules import normalise_feedback
from ..sessions.records import editing, load_session
from ..tasks.rows import load_outline
from . import queue

_TURN = "assistant_turn"
_REVIEWED_PLAN_STATUSES = {
    task_pb2.PLAN_STATUS_PROPOSED: "proposed",
    task_pb2.PLAN_STATUS_COMPLETED: "completed",
}
_TRIGGERS = (*(f"plan_{status}" for status in _REVIEWED_PLAN_STATUSES.values()), _TURN)
_ABANDONED_REVIEWS_KEPT = 16
_SETTLED = (session_pb2.CRITIC_STATUS_SATISFIED, session_pb2.CRITIC_STATUS_EXHAUSTED)


@operation
def begin_critic_review(txn: WriteTxn, request: pb.BeginCriticReviewRequest) -> pb.CriticReview:
    record = load_session(txn, request.session_id)
    terms, wants_lease = leases.terms_of(request, txn.now_ns), request.HasField("ttl_seconds")
    review = _subject(load_outline(txn, record).plan, request)
    # A review has a lease, named by its signature, from its beginning until its verdict.
    reviews = Leases(txn, record, LEASE_KIND_REVIEW)
    critic = record.session.critic
    is_latest = review.signature in (critic.last_reviewed_turn_sig, critic.last_reviewed_plan_sig)
    if not critic.enabled or ((wants_lease or is_latest) and reviews.live(review.signature)):
        return review
    with editing(txn, record) as session:
        before = clone(session.critic)
        if review.trigger == _TURN:
            is_unfinished = reviews.find(review.signature) is not None
            review.should_review = _begin_turn(session.critic, review, is_unfinished)
        else:
            review.should_review = _begin_plan(session.critic, review)
        if session.critic != before:
            set_time(session.critic.updated_at, txn.now_ns)
    if review.should_review and (wants_lease or (review.trigger == _TURN and review.signature)):
        for abandoned in list(reviews.lapsed())[:-_ABANDONED_REVIEWS_KEPT]:
            reviews.revoke(txn, abandoned.name)
        # Replies with no text and no calls cannot be told apart, so each is one of its own.
        lease = reviews.grant(txn, review.signature or uuid7(txn.now_ns), terms)
        if wants_lease:
            review.lease.CopyFrom(lease)
    return review


@operation
def record_critic_verdict(
    txn: WriteTxn, request: pb.RecordCriticVerdictRequest
) -> pb.RecordCriticVerdictResponse:
    review = request.review
    if review.trigger not in _TRIGGERS:
        problem = f"is {quote(review.trigger)}. Pass the review that begin_critic_review returned."
        raise invalid("review.trigger", problem)
    feedback = "" if request.accepted else require_text(request.feedback, "feedback")
    record = load_session(txn, request.session_id)
    critic, is_plan = record.session.critic, review.trigger != _TURN
    counts = critic.enabled and (not is_plan or review.signature == critic.last_reviewed_plan_sig)
    if review.lease.id:
        lease = leases.find_held(txn, review.lease.id)
        if lease and (lease.kind, lease.session_id) != (LEASE_KIND_REVIEW, record.session.id):
            raise invalid("review.lease", "is not on a review of this session. Pass it as it came.")
        counts &= lease is not None
    else:
        lease = Leases(txn, record, LEASE_KIND_REVIEW).find(review.signature)
    if lease:
        leases.finish(txn, lease)
    if counts:
        with editing(txn, record):
            critic.last_feedback = normalise_feedback(feedback)
            set_time(critic.updated_at, txn.now_ns)
            if request.accepted:
                critic.status = session_pb2.CRITIC_STATUS_SATISFIED
            else:
                critic.status = session_pb2.CRITIC_STATUS_REVIEWING
                iteration = critic.current_iteration + is_plan
                critic.current_iteration = min(iteration, critic.max_iterations)
        if not request.accepted:
            entry = pb.PendingCriticFeedback(
                feedback=feedback,
                trigger=review.trigger,
                round=critic.current_iteration if is_plan else 1,
            )
            queue.push(txn, record, entry)
    has_critic = record.session.HasField("critic")
    return pb.RecordCriticVerdictResponse(recorded=counts, critic=critic if has_critic else None)


def forget_unfinished_review(txn: ReadTxn, record: SessionRecord) -> None:
    """For a copy of a session's record that leaves its leases behind."""
    critic = record.session.critic
    if Leases(txn, record, LEASE_KIND_REVIEW).find(critic.last_reviewed_turn_sig):
        critic.last_reviewed_turn_sig = ""


@on_release(LEASE_KIND_REVIEW)
def _offer_again(txn: WriteTxn, record: SessionRecord, lease: Lease) -> None:
    if record.session.critic.last_reviewed_turn_sig == lease.name:
        with editing(txn, record) as session:
            session.critic.last_reviewed_turn_sig = ""


def _subject(plan: task_pb2.Plan, request: pb.BeginCriticReviewRequest) -> pb.CriticReview:
    if status := _REVIEWED_PLAN_STATUSES.get(plan.status):
        time = trim(plan.updated_at) or trim(plan.created_at)
        return pb.CriticReview(trigger=f"plan_{status}", signature=f"{status}@{time}")
    reply = request.reply + "".join(request.tool_call_ids)
    digest = hashlib.sha1(reply.encode(), usedforsecurity=False).hexdigest()
    return pb.CriticReview(trigger=_TURN, signature=f"turn:{digest[:16]}" if reply else "")


def _begin_plan(critic: SessionCritic, review: pb.CriticReview) -> bool:
    if review.signature != critic.last_reviewed_plan_sig:
        critic.last_reviewed_plan_sig, critic.last_trigger = review.signature, review.trigger
        critic.current_iteration, critic.last_feedback = 0, ""
        critic.status = session_pb2.CRITIC_STATUS_REVIEWING
    elif critic.status not in _SETTLED and critic.current_iteration >= critic.max_iterations:
        critic.status = session_pb2.CRITIC_STATUS_EXHAUSTED
    return critic.status not in _SETTLED


def _begin_turn(critic: SessionCritic, review: pb.CriticReview, is_unfinished: bool) -> bool:
    if review.signature and review.signature == critic.last_reviewed_turn_sig and not is_unfinished:
        return False
    critic.last_reviewed_turn_sig, critic.last_trigger = review.signature, review.trigger
    critic.status = session_pb2.CRITIC_STATUS_REVIEWING
    return True
