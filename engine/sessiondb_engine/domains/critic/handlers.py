"""The critic operations."""

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, just_after
from sessiondb_engine.core.leases import terms_of
from sessiondb_engine.core.operations import operation, waiting_operation
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import critic_pb2 as pb
from sessiondb_proto.v1.session_pb2 import Session

from ..sessions.critic_rules import normalise_critic, normalise_feedback
from ..sessions.records import editing, load_for_edit, load_session
from . import queue


@operation
def set_critic(txn: WriteTxn, request: pb.SetCriticRequest) -> Session:
    record = load_for_edit(txn, request)
    added = _added_feedback(txn, record, request)
    with editing(txn, record) as session:
        if request.HasField("critic"):
            session.critic.CopyFrom(normalise_critic(request.critic, txn.now_ns))
            queue.mirror(txn, record.number, session.critic)
        else:
            session.ClearField("critic")
            queue.empty(txn, record)
    if added:
        queue.push(txn, record, added)
    return session


@operation
def push_critic_feedback(
    txn: WriteTxn, request: pb.PushCriticFeedbackRequest
) -> pb.PendingCriticFeedback:
    given = pb.PendingCriticFeedback(
        feedback=request.feedback, trigger=request.trigger, round=request.round
    )
    return queue.push(txn, load_session(txn, request.session_id), given)


@operation
def list_pending_critic_feedback(
    txn: ReadTxn, request: pb.ListPendingCriticFeedbackRequest
) -> pb.ListPendingCriticFeedbackResponse:
    prefix = queue.FEEDBACK.key(load_session(txn, request.session_id).number)
    start = max(prefix, just_after(paging.read_token(txn, request) or b""))
    rows = txn.records(queue.FEEDBACK, start, end_of(prefix))
    return paging.answer(txn, request, pb.ListPendingCriticFeedbackResponse(), rows)


@waiting_operation(retry=lambda request, taken: None if taken.feedback else request)
def take_pending_critic_feedback(
    txn: WriteTxn, request: pb.TakePendingCriticFeedbackRequest
) -> pb.PendingCriticFeedback:
    terms = terms_of(request, txn.now_ns) if request.HasField("ttl_seconds") else None
    record = load_session(txn, request.session_id)
    return queue.take(txn, record, terms) or pb.PendingCriticFeedback()


@operation
def acknowledge_critic_feedback(
    txn: WriteTxn, request: pb.AcknowledgeCriticFeedbackRequest
) -> pb.PendingCriticFeedback:
    return queue.acknowledge(txn, load_session(txn, request.session_id), request.lease.id)


def _added_feedback(
    txn: ReadTxn, record: SessionRecord, request: pb.SetCriticRequest
) -> pb.PendingCriticFeedback | None:
    """What the pending fields add to the queue. A critic that was read brings its own back."""
    given, oldest = queue.entry_in(request.critic), queue.entry_in(record.session.critic)
    text = normalise_feedback(given.feedback)
    # Only the store fills in the count.
    was_read = request.critic.pending_feedback_count > 0
    is_current = request.HasField("expected_revision") or given.queued_at == oldest.queued_at
    if not text or (was_read and not (is_current and oldest.feedback not in ("", text))):
        return None  # It shows an entry that is waiting, or one that has since been taken.
    waiting = txn.records(queue.FEEDBACK, queue.FEEDBACK.key(record.number))
    said = text, trim(given.trigger), max(0, given.round)
    if any((entry.feedback, entry.trigger, entry.round) == said for _, entry in waiting):
        return None
    if was_read:
        given.ClearField("queued_at")
    return given
