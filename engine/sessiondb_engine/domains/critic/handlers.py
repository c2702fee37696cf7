"""The critic operations."""

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, just_after
from sessiondb_engine.core.operations import operation, waiting_operation
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.v1 import critic_pb2 as pb
from sessiondb_proto.v1.session_pb2 import Session

from ..sessions.critic_rules import normalise_critic
from ..sessions.records import editing, load_for_edit, load_session
from . import queue


@operation
def set_critic(txn: WriteTxn, request: pb.SetCriticRequest) -> Session:
    record = load_for_edit(txn, request)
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
    return queue.take(txn, load_session(txn, request.session_id)) or pb.PendingCriticFeedback()
