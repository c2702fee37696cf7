"""Deleting a session: unlinked at once, and reclaimed in steps."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from operator import call

from sessiondb_engine.core.layout import Counter
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.read_ahead import map_ahead, read_together
from sessiondb_engine.core.txn import ReadTxn, WriteTxn
from sessiondb_proto.stored.v1.records_pb2 import Garbage, SessionRecord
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


def with_subagents(txn: ReadTxn, sessions: Iterable[SessionRecord]) -> Iterator[SessionRecord]:
    """These sessions and all that would be deleted with them, each before those that it spawned."""

    def spawned_by(spawner: SessionRecord) -> list[SessionRecord]:
        entries = scan_in_order(txn, [facet_key(Facet.SPAWNED_BY, spawner.session.id)])
        return [txn.follow(SESSIONS, key) for _, key in entries]

    generation = list(sessions)
    while generation:
        yield from generation
        generation = list(chain.from_iterable(map_ahead(txn, spawned_by, generation)))


def read_for_deletion(txn: WriteTxn, doomed: Iterable[SessionRecord]) -> None:
    """A hint that these sessions are about to be deleted."""

    def look_up(txn: WriteTxn, record: SessionRecord) -> None:
        find_session(txn, record.session.id)

    def look_at_garbage(txn: WriteTxn, record: SessionRecord) -> None:
        garbage.look_at(txn, Garbage(session_number=record.number))
        for span in segments.release_all(txn, record):
            garbage.look_at(txn, Garbage(span=span))

    steps = (look_up, look_at_garbage, *_unlinkers)
    trials = (partial(step, txn, clone(record)) for record in doomed for step in steps)
    read_together(txn, trials, call)


@operation
def delete_session(txn: WriteTxn, request: DeleteSessionRequest) -> DeleteSessionResponse:
    first = find_session(txn, request.session_id)
    if first is None:
        return DeleteSessionResponse()
    require_session_revision(request, first)
    doomed = list(with_subagents(txn, [first]))
    read_for_deletion(txn, doomed)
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
