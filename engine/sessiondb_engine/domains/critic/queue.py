"""A session's feedback queue. Its record mirrors the oldest entry and the length."""

from collections.abc import Iterator

from sessiondb_engine.core import leases
from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import unpack
from sessiondb_engine.core.layout import Part
from sessiondb_engine.core.leases import Leases
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import reading_ahead
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.times import set_time, stamp
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import invalid, optional_id, require_text
from sessiondb_engine.errors import FailedPrecondition, LimitExceeded, quote
from sessiondb_engine.limits import MAX_PENDING_FEEDBACK
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.critic_pb2 import PendingCriticFeedback
from sessiondb_proto.v1.leases_pb2 import LEASE_KIND_FEEDBACK, LEASE_KIND_REVIEW, Lease
from sessiondb_proto.v1.session_pb2 import SessionCritic

from ..sessions.critic_rules import normalise_feedback
from ..sessions.records import SESSIONS, publish_session

# Keyed by session and the revision of the push, which also names the lease on an entry.
FEEDBACK = Table(Part.FEEDBACK, PendingCriticFeedback)


def push(
    txn: WriteTxn, record: SessionRecord, given: PendingCriticFeedback
) -> PendingCriticFeedback:
    entry = PendingCriticFeedback(
        feedback=normalise_feedback(require_text(given.feedback, "feedback")),
        trigger=optional_id(given.trigger, "trigger"),
        round=max(0, given.round),
    )
    stamp(entry.queued_at, given, "queued_at", txn.now_ns)
    if not record.session.HasField("critic"):
        raise FailedPrecondition(
            "NO_CRITIC",
            f"Session {quote(record.session.id)} has no critic. Call set_critic first.",
            session_id=record.session.id,
        )
    if record.session.critic.pending_feedback_count >= MAX_PENDING_FEEDBACK:
        raise LimitExceeded(
            "FEEDBACK_QUEUE_FULL",
            f"Session {quote(record.session.id)} already has {MAX_PENDING_FEEDBACK} entries of "
            "feedback waiting. Take some before pushing more.",
            limit=MAX_PENDING_FEEDBACK,
        )
    txn.insert(FEEDBACK, FEEDBACK.key(record.number, txn.next_revision), entry)
    _publish(txn, record, feed_pb2.EVENT_KIND_FEEDBACK_PUSHED, None, entry)
    return entry


def take(txn: WriteTxn, record: SessionRecord, terms: Lease | None) -> PendingCriticFeedback | None:
    """With the terms of a lease, the entry stays until it is acknowledged."""
    takers = Leases(txn, record, LEASE_KIND_FEEDBACK)
    rows = txn.records(FEEDBACK, FEEDBACK.key(record.number))
    named = ((str(unpack(key)[-1]), key, entry) for key, entry in rows)
    for name, key, entry in reading_ahead(txn, named, lambda row: takers.live(row[0])):
        if takers.live(name):
            continue
        if terms is None:
            takers.revoke(txn, name)
            txn.remove(FEEDBACK, key, entry)
        else:
            entry.lease.CopyFrom(takers.grant(txn, name, terms))
        _publish(txn, record, feed_pb2.EVENT_KIND_FEEDBACK_TAKEN, entry, None)
        return entry
    return None


def acknowledge(txn: WriteTxn, record: SessionRecord, lease_id: str) -> PendingCriticFeedback:
    lease = leases.require_held(txn, lease_id)
    if (lease.kind, lease.session_id) != (LEASE_KIND_FEEDBACK, record.session.id):
        raise invalid("lease", "is not on this session's feedback. Pass that of the entry taken.")
    key = FEEDBACK.key(record.number, int(lease.name))
    entry = txn.follow(FEEDBACK, key)
    txn.remove(FEEDBACK, key, entry)
    leases.finish(txn, lease)
    _publish(txn, record, feed_pb2.EVENT_KIND_FEEDBACK_ACKNOWLEDGED, entry, None)
    return entry


def entry_in(critic: SessionCritic) -> PendingCriticFeedback:
    """What a critic's pending fields say."""
    return PendingCriticFeedback(
        feedback=critic.pending_feedback,
        trigger=critic.pending_feedback_trigger,
        round=critic.pending_feedback_round,
        queued_at=critic.pending_feedback_at if critic.HasField("pending_feedback_at") else None,
    )


def empty(txn: WriteTxn, record: SessionRecord) -> None:
    for key, entry in txn.records(FEEDBACK, FEEDBACK.key(record.number)):
        txn.remove(FEEDBACK, key, entry)
    for kind in (LEASE_KIND_FEEDBACK, LEASE_KIND_REVIEW):
        held = Leases(txn, record, kind)
        for _, lease in held.scan():
            held.revoke(txn, lease.name)


def mirror(txn: ReadTxn, number: int, critic: SessionCritic) -> None:
    """Sets a critic's pending fields from the queue."""
    rows = [stored for _, stored in txn.scan(FEEDBACK.key(number))]
    oldest = FEEDBACK.decode(rows[0]) if rows else PendingCriticFeedback()
    critic.pending_feedback_count = len(rows)
    critic.pending_feedback = oldest.feedback
    critic.pending_feedback_trigger = oldest.trigger
    critic.pending_feedback_round = oldest.round
    critic.ClearField("pending_feedback_at")
    if rows:
        critic.pending_feedback_at.CopyFrom(oldest.queued_at)


def _publish(
    txn: WriteTxn,
    record: SessionRecord,
    kind: feed_pb2.EventKind,
    old: PendingCriticFeedback | None,
    new: PendingCriticFeedback | None,
) -> None:
    session = record.session
    mirror(txn, record.number, session.critic)
    set_time(session.critic.updated_at, txn.now_ns)
    set_time(session.updated_at, txn.now_ns)
    publish_session(txn, record, kind, old, new)


@checks(SESSIONS)
def _check_mirror(txn: ReadTxn, key: bytes, record: SessionRecord) -> Iterator[str]:
    critic = clone(record.session.critic)
    mirror(txn, record.number, critic)
    if critic != record.session.critic:
        yield "shows other pending feedback than its queue holds"
    for _, lease in Leases(txn, record, LEASE_KIND_FEEDBACK).scan():
        if txn.get(FEEDBACK.key(record.number, int(lease.name))) is None:
            yield "has a lease on feedback that is not in its queue"
