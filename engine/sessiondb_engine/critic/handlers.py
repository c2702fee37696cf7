"""The critic operations."""

from sessiondb_proto.v1 import critic_pb2 as pb
from sessiondb_proto.v1.session_pb2 import Session

from ..core.operations import operation, waiting_operation
from ..core.txn import WriteTxn
from ..core.validation import require_text
from ..errors import FailedPrecondition, quote
from ..sessions.records import editing, load_session, require_session_revision
from . import queue
from .rules import normalise_critic


@operation
def set_critic(txn: WriteTxn, request: pb.SetCriticRequest) -> Session:
    record = load_session(txn, request.session_id)
    require_session_revision(request, record)
    with editing(txn, record) as session:
        if request.HasField("critic"):
            session.critic.CopyFrom(normalise_critic(request.critic, txn.now_ns))
            queue.mirror(txn, record.number, session.critic)
        else:
            session.ClearField("critic")
            queue.empty(txn, record)
    return session


@operation
def push_critic_feedback(
    txn: WriteTxn, request: pb.PushCriticFeedbackRequest
) -> pb.PendingCriticFeedback:
    require_text(request.feedback, "feedback")
    record = load_session(txn, request.session_id)
    if not record.session.HasField("critic"):
        raise FailedPrecondition(
            "NO_CRITIC",
            f"Session {quote(record.session.id)} has no critic. Call set_critic first.",
            session_id=record.session.id,
        )
    return queue.push(txn, record, request.feedback, request.trigger, request.round)


@waiting_operation(retry=lambda request, taken: None if taken.feedback else request)
def take_pending_critic_feedback(
    txn: WriteTxn, request: pb.TakePendingCriticFeedbackRequest
) -> pb.PendingCriticFeedback:
    return queue.take(txn, load_session(txn, request.session_id)) or pb.PendingCriticFeedback()
