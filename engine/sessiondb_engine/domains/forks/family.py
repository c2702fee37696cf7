"""A fork's ancestors, and the tree of its root."""

from collections.abc import Iterator
from itertools import islice

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, pack, read_number
from sessiondb_engine.core.layout import Space
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.times import to_ns
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import forks_pb2 as pb
from sessiondb_proto.v1.session_pb2 import Session

from ..sessions.records import SESSIONS, find_session, load_session


@operation
def list_lineage(txn: ReadTxn, request: pb.ListLineageRequest) -> pb.ListLineageResponse:
    def rows() -> Iterator[tuple[bytes, Session]]:
        record: SessionRecord | None = load_session(txn, request.session_id)
        seen: set[int] = set()  # Imported sessions can name each other.
        while record and record.number not in seen:
            seen.add(record.number)
            yield pack(len(seen)), record.session
            record = _parent(txn, record)

    listed = read_number(paging.read_token(txn, request) or pack(0), 0)
    return paging.answer(txn, request, pb.ListLineageResponse(), islice(rows(), listed, None))


@operation
def list_fork_tree(txn: ReadTxn, request: pb.ListForkTreeRequest) -> pb.ListForkTreeResponse:
    root_id = load_session(txn, request.session_id).session.root_session_id
    after = paging.read_token(txn, request)

    def rows() -> Iterator[tuple[bytes, Session]]:
        root = find_session(txn, root_id)
        if after is None and root and root.session.root_session_id == root_id:
            yield pack(0), root.session
        forks = pack(Space.FORK_BY_ROOT, root_id)
        for entry, key in txn.scan(end_of(forks + (after or pack(0))), end_of(forks)):
            yield entry[len(forks) :], txn.follow(SESSIONS, key).session

    return paging.answer(txn, request, pb.ListForkTreeResponse(), rows())


def _parent(txn: ReadTxn, child: SessionRecord) -> SessionRecord | None:
    parent_id = child.session.parent_session_id
    parent = find_session(txn, parent_id) if parent_id else None
    if parent is None or parent.number < child.number:
        return parent
    # One that was stored later was imported later, or has only reused a deleted parent's id.
    return parent if to_ns(parent.session.created_at) < to_ns(child.session.created_at) else None
