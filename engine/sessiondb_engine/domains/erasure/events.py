"""Takes the text out of events, which outlive what they are about."""

from sessiondb_engine.core.keys import read_number
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.txn import EVENTS, WriteTxn
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.task_pb2 import SessionTasks

from ..lessons.scope import owner_scope
from ..tasks.history import HISTORY

_EVENTS_PER_STEP = 2_000


class FeedScrubber:
    """Goes back through the feed, blanking the events of an owner and of every deleted session.

    Nothing says whose a session was once it is gone, and it may have gone before the erasure.
    """

    def __init__(self, owner: str, latest: int) -> None:
        self._owner = owner
        self.next_revision = latest
        self._deleted_at: dict[str, int] = {}

    def step(self, txn: WriteTxn) -> int:
        """Returns the revision to go on from, or 0 at the end. It is safe to run again."""
        prefix, stop = EVENTS.key(), max(0, self.next_revision - _EVENTS_PER_STEP)
        rows = txn.records(EVENTS, EVENTS.key(stop + 1), EVENTS.key(self.next_revision + 1), True)
        events = list(rows)
        deleted = (row for row in events if row[1].kind == feed_pb2.EVENT_KIND_SESSION_DELETED)
        read_together(txn, deleted, lambda row: _erase_task_history(txn, *row))
        for key, event in events:
            revision = read_number(key, len(prefix))
            if event.kind == feed_pb2.EVENT_KIND_SESSION_DELETED:
                self._deleted_at.setdefault(event.session_id, revision)
                _erase_task_history(txn, key, event)
            is_erased = (
                revision <= self._deleted_at.get(event.session_id, 0)
                or event.owner == self._owner
                or event.scope == owner_scope(self._owner)
            )
            if is_erased and (bare := without_text(event)) != event:
                txn.save(EVENTS, key, bare)
        return stop if events else 0


def _erase_task_history(txn: WriteTxn, event_key: bytes, deletion: feed_pb2.Event) -> None:
    """What is later belongs to a new session with the same id."""
    session_id, deleted_at = deletion.session_id, read_number(event_key, len(EVENTS.key()))
    span = HISTORY.key(session_id), HISTORY.key(session_id, deleted_at + 1)
    for key, entry in list(txn.records(HISTORY, *span)):
        txn.remove(HISTORY, key, entry)


def without_text(event: feed_pb2.Event) -> feed_pb2.Event:
    """Built from what may stay, so that a field which is added later is erased too."""
    bare = feed_pb2.Event(
        cursor=event.cursor,
        kind=event.kind,
        session_id=event.session_id,
        timestamp=event.timestamp,
        first_seq=event.first_seq,
        last_seq=event.last_seq,
    )
    if event.HasField("tasks"):
        bare.tasks.CopyFrom(SessionTasks(revision=event.tasks.revision))
    if event.HasField("lifecycle"):
        old, new = event.lifecycle, bare.lifecycle
        new.type, new.session_id = old.type, old.session_id
        new.from_state, new.to_state = old.from_state, old.to_state
        new.timestamp.CopyFrom(old.timestamp)
    return bare
