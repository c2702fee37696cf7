"""What a vacuum takes out of the rows that outlive a session: events, and stored responses."""

from collections.abc import Iterator

from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.task_pb2 import SessionTasks

from ..core.keys import pack, read_number
from ..core.request_ids import REQUESTS
from ..core.txn import EVENTS, ReadTxn
from ..domains.tasks import history
from ..storage.interface import Row


def erased_rows(txn: ReadTxn) -> Iterator[Row]:
    """Every row of a namespace, under its whole key. No index entry is affected."""
    namespace, events, requests = pack(txn.namespace), EVENTS.key(), REQUESTS.key()
    # The feed is trimmed from its start, so an event is never kept longer than a later deletion.
    deleted_at = {
        event.session_id: read_number(key, len(events))
        for key, event in txn.records(EVENTS, events)
        if event.kind == feed_pb2.EVENT_KIND_SESSION_DELETED
    }
    for key, stored in txn.scan(b""):
        if key.startswith(requests):
            # Nothing says which sessions a response quotes, so all go. The ids stay, and with
            # them the promise that a retry is not applied twice.
            record = REQUESTS.decode(stored)
            record.response, record.response_erased = b"", True
            stored = record.SerializeToString()
        elif deleted_at and key.startswith(events):
            event = EVENTS.decode(stored)
            if read_number(key, len(events)) <= deleted_at.get(event.session_id, 0):
                stored = _without_text(event).SerializeToString()
        elif deleted_at and history.is_of_deleted_session(key, deleted_at):
            continue
        yield namespace + key, stored


def _without_text(event: feed_pb2.Event) -> feed_pb2.Event:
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
