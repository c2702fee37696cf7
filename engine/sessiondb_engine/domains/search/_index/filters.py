"""A request's filters, as a query on the index and as a test of what the store holds."""

from tantivy import FieldType, Query

from sessiondb_engine.core.text import trim
from sessiondb_engine.core.time_range import time_range
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import optional_id
from sessiondb_proto.v1.search_pb2 import SearchRequest
from sessiondb_proto.v1.session_pb2 import Session

from ...sessions.records import load_session
from . import documents
from .contents import Contents, all_of, any_of


class Filters:
    def __init__(self, txn: ReadTxn, request: SearchRequest) -> None:
        self._fields = {
            name: optional_id(getattr(request, name), name)
            for name in ("owner", "project_id", "project")
            if request.HasField(name)
        }
        if request.HasField("session_id"):
            self._fields["id"] = load_session(txn, request.session_id).session.id
        self._labels = dict(request.labels)
        self._role = trim(request.role).lower() if request.HasField("role") else None
        self._is_timed = request.HasField("since") or request.HasField("until")
        self.times = time_range(request)

    def admits(self, session: Session) -> bool:
        return self._fields.items() <= documents.fields_of(session).items() and all(
            session.labels.get(name) == value for name, value in self._labels.items()
        )

    def sessions(self, contents: Contents) -> Query | None:
        """Matches all of each segment that an admitted session holds any part of."""
        tags = documents.session_tags(self._fields, self._labels)
        if not tags:
            return None
        sessions = contents.sessions(all_of(*(documents.having("tag", tag) for tag in tags)))
        return any_of("segment", list({each for session in sessions for each in session.segments}))

    def messages(self) -> list[Query]:
        queries = []
        if self._role is not None:
            queries.append(documents.having("tag", documents.role_tag(self._role)))
        if self._is_timed:
            bounds = self.times.start // 1000, self.times.stop // 1000
            queries.append(
                Query.range_query(documents.SCHEMA, "time_us", FieldType.Integer, *bounds)
            )
        return queries
