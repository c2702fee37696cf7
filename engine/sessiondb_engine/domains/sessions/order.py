"""The indexes that keep sessions in list order.

An entry is (facet, its value, shelf, newest update, newest creation, id). Hidden and archived
sessions are on shelves of their own, so a list that leaves them out never has to skip them.
"""

import heapq
from collections.abc import Iterable, Iterator
from enum import IntEnum

from google.protobuf.timestamp_pb2 import Timestamp

from sessiondb_engine.core.keys import end_of, just_after, pack
from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1.session_pb2 import Session


class Facet(IntEnum):
    """Part of the stored format."""

    ALL = 0
    PINNED = 1
    LABEL = 2
    SPAWNED_BY = 3
    PARENT_SESSION_ID = 4
    OWNER = 5
    PROJECT_ID = 6
    KIND = 7
    # These two sort by the time of the plan.
    ACTIVE_PLAN = 8
    FINISHED_PLAN = 9


# The fields that are indexed when not empty, the likeliest to narrow a list first.
FIELD_FACETS = {
    "spawned_by": Facet.SPAWNED_BY,
    "parent_session_id": Facet.PARENT_SESSION_ID,
    "owner": Facet.OWNER,
    "project_id": Facet.PROJECT_ID,
    "kind": Facet.KIND,
}
EITHER = (False, True)


def facet_key(facet: Facet, *values: str) -> bytes:
    return pack(Space.SESSION_ORDER, facet, *values)


_ALL = facet_key(Facet.ALL)


def _shelf(hidden: bool, archived: bool) -> int:
    return 2 * hidden + archived


def _place(session: Session, updated_at: Timestamp) -> bytes:
    shelf = _shelf(session.hidden, session.HasField("archived_at"))
    return pack(shelf, -to_ns(updated_at), -to_ns(session.created_at), session.id)


def plan_time(record: SessionRecord) -> Timestamp:
    return record.plan.time if record.plan.HasField("time") else record.session.updated_at


def order_keys(record: SessionRecord) -> list[bytes]:
    session = record.session
    place = _place(session, session.updated_at)
    keys = [_ALL + place]
    for name, facet in FIELD_FACETS.items():
        if value := getattr(session, name):
            keys.append(facet_key(facet, value) + place)
    if labels := session.labels:
        keys += [facet_key(Facet.LABEL, name, labels[name]) + place for name in labels]
    if session.HasField("pinned_at"):
        keys.append(facet_key(Facet.PINNED) + place)
    if record.HasField("plan"):
        facet = Facet.ACTIVE_PLAN if record.plan.active else Facet.FINISHED_PLAN
        keys.append(facet_key(facet) + _place(session, plan_time(record)))
    return keys


def scan_in_order(
    txn: ReadTxn,
    facets: Iterable[bytes],
    hidden: Iterable[bool] = EITHER,
    archived: Iterable[bool] = EITHER,
    after: bytes | None = None,
) -> Iterator[tuple[bytes, bytes]]:
    """The position and record key of each session under some facets, on the given shelves."""

    def scan_shelf(prefix: bytes) -> Iterator[tuple[bytes, bytes]]:
        start = prefix if after is None else just_after(prefix + after)
        return ((entry[len(prefix) :], key) for entry, key in txn.scan(start, end_of(prefix)))

    shelves = [facet + pack(_shelf(h, a)) for facet in facets for h in hidden for a in archived]
    read_together(txn, shelves, lambda shelf: next(scan_shelf(shelf), None))
    return heapq.merge(*map(scan_shelf, shelves))
