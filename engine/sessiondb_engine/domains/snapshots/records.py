"""Storing snapshots, and the text that brings one back."""

from collections.abc import Iterator, Sequence

from sessiondb_engine import limits
from sessiondb_engine.core.checks import checks
from sessiondb_engine.core.keys import read_number
from sessiondb_engine.core.layout import Part, number_in
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.tables import Table
from sessiondb_engine.core.times import stamp
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_engine.core.validation import known_or, require_not_negative, require_text
from sessiondb_proto.stored.v1.records_pb2 import AnchorList, SessionRecord, SnapshotRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.phase_pb2 import Phase
from sessiondb_proto.v1.snapshots_pb2 import ContextSnapshot
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_ANCHORS, Message

from ..sessions.records import store_session
from ..transcripts import estimate as tokens
from ..transcripts.messages import made_up

ANCHORS = Table(Part.ANCHORS, AnchorList)
SNAPSHOTS = Table(Part.SNAPSHOT, SnapshotRecord)


def load_anchors(txn: ReadTxn, record: SessionRecord) -> list[str]:
    return _anchors_of(txn, record.number)


def latest_number(txn: ReadTxn, record: SessionRecord) -> int:
    prefix = SNAPSHOTS.key(record.number)
    return next((read_number(key, len(prefix)) for key, _ in txn.scan(prefix, reverse=True)), 0)


def complete(stored: SnapshotRecord, record: SessionRecord, anchors: list[str]) -> ContextSnapshot:
    snapshot = clone(stored.snapshot)
    snapshot.session_id = record.session.id
    snapshot.anchors.extend(anchors[: stored.anchor_count])
    return snapshot


def add_snapshot(txn: WriteTxn, record: SessionRecord, given: ContextSnapshot) -> ContextSnapshot:
    require_not_negative(given.tokens, "tokens")
    limits.require_within(
        len(given.summary.encode()), limits.MAX_SNAPSHOT_BYTES, "summary", "bytes", "Shorten it."
    )
    anchors = _extend_anchors(txn, record, given.anchors)
    text = resume_text(anchors, given.summary)
    snapshot = ContextSnapshot(
        number=latest_number(txn, record) + 1,
        phase=known_or(Phase, given.phase, 0),
        tokens=given.tokens or (tokens.of_text(text) if text else 0),
        summary=given.summary,
    )
    stamp(snapshot.created_at, given, "created_at", txn.now_ns)
    stored = SnapshotRecord(snapshot=snapshot, anchor_count=len(anchors))
    txn.insert(SNAPSHOTS, SNAPSHOTS.key(record.number, snapshot.number), stored)

    snapshot = complete(stored, record, anchors)
    event = feed_pb2.Event(kind=feed_pb2.EVENT_KIND_SNAPSHOT_SAVED, session_id=record.session.id)
    record.compacted_revision = txn.publish(event, new=snapshot)
    store_session(txn, record)
    return snapshot


def resume_text(anchors: Sequence[str], summary: str = "") -> str:
    text = "".join(["## Anchors\n", *(f"- {anchor}\n" for anchor in anchors)]) if anchors else ""
    return f"{text}## Summary\n{summary}\n" if summary else text


def anchor_messages(anchors: Sequence[str]) -> list[Message]:
    """The message that carries the anchors, if there are any."""
    return [made_up("system", resume_text(anchors), MESSAGE_KIND_ANCHORS)] if anchors else []


def is_superseded(message: Message, current: Sequence[Message]) -> bool:
    """Whether it is an anchors message that says no more than the current `anchor_messages`."""
    return message.kind == MESSAGE_KIND_ANCHORS and any(
        newer.content.startswith(message.content) for newer in current
    )


def _anchors_of(txn: ReadTxn, number: int) -> list[str]:
    return list((txn.load(ANCHORS, ANCHORS.key(number)) or AnchorList()).anchors)


def _extend_anchors(txn: WriteTxn, record: SessionRecord, given: Sequence[str]) -> list[str]:
    for position, anchor in enumerate(given):
        require_text(anchor, f"anchors[{position}]")
    earlier = load_anchors(txn, record)
    anchors = list(dict.fromkeys([*earlier, *given]))
    if anchors != earlier:
        stored = AnchorList(anchors=anchors)
        limits.require_within(
            stored.ByteSize(),
            limits.MAX_ANCHORS_BYTES,
            "The session's list of anchors",
            "bytes",
            "Keep anchors to short facts.",
        )
        txn.save(ANCHORS, ANCHORS.key(record.number), stored)
    return anchors


@checks(SNAPSHOTS)
def _check_anchors(txn: ReadTxn, key: bytes, stored: SnapshotRecord) -> Iterator[str]:
    if stored.anchor_count > len(_anchors_of(txn, number_in(key))):
        yield "has more anchors than its session"
