"""The transitions of a monitored session. Each one stores the state and goes on the feed."""

from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.times import NS_PER_SECOND, set_time
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.live_records_pb2 import LiveRecord
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1 import live_state_pb2 as pb

from ..sessions.deletion import before_deletion
from ..settings.handlers import load_settings
from .merging import TERMINAL
from .records import LIVE_STATES

PARENT_REASON = "parent reported subagent completion"
STALE_REASON = "no data received past stale threshold"
RETENTION_REASON = "retention expired"


def show_as_ended(state: pb.LiveState, completed_at_ns: int, stale: bool = False) -> None:
    state.lifecycle = pb.LIFECYCLE_STATE_TERMINAL
    state.activity, state.current_tool, state.stale = TERMINAL, "", stale
    set_time(state.completed_at, completed_at_ns)


class Monitored:
    """A live record in a write. Change `record`, then make one of the transitions."""

    def __init__(self, txn: WriteTxn, key: bytes, record: LiveRecord | None) -> None:
        self.record = LiveRecord() if record is None else record
        self.state = self.record.state
        # The state as it is stored, or None before the first update.
        self.stored = None if record is None else clone(record.state)
        self._txn = txn
        self._key = key

    @classmethod
    def at(cls, txn: WriteTxn, key: bytes) -> "Monitored":
        return cls(txn, key, txn.follow(LIVE_STATES, key))

    def activate(self) -> None:
        if self.stored is None:
            transition = pb.LIFECYCLE_EVENT_TYPE_DISCOVERED
        elif self.stored.lifecycle == pb.LIFECYCLE_STATE_ACTIVE:
            transition = pb.LIFECYCLE_EVENT_TYPE_UPDATED
        else:
            transition = pb.LIFECYCLE_EVENT_TYPE_RESUMED
        self.state.lifecycle = pb.LIFECYCLE_STATE_ACTIVE
        self.state.ClearField("completed_at")
        self.record.ended_at_ns, self.record.removed = 0, False
        self._save(transition)

    def end(self, reason: str, completed_at_ns: int, stale: bool = False) -> None:
        show_as_ended(self.state, completed_at_ns, stale)
        self.record.ended_at_ns = self._txn.now_ns
        transition = pb.LIFECYCLE_EVENT_TYPE_STALE if stale else pb.LIFECYCLE_EVENT_TYPE_TERMINAL
        self._save(transition, reason)

    def stay_ended(self) -> None:
        self.state.activity, self.state.current_tool = TERMINAL, ""
        self._save(None)

    def remove(self) -> None:
        self.record.removed = True
        self._save(pb.LIFECYCLE_EVENT_TYPE_REMOVED, RETENTION_REASON)

    def _save(self, transition: pb.LifecycleEventType | None, reason: str = "") -> None:
        old = self.stored
        new = None if transition == pb.LIFECYCLE_EVENT_TYPE_REMOVED else self.state
        event = _change_event(self.state)
        if transition is not None:
            lifecycle = event.lifecycle
            lifecycle.type, lifecycle.reason = transition, reason
            lifecycle.session_id, lifecycle.source = self.state.session_id, self.state.source
            lifecycle.from_state = old.lifecycle if old else pb.LIFECYCLE_STATE_UNSPECIFIED
            lifecycle.to_state = new.lifecycle if new else pb.LIFECYCLE_STATE_UNSPECIFIED
            set_time(lifecycle.timestamp, self._txn.now_ns)
        self._txn.save(LIVE_STATES, self._key, self.record)
        self._txn.publish(event, old, new)
        self.stored = clone(self.state)


@before_deletion
def _forget(txn: WriteTxn, session: SessionRecord) -> None:
    key = LIVE_STATES.key(session.number)
    record = txn.load(LIVE_STATES, key)
    if record is not None:
        txn.remove(LIVE_STATES, key, record)
        if not record.removed:
            txn.publish(_change_event(record.state), old=record.state)


def _change_event(state: pb.LiveState) -> feed_pb2.Event:
    return feed_pb2.Event(kind=feed_pb2.EVENT_KIND_LIVE_STATE_CHANGED, session_id=state.session_id)


def stale_threshold_ns(txn: ReadTxn) -> int | None:
    """None if sessions never go stale."""
    seconds = load_settings(txn).stale_threshold_seconds
    return round(seconds * NS_PER_SECOND) if seconds else None


def retention_ns(txn: ReadTxn) -> int:
    return round(load_settings(txn).completion_retention_seconds * NS_PER_SECOND)
