"""Deleting a session: unlinked at once, and reclaimed in steps."""

from collections.abc import Callable, Iterator

from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import feed_pb2
from sessiondb_proto.v1.sessions_pb2 import DeleteSessionRequest, DeleteSessionResponse

from ..transcripts import garbage, segments
from .order import Facet, facet_key, scan_in_order
from .records import SESSIONS, find_session, require_session_revision

Unlinker = Callable[[WriteTxn, SessionRecord], None]

_unlinkers: list[Unlinker] = []


def before_deletion(unlink: Unlinker) -> Unlinker:
    """Registers work for what shows outside a session and so must go with it at once.

    Rows under the session's number need none: they are reclaimed with their index entries.
    """
    _unlinkers.append(unlink)
    return unlink


def with_subagents(txn: ReadTxn, first: SessionRecord) -> Iterator[SessionRecord]:
    """A session and all that would be deleted with it, each before those that it spawned."""
    yield first
    spawners = [first.session.id]
    for spawner in spawners:
        for _, key in scan_in_order(txn, [facet_key(Facet.SPAWNED_BY, spawner)]):
            record = txn.follow(SESSIONS, key)
            spawners.append(record.session.id)
            yield record


@operation
def delete_session(txn: WriteTxn, request: DeleteSessionRequest) -> DeleteSessionResponse:
    first = find_session(txn, request.session_id)
    if first is None:
        return DeleteSessionResponse()
    require_session_revision(request, first)
    doomed = list(with_subagents(txn, first))
    for record in reversed(doomed):  # Subagents first, so that each still has its ancestors.
        session = record.session
        for unlink in _unlinkers:
            unlink(txn, record)
        txn.remove(SESSIONS, SESSIONS.key(record.number), record)
        txn.increment(Counter.SESSIONS, -1)
        garbage.discard_spans(txn, segments.release_all(txn, record))
        garbage.discard_session(txn, record.number)
        event = feed_pb2.Event(kind=feed_pb2.EVENT_KIND_SESSION_DELETED, session_id=session.id)
        txn.publish(event, old=session)
    garbage.collect(txn)
    return DeleteSessionResponse(deleted_count=len(doomed))
